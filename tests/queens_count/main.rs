//! The tuned queens count.

#![cfg(feature = "queens")]

use backtrack::NQueens;

#[test]
fn counts_agree_with_the_plain_search() {
    for size in 0..=11 {
        let board = NQueens::new(size).unwrap();
        let tuned = board.count().unwrap();
        assert_eq!(
            tuned,
            backtrack::Search::solutions(board).count() as u128,
            "{size}"
        );
    }
}
