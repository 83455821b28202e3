//! `caf-lint init`.

use super::{RULES, SKILL, library};
use crate::support::{Sandbox, repository, skill};

const BITBUCKET: &str = "bitbucket-pipelines.yml";
const GITHUB: &str = ".github/workflows/caf-lint.yml";

#[test]
fn it_says_what_it_found_and_its_configuration_changes_no_finding() {
    let sandbox = Sandbox::copy_of("fixtures/caf-v3");
    std::fs::remove_file(sandbox.path("caf-lint.toml")).unwrap();
    let found = || sandbox.run(&["--format", "json"]).json()["findings"].as_array().unwrap().len();
    let before = found();
    sandbox
        .run(&["init"])
        .exits(0)
        .says("1 Concept Development (2 skills)")
        .says("README.md")
        .says("Shift: +2");
    assert!(sandbox.read("caf-lint.toml").ends_with("shift = 2\n"));
    assert_eq!(found(), before);
}

#[test]
fn it_never_overwrites() {
    let sandbox = library("Fine.");
    sandbox.write(BITBUCKET, "pipelines: {}\n");
    let before = sandbox.contents();
    sandbox
        .run(&["init", "--ci", "bitbucket"])
        .exits(1)
        .says("Kept caf-lint.toml")
        .says("by hand: definitions:");
    assert_eq!(sandbox.contents(), before);
    sandbox.run(&["init", "--ci", "github"]).exits(0).says("Wrote .github");
    sandbox.run(&["init", "--ci", "github"]).exits(0).says("Kept .github");
}

#[test]
fn the_pipeline_goes_to_the_top_of_the_repository() {
    let sandbox = Sandbox::new(&[
        ("our method/caf-lint.toml", RULES),
        (&format!("our method/{SKILL}"), &skill("triage", "")),
    ]);
    sandbox.commit("Start");
    sandbox.run(&["init", "--ci", "github", "--library", "our method"]).exits(0);
    assert!(sandbox.read(GITHUB).contains(r#"library: "./our method""#));
}

#[test]
fn this_repository_runs_the_same_pipelines_but_builds_from_its_own_source() {
    let sandbox = library("Fine.");
    let cases = [
        ("github", GITHUB, "OWNER/caf-lint@REF", "./"),
        (
            "bitbucket",
            BITBUCKET,
            r#"--git "${CAF_LINT_GIT:?set this repository variable or CAF_LINT_PACKAGE}" caf-lint"#,
            "--path .",
        ),
    ];
    for (service, path, theirs, ours) in cases {
        sandbox.run(&["init", "--ci", service]).exits(0);
        assert_eq!(
            sandbox.read(path).replace(theirs, ours),
            std::fs::read_to_string(repository(path)).unwrap()
        );
    }
}
