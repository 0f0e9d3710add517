//! One search on all the threads of a rayon pool.
//!
//! Each thread walks its own clone of the problem with the ordinary loop. When one is idle, a busy
//! one splits a task off the end of its own. No thread of the pool ever waits for another.

mod best;
mod crew;
mod lazy;
mod mission;
mod shift;
mod solver;

pub use lazy::ParSolutions;

use std::sync::{Mutex, MutexGuard, PoisonError};

/// Every panic is passed on to the caller, so a poisoned lock has nothing to add.
fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}
