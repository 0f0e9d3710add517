//! Knuth's estimate of a tree's size from random probes.

use std::cell::Cell;
use std::fmt;

use crate::engine::AtGoal;
use crate::random::Random;
use crate::wrap::{driver_methods, forward};
use crate::{Search, Solver, Stopped};

/// Estimates how large a search is without running it, by Knuth's method: walk from the root to a
/// leaf at random, and suppose that every node on a level is like the one that was met.
///
/// The estimate is unbiased. On a tree whose bulk hides under a few rare nodes, though, it is usually
/// too low, and so is its standard error.
///
/// ```
/// use backtrack::Estimator;
///
/// let stairs = backtrack::from_fn(0, |&n| (n + 1..=n + 2).filter(|&n| n <= 25), |&n| n == 25);
/// let solutions = Estimator::new(stairs, 1).try_estimate(1000)?.solutions;
/// assert!((solutions.mean - 121_393.0).abs() < 4.0 * solutions.standard_error);
/// # Ok::<(), backtrack::EstimateError>(())
/// ```
#[must_use = "an estimator does nothing until it is asked for an estimate"]
pub struct Estimator<S: Search> {
    solver: Solver<Probe<S>>,
    nodes: Samples,
    solutions: Samples,
    /// What the probe under way has met.
    solutions_met: f64,
}

/// What an [`Estimator`] expects of the whole search.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Estimate {
    /// The nodes that it would enter.
    pub nodes: Guess,
    /// The solutions that it would find.
    pub solutions: Guess,
    /// The probes that this rests on.
    pub probes: u64,
}

/// An estimated number. It prints as `mean ± standard error`.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Guess {
    /// The mean over the probes.
    pub mean: f64,
    /// The standard error of that mean.
    pub standard_error: f64,
}

/// Why an [`Estimator`] has no estimate to give.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum EstimateError {
    /// A limit was reached. The probing can go on.
    #[error("the estimate was {0}")]
    Stopped(#[from] Stopped),
    /// A standard error needs two probes.
    #[error("an estimate needs at least 2 probes")]
    TooFewProbes,
    /// A node has more than 2^24 choices, and perhaps endlessly many.
    #[error("a node has more than {MAX_CHOICES} choices")]
    TooWide,
    /// The estimate is beyond the range of `f64`.
    #[error("the tree is too large to estimate: beyond 1e308 nodes")]
    TooLarge,
}

const MAX_CHOICES: usize = 1 << 24;

driver_methods!(Estimator: Search);

impl<S: Search> Estimator<S> {
    /// Probes from the problem's present state, with no limits. The same seed gives the same probes.
    pub fn new(problem: S, seed: u64) -> Self {
        let (width, too_wide) = Default::default();
        let mut random = Random::new(seed);
        let probe = Probe {
            problem,
            seed: random.next_u64(),
            random,
            width,
            too_wide,
            weight: 1.0,
            nodes: 1.0,
        };
        Self {
            solver: Solver::new(probe),
            nodes: Samples::default(),
            solutions: Samples::default(),
            solutions_met: 0.0,
        }
    }

    /// The estimate once `probes` have been made in all, those of earlier calls included.
    ///
    /// # Errors
    ///
    /// If a limit is reached, there are fewer than 2 probes, or the tree is too wide or too large.
    pub fn try_estimate(&mut self, probes: u64) -> Result<Estimate, EstimateError> {
        if probes < 2 {
            return Err(EstimateError::TooFewProbes);
        }
        while self.nodes.count < probes {
            self.solver.drive(&mut AtGoal(|probe: &Probe<S>| {
                self.solutions_met += probe.weight;
                false
            }))?;
            let probe = self.solver.walker.problem_mut();
            if probe.too_wide.get() {
                return Err(EstimateError::TooWide);
            }
            if !probe.nodes.is_finite() {
                return Err(EstimateError::TooLarge);
            }
            self.nodes.add(probe.nodes);
            self.solutions.add(self.solutions_met);
            (probe.seed, probe.weight, probe.nodes) = (probe.random.next_u64(), 1.0, 1.0);
            self.solutions_met = 0.0;
            self.solver.restart();
        }
        Ok(Estimate {
            nodes: self.nodes.guess(),
            solutions: self.solutions.guess(),
            probes: self.nodes.count,
        })
    }
}

impl fmt::Display for Guess {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self {
            mean,
            standard_error,
        } = self;
        if *mean < 1e7 {
            write!(f, "{mean:.0} ± {standard_error:.0}")
        } else {
            write!(f, "{mean:.2e} ± {standard_error:.1e}")
        }
    }
}

/// Welford's running mean and spread. The spread is kept as a root, as squares would overflow.
#[derive(Default)]
struct Samples {
    count: u64,
    mean: f64,
    spread: f64,
}

impl Samples {
    fn add(&mut self, sample: f64) {
        self.count += 1;
        let (count, deviation) = (self.count as f64, sample - self.mean);
        self.mean += deviation / count;
        self.spread = self
            .spread
            .hypot(deviation * ((count - 1.0) / count).sqrt());
    }

    fn guess(&self) -> Guess {
        let count = self.count as f64;
        Guess {
            mean: self.mean,
            standard_error: self.spread / (count * (count - 1.0)).sqrt(),
        }
    }
}

/// A problem with one random choice at each node, so that its whole tree is one probe.
struct Probe<S> {
    problem: S,
    random: Random,
    /// Fixes the pick at the deepest node reached.
    seed: u64,
    /// The choices that the pick was made from.
    width: Cell<usize>,
    too_wide: Cell<bool>,
    /// The nodes that the deepest one reached stands for.
    weight: f64,
    nodes: f64,
}

impl<S: Search> Search for Probe<S> {
    type Choice = S::Choice;
    type Undo = S::Undo;

    fn choices(&self) -> impl IntoIterator<Item = S::Choice> {
        let width = self
            .problem
            .choices()
            .into_iter()
            .take(MAX_CHOICES + 1)
            .count();
        self.width.set(width);
        if width > MAX_CHOICES {
            self.too_wide.set(true);
            return None;
        }
        self.problem
            .choices()
            .into_iter()
            .nth(Random::new(self.seed).below(width))
    }

    fn apply(&mut self, choice: &S::Choice) -> S::Undo {
        self.seed = self.random.next_u64();
        self.weight *= self.width.get() as f64;
        self.nodes += self.weight;
        self.problem.apply(choice)
    }

    fn is_dead_end(&self) -> bool {
        self.nodes.is_infinite() || self.problem.is_dead_end()
    }

    forward!(undo, is_goal, continues_past_goal);
}
