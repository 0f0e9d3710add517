//! Trees that are hard to share among threads.

use backtrack::Search;

use crate::problems::MaskQueens;

/// A spine, with a queens search (a tooth) hanging from each of its nodes.
#[derive(Clone)]
pub(crate) struct Comb {
    /// The board size of each tooth, from the root down.
    teeth: Vec<u32>,
    spine_first: bool,
    depth: usize,
    tooth: Option<MaskQueens>,
}

const SPINE: u64 = 1;
const TOOTH: u64 = 2;

impl Comb {
    pub(crate) fn new(teeth: Vec<u32>, spine_first: bool) -> Self {
        Self {
            teeth,
            spine_first,
            depth: 0,
            tooth: None,
        }
    }
}

impl Search for Comb {
    type Choice = u64;
    /// A tooth's own undo, if the choice was made in one.
    type Undo = Option<(u64, u64)>;

    fn choices(&self) -> impl IntoIterator<Item = u64> {
        let fork = if self.spine_first {
            [SPINE, TOOTH]
        } else {
            [TOOTH, SPINE]
        };
        let on_spine = (self.tooth.is_none() && self.depth < self.teeth.len()).then_some(fork);
        on_spine
            .into_iter()
            .flatten()
            .chain(self.tooth.iter().flat_map(Search::choices))
    }

    fn apply(&mut self, choice: &u64) -> Self::Undo {
        match &mut self.tooth {
            Some(tooth) => return Some(tooth.apply(choice)),
            None if *choice == SPINE => self.depth += 1,
            None => self.tooth = Some(MaskQueens::new(self.teeth[self.depth])),
        }
        None
    }

    fn undo(&mut self, choice: &u64, undo: Self::Undo) {
        match (&mut self.tooth, undo) {
            (Some(tooth), Some(undo)) => tooth.undo(choice, undo),
            (Some(_), None) => self.tooth = None,
            (None, _) => self.depth -= 1,
        }
    }

    fn is_goal(&self) -> bool {
        self.tooth.as_ref().is_some_and(Search::is_goal)
    }
}
