//! A*, Dijkstra's algorithm and breadth-first search.

mod arena;
mod frontier;
mod graph;
mod open;
mod wide;

use alloc::boxed::Box;
use alloc::vec::Vec;
use core::{fmt, mem};

use self::frontier::Frontier;
use self::graph::{Graph, NONE};
use self::open::{Entry, Open};
use self::wide::WideNodes;
use super::gap::{live_bound, loosest};
use super::merge::{ByKey, ByResources, Merge};
use super::meter::{Meter, meter_methods};
use crate::plumbing::is_comparable;
use crate::{Cost, Deepening, Dominance, Found, Resources, Search, Stopped};

/// A node's choices are read at least this many at a time, and at most, as they may be endless.
const WINDOW: (usize, usize) = (1 << 10, 1 << 20);
const NODES_PER_REPORT: u64 = 1 << 12;

/// Finds solutions cheapest first by A*: it always goes on from the state with the best [`Cost::bound`], and
/// visits each state once. Without a heuristic that is Dijkstra's algorithm, and with
/// [`PathLength`](crate::PathLength) breadth-first search.
///
/// ```
/// use backtrack::{BestFirst, from_weighted_fn};
///
/// // Across a grid in which each cell costs something to enter.
/// let steps = |&(x, y): &(u32, u32)| [(x + 1, y), (x, y + 1)].map(|to| (to, 1 + to.0 * to.1 % 7));
/// let grid = from_weighted_fn((0, 0), steps, |&at| at == (50, 50));
/// let mut search = BestFirst::new(grid.heuristic(|&(x, y)| x.abs_diff(50) + y.abs_diff(50)));
/// let route = search.try_next()?.expect("the corner can be reached");
/// assert_eq!((route.path().len(), route.cost()), (100, 101));
/// # Ok::<(), backtrack::Stopped>(())
/// ```
///
/// The bound need not be consistent: a state that is reached again more cheaply is searched again.
///
/// It keeps every key, and a clone of each state that it has yet to go on from, so keep large, fixed data behind
/// a reference.
///
/// Once its states fill three quarters of [`Limits::memory`](crate::Limits::memory), it goes on as [`Deepening`] does.
/// That still finds the cheapest goal, but searches states again and again: where many paths meet, as on a grid, it
/// can take exponential time. So give it room for every state, or a limit on time as well. After that goal it stops with
/// [`Stopped::MemoryLimit`]. If you raise the limit, it goes back to A*.
#[must_use = "a search does nothing until it is asked for solutions"]
pub struct BestFirst<S: Cost + Clone, M: Merge<S> = ByKey> {
    meter: Meter,
    phase: Phase<S, M>,
    /// The node being expanded, its state, and the position of its next choice.
    current: Option<(Entry<S>, S, usize)>,
    window: Vec<S::Choice>,
    /// It borrows the memory that is set aside for the search beyond the graph.
    wide: WideNodes<S::Choice>,
    found: Option<Goal<S>>,
}

/// A state, and the path to it.
type Goal<S> = (S, Vec<<S as Search>::Choice>);

/// The search beyond a graph that is full.
type Beyond<S, M> =
    Deepening<Frontier<S, M>, Option<<M as Merge<S>>::Key>, <M as Merge<S>>::Resource>;

#[expect(clippy::large_enum_variant, reason = "a search has just one")]
enum Phase<S: Cost + Clone, M: Merge<S>> {
    /// With whether the root has been reached.
    Growing(Graph<S, M>, bool),
    /// With the memory limit that it has reached, and the bytes that the graph takes.
    Full(Box<Beyond<S, M>>, usize, usize),
    Changing,
}

impl<S: Dominance + Clone> BestFirst<S> {
    /// A search from the problem's present state, with no limit but the default for memory.
    pub fn new(problem: S) -> Self {
        Self::with_meter(problem, Meter::default())
    }
}

impl<S: Resources + Clone> BestFirst<S, ByResources> {
    /// The same, comparing paths by their [`Resources`]. A goal's place comes again only by a way that saves some.
    pub fn with_resources(problem: S) -> Self {
        Self::with_meter(problem, Meter::default())
    }
}

impl<S: Cost + Clone, M: Merge<S>> BestFirst<S, M> {
    fn with_meter(problem: S, meter: Meter) -> Self {
        Self {
            meter,
            phase: Phase::Growing(Graph::new(problem), false),
            current: None,
            window: Vec::new(),
            wide: WideNodes::new(),
            found: None,
        }
    }

