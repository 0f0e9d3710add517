//! A stopped search, in a form that outlives the process.

mod error;
mod file;
mod format;

pub use error::CheckpointError;

use super::gauge::Gauge;
use super::task::{Level, Task};
use crate::search::has_children;
use crate::{Search, Shard, Solver, Stats};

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
pub struct Checkpoint {
    name: String,
    pub(crate) question: Question,
    shard: Shard,
    whole: f64,
    stats: Stats,
    sum: u128,
    tasks: Vec<Task>,
}

/// What the search was for. Branch and bound skips solutions, so a count must not take it over.
#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Question {
    Solutions,
    /// With the best goal so far, as a task of that one node.
    Best(Option<Task>),
}

impl Checkpoint {
    /// The name that it was made under.
    #[must_use]
    pub fn name(&self) -> &str {
        &self.name
    }

    /// The part of the problem that the search covers.
    #[must_use]
    pub fn shard(&self) -> Shard {
        self.shard
    }

    /// The search's totals when it was made.
    #[must_use]
    pub fn stats(&self) -> Stats {
        self.stats
    }
}

impl<S: Search> Solver<S> {
    /// Where this search stands. The `name` should tell the problem from every other, its size and
    /// options included: [`resume`](Self::resume) insists on the same one.
    #[must_use]
    pub fn checkpoint(&self, name: &str) -> Checkpoint {
        let mut agenda = self.agenda.clone();
        agenda.insert(self.walker.task());
        Checkpoint {
            name: name.to_owned(),
            question: Question::Solutions,
            shard: self.shard,
            whole: self.gauge.whole,
            stats: self.stats(),
            sum: self.sum,
            tasks: agenda.into_iter().collect(),
        }
    }

    /// Goes on from a checkpoint, with no limits. `problem` must be in the state that the first
    /// search started from. A shard's checkpoint goes on with that shard.
    ///
    /// # Errors
    ///
    /// If the checkpoint has another name, is an [`Optimizer`](crate::Optimizer)'s, or names choices
    /// that this problem does not have.
    pub fn resume(
        problem: S,
        name: &str,
        checkpoint: &Checkpoint,
    ) -> Result<Self, CheckpointError> {
        let solver = Self::resume_any(problem, name, checkpoint)?;
        (checkpoint.question == Question::Solutions)
            .then_some(solver)
            .ok_or(CheckpointError::OtherQuestion)
    }

    pub(crate) fn resume_any(
        problem: S,
        name: &str,
        checkpoint: &Checkpoint,
    ) -> Result<Self, CheckpointError> {
        if checkpoint.name != name {
            return Err(CheckpointError::OtherName {
                saved: checkpoint.name.clone(),
                wanted: name.to_owned(),
            });
        }
        let mut solver = Self::new(problem);
        for task in &checkpoint.tasks {
            solver.load_stored(task)?;
        }
        solver.walker.unwind();
        solver.agenda.extend(checkpoint.tasks.iter().cloned());
        solver.walker.stats = checkpoint.stats;
        solver.gauge = Gauge::new(checkpoint.whole);
        (solver.shard, solver.sum) = (checkpoint.shard, checkpoint.sum);
        Ok(solver)
    }

    /// Loads a task that may have come from some other problem.
    pub(crate) fn load_stored(&mut self, task: &Task) -> Result<(), CheckpointError> {
        let (_, last) = task.parts();
        let asks_for_choices = !task.unvisited && last.next < last.end;
        let loaded = self.walker.try_load(task, fits)
            && (!asks_for_choices || fits(self.walker.problem(), last));
        loaded.then_some(()).ok_or(CheckpointError::OtherProblem)
    }
}

/// Could `level` have been recorded at this state?
fn fits<S: Search>(state: &S, level: &Level) -> bool {
    let width = || {
        state
            .choices()
            .into_iter()
            .take(Level::MANY as usize)
            .count() as u64
    };
    has_children(state) && (!(1..Level::MANY).contains(&level.width) || width() == level.width)
}
