//! Pulling solutions from threads while they work.

use std::iter::FusedIterator;
use std::sync::{Arc, Mutex, PoisonError};
use std::time::{Duration, Instant};
use std::{fmt, mem, panic, vec};

use super::crew::Crew;
use super::lock;
use super::mission::{Mission, Verdict};
use crate::engine::Walker;
use crate::signal::Signal;
use crate::{Search, Solutions};

/// The threads pause when paths of this many choices in all are waiting.
const CAPACITY: usize = 1 << 16;
/// What a path costs beyond its choices.
const PATH_OVERHEAD: usize = 8;
/// How long a caller that works as one of the threads goes on before it takes what was found.
const TURN: Duration = Duration::from_millis(1);

type Shared<S> = Arc<Crew<S, Inbox<<S as Search>::Choice>>>;

/// The path to each goal, in no fixed order, found by all threads. Made by [`Solutions::parallel`].
///
/// The threads run ahead of the caller by a bounded amount. Dropping this stops them.
#[must_use = "a search does nothing until solutions are pulled from it"]
pub struct ParSolutions<S: Search> {
    crew: Shared<S>,
    batch: vec::IntoIter<Vec<S::Choice>>,
    panicked: bool,
}

impl<S: Search<Choice: Send> + Clone + Send + 'static> Solutions<S> {
    /// The remaining solutions, found on the current rayon pool: make the iterator and pull from it in
    /// the same one. The threads work between calls, so the problem may borrow nothing.
    ///
    /// ```
    /// use backtrack::Search;
    ///
    /// let stairs = backtrack::from_fn(0, |&n| (n + 1..=n + 2).filter(|&n| n <= 60), |&n| n == 60);
    /// let some: Vec<_> = stairs.solutions().parallel().take(100).collect();
    /// assert!(some.iter().all(|path| path.ends_with(&[60])));
    /// ```
    pub fn parallel(mut self) -> ParSolutions<S> {
        let crew = Arc::new(Crew::new(&mut self.0, Inbox(Mutex::default())));
        ParSolutions {
            crew,
            batch: Vec::new().into_iter(),
            panicked: false,
        }
    }
}

fn call<S: Search<Choice: Send> + Send + 'static>(crew: &Shared<S>) {
    let crew = Arc::clone(crew);
    rayon::spawn(move || crew.answer_call(&|| call(&crew)));
}

impl<S: Search<Choice: Send> + Send + 'static> Iterator for ParSolutions<S> {
    type Item = Vec<S::Choice>;

    fn next(&mut self) -> Option<Self::Item> {
        if let Some(path) = self.batch.next() {
            return Some(path);
        }
        assert!(
            !self.panicked,
            "this search cannot be used after a panic inside it"
        );
        let crew = &self.crew;
        let mut board = lock(&crew.board);
        loop {
            if let Some(payload) = board.panic.take() {
                self.panicked = true;
                drop(board);
                panic::resume_unwind(payload);
            }
            crew.meter.signal.set(Signal::HALT, false);
            let (paths, _) = mem::take(&mut *lock(&crew.mission.0));
            crew.call_threads(&mut board, &|| call(crew));
            if !paths.is_empty() || (board.working == 0 && board.agenda.is_empty()) {
                self.batch = paths.into_iter();
                return self.batch.next();
            }
            // A thread of the pool must not just wait: it may be the only one there is.
            let mut worked = false;
            if rayon::current_thread_index().is_some() {
                let began = Instant::now();
                let must_leave = || began.elapsed() > TURN && !lock(&crew.mission.0).0.is_empty();
                (board, worked) = crew.work(board, &|| call(crew), &must_leave);
            }
            if !worked {
                board = crew
                    .bell
                    .wait(board)
                    .unwrap_or_else(PoisonError::into_inner);
            }
        }
    }
}

impl<S: Search<Choice: Send> + Send + 'static> FusedIterator for ParSolutions<S> {}

impl<S: Search> Drop for ParSolutions<S> {
    fn drop(&mut self) {
        self.crew.meter.signal.set(Signal::HALT, true);
        let idle = self
            .crew
            .bell
            .wait_while(lock(&self.crew.board), |board| board.working > 0);
        idle.unwrap_or_else(PoisonError::into_inner)
            .problems
            .clear();
    }
}

impl<S: Search> fmt::Debug for ParSolutions<S> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("ParSolutions").finish_non_exhaustive()
    }
}

/// Paths that wait for the caller, and their weight against [`CAPACITY`].
struct Inbox<C>(Mutex<(Vec<Vec<C>>, usize)>);

impl<S: Search<Choice: Send>> Mission<S> for Inbox<S::Choice> {
    type Notes = ();

    fn paused(&self, (): &mut (), walker: &mut Walker<S>) -> Verdict {
        let path = walker.found().path().to_vec();
        let (paths, weight) = &mut *lock(&self.0);
        *weight += path.len() + PATH_OVERHEAD;
        paths.push(path);
        match paths.len() {
            _ if *weight >= CAPACITY => Verdict::Halt,
            1 => Verdict::Announce,
            _ => Verdict::GoOn,
        }
    }
}
