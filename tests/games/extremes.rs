//! Games that are very deep, very wide or endless.

use std::ops::RangeInclusive;

use backtrack::{AlphaBeta, Keyed, Limits, Progress, Scored, Search, Stopped};
use common::on_a_small_stack;

/// Take from one to `most` matches in turn. Whoever takes the last wins.
struct Matches {
    left: u32,
    most: u32,
    first_to_move: bool,
    /// The side to move may also, as its first choice, take none and lose.
    may_resign: bool,
    resigned: bool,
}

fn matches(left: u32, most: u32) -> Matches {
    Matches {
        left,
        most,
        first_to_move: true,
        may_resign: false,
        resigned: false,
    }
}

impl Search for Matches {
    type Choice = u32;
    type Undo = ();

    fn choices(&self) -> impl IntoIterator<Item = u32> {
        u32::from(!self.may_resign)..=self.left.min(self.most)
    }

    fn apply(&mut self, &take: &u32) {
        (self.left, self.resigned) = (self.left - take, take == 0);
        self.first_to_move ^= true;
    }

    fn undo(&mut self, take: &u32, (): ()) {
        (self.left, self.resigned) = (self.left + take, false);
        self.first_to_move ^= true;
    }

    fn is_goal(&self) -> bool {
        self.left == 0 || self.resigned
    }
}

impl Scored for Matches {
    fn is_maximizing(&self) -> bool {
        self.first_to_move
    }

    fn score(&self) -> i32 {
        let for_mover = if self.resigned { 2 } else { -1 };
        if self.first_to_move {
            for_mover
        } else {
            -for_mover
        }
    }

    fn score_bounds(&self) -> RangeInclusive<i32> {
        -1..=1
    }
}

impl Keyed for Matches {
    type Key = (u32, bool, bool);

    fn key(&self) -> Self::Key {
        (self.left, self.first_to_move, self.resigned)
    }
}

#[test]
fn a_million_moves_deep() {
    on_a_small_stack(|| {
        // At every depth, the long line takes the place of a short one.
        let game = || Matches {
            may_resign: true,
            ..matches(1_000_000, 1)
        };
        for mut search in [AlphaBeta::new(game()), AlphaBeta::new(game()).with_table()] {
            let evaluation = search.try_solve().unwrap();
            assert_eq!(
                (evaluation.score(), evaluation.line().len()),
                (-1, 1_000_000)
            );
        }
    });
}

#[test]
fn the_best_move_may_be_the_last_of_very_many() {
    for most in [300, 70_000] {
        let mut search = AlphaBeta::new(matches(most, most)).with_table();
        assert_eq!(search.try_deepen(1).unwrap().line(), [most]);
    }
    // The table's move comes first in later rounds, while the others are read in several parts.
    let mut search = AlphaBeta::new(matches(601, 300)).with_table();
    let evaluation = search.try_solve().unwrap();
    assert_eq!(
        (evaluation.score(), evaluation.best_move()),
        (1, Some(&300))
    );
}

#[test]
fn the_table_makes_a_long_game_quick() {
    let limits = || Limits::default().nodes(500_000);
    let plain = || AlphaBeta::new(matches(103, 3)).limits(limits());
    assert_eq!(plain().try_solve(), Err(Stopped::NodeLimit));
    assert_eq!(
        plain().with_table().try_solve().unwrap().best_move(),
        Some(&3)
    );
    let deepened = plain().with_table().try_deepen(usize::MAX).unwrap();
    assert_eq!(
        (deepened.is_exact(), deepened.best_move()),
        (true, Some(&3))
    );
}

#[test]
fn the_table_keeps_within_its_memory() {
    let bytes_kept = |memory| {
        let mut search = AlphaBeta::new(matches(2000, 40)).with_table();
        search.set_limits(Limits::default().memory(memory).nodes(100_000));
        allocation_counter::measure(|| _ = search.try_solve()).bytes_current
    };
    let (none, little, plenty) = (bytes_kept(0), bytes_kept(20_000), bytes_kept(1 << 30));
    assert!(
        little <= none + 20_000 && plenty > none + 20_000,
        "{none} {little} {plenty}"
    );
}

#[test]
fn a_depth_limit_stops_the_search_and_keeps_the_last_depth() {
    let mut search = AlphaBeta::new(matches(21, 3)).limits(Limits::default().depth(4));
    assert_eq!(search.try_deepen(usize::MAX), Err(Stopped::DepthLimit));
    assert_eq!(search.evaluation().unwrap().depth(), Some(4));
    assert_eq!(search.into_problem().left, 21);
}

#[test]
fn progress_ends_with_a_score_that_a_checkpoint_has() {
    let (mut search, progress) = (AlphaBeta::new(matches(6, 3)), Progress::new());
    let evaluation = search.try_solve();
    let resumed = AlphaBeta::resume(matches(6, 3), "", &search.checkpoint("")).unwrap();
    assert_eq!(resumed.progress(&progress).try_solve(), evaluation);
    assert_eq!(progress.fraction(), 1.0);
}

#[test]
fn a_time_limit_ends_deepening_in_a_huge_game() {
    let time = Limits::default().time(std::time::Duration::from_millis(20));
    let mut search = AlphaBeta::new(matches(u32::MAX, 3)).with_table();
    assert!(!search.try_deepen(2).unwrap().is_exact());
    search.set_limits(time);
    assert_eq!(search.try_deepen(usize::MAX), Err(Stopped::TimeLimit));
    let so_far = search.evaluation().unwrap();
    assert!(!so_far.is_exact() && so_far.depth() == Some(so_far.line().len()));
}
