//! Keeping a checkpoint in a file.

use std::fs::{self, File};
use std::io::{self, Read, Write};
use std::path::Path;
use std::process;
use std::sync::atomic::{AtomicU32, Ordering};

use super::{Checkpoint, CheckpointError};

impl Checkpoint {
    /// Writes the file atomically: whenever the process dies, the old checkpoint or the new one is
    /// there whole.
    ///
    /// # Errors
    ///
    /// If the file cannot be written, or would be too large to load.
    pub fn save(&self, path: impl AsRef<Path>) -> Result<(), CheckpointError> {
        let (path, text) = (path.as_ref(), self.to_string());
        if text.len() > Self::MAX_BYTES {
            return Err(CheckpointError::TooLarge);
        }
        replace(path, &text).map_err(|source| CheckpointError::Io {
            path: path.to_owned(),
            source,
        })
    }

    /// Reads a file written by [`save`](Self::save), or gives `None` if there is no such file.
    ///
    /// # Errors
    ///
    /// If the file cannot be read, is not a whole and unaltered checkpoint, or is in a newer format.
    pub fn load(path: impl AsRef<Path>) -> Result<Option<Self>, CheckpointError> {
        let (path, mut bytes) = (path.as_ref(), Vec::new());
        match File::open(path).and_then(|file| {
            file.take(Self::MAX_BYTES as u64 + 1)
                .read_to_end(&mut bytes)
        }) {
            Ok(_) => Self::decode(&bytes).map(Some),
            Err(error) if error.kind() == io::ErrorKind::NotFound => Ok(None),
            Err(source) => Err(CheckpointError::Io {
                path: path.to_owned(),
                source,
            }),
        }
    }
}

fn replace(path: &Path, text: &str) -> io::Result<()> {
    static DRAFTS: AtomicU32 = AtomicU32::new(0);
    // Renaming would put a plain file in the place of a link or a device.
    let path = fs::canonicalize(path).unwrap_or_else(|_| path.to_owned());
    if path.exists() && !path.is_file() {
        return Err(io::Error::other("it is not a plain file"));
    }
    let mut draft = path.clone().into_os_string();
    draft.push(format!(
        ".{}-{}.tmp",
        process::id(),
        DRAFTS.fetch_add(1, Ordering::Relaxed)
    ));
    File::create(&draft)
        .and_then(|mut file| {
            file.write_all(text.as_bytes())
                .and_then(|()| file.sync_all())
        })
        .and_then(|()| fs::rename(&draft, &path))
        .inspect_err(|_| drop(fs::remove_file(&draft)))
}
