//! A stored checkpoint of every kind, which each later release must open and finish.
//!
//! The files name the nodes of [`Stairs`], so its tree and its costs must never change.

use std::cmp::Ordering;
use std::collections::HashSet;
use std::iter;

use backtrack::plumbing::{
    AfterPause, Position, Restoring, Runner, Save, Saved, Step, Strategy, Task,
};
use backtrack::{
    AlphaBeta, Backjumper, Beam, Best, Blame, Checkpoint, CheckpointError, Cost, Deepening,
    DepthBound, Dominance, Estimator, Keyed, MemoCounter, MemoError, Optimizer, Ranking, Restarts,
    Sampler, Scored, Search, Shard, Solver, Stopped,
};
use common::problems::recurse;

/// Strides of 1 to `widest`, up to or past the `top`. Every seventh stair is broken. As a game, two take turns.
#[derive(Clone)]
struct Stairs {
    top: u32,
    widest: u32,
    /// Scales the costs, which are bytes.
    toll: u32,
    at: u32,
    paid: u32,
    strides: usize,
}

fn stairs(top: u32) -> Stairs {
    Stairs {
        top,
        widest: 3,
        toll: 1,
        at: 0,
        paid: 0,
        strides: 0,
    }
}

/// Every way up overflows.
fn dear_stairs() -> Stairs {
    Stairs {
        toll: 70,
        ..stairs(12)
    }
}

fn wide_stairs() -> Stairs {
    Stairs {
        widest: 70_000,
        ..stairs(1)
    }
}

impl Stairs {
    fn price(&self, stride: u32) -> u32 {
        self.toll * (1 + (self.at * self.at + stride) % 5)
    }
}

impl Search for Stairs {
    type Choice = u32;
    type Undo = ();

    fn choices(&self) -> impl IntoIterator<Item = u32> {
        1..=self.widest
    }

    fn apply(&mut self, &stride: &u32) {
        self.paid += self.price(stride);
        (self.at, self.strides) = (self.at + stride, self.strides + 1);
    }

    fn undo(&mut self, &stride: &u32, (): ()) {
        (self.at, self.strides) = (self.at - stride, self.strides - 1);
        self.paid -= self.price(stride);
    }

    fn is_dead_end(&self) -> bool {
        self.at % 7 == 5
    }

    fn is_goal(&self) -> bool {
        self.at >= self.top
    }
}

impl Cost for Stairs {
    type Value = u8;

    fn cost(&self) -> u8 {
        self.cost_so_far()
    }

    /// Below a goal's own cost, so that a threshold can be either.
    fn bound(&self) -> u8 {
        self.cost_so_far().saturating_sub(1)
    }

    fn overflow(&self) -> Option<Ordering> {
        (self.paid > 255).then_some(Ordering::Greater)
    }
}

impl Keyed for Stairs {
    type Key = (u32, bool);

    fn key(&self) -> (u32, bool) {
        (self.at, self.is_maximizing())
    }
}

impl Dominance for Stairs {
    fn cost_so_far(&self) -> u8 {
        self.paid.try_into().unwrap_or(u8::MAX)
    }
}

impl Blame for Stairs {
    fn blame(&self) -> impl IntoIterator<Item = usize> {
        0..self.strides
    }
}

impl Scored for Stairs {
    fn is_maximizing(&self) -> bool {
        self.strides.is_multiple_of(2)
    }

    /// Whoever steps on a broken stair loses.
    fn score(&self) -> i32 {
        let points = if self.is_dead_end() { 99 } else { self.at % 11 };
        points as i32 * if self.is_maximizing() { 1 } else { -1 }
    }
}

/// An algorithm of a user's own, which saves a number and a place.
#[derive(Default)]
struct Survey {
    strides: usize,
    first_goal: Option<(u32, Task)>,
}

impl Strategy<Stairs> for Survey {
    fn enter(&mut self, state: &Stairs, depth: usize) -> Step {
        let step = Step::at(state, || self.first_goal.is_none());
        self.strides += usize::from(step.is_goal) * depth;
        step
    }

    fn paused(&mut self, at: Position<'_, Stairs>) -> AfterPause {
        self.first_goal = Some((at.found().state().paid, at.place()));
        AfterPause::GoOn
    }
}

impl Save<Stairs> for Survey {
    fn save(&self, saved: &mut Saved) {
        saved.put("strides", &self.strides);
        saved.put("first", &self.first_goal.as_ref().map(|goal| &goal.1));
    }

    fn restore(&mut self, saved: &mut Restoring<'_, Stairs>) -> Result<(), CheckpointError> {
        self.strides = saved.take("strides")?;
        if let Some(place) = saved.take("first")? {
            let paid = saved.visit(&place, |goal| Some(goal.state().paid))?;
            self.first_goal = Some((paid, place));
        }
        Ok(())
    }
}

