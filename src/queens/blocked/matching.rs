//! The pigeonhole test. A search takes exponential time to learn that, say, twenty rows have only
//! nineteen columns between them, and blocking one large rectangle is enough to cause that.

use super::grid::OpenRow;
use crate::queens::lines::{lines_through, ones};

const BITS: usize = u64::BITS as usize;

/// Can each row have a column to itself? And a rising diagonal? And a falling one?
pub(super) fn has_enough_lines(size: usize, rows: &[OpenRow]) -> bool {
    (1..4).all(|direction| {
        let lines_of = |row: &OpenRow| {
            let mut lines = vec![0; (6 * size).div_ceil(BITS)];
            for square in row.squares() {
                let line = lines_through(size, square)[direction];
                lines[line / BITS] |= 1 << (line % BITS);
            }
            lines
        };
        can_match(6 * size, &Vec::from_iter(rows.iter().map(lines_of)))
    })
}

/// Can each row have one of its lines to itself? Grows a matching by augmenting paths.
fn can_match(lines: usize, rows: &[Vec<u64>]) -> bool {
    let mut row_of = vec![None; lines];
    let mut line_of = vec![None; rows.len()];
    let mut reached_from = vec![0; lines];
    for start in 0..rows.len() {
        let Some(mut line) = reach_unused_line(rows, start, &row_of, &mut reached_from) else {
            return false;
        };
        // Each row on the path moves on to the line it reached, and frees its own.
        loop {
            let row = reached_from[line];
            row_of[line] = Some(row);
            match line_of[row].replace(line) {
                Some(freed) => line = freed,
                None => break,
            }
        }
    }
    true
}

/// Goes from a row to its lines, and from a used line to its row.
fn reach_unused_line(
    rows: &[Vec<u64>],
    start: usize,
    row_of: &[Option<usize>],
    reached_from: &mut [usize],
) -> Option<usize> {
    let mut seen = vec![0; rows[start].len()];
    let mut waiting = vec![start];
    while let Some(row) = waiting.pop() {
        for (at, (lines, seen)) in rows[row].iter().zip(&mut seen).enumerate() {
            for line in ones(lines & !*seen).map(|bit| at * BITS + bit) {
                reached_from[line] = row;
                match row_of[line] {
                    Some(owner) => waiting.push(owner),
                    None => return Some(line),
                }
            }
            *seen |= lines;
        }
    }
    None
}
