//! Tromp and Farnebäck's counts of legal positions and of games, found by the engine.

use backtrack::go::{Color, Move, Point, Rules};
use backtrack::{GoBoard, Search};

/// Fills the points in reading order. No further stone can save a chain without liberties, so one
/// is a dead end.
struct Positions {
    board: GoBoard,
    filled: usize,
    smothered: bool,
}

impl Positions {
    fn next_point(&self) -> Point {
        Point::new(
            self.filled / self.board.cols(),
            self.filled % self.board.cols(),
        )
    }
}

impl Search for Positions {
    type Choice = Option<Color>;
    type Undo = ();

    fn choices(&self) -> impl IntoIterator<Item = Option<Color>> {
        [None, Some(Color::Black), Some(Color::White)]
    }

    fn apply(&mut self, stone: &Option<Color>) {
        if let Some(color) = *stone {
            let point = self.next_point();
            let captured = self.board.force(color, point).unwrap();
            self.smothered = captured > 0 || self.board.stone(point).is_none();
        }
        self.filled += 1;
    }

    fn undo(&mut self, stone: &Option<Color>, (): ()) {
        if stone.is_some() {
            self.board.take_back();
        }
        self.filled -= 1;
        self.smothered = false;
    }

    fn is_dead_end(&self) -> bool {
        self.smothered
    }

    fn is_goal(&self) -> bool {
        self.filled == self.board.rows() * self.board.cols()
    }
}

fn positions(side: usize) -> usize {
    let board = GoBoard::new(side, side).unwrap();
    Positions {
        board,
        filled: 0,
        smothered: false,
    }
    .solutions()
    .count()
}

/// Every way to play on until two passes end the game.
struct Games(GoBoard);

impl Search for Games {
    type Choice = Move;
    type Undo = ();

    fn choices(&self) -> impl IntoIterator<Item = Move> {
        self.0.legal_moves().map(Move::Play).chain([Move::Pass])
    }

    fn apply(&mut self, play: &Move) {
        self.0.play(*play).unwrap();
    }

    fn undo(&mut self, _: &Move, (): ()) {
        self.0.take_back();
    }

    fn is_goal(&self) -> bool {
        self.0
            .moves()
            .rev()
            .take(2)
            .filter(|&(_, play)| play == Move::Pass)
            .count()
            == 2
    }
}

fn games(rows: usize, cols: usize) -> usize {
    Games(
        GoBoard::new(rows, cols)
            .unwrap()
            .with_rules(Rules::TROMP_TAYLOR),
    )
    .solutions()
    .count()
}

/// Games on one row of even length. Apart from the game of two passes, they come in fours, by
/// swapping the colours and by mirroring, so only Black's openings on the left are searched.
fn games_by_symmetry(cols: usize, rules: Rules) -> u64 {
    let after_opening = |col| {
        let mut board = GoBoard::new(1, cols).unwrap().with_rules(rules);
        board.play(Point::new(0, col)).unwrap();
        Games(board).solutions().count() as u64
    };
    1 + 4 * (0..cols / 2).map(after_opening).sum::<u64>()
}

#[test]
fn legal_positions_up_to_3x3() {
    assert_eq!([1, 2, 3].map(positions), [1, 57, 12_675]);
}

#[test]
#[ignore = "takes some seconds"]
fn legal_positions_on_4x4() {
    assert_eq!(positions(4), 24_318_165);
}

#[test]
fn games_up_to_1x3() {
    assert_eq!([1, 2, 3].map(|cols| games(1, cols)), [1, 9, 907]);
    assert_eq!(games(3, 1), 907);
    assert_eq!(games_by_symmetry(2, Rules::TROMP_TAYLOR), 9);
}

#[test]
#[ignore = "takes minutes"]
fn long_games_on_1x4() {
    assert_eq!(games_by_symmetry(4, Rules::TROMP_TAYLOR), 2_098_407_841);
}

#[test]
#[ignore = "takes minutes"]
fn long_games_on_1x4_without_suicide() {
    assert_eq!(games_by_symmetry(4, Rules::CHINESE), 719_178_893);
}
