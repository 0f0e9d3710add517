//! A problem that learns the best cost, and the checks of that and of resources.

use backtrack::{
    Beam, BestFirst, CheckError, Checker, Cost, Deepening, Fault, Learn, Limits, Optimizer, Search,
    Stats, Stopped, from_weighted_fn,
};

#[derive(Clone, Copy, Debug, PartialEq)]
enum Slip {
    None,
    /// It demands too much of an improvement.
    TooStrict,
    /// `choices` reads the best cost itself.
    ChoicesLook,
    /// It loses a coin between runs.
    Forgets,
}

/// The fewest coins of 1, 5 and 7, smallest first. Its bound is useless, so only what it learns can prune.
#[derive(Clone, Debug, PartialEq)]
struct Change {
    owed: u32,
    coins: Vec<u32>,
    is_hopeless: bool,
    to_beat: u32,
    runs: u32,
    slip: Slip,
}

fn change(owed: u32, slip: Slip) -> Change {
    Change {
        owed,
        coins: Vec::new(),
        is_hopeless: false,
        to_beat: u32::MAX,
        runs: 0,
        slip,
    }
}

impl Search for Change {
    type Choice = u32;
    type Undo = ();

    fn choices(&self) -> impl IntoIterator<Item = u32> {
        let smallest = match self.slip {
            Slip::ChoicesLook if self.to_beat < u32::MAX => 5,
            Slip::Forgets if self.runs > 0 => 7,
            _ => *self.coins.last().unwrap_or(&1),
        };
        let mut coins = [1, 5, 7];
        coins.rotate_left(self.runs as usize % 3);
        coins
            .into_iter()
            .filter(move |coin| (smallest..=self.owed).contains(coin))
    }

    fn apply(&mut self, &coin: &u32) {
        self.owed -= coin;
        self.coins.push(coin);
        let margin = 2 * u32::from(self.slip == Slip::TooStrict);
        self.is_hopeless = self.coins.len() as u32 + self.owed.div_ceil(7) + margin >= self.to_beat;
    }

    fn undo(&mut self, coin: &u32, (): ()) {
        (self.owed, self.is_hopeless) = (self.owed + coin, false);
        self.coins.pop();
    }

    fn is_dead_end(&self) -> bool {
        self.is_hopeless
    }

    fn is_goal(&self) -> bool {
        self.owed == 0
    }
}

impl Cost for Change {
    type Value = u32;

    fn cost(&self) -> u32 {
        self.coins.len() as u32
    }

    fn bound(&self) -> u32 {
        0
    }
}

impl Learn for Change {
    fn learn_best(&mut self, &cost: &u32) {
        assert!(cost <= self.to_beat);
        self.to_beat = cost;
    }

    fn learn_between_runs(&mut self) {
        assert!(self.coins.is_empty());
        self.runs += 1;
    }
}

#[test]
fn what_is_learnt_prunes_and_the_best_is_the_same() {
    let optimizer = || Optimizer::new(change(200, Slip::None));
    let mut plain = optimizer();
    let fewest = *plain.try_best().unwrap().unwrap().cost();
    let is_far_less = |stats: Stats| stats.nodes < plain.stats().nodes / 4;

    for (mut search, restarts) in [
        (optimizer().with_learning(), false),
        (
            optimizer()
                .with_learning()
                .with_ordered_restarts()
                .run_length(8),
            true,
        ),
        (
            optimizer().with_restarts(1).run_length(8).with_learning(),
            true,
        ),
    ] {
        let mut costs = Vec::new();
        loop {
            search.set_limits(Limits::default().nodes(7));
            match search.try_next() {
                Ok(Some(found)) => costs.push(found.cost()),
                Ok(None) => break,
                Err(stopped) => {
                    assert_eq!((stopped, search.bound()), (Stopped::NodeLimit, Some(0)))
                }
            }
        }
        assert!(costs.is_sorted_by(|a, b| a > b) && (restarts || is_far_less(search.stats())));
        assert_eq!((costs.last(), search.gap()), (Some(&fewest), Some(0.0)));
        let problem = search.into_problem();
        assert_eq!((problem.to_beat, problem.runs > 1), (fewest, restarts));
    }

    let mut beam = Beam::new(change(200, Slip::None)).with_learning();
    assert_eq!(
        beam.try_best().unwrap().map(|best| *best.cost()),
        Some(fewest)
    );
    assert!(beam.into_problem().to_beat < 200);
}

