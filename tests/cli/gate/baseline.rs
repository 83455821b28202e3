//! Baselines: only new findings fail.

use super::{SKILL, library};
use crate::support::{Sandbox, skill};

const FILE: &str = "caf-lint-baseline.jsonl";
const BODY: &str = "Ask Acme first, within 2 days.\n\nThe price is TBD.";
/// What the first release wrote for `BODY`. It must never be edited.
const VERSION_1: &str = include_str!("baseline-v1.jsonl");

fn recorded() -> Sandbox {
    let sandbox = library(BODY);
    sandbox.run(&["--write-baseline"]).exits(0).says("Recorded 2 findings");
    sandbox
}

#[test]
fn the_first_format_is_read_however_it_was_saved() {
    let sandbox = recorded();
    assert!(sandbox.read(FILE).starts_with("{\"caf-lint-baseline\":2}\n"));
    sandbox.write("known", format!("\u{feff}{}", VERSION_1.trim_end().replace('\n', "\r\n\r\n")));
    sandbox.run(&["--strict", "--baseline", "known"]).exits(0).says("2 known findings");
}

#[test]
fn entries_survive_moved_lines_other_line_ends_and_a_renamed_skill() {
    let sandbox = recorded();
    let body = "New text.\n\nThe price is TBD.\n\n- Ask Acme first, within 3 days.";
    sandbox.write(SKILL, skill("triage", body).replace('\n', "\r\n"));
    sandbox.run(&["--strict", "--baseline"]).exits(0);
    std::fs::remove_dir_all(sandbox.path("skills/triage")).unwrap();
    sandbox.write("skills/intake/SKILL.md", skill("intake", body));
    assert!(!sandbox.run(&["--strict", "--baseline"]).exits(0).stdout.contains("no longer"));
}

#[test]
fn a_copy_of_a_known_fault_is_new_and_so_is_one_in_its_place() {
    let sandbox = recorded();
    sandbox.write("skills/copy/SKILL.md", skill("copy", BODY));
    sandbox.write(SKILL, skill("triage", "Bill Acme.\n\nThe price is TBD.\n\nThe price is TBD."));
    sandbox.run(&["--baseline"]).exits(1).says("2 errors and 2 warnings").says("1 known finding");
}

#[test]
fn entries_that_no_longer_apply_are_reported_and_pruned() {
    let sandbox = recorded();
    sandbox.run(&["--fix", "--baseline"]).exits(0).says("no longer found[old-name] `Acme`");
    assert_eq!(
        sandbox.run(&["--baseline", "--format", "json"]).json()["stale_baseline"][0]["rule"],
        "old-name"
    );
    sandbox.write("README.md", "Acme");
    sandbox.run(&["--prune-baseline"]).exits(1).says("Removed 1 finding");
    assert!(!sandbox.read(FILE).contains("old-name") && sandbox.read(FILE).contains("unfinished"));
}

#[test]
fn a_narrow_run_keeps_the_entries_it_did_not_look_for() {
    let sandbox = recorded();
    let whole = sandbox.read(FILE);
    sandbox.write("README.md", "Fine.");
    sandbox.run(&["--select", "old-name", "--prune-baseline"]).exits(0);
    sandbox.run(&["README.md", "--write-baseline"]).exits(0);
    assert_eq!(sandbox.read(FILE), whole);
}

#[test]
fn two_branches_that_each_repair_a_skill_merge() {
    let sandbox = library("Fine.");
    for name in ["a", "b", "c"] {
        sandbox.write(&format!("skills/{name}/SKILL.md"), skill(name, "Acme"));
    }
    sandbox.run(&["--write-baseline"]).exits(0);
    sandbox.commit("Start");
    sandbox.git(&["tag", "start"]);
    for name in ["a", "c"] {
        sandbox.git(&["checkout", "-q", "-b", name, "start"]);
        sandbox.run(&[&format!("skills/{name}"), "--fix", "--prune-baseline"]).exits(0);
        sandbox.commit(name);
    }
    sandbox.git(&["merge", "-q", "--no-edit", "a"]);
    assert_eq!(sandbox.read(FILE).lines().count(), 2);
    sandbox.run(&["--baseline"]).exits(0).says("1 known finding");
}

#[test]
fn a_file_that_cannot_be_understood_is_refused_and_nothing_changes() {
    let cases = [
        (VERSION_1.replacen(":1}", ":3}", 1), "has format 3"),
        (format!("{VERSION_1}<<<<<<< HEAD\n"), "After a merge conflict"),
        ("# Notes\n".to_owned(), "not a caf-lint baseline"),
    ];
    for (text, cause) in cases {
        let sandbox = library(BODY);
        sandbox.write(FILE, text);
        let before = sandbox.contents();
        sandbox.run(&["--fix", "--write-baseline"]).exits(2).says(cause);
        assert_eq!(sandbox.contents(), before);
    }
    library(BODY).run(&["--baseline"]).exits(2).says("--write-baseline makes one");
    library(BODY).run(&["--baseline", "skills"]).exits(2).says("go before the option");
}
