//! The board as a `Search`.

use backtrack::go::Point;
use backtrack::{CheckError, Checker, DepthBound, GoBoard, Limits, Search, Solver, Stopped};

use crate::{RULE_SETS, at, board, play};

fn captures_by_recursion(board: &GoBoard, depth: usize) -> Vec<Vec<Point>> {
    let mut found = Vec::new();
    for point in board.points().filter(|_| depth > 0) {
        let mut next = board.clone();
        match next.play(point) {
            Ok(0) => {
                let rests = captures_by_recursion(&next, depth - 1);
                found.extend(rests.into_iter().map(|rest| [vec![point], rest].concat()));
            }
            Ok(_) => found.push(vec![point]),
            Err(_) => {}
        }
    }
    found
}

#[test]
fn captures_are_listed_as_recursion_lists_them() {
    for rules in RULE_SETS {
        for diagram in [".../.../...", "X.O/OO./...", ".OX./OX../...."] {
            let mut board = board(diagram).with_rules(rules);
            let before = board.clone();
            let listed: Vec<_> = DepthBound::new(&mut board, 4).solutions().collect();
            assert!(!listed.is_empty());
            assert_eq!(listed, captures_by_recursion(&before, 4));
            assert_eq!(board, before);
        }
    }
}

#[test]
fn a_bounded_listing_is_a_complete_answer() {
    // White takes one of four corners, and Black its two neighbours in either order.
    for (depth, expected) in [(2, 0), (3, 8)] {
        let mut solver = Solver::new(DepthBound::new(GoBoard::new(5, 5).unwrap(), depth));
        assert_eq!(solver.try_count(), Ok(expected));
    }
}

#[test]
fn a_capture_before_the_search_is_no_goal() {
    let mut board = board("OX./.../...");
    assert_eq!(play(&mut board, "A2"), 1);
    assert!(!board.is_goal());
    assert_eq!(DepthBound::new(&mut board, 1).solutions().count(), 0);
}

#[test]
fn playing_on_from_a_found_capture_starts_afresh() {
    let mut solutions = DepthBound::new(board("OX./.../..."), 1).solutions();
    let mut found = solutions.next_ref().unwrap().state().problem().clone();
    assert!(found.is_goal());
    play(&mut found, "pass");
    assert!(!found.is_goal());
}

#[test]
fn a_dropped_search_leaves_the_board_as_it_was() {
    let mut board = GoBoard::new(4, 4).unwrap();
    play(&mut board, "B2 C3");
    let before = board.clone();
    assert!((&mut board).solutions().next().is_some());
    assert_eq!(board, before);
    assert!(!board.is_goal());
}

#[test]
fn undo_matches_even_an_illegal_choice() {
    let mut board = board("...");
    play(&mut board, "B1");
    let before = board.clone();
    let occupied = at(&board, "B1");
    board.apply(&occupied);
    board.undo(&occupied, ());
    assert_eq!(board, before);
}

#[test]
fn the_checker_passes_the_board() {
    let limits = Limits::default().depth(4);
    let outcome = Checker::new(board("OX./.../...")).limits(limits).run();
    let stopped = Stopped::DepthLimit;
    assert!(
        matches!(outcome, Err(CheckError::Stopped(why)) if why == stopped),
        "{outcome:?}"
    );
}
