//! `refs`, and what the gate knows of names that are gone.

use crate::support::{Sandbox, skill};

fn yard() -> Sandbox {
    let ribs = "Heat the box for an hour.\n\nBend each rib while it is hot.";
    Sandbox::new(&[
        ("skills/steam-ribs/SKILL.md", &skill("steam-ribs", &format!("{ribs}\n\nThen `launch`."))),
        (".agents/skills/steam-ribs/SKILL.md", &skill("steam-ribs", "Bend them.")),
        (
            "skills/cut-planks/SKILL.md",
            &skill("cut-planks", "Pass the offcuts to `steam-ribs` today."),
        ),
        ("skills/launch/SKILL.md", &skill("launch", "Formerly `steam-ribs`. Ask /cut-planks.")),
    ])
}

#[test]
fn refs_lists_who_names_a_skill_and_how_surely() {
    let answer = yard().run(&["refs", "steam-ribs", "--format", "json"]).exits(0).json();
    let told = |place: &serde_json::Value| {
        ["path", "line", "form", "certainty", "stance"]
            .map(|key| place[key].to_string())
            .join(" ")
            .replace('"', "")
    };
    let references: Vec<String> =
        answer["references"].as_array().unwrap().iter().map(told).collect();
    assert_eq!(
        references,
        [
            "skills/cut-planks/SKILL.md 6 code certain asserted",
            "skills/launch/SKILL.md 6 code possible past",
        ]
    );
    assert_eq!(answer["symbols"][0]["copies"][0], ".agents/skills/steam-ribs/SKILL.md");
    yard().run(&["refs", "skills/launch/"]).exits(0).says("Uses others in 2 places");
    yard().run(&["refs", "steam-rib"]).exits(2).says("Did you mean `steam-ribs`?");
}

#[test]
fn refs_lists_what_nothing_names() {
    let run = yard().run(&["refs", "--unused"]).exits(0);
    assert_eq!(run.stdout, "skill launch  skills/launch/SKILL.md\n");
}

#[test]
fn a_deletion_fails_the_gate_and_a_rename_is_repaired() {
    let sandbox = yard();
    std::fs::remove_dir_all(sandbox.path(".agents")).unwrap();
    sandbox.commit("first");
    std::fs::rename(sandbox.path("skills/steam-ribs"), sandbox.path("skills/bend-ribs")).unwrap();
    let renamed = "skills/bend-ribs/SKILL.md";
    sandbox.write(renamed, sandbox.read(renamed).replace("steam-ribs", "bend-ribs"));
    sandbox.run(&["--changed", "HEAD", "--fix"]).exits(0);
    assert!(sandbox.read("skills/cut-planks/SKILL.md").contains("`bend-ribs`"));
    assert!(sandbox.read("skills/launch/SKILL.md").contains("Formerly `steam-ribs`"));
    sandbox.commit("second");
    std::fs::remove_dir_all(sandbox.path("skills/bend-ribs")).unwrap();
    sandbox.run(&[]).exits(0);
    sandbox.run(&["--changed", "HEAD"]).exits(1).says("the skill `bend-ribs` was removed");
}

#[test]
fn a_baseline_of_format_1_still_holds_and_wrapping_makes_nothing_new() {
    let page = "skills/launch/SKILL.md";
    let sandbox =
        Sandbox::new(&[(page, &skill("launch", "Look at\n[the chart](chart.md) before you go."))]);
    let entry = format!(
        r#"{{"path":"{page}","rule":"broken-link","text":"chart.md","id":"0123456789abcdef-1"}}"#
    );
    sandbox.write("caf-lint-baseline.jsonl", format!("{{\"caf-lint-baseline\":1}}\n{entry}\n"));
    sandbox.run(&["--strict"]).exits(1);
    sandbox.run(&["--strict", "--prune-baseline"]).exits(0).says("Removed 0 findings");
    sandbox.run(&["--write-baseline"]).exits(0);
    assert!(sandbox.read("caf-lint-baseline.jsonl").starts_with("{\"caf-lint-baseline\":2}"));
    sandbox.write(page, skill("launch", "Look at [the chart](chart.md)\nbefore you go."));
    sandbox.run(&["--strict", "--baseline"]).exits(0);
}
