//! `--changed`, played as pull requests in a temporary repository.

use super::{RULES, SKILL, library};
use crate::support::{BINARY, Run, Sandbox, repository, skill};

const OLD_FAULT: &str = "Escalate when confidence is below 2.5.";

/// A branch off `base`, which has a finding already.
fn branch() -> Sandbox {
    let sandbox = Sandbox::new(&[
        ("README.md", "# Support\n\nThis library has 3 skills.\n"),
        (SKILL, &skill("triage", OLD_FAULT)),
        ("skills/reply/SKILL.md", &skill("reply", "Write the reply.")),
        ("skills/close/SKILL.md", &skill("close", "Close the ticket.")),
    ]);
    sandbox.commit("Start");
    sandbox.git(&["branch", "base"]);
    sandbox
}

/// The rule and path of each finding of a run that fails.
fn introduced(sandbox: &Sandbox) -> Vec<String> {
    sandbox.commit("Change");
    let report = sandbox.run(&["--changed", "base", "--format", "json"]).exits(1).json();
    let findings = report["findings"].as_array().unwrap().iter();
    findings.map(|found| format!("{} {}", found["rule"], found["path"]).replace('"', "")).collect()
}

#[test]
fn old_findings_pass_even_in_a_file_that_was_edited() {
    let sandbox = branch();
    sandbox.write(SKILL, skill("triage", &format!("Read the ticket.\n\n{OLD_FAULT}")));
    sandbox.commit("Change");
    sandbox.run(&[]).exits(1);
    sandbox.run(&["--changed", "base"]).exits(0).says("no new problems").says("1 known finding");
}

#[test]
fn a_new_threshold_out_of_range_fails() {
    let sandbox = branch();
    sandbox
        .write(SKILL, skill("triage", &format!("Stop if confidence is below 2.7.\n\n{OLD_FAULT}")));
    assert_eq!(introduced(&sandbox), [format!("threshold-range {SKILL}")]);
}

#[test]
fn a_new_skill_that_makes_the_readme_wrong_fails() {
    let sandbox = branch();
    sandbox.write("skills/refund/SKILL.md", skill("refund", "Pay it back."));
    assert_eq!(introduced(&sandbox), ["stale-count README.md"]);
}

#[test]
fn a_repair_on_the_base_since_the_branch_left_it_is_not_held_against_the_branch() {
    let sandbox = branch();
    sandbox.git(&["checkout", "-q", "base"]);
    sandbox.write(SKILL, skill("triage", "Escalate."));
    sandbox.commit("Repair");
    sandbox.git(&["checkout", "-q", "-"]);
    sandbox.run(&["--changed", "base"]).exits(0);
}

#[test]
fn a_library_in_a_folder_that_the_branch_adds_is_all_new() {
    let sandbox = branch();
    sandbox.write("more/caf-lint.toml", RULES);
    sandbox.write(&format!("more/{SKILL}"), skill("triage", "Acme"));
    sandbox.run(&["more", "--changed", "base"]).exits(1).says("Found 1 error");
    sandbox.commit("Add");
    sandbox.run(&["more", "--changed", "HEAD"]).exits(0);
}

#[test]
fn a_file_that_was_unreadable_before_the_branch_is_known() {
    let sandbox = branch();
    sandbox.write("skills/refund/SKILL.md", b"---\nname: refund\ndescription: Caf\xe9\n---\n");
    sandbox.run(&["--changed", "HEAD"]).exits(1).says("unreadable-file");
    sandbox.commit("Add");
    sandbox.run(&["--strict", "--changed", "HEAD"]).exits(0);
}

#[test]
fn a_base_that_git_cannot_find_stops_the_run() {
    branch().run(&["--changed", "origin/main"]).exits(2).says("origin/main");
    library("Acme").run(&["--changed", "main"]).exits(2).says("git");
}

