//! One square's turn in the sweep, and the ways to take it.

use super::pattern::{Change, Slot};

/// Gives one square the moves that it still lacks, and takes it off the frontier.
pub(super) struct Step {
    pub(super) is_first: bool,
    pub(super) slot: Slot,
    /// The most moves that earlier squares can have given it.
    pub(super) max_degree: i8,
    pub(super) to_later_lines: [Option<Edge>; 4],
    pub(super) to_hub: Option<Edge>,
}

/// A move that a step may choose.
#[derive(Clone, Copy)]
pub(super) struct Edge {
    to: Slot,
    pub(super) is_required: bool,
    /// Bounds on the degree at `to`, from the edges on either side of this one in the sweep.
    max_before: i8,
    min_after: i8,
}

impl Edge {
    /// An edge to a vertex that has this many others earlier and later in the sweep.
    pub(super) fn new(to: Slot, earlier: usize, later: usize) -> Self {
        Self {
            to,
            is_required: false,
            max_before: earlier.min(2) as i8,
            min_after: 2 - later.min(2) as i8,
        }
    }
}

impl Step {
    /// Every way to take this step.
    pub(super) fn changes(&self) -> Vec<Change> {
        let edges = self.to_later_lines.into_iter().chain([self.to_hub]);
        let edges: Vec<Edge> = edges.flatten().collect();
        let change = |chosen: u8| {
            let is_chosen = |index: usize| chosen >> index & 1 == 1;
            let mut ends = (0..edges.len()).filter(|&index| is_chosen(index));
            let mut next_end = || ends.next().map(|index| edges[index].to);
            let joins = next_end().map(|end| [end, next_end().unwrap_or(self.slot)]);
            let mut change = Change::new(joins, self.is_first);
            let degree = 2 - chosen.count_ones() as i8;
            if !(0..=self.max_degree).contains(&degree) {
                return None;
            }
            change.shift(self.slot, degree..=degree, -degree);
            for (index, edge) in edges.iter().enumerate() {
                if edge.is_required && !is_chosen(index) {
                    return None;
                }
                let added = i8::from(is_chosen(index));
                let degrees = (edge.min_after - added).max(0)..=edge.max_before.min(2 - added);
                change.shift(edge.to, degrees, added);
            }
            Some(change)
        };
        (0..1 << edges.len()).filter_map(change).collect()
    }
}