const NAME: &str = "stairs";

fn open<S, T>(
    resume: fn(S, &str, &Checkpoint) -> Result<T, CheckpointError>,
    problem: S,
    text: &str,
) -> T {
    resume(problem, NAME, &text.parse().unwrap()).unwrap()
}

fn count(problem: &Stairs) -> u64 {
    recurse(problem).paths.len() as u64
}

/// Each solution, the cheapest first, and those that tie in search order.
fn ranked(problem: &Stairs) -> Vec<(u8, Vec<u32>)> {
    let plain = recurse(problem);
    let mut all = Vec::from_iter(iter::zip(plain.goals.iter().map(Cost::cost), plain.paths));
    all.sort();
    all
}

fn solution(best: &Best<Stairs>) -> (u8, Vec<u32>) {
    (*best.cost(), best.path().to_vec())
}

#[test]
fn counts() {
    let text = include_str!("../fixtures/shard-v1.json");
    let mut whole = Solver::for_shard(stairs(20), Shard::new(1, 3).unwrap());
    let mut solver = open(Solver::resume, stairs(20), text);
    assert_eq!(solver.try_count(), whole.try_count());
    assert_eq!(solver.stats(), whole.stats());

    let text = include_str!("../fixtures/wide-v1.json");
    let mut solver = open(Solver::resume, wide_stairs(), text);
    assert_eq!(solver.try_count(), Ok(60_000));

    let text = include_str!("../fixtures/backjump-v1.json");
    let mut backjumper = open(Backjumper::resume, stairs(13), text);
    assert_eq!(backjumper.try_count(), Ok(count(&stairs(13))));

    let text = include_str!("../fixtures/paths-v1.json");
    let mut counter = open(MemoCounter::resume, stairs(13), text);
    assert_eq!(counter.try_count(), Ok(count(&stairs(13)).into()));

    let text = include_str!("../fixtures/paths-overflow-v1.json");
    let mut counter = open(MemoCounter::resume, stairs(300), text);
    assert_eq!(counter.try_count(), Err(MemoError::Overflow));
}

#[test]
fn optimizers() {
    let best = ranked(&stairs(13)).swap_remove(0);
    for text in [
        include_str!("../fixtures/best-none-v1.json"),
        include_str!("../fixtures/best-table-v1.json"),
        // The cost that it was given has pruned every solution.
        include_str!("../fixtures/better-than-v1.json"),
    ] {
        let mut optimizer = open(Optimizer::resume, stairs(13), text).with_table();
        assert_eq!(
            optimizer.try_best().unwrap().map(solution),
            Some(best.clone())
        );
    }

    let text = include_str!("../fixtures/overflow-best-v1.json");
    let mut optimizer = open(Optimizer::resume, dear_stairs(), text);
    assert_eq!(optimizer.try_best().err(), Some(Stopped::Overflow));
}

#[test]
fn rankings() {
    let all = ranked(&stairs(13));
    let optima = all.chunk_by(|a, b| a.0 == b.0).next().unwrap();
    for (text, wanted) in [
        (include_str!("../fixtures/optima-v1.json"), optima),
        (include_str!("../fixtures/spoilt-v1.json"), &all[..3]),
    ] {
        let mut ranking = open(Ranking::resume, stairs(13), text);
        let leaders = ranking.try_rank().unwrap().iter().map(solution);
        assert_eq!(Vec::from_iter(leaders), wanted);
    }

    let text = include_str!("../fixtures/overflow-ranked-v1.json");
    let mut ranking = open(Ranking::resume, dear_stairs(), text);
    assert_eq!(ranking.try_rank().err(), Some(Stopped::Overflow));
}

#[test]
fn deepenings() {
    let all = ranked(&stairs(13));
    for (text, given) in [
        (include_str!("../fixtures/cheapest-unstarted-v1.json"), 0),
        (include_str!("../fixtures/cheapest-cost-v1.json"), 9),
    ] {
        let mut deepening = open(Deepening::resume, stairs(13), text);
        for (_, path) in &all[given..30] {
            assert_eq!(deepening.try_next().unwrap().unwrap().path(), path);
        }
    }

    let text = include_str!("../fixtures/cheapest-table-v1.json");
    let mut deepening = open(Deepening::resume, stairs(13), text);
    assert_eq!(deepening.try_next().unwrap().unwrap().cost(), all[0].0);
    assert_eq!(deepening.try_next().err(), Some(Stopped::SolutionLimit));

    let text = include_str!("../fixtures/overflow-cheapest-v1.json");
    let mut deepening = open(Deepening::resume, dear_stairs(), text);
    assert_eq!(deepening.try_next().err(), Some(Stopped::Overflow));
}

