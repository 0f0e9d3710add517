//! Moves, refusals and take-back.

use backtrack::GoBoard;
use backtrack::go::{Color, Error, Move, Point, Repetition, Rules, Suicide};

use crate::{RULE_SETS, at, board, picture, play};

#[track_caller]
fn refusal(board: &mut GoBoard, name: &str) -> Error {
    let before = board.clone();
    let error = board.play(at(board, name)).unwrap_err();
    assert_eq!(*board, before);
    error
}

#[test]
fn sizes_run_from_1_to_52() {
    for (rows, cols) in [(0, 5), (5, 0), (53, 1), (1, 53), (usize::MAX, usize::MAX)] {
        assert!(matches!(
            GoBoard::new(rows, cols),
            Err(Error::Size { rows: r, cols: c, .. }) if (r, c) == (rows, cols)
        ));
    }
    for (rows, cols) in [(1, 2), (52, 1), (1, 52), (52, 52)] {
        let mut board = GoBoard::new(rows, cols).unwrap();
        assert_eq!(board.legal_moves().count(), rows * cols);
        board.play(Point::new(rows - 1, cols - 1)).unwrap();
        assert!(board.to_string().ends_with('X'));
    }
    assert_eq!(GoBoard::new(1, 1).unwrap().legal_moves().count(), 0);
}

#[test]
fn points_off_the_board_never_wrap_onto_it() {
    let mut board = GoBoard::new(3, 5).unwrap();
    for (row, col) in [
        (3, 0),
        (0, 5),
        (0, 6),
        (256, 0),
        (0, 65_536),
        (usize::MAX, usize::MAX),
    ] {
        let point = Point::new(row, col);
        assert_eq!(board.play(point), Err(Error::OffBoard(point)));
        assert_eq!(
            board.force(Color::White, point),
            Err(Error::OffBoard(point))
        );
        assert_eq!(board.set_ko(Some(point)), Err(Error::OffBoard(point)));
        assert_eq!(
            (
                board.stone(point),
                board.chain(point),
                board.move_number(point)
            ),
            (None, None, None)
        );
        assert_eq!(board.neighbors(point).count(), 0);
        assert!(board.name(point).contains('?'));
    }
    assert_eq!(board, GoBoard::new(3, 5).unwrap());
}

#[test]
fn turns_alternate_and_passes_count() {
    let mut board = board(".../...");
    assert_eq!(board.take_back(), None);
    play(&mut board, "A1 pass B2 C2");
    assert_eq!(picture(&board), ".XO/X..");
    assert_eq!(board.move_number(at(&board, "B2")), Some(3));
    assert_eq!(board.moves().nth(1), Some((Color::White, Move::Pass)));
    assert_eq!(
        board.last_move(),
        Some((Color::White, Move::Play(Point::new(0, 2))))
    );
    assert_eq!(refusal(&mut board, "A1"), Error::Occupied);
}

#[test]
fn take_back_returns_stones_with_their_numbers() {
    let mut board = board(".../.../...");
    play(&mut board, "B3 A3");
    let before = board.clone();
    assert_eq!(play(&mut board, "A2"), 1);
    assert_eq!(
        (board.prisoners(Color::Black), board.prisoners(Color::White)),
        (1, 0)
    );
    play(&mut board, "pass A3");
    board.take_back();
    board.take_back();
    board.take_back();
    assert_eq!(board, before);
    assert_eq!(board.move_number(at(&board, "A3")), Some(2));
}

#[test]
fn a_snapback_is_not_a_ko() {
    for rules in RULE_SETS {
        let mut board = board("..XO./XXXO./OOO../...../.....").with_rules(rules);
        assert_eq!(play(&mut board, "pass B5 A5"), 1);
        assert_eq!(play(&mut board, "B5"), 5);
    }
}

#[test]
fn the_suicide_of_one_stone_is_never_legal_and_is_not_a_ko() {
    for rules in RULE_SETS {
        let mut board = GoBoard::new(5, 5).unwrap().with_rules(rules);
        play(&mut board, "B5 A5 A4");
        assert_eq!(refusal(&mut board, "A5"), Error::Suicide);
    }
}

#[test]
fn the_suicide_of_several_stones_depends_on_the_rules() {
    for rules in RULE_SETS {
        let mut board = board("X.O/OO./...").with_rules(rules);
        if rules.suicide() == Suicide::Forbidden {
            assert_eq!(refusal(&mut board, "B3"), Error::Suicide);
        } else {
            assert_eq!(play(&mut board, "B3"), 0);
            assert_eq!(
                (picture(&board).as_str(), board.prisoners(Color::White)),
                ("..O/OO./...", 2)
            );
        }
    }
}

