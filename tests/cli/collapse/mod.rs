//! `caf-lint collapse`, on a small library of two phases and on the reference library.

mod check;
mod frontmatter;
mod knowledge;
mod refusals;

use crate::support::{Sandbox, skill};

pub const SOWING: &str = "collapsed/phase-1-sowing/SKILL.md";

pub fn garden() -> Sandbox {
    let sandbox = Sandbox::new(&[
        (
            "caf-lint.toml",
            "[package]\nname = \"garden\"\nversion = \"1.0.0\"\nowner = \"Growers\"\n",
        ),
        (
            "docs/phases.md",
            "| Phase | Name | Objective |\n|---|---|---|\n| 1 | Sowing | Get seed into the ground. |\n\
             | 2 | Harvest | Bring the crop in. |\n",
        ),
        (
            "docs/contracts.md",
            "## Contract 0: Phase 1 → Phase 2\n\nCarries the bed plan. Minimum completeness: 0.8.\n\n\
             ## Contract 1: Phase 2 → Phase 1\n\nCarries the yield.\n",
        ),
        ("skills/1-1-soil-tester/chart.md", "# Chart\n"),
        ("skills/1-1-soil-tester/unused.md", "# Unused\n"),
    ]);
    for (name, body) in [
        (
            "1-1-soil-tester",
            "## Produces\n\n- A soil report\n\n## Role\n\n> You are a patient tester. Never guess a \
             reading.\n\nThis skill is PROHIBITED from:\n\n- Naming a brand\n- Digging in frost\n\n\
             ## Steps\n\n1. Warm the probe and read the [chart](chart.md).\n2. Retest when confidence \
             is below 0.7.",
        ),
        (
            "1-2-bed-planner",
            "## Produces\n\n- A bed plan\n\n## Steps\n\nNever guess a reading. A plan needs a \
             confidence of at least 0.6. Late beds must go to `2-1-crop-picker`.",
        ),
        ("2-1-crop-picker", "Ripe fruit must be picked daily."),
        ("m-1-head-gardener", "Read the [plan](../1-2-bed-planner/SKILL.md). Never skip a bed."),
    ] {
        sandbox.write(&format!("skills/{name}/SKILL.md"), skill(name, body));
    }
    sandbox
}

pub fn collapsed_garden() -> Sandbox {
    let sandbox = garden();
    sandbox.run(&["collapse", "--all"]).exits(0);
    sandbox
}

#[track_caller]
pub fn edit(sandbox: &Sandbox, path: &str, from: &str, to: &str) {
    let text = sandbox.read(path);
    assert!(text.contains(from), "no `{from}` in\n{text}");
    sandbox.write(path, text.replace(from, to));
}

#[test]
fn a_phase_becomes_one_skill() {
    let sandbox = garden();
    let sources = sandbox.contents();
    sandbox.run(&["collapse", "--all"]).exits(0).says("keeps different limits for confidence");
    assert_eq!(sandbox.read(SOWING), include_str!("stored/sowing.md"));
    let mut after = sandbox.contents();
    assert!(after.contains_key("collapsed/phase-1-sowing/1-1-soil-tester/chart.md"));
    assert!(after.contains_key("collapsed/phase-1-sowing/1-1-soil-tester/unused.md"));
    after.retain(|path, _| !path.starts_with("collapsed/"));
    assert_eq!(after, sources);
    sandbox.run(&["collapsed", "--strict"]).exits(0);
    sandbox.run(&["collapse", "--all", "--diff"]).exits(0);
}

#[test]
fn a_kept_skill_changes_only_in_its_references() {
    let sandbox = collapsed_garden();
    let source = sandbox.read("skills/m-1-head-gardener/SKILL.md");
    assert_eq!(
        sandbox.read("collapsed/m-1-head-gardener/SKILL.md"),
        source.replace("1-2-bed-planner", "phase-1-sowing")
    );
}

#[test]
fn a_gate_stays_apart_and_its_order_is_kept() {
    let sandbox = garden();
    let gate = "---\nname: 1-3-frost-gate\ndescription: Checks for frost.\nmetadata:\n  \
                waits-for: 1-1-soil-tester\n---\n\nAsk 1.2 Bed Planner first.\n";
    sandbox.write("skills/1-3-frost-gate/SKILL.md", gate);
    sandbox.run(&["collapse", "--phase", "1"]).exits(0);
    assert!(
        sandbox
            .read(SOWING)
            .contains("`1-3-frost-gate` has been run on its own, after Soil Tester.")
    );
    let kept = sandbox.read("collapsed/1-3-frost-gate/SKILL.md");
    assert!(kept.contains("Ask Bed Planner in `phase-1-sowing` first."), "{kept}");
    sandbox.run(&["collapsed", "--strict"]).exits(0);
}

