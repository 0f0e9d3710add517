//! Why a board, a placement or a diagram was refused.

/// Why a board or a placement was refused.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// The board is past a stated limit.
    #[error("a board of size {size} is too large: the limit is {max}")]
    TooLarge {
        /// The size asked for.
        size: usize,
        /// The largest size allowed.
        max: usize,
    },
}
