//! Checks again whenever a library changes.

use std::io::{self, IsTerminal};
use std::path::{Path, PathBuf};
use std::sync::mpsc;
use std::time::Duration;

use notify::event::ModifyKind;
use notify::{Event, EventKind, RecursiveMode, Watcher};

use crate::cli::shared::{self, Outcome};
use crate::error::{Error, Result};
use crate::wording::is_any;

/// An editor's save and a checkout are bursts of events, so a run waits for this much quiet.
const QUIET: Duration = Duration::from_millis(100);
const CLEAR_SCREEN: &str = "\x1b[2J\x1b[H";

/// Runs until it is interrupted or nobody reads its output. A run that fails does not end it,
/// since the next save may be the repair.
pub fn run<'a>(
    roots: impl Iterator<Item = &'a PathBuf>,
    check: impl Fn() -> Result<Outcome>,
) -> Result<Outcome> {
    let (sender, changes) = mpsc::channel();
    let forward = move |event: notify::Result<Event>| {
        if event.is_ok_and(|event| matters(&event)) {
            let _ = sender.send(());
        }
    };
    let mut watcher = notify::recommended_watcher(forward)
        .map_err(|error| Error::new(format!("cannot watch files: {error}")))?;
    for root in roots {
        watcher
            .watch(root, RecursiveMode::Recursive)
            .map_err(|error| Error::io("watch", root, error))?;
    }
    loop {
        if io::stdout().is_terminal() {
            shared::output(|out| out.write_all(CLEAR_SCREEN.as_bytes()))?;
        }
        if let Err(error) = check() {
            shared::complain(&error);
        }
        if shared::is_pipe_closed() {
            return Ok(Outcome::Done);
        }
        shared::note("Watching for changes. Ctrl-C stops.");
        changes.recv().map_err(|_| Error::new("the file watcher stopped"))?;
        while changes.recv_timeout(QUIET).is_ok() {}
    }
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
