//! Why a reader gives no answer.

use crate::Stopped;
use crate::go::{self, Point};

/// Why a [`Reader`](super::Reader) has no answer to give.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// The target is not on this board.
    #[error("{}", go::Error::OffBoard(*.0))]
    OffBoard(Point),
    /// No stone is on the target.
    #[error("the point is empty: there is no chain to read")]
    Empty,
    /// A limit was reached. It says nothing about the chain.
    #[error("the reading was {0}")]
    Stopped(#[from] Stopped),
}
