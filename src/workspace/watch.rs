//! Tells when a library changes on disk.

use std::path::{Path, PathBuf};

use notify::event::ModifyKind;
use notify::{Event, EventKind, RecommendedWatcher, RecursiveMode, Watcher};

use crate::error::{Error, Result};
use crate::wording::is_any;

/// Calls `changed` with the paths of each change that matters, until the result is dropped.
pub fn watch<'a>(
    roots: impl IntoIterator<Item = &'a PathBuf>,
    changed: impl Fn(Vec<PathBuf>) + Send + 'static,
) -> Result<RecommendedWatcher> {
    let forward = move |event: notify::Result<Event>| {
        if let Some(event) = event.ok().filter(matters) {
            changed(event.paths);
        }
    };
    let mut watcher = notify::recommended_watcher(forward)
        .map_err(|error| Error::new(format!("cannot watch files: {error}")))?;
    for root in roots {
        watcher
            .watch(root, RecursiveMode::Recursive)
            .map_err(|error| Error::io("watch", root, error))?;
    }
    Ok(watcher)
}

/// Any file can be a link's target, so its coming or going matters. Its content matters only if
/// it is read, which also keeps a log of this command's own output from setting it off.
fn matters(event: &Event) -> bool {
    let is_read = |path: &Path| {
        let extension = path.extension().unwrap_or_default().to_string_lossy();
        is_any(&extension, &["md", "json", "jsonl", "toml"]) || path.ends_with(".gitignore")
    };
    let mut paths = event.paths.iter().filter(|path| path.iter().all(|name| name != ".git"));
    match event.kind {
        EventKind::Access(_) => false,
        EventKind::Create(_) | EventKind::Remove(_) | EventKind::Modify(ModifyKind::Name(_)) => {
            paths.next().is_some()
        }
        _ => event.need_rescan() || paths.any(|path| is_read(path)),
    }
}
