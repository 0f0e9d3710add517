//! Set-up, handicaps, hashes and the score.

use std::collections::HashSet;

use backtrack::GoBoard;
use backtrack::go::{Color, Error, Point};

use crate::{at, board, picture, play};

fn names(board: &GoBoard, points: impl IntoIterator<Item = Point>) -> String {
    points
        .into_iter()
        .map(|point| board.name(point))
        .collect::<Vec<_>>()
        .join(" ")
}

#[test]
fn a_removal_splits_a_chain_and_keeps_move_numbers() {
    let mut board = board(".../...");
    play(&mut board, "A1 pass B1 pass C1");
    board.set_up([(at(&board, "B1"), None)]).unwrap();
    assert_eq!(
        board
            .chains()
            .map(|chain| chain.liberty_count())
            .collect::<Vec<_>>(),
        [2, 2]
    );
    assert_eq!(board.move_number(at(&board, "C1")), Some(5));
}

#[test]
fn set_up_is_taken_back_with_the_move_before_it() {
    let mut board = board("X../...");
    let start = board.clone();
    play(&mut board, "A1");
    board.set_up([(at(&board, "A2"), Color::White)]).unwrap();
    play(&mut board, "C1");
    board.take_back();
    assert_eq!(picture(&board), "O../X..");
    board.take_back();
    assert_eq!(board.take_back(), None);
    assert_eq!(board, start);
}

#[test]
fn chains_without_liberties_go_together_and_are_no_prisoners() {
    let mut board = board("O.OX.");
    let removed = board.set_up([(at(&board, "B1"), Color::Black)]).unwrap();
    assert_eq!(
        (names(&board, removed).as_str(), picture(&board).as_str()),
        ("A1 B1 C1", "...X.")
    );
    assert_eq!(
        (board.prisoners(Color::Black), board.prisoners(Color::White)),
        (0, 0)
    );
}

#[test]
fn refused_set_up_changes_nothing() {
    let mut board = board("X../...");
    let before = board.clone();
    let off = Point::new(2, 0);
    assert_eq!(
        board.set_up([(Point::new(0, 0), None), (off, None)]),
        Err(Error::OffBoard(off))
    );
    assert_eq!(board.set_ko(Some(Point::new(0, 0))), Err(Error::Occupied));
    assert_eq!(board, before);
}

#[test]
fn handicaps_go_where_gtp_puts_them() {
    for (side, stones, expected) in [
        (19, 2, "Q16 D4"),
        (19, 3, "D16 Q16 D4"),
        (19, 6, "D16 Q16 D10 Q10 D4 Q4"),
        (13, 5, "D10 K10 G7 D4 K4"),
        (9, 8, "C7 E7 G7 C5 G5 C3 E3 G3"),
    ] {
        let mut board = GoBoard::new(side, side).unwrap();
        board.place_handicap(stones).unwrap();
        assert_eq!(
            names(&board, board.stones().map(|(point, _)| point)),
            expected
        );
        assert_eq!((board.turn(), board.take_back()), (Color::White, None));
        assert_eq!(board.place_handicap(2), Err(Error::NotEmpty));
    }
    for (side, stones, most) in [(19, 1, 9), (19, 10, 9), (8, 5, 4), (7, 5, 4), (6, 2, 0)] {
        let refusal = GoBoard::new(side, side).unwrap().place_handicap(stones);
        assert!(matches!(
            refusal,
            Err(Error::Handicap { stones: asked, max, .. }) if (asked, max) == (stones, most)
        ));
    }
}

#[test]
fn star_points_are_distinct_and_on_the_board() {
    let stars = |rows, cols| GoBoard::new(rows, cols).unwrap().star_points();
    assert_eq!(
        [19, 13, 9, 8, 5].map(|side| stars(side, side).len()),
        [9, 5, 5, 4, 0]
    );
    for (rows, cols) in (1..=52).flat_map(|rows| (1..=52).map(move |cols| (rows, cols))) {
        let stars = stars(rows, cols);
        assert!(stars.is_sorted_by(|a, b| a < b));
        assert!(
            stars
                .iter()
                .all(|star| star.row() < rows && star.col() < cols)
        );
    }
}

#[test]
fn only_the_situation_hash_sees_the_turn_and_the_ko() {
    let mut board = board("X../...");
    let position = board.position_hash();
    let mut situations = HashSet::new();
    for color in [Color::Black, Color::White] {
        for ko in [None, Some(Point::new(0, 1)), Some(Point::new(1, 1))] {
            board.set_turn(color);
            board.set_ko(ko).unwrap();
            assert_eq!(board.position_hash(), position);
            assert!(situations.insert(board.situation_hash()));
        }
    }
    assert_ne!(crate::board("X../.../...").position_hash(), position);
}

#[test]
fn area_counts_stones_and_what_they_alone_reach() {
    for (diagram, black, white) in [
        (".../...", 0, 0),
        (".X./...", 6, 0),
        (".X.O./.X.OO/.XO..", 6, 7),
    ] {
        let board = board(diagram);
        assert_eq!(
            (board.area(Color::Black), board.area(Color::White)),
            (black, white)
        );
        assert_eq!(board.area_score(), black as i32 - white as i32);
    }
}
