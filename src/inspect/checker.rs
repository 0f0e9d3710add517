//! Testing a problem against the contract.

use std::fmt;
use std::panic::{self, AssertUnwindSafe};

use super::bounds::StateBounds;
use super::rule::{Checked, Rule};
use super::{CheckError, Fault};
use crate::plumbing::{Runner, Step, Strategy, is_better};
use crate::search::{forward, has_children};
use crate::{Budget, Cost, Deepening, Limits, PathLength, Search, Stats};

/// Only this many of a state's choices are compared, as there may be endlessly many.
const COMPARED_CHOICES: usize = 1024;
/// The nodes spent looking below each goal.
const NODES_BELOW_GOAL: u64 = 256;
/// A check keeps something for each state on the path, so an endless tree would take all memory.
const DEFAULT_DEPTH: usize = 100_000;

/// Walks a problem's tree and reports the first broken rule, with the path to it. For your tests.
///
/// It checks that `undo` restores the state (by `==`) and the choices with their order, that
/// `choices` repeats itself, and that no goal lies just below a goal where the search turns back.
///
/// ```
/// use backtrack::{CheckError, Checker, Fault, Search};
///
/// #[derive(Clone, PartialEq)]
/// struct Sum { total: u32, terms: u32 }
///
/// impl Search for Sum {
///     type Choice = u32;
///     type Undo = ();
///     fn choices(&self) -> impl IntoIterator<Item = u32> { 1..=3 - self.total }
///     fn apply(&mut self, term: &u32) { self.total += term; self.terms += 1; }
///     fn undo(&mut self, term: &u32, _: ()) { self.total -= term; } // Forgets `terms`.
///     fn is_goal(&self) -> bool { self.total == 3 }
/// }
///
/// let error = Checker::new(Sum { total: 0, terms: 0 }).run().unwrap_err();
/// assert!(matches!(error, CheckError::Broken { fault: Fault::StateNotRestored, path, .. } if path == [1, 1, 1]));
/// ```
///
/// In a test, end with `.run().unwrap()`. It clones the state at every node, so give it a small
/// instance; or give it [`limits`](Self::limits), and accept [`CheckError::Stopped`].
///
/// Unless the limits set another depth, it stops with `DepthLimit` at 100,000 choices. That most often means that
/// the tree is endless, as when a move can be reversed. Check its top instead:
///
/// ```
/// use backtrack::{CheckError, Checker, DepthBound, Stopped};
///
/// let walk = backtrack::from_fn(0, |&n| [n - 1, n + 1], |&n| n == 3);
/// assert_eq!(Checker::new(walk.clone()).run(), Err(CheckError::Stopped(Stopped::DepthLimit)));
/// Checker::new(DepthBound::new(walk, 6)).allow_goals_below_goals().run().unwrap();
/// ```
///
/// Other promises each have a call in place of `run`: [`run_bounds`](Self::run_bounds),
/// [`run_choice_bounds`](Self::run_choice_bounds), [`run_dominance`](Self::run_dominance),
/// [`run_resources`](Self::run_resources), [`run_learning`](Self::run_learning) and
/// [`run_blame`](Self::run_blame). They rely on `undo`, so pass `run` first.
#[derive(Clone)]
#[must_use = "a checker does nothing until it is run"]
pub struct Checker<S: Search> {
    pub(super) problem: S,
    pub(super) limits: Limits,
    looks_below_goals: bool,
    /// [`walk`](Self::walk), with whatever rule has been added.
    walk: fn(Self) -> Checked<Stats, S>,
}

impl<S: Search<Choice: PartialEq> + Clone + PartialEq> Checker<S> {
    /// A check of the whole tree below the problem's present state.
    pub fn new(problem: S) -> Self {
        Self {
            problem,
            limits: Limits::default().depth(DEFAULT_DEPTH),
            looks_below_goals: true,
            walk: |checker| checker.walk(NoRule),
        }
    }

