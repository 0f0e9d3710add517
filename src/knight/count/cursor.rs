//! Finding patterns in a sorted list.

use super::pattern::Pattern;

/// Looks up ever greater patterns in one list.
#[derive(Clone, Copy, Default)]
pub(super) struct Cursor(usize);

impl Cursor {
    /// The position of `wanted`, in time logarithmic in its distance from the last one.
    #[inline]
    pub(super) fn seek(&mut self, patterns: &[Pattern], wanted: Pattern) -> Option<usize> {
        let rest = &patterns[self.0..];
        let mut reach = 2;
        while reach < rest.len() && rest[reach - 1] < wanted {
            reach *= 4;
        }
        self.0 += rest[..reach.min(rest.len())].partition_point(|&pattern| pattern < wanted);
        (patterns.get(self.0) == Some(&wanted)).then_some(self.0)
    }
}
