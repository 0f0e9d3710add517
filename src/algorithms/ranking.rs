//! Branch and bound for more than one solution.

use alloc::vec::Vec;

use super::front::{ability, search_methods};
use super::gap::{gap_method, live_bound, loosest};
use super::pruning::{self, Objective, Pruned, pruning_methods};
use super::recycler::Recycler;
#[cfg(feature = "parallel")]
use crate::plumbing::Fork;
use crate::plumbing::{AfterPause, Context, Position, Runner, Step, Strategy};
#[cfg(feature = "checkpoint")]
use crate::plumbing::{Restoring, Save, Saved};
use crate::plumbing::{best_first, is_better, is_comparable, is_no_worse};
use crate::{Best, Cost, Stopped};

/// The list is sorted and cut when it is too long by one in this many.
const SLACK: usize = 8;
/// A thread keeps larger solutions until its task ends, as it can recycle only its own.
#[cfg(feature = "parallel")]
const MAX_SYNCED_BYTES: usize = 64 << 10;

/// Finds the best so many solutions, or all that tie for best, by branch and bound.
///
/// ```
/// use backtrack::{PathLength, Ranking};
///
/// // Pay 7 with coins of 1, 3 and 4.
/// let coins = backtrack::from_fn(7, |&owed| [1, 3, 4].map(|coin| owed - coin).into_iter().filter(|&n| n >= 0), |&owed| owed == 0);
/// let mut optima = Ranking::all_optima(PathLength::new(coins.clone()));
/// assert!(optima.try_rank()?.iter().map(|best| best.path()).eq([[4, 0], [3, 0]]));
///
/// let mut three = Ranking::best(PathLength::new(coins), 3);
/// assert!(three.try_rank()?.iter().map(|best| *best.cost()).eq([2, 2, 3]));
/// # Ok::<(), backtrack::Stopped>(())
/// ```
///
/// It stops at [`Limits::memory`](crate::Limits::memory) if the solutions that it must keep take more.
/// It has no table of costs, as a dominated path may still be second best, or tie.
#[must_use = "a ranking does nothing until it is asked for solutions"]
pub struct Ranking<S: Cost> {
    runner: RankingRunner<S>,
}

type RankingRunner<S> = Runner<S, Pruned<S, (), Leaders<S>>>;

search_methods!(Ranking: Cost);

impl<S: Cost> Ranking<S> {
    /// A search for the `count` best solutions, or for all if there are fewer.
    pub fn best(problem: S, count: usize) -> Self {
        Self::new(problem, Some(count))
    }

    /// A search for every solution that has the best cost.
    pub fn all_optima(problem: S) -> Self {
        Self::new(problem, None)
    }

    fn new(problem: S, count: Option<usize>) -> Self {
        Self {
            runner: Runner::new(problem, Pruned::plain(Leaders::new(count))),
        }
    }

    pruning_methods!();
    ability!(progress);
    ability!(in_shard, |pruned| *pruned.forget() =
        Leaders::new(pruned.objective().count));
    ability!(checkpoint);
    ability! {
        /// It has the first search's question. Turn on any further pruning again.
        resume, Pruned::plain(Leaders::default())
    }

    /// Finishes the search, and gives the solutions, best first. Equally good ones are in search order,
    /// and it is the later ones that miss the last place.
    ///
    /// # Errors
    ///
    /// The limit that was reached first; [`leaders`](Self::leaders) are then the best so far.
    pub fn try_rank(&mut self) -> Result<&[Best<S>], Stopped> {
        self.rank(pruning::try_drive)
    }

    /// The best solutions so far, best first.
    #[must_use]
    pub fn leaders(&self) -> &[Best<S>] {
        &self.runner.strategy().objective().kept
    }

