//! How wide a tree is at each depth.

use super::{Event, Trace};
use crate::{Limits, Search, Solver, Stopped};

/// The number of nodes at each depth of the whole search, starting with 1 for the root.
///
/// ```
/// use backtrack::{Limits, nodes_per_depth};
///
/// let countdown = backtrack::from_fn(3, |&n| 0..n, |&n| n == 0);
/// assert_eq!(nodes_per_depth(countdown, Limits::default())?, [1, 3, 3, 1]);
/// # Ok::<(), backtrack::Stopped>(())
/// ```
///
/// # Errors
///
/// The limit that was reached before the end. To count only the top of a tree, wrap the problem in a
/// [`DepthBound`](crate::DepthBound).
pub fn nodes_per_depth<S: Search>(problem: S, limits: Limits) -> Result<Vec<u64>, Stopped> {
    let (mut counts, mut depth) = (vec![1], 0);
    let traced = Trace::new(problem, |event, _| match event {
        Event::Enter(_) => {
            depth += 1;
            counts.resize(counts.len().max(depth + 1), 0);
            counts[depth] += 1;
        }
        Event::Leave(_) => depth -= 1,
        Event::Goal | Event::DeadEnd => {}
    });
    Solver::new(traced).limits(limits).try_count()?;
    Ok(counts)
}
