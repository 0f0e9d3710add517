//! Seeded games, compared move by move with GNU Go over GTP.

use std::io::{BufRead, BufReader, ErrorKind, Write};
use std::process::{Child, ChildStdout, Command, Stdio};

use backtrack::GoBoard;
use backtrack::go::{Color, Error, Move, Point, Repetition, Rules, Suicide};

use crate::games::dice;
use crate::{RULE_SETS, at, picture};

struct GnuGo {
    child: Child,
    replies: BufReader<ChildStdout>,
}

impl GnuGo {
    fn start(rules: Rules) -> Self {
        let suicide = match rules.suicide() {
            Suicide::Allowed => "--allow-suicide",
            _ => "--forbid-suicide",
        };
        let repetition = match rules.repetition() {
            Repetition::PositionalSuperko => "--positional-superko",
            Repetition::SituationalSuperko => "--situational-superko",
            _ => "--simple-ko",
        };
        let spawn = |program| {
            Command::new(program)
                .args(["--mode", "gtp", suicide, repetition])
                .stdin(Stdio::piped())
                .stdout(Stdio::piped())
                .spawn()
        };
        // Debian installs it in a folder that is often not on the path.
        let mut child = match spawn("gnugo") {
            Err(error) if error.kind() == ErrorKind::NotFound => spawn("/usr/games/gnugo"),
            spawned => spawned,
        }
        .expect("gnugo is installed");
        let replies = BufReader::new(child.stdout.take().unwrap());
        Self { child, replies }
    }

    /// The reply, or `None` if the command was refused.
    fn try_ask(&mut self, command: &str) -> Option<String> {
        self.child
            .stdin
            .as_mut()
            .unwrap()
            .write_all(format!("{command}\n").as_bytes())
            .unwrap();
        let mut reply = String::new();
        while !reply.ends_with("\n\n") {
            assert!(
                self.replies.read_line(&mut reply).unwrap() > 0,
                "gnugo ended at {command}"
            );
        }
        reply.strip_prefix('=').map(|reply| reply.trim().to_owned())
    }

    fn ask(&mut self, command: &str) -> String {
        self.try_ask(command)
            .unwrap_or_else(|| panic!("gnugo refused {command}"))
    }

    fn points(&mut self, board: &GoBoard, command: &str) -> Vec<Point> {
        let mut points: Vec<_> = self
            .ask(command)
            .split_whitespace()
            .map(|name| at(board, name))
            .collect();
        points.sort();
        points
    }

    fn new_board(&mut self, side: usize) -> GoBoard {
        self.ask(&format!("boardsize {side}"));
        self.ask("clear_board");
        GoBoard::new(side, side).unwrap()
    }

    fn compare(&mut self, board: &GoBoard) {
        for color in [Color::Black, Color::White] {
            let stones: Vec<_> = board
                .points()
                .filter(|&point| board.stone(point) == Some(color))
                .collect();
            assert_eq!(
                self.points(board, &format!("list_stones {color}")),
                stones,
                "{board:?}"
            );
            assert_eq!(
                self.ask(&format!("captures {color}")),
                board.prisoners(color).to_string()
            );
        }
        // GNU Go does not apply superko to a suicide. The count of games on 1×4 tests that case.
        let repeats_by_suicide = |point| {
            let mut after = board.clone();
            board.check(point) == Err(Error::Superko)
                && after.force(board.turn(), point).is_ok()
                && after.stone(point).is_none()
        };
        let legal: Vec<_> = board
            .points()
            .filter(|&point| board.check(point).is_ok() || repeats_by_suicide(point))
            .collect();
        assert_eq!(
            self.points(board, &format!("all_legal {}", board.turn())),
            legal,
            "{board:?}"
        );
        if let Some(chain) = board
            .last_move()
            .and_then(|(_, play)| board.chain(play.point()?))
        {
            let mut liberties: Vec<_> = chain.liberties().collect();
            liberties.sort();
            assert_eq!(
                self.points(
                    board,
                    &format!("findlib {}", board.name(chain.stones().next().unwrap()))
                ),
                liberties
            );
        }
    }
}

impl Drop for GnuGo {
    fn drop(&mut self) {
        let _ = self.child.kill();
        let _ = self.child.wait();
    }
}

#[test]
#[ignore = "needs gnugo"]
fn random_games_agree_with_gnugo() {
    for rules in RULE_SETS {
        let mut gnugo = GnuGo::start(rules);
        let mut refusals = Vec::new();
        let sides = [2, 2, 3, 3, 3, 3, 4, 4, 5, 5, 7, 9, 9, 13, 19];
        for (seed, side) in (0..).zip(sides) {
            let mut roll = dice(seed);
            let mut board = gnugo.new_board(side).with_rules(rules);
            // GNU Go remembers no more than 500 moves.
            for _ in 0..480 {
                let legal: Vec<_> = board.legal_moves().collect();
                if roll(20) == 0 {
                    assert_eq!(board.take_back().is_some(), gnugo.try_ask("undo").is_some());
                } else {
                    let play = legal
                        .get(roll(legal.len() + 1))
                        .map_or(Move::Pass, Move::from);
                    gnugo.ask(&format!("play {} {}", board.turn(), board.name(play)));
                    board.play(play).unwrap();
                }
                gnugo.compare(&board);
                refusals.extend(board.points().filter_map(|point| board.check(point).err()));
            }
            assert_eq!(
                gnugo.ask("showboard").parse().as_ref().map(picture),
                Ok(picture(&board))
            );
        }
        assert!(refusals.contains(&Error::Ko) && refusals.contains(&Error::Suicide));
        assert_eq!(
            refusals.contains(&Error::Superko),
            rules.repetition() != Repetition::SimpleKo
        );
    }
}

#[test]
#[ignore = "needs gnugo"]
fn handicaps_agree_with_gnugo() {
    let mut gnugo = GnuGo::start(Rules::JAPANESE);
    // On 12×12, GNU Go uses the fourth line and this board the third.
    for side in (2..=19).filter(|&side| side != 12) {
        for stones in 0..=10 {
            let mut board = gnugo.new_board(side);
            let placed = gnugo.try_ask(&format!("fixed_handicap {stones}")).is_some();
            assert_eq!(
                board.place_handicap(stones).is_ok(),
                placed,
                "{stones} on {side}"
            );
            gnugo.compare(&board);
        }
    }
}
