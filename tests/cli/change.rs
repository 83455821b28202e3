//! Faults that only a real process can meet. The rest are injected in `src/change/tests.rs`.
#![cfg(unix)]

use std::process::Command;

use crate::migrate::shop::{BREAD, CAKE, shop};
use crate::migrate::{Library, texts};
use crate::support::{BINARY, Run, Sandbox, skill};

/// Runs with files limited to one block.
fn within_a_limit(sandbox: &Sandbox, command: &str, on_signal: &str) -> Run {
    let script =
        format!("trap '{on_signal}' XFSZ; ulimit -c 0; ulimit -f 1; exec \"$0\" {command}");
    Run::of(Command::new("sh").args(["-c", &script, BINARY]).current_dir(sandbox.root()))
}

#[test]
fn a_full_disk_changes_nothing() {
    let sandbox = Library::flat(1).sandbox();
    let before = texts(&sandbox);
    within_a_limit(&sandbox, "migrate --shift 1", "").exits(2).says("Nothing was changed");
    assert_eq!(texts(&sandbox), before);
}

#[test]
fn the_run_after_a_kill_clears_up_and_succeeds() {
    let sandbox = Library::flat(1).sandbox();
    within_a_limit(&sandbox, "migrate --shift 1", "-").exits(-1);
    assert!(texts(&sandbox).keys().any(|path| path.starts_with(".caf-lint-journal-")));
    sandbox.run(&["migrate", "--shift", "1", "--unsafe-fixes"]).exits(0);
    assert_eq!(texts(&sandbox), texts(&Library::flat(2).sandbox()));
}

#[test]
fn no_reorganisation_is_left_half_done() {
    let library = || {
        let sandbox = shop(BREAD, CAKE);
        let badge = "![Version](https://img.example.com/badge/version-1.2.0-blue)";
        let cited = "Repeat Step 2 of `shape-loaf`.";
        sandbox.write("README.md", format!("{}\n{badge}\n\n{cited}\n", sandbox.read("README.md")));
        let steps = skill("shape-loaf", "## Step 1: Roll\n\n## Step 2: Tuck");
        sandbox.write("plugins/bread/skills/shape-loaf/SKILL.md", steps);
        sandbox
    };
    for command in [
        "migrate --remove pipe-icing",
        "migrate --merge pipe-icing=whip-cream",
        "migrate --move pipe-icing=plugins/bread/skills/pipe-icing",
        "migrate --steps shape-loaf --insert 2",
        "release 1.3.0",
    ] {
        let (sandbox, undisturbed) = (library(), library());
        within_a_limit(&sandbox, command, "").exits(2);
        assert_eq!(texts(&sandbox), texts(&undisturbed), "{command}");
        within_a_limit(&sandbox, command, "-").exits(-1);
        for it in [&sandbox, &undisturbed] {
            it.run(&command.split(' ').collect::<Vec<_>>()).exits(0);
        }
        assert_eq!(texts(&sandbox), texts(&undisturbed), "{command}");
    }
}
