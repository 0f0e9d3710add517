//! The contract checker.

use std::cell::Cell;
use std::fmt::Debug;

use backtrack::{
    CheckError, Checker, Cost, Fault, Limits, Search, Stats, Stopped, from_fn, from_weighted_fn,
};
use common::problems::{barren, random_tree, recurse};
use proptest::prelude::*;

use crate::algorithms::Knapsack;

#[derive(Clone, Copy, Debug, PartialEq)]
enum Bug {
    None,
    ForgetsAField,
    Permutes,
    LosesAChoice,
    Wavers,
}

/// The orders of three things. Its `==` looks only at `placed`.
#[derive(Clone, Debug)]
struct Orders {
    left: Vec<u8>,
    placed: u8,
    asked: Cell<usize>,
    bug: Bug,
}

impl PartialEq for Orders {
    fn eq(&self, other: &Self) -> bool {
        self.placed == other.placed
    }
}

impl Search for Orders {
    type Choice = u8;
    type Undo = usize;

    fn choices(&self) -> impl IntoIterator<Item = u8> {
        self.asked.set(self.asked.get() + 1);
        let skipped = if self.bug == Bug::Wavers && self.placed == 1 {
            self.asked.get() % 2
        } else {
            0
        };
        self.left.iter().copied().skip(skipped)
    }

    fn apply(&mut self, choice: &u8) -> usize {
        let place = self.left.iter().position(|thing| thing == choice).unwrap();
        self.left.remove(place);
        self.placed += 1;
        place
    }

    fn undo(&mut self, choice: &u8, place: usize) {
        match self.bug {
            Bug::Permutes => self.left.push(*choice),
            Bug::LosesAChoice if *choice == 2 => {}
            _ => self.left.insert(place, *choice),
        }
        self.placed -= u8::from(self.bug != Bug::ForgetsAField || *choice != 2);
    }

    fn is_goal(&self) -> bool {
        self.left.is_empty()
    }
}

fn broken<C: Debug>(outcome: Result<Stats, CheckError<C>>) -> (Fault, Vec<C>) {
    match outcome {
        Err(CheckError::Broken { fault, path, .. }) => (fault, path),
        other => panic!("no fault was reported: {other:?}"),
    }
}

#[test]
fn names_each_broken_rule_and_its_path() {
    let check = |bug| {
        Checker::new(Orders {
            left: vec![1, 2, 3],
            placed: 0,
            asked: Cell::new(0),
            bug,
        })
        .run()
    };
    assert_eq!(check(Bug::None).unwrap().solutions, 6);
    for (bug, fault, path) in [
        (Bug::ForgetsAField, Fault::StateNotRestored, vec![1, 2]),
        (Bug::Permutes, Fault::ChoicesReordered, vec![1, 2]),
        (Bug::LosesAChoice, Fault::ChoicesChanged, vec![1, 2]),
        (Bug::Wavers, Fault::ChoicesNotRepeatable, vec![1]),
    ] {
        assert_eq!(broken(check(bug)), (fault, path));
    }
    let message = check(Bug::Permutes).unwrap_err().to_string();
    assert_eq!(
        message,
        "`undo` of the last choice changes the order of the choices; the path is [1, 2]"
    );
}

#[test]
fn finds_a_goal_lost_below_a_goal() {
    // Subsets of 2, 1 and -1 that sum to 2, as (terms decided, sum).
    let take =
        |&(next, sum): &(usize, i32)| (next..3).map(move |term| (term + 1, sum + [2, 1, -1][term]));
    let subsets = from_fn((0, 0), take, |&(_, sum)| sum == 2);
    let (fault, path) = broken(Checker::new(subsets.clone()).run());
    assert!(matches!(fault, Fault::GoalBelowGoal { depth: 1, .. }));
    assert_eq!(path, [(1, 2), (2, 3), (3, 2)]);
    assert_eq!(
        Checker::new(subsets)
            .allow_goals_below_goals()
            .run()
            .unwrap()
            .solutions,
        1
    );
}

#[test]
fn finds_a_bound_that_rules_out_a_real_cost() {
    let knapsack = |optimism| Knapsack {
        items: vec![(1, 4.0), (1, 4.0)],
        taken: vec![],
        optimism,
    };
    assert_eq!(
        Checker::new(knapsack(1.0))
            .bounds()
            .run()
            .unwrap()
            .solutions,
        4
    );
    let (fault, path) = broken(Checker::new(knapsack(0.5)).bounds().run());
    assert!(matches!(fault, Fault::BoundTooTight { depth: 1, .. }));
    assert_eq!(path, [false, true]);
}

#[test]
fn a_problem_that_panics_below_a_goal_does_so_once_and_passes() {
    let panics = Cell::new(0);
    let successors = |&n: &u32| {
        panics.set(panics.get() + u32::from(n >= 8));
        assert!(n < 8, "never asked at a goal");
        [2 * n, 2 * n + 1]
    };
    assert_eq!(
        Checker::new(from_fn(1, successors, |&n| n >= 8))
            .run()
            .unwrap()
            .solutions,
        8
    );
    assert_eq!(panics.get(), 1);
}

#[test]
fn a_stop_is_not_a_pass() {
    let outcome = Checker::new(barren())
        .limits(Limits::default().nodes(100))
        .run();
    assert_eq!(outcome, Err(CheckError::Stopped(Stopped::NodeLimit)));
}

#[test]
fn an_endless_tree_stops_the_check_whatever_other_limits_it_has() {
    let walk = from_weighted_fn(0, |&n| [(1 - n, 1)], |_| false);
    let checker = Checker::new(walk);
    for checker in [
        checker.clone(),
        checker.limits(Limits::default().nodes(1 << 40)),
    ] {
        for outcome in [checker.clone().run(), checker.run_bounds(0)] {
            assert_eq!(outcome, Err(CheckError::Stopped(Stopped::DepthLimit)));
        }
    }
}

proptest! {
    #![proptest_config(common::seeded(60))]

    #[test]
    fn passes_sound_problems(tree in random_tree()) {
        let stats = Checker::new(tree.clone()).bounds().allow_goals_below_goals().run().unwrap();
        prop_assert_eq!(stats.nodes, recurse(&tree).nodes);
    }

    #[test]
    fn faults_a_bound_exactly_when_brute_force_does(values in prop::collection::vec(0..3_u8, 0..5), optimism in 0..3_u8) {
        let items = values.iter().map(|&value| (8, f64::from(value))).collect();
        let knapsack = Knapsack { items, taken: vec![], optimism: f64::from(optimism) / 2.0 };
        let above = |goal: &Knapsack, depth| Knapsack { taken: goal.taken[..depth].to_vec(), ..goal.clone() };
        let goals = recurse(&knapsack).goals;
        let first_wrong = goals.iter().find(|goal| (0..=values.len()).any(|depth| above(goal, depth).bound() < goal.cost()));
        let reported = match Checker::new(knapsack).bounds().allow_goals_below_goals().run() {
            Err(CheckError::Broken { path, .. }) => Some(path),
            _ => None,
        };
        prop_assert_eq!(reported.as_ref(), first_wrong.map(|goal| &goal.taken));
    }
}
