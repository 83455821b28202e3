//! The formats for CI.

use serde_json::json;

use super::{RULES, SKILL, library};
use crate::support::{Run, Sandbox, skill};

/// A library whose one finding has `message`, given as a TOML string.
fn saying(message: &str) -> Sandbox {
    let sandbox = library("Acme");
    sandbox.write("caf-lint.toml", RULES.replace("'the client has a new name'", message));
    sandbox
}

#[test]
fn sarif_has_the_rule_the_evidence_and_the_fix() {
    let sandbox = library("<!-- caf-lint: ignore old-name -->\nText.");
    sandbox.write("docs/a b.md", "語 Acme");
    let log = sandbox.run(&["--format", "sarif"]).exits(1).json();
    let (rules, result) =
        (&log["runs"][0]["tool"]["driver"]["rules"], &log["runs"][0]["results"][0]);
    assert!(rules[1]["help"]["markdown"].as_str().unwrap().starts_with("# unused-suppression"));
    assert_eq!(result["ruleId"], rules[0]["id"]);
    assert_eq!(
        result["relatedLocations"][0]["physicalLocation"]["artifactLocation"]["uri"],
        "caf-lint.toml"
    );
    let region = json!({"startLine": 1, "startColumn": 3, "endLine": 1, "endColumn": 7});
    let change = json!({
        "artifactLocation": {"uri": "docs/a%20b.md"},
        "replacements": [{"deletedRegion": region, "insertedContent": {"text": "Apex"}}],
    });
    assert_eq!(result["fixes"][0]["artifactChanges"], json!([change]));
}

#[test]
fn sarif_fingerprints_are_distinct_and_survive_moved_lines() {
    let fingerprints = |body| {
        let log = library(body).run(&["--format", "sarif"]).json();
        [0, 1].map(|index| log["runs"][0]["results"][index]["partialFingerprints"].clone())
    };
    let first = fingerprints("Acme\n\nAcme");
    assert_ne!(first[0], first[1]);
    assert_eq!(first[0]["primaryLocationLineHash"], first[0]["cafLint/v1"]);
    assert_eq!(first, fingerprints("New text.\n\n- Acme\n- Acme"));
}

#[test]
fn sarif_keeps_to_the_results_that_github_takes() {
    let log = library(&"Acme\n\n".repeat(25_002)).run(&["--format", "sarif"]).json();
    assert_eq!(log["runs"][0]["results"].as_array().unwrap().len(), 25_000);
    assert!(log["runs"][0]["invocations"].to_string().contains("2 more"));
}

#[test]
fn words_cannot_become_a_sarif_link_or_placeholder() {
    let log = saying("'[here](1) {0}'").run(&["--format", "sarif"]).json();
    assert_eq!(log["runs"][0]["results"][0]["message"]["text"], r"\[here\](1) {{0}}");
}

#[test]
fn words_cannot_become_a_workflow_command() {
    let run = saying(r#""50%0A\n::add-mask::x""#).run(&["--format", "github"]).exits(1);
    let commands: Vec<&str> = run.stdout.lines().filter(|line| line.contains("::")).collect();
    assert_eq!(commands.len(), 1, "{}", run.stdout);
    let opening =
        format!("::error title=old-name,file={SKILL},line=6,endLine=6,col=1,endColumn=5::");
    assert!(commands[0].starts_with(&opening), "{}", run.stdout);
    run.says("50%250A\\u000a::add-mask::x%0Asee caf-lint.toml:3");
}

#[test]
fn the_job_summary_is_appended_and_holds_words_as_text() {
    let sandbox = saying(r"'` <img src=x> | \| [a](b)'");
    sandbox.write("summary", "Earlier step\n");
    let mut command = sandbox.command(&["--format", "github"]);
    Run::of(command.env("GITHUB_STEP_SUMMARY", sandbox.path("summary"))).exits(1);
    let summary = sandbox.read("summary");
    assert!(summary.starts_with("Earlier step\n## caf-lint failed"), "{summary}");
    let events = pulldown_cmark::Parser::new_ext(&summary, pulldown_cmark::Options::ENABLE_TABLES);
    let cell = pulldown_cmark::Event::Code(r"' <img src=x> | \ | [a](b)".into());
    assert!(events.into_iter().any(|event| event == cell), "{summary}");
}

#[test]
fn junit_has_one_failure_per_finding_and_escapes_markup() {
    let sandbox = saying("'</failure>]]>&'");
    sandbox.write(SKILL, skill("triage", "Acme TBD Acme"));
    let run = sandbox.run(&["--format", "junit"]).exits(1);
    assert_eq!(run.stdout.matches("</failure>").count(), 3);
    run.says(r#"tests="3""#).says("&lt;/failure&gt;]]&gt;&amp;");
    library("Fine.")
        .run(&["--format", "junit"])
        .exits(0)
        .says(r#"tests="1""#)
        .says(r#"failures="0""#);
}

#[test]
fn one_run_prints_for_people_and_saves_reports() {
    let sandbox = library("Acme");
    sandbox
        .run(&["--report", "sarif=out/a.sarif", "--report", "junit=b.xml"])
        .exits(1)
        .says("Found 1 error");
    assert_eq!(sandbox.read("out/a.sarif"), sandbox.run(&["--format", "sarif"]).stdout);
    assert_eq!(sandbox.read("b.xml"), sandbox.run(&["--format", "junit"]).stdout);
    sandbox.run(&["--report", "xml=a"]).exits(2).says("the formats are full");
}

#[cfg(unix)]
#[test]
fn a_link_in_the_checkout_cannot_lead_a_report_outside_it() {
    let (sandbox, outside) = (library("Acme"), Sandbox::new(&[]));
    std::os::unix::fs::symlink(outside.root(), sandbox.path("out")).unwrap();
    sandbox.run(&["--report", "bitbucket=out"]).exits(2);
    assert!(outside.contents().is_empty());
}