#[test]
fn an_optimizers_earlier_nodes_do_not_use_up_a_new_limit() {
    let mut optimizer = Optimizer::new(change(24, Slip::None));
    optimizer.try_best().unwrap();
    assert!(optimizer.stats().nodes > 4);
    let mut search = optimizer.limits(Limits::default().nodes(4)).with_learning();
    assert_eq!(search.try_best().unwrap().unwrap().cost(), &4);
}

#[test]
fn a_problem_is_told_of_a_solution_to_start_from() {
    let mut optimizer = Optimizer::new(change(24, Slip::None));
    optimizer.start_from(&[5, 5, 7, 7]).unwrap();
    let mut search = optimizer.with_learning();
    assert_eq!(search.try_best().unwrap().unwrap().path(), [5, 5, 7, 7]);
    assert_eq!(search.stats().nodes, 4);
}

fn fault<C>(outcome: Result<Stats, CheckError<C>>) -> Option<Fault> {
    match outcome {
        Err(CheckError::Broken { fault, .. }) => Some(fault),
        other => other
            .map(|_| None)
            .unwrap_or_else(|_| panic!("the check was stopped")),
    }
}

#[test]
fn the_checker_finds_each_slip_in_learning() {
    for (slip, wanted) in [
        (Slip::None, None),
        (Slip::TooStrict, Some(Fault::LearningLosesBest)),
        (Slip::ChoicesLook, Some(Fault::LearningChangesChoices)),
        (Slip::Forgets, Some(Fault::LearningLosesBest)),
    ] {
        assert_eq!(
            fault(Checker::new(change(24, slip)).run_learning()),
            wanted,
            "{slip:?}"
        );
    }
    let stopped = Checker::new(change(24, Slip::None)).limits(Limits::default().nodes(20));
    assert_eq!(stopped.run_learning(), Err(Stopped::NodeLimit.into()));
}

#[test]
fn every_search_keeps_a_dear_path_that_saves_time() {
    // Each of 12 legs is quick and dear, or slow and cheap. Early ones are the cheapest to hurry.
    let legs = |&(leg, hours): &(u32, u32)| {
        let both = [((leg + 1, hours + 3), 1), ((leg + 1, hours + 1), 2 + leg)];
        both.into_iter().filter(|((_, hours), _)| *hours <= 26)
    };
    let trip = |weight: i32| {
        from_weighted_fn((0, 0), legs, |at| at.0 == 12)
            .resources(|at| at.0, move |at| weight * at.1 as i32)
    };
    // Five must be hurried, at 1 to 5 more than the rest.
    let best = Some(12 + 15);
    assert_eq!(
        Optimizer::new(trip(1))
            .with_resources()
            .try_best()
            .unwrap()
            .map(|best| *best.cost()),
        best
    );
    assert_eq!(
        Beam::new(trip(1))
            .with_resources()
            .try_best()
            .unwrap()
            .map(|best| *best.cost()),
        best
    );
    assert_eq!(
        Deepening::new(trip(1))
            .with_resources()
            .try_next()
            .unwrap()
            .map(|goal| goal.cost()),
        best
    );
    let mut best_first = BestFirst::with_resources(trip(1));
    assert_eq!(best_first.try_next().unwrap().map(|goal| goal.cost()), best);
    assert!(best_first.stats().nodes < 200);

    let check = |weight| fault(Checker::new(trip(weight)).run_resources(0));
    assert_eq!(
        [1, 0, -1].map(check),
        [
            None,
            Some(Fault::ThriftierPathLoses),
            Some(Fault::ThriftierPathLoses)
        ]
    );
}