    /// A cost that no solution can beat, or `None` if there can be none. Any leader that is as good as the bound
    /// is optimal. It looks at the next choices of each node on the path.
    #[must_use]
    pub fn bound(&mut self) -> Option<S::Value> {
        let open = match self.runner.strategy().objective().is_spoilt {
            true => self.runner.at_root(|root, _| live_bound(root)),
            false => pruning::open_bound(&mut self.runner),
        };
        let best = self.first().map(|best| best.cost.clone());
        loosest::<S>([open, best, self.runner.strategy().overflow()])
    }

    gap_method!(Self::first, mut);

    fn first(&self) -> Option<&Best<S>> {
        self.leaders().first()
    }

    fn rank(
        &mut self,
        drive: fn(&mut RankingRunner<S>) -> Result<bool, Stopped>,
    ) -> Result<&[Best<S>], Stopped> {
        let leaders = self.runner.strategy_mut().objective_mut();
        if leaders.count == Some(0) {
            self.runner.set_tasks(Vec::new());
        } else if leaders.is_spoilt {
            *leaders = Leaders::new(leaders.count);
            self.runner.restart();
        }
        let outcome = drive(&mut self.runner);
        self.runner.strategy_mut().objective_mut().sort_and_cut();
        outcome.map(|_| self.leaders())
    }
}

#[cfg(feature = "parallel")]
impl<S: Cost<Choice: Send, Value: Send> + Clone + Send> Ranking<S> {
    /// [`try_rank`](Self::try_rank) on every thread of the current rayon pool. Of several that tie for
    /// the last of so many places, any may get it.
    ///
    /// # Errors
    ///
    /// As for [`try_rank`](Self::try_rank).
    pub fn par_rank(&mut self) -> Result<&[Best<S>], Stopped> {
        self.rank(pruning::par_drive)
    }
}

/// Keeps the best goals, and prunes the states that cannot join them.
struct Leaders<S: Cost> {
    /// `None` for all optima.
    count: Option<usize>,
    kept: Vec<Best<S>>,
    recycler: Recycler<S>,
    /// The cost in the last place, once all places are taken.
    cutoff: Option<S::Value>,
    /// What `kept` takes; in a worker's copy, what the original's does too.
    bytes: usize,
    max_bytes: usize,
    /// See [`Best::stored`].
    is_spoilt: bool,
}

impl<S: Cost> Default for Leaders<S> {
    fn default() -> Self {
        Self::new(None)
    }
}

impl<S: Cost> Leaders<S> {
    fn new(count: Option<usize>) -> Self {
        Self {
            count,
            kept: Vec::new(),
            recycler: Recycler::new(),
            cutoff: None,
            bytes: 0,
            max_bytes: 0,
            is_spoilt: false,
        }
    }

    #[inline(always)]
    fn is_hopeless(&self, bound: &S::Value) -> bool {
        self.cutoff.as_ref().is_some_and(|cutoff| {
            is_no_worse::<S>(cutoff, bound)
                && (self.count.is_some() || is_better::<S>(cutoff, bound))
        })
    }

    /// False if the cutoff was as good already.
    fn tighten(&mut self, cost: &S::Value) -> bool {
        let is_tighter = (self.cutoff.as_ref()).is_none_or(|cutoff| is_better::<S>(cost, cutoff));
        if is_tighter {
            self.cutoff = Some(cost.clone());
        }
        is_tighter
    }

    fn keep(&mut self, best: Best<S>) {
        if self.count.is_none() {
            if self.is_hopeless(&best.cost) {
                return;
            }
            if self.tighten(&best.cost) {
                self.recycler.spares = Vec::from_iter(self.kept.pop());
                self.kept.clear();
                self.bytes = 0;
            }
        }
        self.bytes += Self::bytes_of(&best);
        self.kept.push(best);
        if let Some(count) = self.count
            && (self.kept.len() == count || self.kept.len() > count.saturating_add(count / SLACK))
        {
            self.sort_and_cut();
        }
    }