#[test]
fn the_ko_ban_returns_on_take_back() {
    for rules in RULE_SETS {
        let mut board = board("X.X../OX.../...../...../.....").with_rules(rules);
        play(&mut board, "pass B5 E1");
        assert_eq!(board.ko(), None);
        board.take_back();
        assert_eq!(board.ko(), Some(at(&board, "A5")));
        assert_eq!(refusal(&mut board, "A5"), Error::Ko);
        assert_eq!(play(&mut board, "E1 D1 A5"), 1);
    }
}

#[test]
fn moves_taken_back_are_no_repetition() {
    for rules in RULE_SETS {
        let mut board = GoBoard::new(5, 5).unwrap().with_rules(rules);
        play(&mut board, "A1 B2");
        let first = board.clone();
        while board.take_back().is_some() {}
        play(&mut board, "A1 B2");
        assert_eq!(board, first);
    }
}

#[test]
fn send_two_return_one_breaks_only_positional_superko() {
    for rules in RULE_SETS {
        let mut board = board(".X.X./OOX../...../...../.....");
        assert_eq!(play(&mut board, "A5 C5"), 2);
        // Rules that are chosen late still see the earlier positions.
        let board = board.with_rules(rules);
        let expected = match rules.repetition() {
            Repetition::PositionalSuperko => Err(Error::Superko),
            _ => Ok(()),
        };
        assert_eq!(board.check(at(&board, "B5")), expected, "{rules}");
    }
}

#[test]
fn superko_remembers_past_thousands_of_moves() {
    for rules in [Rules::CHINESE, Rules::AGA] {
        let mut board = board(".OX./OX../....").with_rules(rules);
        play(&mut board, "A3");
        play(&mut board, &"pass ".repeat(5000));
        assert_eq!(refusal(&mut board, "B3"), Error::Superko);
        while board.take_back().is_some() {}
        assert_eq!(play(&mut board, "A3"), 1);
    }
}

#[test]
fn a_forced_move_ignores_turn_ko_and_suicide() {
    let mut board = board(".OX./OX../....").with_rules(Rules::CHINESE);
    play(&mut board, "A3");
    let before = board.clone();
    assert_eq!(board.force(Color::White, at(&board, "B3")), Ok(1));
    assert_eq!(
        (board.turn(), board.ko()),
        (Color::Black, Some(at(&board, "A3")))
    );
    assert_eq!(
        board.force(Color::Black, at(&board, "B3")),
        Err(Error::Occupied)
    );
    board.take_back();
    assert_eq!(board, before);

    board.force(Color::Black, at(&board, "D2")).unwrap();
    assert_eq!(board.force(Color::White, at(&board, "D3")), Ok(0));
    assert_eq!(
        (picture(&board).as_str(), board.prisoners(Color::Black)),
        ("X.X./OX.X/....", 2)
    );
    board.take_back();
    board.take_back();
    assert_eq!(board, before);
}

#[test]
fn rule_sets_have_their_rules_and_names() {
    use Repetition::{PositionalSuperko, SimpleKo, SituationalSuperko};
    for (name, suicide, repetition) in [
        ("Japanese", Suicide::Forbidden, SimpleKo),
        ("chinese", Suicide::Forbidden, PositionalSuperko),
        ("AGA", Suicide::Forbidden, SituationalSuperko),
        ("NZ", Suicide::Allowed, SituationalSuperko),
        ("Tromp_Taylor", Suicide::Allowed, PositionalSuperko),
        ("simple ko suicide", Suicide::Allowed, SimpleKo),
    ] {
        let rules = Rules::new(suicide, repetition);
        assert_eq!(name.parse(), Ok(rules));
        assert_eq!(rules.to_string().parse(), Ok(rules));
    }
    assert!(
        "ing"
            .parse::<Rules>()
            .unwrap_err()
            .to_string()
            .contains("japanese, chinese")
    );
    assert_eq!(GoBoard::new(9, 9).unwrap().rules(), Rules::JAPANESE);
}

#[test]
fn a_pair_is_a_point_and_a_move() {
    let mut board = GoBoard::new(3, 4).unwrap();
    board.play((1, 3)).unwrap();
    assert_eq!(board.stone((1, 3).into()), Some(Color::Black));
    assert_eq!(<(usize, usize)>::from(Point::new(1, 3)), (1, 3));
}
