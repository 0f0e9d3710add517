//! Package versions, with many unrelated packages between two that conflict: backjumping.

use std::hint::black_box;

use apps::models::versions::{Resolution, registry};
use backtrack::{Backjumper, Blame, Search};
use criterion::Criterion;
use timing::race;

const UNRELATED: usize = 60;

/// Only the oldest version of `left` may agree with `right`, which is decided last.
fn listing(is_solvable: bool) -> String {
    let needs: String = (0..UNRELATED).map(|n| format!(" other{n} 1-3")).collect();
    let mut text = format!("app 1 left 1-3{needs} right 1-3\n");
    for version in 1..=3 {
        let highest = if is_solvable && version == 1 { 3 } else { 2 };
        text += &format!(
            "left {version} shared 1-{highest}\nright {version} shared 3-3\nshared {version}\n"
        );
        text.extend((0..UNRELATED).map(|n| format!("other{n} {version}\n")));
    }
    text
}

/// Prosser's conflict-directed backjumping, to the first solution.
struct ByHand<'a> {
    state: Resolution<'a>,
    /// Those of every call in progress.
    picks: Vec<<Resolution<'a> as Search>::Choice>,
    nodes: u64,
}

impl ByHand<'_> {
    /// An error has a bit for each position to blame.
    fn search(&mut self, depth: usize) -> Result<(), u128> {
        self.nodes += 1;
        let mut culprits = 0;
        if !self.state.is_dead_end() {
            if self.state.is_goal() {
                return Ok(());
            }
            let first = self.picks.len();
            self.picks.extend(self.state.choices());
            for at in first..self.picks.len() {
                let pick = self.picks[at];
                let undo = self.state.apply(&pick);
                let Err(below) = self.search(depth + 1) else {
                    return Ok(());
                };
                self.state.undo(&pick, undo);
                if below >> depth & 1 == 0 {
                    self.picks.truncate(first);
                    return Err(below);
                }
                culprits |= below ^ 1 << depth;
            }
            self.picks.truncate(first);
        }
        Err((self.state.blame().into_iter()).fold(culprits, |all, at| all | 1 << at))
    }
}

pub(crate) fn distant_conflict(criterion: &mut Criterion) {
    for (work, is_solvable) in [
        ("versions, solvable", true),
        ("versions, unsolvable", false),
    ] {
        let packages = registry::parse(&listing(is_solvable)).unwrap();
        let recursion = || {
            let mut by_hand = ByHand {
                state: Resolution::new(black_box(&packages)),
                picks: Vec::new(),
                nodes: 0,
            };
            (by_hand.search(0).is_ok(), by_hand.nodes)
        };
        let backjumper = || {
            let mut search = Backjumper::new(Resolution::new(black_box(&packages)));
            (search.try_next().unwrap().is_some(), search.stats().nodes)
        };
        let (ours, theirs) = (backjumper().1, recursion().1);
        println!("nodes: {work}/Backjumper takes {ours}, and recursion {theirs}");
        race(
            criterion,
            (work, "Backjumper"),
            ("recursion", &|| recursion().0),
            &|| backjumper().0,
        );
    }
}
