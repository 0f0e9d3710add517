//! Dividing a search among processes that do not talk to each other.

use alloc::collections::VecDeque;
use alloc::string::{String, ToString};
use alloc::vec::Vec;
use core::fmt;
use core::str::FromStr;

use super::gauge::Gauge;
use super::task::{Level, Task};
use super::walker::Walker;
use crate::random::Random;
use crate::search::has_children;
use crate::{Search, Solver};

// Changing any of these changes which shard a solution is in, which a release must not do.
const PIECES_PER_SHARD: usize = 256;
const MIN_PIECES: usize = 1 << 12;
const MAX_PIECES: usize = 1 << 18;
/// Bounds the memory and time of planning on trees that are deep before they are wide.
const MAX_PLANNED_LEVELS: usize = 1 << 22;
/// Choices are counted no further than this; any beyond go to one piece.
const MAX_COUNTED_CHOICES: usize = 1 << 24;

/// One of several parts of a search, which together hold every node exactly once.
///
/// Which part a node is in depends on the problem alone. It reads and prints as `index/count`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Shard {
    index: u32,
    count: u32,
}

/// Why there is no such [`Shard`].
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum ShardError {
    /// The number of shards is 0 or above [`Shard::MAX_COUNT`].
    #[error("the number of shards must be from 1 to {}, not {}", Shard::MAX_COUNT, .0)]
    Count(u32),
    /// The index is not below the number of shards.
    #[error("there is no shard {index} of {count}: shards are numbered from 0")]
    #[non_exhaustive]
    Index {
        /// The index asked for.
        index: u32,
        /// The number of shards.
        count: u32,
    },
    /// The text is not two numbers with a slash between them.
    #[error("a shard is written INDEX/COUNT, as in 0/16, not {0:?}")]
    Syntax(String),
}

impl Shard {
    /// The most shards that a search can be divided into.
    pub const MAX_COUNT: u32 = 1 << 16;

    /// Shard `index` of `count`, numbered from 0.
    ///
    /// # Errors
    ///
    /// If `count` is not from 1 to [`MAX_COUNT`](Self::MAX_COUNT), or `index` is not below it.
    pub fn new(index: u32, count: u32) -> Result<Self, ShardError> {
        if !(1..=Self::MAX_COUNT).contains(&count) {
            Err(ShardError::Count(count))
        } else if index >= count {
            Err(ShardError::Index { index, count })
        } else {
            Ok(Self { index, count })
        }
    }

    /// Which shard this is, from 0.
    #[must_use]
    pub fn index(self) -> u32 {
        self.index
    }

    /// How many shards there are.
    #[must_use]
    pub fn count(self) -> u32 {
        self.count
    }

    /// This shard's pieces. Each gets one of every `count` neighbours, which tend to be alike in
    /// size; which one is drawn by lot, or a pattern in the tree could fall in step with the deal.
    fn deal(self, mut pieces: Vec<Task>) -> impl Iterator<Item = Task> {
        pieces.sort_by(Task::order);
        let (index, count) = (self.index as usize, self.count as usize);
        let (mut random, mut turn) = (Random::new(0), 0);
        pieces
            .into_iter()
            .enumerate()
            .filter_map(move |(number, piece)| {
                if number % count == 0 {
                    turn = random.below(count);
                }
                ((number + turn) % count == index).then_some(piece)
            })
    }
}

impl FromStr for Shard {
    type Err = ShardError;

    fn from_str(text: &str) -> Result<Self, ShardError> {
        let numbers = text
            .split_once('/')
            .and_then(|(index, count)| index.trim().parse().ok().zip(count.trim().parse().ok()));
        let (index, count) = numbers.ok_or_else(|| ShardError::Syntax(text.to_string()))?;
        Self::new(index, count)
    }
}

impl fmt::Display for Shard {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}/{}", self.index, self.count)
    }
}

impl<S: Search> Solver<S> {
    /// A search of one shard of the problem, with no limits.
    ///
    /// This first lays out the top of the tree, about 256 subtrees for each shard.
    ///
    /// ```
    /// use backtrack::{Shard, Solver};
    ///
    /// let halving = backtrack::from_fn(20, |&n| [n - 1, n / 2], |&n| n == 1);
    /// let mut total = 0;
    /// for index in 0..4 {
    ///     total += Solver::for_shard(halving.clone(), Shard::new(index, 4)?).try_count()?;
    /// }
    /// assert_eq!(total, Solver::new(halving).try_count()?);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn for_shard(problem: S, shard: Shard) -> Self {
        let mut solver = Self::new(problem);
        if shard.count > 1 {
            let wanted = (shard.count as usize * PIECES_PER_SHARD).clamp(MIN_PIECES, MAX_PIECES);
            let (subtrees, single_nodes) = plan(&mut solver.walker, wanted);
            solver.walker.unwind();
            solver
                .agenda
                .extend(shard.deal(subtrees).chain(shard.deal(single_nodes)));
            solver.gauge = Gauge::new(solver.agenda.share());
        }
        solver.shard = shard;
        solver
    }
}

impl Default for Shard {
    /// The whole search, 0/1.
    fn default() -> Self {
        Self { index: 0, count: 1 }
    }
}

/// Opens the tree breadth first until it has `wanted` subtrees. Gives those, and the nodes above.
fn plan<S: Search>(walker: &mut Walker<S>, wanted: usize) -> (Vec<Task>, Vec<Task>) {
    let mut open = VecDeque::from([Task::whole_tree()]);
    let (mut ranges, mut single_nodes) = (Vec::new(), Vec::new());
    let mut planned_levels = 0;
    while open.len() + ranges.len() < wanted
        && planned_levels < MAX_PLANNED_LEVELS
        && let Some(node) = open.pop_front()
    {
        walker.load(&node);
        let width = count_children(walker.problem());
        let (above, _) = node.parts();
        let below = |levels: &[Level], unvisited| Task {
            levels: [above, levels].concat(),
            unvisited,
        };
        let room = wanted.min(MAX_PLANNED_LEVELS / node.levels.len()) as u64;
        if width <= room {
            open.extend((0..width).map(|at| below(&[Level::through(at, width), Level::ALL], true)));
        } else {
            let edge = |part| {
                if part == room {
                    u64::MAX
                } else {
                    part * width / room
                }
            };
            let range = |part| Level {
                next: edge(part),
                end: edge(part + 1),
                width,
            };
            ranges.extend((0..room).map(|part| below(&[range(part)], false)));
        }
        planned_levels += (1 + width.min(room) as usize) * node.levels.len();
        single_nodes.push(below(&[Level::NONE], true));
    }
    ranges.extend(open);
    (ranges, single_nodes)
}

fn count_children<S: Search>(problem: &S) -> u64 {
    if !has_children(problem) {
        return 0;
    }
    problem
        .choices()
        .into_iter()
        .take(MAX_COUNTED_CHOICES)
        .count() as u64
}
