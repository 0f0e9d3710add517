//! Branch and bound.

use core::hash::Hash;

use super::front::{ability, search_methods};
use super::gap::{gap_method, live_bound, loosest};
use super::improve::Improver;
use super::incumbent::{BranchAndBound, LostCost};
use super::pruning::{self, Pruned, pruning_methods};
use crate::plumbing::Runner;
use crate::{Best, Cost, Dominance, Found, Learn, PathError, Resource, Resources, Stopped};

/// Finds the best solution by branch and bound: it skips every state whose [`Cost::bound`] cannot
/// beat the best so far.
///
/// ```
/// use backtrack::{Optimizer, PathLength};
///
/// // Pay 6 with the fewest coins of 1, 3 and 4.
/// let coins = backtrack::from_fn(6, |&owed| [1, 3, 4].map(|coin| owed - coin).into_iter().filter(|&n| n >= 0), |&owed| owed == 0);
/// let mut optimizer = Optimizer::new(PathLength::new(coins));
/// assert_eq!(optimizer.try_next()?.map(|found| found.path().len()), Some(6));
/// assert_eq!(optimizer.try_next()?.map(|found| found.path().len()), Some(4));
///
/// let best = optimizer.try_best()?.expect("6 can be paid");
/// assert_eq!((*best.cost(), best.path()), (2, &[3, 0][..]));
/// # Ok::<(), backtrack::Stopped>(())
/// ```
///
/// It can prune more, given more of the problem: see [`with_table`](Self::with_table), whose key is the type `K`,
/// [`with_resources`](Self::with_resources), [`with_choice_bounds`](Self::with_choice_bounds) and
/// [`with_backjumping`](Self::with_backjumping). They combine, and [`with_restarts`](Self::with_restarts) or
/// [`with_learning`](Self::with_learning) can follow them.
#[must_use = "an optimizer does nothing until it is asked for solutions"]
pub struct Optimizer<S: Cost, K = (), R = ()> {
    runner: Runner<S, Pruned<S, K, BranchAndBound<S>, R>>,
}

search_methods!(Optimizer<K, R>: Cost);

impl<S: Cost> Optimizer<S> {
    /// A search from the problem's present state, with no limits.
    pub fn new(problem: S) -> Self {
        Self {
            runner: Runner::new(problem, Pruned::plain(BranchAndBound::default())),
        }
    }

    ability!(for_shard);
    ability! {
        /// Turn on any further pruning again, and give any [`better_than`](Self::better_than) again, with
        /// the same cost or a better one. Without that the search must start over.
        resume, Pruned::plain(BranchAndBound::default())
    }

    /// The same search with a table of the best cost at which each state was reached, so that a
    /// [dominated](Dominance) path is dropped.
    ///
    /// The table keeps within [`Limits::memory`](crate::Limits::memory) by forgetting, which costs only
    /// time. A checkpoint does not hold it.
    pub fn with_table(self) -> Optimizer<S, S::Key>
    where
        S: Dominance,
    {
        Optimizer {
            runner: self.runner.map_strategy(Pruned::with_table),
        }
    }

    /// [`with_table`](Self::with_table), comparing paths by their [`Resources`].
    pub fn with_resources(self) -> Optimizer<S, S::Place, S::Resource>
    where
        S: Resources,
    {
        Optimizer {
            runner: self.runner.map_strategy(Pruned::with_resources),
        }
    }
}

impl<S: Cost, K: Eq + Hash, R: Resource> Optimizer<S, K, R> {
    pruning_methods!();
    ability!(progress);
    ability! {
        /// The best solution so far stays, as one to beat.
        in_shard, |pruned| pruned.forget()
    }
    ability!(checkpoint);

    /// The same search in random order, starting again whenever a run has gone on too long: see [`Improver`].
    pub fn with_restarts(self, seed: u64) -> Improver<S, K, R> {
        Improver::new(self.runner).with_restarts(seed)
    }

    /// The same search, telling the problem each new best cost: see [`Learn`] and [`Improver`].
    pub fn with_learning(self) -> Improver<S, K, R>
    where
        S: Learn,
    {
        Improver::new(self.runner).with_learning()
    }

    fn incumbent(&mut self) -> &mut BranchAndBound<S> {
        self.runner.strategy_mut().objective_mut()
    }

    /// Gets ready for a call.
    fn seek(&mut self, returns_goals: bool) -> &mut Runner<S, Pruned<S, K, BranchAndBound<S>, R>> {
        self.incumbent().returns_goals = returns_goals;
        if self.incumbent().lost_cost.take().is_some() {
            self.runner.restart();
        }
        &mut self.runner
    }