#[cfg(unix)]
#[test]
fn the_actions_script_runs_the_whole_gate() {
    let sandbox = branch();
    let gate = |changed: &str, args: &str| {
        let mut shell = std::process::Command::new("bash");
        shell
            .arg(repository(".github/action/gate.sh"))
            .current_dir(sandbox.root())
            .env_remove("GITHUB_STEP_SUMMARY");
        Run::of(shell.envs([
            ("CAF_LINT", BINARY),
            ("LIBRARY", "."),
            ("CHANGED", changed),
            ("ARGS", args),
        ]))
    };
    gate("", "").exits(1).says("::error title=threshold-range");
    sandbox.run(&["catalog"]).exits(0);
    sandbox.run(&["registry"]).exits(0);
    sandbox.run(&["collapse", "--skills", "reply,close", "--name", "finish"]).exits(0);
    gate("base", "--strict --show-info")
        .exits(0)
        .says("CATALOG.md")
        .says("skills-registry.json")
        .says("collapsed holds");
    sandbox
        .write("skills/reply/SKILL.md", skill("reply", "").replace("one thing", "another thing"));
    gate("base", "--select broken-link").exits(1).says("CATALOG.md is out of date");
}

#[test]
fn before_the_first_commit_everything_is_new() {
    let sandbox = Sandbox::new(&[(SKILL, &skill("triage", OLD_FAULT))]);
    sandbox.git(&["init", "-q"]);
    sandbox.run(&["--changed", "HEAD"]).exits(1).says("threshold-range");
    sandbox.write(SKILL, skill("triage", "Escalate."));
    sandbox.run(&["--changed", "HEAD"]).exits(0);
}

#[test]
fn a_shallow_clone_will_do_as_far_as_it_reaches() {
    let sandbox = branch();
    sandbox.write("skills/reply/notes.md", "Be brief.");
    sandbox.commit("Change");
    sandbox.git(&["clone", "-q", "--depth=1", "--no-local", ".", "shallow"]);
    sandbox.run(&["shallow", "--changed", "HEAD"]).exits(0).says("1 known finding");
    sandbox.run(&["shallow", "--changed", "HEAD~1"]).exits(2).says("git fetch --unshallow");
}

#[test]
fn a_submodule_is_compared_with_the_commit_that_the_base_recorded() {
    let (sandbox, inner) = (branch(), Sandbox::new(&[("SKILL.md", &skill("audit", OLD_FAULT))]));
    inner.commit("Start");
    let source = inner.root().to_str().unwrap();
    sandbox.git(&[
        "-c",
        "protocol.file.allow=always",
        "submodule",
        "-q",
        "add",
        source,
        "skills/audit",
    ]);
    sandbox.commit("Add");
    sandbox.run(&["--changed", "HEAD"]).exits(0).says("no new problems");
    sandbox.write("skills/audit/SKILL.md", skill("audit", "Stop if confidence is below 2.7."));
    sandbox.run(&["--changed", "HEAD"]).exits(1).says("Found 1 error");
}

#[test]
fn a_new_fault_in_a_file_that_a_manifest_names_fails() {
    let sandbox = branch();
    sandbox.write(".claude-plugin/plugin.json", r#"{"name": "desk", "hooks": "./guards.json"}"#);
    sandbox.write("guards.json", r#"{"hooks": {"Stop": [{}]}}"#);
    sandbox.commit("Add");
    sandbox.run(&["--changed", "HEAD"]).exits(0);
    sandbox.write("guards.json", r#"{"hooks": {"Stop": [{}], "PreToolUse": 1}}"#);
    sandbox.run(&["--changed", "HEAD"]).exits(1).says("the whole plugin does not load");
}

#[test]
fn a_removed_skill_is_missed_in_a_plugins_pages_though_a_marketplace_still_offers_it() {
    let entry = r#"{"name": "sort-mail", "source": "./sort-mail", "strict": false}"#;
    let market = format!(r#"{{"name": "desk", "owner": {{"name": "D"}}, "plugins": [{entry}]}}"#);
    let sandbox = Sandbox::new(&[
        (".claude-plugin/marketplace.json", &market),
        ("sort-mail/SKILL.md", &skill("sort-mail", "Sort it.")),
        ("post/.claude-plugin/plugin.json", r#"{"name": "post"}"#),
        ("post/skills/reply/SKILL.md", &skill("reply", "Start with `sort-mail`.")),
        ("post/shared/rounds.md", "Start with `sort-mail`.\n"),
    ]);
    sandbox.commit("Start");
    sandbox.git(&["branch", "base"]);
    std::fs::remove_dir_all(sandbox.path("sort-mail")).unwrap();
    let found = introduced(&sandbox);
    for path in ["post/shared/rounds.md", "post/skills/reply/SKILL.md"] {
        assert!(found.contains(&format!("unknown-skill {path}")), "{found:?}");
    }
}
