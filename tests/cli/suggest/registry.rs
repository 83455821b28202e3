use serde_json::{Value, json};

use super::Pottery;
use crate::support::{Sandbox, skill};

const REGISTRY: &str = "skills-registry.json";

fn registry(sandbox: &Sandbox) -> Value {
    serde_json::from_str(&sandbox.read(REGISTRY)).unwrap()
}

/// Skills without hints, and a registry kept by hand.
fn hand_kept() -> Sandbox {
    let sandbox = Sandbox::new(&[("caf-lint.toml", "# Ours.\r\ntools = [] # None yet.")]);
    for name in ["throw-pot", "mix-glaze", "fire-kiln", "price-stock"] {
        sandbox.write(&format!("skills/{name}/SKILL.md"), skill(name, "").replace('\n', "\r\n"));
    }
    sandbox.write(REGISTRY, Pottery::new().library.read("stored/hand-kept.json"));
    sandbox
}

#[test]
fn the_registry_is_generated_and_kept_current() {
    let library = Pottery::new().library;
    library.run(&["registry", "--check"]).exits(1);
    library.run(&["registry"]).exits(0);
    assert_eq!(library.read(REGISTRY), library.read("stored/registry-1.json"));
    library.write(REGISTRY, format!("\u{feff}{}\r\n", registry(&library)));
    library.run(&["registry", "--check"]).exits(0);
    library.write("skills/trim/SKILL.md", skill("trim", ""));
    library.run(&["registry", "--diff"]).exits(1).says("+ \"trim\": {");
    library.run(&["--select", "stale-registry"]).exits(1);
    library.run(&["--select", "stale-registry", "--fix"]).exits(0);
    library.run(&["registry", "--check"]).exits(0);
}

#[test]
fn phases_become_a_chain_of_their_synthesizers() {
    let sandbox = Sandbox::new(&[]);
    for name in ["1-1-dig", "1-2-synthesizer", "2-1-fire"] {
        sandbox.write(&format!("skills/{name}/SKILL.md"), skill(name, ""));
    }
    sandbox.run(&["registry"]).exits(0);
    assert_eq!(
        registry(&sandbox)["chains"]["phases"]["order"],
        json!(["1-2-synthesizer", "2-1-fire"])
    );
}

#[test]
fn a_collapsed_skill_inherits_the_hints_of_its_parts() {
    let sandbox = Sandbox::reference_library();
    let hints = "[registry.skills.1-3-stakeholder-mapper]\nkeywords = [\"organigram\"]\n\
                 commonly-with = [{ skill = \"1-8-assumption-logger\" }, { skill = \"3-3-baseline-measurer\" }]\n";
    sandbox.write("caf-lint.toml", sandbox.read("caf-lint.toml") + hints);
    sandbox.run(&["package", "--name", "caf"]).exits(0);
    let packaged: Value =
        serde_json::from_str(&sandbox.read("dist/plugins/caf/skills-registry.json")).unwrap();
    let phases = &packaged["chains"]["phases"]["order"];
    let first = &packaged["skills"][phases[0].as_str().unwrap()];
    assert!(first["keywords"].as_array().unwrap().contains(&json!("organigram")));
    let related = first["orchestration"]["commonly_with"].as_array().unwrap();
    assert_eq!(related.iter().map(|link| &link["skill"]).collect::<Vec<_>>(), [&phases[2]]);
}

#[test]
fn a_hand_kept_or_newer_registry_is_never_overwritten() {
    let sandbox = hand_kept();
    let before = sandbox.contents();
    sandbox.run(&["registry"]).exits(2).says("registry import");
    sandbox
        .run(&["registry", "import", REGISTRY, "--diff"])
        .exits(1)
        .says("+[registry.chains.batch]");
    assert_eq!(sandbox.contents(), before);
    let newer = r#"{"caf-lint": {"format": 2}, "skills": []}"#;
    sandbox.write(REGISTRY, newer);
    sandbox.run(&["registry"]).exits(2).says("Upgrade caf-lint");
    sandbox.run(&["--select", "stale-registry,invalid-registry", "--fix"]).exits(1);
    assert_eq!(sandbox.read(REGISTRY), newer);
}

#[test]
fn an_import_keeps_the_data_its_order_and_the_comments() {
    let sandbox = hand_kept();
    let before = registry(&sandbox);
    sandbox.run(&["registry", "import", REGISTRY]).exits(0);
    let after = registry(&sandbox);
    fn assert_within(old: &Value, new: &Value) {
        match old.as_object() {
            Some(entries) => {
                entries.iter().for_each(|(key, value)| assert_within(value, &new[key]))
            }
            None => assert_eq!(old, new),
        }
    }
    assert_within(&before, &after);
    let names =
        |all: &Value| all["skills"].as_object().unwrap().keys().cloned().collect::<Vec<_>>();
    assert_eq!(names(&before), names(&after));
    assert!(sandbox.read("caf-lint.toml").starts_with("# Ours.\r\ntools = [] # None yet.\r\n"));
    assert!(sandbox.read("skills/fire-kiln/SKILL.md").contains("\r\n  keywords: \"kiln, cone,"));
    sandbox.run(&["--strict"]).exits(0);
}

#[test]
fn an_import_refuses_to_lose_what_it_does_not_understand() {
    let sandbox = hand_kept();
    let text = sandbox.read(REGISTRY).replacen('{', r#"{"alarms": [1],"#, 1);
    sandbox.write(REGISTRY, &text);
    sandbox.run(&["registry", "import", REGISTRY]).exits(2).says("lose `alarms`");
    std::fs::rename(sandbox.path(REGISTRY), sandbox.path("old.json")).unwrap();
    sandbox.run(&["registry", "import", "old.json"]).exits(0).says("only in old.json: `alarms`");
    assert_eq!(sandbox.read("old.json"), text);
}

#[test]
fn the_linter_checks_any_registry() {
    let sandbox = hand_kept();
    let damaged = sandbox
        .read(REGISTRY)
        .replace(r#""throw-pot": {"#, r#""throw-pots": {"#)
        .replace("fire.*kiln", "fire(?!d)")
        .replace(r#""confidence": 3"#, r#""confidence": 4"#)
        .replace(r#""low""#, r#""urgent""#);
    sandbox.write(REGISTRY, damaged);
    (sandbox.run(&["--select", "invalid-registry"]).exits(1))
        .says("no skill `throw-pots`")
        .says("does not list `throw-pot`")
        .says("does not compile")
        .says("level 4 is outside 1-3")
        .says("counts as medium");
    sandbox.write(REGISTRY, r#"{"skills": ["of another tool"]}"#);
    sandbox.run(&["--select", "invalid-registry"]).exits(0);
}

#[test]
fn a_bad_hint_is_reported_when_the_registry_is_written() {
    let pottery = Pottery::new();
    pottery.configure("[registry.skills.fire-kilm]\n");
    pottery.library.run(&["registry"]).exits(1).says("Did you mean `fire-kiln`?");
}
