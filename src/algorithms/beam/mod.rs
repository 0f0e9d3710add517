//! Complete anytime beam search, as Zhang's and DIDP's.
//!
//! The best bound that a round drops for lack of room bounds the optimum. A round also has a *reach*, at first
//! 1,024: the most layers, and the most choices of a state, that it takes. Where that is too little, rounds take
//! turns at going deeper and wider. For the memory limit, a choice is taken to own as much as a key does.

#[cfg(feature = "parallel")]
mod crew;
mod lane;
mod layers;
mod pool;
mod rounds;
#[cfg(feature = "checkpoint")]
mod saved;
mod standing;
mod team;
#[cfg(feature = "parallel")]
mod threads;

use alloc::boxed::Box;
use alloc::vec;
use core::fmt;

use self::lane::{Lane, Lanes, Round};
use self::standing::Standing;
use self::team::Pace;
use super::gap::{gap_method, live_bound, loosest};
use super::merge::{ByKey, ByResources, Merge, NoTable};
use super::meter::{Meter, meter_methods};
use crate::{Best, Budget, Cost, Dominance, Found, Learn, PathError, Resources, Stopped};

/// A search, alone or on threads: see [`Beam::search_alone`].
type Call<B> = fn(&mut B, bool) -> Result<bool, Stopped>;

/// Finds a good solution soon, better ones as time goes on, and in the end the best.
///
/// It searches the tree layer by layer, and keeps only the states with the best [`Cost::bound`] in each. Then it
/// does so again with twice as many. A round that had room for every state that matters is the proof.
///
/// ```
/// use backtrack::{Beam, Limits, from_weighted_fn};
///
/// // Down a triangle of 200 rows, by the cheapest of its 2^200 paths.
/// let steps = |&(row, at): &(u32, u32)| [at, at + 1].map(|to| ((row + 1, to), 1 + (row * 7 + to * to) % 10));
/// let triangle = from_weighted_fn((0, 0), steps, |&(row, _)| row == 200);
/// let mut beam = Beam::new(triangle).with_table().limits(Limits::default().nodes(5000));
/// assert!(beam.try_best().is_err());
/// let (so_far, bound) = (*beam.best().unwrap().cost(), beam.bound().unwrap());
///
/// beam.set_limits(Limits::default());
/// let best = beam.try_best()?.expect("every path ends at a goal");
/// assert!((bound..=so_far).contains(best.cost()));
/// # Ok::<(), backtrack::Stopped>(())
/// ```
///
/// It walks one problem from state to state with `apply` and `undo`, several times as often as it asks anything
/// else of it. So keep those two quick. It stops at [`Limits::memory`](crate::Limits::memory), with its best.
#[must_use = "a search does nothing until it is asked for solutions"]
pub struct Beam<S: Cost, M: Merge<S> = NoTable, const LEARNS: bool = false> {
    meter: Meter,
    lanes: Lanes<S, M>,
    pace: Pace,
    round: Round<S, M>,
    standing: Standing<S>,
    /// Tells the problem the best cost, if any, between two rounds.
    teach: fn(&mut S, Option<&S::Value>),
}

impl<S: Cost> Beam<S> {
    /// A search from the problem's present state, with no limit but the default for memory.
    pub fn new(problem: S) -> Self {
        Self::from_parts(problem, Meter::default(), Standing::default(), |_, _| {})
    }
}

impl<S: Cost, const LEARNS: bool> Beam<S, NoTable, LEARNS> {
    /// The same search, keeping only the cheapest way to each state: see [`Dominance`]. It then ends on any
    /// finite graph, with cycles or without a goal.
    pub fn with_table(self) -> Beam<S, ByKey, LEARNS>
    where
        S: Dominance,
    {
        self.rebuild()
    }

    /// The same search, keeping only the ways to each place that no other beats in both cost and [`Resources`].
    pub fn with_resources(self) -> Beam<S, ByResources, LEARNS>
    where
        S: Resources,
    {
        self.rebuild()
    }
}

impl<S: Learn, M: Merge<S>> Beam<S, M> {
    /// The same search, letting the problem [`Learn`] between rounds, of the best cost too.
    pub fn with_learning(mut self) -> Beam<S, M, true> {
        self.teach = |root, best| {
            best.into_iter().for_each(|best| root.learn_best(best));
            root.learn_between_runs();
        };
        self.rebuild()
    }
}

impl<S: Cost, M: Merge<S>, const LEARNS: bool> Beam<S, M, LEARNS> {
    fn from_parts(
        problem: S,
        meter: Meter,
        standing: Standing<S>,
        teach: fn(&mut S, Option<&S::Value>),
    ) -> Self {
        Self {
            meter,
            lanes: vec![Box::new(Lane::new(problem, 0))],
            pace: Pace::default(),
            round: Round::default(),
            standing: standing.without_round(),
            teach,
        }
    }

    /// The round under way begins again.
    fn rebuild<N: Merge<S>, const NOW_LEARNS: bool>(mut self) -> Beam<S, N, NOW_LEARNS> {
        let problem = self.lanes.swap_remove(0).cursor.into_problem();
        Beam::from_parts(problem, self.meter, self.standing, self.teach)
    }

