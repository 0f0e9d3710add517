//! Knuth's estimate of a tree's size from random probes.

mod probing;
mod samples;

use std::fmt;

use self::probing::Probing;
use super::front::{ability, search_methods};
use crate::plumbing::Runner;
use crate::{Search, Stopped};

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
    runner: Runner<S, Probing>,
}

/// What an [`Estimator`] expects of the whole search.
///
/// ```
/// // Every probe of an even tree gives its true size.
/// let bits = backtrack::from_fn(0, |&n| [n + 1; 2].into_iter().filter(|&n| n <= 10), |&n| n == 10);
/// let estimate = backtrack::Estimator::new(bits, 1).try_estimate(5)?;
/// assert_eq!((estimate.nodes.mean, estimate.solutions.mean, estimate.probes), (2047.0, 1024.0, 5));
/// # Ok::<(), backtrack::EstimateError>(())
/// ```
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
///
/// ```
/// let stairs = backtrack::from_fn(0, |&n| (n + 1..=n + 2).filter(|&n| n <= 25), |&n| n == 25);
/// let nodes = backtrack::Estimator::new(stairs, 1).try_estimate(1000)?.nodes;
/// assert!(nodes.standard_error < nodes.mean / 10.0);
/// println!("about {nodes} nodes");
/// # Ok::<(), backtrack::EstimateError>(())
/// ```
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

search_methods!(Estimator: Search);

impl<S: Search> Estimator<S> {
    /// Probes from the problem's present state, with no limits. The same seed gives the same probes.
    pub fn new(problem: S, seed: u64) -> Self {
        Self {
            runner: Runner::new(problem, Probing::from_seed(seed)),
        }
    }

    ability! {
        /// It is the part of the probes that the next estimate needs.
        progress
    }
    ability!(checkpoint);
    ability! {
        /// Its estimates are those that the first search would have given.
        resume, Probing::new(crate::plumbing::Random::new(0), 0)
    }

    /// The estimate once `probes` have been made in all, those of earlier calls included.
    ///
    /// # Errors
    ///
    /// If a limit is reached, there are fewer than 2 probes, or the tree is too wide or too large.
    pub fn try_estimate(&mut self, probes: u64) -> Result<Estimate, EstimateError> {
        self.estimate(probes, |runner| runner.try_next().map(drop))
    }

    fn estimate(
        &mut self,
        probes: u64,
        drive: fn(&mut Runner<S, Probing>) -> Result<(), Stopped>,
    ) -> Result<Estimate, EstimateError> {
        if probes < 2 {
            return Err(EstimateError::TooFewProbes);
        }
        let probing = self.runner.strategy_mut();
        // A panic on threads takes groups with it; the runner then refuses to go on.
        if probing.count() < probes {
            probing.wanted = probes;
            let outcome = drive(&mut self.runner);
            self.runner.strategy().error.map_or(Ok(()), Err)?;
            outcome?;
        }
        self.runner.finish_progress();
        let (nodes, solutions) = self.runner.strategy().totals();
        Ok(Estimate {
            nodes: nodes.guess(),
            solutions: solutions.guess(),
            probes: nodes.count,
        })
    }
}

#[cfg(feature = "parallel")]
impl<S: Search + Clone + Send> Estimator<S> {
    /// [`try_estimate`](Self::try_estimate) on the current rayon pool, on up to 64 threads. The
    /// result is exactly the same.
    ///
    /// # Errors
    ///
    /// As for [`try_estimate`](Self::try_estimate).
    pub fn par_estimate(&mut self, probes: u64) -> Result<Estimate, EstimateError> {
        self.estimate(probes, |runner| runner.par_next().map(drop))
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
