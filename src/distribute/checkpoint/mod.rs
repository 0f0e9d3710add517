//! A stopped search, in a form that outlives the process.

mod error;
mod file;
mod format;
mod json;
mod save;

pub use error::CheckpointError;
pub use save::{Restoring, Save, Saved};

use crate::engine::{ChoiceRange, Runner};
use crate::search::{count_choices, has_children};
use crate::{Search, Shard, Stats};

/// Where a search stands, and its totals. It holds positions of choices, never the problem itself,
/// so the problem need not be serialisable.
///
/// ```
/// use backtrack::{Checkpoint, Limits, Solver};
///
/// let stairs = || backtrack::from_fn(0, |&n| (n + 1..=n + 2).filter(|&n| n <= 20), |&n| n == 20);
/// let mut solver = Solver::new(stairs()).limits(Limits::default().nodes(1000));
/// assert!(solver.try_count().is_err());
/// let text = solver.checkpoint("20 stairs").to_string();
///
/// let checkpoint: Checkpoint = text.parse()?;
/// assert_eq!(Solver::resume(stairs(), "20 stairs", &checkpoint)?.try_count()?, 10_946);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
///
/// [`save`](Self::save) and [`load`](Self::load) keep that text in a file. To serde it is one
/// string, so it can sit inside your own data in any format.
#[derive(Clone, Debug, PartialEq)]
pub struct Checkpoint(format::Body);

impl Checkpoint {
    /// The name that it was made under.
    #[must_use]
    pub fn name(&self) -> &str {
        &self.0.name
    }

    /// The part of the problem that the search covers.
    #[must_use]
    pub fn shard(&self) -> Shard {
        self.0.shard
    }

    /// The search's totals when it was made.
    #[must_use]
    pub fn stats(&self) -> Stats {
        Stats {
            nodes: self.0.nodes,
            solutions: self.0.solutions,
            max_depth: self.0.max_depth,
        }
    }
}

impl<S: Search, T: Save<S>> Runner<S, T> {
    /// Where this search stands, with what its strategy [saves](Save::save). The `name` should tell the
    /// problem from every other, its size and options included.
    #[must_use]
    pub fn checkpoint(&self, name: &str) -> Checkpoint {
        let mut saved = Saved::default();
        self.strategy.save(&mut saved);
        let ((question, sum), stats) = (saved.into_question(), self.stats());
        let (tasks, walker) = (self.tasks(), &self.driver.walker);
        let is_finished = tasks.is_empty() && walker.depth() == 0;
        let root_width = is_finished.then(|| count_choices(walker.problem(), ChoiceRange::MANY));
        Checkpoint(format::Body {
            name: name.to_owned(),
            question,
            shard: self.driver.shard(),
            share: self.driver.reporter.whole,
            nodes: stats.nodes,
            solutions: stats.solutions,
            max_depth: stats.max_depth,
            sum,
            tasks,
            root_width: root_width.filter(|&width| width > 0),
        })
    }

    /// Goes on from a checkpoint, with no limits, having [restored](Save::restore) a new `strategy`.
    /// `problem` must be in the state that the first search started from.
    ///
    /// # Errors
    ///
    /// If the checkpoint has another name, is from another kind of search, or names choices that this
    /// problem does not have.
    pub fn resume(
        problem: S,
        strategy: T,
        name: &str,
        checkpoint: &Checkpoint,
    ) -> Result<Self, CheckpointError> {
        let Checkpoint(body) = checkpoint;
        if body.name != name {
            let (saved, wanted) = (body.name.clone(), name.to_owned());
            return Err(CheckpointError::OtherName { saved, wanted });
        }
        if (body.root_width).is_some_and(|old| old != count_choices(&problem, ChoiceRange::MANY)) {
            return Err(CheckpointError::OtherProblem);
        }
        let mut runner = Self::new(problem, strategy).in_shard(body.shard);
        let Self { driver, strategy } = &mut runner;
        let (saved, walker) = (body.saved()?, &mut driver.walker);
        let mut restoring = Restoring { saved, walker };
        strategy.restore(&mut restoring)?;
        if !restoring.saved.0.is_empty() {
            return Err(CheckpointError::OtherQuestion);
        }
        strategy.prepare(driver.context(1));
        let fits = |state: &S, strategy: &mut T, level: &ChoiceRange, depth| {
            fits(state, level, || Some(width(strategy.choices(state, depth))))
        };
        if !(body.tasks.iter()).all(|task| driver.walker.try_begin(task, strategy, fits)) {
            return Err(CheckpointError::OtherProblem);
        }
        driver.reporter.whole = body.share;
        runner.set_tasks(body.tasks.clone());
        runner.set_stats(checkpoint.stats());
        Ok(runner)
    }
}

/// Could `level` have been recorded at this state? Its width may be the number that a strategy `offered`.
fn fits<S: Search>(state: &S, level: &ChoiceRange, offered: impl FnOnce() -> Option<u64>) -> bool {
    has_children(state)
        && (!(1..ChoiceRange::MANY).contains(&level.width)
            || width(state.choices()) == level.width
            || offered() == Some(level.width))
}

fn width(choices: impl IntoIterator) -> u64 {
    choices.into_iter().take(ChoiceRange::MANY as usize).count() as u64
}