    meter_methods!();

    /// Takes a solution that is known already, say from a heuristic, as the best so far, unless there is a better.
    ///
    /// # Errors
    ///
    /// If `path` does not lead from the problem's first state to a solution. Nothing is changed then.
    pub fn start_from(&mut self, path: &[S::Choice]) -> Result<(), PathError>
    where
        S::Choice: PartialEq,
    {
        let best = self.guarded(
            |beam| Best::along(beam.lanes[0].cursor.root(), path),
            |_| false,
        )?;
        self.standing.adopt(best);
        Ok(())
    }

    /// The next solution that beats all before it, or `None` once the last is proved optimal.
    ///
    /// # Errors
    ///
    /// The limit that was reached first. After [`set_limits`](Self::set_limits), call again to go on.
    pub fn try_next(&mut self) -> Result<Option<Found<'_, S>>, Stopped> {
        self.next(Self::search_alone)
    }

    /// Finishes the search, and gives a solution that is proved optimal, or `None` if there is none.
    ///
    /// ```
    /// // From 1 to 10, where adding one costs 2 and doubling costs 3.
    /// let steps = |&n: &u32| [(n + 1, 2), (n * 2, 3)].into_iter().filter(|&(n, _)| n <= 10);
    /// let problem = backtrack::from_weighted_fn(1, steps, |&n| n == 10);
    /// let mut search = backtrack::Beam::new(problem).with_table();
    /// assert_eq!(search.try_best()?.map(|best| *best.cost()), Some(10));
    /// # Ok::<(), backtrack::Stopped>(())
    /// ```
    ///
    /// # Errors
    ///
    /// The limit that was reached before the proof; [`best`](Self::best) is then the best so far.
    pub fn try_best(&mut self) -> Result<Option<&Best<S>>, Stopped> {
        self.finish(Self::search_alone)
    }

    /// The best solution so far, which need not be optimal.
    #[must_use]
    pub fn best(&self) -> Option<&Best<S>> {
        self.standing.best.as_ref()
    }

    /// A cost that no solution can beat, from the rounds that have finished. `None` if there is no solution.
    #[must_use]
    pub fn bound(&self) -> Option<S::Value> {
        let Standing {
            best,
            bound,
            overflow,
            ..
        } = &self.standing;
        let (root, is_new) = (
            self.lanes[0].cursor.state(),
            bound.is_none() && !self.standing.is_finished,
        );
        loosest::<S>([
            is_new.then(|| live_bound(root)).flatten(),
            bound.as_ref().map(|(bound, _)| bound.clone()),
            best.as_ref().map(|best| best.cost().clone()),
            overflow.as_ref().map(|overflow| overflow.value.clone()),
        ])
    }

    gap_method!(Self::best);

    /// The most states that the round under way, or else the next, keeps in a layer.
    #[must_use]
    pub fn width(&self) -> usize {
        self.standing.width
    }

    /// Gives the problem back in its first state.
    #[must_use]
    pub fn into_problem(mut self) -> S {
        self.lanes.swap_remove(0).cursor.into_problem()
    }

    fn next(&mut self, search: Call<Self>) -> Result<Option<Found<'_, S>>, Stopped> {
        let search = |beam: &mut Self| {
            let has_improved = search(beam, true)?;
            if let (true, Some(best)) = (has_improved, &beam.standing.best) {
                let cursor = &mut beam.lanes[0].cursor;
                cursor.back_to(0);
                best.path().iter().for_each(|choice| cursor.apply(choice));
            }
            Ok(has_improved)
        };
        let has_improved = self.guarded(search, |outcome| *outcome == Ok(false))?;
        let cursor = &self.lanes[0].cursor;
        Ok(has_improved.then(|| Found::new(cursor.state(), &cursor.path)))
    }

    fn finish(&mut self, search: Call<Self>) -> Result<Option<&Best<S>>, Stopped> {
        self.guarded(|beam| search(beam, false), Result::is_ok)?;
        Ok(self.best())
    }

    /// Runs code that calls the user's, remembering if that panics.
    fn guarded<T>(&mut self, work: impl FnOnce(&mut Self) -> T, is_answer: fn(&T) -> bool) -> T {
        self.meter.begin_call();
        let budget = Budget::new(self.meter.budget.remaining(0).nodes(u64::MAX));
        for lane in &mut self.lanes {
            (lane.cursor.is_broken, lane.budget) = (true, budget.clone());
        }
        let outcome = work(self);
        self.lanes
            .iter_mut()
            .for_each(|lane| lane.cursor.is_broken = false);
        self.meter.end_call(is_answer(&outcome));
        outcome
    }
}

impl<S: Cost, M: Merge<S>, const LEARNS: bool> fmt::Debug for Beam<S, M, LEARNS> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Beam")
            .field("width", &self.standing.width)
            .field("meter", &self.meter)
            .finish_non_exhaustive()
    }
}
