//! The reader's settings, and the questions that it takes.

use super::answer::Reading;
use super::error::Error;
use super::problem;
use super::question::Question;
use super::refine::refine;
use super::search::Effort;
use crate::go::{GoBoard, Point, reading};
use crate::{Budget, Limits};

/// Reads whether groups live. It never changes the board, and the same question always gets the
/// same answer unless time or cancellation stops it.
///
/// ```
/// use std::time::Duration;
/// use backtrack::go::life::{Reader, Verdict};
/// use backtrack::{GoBoard, Limits};
///
/// let board: GoBoard = "...O.X./...OXX./OOOOXX./XXXXX../.......".parse()?;
/// let reader = Reader::new().limits(Limits::default().time(Duration::from_secs(60)));
/// let stone = board.parse_point("A3")?;
/// assert_eq!(reader.kill(&board, stone)?.verdict(), Verdict::KoGood);
/// assert_eq!(reader.live(&board, stone)?.verdict(), Verdict::Works);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
#[must_use]
pub struct Reader {
    limits: Limits,
    effort: u64,
    region: Option<Vec<Point>>,
}

impl Default for Reader {
    fn default() -> Self {
        Self::new()
    }
}

impl Reader {
    /// The default for [`effort`](Self::effort).
    pub const DEFAULT_EFFORT: u64 = 100_000;

    /// A reader that finds the region by itself.
    pub fn new() -> Self {
        Self {
            limits: Limits::default(),
            effort: Self::DEFAULT_EFFORT,
            region: None,
        }
    }

    /// The same reader, with these limits in place of earlier ones. One that is reached gives
    /// [`Error::Stopped`], unless there is an answer already that playouts were only refining.
    ///
    /// - **Nodes** are limited even if `limits` does not say: then to 20 times the
    ///   [`effort`](Self::effort), and at least 2,000,000. A node includes a look at each move.
    /// - **Time** runs from the start of each call.
    /// - **Memory** bounds the tables, and never stops a reading. With full tables it takes more
    ///   nodes.
    pub fn limits(mut self, limits: Limits) -> Self {
        self.limits = limits;
        self
    }

    /// The same reader, looking harder or less hard for life: while the group dies, it reads again
    /// in a wider region until it has spent this many nodes. The first region is always finished.
    /// If that settles nothing, it spends twice as many on playouts.
    pub fn effort(mut self, nodes: u64) -> Self {
        self.effort = nodes;
        self
    }

    /// The same reader, reading in this one region: both sides play only on these points, on the
    /// group's liberties and where stones are captured. All else counts as the attacker's, except
    /// living friends and the open board.
    ///
    /// ```
    /// use backtrack::GoBoard;
    /// use backtrack::go::life::{Reader, Verdict};
    ///
    /// let board: GoBoard = "......../OOOOOXX./XXXXXX../........".parse()?;
    /// let corner = board.points().filter(|point| point.row() == 0 && point.col() < 6);
    /// let live = Reader::new().region(corner).live(&board, board.parse_point("A3")?)?;
    /// assert_eq!((live.verdict(), live.region().len()), (Verdict::Works, 6));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn region(mut self, points: impl IntoIterator<Item = Point>) -> Self {
        self.region = Some(points.into_iter().collect());
        self
    }

    /// Can the stone on `target` be killed, if its opponent moves first?
    ///
    /// The board's ko ban holds if the board has that side to move.
    ///
    /// # Errors
    ///
    /// If no stone is on `target`, the region is off the board or too large, or a limit is reached.
    pub fn kill(&self, board: &GoBoard, target: Point) -> Result<Reading, Error> {
        self.read(&Question::new(board, target, true)?)
    }

    /// Can the stone on `target` live, if its owner moves first? The first move may be a pass.
    ///
    /// The board's ko ban holds if the board has that side to move.
    ///
    /// # Errors
    ///
    /// Those of [`kill`](Self::kill).
    pub fn live(&self, board: &GoBoard, target: Point) -> Result<Reading, Error> {
        self.read(&Question::new(board, target, false)?)
    }

    /// Solves a problem in which nothing marks a group, for the board's side to move.
    ///
    /// It finds the stones whose fate depends most on who moves. The answer's
    /// [`target`](reading::Reading::target) is one of them: the aim is to live if that is the
    /// mover's, and else to kill. A race is either. As a problem has a solution, the verdict is never
    /// `Fails`: at worst it is a [best try](super::Doubt::BestTry). It is a proof only if
    /// [no other stones](super::Doubt::OtherGroup) could well be meant.
    ///
    /// It takes up to about four times the [`effort`](Self::effort), and about a tenth of it more
    /// for each chain. So on a large and crowded board only the [`limits`](Self::limits) keep it
    /// short. A [`region`](Self::region) does not apply.
    ///
    /// ```
    /// use backtrack::GoBoard;
    /// use backtrack::go::life::Reader;
    ///
    /// let board: GoBoard = "...OX./OOOOX./XXXXX./......".parse()?;
    /// let answer = Reader::new().solve(&board)?;
    /// assert_eq!(answer.first_move(), Some(board.parse_move("B4")?));
    /// assert_ne!(board.stone(answer.target()), Some(board.turn())); // Black is to kill
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    ///
    /// If it finds no such stones, or a limit is reached. An effort that is too small to tell counts as
    /// a node limit.
    pub fn solve(&self, board: &GoBoard) -> Result<Reading, Error> {
        problem::solve(board, self.effort, &self.budget())
    }

    fn budget(&self) -> Budget {
        reading::budget(&self.limits, self.effort.saturating_mul(20).max(2_000_000))
    }

    fn read(&self, question: &Question) -> Result<Reading, Error> {
        let budget = self.budget();
        let effort = Effort::new(self.effort);
        let Some(points) = &self.region else {
            let found = question.prove(None, effort, &budget)?;
            return Ok(refine(question, found, self.effort, &budget));
        };
        let locate = |&point: &Point| {
            question
                .board
                .grid
                .index(point)
                .ok_or(Error::OffBoard(point))
        };
        let cells = points.iter().map(locate).collect::<Result<_, _>>()?;
        question.prove(Some(cells), effort, &budget)
    }
}