    /// The same check under `limits`.
    pub fn limits(mut self, limits: Limits) -> Self {
        let depth = Budget::new(limits.clone()).depth();
        self.limits = limits.depth(depth.unwrap_or(DEFAULT_DEPTH));
        self
    }

    /// Also checks that no [`Cost::bound`] rules out the cost of a goal at or below its state.
    pub fn bounds(mut self) -> Self
    where
        S: Cost,
    {
        self.walk = |checker| {
            let breach = |cost: &_, bound: &_| is_better::<S>(cost, bound).then(String::new);
            checker.walk(StateBounds::new(breach))
        };
        self
    }

    /// For problems that mean to stop at the first goal on each path.
    ///
    /// Otherwise the checker spends 256 nodes on iterative deepening below each goal. That asks a clone for
    /// choices where the engine never would. If it panics, as a sound problem may, the checker looks
    /// below no more goals; use this call to avoid the panic's message, or where panics abort.
    pub fn allow_goals_below_goals(mut self) -> Self {
        self.looks_below_goals = false;
        self
    }

    /// Runs the check, and gives the totals of the search if it passes.
    ///
    /// ```
    /// let stairs = backtrack::from_fn(0, |&n| (n + 1..=n + 2).filter(|&n| n <= 10), |&n| n == 10);
    /// assert_eq!(backtrack::Checker::new(stairs).run().unwrap().solutions, 89);
    /// ```
    ///
    /// # Errors
    ///
    /// The first broken rule, or the limit that was reached before one.
    pub fn run(self) -> Result<Stats, CheckError<S::Choice>> {
        (self.walk)(self)
    }

    /// `rule` is only told of the states that are entered.
    fn walk(self, rule: impl Rule<S>) -> Checked<Stats, S> {
        let mut watched = Watched {
            problem: self.problem,
            looks_below_goals: self.looks_below_goals,
            rule,
            above: Vec::new(),
            path: Vec::new(),
            broken: None,
        };
        watched.check_arrival();
        let mut runner = Runner::new(watched, UntilBroken).limits(self.limits);
        let outcome = runner.try_next().map(drop);
        let stats = runner.stats();
        match runner.into_problem().broken {
            Some(broken) => Err(broken),
            None => outcome.map(|()| stats).map_err(CheckError::Stopped),
        }
    }
}

impl<S: Search + fmt::Debug> fmt::Debug for Checker<S> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Checker")
            .field("problem", &self.problem)
            .field("limits", &self.limits)
            .finish_non_exhaustive()
    }
}

pub(super) fn first_choices<S: Search>(state: &S) -> Vec<S::Choice> {
    state.choices().into_iter().take(COMPARED_CHOICES).collect()
}

struct NoRule;

impl<S: Search> Rule<S> for NoRule {
    fn enter(&mut self, _: &S, _: &[S::Choice]) -> Checked<Step, S> {
        Ok(Step::DESCEND)
    }
}

/// A problem that checks itself. Once it is found broken, its own code is called no more.
struct Watched<S: Search, R> {
    problem: S,
    looks_below_goals: bool,
    rule: R,
    /// Each state on the path, and its choices, as they were before the next was applied.
    above: Vec<(S, Vec<S::Choice>)>,
    path: Vec<S::Choice>,
    broken: Option<CheckError<S::Choice>>,
}

impl<S: Search<Choice: PartialEq> + Clone + PartialEq, R: Rule<S>> Watched<S, R> {
    fn report(&mut self, fault: Fault, further: Vec<S::Choice>) {
        let path = self.path.iter().cloned().chain(further).collect();
        self.broken.get_or_insert(CheckError::Broken {
            fault,
            path,
            details: String::new(),
        });
    }

