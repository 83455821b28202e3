//! What `check` prints for people, and its JSON.

use crate::support::{Sandbox, skill};

const UNUSED: &str = "<!-- caf-lint: ignore broken-link -->";

fn library(body: &str) -> Sandbox {
    Sandbox::new(&[("skills/triage/SKILL.md", &skill("triage", body))])
}

#[test]
fn a_huge_line_is_shown_through_a_window_at_its_true_column() {
    let padding = "é ".repeat(50_000);
    let run = library(&format!("{padding}{UNUSED}{padding}")).run(&[]).exits(0);
    assert!(run.stdout.len() < 1000, "{}", run.stdout);
    run.says("SKILL.md:6:100023").says("│ …").says("^^^^^^^^^^^");
}

#[test]
fn no_format_lets_an_escape_or_a_direction_override_through() {
    let sandbox = library("Text \x1b[2J\u{9b} <!-- caf-lint: ignore \x1b]0;x\x07\u{202e}y -->");
    for format in ["full", "concise", "json"] {
        let run = sandbox.run(&["--format", format]);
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
