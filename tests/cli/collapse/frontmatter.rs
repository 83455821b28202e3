//! Frontmatter is carried or refused.

use super::knowledge::{MERGE, laundry};
use crate::support::Sandbox;

fn keys(sandbox: &Sandbox, path: &str) -> serde_json::Value {
    let text = sandbox.read(&format!("collapsed/laundry/{path}"));
    serde_yaml::from_str(text.split("---\n").nth(1).unwrap()).unwrap()
}

#[test]
fn hooks_tools_arguments_and_licences_are_carried() {
    let hook = |command: &str| {
        format!(
            "hooks:\n  Stop:\n    - hooks:\n        - type: command\n          command: {command}\n          timeout: 5\n"
        )
    };
    let wash = hook("./scripts/drain.sh")
        + "allowed-tools: Read Bash(soak *)\nlicense: MIT\narguments: load\n";
    let dry = hook("echo dry") + "allowed-tools: [Read, Write]\nlicense: ISC\nversion: 2.70\n";
    let sandbox = laundry((&wash, "Wash $load."), (&dry, "Dry."));
    sandbox.write("skills/hand-wash/scripts/drain.sh", "true\n");
    sandbox.run(&MERGE).exits(0).says("`allowed-tools` of hand-wash and line-dry now holds");
    let merged = keys(&sandbox, "SKILL.md");
    assert_eq!(merged["allowed-tools"], "Read, Bash(soak *), Write");
    assert_eq!(merged["license"], "MIT (hand-wash); ISC (line-dry)");
    assert_eq!(merged["arguments"], "load");
    let stop = &merged["hooks"]["Stop"];
    assert_eq!(stop[0]["hooks"][0]["command"], "./hand-wash/scripts/drain.sh");
    assert_eq!(stop[1]["hooks"][0]["timeout"], 5);
    assert!(sandbox.path("collapsed/laundry/hand-wash/scripts/drain.sh").exists());
    assert_eq!(keys(&sandbox, "line-dry/line-dry.md")["version"], "2.70");
}

#[test]
fn a_subagent_serves_the_whole_skill_or_only_its_own_page() {
    let fork = "context: fork\nagent: Explore\n";
    let both = laundry((fork, "Wash."), (fork, "Dry."));
    both.run(&MERGE).exits(0);
    assert_eq!(keys(&both, "SKILL.md")["agent"], "Explore");

    let one = laundry((fork, "Wash."), ("", "Dry."));
    one.run(&MERGE).exits(0);
    assert!(keys(&one, "SKILL.md")["context"].is_null());
    assert!(one.read("collapsed/laundry/SKILL.md").contains("to a subagent, agent `Explore`."));
}

#[test]
fn keys_that_cannot_hold_together_are_refused() {
    for (wash, dry, key) in [
        ("model: haiku\n", "model: opus\n", "model"),
        ("arguments: load\n", "arguments: line\n", "arguments"),
        ("disallowed-tools: Write\n", "", "disallowed-tools"),
    ] {
        let sandbox = laundry((wash, "Wash."), (dry, "Dry."));
        sandbox
            .run(&MERGE)
            .exits(2)
            .says(&format!("cannot merge the `{key}`"))
            .says("hand-wash has");
        assert!(!sandbox.path("collapsed").exists());
    }
}

#[test]
fn a_given_description_stays_from_run_to_run() {
    let sandbox = laundry(("", "Wash."), ("", "Dry."));
    sandbox
        .run(&[&MERGE[..], &["--description", &"long ".repeat(300)]].concat())
        .exits(2)
        .says("1024");
    sandbox.run(&[&MERGE[..], &["--description", "Does it all: wash, dry."]].concat()).exits(0);
    sandbox.run(&MERGE).exits(0);
    assert_eq!(keys(&sandbox, "SKILL.md")["description"], "Does it all: wash, dry.");
}