    meter_methods!();

    /// The cheapest goal state not yet given, by a cheapest path; or `None` when there are no more.
    ///
    /// ```
    /// // From 1 to 10, where adding one costs 2 and doubling costs 3.
    /// let steps = |&n: &u32| [(n + 1, 2), (n * 2, 3)].into_iter().filter(|&(n, _)| n <= 10);
    /// let problem = backtrack::from_weighted_fn(1, steps, |&n| n == 10);
    /// let mut search = backtrack::BestFirst::new(problem);
    /// assert_eq!(search.try_next()?.map(|found| found.cost()), Some(10));
    /// # Ok::<(), backtrack::Stopped>(())
    /// ```
    ///
    /// # Errors
    ///
    /// The limit that was reached first. After [`set_limits`](Self::set_limits), call again to go on.
    pub fn try_next(&mut self) -> Result<Option<Found<'_, S>>, Stopped> {
        self.meter.begin_call();
        let outcome = self.find();
        self.meter.end_call(outcome.is_ok());
        self.found = outcome?;
        self.meter.stats.solutions += u64::from(self.found.is_some());
        Ok((self.found.as_ref()).map(|(state, path)| Found::new(state, path)))
    }

    /// A cost that no goal can beat, of those not yet given. `None` if there can be no more.
    #[must_use]
    pub fn bound(&mut self) -> Option<S::Value> {
        let graph = match &mut self.phase {
            Phase::Growing(graph, true) => graph,
            Phase::Growing(graph, false) => return live_bound(&graph.root),
            Phase::Full(deepening, ..) => return deepening.bound(),
            Phase::Changing => return None,
        };
        let (open, current) = (
            graph.open.bound().cloned(),
            (self.current.as_ref()).map(|current| current.0.bound.clone()),
        );
        loosest::<S>([
            open,
            current,
            (graph.overflow.clone()).map(|overflow| overflow.value),
        ])
    }

    /// Gives the problem back in its first state.
    #[must_use]
    pub fn into_problem(mut self) -> S {
        self.take_graph().root
    }

    fn take_graph(&mut self) -> Graph<S, M> {
        match mem::replace(&mut self.phase, Phase::Changing) {
            Phase::Growing(graph, _) => graph,
            Phase::Full(deepening, ..) => deepening.into_problem().graph,
            Phase::Changing => panic!("this search cannot be used after a panic inside it"),
        }
    }

    fn find(&mut self) -> Result<Option<Goal<S>>, Stopped> {
        let memory = self.meter.budget.table_bytes();
        if matches!(self.phase, Phase::Full(_, limit, _) if limit < memory) {
            self.phase = Phase::Growing(self.take_graph(), true);
        }
        match self.grow() {
            Err(Stopped::MemoryLimit) => {}
            outcome => return outcome,
        }
        if let Phase::Growing(graph, _) = &mut self.phase {
            if !graph.given.is_empty() {
                return Err(Stopped::MemoryLimit);
            }
            if let Some((entry, state, _)) = self.current.take() {
                graph.reopen(entry, state);
            }
            self.wide = WideNodes::new();
            let taken = graph.bytes_with(0);
            let mut deepening = Deepening::new(Frontier::new(self.take_graph())).with_resources();
            if let Some(progress) = &self.meter.progress {
                deepening = deepening.progress(progress);
            }
            self.phase = Phase::Full(Box::new(deepening), memory, taken);
        }
        self.deepen()
    }

    /// A* itself. It gives [`Stopped::MemoryLimit`] if the graph is full.
    fn grow(&mut self) -> Result<Option<Goal<S>>, Stopped> {
        let (Phase::Growing(graph, has_root), meter) = (&mut self.phase, &mut self.meter) else {
            return Err(Stopped::MemoryLimit);
        };
        if !*has_root {
            meter.budget.admit(meter.spent(), 0)?;
            (meter.stats.nodes, *has_root) = (meter.stats.nodes + 1, true);
            graph.reach(&graph.root.clone(), (NONE, 0), 0);
        }
        let mut report_at = 0;
        graph.room = 0;
        loop {
            if let Some((entry, state, position)) = &mut self.current {
                while expand(graph, meter, &mut self.window, (entry, state, position))? {}
                self.current = None;
            }
            if meter.stats.nodes >= report_at {
                meter.report();
                report_at = meter.stats.nodes + NODES_PER_REPORT;
            }
            // A node whose bound is NaN may lead to anything, so it goes first.
            if let Some(overflow) = &graph.overflow
                && overflow.may_beat::<S>(graph.open.bound())
                && graph.open.bound().is_none_or(is_comparable)
            {
                return Err(Stopped::Overflow);
            }
            if let Some(goal) = graph.open.pop_goal() {
                if graph.claim(goal.node) {
                    let spare = meter.budget.table_bytes() / 4;
                    return Ok(Some(graph.replay_with(goal.node, &mut self.wide, spare)));
                }
            } else if let Some(entry) = graph.open.pop() {
                self.current = graph.expand(entry.node).map(|state| (entry, state, 0));
            } else {
                return Ok(None);
            }
        }
    }

    /// Searches below the open nodes in the memory that is left.
    fn deepen(&mut self) -> Result<Option<Goal<S>>, Stopped> {
        let (Phase::Full(deepening, _, taken), meter) = (&mut self.phase, &mut self.meter) else {
            return Err(Stopped::MemoryLimit);
        };
        // Its depths count from the open nodes, so the goal's own is tested below.
        let max_depth = meter.budget.depth().unwrap_or(usize::MAX);
        let limits = (meter.budget.remaining(meter.spent())).depth(max_depth.saturating_add(1));
        deepening.set_limits(limits.memory(meter.budget.table_bytes().saturating_sub(*taken)));
        let before = deepening.stats().nodes;
        let outcome = deepening.try_next().map(|found| {
            let frontier = found?.state();
            Some((frontier.state.clone(), frontier.whole_path(found?.path())))
        });
        meter.stats.nodes += deepening.stats().nodes - before;
        meter.stats.max_depth =
            (meter.stats.max_depth).max(deepening.stats().max_depth.saturating_sub(1));
        let found = outcome?;

        let mut graph = self.take_graph();
        let cost = found.as_ref().map(|(goal, _)| goal.cost());
        let is_in_doubt =
            (graph.overflow.as_ref()).is_some_and(|overflow| overflow.may_beat::<S>(cost.as_ref()));
        let outcome = match &found {
            _ if is_in_doubt => Err(Stopped::Overflow),
            Some((_, path)) if path.len() > max_depth => Err(Stopped::DepthLimit),
            _ => Ok(found),
        };
        match &outcome {
            Ok(Some((goal, path))) => {
                graph.given.push(M::read(goal));
                self.meter.stats.max_depth = self.meter.stats.max_depth.max(path.len());
            }
            Err(Stopped::DepthLimit) => {}
            _ => graph.open = Open::new(),
        }
        self.phase = Phase::Growing(graph, true);
        outcome
    }
}

