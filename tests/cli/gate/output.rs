//! What `check` prints for people, and its JSON.

use serde_json::json;

use super::{RULES, SKILL, library};

#[test]
fn full_shows_the_line_the_evidence_the_edit_and_a_summary() {
    let expected = "\
error[old-name]: the client has a new name
  ┌─ skills/triage/SKILL.md:6:5
  │
6 │ Ask Acme first.
  │     ^^^^
  │
  ┌─ caf-lint.toml:3:6
  │
3 │ id = 'old-name'
  │      ---------- the team's rule
  │
  = fix: write `Apex`
    - Ask Acme first.
    + Ask Apex first.

rule      found  safe fix  unsafe fix
old-name      1         1           0

Found 1 error in 1 skill (2 files).
--fix repairs 1.
";
    assert_eq!(library("Ask Acme first.").run(&[]).exits(1).stdout, expected);
}

#[test]
fn fix_says_what_it_changed_and_what_is_left() {
    library("Acme, TBD.")
        .run(&["--fix", "--format", "concise"])
        .exits(0)
        .says("SKILL.md:6:7: warning[unfinished] this is not finished")
        .says("SKILL.md:6: fixed[old-name] write `Apex` (was `Acme`)")
        .says("Fixed 1 finding in 1 file. Left: 1 warning in 1 skill");
    let report = library("Acme, TBD.").run(&["--fix", "--format", "json"]).json();
    let fixed = json!({"rule": "old-name", "path": SKILL, "line": 6, "was": "Acme", "description": "write `Apex`"});
    assert_eq!(report["fixed"], json!([fixed]));
    assert_eq!(report["findings"][0]["end_column"], 10);
}

#[test]
fn a_piped_patch_is_exact_and_its_counts_go_to_standard_error() {
    let run = library("Acme \x1b[1m\u{202e} TBD")
        .run(&["--diff", "--select", "old-name,unfinished"])
        .exits(1);
    assert!(run.stdout.ends_with("+Apex \x1b[1m\u{202e} TBD\n"), "{}", run.stdout);
    assert_eq!(run.stderr, "Would fix 1 finding in 1 file and leave 1 warning.\n");
}

#[test]
fn statistics_count_by_rule_without_the_findings() {
    let run = library("TBD Acme TBD").run(&["--statistics"]).exits(1);
    assert!(!run.stdout.contains(SKILL));
    run.says("unfinished 2 0 0 old-name 1 1 0");
}

#[test]
fn a_huge_line_is_shown_through_a_window_at_its_true_column() {
    let padding = "é ".repeat(50_000);
    let run = library(&format!("{padding}Acme{padding}")).run(&[]).exits(1);
    assert!(run.stdout.len() < 1500, "{}", run.stdout);
    run.says("SKILL.md:6:100001").says("│ …").says("é Apexé");
}

#[test]
fn no_format_lets_an_escape_or_a_direction_override_through() {
    let words = "\x1b[2J\x07\u{9b}\u{202e}";
    let sandbox = library(&format!("Acme {words}"));
    sandbox.write(
        "caf-lint.toml",
        RULES.replace("'the client has a new name'", r#""\u001b[2J\u0007\u009b\u202e""#),
    );
    for format in ["full", "concise", "json", "sarif", "github", "markdown", "junit", "bitbucket"] {
        let run = sandbox.run(&["--format", format]).exits(1);
        assert!(!run.stdout.contains(['\x1b', '\x07', '\u{9b}', '\u{202e}']), "{}", run.stdout);
        run.says("\\u202e");
    }
}

#[test]
fn a_fatal_error_lets_no_escape_through() {
    let sandbox = library("Text.");
    sandbox.write("caf-lint.toml", "\"\\u001b[2J\" = 1 # \u{202e}\n");
    let run = sandbox.run(&[]).exits(2).says("unknown key");
    assert!(!run.stderr.contains(['\x1b', '\u{202e}']), "{}", run.stderr);
}
