//! What people expect of any command line.

use std::io::{BufRead, BufReader};
use std::process::Stdio;

use super::{SKILL, library};
use crate::support::{Sandbox, skill};

#[test]
fn help_version_completions_and_the_schema_need_no_library() {
    let sandbox = Sandbox::new(&[]);
    sandbox.run(&["--help"]).exits(0).says("Checks a library").says("Examples: caf-lint skills/");
    sandbox.run(&["--version"]).exits(0).says(env!("CARGO_PKG_VERSION"));
    sandbox.run(&["completions", "bash"]).exits(0).says("--write-baseline");
    assert_eq!(sandbox.run(&["schema"]).json()["properties"]["custom"]["type"], "array");
}

#[test]
fn explain_knows_the_librarys_own_rules() {
    let sandbox = library("Fine.");
    sandbox
        .run(&["explain"])
        .exits(0)
        .says("phase-drift")
        .says("old-name error safe fix the client has a new name");
    sandbox.run(&["explain", "unfinished"]).exits(0).says("this is not finished");
    sandbox.run(&["explain", "unfinishd"]).exits(2).says("Did you mean `unfinished`?");
}

#[test]
fn a_closed_pipe_ends_a_run_quietly() {
    let sandbox = library("TBD");
    for args in [&["check"][..], &["--format", "junit"], &["completions", "zsh"], &["--watch"]] {
        let (reader, writer) = std::io::pipe().unwrap();
        drop(reader);
        let output = sandbox.command(args).stdout(writer).output().unwrap();
        assert!(output.status.success() && output.stderr.is_empty(), "{args:?}: {output:?}");
    }
}

#[test]
fn watch_checks_again_after_a_save() {
    let sandbox = library("Fine.");
    let mut child =
        sandbox.command(&["--watch"]).stdout(Stdio::piped()).stderr(Stdio::null()).spawn().unwrap();
    let (sender, lines) = std::sync::mpsc::channel();
    let stdout = BufReader::new(child.stdout.take().unwrap());
    std::thread::spawn(move || {
        stdout.lines().map_while(Result::ok).try_for_each(|line| sender.send(line))
    });
    let prints = |text: &str| {
        let next = || lines.recv_timeout(std::time::Duration::from_secs(60)).ok();
        std::iter::from_fn(next).any(|line| line.contains(text))
    };
    let at_first = prints("Found no problems");
    sandbox.write(SKILL, skill("triage", "Acme"));
    let after_saving = prints("Found 1 error");
    child.kill().and_then(|()| child.wait()).unwrap();
    assert!(at_first && after_saving);
}