    fn sort_and_cut(&mut self) {
        self.kept.sort_by(|a, b| {
            best_first::<S>(&a.cost, &b.cost).then_with(|| a.place.order(&b.place))
        });
        if let Some(count) = self.count.filter(|&count| count <= self.kept.len()) {
            if count < self.kept.len() {
                self.recycler.spares = self.kept.split_off(count);
                self.bytes -= self
                    .recycler
                    .spares
                    .iter()
                    .map(Self::bytes_of)
                    .sum::<usize>();
            }
            if let Some(last) = self.kept.last().map(|last| last.cost.clone()) {
                self.tighten(&last);
            }
        }
    }

    fn bytes_of(best: &Best<S>) -> usize {
        // The list may be half empty.
        2 * size_of::<Best<S>>() + size_of_val(&best.path[..]) + best.place.heap_bytes()
    }
}

impl<S: Cost> Objective<S> for Leaders<S> {
    #[inline]
    fn excludes(&mut self, bound: S::Value) -> bool {
        self.is_hopeless(&bound)
    }

    fn is_settled_at(&self, cost: &S::Value) -> bool {
        (self.cutoff.as_ref()).is_some_and(|cutoff| is_no_worse::<S>(cutoff, cost))
    }
}

impl<S: Cost> Strategy<S> for Leaders<S> {
    fn prepare(&mut self, context: Context) {
        self.max_bytes = context.memory;
    }

    #[inline(always)]
    fn enter(&mut self, state: &S, _: usize) -> Step {
        if state.is_dead_end() || self.is_hopeless(&state.bound()) {
            return Step::PRUNE;
        }
        Step::at_live(state, || {
            let cost = state.cost();
            is_comparable(&cost) && !self.is_hopeless(&cost)
        })
    }

    #[inline(always)]
    fn stop_reason(&self) -> Option<Stopped> {
        (self.bytes > self.max_bytes).then_some(Stopped::MemoryLimit)
    }

    fn paused(&mut self, at: Position<'_, S>) -> AfterPause {
        let best = self.recycler.best_at(at);
        self.keep(best);
        AfterPause::GoOn
    }

    fn next_round(&mut self, _: u64) -> bool {
        // That may lower the cutoff, which says whether an overflow matters.
        self.sort_and_cut();
        false
    }
}

#[cfg(feature = "parallel")]
impl<S: Cost<Choice: Send, Value: Send>> Fork<S> for Leaders<S> {
    fn fork(&self) -> Self {
        Self {
            kept: Vec::new(),
            recycler: Recycler::new(),
            cutoff: self.cutoff.clone(),
            ..*self
        }
    }

    fn merge(&mut self, copy: Self) {
        copy.kept
            .into_iter()
            .for_each(|best| self.keep(Best { serial: 0, ..best }));
    }

    fn sync(&mut self, copy: &mut Self) {
        let is_small = |best: &mut Best<S>| Self::bytes_of(best) <= MAX_SYNCED_BYTES;
        (copy.kept.extract_if(.., is_small)).for_each(|best| self.keep(Best { serial: 0, ..best }));
        if let Some(cutoff) = &self.cutoff {
            copy.tighten(cutoff);
        }
        copy.bytes = self.bytes + copy.kept.iter().map(Self::bytes_of).sum::<usize>();
    }
}

#[cfg(feature = "checkpoint")]
impl<S: Cost> Save<S> for Leaders<S> {
    fn save(&self, saved: &mut Saved) {
        let places = Vec::from_iter(self.kept.iter().map(|best| &best.place));
        saved.put("ranked", &(self.count, places));
        if self.is_spoilt {
            saved.put("spoilt", &true);
        }
    }

    fn restore(&mut self, saved: &mut Restoring<'_, S>) -> Result<(), crate::CheckpointError> {
        let places: Vec<_>;
        (self.count, places) = saved.take("ranked")?;
        self.is_spoilt = saved.take::<Option<_>>("spoilt")?.unwrap_or(false);
        for place in places {
            match Best::stored(saved, place)? {
                Some(best) => self.keep(best),
                None => self.is_spoilt = true,
            }
        }
        self.sort_and_cut();
        Ok(())
    }
}
