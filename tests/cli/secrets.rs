//! Credentials are reported, and never shown. They are made here, so that none is in the repository.

use crate::support::{Sandbox, random_token, skill};

const PATH: &str = "skills/post/SKILL.md";

fn severities(path: &str, text: &str) -> Vec<String> {
    let sandbox = Sandbox::new(&[(PATH, &skill("post", "Post it.")), (path, text)]);
    let report = sandbox.run(&["--select", "leaked-secret", "--format", "json"]).json();
    let findings = report["findings"].as_array().unwrap().iter();
    findings.map(|finding| finding["severity"].as_str().unwrap().to_owned()).collect()
}

#[test]
fn a_known_shape_is_an_error_and_a_named_value_is_judged_by_its_file() {
    let key = [
        "-----BEGIN PRIVATE",
        &format!("KEY-----\n{}\n-----END", random_token(64)),
        "PRIVATE KEY-----",
    ];
    for text in [format!("TOKEN=ghp_{}", random_token(36)), format!("`AIza{}`", random_token(35))] {
        assert_eq!(severities("README.md", &text), ["error"], "{text}");
    }
    assert_eq!(severities("README.md", &key.join(" ")), ["info"]);
    assert_eq!(
        severities("README.md", &format!("?X-Amz-Credential=AKIA{}", random_token(16))),
        [""; 0]
    );
    let manifest =
        format!(r#"{{"name": "post", "homepage": "https://a.invalid/?key={}"}}"#, random_token(40));
    assert_eq!(severities(".claude-plugin/plugin.json", &manifest), ["warning"]);
    assert_eq!(severities("README.md", &format!("Bearer {}", random_token(40))), ["info"]);
}

#[test]
fn placeholders_are_left_alone() {
    let alphabet: String = ('a'..='z').chain('0'..='9').collect();
    for rest in
        ["x".repeat(36), alphabet, random_token(20), random_token(29) + "EXAMPLE", "é".repeat(18)]
    {
        assert_eq!(severities("README.md", &format!("TOKEN=ghp_{rest}")), [""; 0], "{rest}");
    }
}

#[test]
fn no_output_holds_the_value() {
    let value = random_token(36);
    let body = format!(
        "Stop if confidence is below 2.7 for ghp_{value}, see [it](gone-ghp/?key={value})."
    );
    let config = "migration.shift = 2\n[[custom]]\nid = 'no-tokens'\nmessage = 'No.'\npattern = 'for ghp_\\w+'\n";
    let sandbox = Sandbox::new(&[(PATH, &skill("post", &body)), ("caf-lint.toml", config)]);
    let formats = ["full", "concise", "json", "sarif", "github", "markdown", "junit", "bitbucket"];
    let mut shown: Vec<String> = formats
        .map(|format| sandbox.run(&["--format", format]).says("leaked-secret").stdout)
        .into();
    shown.push(sandbox.run(&["--diff"]).says("ghp_****").stdout);
    shown.push(sandbox.run(&["--fix", "--format", "json"]).stdout);
    sandbox.run(&["--write-baseline"]);
    shown.push(sandbox.read("caf-lint-baseline.jsonl"));
    for text in shown {
        assert!(!text.contains(&value[..8]) && !text.contains(&value[28..]), "{text}");
    }
    assert!(sandbox.read(PATH).contains(&format!("0.7 for ghp_{value}")));
    sandbox.run(&["--baseline"]).exits(0);
}
