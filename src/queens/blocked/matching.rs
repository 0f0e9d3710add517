//! The pigeonhole test. A search takes exponential time to learn that, say, twenty rows have only
//! nineteen columns between them, and blocking one large rectangle is enough to cause that.

use super::grid::OpenRow;
use crate::queens::lines::{WINDOW, ones};

/// Could the rows be filled if queens moved like rooks? Grows a matching by augmenting paths.
pub(super) fn each_row_can_have_a_column(size: usize, rows: &[OpenRow]) -> bool {
    let mut row_of = vec![None; size];
    let mut column_of = vec![None; rows.len()];
    let mut reached_from = vec![0; size];
    for start in 0..rows.len() {
        let Some(mut col) = reach_unused_column(rows, start, &row_of, &mut reached_from) else {
            return false;
        };
        // Each row on the path moves on to the column it reached, and frees its own.
        loop {
            let row = reached_from[col];
            row_of[col] = Some(row);
            match column_of[row].replace(col) {
                Some(freed) => col = freed,
                None => break,
            }
        }
    }
    true
}

/// Goes from a row to its free columns, and from a used column to its row.
fn reach_unused_column(
    rows: &[OpenRow],
    start: usize,
    row_of: &[Option<usize>],
    reached_from: &mut [usize],
) -> Option<usize> {
    let mut seen = vec![0; rows[start].free.len()];
    let mut waiting = vec![start];
    while let Some(row) = waiting.pop() {
        for (at, (free, seen)) in rows[row].free.iter().zip(&mut seen).enumerate() {
            for col in ones((free & !*seen) as u64).map(|bit| at * WINDOW + bit) {
                reached_from[col] = row;
                match row_of[col] {
                    Some(owner) => waiting.push(owner),
                    None => return Some(col),
                }
            }
            *seen |= free;
        }
    }
    None
}
