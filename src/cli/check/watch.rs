//! Checks again whenever a library changes.

use std::io::{self, IsTerminal};
use std::path::PathBuf;
use std::sync::mpsc;
use std::time::Duration;

use crate::cli::shared::{self, Outcome};
use crate::error::{Error, Result};
use crate::workspace::watch;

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
    let _watcher = watch(roots, move |paths| drop(sender.send(paths)))?;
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