#[test]
fn beams() {
    let least = ranked(&stairs(13))[0].0;
    for text in [
        include_str!("../fixtures/beam-first-round-v1.json"),
        include_str!("../fixtures/beam-finished-v1.json"),
    ] {
        let mut beam = open(Beam::resume, stairs(13), text);
        assert_eq!(*beam.try_best().unwrap().unwrap().cost(), least);
    }

    let text = include_str!("../fixtures/overflow-beam-v1.json");
    let mut beam = open(Beam::resume, dear_stairs(), text);
    assert_eq!(beam.try_best().err(), Some(Stopped::Overflow));
}

#[test]
fn restarts() {
    let (problem, text) = (
        DepthBound::new(stairs(13), 5),
        include_str!("../fixtures/restarts-v1.json"),
    );
    let solutions = recurse(&problem).paths;
    let mut restarts = open(Restarts::resume, problem, text);
    assert!(solutions.contains(&restarts.try_find().unwrap().unwrap().path().to_vec()));

    // A run that goes on in any other order than its own does not enter each node once.
    let (barren, text) = (
        DepthBound::new(stairs(100), 7),
        include_str!("../fixtures/restarts-one-run-v1.json"),
    );
    let nodes = recurse(&barren).nodes;
    let mut restarts = open(Restarts::resume, barren, text);
    assert!(restarts.try_find().unwrap().is_none());
    assert_eq!(restarts.stats().nodes, nodes);
}

#[test]
fn estimates() {
    let plain = recurse(&stairs(13));
    for text in [
        include_str!("../fixtures/probes-v1.json"),
        include_str!("../fixtures/probes-between-v1.json"),
    ] {
        // Nearly all of these probes are in the file.
        let mut estimator = open(Estimator::resume, stairs(13), text);
        let nodes_before = estimator.stats().nodes;
        let estimate = estimator.try_estimate(2000).unwrap();
        assert!(estimator.stats().nodes - nodes_before < 200);
        let truths = [plain.nodes as f64, plain.paths.len() as f64];
        for (guess, truth) in iter::zip([estimate.nodes, estimate.solutions], truths) {
            assert!(guess.standard_error < truth / 5.0, "{guess:?}");
            assert!(
                (guess.mean - truth).abs() < 3.0 * guess.standard_error,
                "{guess:?}"
            );
        }
    }
}

#[test]
fn samplers() {
    let solutions = HashSet::<_>::from_iter(recurse(&stairs(6)).paths);
    for text in [
        include_str!("../fixtures/draw-counting-v1.json"),
        include_str!("../fixtures/draw-v1.json"),
    ] {
        let mut sampler = open(Sampler::resume, stairs(6), text);
        let draws = iter::repeat_with(|| sampler.try_next().unwrap().unwrap().path().to_vec());
        assert_eq!(HashSet::from_iter(draws.take(1000)), solutions);
    }
}

fn minimax(state: &Stairs) -> i32 {
    if state.is_dead_end() || state.is_goal() {
        return state.score();
    }
    let scores = state.choices().into_iter().map(|stride| {
        let mut child = state.clone();
        child.apply(&stride);
        minimax(&child)
    });
    let better = if state.is_maximizing() {
        i32::max
    } else {
        i32::min
    };
    scores.reduce(better).unwrap()
}

#[test]
fn games() {
    let score = minimax(&stairs(16));
    let text = include_str!("../fixtures/score-v1.json");
    let mut search = open(AlphaBeta::resume, stairs(16), text);
    assert_eq!(search.try_solve().unwrap().score(), score);

    let text = include_str!("../fixtures/score-table-v1.json");
    let mut search = open(AlphaBeta::resume, stairs(16), text).with_table();
    assert!(
        search
            .evaluation()
            .is_some_and(|last| !last.line().is_empty())
    );
    assert_eq!(search.try_deepen(usize::MAX).unwrap().score(), score);
}

#[test]
fn a_strategy_of_ones_own() {
    let (plain, text) = (
        recurse(&stairs(13)),
        include_str!("../fixtures/own-v1.json"),
    );
    let saved = text.parse().unwrap();
    let mut runner = Runner::resume(stairs(13), Survey::default(), NAME, &saved).unwrap();
    assert!(runner.try_next().unwrap().is_none());
    let survey = runner.strategy();
    assert_eq!(
        survey.strides,
        plain.paths.iter().map(Vec::len).sum::<usize>()
    );
    assert_eq!(survey.first_goal.as_ref().unwrap().0, plain.goals[0].paid);
}
