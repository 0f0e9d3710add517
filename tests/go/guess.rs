//! The guess at which stones are dead.

use backtrack::GoBoard;
use backtrack::go::{Color, Move, Point, Scoring};
use common::go::{GnuGo, random_game};

use crate::{board, picture};

fn guess(board: &GoBoard) -> Vec<Point> {
    let score = board.guess_score(Scoring::JAPANESE).unwrap();
    score.dead().to_vec()
}

/// The dead stones are those in lower case. The same must hold with the board and colours turned.
#[track_caller]
fn check(diagram: &str) {
    let swap = |c| "XOxo".find(c).map_or(c, |at| char::from(b"OXox"[at]));
    for diagram in [
        diagram.to_owned(),
        diagram.chars().rev().map(swap).collect(),
    ] {
        let game = board(&diagram);
        let points = game.points().zip(diagram.replace('/', "").into_bytes());
        let dead: Vec<_> = (points.filter(|(_, c)| c.is_ascii_lowercase()))
            .map(|(point, _)| point)
            .collect();
        assert_eq!(guess(&game), dead, "{diagram}");
    }
}

#[test]
fn invaders_and_groups_with_one_eye_are_dead() {
    check(
        "....XO.../.o..XO.../....XO.x./....XO.../..o.XO.../....XO.../....XO.x./....XO.x./....XO...",
    );
    check(&format!(
        "...o.....XO......../{}",
        [".........XO........"; 18].join("/")
    ));
    // A square four, a bulky five with its vital point taken, and a false eye.
    check("..oX.../..oX.../oooX.../XXXX.../.......");
    check(".X.oX../..ooX../oooXX../XXXX.../.......");
    check(".o.oX../oooXX../XXXX.../......./.......");
}

#[test]
fn a_throw_in_is_dead_even_where_it_gives_atari() {
    let below = "OOOOOXXXX/....OOOX./......OXX/......OX./......OXX/......OOO/........./.........";
    for top in ["O..XXo.X.", "O.XXXo.X."] {
        check(&format!("{top}/{below}"));
        let score = board(&format!("{top}/{below}")).guess_score(Scoring::JAPANESE);
        assert_eq!(score.unwrap().to_string(), "W+42");
    }
}

#[test]
fn bent_four_in_the_corner_is_dead() {
    check("XX.oX../XoooX../.oXXX../ooX..../XXX..../.......");
}

#[test]
fn groups_with_two_eyes_live() {
    check(".O.OX../OOOOX../XXXXX../......./.......");
    check("....OX./OOOOOX./XXXXXX./......./.......");
}

#[test]
fn a_ring_with_two_eyes_that_look_false_lives() {
    check(".OOOOOOOO/OXX.X.X.O/O.XXXXXXO/OXX.X.X.O/O.XXXXXXO/OXX.X.XXO/OOOOOOOO.");
}

#[test]
fn stones_in_seki_live() {
    // Without eyes; with an eye each; round three stones, with and without outside liberties.
    check(".XO.XO./.XO.XO./.XOOXO./.XXOXO./..XOXO./..XOXO.");
    check(".O.X.XO../OOOXXXO../XXXOOOO../..XXXXO../.....XO..");
    check(".XXX.OX../OOOOOOX../XXXXXXX../........./.........");
    check(".XXX.O.X./OOOOOO.X./XXXXXXXX./........./.........");
    // White may neither connect nor give atari.
    check("..XO.O./..XOOXX/..XOOO./..XXXOO/....XXX/.......");
}

#[test]
fn nothing_dies_where_nothing_is_decided() {
    check(
        "........./........./......X../........./........./........./..O....../........./.........",
    );
    check("XXX/XXX/XX.");
    check(".");
}

#[test]
fn tromp_taylor_rules_have_no_dead_stones() {
    let game = board("..XO./O.XO./..XO./..XO./..XO.");
    assert_eq!(guess(&game), [Point::new(1, 0)]);
    let score = game.guess_score(Scoring::TROMP_TAYLOR).unwrap();
    assert_eq!(score.lead(), f64::from(game.area_score()));
}

#[test]
fn the_guess_depends_on_the_stones_alone() {
    for seed in 0..4 {
        let mut game = GoBoard::new(7, 7).unwrap();
        for point in random_game(7, 36, seed) {
            game.play(point).unwrap();
        }
        assert_eq!(guess(&game), guess(&board(&picture(&game))));
    }
}

#[test]
fn the_largest_board_is_counted() {
    let mut game = GoBoard::new(52, 52).unwrap();
    let walls = (0..52).flat_map(|row| [(row, 5, Color::Black), (row, 6, Color::White)]);
    let stones = walls.chain([(9, 0, Color::White)]);
    game.set_up(stones.map(|(row, col, color)| (Point::new(row, col), color)))
        .unwrap();
    assert_eq!(guess(&game), [Point::new(9, 0)]);
}

#[test]
#[ignore = "needs gnugo"]
fn long_gnugo_counts_its_own_games_alike() {
    let (mut gnugo, mut agreed) = (GnuGo::start(&["--level", "1", "--seed", "1"]).unwrap(), 0);
    for seed in 0..100 {
        gnugo.clear_board(9);
        gnugo.ask("komi 6.5");
        let (mut game, mut passes) = (GoBoard::new(9, 9).unwrap(), 0);
        for point in random_game(9, 12, seed) {
            gnugo.ask(&format!("play {} {}", game.turn(), game.name(point)));
            game.play(point).unwrap();
        }
        while passes < 2 && game.moves().len() < 300 {
            // Unlike `genmove`, this never resigns.
            let name = gnugo.ask(&format!("reg_genmove {}", game.turn()));
            gnugo.ask(&format!("play {} {name}", game.turn()));
            let play = game.parse_move(&name).unwrap();
            passes = if play == Move::Pass { passes + 1 } else { 0 };
            game.play(play).unwrap();
        }
        let score = game.guess_score(Scoring::JAPANESE.with_komi(6.5)).unwrap();
        agreed += usize::from(score.to_string() == gnugo.ask("final_score"));
    }
    assert_eq!(agreed, 100);
}