#[test]
fn the_ledger_points_at_both_lines() {
    let sandbox = collapsed_garden();
    let ledger: serde_json::Value =
        serde_json::from_str(&sandbox.read("collapsed/ledger.json")).unwrap();
    let entries = ledger["constraints"].as_array().unwrap();
    let entry = entries.iter().find(|entry| entry["text"] == "Naming a brand").unwrap();
    for (folder, place) in [("", &entry["source"]), ("collapsed/", &entry["landed"])] {
        let text = sandbox.read(&format!("{folder}{}", place["path"].as_str().unwrap()));
        let line = usize::try_from(place["line"].as_u64().unwrap()).unwrap();
        assert_eq!(text.lines().nth(line - 1), Some("- Naming a brand"));
    }
}

#[test]
fn phases_can_be_added_one_at_a_time() {
    let sandbox = garden();
    sandbox.run(&["collapse", "--phase", "1"]).exits(0);
    sandbox.run(&["collapsed", "--strict"]).exits(0);
    edit(&sandbox, SOWING, "Get seed into", "Put seed into");
    sandbox.run(&["collapse", "--phase", "2", "--force"]).exits(0);
    assert!(sandbox.read(SOWING).contains("Put seed into"));
    assert!(sandbox.path("collapsed/phase-2-harvest/SKILL.md").exists());
    sandbox.run(&["collapse", "--check"]).exits(0);
    sandbox.run(&["collapse", "--all", "--check"]).exits(1).says("m-1-head-gardener");
}

#[test]
fn named_skills_merge_in_a_library_without_phases() {
    let sandbox = Sandbox::new(&[
        ("skills/wash/SKILL.md", &skill("wash", "Rinse at most 2 times.")),
        (
            "skills/dry/SKILL.md",
            &skill("dry", "Rinse at most 3 times.\n\nNever run `scripts/go.sh` twice."),
        ),
        ("skills/dry/scripts/go.sh", ". ./lib.sh\n"),
        ("skills/dry/scripts/lib.sh", "true\n"),
    ]);
    sandbox.run(&["collapse", "--all"]).exits(2).says("--skills A,B");
    let run = sandbox.run(&["collapse", "--skills", "wash,dry", "--name", "laundry"]);
    run.exits(0).says("different limits");
    let text = sandbox.read("collapsed/laundry/SKILL.md");
    assert!(text.contains("since the library states no objective"), "{text}");
    assert!(text.contains("Never run `dry/scripts/go.sh` twice."), "{text}");
    assert!(sandbox.path("collapsed/laundry/dry/scripts/lib.sh").exists());
    sandbox.run(&["collapse", "--check"]).exits(0);
}

#[test]
fn line_ends_and_a_byte_order_mark_change_nothing() {
    let sandbox = garden();
    for (path, bytes) in sandbox.contents().iter().filter(|(path, _)| path.ends_with(".md")) {
        sandbox.write(
            path,
            format!("\u{feff}{}", String::from_utf8_lossy(bytes).replace('\n', "\r\n")),
        );
    }
    sandbox.run(&["collapse", "--all"]).exits(0);
    assert_eq!(sandbox.read(SOWING), include_str!("stored/sowing.md"));
}

#[test]
fn the_reference_library_becomes_small_and_clean() {
    let sandbox = Sandbox::reference_library();
    sandbox.run(&["collapse", "--all"]).exits(0);
    let files = sandbox.contents();
    let skills = |folder: &'static str| {
        files
            .iter()
            .filter(move |(path, _)| path.starts_with(folder) && path.ends_with("/SKILL.md"))
    };
    let words = |folder| -> usize {
        skills(folder)
            .map(|(_, text)| String::from_utf8_lossy(text).split_whitespace().count())
            .sum()
    };
    assert_eq!(skills("collapsed/").count(), 18);
    assert!(words("collapsed/") * 100 <= words("skills/") * 40);
    assert!(sandbox.read("collapsed/phase-4-hybrid/SKILL.md").contains("work-class: Hybrid"));
    sandbox.run(&["collapsed", "--strict"]).exits(0);
    sandbox.run(&["collapse", "--check"]).exits(0);
}