    /// Takes a solution that is known already, say from a heuristic, as the best so far, unless there
    /// is a better. The search then improves on it, or proves it optimal.
    ///
    /// # Errors
    ///
    /// If `path` does not lead from the problem's first state to a solution. Nothing is changed then.
    pub fn start_from(&mut self, path: &[S::Choice]) -> Result<(), PathError>
    where
        S::Choice: PartialEq,
    {
        let best = self.runner.at_root(|root, _| Best::along(root, path))?;
        self.incumbent().adopt(best);
        Ok(())
    }

    /// The same search, seeking only solutions that beat a `cost` known from elsewhere. Its `None`
    /// then means only that there is none better; [`start_from`](Self::start_from) avoids that.
    ///
    /// A worse solution that it has already stays the [`best`](Self::best) so far, but is not given as optimal.
    pub fn better_than(mut self, cost: S::Value) -> Self {
        self.incumbent().tighten(&cost);
        self.incumbent()
            .lost_cost
            .take_if(|lost| *lost == LostCost::Given);
        self
    }

    /// The next solution that beats all before it, or `None` once the last is proved optimal.
    ///
    /// # Errors
    ///
    /// The limit that was reached first. After [`set_limits`](Self::set_limits), call again to go on.
    pub fn try_next(&mut self) -> Result<Option<Found<'_, S>>, Stopped> {
        Ok(pruning::try_drive(self.seek(true))?.then(|| self.runner.here()))
    }

    /// Finishes the search, and gives a solution that is proved optimal, or `None` if there is none.
    /// Of equally good ones it is the first.
    ///
    /// ```
    /// // From 1 to 10, where adding one costs 2 and doubling costs 3.
    /// let steps = |&n: &u32| [(n + 1, 2), (n * 2, 3)].into_iter().filter(|&(n, _)| n <= 10);
    /// let problem = backtrack::from_weighted_fn(1, steps, |&n| n == 10);
    /// let mut search = backtrack::Optimizer::new(problem);
    /// assert_eq!(search.try_best()?.map(|best| *best.cost()), Some(10));
    /// # Ok::<(), backtrack::Stopped>(())
    /// ```
    ///
    /// # Errors
    ///
    /// The limit that was reached before the proof; [`best`](Self::best) is then the best so far.
    pub fn try_best(&mut self) -> Result<Option<&Best<S>>, Stopped> {
        pruning::try_drive(self.seek(false))?;
        Ok(self.incumbent().unbeaten())
    }

    /// [`try_best`](Self::try_best), giving a result that outlives the optimizer.
    ///
    /// # Errors
    ///
    /// The limit that was reached before the proof.
    pub fn try_into_best(mut self) -> Result<Option<Best<S>>, Stopped> {
        let is_found = self.try_best()?.is_some();
        Ok(self.incumbent().best.take().filter(|_| is_found))
    }

    /// The best solution so far, which need not be optimal.
    #[must_use]
    pub fn best(&self) -> Option<&Best<S>> {
        self.runner.strategy().objective().best.as_ref()
    }

    /// A cost that no solution can beat, or `None` if there can be none. It looks at the next choices of each
    /// node on the path. As the search is depth first, it rises slowly: a [`Beam`](crate::Beam)'s is often closer.
    #[must_use]
    pub fn bound(&mut self) -> Option<S::Value> {
        let open = match self.incumbent().lost_cost {
            Some(_) => self.runner.at_root(|root, _| live_bound(root)),
            None => pruning::open_bound(&mut self.runner),
        };
        loosest::<S>([
            open,
            self.incumbent().to_beat.clone(),
            self.runner.strategy().overflow(),
        ])
    }

    gap_method!(Self::best, mut);
}

#[cfg(feature = "parallel")]
impl<S: Cost<Choice: Send, Value: Send> + Clone + Send, K: Eq + Hash + Send, R: Resource + Send>
    Optimizer<S, K, R>
{
    /// [`try_next`](Self::try_next) on every thread of the current rayon pool. The improvements may be others.
    ///
    /// # Errors
    ///
    /// As for [`try_next`](Self::try_next).
    pub fn par_next(&mut self) -> Result<Option<Found<'_, S>>, Stopped> {
        Ok(pruning::par_drive(self.seek(true))?.then(|| self.runner.here()))
    }

    /// [`try_best`](Self::try_best) on every thread of the current rayon pool. Each thread prunes by
    /// the best that any has found. Of several equally good solutions, any may be the result.
    ///
    /// # Errors
    ///
    /// The limit that was reached first; [`best`](Self::best) is then the best so far.
    pub fn par_best(&mut self) -> Result<Option<&Best<S>>, Stopped> {
        pruning::par_drive(self.seek(false))?;
        Ok(self.incumbent().unbeaten())
    }
}

/// As for [`Solver`](crate::Solver).
impl<S: Cost<Undo: Clone> + Clone, K: Clone, R: Clone> Clone for Optimizer<S, K, R> {
    fn clone(&self) -> Self {
        Self {
            runner: self.runner.clone(),
        }
    }
}
