//! A key's hash and weight, from one pass over it.

use core::hash::{Hash, Hasher};
use core::mem;

use crate::util::hash::FoldHasher;

/// What a `Vec` or a `String` takes where it stands.
const HEADER: usize = 3 * size_of::<usize>();
/// What an allocator adds to a small block.
const BLOCK: usize = 24;

/// A key with its hash, and an estimate of the memory that it owns. The hash is not seeded, so a search
/// repeats exactly.
///
/// ```
/// use backtrack::plumbing::Hashed;
///
/// assert_eq!(Hashed::new([1_u8; 90]).heap_bytes(), 0);
/// assert!(Hashed::new(vec![vec![1_u8; 9]; 10]).heap_bytes() > 10 * (24 + 9));
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Hashed<K> {
    pub(super) hash: u64,
    pub(super) key: K,
    heap_bytes: usize,
}

impl<K: Hash> Hashed<K> {
    /// Hashes `key`.
    #[inline]
    #[must_use]
    pub fn new(key: K) -> Self {
        let (hash, heap_bytes) = measure(&key);
        Self {
            hash,
            key,
            heap_bytes,
        }
    }
}

impl<K> Hashed<K> {
    /// The hash. All its bits are equally good.
    #[inline]
    #[must_use]
    pub fn hash(&self) -> u64 {
        self.hash
    }

    /// About what the key owns on the heap, going by what it hashes, and rather too much than too little.
    #[inline]
    #[must_use]
    pub fn heap_bytes(&self) -> usize {
        if mem::needs_drop::<K>() {
            self.heap_bytes
        } else {
            0
        }
    }

    /// Gives the key back.
    #[inline]
    #[must_use]
    pub fn into_key(self) -> K {
        self.key
    }
}

/// A key's hash, and what it owns on the heap.
#[inline]
pub(super) fn measure<K: Hash>(key: &K) -> (u64, usize) {
    if !mem::needs_drop::<K>() {
        let mut hasher = FoldHasher::default();
        key.hash(&mut hasher);
        return (hasher.finish(), 0);
    }
    let mut scales = Scales::default();
    key.hash(&mut scales);
    // A vector that grew by `push` has room to spare.
    let contents = scales.contents + scales.contents * 5 / 8;
    (scales.finish(), contents + scales.overhead.max(BLOCK))
}

/// A hasher that also adds up what it is fed. A collection feeds it a length and then its items, and a
/// string its bytes, so those tell how many blocks a nested key has.
#[derive(Default)]
struct Scales {
    hasher: FoldHasher,
    contents: usize,
    overhead: usize,
    /// The last thing fed was a `usize`, which is counted as a header, as it may be a length.
    is_after_length: bool,
}

impl Scales {
    #[inline]
    fn add(&mut self, bytes: &[u8], is_block: bool) {
        self.overhead += match mem::take(&mut self.is_after_length) {
            true => BLOCK,
            false if is_block => HEADER + BLOCK,
            false => 0,
        };
        self.contents += bytes.len();
        self.hasher.write(bytes);
    }
}

macro_rules! numbers {
    ($($method:ident: $number:ty),*) => {$(
        #[inline]
        fn $method(&mut self, number: $number) {
            self.add(&number.to_ne_bytes(), false);
        }
    )*};
}

impl Hasher for Scales {
    numbers!(write_u8: u8, write_u16: u16, write_u32: u32, write_u64: u64, write_u128: u128, write_isize: isize);

    #[inline]
    fn write_usize(&mut self, number: usize) {
        self.overhead += HEADER;
        self.is_after_length = true;
        self.hasher.write_usize(number);
    }

    #[inline]
    fn write(&mut self, bytes: &[u8]) {
        self.add(bytes, true);
    }

    #[inline]
    fn finish(&self) -> u64 {
        self.hasher.finish()
    }
}
