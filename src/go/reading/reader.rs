//! The reader's settings, and the questions that it takes.

use super::answer::{Reading, Verdict};
use super::error::Error;
use super::game::CaptureGame;
use super::node_counter::budget;
use super::position::Position;
use super::proof_tree;
use super::search::{CaptureSearch, Outcome};
use crate::go::{Color, GoBoard, Point};
use crate::{Budget, Limits, Stopped, Tree};

/// Reads whether chains can be captured. It never changes the board, and the same question always
/// gets the same answer unless time or cancellation stops it.
///
/// ```
/// use backtrack::go::reading::{Error, Reader, Verdict};
/// use backtrack::{GoBoard, Limits, Stopped};
///
/// let board: GoBoard = "...../..X../.XO../...X./.....".parse()?;
/// let stone = board.parse_point("C3")?;
/// assert_eq!(Reader::new().attack(&board, stone)?.verdict(), Verdict::Works);
///
/// let hurried = Reader::new().limits(Limits::default().nodes(1));
/// assert_eq!(hurried.attack(&board, stone), Err(Error::Stopped(Stopped::NodeLimit)));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
#[must_use]
pub struct Reader {
    limits: Limits,
    effort: u64,
    ataris_only: bool,
}

impl Default for Reader {
    fn default() -> Self {
        Self::new()
    }
}

impl Reader {
    /// The default for [`effort`](Self::effort).
    pub const DEFAULT_EFFORT: u64 = 4_500;

    /// A reader of ladders, nets, throw-ins, snapbacks and races.
    ///
    /// Its attacker considers the chain's liberties and the points beside them; moves that save or
    /// strengthen its own weak stones nearby, or attack the weak stones that touch those; the
    /// liberties of weak stones that the chain could join; and any point where the defender refuted
    /// another try. Ataris are free, so ladders are read to their end. Other moves draw on an
    /// allowance, the more the less likely they are, and [`effort`](Self::effort) says how far that
    /// allowance is raised.
    pub fn new() -> Self {
        Self {
            limits: Limits::default(),
            effort: Self::DEFAULT_EFFORT,
            ataris_only: false,
        }
    }

    /// A reader of ladders alone: each move of its attacker puts the chain in atari or takes it.
    /// Within that rule it is exact, however long the ladder.
    pub fn ladder() -> Self {
        Self {
            ataris_only: true,
            ..Self::new()
        }
    }

    /// The same reader, with these limits in place of earlier ones. One that is reached gives
    /// [`Error::Stopped`].
    ///
    /// - **Nodes** are limited for each chain, even if `limits` does not say: then to 100 times the
    ///   [`effort`](Self::effort), and at least 2,000,000. Nodes and depth count the steps of the
    ///   search, of which a move may take several.
    /// - **Time** runs from the start of each call.
    /// - **Memory** bounds the table of positions, and never stops a reading. With a full table the
    ///   same effort goes less far, so a capture may be missed.
    pub fn limits(mut self, limits: Limits) -> Self {
        self.limits = limits;
        self
    }

    /// The same reader, looking harder or less hard for a capture: while it has found none, it
    /// reads again with a larger allowance until it has spent about this many nodes. It stops sooner
    /// where the chain escapes with ease, and goes on for up to four times as many while a capture
    /// looks near. Where ko matters there are more cases to read, and each gets nearly as much.
    ///
    /// The default limit on nodes grows with the effort, so give a huge one
    /// [`limits`](Self::limits) too.
    pub fn effort(mut self, nodes: u64) -> Self {
        self.effort = nodes;
        self
    }

    /// Can the chain on `target` be captured, if its opponent moves first?
    ///
    /// The board's ko ban holds if the board has that side to move.
    ///
    /// # Errors
    ///
    /// If no stone is on `target`, or a limit is reached.
    pub fn attack(&self, board: &GoBoard, target: Point) -> Result<Reading, Error> {
        let attacker = owner(board, target)?.opponent();
        Ok(self.read(board, target, attacker, &self.budget())?)
    }

    /// Can the chain on `target` be saved, if its owner moves first? The first move may be a pass.
    ///
    /// The board's ko ban holds if the board has that side to move.
    ///
    /// ```
    /// use backtrack::go::reading::{Reader, Verdict};
    ///
    /// let board: backtrack::GoBoard = "......./......./...X.../..XO.../......./......./.......".parse()?;
    /// assert_eq!(Reader::new().defend(&board, board.parse_point("D4")?)?.verdict(), Verdict::Works);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    ///
    /// If no stone is on `target`, or a limit is reached.
    pub fn defend(&self, board: &GoBoard, target: Point) -> Result<Reading, Error> {
        let defender = owner(board, target)?;
        Ok(self.read(board, target, defender, &self.budget())?)
    }

