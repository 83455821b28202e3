//! Faults that only a real process can meet. The rest are injected in `src/change/tests.rs`.
#![cfg(unix)]

use std::process::Command;

use crate::migrate::{Library, texts};
use crate::support::{BINARY, Run, Sandbox};

/// Migrates with files limited to one block.
fn migrate_within_a_limit(sandbox: &Sandbox, on_signal: &str) -> Run {
    let script =
        format!("trap '{on_signal}' XFSZ; ulimit -c 0; ulimit -f 1; exec \"$0\" migrate --shift 1");
    Run::of(Command::new("sh").args(["-c", &script, BINARY]).current_dir(sandbox.root()))
}

#[test]
fn a_full_disk_changes_nothing() {
    let sandbox = Library::flat(1).sandbox();
    let before = texts(&sandbox);
    migrate_within_a_limit(&sandbox, "").exits(2).says("Nothing was changed");
    assert_eq!(texts(&sandbox), before);
}

#[test]
fn the_run_after_a_kill_clears_up_and_succeeds() {
    let sandbox = Library::flat(1).sandbox();
    migrate_within_a_limit(&sandbox, "-").exits(-1);
    assert!(texts(&sandbox).keys().any(|path| path.starts_with(".caf-lint-journal-")));
    sandbox.run(&["migrate", "--shift", "1", "--unsafe-fixes"]).exits(0);
    assert_eq!(texts(&sandbox), texts(&Library::flat(2).sandbox()));
}
