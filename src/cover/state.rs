//! Where a search stands: all that does not depend on the type of the options.

use std::sync::Arc;

use super::Branch;
use super::digest::Digest;
use super::matrix::Matrix;
use super::method::Method;
use super::node::{Clues, Move, Node};
use crate::util::simd::Cpu;

#[derive(Clone)]
pub(super) struct State {
    pub(super) matrix: Arc<Matrix>,
    pub(super) method: Method,
    pub(super) node: Node,
    /// In the order that the method chose them.
    pub(super) chosen: Vec<u32>,
    /// The nodes on the path, each with the number of options that were chosen there.
    pub(super) path: Vec<(Node, usize)>,
    pub(super) makes_forced_moves: bool,
    pub(super) has_spare_options: bool,
    pub(super) clues: Digest,
    /// Kept for the method that takes over with costs, which may use vectors where this one does not.
    pub(super) asked_cpu: Option<Cpu>,
}

impl State {
    pub(super) fn new(matrix: Matrix) -> Self {
        let method = Method::best(&matrix);
        Self::on(Arc::new(matrix), method)
    }

    pub(super) fn on(matrix: Arc<Matrix>, method: Method) -> Self {
        let unusable = matrix.unusable();
        let mut state = Self {
            node: Node::goal(matrix.spare()),
            has_spare_options: !matrix.columns[matrix.spare()].is_empty(),
            matrix,
            method,
            chosen: Vec::new(),
            path: Vec::new(),
            makes_forced_moves: true,
            clues: Digest::default(),
            asked_cpu: None,
        };
        state.add_clues(Vec::new(), unusable);
        state
    }

    pub(super) fn run_on(&mut self, cpu: Cpu) {
        self.asked_cpu = Some(cpu);
        if let Some(used) = self.method.cpu_mut() {
            *used = cpu;
        }
    }

    pub(super) fn chosen(&self) -> Vec<u32> {
        let mut chosen = self.chosen.clone();
        if self.node.is_dead_end()
            && let Some((_, before)) = self.path.last()
        {
            // How far the forced moves got depends on the method.
            chosen.truncate(before + 1);
        }
        chosen.sort_unstable();
        chosen
    }

    pub(super) fn add_clues(&mut self, mut forced: Vec<u32>, forbidden: Vec<u32>) {
        self.clues.add_list(&forced);
        self.clues.add_list(&forbidden);
        self.chosen = self.chosen();
        self.path.clear();
        let is_chosen = |option: &u32| self.chosen.binary_search(option).is_ok();
        forced.retain(|option| !is_chosen(option));
        if self.node.is_dead_end() || forbidden.iter().any(is_chosen) {
            self.node = Node::DEAD_END;
        } else {
            let (forced, forbidden) = (&forced[..], &forbidden[..]);
            self.chosen.reserve(forced.len());
            let clues = Clues { forced, forbidden };
            self.node = self.method.add_clues(&self.matrix, clues, &mut self.chosen);
        }
    }

    #[inline(always)]
    pub(super) fn choices(&self) -> impl Iterator<Item = Branch> {
        First(
            self.node.ways,
            self.method.choices(&self.matrix, self.node.column),
        )
    }

    #[inline(never)]
    pub(super) fn apply(&mut self, option: u32) {
        let Node { column, ways } = self.node;
        self.path.push((self.node, self.chosen.len()));
        // Only a caller that breaks the contract fails this test.
        self.node = if ways > 0 && (option as usize) < self.matrix.option_count() {
            let change = Move::new(column, option, self.makes_forced_moves);
            self.method.advance(&self.matrix, change, &mut self.chosen)
        } else {
            Node::DEAD_END
        };
    }

    /// The options that the latest move chose.
    pub(super) fn last_move(&self) -> &[u32] {
        (self.path.last()).map_or(&[], |&(_, before)| &self.chosen[before..])
    }

    #[inline(always)]
    pub(super) fn undo(&mut self) {
        if let Some((node, chosen)) = self.path.pop() {
            if let undone @ [_, ..] = &self.chosen[chosen..] {
                self.method.retreat(&self.matrix, undone);
            }
            self.chosen.truncate(chosen);
            self.node = node;
        }
    }
}

/// The first so many options. With `take` and `map`, its `next` would not be inlined.
struct First<I>(u32, I);

impl<I: Iterator<Item = u32>> Iterator for First<I> {
    type Item = Branch;

    #[inline(always)]
    fn next(&mut self) -> Option<Branch> {
        self.0 = self.0.checked_sub(1)?;
        self.1.next().map(Branch)
    }
}
