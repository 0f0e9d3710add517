//! Writing a file whole or not at all.

use std::fs::{self, File, Metadata};
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::process;
use std::sync::atomic::{AtomicU32, Ordering};

/// As many as Linux follows.
const MAX_LINKS: usize = 40;

/// Like [`fs::write`], but a crash or a full disk leaves the old file or the new one whole.
///
/// It writes a draft beside the file, syncs it, renames it, and syncs the folder.
/// It writes through a link, and keeps the mode of a file that it replaces. A pipe or a device is
/// simply written to.
///
/// ```no_run
/// backtrack::write_atomically("best.txt", "0 1 4 9 11\n")?;
/// # Ok::<(), std::io::Error>(())
/// ```
///
/// # Errors
///
/// If the file cannot be written, or a draft of it cannot be made in the same folder.
pub fn write_atomically(path: impl AsRef<Path>, contents: impl AsRef<[u8]>) -> io::Result<()> {
    let (path, contents) = (path.as_ref(), contents.as_ref());
    match plain_file(path) {
        Ok(_) => replace(path, contents),
        Err(_) => fs::write(path, contents),
    }
}

/// Writes a file whole or not at all, even if the power fails. Links to it and its mode are kept.
pub(crate) fn replace(path: &Path, contents: &[u8]) -> io::Result<()> {
    static DRAFTS: AtomicU32 = AtomicU32::new(0);
    let old = plain_file(path)?;
    let target = link_target(path);
    let mut draft = target.clone().into_os_string();
    let number = DRAFTS.fetch_add(1, Ordering::Relaxed);
    draft.push(format!(".{}-{number}.tmp", process::id()));
    let write = || {
        let mut file = File::create(&draft)?;
        if let Some(old) = old {
            file.set_permissions(old.permissions())?;
        }
        file.write_all(contents)?;
        file.sync_all()
    };
    write()
        .and_then(|()| fs::rename(&draft, &target))
        .inspect_err(|_| drop(fs::remove_file(&draft)))?;
    // The new name is durable once its folder is. Some systems cannot open or sync a folder.
    let _ = File::open(target.with_file_name(".")).and_then(|folder| folder.sync_all());
    Ok(())
}

/// `None` if there is no file. All but a plain one is refused: opening a pipe would block, and renaming
/// would put a file in the place of a device.
pub(crate) fn plain_file(path: &Path) -> io::Result<Option<Metadata>> {
    match fs::metadata(path) {
        Ok(metadata) if metadata.is_file() => Ok(Some(metadata)),
        Ok(_) => Err(io::Error::other("it is not a plain file")),
        Err(error) if error.kind() == io::ErrorKind::NotFound => Ok(None),
        Err(error) => Err(error),
    }
}

/// Where a chain of links ends. Unlike `canonicalize`, this needs no file to be there.
fn link_target(path: &Path) -> PathBuf {
    let mut path = path.to_owned();
    for _ in 0..MAX_LINKS {
        let Ok(link) = fs::read_link(&path) else {
            break;
        };
        path.pop();
        path.push(link);
    }
    path
}
