//! Branch and bound with one best solution shared by all threads.

use std::sync::Mutex;

use super::lock;
use super::mission::{Mission, Verdict};
use crate::algorithms::{Bounded, is_better};
use crate::engine::Walker;
use crate::{Best, Cost, Optimizer, Stopped};

impl<S: Cost<Choice: Send, Value: Send> + Clone + Send> Optimizer<S> {
    /// [`try_best`](Self::try_best) on every thread of the current rayon pool. Each thread prunes by
    /// the best that any has found. Of several equally good solutions, any may be the result.
    ///
    /// # Errors
    ///
    /// The limit that was reached first; [`best`](Self::best) is then the best so far.
    pub fn par_best(&mut self) -> Result<Option<&Best<S>>, Stopped> {
        let (SharedBest(shared), outcome) = self.solver.run_crew(SharedBest(Mutex::new(None)));
        if let Some(best) = lock(&shared).take() {
            self.accept(best);
        }
        outcome.map(|_| self.best())
    }
}

struct SharedBest<S: Cost>(Mutex<Option<Best<S>>>);

impl<S: Cost<Choice: Send, Value: Send>> Mission<Bounded<S>> for SharedBest<S> {
    type Notes = ();

    fn pauses_at(&self, (): &mut (), goal: &Bounded<S>) -> bool {
        goal.improves()
    }

    fn paused(&self, (): &mut (), walker: &mut Walker<Bounded<S>>) -> Verdict {
        let candidate = Best::at(walker);
        let mut shared = lock(&self.0);
        if shared
            .as_ref()
            .is_none_or(|best| is_better::<S>(candidate.cost(), best.cost()))
        {
            *shared = Some(candidate);
        }
        drop(shared);
        self.refresh(walker.problem_mut());
        Verdict::GoOn
    }

    fn refresh(&self, problem: &mut Bounded<S>) {
        if let Some(best) = &*lock(&self.0) {
            problem.tighten(best.cost().clone());
        }
    }
}
