//! Threads that go on between the caller's calls.

use std::sync::{Arc, Mutex};
use std::thread::JoinHandle;
use std::{fmt, mem, panic};

use super::Fork;
use super::board::Board;
use super::helpers::{self, Permit};
use super::scheduler::Scheduler;
use crate::engine::Runner;
use crate::limits::interrupt;
use crate::util::lock;
use crate::{Limits, Search, Stopped};

/// A search on threads of its own, which rest while its strategy [has enough](Fork::has_enough). Dropping it
/// joins them. [`ParSolutions`](crate::ParSolutions) is one.
#[must_use = "its threads work only once it is waited for"]
pub struct Background<S, T>(Arc<Crew<S, T>>);

struct Crew<S, T> {
    scheduler: Scheduler<S, T>,
    threads: Mutex<Vec<JoinHandle<()>>>,
}

impl<S: Search + Send + 'static, T: Fork<S> + 'static> Background<S, T> {
    /// Takes over the rest of a runner's round, with no limits, for a `strategy` that returns no node.
    pub fn new(runner: Runner<S, impl Sized>, mut strategy: T) -> Self
    where
        S: Clone,
    {
        let mut driver = runner.limits(Limits::default()).driver;
        let board = Board::new(&mut driver, &mut strategy, helpers::threads());
        let (scheduler, threads) = (Scheduler::new(board, 0), Mutex::default());
        Self(Arc::new(Crew { scheduler, threads }))
    }

    /// Waits until `take` gets something of what the copies have [synced](Fork::sync) to the
    /// original. `None` if the search ends first.
    pub fn wait_for<R>(&mut self, mut take: impl FnMut(&mut T) -> Option<R>) -> Option<R> {
        let scheduler = &self.0.scheduler;
        let mut shared = lock(&scheduler.shared);
        loop {
            if let Some(payload) = &mut shared.panic {
                let refusal = Box::new("this search cannot be used after a panic inside it");
                panic::resume_unwind(mem::replace(payload, refusal));
            }
            let taken = take(&mut shared.board.strategy);
            // Unlimited, but with room for what the workers give back.
            shared.board.nodes_left = u64::MAX / 2;
            let has_task = shared.board.has_task_to_start();
            if has_task && shared.workers > 0 {
                scheduler.news.notify_all();
            } else if has_task && self.0.start_thread(None) {
                shared.workers = 1;
            } else if has_task && taken.is_none() {
                // With no thread to be had, the caller works, for long enough to repay finding its place.
                shared.board.nodes_left = shared.board.stats.nodes.clamp(1, 1 << 16);
                shared.workers = 1;
                drop(shared);
                scheduler.work(&|_| false);
                shared = lock(&scheduler.shared);
                continue;
            }
            if taken.is_some() || shared.workers == 0 {
                return taken;
            }
            shared.is_awaited = true;
            shared = scheduler.wait(shared);
        }
    }
}

impl<S: Search + Send + 'static, T: Fork<S> + 'static> Crew<S, T> {
    /// The first thread works in place of the caller, so it needs no permit.
    ///
    /// Each is a rayon pool of one. If the problem's own rayon calls went to the global pool, they could
    /// wait for ever on threads that are waiting for this search, as those of a `par_bridge` do.
    fn start_thread(self: &Arc<Self>, permit: Option<Permit>) -> bool {
        let (crew, mut threads) = (Arc::clone(self), lock(&self.threads));
        threads.retain(|thread| !thread.is_finished());
        let spawn = |thread: rayon::ThreadBuilder| {
            threads.push(helpers::builder().spawn(|| thread.run())?);
            Ok(())
        };
        let work = move || {
            (crew.scheduler).work(&|permit| crew.start_thread(Some(permit)));
            drop(permit);
        };
        let pool = rayon::ThreadPoolBuilder::new().num_threads(1);
        (pool.spawn_handler(spawn).build())
            .map(|pool| pool.spawn(work))
            .is_ok()
    }
}

impl<S, T> Drop for Background<S, T> {
    fn drop(&mut self) {
        // No thread is started after this.
        lock(&self.0.scheduler.shared).board.stopped = Some(Stopped::Cancelled);
        interrupt::raise();
        let threads = mem::take(&mut *lock(&self.0.threads));
        threads.into_iter().for_each(|thread| _ = thread.join());
    }
}

impl<S, T> fmt::Debug for Background<S, T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Background").finish_non_exhaustive()
    }
}
