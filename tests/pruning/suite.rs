//! The searches with costs, and all that they prune by: what the suite of combinations leaves out.

mod backjumping;
mod beam;
mod graphs;
mod hard_cases;
mod learning;
mod options;
mod overflow;
mod problems;
mod random_graphs;

use std::sync::LazyLock;

use rayon::{ThreadPool, ThreadPoolBuilder};

static POOL: LazyLock<ThreadPool> =
    LazyLock::new(|| ThreadPoolBuilder::new().num_threads(4).build().unwrap());
