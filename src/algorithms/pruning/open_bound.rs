//! How good the solutions may be that a depth-first search has yet to reach.

use alloc::vec::Vec;
use core::cmp;

use crate::Cost;
use crate::algorithms::gap::{live_bound, loosest};
use crate::plumbing::{Runner, Step, Strategy, best_first};

/// A node may have endlessly many choices. Past these, its own bound stands for the rest.
const MAX_CHOICES: usize = 1 << 12;
/// No limit stops a survey, so the nodes of a long path share this many.
const MAX_CHOICES_OF_A_PATH: usize = 1 << 13;

/// The most hopeful bound in the work that remains, if any does. The strategy must not move choices.
pub(crate) fn open_bound<S: Cost, T>(runner: &mut Runner<S, T>) -> Option<S::Value> {
    let tasks = runner.tasks();
    runner.at_root(|root, _| {
        let survey = Survey::<S> {
            path: Vec::new(),
            longest: 1,
            bound: None,
        };
        let mut survey = Runner::new(root, survey);
        survey.set_tasks(tasks);
        survey.try_next().expect("it has no limits");
        survey.strategy_mut().bound.take()
    })
}

/// Looks at the nodes that hang from a path, and goes below none.
struct Survey<S: Cost> {
    /// For each node of the path, the tightest bound on the way to it, and how many of its choices were looked at:
    /// `None` once its own bound stands for the rest.
    path: Vec<(Option<S::Value>, Option<usize>)>,
    longest: usize,
    bound: Option<S::Value>,
}

impl<S: Cost> Survey<S> {
    /// A bound need not tighten along a path, and those above still hold.
    fn tightest(&mut self, state: &S, depth: usize) -> Option<S::Value> {
        self.path.truncate(depth);
        let bound = live_bound(state)?;
        Some(match self.path.last() {
            Some((above, _)) => cmp::max_by(above.clone()?, bound, best_first::<S>),
            None => bound,
        })
    }
}

impl<S: Cost> Strategy<&mut S> for Survey<S> {
    fn enter(&mut self, state: &&mut S, depth: usize) -> Step {
        let mut bound = self.tightest(state, depth);
        if let Some((above, choices)) = self.path.last_mut() {
            let most = MAX_CHOICES.min(MAX_CHOICES_OF_A_PATH / self.longest).max(4);
            *choices = choices.map(|seen| seen + 1).filter(|&seen| seen < most);
            if choices.is_none() {
                bound.clone_from(above);
            }
        }
        self.bound = loosest::<S>([self.bound.take(), bound]);
        Step::PRUNE
    }

    fn skips_siblings(&self, _: &&mut S, depth: usize) -> bool {
        (self.path.get(depth)).is_some_and(|&(_, choices)| choices.is_none())
    }

    fn retrace(&mut self, state: &&mut S, depth: usize, _: u64) {
        let bound = self.tightest(state, depth);
        self.path.push((bound, Some(0)));
        self.longest = self.longest.max(self.path.len());
    }
}
