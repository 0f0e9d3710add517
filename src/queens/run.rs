//! How the boards' own calls run the engine.

use crate::{Limits, Progress, Search, Solver, Stopped};

/// The sum of `value` over the goals, on every thread if there are threads.
pub(super) fn sum<S: Search + Clone + Send>(
    problem: S,
    value: impl Fn(&S) -> u64 + Sync,
    limits: Limits,
    progress: &Progress,
) -> Result<u128, Stopped> {
    let mut solver = Solver::new(problem).limits(limits).progress(progress);
    #[cfg(feature = "parallel")]
    return solver.par_sum(value);
    #[cfg(not(feature = "parallel"))]
    solver.try_sum(value)
}

pub(super) fn unlimited<T>(outcome: Result<T, Stopped>) -> T {
    outcome.expect("only limits stop a search")
}
