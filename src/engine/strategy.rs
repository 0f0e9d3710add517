//! The seam between the loop and an algorithm.

use super::position::Position;
use crate::{Search, Stopped};

/// An algorithm: what to do at each node. A [`Runner`](crate::plumbing::Runner) runs it, and
/// [the module's page](crate::plumbing) gives the order of the calls.
///
/// It is held beside the problem, so a path can be walked again on another thread. The root has
/// depth 0. Only `enter` is required, and the defaults compile to nothing.
///
/// ```
/// use backtrack::Search;
/// use backtrack::plumbing::{Runner, Step, Strategy};
///
/// /// Adds up the depths of all goals.
/// struct TotalDepth(usize);
///
/// impl<S: Search> Strategy<S> for TotalDepth {
///     fn enter(&mut self, state: &S, depth: usize) -> Step {
///         let step = Step::at(state, || false);
///         if step.is_goal {
///             self.0 += depth;
///         }
///         step
///     }
/// }
///
/// // 1+1+1, 1+2 and 2+1.
/// let stairs = backtrack::from_fn(0, |&n| (n + 1..=n + 2).filter(|&n| n <= 3), |&n| n == 3);
/// let mut runner = Runner::new(stairs, TotalDepth(0));
/// assert!(runner.try_next()?.is_none());
/// assert_eq!(runner.strategy().0, 7);
/// # Ok::<(), backtrack::Stopped>(())
/// ```
#[allow(unused_variables)]
pub trait Strategy<S: Search> {
    /// Called at the start of each call of the runner, with what the strategy may use in it.
    #[inline(always)]
    fn prepare(&mut self, context: Context) {}

    /// Decides what to do at a node, just after its choice is applied.
    fn enter(&mut self, state: &S, depth: usize) -> Step;

    /// The choices to try at the node at `depth`, in order.
    ///
    /// Work is divided by their positions. So those of any node on the path may be asked for again, of
    /// this strategy or of a copy, and must be the same throughout a round.
    #[inline(always)]
    fn choices(&mut self, state: &S, depth: usize) -> impl Iterator<Item = S::Choice> {
        state.choices().into_iter()
    }

    /// Asked, perhaps twice, before a choice of the node at `depth` is applied: skip it? It counts as
    /// a node even so.
    #[inline(always)]
    fn skips_choice(&mut self, state: &S, choice: &S::Choice, depth: usize) -> bool {
        false
    }

    /// Called when a node other than the root is finished, just before its `choice` is taken back.
    ///
    /// The problem may be told what was found, as by [`TwoPlayer::learn`](crate::TwoPlayer::learn).
    /// That must not change the choices of any node on the path.
    #[inline(always)]
    fn leave(&mut self, state: &mut S, choice: &S::Choice, depth: usize) {}

    /// Asked between the choices of the node at `depth`: skip the rest of them? To jump further up,
    /// say so again at each node on the way.
    #[inline(always)]
    fn skips_siblings(&self, state: &S, depth: usize) -> bool {
        false
    }

    /// Asked before each node: a reason, beyond the limits, to stop there.
    #[inline(always)]
    fn stop_reason(&self) -> Option<Stopped> {
        None
    }

    /// Called after a step that [pauses](Step::pauses), when the path can be read.
    #[inline(always)]
    fn paused(&mut self, at: Position<'_, S>) -> AfterPause {
        AfterPause::Return
    }

    /// Called with the problem at its root, each time that [`next_round`](Self::next_round) is about to be
    /// asked. What the problem is told here may change any of its choices.
    #[inline(always)]
    fn leave_root(&mut self, root: &mut S) {}

    /// Asked when the tree is done: walk it again? The search has entered so many `nodes`. It is asked
    /// again if the caller goes on after a false.
    #[inline(always)]
    fn next_round(&mut self, nodes: u64) -> bool {
        false
    }

    /// Called when the first `nodes` of the present path have work below them that this strategy will
    /// not see, so that what it has gathered of their subtrees is not the whole.
    #[inline(always)]
    fn lose_path(&mut self, nodes: usize) {}

    /// Called in place of `enter` for each node on the way to work that this strategy did not begin,
    /// from the root down. `tried` of the node's choices come before that work. Any earlier path has
    /// been dropped without calls of `leave`; this one will be left as usual.
    #[inline(always)]
    fn retrace(&mut self, state: &S, depth: usize, tried: u64) {}

    /// The number of the present round, from 0, if there may be several. Progress then gives each round
    /// a part of what is left, where otherwise the first would get it all.
    fn round(&self) -> Option<u64> {
        None
    }

    /// The part of the whole search that is done, given the part of the present round.
    fn fraction_done(&self, of_round: f64) -> f64 {
        // A half after this many rounds, and three quarters after three times as many.
        const ROUNDS_TO_HALF: f64 = 10.0;
        self.round().map_or(of_round, |round| {
            let rounds = round as f64 + of_round;
            rounds / (rounds + ROUNDS_TO_HALF)
        })
    }
}

/// What a strategy is [told](Strategy::prepare) of the call that it is about to run in.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Context {
    /// The bytes that it may keep, with all its copies: [`Limits::memory`](crate::Limits::memory).
    pub memory: usize,
    /// The most copies that may work at once.
    pub threads: usize,
    /// Nodes at a lesser depth than this may have part of their subtrees in other shards. It is 0 without shards.
    pub shard_depth: usize,
}

/// What the loop does at a node that it has entered. Start from a constant or from [`at`](Self::at),
/// as the example of [`Strategy`] does, and set any field.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Step {
    /// Count the node in [`Stats::solutions`](crate::Stats::solutions).
    pub is_goal: bool,
    /// Call [`Strategy::paused`] here.
    pub pauses: bool,
    /// Go on to the node's choices.
    pub descends: bool,
}

impl Step {
    /// Turn back.
    pub const PRUNE: Self = Self {
        is_goal: false,
        pauses: false,
        descends: false,
    };
    /// Go on below.
    pub const DESCEND: Self = Self {
        descends: true,
        ..Self::PRUNE
    };

    /// The step that [`Search`] asks for at `state`. At a goal, `pauses` is called to say whether to pause.
    #[inline(always)]
    pub fn at<S: Search>(state: &S, pauses: impl FnOnce() -> bool) -> Self {
        if state.is_dead_end() {
            Self::PRUNE
        } else {
            Self::at_live(state, pauses)
        }
    }

    /// The same, at a state that is known to be no dead end.
    #[inline(always)]
    pub fn at_live<S: Search>(state: &S, pauses: impl FnOnce() -> bool) -> Self {
        if state.is_goal() {
            Self {
                is_goal: true,
                pauses: pauses(),
                descends: state.continues_past_goal(),
            }
        } else {
            Self::DESCEND
        }
    }
}

/// What follows a [pause](Strategy::paused).
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum AfterPause {
    /// Go on with the search.
    GoOn,
    /// Go on; but on threads, first call [`Fork::sync`](crate::plumbing::Fork::sync).
    SyncAndGoOn,
    /// Give this node to the caller.
    Return,
}
