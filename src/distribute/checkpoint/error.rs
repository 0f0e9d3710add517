//! Why a checkpoint is refused.

use std::io;
use std::path::PathBuf;

use super::Checkpoint;

/// Why a [`Checkpoint`] could not be saved, read or resumed.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum CheckpointError {
    /// The file could not be read or written.
    #[error("cannot use the checkpoint file {}: {source}", path.display())]
    #[non_exhaustive]
    Io {
        /// The file.
        path: PathBuf,
        /// What the system said.
        source: io::Error,
    },
    /// The text is longer than [`Checkpoint::MAX_BYTES`].
    #[error("the checkpoint is larger than {} bytes", Checkpoint::MAX_BYTES)]
    TooLarge,
    /// The text ends too soon.
    #[error("the checkpoint is cut short")]
    CutShort,
    /// The text does not have a checkpoint's form.
    #[error("not a checkpoint: {0}")]
    Malformed(String),
    /// The contents do not match the checksum.
    #[error("the checkpoint has been altered: its checksum does not match")]
    Altered,
    /// It was written in this later version of the format.
    #[error("the checkpoint is in format version {}, newer than this program's {}", .0, Checkpoint::VERSION)]
    NewerVersion(u64),
    /// It was made under another name.
    #[error("the checkpoint is for {saved:?}, not {wanted:?}")]
    #[non_exhaustive]
    OtherName {
        /// The name in the checkpoint.
        saved: String,
        /// The name given to resume it.
        wanted: String,
    },
    /// It was made by another kind of search, such as a `Solver`'s given to an `Optimizer`.
    #[error(
        "the checkpoint is for another kind of search, which asks another question of the problem"
    )]
    OtherQuestion,
    /// The name is right, but the problem lacks the saved nodes. Only those are compared, so this
    /// cannot catch every other problem: the name must.
    #[error(
        "the checkpoint has this problem's name, but not its choices: has its size or code changed?"
    )]
    OtherProblem,
}
