//! The earlier positions, for the superko rules.

/// A stack of hashes that finds any of them in constant time.
///
/// Each bucket is a list through the stack, newest first, so a pop only unlinks a list's head.
#[derive(Clone, Debug, Default)]
pub(super) struct Seen {
    /// Each hash, and the entry below it in its bucket.
    entries: Vec<(u64, usize)>,
    /// Each bucket's newest entry. The length is zero or a power of two.
    buckets: Vec<usize>,
}

const END: usize = usize::MAX;

impl Seen {
    #[inline]
    fn bucket(&self, hash: u64) -> usize {
        hash as usize & self.buckets.len().wrapping_sub(1)
    }

    #[inline]
    pub(super) fn contains(&self, hash: u64) -> bool {
        let mut entry = self.buckets.get(self.bucket(hash)).copied().unwrap_or(END);
        while let Some(&(seen, below)) = self.entries.get(entry) {
            if seen == hash {
                return true;
            }
            entry = below;
        }
        false
    }

    #[inline]
    pub(super) fn push(&mut self, hash: u64) {
        if self.entries.len() >= self.buckets.len() / 2 {
            self.grow();
        }
        self.entries.push((hash, END));
        self.link(self.entries.len() - 1);
    }

    #[inline]
    pub(super) fn pop(&mut self) {
        if let Some((hash, below)) = self.entries.pop() {
            let bucket = self.bucket(hash);
            self.buckets[bucket] = below;
        }
    }

    #[inline]
    fn link(&mut self, entry: usize) {
        let bucket = self.bucket(self.entries[entry].0);
        self.entries[entry].1 = std::mem::replace(&mut self.buckets[bucket], entry);
    }

    #[cold]
    fn grow(&mut self) {
        self.buckets = vec![END; (self.buckets.len() * 2).max(1024)];
        self.entries
            .reserve(self.buckets.len() / 2 - self.entries.len());
        for entry in 0..self.entries.len() {
            self.link(entry);
        }
    }
}
