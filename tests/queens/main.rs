//! The queens problems, through the public API and the examples.

#![cfg(feature = "queens")]

use backtrack::{NQueens, Search};

#[test]
fn counts_are_the_published_ones() {
    for (size, count) in [1, 1, 0, 0, 2, 10, 4, 40, 92].into_iter().enumerate() {
        assert_eq!(NQueens::new(size).unwrap().solutions().count(), count);
    }
}
