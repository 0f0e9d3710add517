//! The reader against other programs' problems and answers.

use std::collections::HashSet;

use backtrack::GoBoard;
use backtrack::go::reading::{Reader, Verdict};
use backtrack::go::{Move, Point};

use crate::gnugo::GnuGo;
use crate::problem::Problem;
use crate::{check_line, common};

#[test]
#[ignore = "needs BACKTRACK_DATA"]
fn gnu_gos_regression_problems() {
    let rows = common::table("go/reading.tsv");
    let mut wrong = Vec::new();
    for row in &rows {
        let problem = Problem::from_row(row);
        let reading = problem.read(&Reader::new());
        check_line(&problem.board, &reading);
        if reading.verdict().to_string() != row["result"] {
            wrong.push(&row["id"]);
        }
    }
    assert!(rows.len() - wrong.len() >= 135, "wrong: {wrong:?}");
}

#[test]
#[ignore = "needs BACKTRACK_DATA"]
fn pachis_ladders() {
    let rows = common::table("go/ladders.tsv");
    assert_eq!(rows.len(), 27);
    for row in &rows {
        let problem = Problem::from_row(row);
        for reader in [Reader::ladder(), Reader::new()] {
            let reading = problem.read(&reader);
            check_line(&problem.board, &reading);
            let fails = reading.verdict() == Verdict::Fails;
            assert_eq!(fails, row["result"] == "fails", "ladder {}", row["id"]);
        }
    }
}

/// Every tenth position of a game that GNU Go plays against itself.
fn self_play(side: usize, seed: u32) -> Vec<GoBoard> {
    let mut player = GnuGo::start(&["--level", "0", "--seed", &seed.to_string()]).unwrap();
    player.ask(&format!("boardsize {side}"));
    let mut board = GoBoard::new(side, side).unwrap();
    let mut positions = Vec::new();
    while board.moves().len() < 150 {
        let reply = player.ask(&format!("genmove {}", board.turn()));
        let Ok(Move::Play(point)) = board.parse_move(&reply) else {
            break;
        };
        board.play(point).unwrap();
        if board.moves().len().is_multiple_of(10) {
            positions.push(board.clone());
        }
    }
    positions
}

#[test]
#[ignore = "needs gnugo"]
fn self_play_positions_agree_with_gnugo() {
    let mut judge = GnuGo::start(&[]).unwrap();
    // Questions without ko, and agreements: where GNU Go captures, and where it does not.
    let (mut asked, mut agreed) = ([0; 2], [0; 2]);
    for (seed, side) in (1..).zip([9, 9, 9, 9, 9, 9, 13, 13, 19]) {
        let mut seen = HashSet::new();
        for board in self_play(side, seed) {
            for chain in board.chains().filter(|chain| chain.liberty_count() < 5) {
                let mut liberties: Vec<Point> = chain.liberties().collect();
                liberties.sort();
                if !seen.insert((chain.color(), liberties)) {
                    continue;
                }
                for attacks in [true, false] {
                    let problem = Problem::new(&board, chain.anchor(), attacks);
                    judge.set_up(&problem);
                    let theirs = judge.read(&problem);
                    let reading = problem.read(&Reader::new());
                    check_line(&problem.board, &reading);
                    let ours = reading.verdict().to_string();
                    let escapes = attacks == (theirs == "fails");
                    if !theirs.starts_with("ko") {
                        asked[usize::from(escapes)] += 1;
                        agreed[usize::from(escapes)] += usize::from(ours == theirs);
                    }
                    if ours != theirs {
                        let name = board.name(problem.target);
                        println!("{name}, attack {attacks}: {ours}, not {theirs}, on {board:?}");
                    }
                    // A chain that cannot be attacked needs no defence.
                    if escapes {
                        break;
                    }
                }
            }
        }
    }
    println!("captures and escapes: agreed on {agreed:?} of {asked:?}");
    for (agreed, asked) in agreed.into_iter().zip(asked) {
        assert!(asked > 50 && agreed * 10 > asked * 9);
    }
}
