//! Keeping a checkpoint in a file.

use std::fs::File;
use std::io::{self, Read};
use std::path::Path;

use super::{Checkpoint, CheckpointError};
use crate::util::file;

impl Checkpoint {
    /// Writes the file atomically: whenever the process dies, the old checkpoint or the new one is
    /// there whole. It writes through a link, and keeps the mode of a file that it replaces.
    ///
    /// ```no_run
    /// let stairs = backtrack::from_fn(0, |&n| (n + 1..=n + 2).filter(|&n| n <= 20), |&n| n == 20);
    /// backtrack::Solver::new(stairs).checkpoint("20 stairs").save("stairs.json")?;
    /// # Ok::<(), backtrack::CheckpointError>(())
    /// ```
    ///
    /// # Errors
    ///
    /// If the file cannot be written, is not a plain file, or would be too large to load.
    pub fn save(&self, path: impl AsRef<Path>) -> Result<(), CheckpointError> {
        let (path, text) = (path.as_ref(), self.to_string());
        if text.len() > Self::MAX_BYTES {
            return Err(CheckpointError::TooLarge);
        }
        file::replace(path, text.as_bytes()).map_err(failure_at(path))
    }

    /// Reads a file written by [`save`](Self::save), or gives `None` if there is no such file.
    ///
    /// ```
    /// let stairs = backtrack::from_fn(0, |&n| (n + 1..=n + 2).filter(|&n| n <= 20), |&n| n == 20);
    /// let mut solver = match backtrack::Checkpoint::load("stairs.json")? {
    ///     Some(checkpoint) => backtrack::Solver::resume(stairs, "20 stairs", &checkpoint)?,
    ///     None => backtrack::Solver::new(stairs),
    /// };
    /// assert_eq!(solver.try_count()?, 10_946);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    ///
    /// If the file cannot be read, is not a whole and unaltered checkpoint, or is in a newer format.
    pub fn load(path: impl AsRef<Path>) -> Result<Option<Self>, CheckpointError> {
        let path = path.as_ref();
        if file::plain_file(path).map_err(failure_at(path))?.is_none() {
            return Ok(None);
        }
        let (mut bytes, most) = (Vec::new(), Self::MAX_BYTES as u64 + 1);
        let read = |file: File| file.take(most).read_to_end(&mut bytes);
        File::open(path).and_then(read).map_err(failure_at(path))?;
        Self::decode(&bytes).map(Some)
    }
}

fn failure_at(path: &Path) -> impl FnOnce(io::Error) -> CheckpointError {
    let path = path.to_owned();
    |source| CheckpointError::Io { path, source }
}