    fn check_arrival(&mut self) {
        let state = &self.problem;
        if state.is_dead_end() {
            return;
        }
        if let Err(broken) = self.rule.enter(state, &self.path) {
            self.broken = Some(broken);
        } else if has_children(state) {
            if first_choices(&self.problem) != first_choices(&self.problem) {
                self.report(Fault::ChoicesNotRepeatable, Vec::new());
            }
        } else if self.looks_below_goals {
            let search = panic::catch_unwind(AssertUnwindSafe(|| goal_below(state)));
            self.looks_below_goals = search.is_ok();
            let Ok(Some(further)) = search else { return };
            self.report(
                Fault::GoalBelowGoal {
                    depth: self.path.len(),
                },
                further,
            );
        }
    }

    fn check_return(&mut self, state: &S, choices: &[S::Choice]) {
        // An `undo` that reorders a list spoils `==` too, and the order is the more useful report.
        // But a spoilt state may panic when asked for choices.
        let now = panic::catch_unwind(AssertUnwindSafe(|| first_choices(&self.problem))).ok();
        let count =
            |list: &[S::Choice], choice| list.iter().filter(|&other| other == choice).count();
        let fault = match &now {
            Some(now) if now == choices => {
                (self.problem != *state).then_some(Fault::StateNotRestored)
            }
            Some(now)
                if now.len() == choices.len()
                    && now.iter().all(|c| count(now, c) == count(choices, c)) =>
            {
                Some(Fault::ChoicesReordered)
            }
            _ if self.problem != *state => Some(Fault::StateNotRestored),
            _ => Some(Fault::ChoicesChanged),
        };
        if let Some(fault) = fault {
            self.report(fault, Vec::new());
        }
    }
}

impl<S: Search<Choice: PartialEq> + Clone + PartialEq, R: Rule<S>> Search for Watched<S, R> {
    type Choice = S::Choice;
    type Undo = S::Undo;

    fn apply(&mut self, choice: &S::Choice) -> S::Undo {
        self.above
            .push((self.problem.clone(), first_choices(&self.problem)));
        self.path.push(choice.clone());
        let undo = self.problem.apply(choice);
        self.check_arrival();
        undo
    }

    fn undo(&mut self, choice: &S::Choice, undo: S::Undo) {
        if let (None, Some((state, choices))) = (&self.broken, self.above.pop()) {
            self.problem.undo(choice, undo);
            self.check_return(&state, &choices);
            self.path.pop();
        }
    }

    fn is_dead_end(&self) -> bool {
        self.broken.is_some() || self.problem.is_dead_end()
    }

    forward!(choices, is_goal, continues_past_goal);
}

forward!(<S: Search, R> for Watched<S, R>);

/// Skips all that remains once a fault has been seen.
struct UntilBroken;

impl<S: Search<Choice: PartialEq> + Clone + PartialEq, R: Rule<S>> Strategy<Watched<S, R>>
    for UntilBroken
{
    fn enter(&mut self, watched: &Watched<S, R>, _: usize) -> Step {
        Step::at(watched, || false)
    }

    fn skips_siblings(&self, watched: &Watched<S, R>, _: usize) -> bool {
        watched.broken.is_some()
    }
}

/// The choices that lead from a goal to a nearby one below it.
fn goal_below<S: Search + Clone>(goal: &S) -> Option<Vec<S::Choice>> {
    let below = PathLength::new(Below {
        problem: goal.clone(),
        depth: 0,
    });
    let mut deepening = Deepening::new(below).limits(Limits::default().nodes(NODES_BELOW_GOAL));
    Some(deepening.try_next().ok()??.path().to_vec())
}

/// A problem whose root is not a goal.
struct Below<S> {
    problem: S,
    depth: usize,
}

forward!(<S> for Below<S>);

impl<S: Search> Search for Below<S> {
    type Choice = S::Choice;
    type Undo = S::Undo;

    fn apply(&mut self, choice: &S::Choice) -> S::Undo {
        self.depth += 1;
        self.problem.apply(choice)
    }

    fn undo(&mut self, choice: &S::Choice, undo: S::Undo) {
        self.depth -= 1;
        self.problem.undo(choice, undo);
    }

    fn is_goal(&self) -> bool {
        self.depth > 0 && self.problem.is_goal()
    }

    forward!(choices, is_dead_end);
}
