//! The folder in which the hooks and the model keep their own files. Nothing here is part of a library.

use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::time::Duration;

use sha2::{Digest, Sha256};

pub(super) const DAY: Duration = Duration::from_secs(24 * 60 * 60);

/// The folder `name` in the plugin's data folder, else in the user's state folder.
pub(super) fn folder(name: &str) -> Option<PathBuf> {
    let base = variable("CLAUDE_PLUGIN_DATA")
        .or_else(|| variable("XDG_STATE_HOME"))
        .or_else(|| variable("LOCALAPPDATA"))
        .or_else(|| Some(std::env::home_dir()?.join(".local/state")))?;
    let folder = base.join("caf-lint").join(name);
    std::fs::create_dir_all(&folder).ok().map(|()| folder)
}

/// The absolute path in an environment variable.
pub(super) fn variable(name: &str) -> Option<PathBuf> {
    std::env::var_os(name).map(PathBuf::from).filter(|path| path.is_absolute())
}

/// A name for `parts` that is safe as a file's and gives nothing of them away.
pub(super) fn digest(parts: &[&[u8]]) -> String {
    let mut hasher = Sha256::new();
    for part in parts {
        hasher.update(part);
        hasher.update([0]);
    }
    hasher.finalize().iter().take(12).map(|byte| format!("{byte:02x}")).collect()
}

pub(super) fn bytes(path: &Path) -> &[u8] {
    path.as_os_str().as_encoded_bytes()
}

/// Replaces `path` in one step, with a file that only the user can read.
pub(super) fn write(path: &Path, parts: &[&str]) -> io::Result<()> {
    let mut file = tempfile::NamedTempFile::new_in(path.parent().unwrap_or(path))?;
    parts.iter().try_for_each(|part| file.write_all(part.as_bytes()))?;
    file.persist(path)?;
    Ok(())
}

pub(super) fn is_older(path: &Path, age: Duration) -> bool {
    let elapsed = || path.metadata().ok()?.modified().ok()?.elapsed().ok();
    elapsed().is_some_and(|elapsed| elapsed > age)
}

/// Removes the files in `folder` that were last written more than `age` ago.
pub(super) fn expire(folder: &Path, age: Duration) {
    for entry in folder.read_dir().into_iter().flatten().flatten() {
        if is_older(&entry.path(), age) {
            let _ = std::fs::remove_file(entry.path());
        }
    }
}
