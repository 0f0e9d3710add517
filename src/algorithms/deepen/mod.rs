//! Iterative deepening and IDA*.

#[cfg(feature = "checkpoint")]
mod saved;
mod stride;
mod thresholds;

use core::hash::Hash;

use self::thresholds::Thresholds;
use super::front::{ability, search_methods};
use super::gap::{live_bound, loosest};
use super::pruning::{self, Pruned, pruning_methods};
use crate::plumbing::Runner;
use crate::{Cost, Dominance, Found, Resource, Resources, Stopped};

/// Finds solutions best first, by IDA*: it searches the states whose [`Cost::bound`] is within a
/// threshold, and then again with a looser one. Equally good solutions come in search order.
///
/// It needs memory only for one path; where the states fit, [`BestFirst`](crate::BestFirst) is far quicker. It copes with cycles and endless trees if the bound rises along
/// every endless path, and a goal can be reached; otherwise give it a [table](Self::with_table). With
/// [`PathLength`](crate::PathLength) it is plain iterative deepening:
///
/// ```
/// use backtrack::{Deepening, PathLength};
///
/// let endless = backtrack::from_fn(1, |&n| [n + 1, n * 3], |&n| n == 20);
/// let mut deepening = Deepening::new(PathLength::new(endless));
/// let shortest = deepening.try_next()?.expect("20 can be reached");
/// assert_eq!(shortest.path(), [2, 6, 18, 19, 20]);
/// # Ok::<(), backtrack::Stopped>(())
/// ```
///
/// Each round repeats the one before, so thresholds are picked to make it about twice as large or more.
/// `K` is the key of the table, if there is one, and `R` its resource.
#[must_use = "a search does nothing until it is asked for solutions"]
pub struct Deepening<S: Cost, K = (), R = ()> {
    runner: DeepeningRunner<S, K, R>,
}

type DeepeningRunner<S, K, R> = Runner<S, Pruned<S, K, Thresholds<S>, R>>;

search_methods!(Deepening<K, R>: Cost);

impl<S: Cost> Deepening<S> {
    /// A search from the problem's present state, with no limits.
    pub fn new(problem: S) -> Self {
        Self {
            runner: Runner::new(problem, Pruned::plain(Thresholds::default())),
        }
    }

    ability!(for_shard);
    ability! {
        /// Turn on any further pruning again.
        resume, Pruned::plain(Thresholds::default())
    }

    /// The same search with a table of the best cost at which each state was reached, so that a
    /// [dominated](Dominance) path is dropped. It then ends on any finite graph, with cycles or without
    /// a goal.
    ///
    /// That loses all solutions but one of the best, so asking for a second gives
    /// [`Stopped::SolutionLimit`]. The table keeps within [`Limits::memory`](crate::Limits::memory) by
    /// forgetting, which costs only time.
    pub fn with_table(mut self) -> Deepening<S, S::Key>
    where
        S: Dominance,
    {
        self.runner.strategy_mut().objective_mut().gives_one = true;
        Deepening {
            runner: self.runner.map_strategy(Pruned::with_table),
        }
    }

    /// [`with_table`](Self::with_table), comparing paths by their [`Resources`].
    pub fn with_resources(mut self) -> Deepening<S, S::Place, S::Resource>
    where
        S: Resources,
    {
        self.runner.strategy_mut().objective_mut().gives_one = true;
        Deepening {
            runner: self.runner.map_strategy(Pruned::with_resources),
        }
    }
}

impl<S: Cost, K: Eq + Hash, R: Resource> Deepening<S, K, R> {
    pruning_methods!();
    ability! {
        /// It is the way to the next solution. Nobody knows beforehand how many rounds that takes, so each
        /// round gets a part of what is left. That shows the search moving, but not how long it will take.
        progress
    }
    ability!(in_shard, |pruned| pruned.forget().start_over());
    ability! {
        /// Solutions that have been given do not come again.
        checkpoint
    }

    /// The best solution not yet given, or `None` when the tree is finite and has no more.
    ///
    /// # Errors
    ///
    /// The limit that was reached first. After [`set_limits`](Self::set_limits), call again to go on.
    pub fn try_next(&mut self) -> Result<Option<Found<'_, S>>, Stopped> {
        self.next(pruning::try_drive)
    }

    /// A cost that no solution can beat, of those not yet given. `None` if there can be no more.
    #[must_use]
    pub fn bound(&mut self) -> Option<S::Value> {
        let (pruned, is_round_over) = (self.runner.strategy(), self.runner.tasks().is_empty());
        let Thresholds { present, next, .. } = pruned.objective();
        let (threshold, overflow) = (
            if is_round_over { next } else { present },
            pruned.overflow(),
        );
        let bound = match threshold {
            None if !is_round_over => self.runner.at_root(|root, _| live_bound(root)),
            _ => threshold.as_ref().map(|threshold| threshold.value.clone()),
        };
        loosest::<S>([bound, overflow])
    }

    fn next(
        &mut self,
        drive: fn(&mut DeepeningRunner<S, K, R>) -> Result<bool, Stopped>,
    ) -> Result<Option<Found<'_, S>>, Stopped> {
        if self.runner.strategy().objective().gives_one && self.stats().solutions > 0 {
            return Err(Stopped::SolutionLimit);
        }
        let found = drive(&mut self.runner)?;
        self.runner.finish_progress();
        Ok(found.then(|| self.runner.here()))
    }
}

#[cfg(feature = "parallel")]
impl<S: Cost<Value: Send> + Clone + Send, K: Eq + Hash + Send, R: Resource + Send>
    Deepening<S, K, R>
{
    /// The solution that [`try_next`](Self::try_next) would give, found by every thread of the current
    /// rayon pool. With a table it may be another of the same cost.
    ///
    /// # Errors
    ///
    /// As for [`try_next`](Self::try_next).
    pub fn par_next(&mut self) -> Result<Option<Found<'_, S>>, Stopped> {
        self.next(pruning::par_drive)
    }
}