/// Tries a window of a node's choices, from `position` on. True if there may be more.
#[inline(always)]
fn expand<S: Cost + Clone, M: Merge<S>>(
    graph: &mut Graph<S, M>,
    meter: &mut Meter,
    window: &mut Vec<S::Choice>,
    (entry, state, position): (&Entry<S>, &mut S, &mut usize),
) -> Result<bool, Stopped> {
    let (wanted, depth) = (
        (*position).clamp(WINDOW.0, WINDOW.1),
        entry.depth.saturating_add(1),
    );
    window.clear();
    let choices = state.choices().into_iter().skip(*position);
    choices.take(wanted).for_each(|choice| window.push(choice));
    // The rest is for the table of the search that goes on beyond it.
    if !graph.make_room(window.len(), meter.budget.table_bytes() / 4 * 3)
        || *position + wanted >= NONE as usize
    {
        return Err(Stopped::MemoryLimit);
    }
    let (spent, mut tried) = (meter.spent(), 0);
    let outcome = window.iter().try_for_each(|choice| {
        meter.budget.admit(spent + tried as u64, depth as usize)?;
        let undo = state.apply(choice);
        graph.reach(state, (entry.node, (*position + tried) as u32), depth);
        state.undo(choice, undo);
        tried += 1;
        Ok(())
    });
    if tried > 0 {
        (meter.stats.nodes, *position) = (meter.stats.nodes + tried as u64, *position + tried);
        meter.stats.max_depth = meter.stats.max_depth.max(depth as usize);
    }
    outcome.map(|()| tried == wanted)
}

impl<S: Cost + Clone, M: Merge<S>> fmt::Debug for BestFirst<S, M> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("BestFirst").field(&self.meter).finish()
    }
}
