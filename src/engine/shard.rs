//! The name of one part of a search.

use alloc::string::{String, ToString};
use core::fmt;
use core::str::FromStr;

/// One of several parts of a search, which together hold every node exactly once.
///
/// Which part a node is in depends on the problem alone. It reads and prints as `index/count`.
///
/// ```
/// use backtrack::Shard;
///
/// let shard: Shard = "2/8".parse()?;
/// assert_eq!((shard.index(), shard.count()), (2, 8));
/// assert!(Shard::new(8, 8).is_err());
/// # Ok::<(), backtrack::ShardError>(())
/// ```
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
}

impl FromStr for Shard {
    type Err = ShardError;

    fn from_str(text: &str) -> Result<Self, ShardError> {
        let refusal = || ShardError::Syntax(text.to_string());
        let number = |part: &str| part.trim().parse().map_err(|_| refusal());
        let (index, count) = text.split_once('/').ok_or_else(refusal)?;
        Self::new(number(index)?, number(count)?)
    }
}

impl fmt::Display for Shard {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}/{}", self.index, self.count)
    }
}

impl Default for Shard {
    /// The whole search, 0/1.
    fn default() -> Self {
        Self { index: 0, count: 1 }
    }
}
