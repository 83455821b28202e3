//! What collapse refuses, always leaving everything as it was.

use super::{collapsed_garden, edit, garden};
use crate::support::Sandbox;

#[track_caller]
fn refuses(sandbox: &Sandbox, args: &[&str], reason: &str) {
    let before = sandbox.contents();
    sandbox.run(&[&["collapse"], args].concat()).exits(2).says(reason);
    assert_eq!(sandbox.contents(), before);
}

#[test]
fn drift_within_the_scope() {
    let sandbox = garden();
    edit(&sandbox, "skills/1-1-soil-tester/SKILL.md", "0.7", "2.7");
    refuses(&sandbox, &["--phase", "1"], "caf-lint --fix");
    sandbox.run(&["collapse", "--phase", "2"]).exits(0);
}

#[test]
fn names_that_the_library_does_not_have() {
    let sandbox = garden();
    refuses(&sandbox, &["--phase", "9"], "1 (Sowing) and 2 (Harvest)");
    refuses(&sandbox, &["--skills", "1-1-soil-testr", "--name", "x"], "`1-1-soil-tester`?");
    refuses(
        &sandbox,
        &["--skills", "1-1-soil-tester", "--name", "../x"],
        "cannot be a skill's name",
    );
    refuses(&sandbox, &["--check"], "has no ledger.json");
}

#[test]
fn a_folder_that_is_not_ours() {
    let sandbox = garden();
    sandbox.write("notes/todo.txt", "Mine.");
    refuses(&sandbox, &["--all", "--force", "--out", "notes"], "todo.txt");
    for out in [".", "..", "docs", "skills", "skills/new", "skills/1-1-soil-tester/new"] {
        refuses(&sandbox, &["--all", "--force", "--out", out], "overlaps");
    }
}

#[test]
fn a_ledger_cannot_name_files_outside_its_folder() {
    let sandbox = collapsed_garden();
    let stray = "\"files\": {\"../docs/phases.md\": \"0\",";
    edit(&sandbox, "collapsed/ledger.json", "\"files\": {", stray);
    sandbox.run(&["collapse", "--all", "--force"]).exits(0);
    assert!(sandbox.path("docs/phases.md").exists());
}

#[cfg(unix)]
#[test]
fn links_that_lead_outside() {
    use std::os::unix::fs::symlink;
    let (sandbox, outside) = (garden(), Sandbox::new(&[("private.txt", "Private.")]));
    symlink(outside.root(), sandbox.path("collapsed")).unwrap();
    refuses(&sandbox, &["--all"], "symbolic link");
    symlink(outside.path("private.txt"), sandbox.path("skills/m-1-head-gardener/a.txt")).unwrap();
    refuses(&sandbox, &["--all", "--out", "other"], "leads outside");

    let (sandbox, outside) = (garden(), Sandbox::new(&[("SKILL.md", "Private.")]));
    symlink(outside.root(), sandbox.path("skills/borrowed")).unwrap();
    refuses(&sandbox, &["--all"], "leads outside");
    refuses(&sandbox, &["--phase", "1"], "leads outside");
    sandbox.run(&["package", "--no-collapse"]).exits(2).says("leads outside");
}

#[test]
fn frontmatter_that_merging_would_drop() {
    for (from, to, rule) in [
        ("\n", "\r", "unreadable-file"),
        ("description:", "tools: [Read\ndescription:", "invalid-frontmatter"),
    ] {
        let sandbox = garden();
        edit(&sandbox, "skills/1-1-soil-tester/SKILL.md", from, to);
        refuses(&sandbox, &["--all"], rule);
    }
}
