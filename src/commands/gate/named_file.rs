//! Files that are named on the command line: baselines and reports.

use std::path::{Component, Path};

use crate::change::ChangeSet;
use crate::error::{Error, Result};
use crate::paths;

/// An empty change set that can hold the file or folder at `path`, and its name in that set. A
/// path below the current folder is held to that folder, so that a link which a pull request put
/// in its way cannot lead the write elsewhere.
pub fn locate(path: &Path) -> Result<(ChangeSet, String)> {
    let Some((parent, name)) = path.parent().zip(path.file_name()) else {
        return Err(
            Error::io("use", path, "it has no name of its own").help("End the path with a name.")
        );
    };
    if path.components().all(|part| matches!(part, Component::Normal(_) | Component::CurDir)) {
        return Ok((ChangeSet::new("."), paths::slashed(path)));
    }
    Ok((ChangeSet::new(parent), name.to_string_lossy().into_owned()))
}