    /// Reads the chain on `target` with the board's side to move, and records the search, to
    /// [watch](Tree::to_html). `limits` are those of [`Tree::record_proof`].
    ///
    /// A reading takes several rounds. This is the one that gives the main line, read again with an
    /// empty table: where the verdict is a ko, the case in which the side that moves first succeeds.
    /// A goal is a success for that side, and the player ends with the reading's verdict.
    ///
    /// ```
    /// use backtrack::go::reading::Reader;
    /// use backtrack::{GoBoard, Limits};
    ///
    /// let board: GoBoard = "...../..X../.XO../...X./.....".parse()?;
    /// let tree = Reader::new().tree(&board, board.parse_point("C3")?, Limits::default())?;
    /// assert!(tree.stopped().is_none() && tree.to_string().contains("is in atari"));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    ///
    /// If no stone is on `target`, or one of the reader's own limits is reached.
    pub fn tree(&self, board: &GoBoard, target: Point, limits: Limits) -> Result<Tree, Error> {
        owner(board, target)?;
        let budget = self.budget();
        let (reading, decisive) = self.search(board, target, board.turn(), &budget)?;
        let game = || self.game(board, target, board.turn(), &budget);
        Ok(proof_tree::record(game, board, &reading, &decisive, limits))
    }

    fn game(&self, board: &GoBoard, target: Point, mover: Color, budget: &Budget) -> CaptureGame {
        let max_bytes = budget.table_bytes();
        CaptureGame::new(
            Position::new(board, mover),
            target,
            self.ataris_only,
            max_bytes,
        )
    }

    /// The [`attack`](Self::attack) on each chain of either colour, unless it fails. So the list
    /// has the kos too, and as an `Err` each chain whose reading a limit stopped. That a chain is
    /// left out may be a [guess](Reading::doubt), like any attack that fails.
    ///
    /// Each chain is named by its first stone, in reading order. A time limit is for the whole
    /// call; each chain has the other limits to itself.
    ///
    /// ```
    /// use backtrack::GoBoard;
    /// use backtrack::go::reading::Reader;
    ///
    /// let board: GoBoard = "OXX../...../.....".parse()?;
    /// for (stone, reading) in Reader::ladder().capturable(&board) {
    ///     println!("{}: {}", board.name(stone), reading?.verdict());
    /// }
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    #[must_use]
    pub fn capturable(&self, board: &GoBoard) -> Vec<(Point, Result<Reading, Stopped>)> {
        let budget = self.budget();
        let mut readings: Vec<_> = (board.chains())
            .filter_map(|chain| Some((chain.stones().min()?, chain.color().opponent())))
            .map(|(target, attacker)| (target, self.read(board, target, attacker, &budget)))
            .filter(|(_, reading)| !matches!(reading, Ok(read) if read.verdict == Verdict::Fails))
            .collect();
        readings.sort_by_key(|&(target, _)| target);
        readings
    }

    fn budget(&self) -> Budget {
        budget(&self.limits, self.effort.saturating_mul(100).max(2_000_000))
    }

    /// `target` holds a stone.
    fn read(
        &self,
        board: &GoBoard,
        target: Point,
        mover: Color,
        budget: &Budget,
    ) -> Result<Reading, Stopped> {
        Ok(self.search(board, target, mover, budget)?.0)
    }

    /// The reading, and the round that gives its main line.
    fn search(
        &self,
        board: &GoBoard,
        target: Point,
        mover: Color,
        budget: &Budget,
    ) -> Result<(Reading, Outcome), Stopped> {
        // After a stop, the rest of a list must not each pay for a copy of the board.
        budget.check(1)?;
        let game = self.game(board, target, mover, budget);
        let mut search = CaptureSearch::new(game, self.effort, budget);
        let answer = search.answer()?;
        let reading = Reading {
            target,
            mover,
            verdict: answer.verdict,
            doubt: search.game.doubt(&answer, board.rules()),
            line: answer.decisive.line.clone(),
            nodes: search.nodes(),
        };
        Ok((reading, answer.decisive))
    }
}

/// The colour of the stone on `target`.
pub(in crate::go) fn owner(board: &GoBoard, target: Point) -> Result<Color, Error> {
    if board.contains(target) {
        board.stone(target).ok_or(Error::Empty)
    } else {
        Err(Error::OffBoard(target))
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Cancel;

    /// Reaching the default through the public API takes seconds, and a very rare position.
    #[test]
    fn only_a_node_limit_replaces_the_default_one() {
        let most_nodes = |reader: Reader| reader.budget().nodes().unwrap();
        let others = || Limits::default().memory(0).cancel(&Cancel::new());
        assert_eq!(most_nodes(Reader::ladder().effort(0)), 2_000_000);
        assert_eq!(most_nodes(Reader::new()), 2_000_000);
        assert_eq!(most_nodes(Reader::new().limits(others())), 2_000_000);
        assert_eq!(
            most_nodes(Reader::new().limits(others()).effort(50_000)),
            5_000_000
        );
        for nodes in [1, u64::MAX] {
            assert_eq!(
                most_nodes(Reader::new().limits(others().nodes(nodes))),
                nodes
            );
        }
    }
}
