//! Dividing a search among processes that do not talk to each other.

use alloc::boxed::Box;
use alloc::collections::VecDeque;
use alloc::vec::Vec;

use crate::engine::{ChoiceRange, Runner, ShardPlan, Task, Walker};
use crate::search::count_choices;
use crate::util::random::Random;
use crate::{Search, Shard, Stats};

// Changing any of these changes which shard a solution is in, which a release must not do.
const PIECES_PER_SHARD: usize = 256;
const MIN_PIECES: usize = 1 << 12;
const MAX_PIECES: usize = 1 << 18;
/// Bounds the memory and time of planning on trees that are deep before they are wide.
const MAX_PLANNED_LEVELS: usize = 1 << 22;
/// Choices are counted no further than this; any beyond go to one piece.
const MAX_COUNTED_CHOICES: u64 = 1 << 24;

impl<S: Search, T> Runner<S, T> {
    /// The same search, begun afresh on one shard of the problem. Each round then covers that shard.
    ///
    /// The division sees the problem alone, so it is the same for every strategy. The strategy
    /// [retraces](crate::plumbing::Strategy::retrace) the way to each piece. Its
    /// [`choices`](crate::plumbing::Strategy::choices) may leave out a node's last ones, but must not move any.
    pub fn in_shard(mut self, shard: Shard) -> Self {
        let driver = &mut self.driver;
        driver.plan = (shard.count() > 1).then(|| {
            let wanted = (shard.count() as usize * PIECES_PER_SHARD).clamp(MIN_PIECES, MAX_PIECES);
            let (subtrees, single_nodes) = plan(&mut driver.walker, wanted);
            let depths = single_nodes.iter().map(|node| node.levels.len());
            let depth = depths.max().unwrap_or(0);
            let pieces = (deal(shard, subtrees).chain(deal(shard, single_nodes))).collect();
            Box::new(ShardPlan {
                shard,
                pieces,
                depth,
            })
        });
        driver.restart();
        driver.reporter.whole = (driver.plan.as_ref()).map_or(1.0, |_| driver.queue.share);
        self.set_stats(Stats::default());
        self
    }
}

/// A shard's pieces. Each gets one of every `count` neighbours, which tend to be alike in
/// size; which one is drawn at random, from a fixed seed, or a pattern in the tree could fall in step with the deal.
fn deal(shard: Shard, mut pieces: Vec<Task>) -> impl Iterator<Item = Task> {
    pieces.sort_by(Task::order);
    let (index, count) = (shard.index() as usize, shard.count() as usize);
    let (mut random, mut turn) = (Random::new(0), 0);
    (pieces.into_iter().enumerate()).filter_map(move |(number, piece)| {
        if number % count == 0 {
            turn = random.below(count);
        }
        ((number + turn) % count == index).then_some(piece)
    })
}

/// Opens the tree breadth first until it has `wanted` subtrees. Gives those, and the nodes above.
fn plan<S: Search>(walker: &mut Walker<S>, wanted: usize) -> (Vec<Task>, Vec<Task>) {
    let mut open = VecDeque::from([Task::default()]);
    let (mut ranges, mut single_nodes) = (Vec::new(), Vec::new());
    let mut planned_levels = 0;
    while open.len() + ranges.len() < wanted
        && planned_levels < MAX_PLANNED_LEVELS
        && let Some(node) = open.pop_front()
    {
        let is_there = walker.try_load(&node, |at, level, _| level.choice_taken(at.choices()));
        walker.expect_loaded(is_there);
        let width = walker.guarded(|walker| count_choices(walker.problem(), MAX_COUNTED_CHOICES));
        let (above, _) = node.parts();
        let below = |levels: &[ChoiceRange], unvisited| Task {
            levels: [above, levels].concat(),
            unvisited,
        };
        let room = wanted.min(MAX_PLANNED_LEVELS / node.levels.len()) as u64;
        if width <= room {
            let child = |at| below(&[ChoiceRange::through(at, width), ChoiceRange::ALL], true);
            open.extend((0..width).map(child));
        } else {
            let edge = |part| (part < room).then(|| part * width / room);
            let range = |part| ChoiceRange {
                next: part * width / room,
                end: edge(part + 1).unwrap_or(u64::MAX),
                width,
            };
            ranges.extend((0..room).map(|part| below(&[range(part)], false)));
        }
        planned_levels += (1 + width.min(room) as usize) * node.levels.len();
        single_nodes.push(below(&[ChoiceRange::NONE], true));
    }
    ranges.extend(open);
    (ranges, single_nodes)
}
