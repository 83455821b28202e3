//! Polishing the output, and what `--check` makes of it.

use super::{SOWING, collapsed_garden, edit};

const PICKER: &str = "skills/2-1-crop-picker/SKILL.md";

#[test]
fn polish_passes_and_is_never_overwritten_without_force() {
    let sandbox = collapsed_garden();
    let fresh = sandbox.read(SOWING);
    edit(
        &sandbox,
        SOWING,
        "- Retest when confidence is",
        "* Be calm. **Retest** when\n  confidence is",
    );
    edit(
        &sandbox,
        SOWING,
        "- Naming a brand\n- Digging in frost",
        "1. Digging in frost\n2. Naming a brand",
    );
    let polished = sandbox.read(SOWING);
    sandbox.run(&["collapse", "--check"]).exits(0);
    for _ in 0..2 {
        sandbox.run(&["collapse", "--all"]).exits(0).says("as it was edited");
        assert_eq!(sandbox.read(SOWING), polished);
    }
    sandbox.run(&["collapse", "--all", "--force"]).exits(0);
    assert_eq!(sandbox.read(SOWING), fresh);
}

#[test]
fn each_kind_of_loss_is_named() {
    for (from, to, verdict, named) in [
        ("- Naming a brand\n", "", "lost", "Naming a brand"),
        ("- Naming a brand", "<!-- Naming a brand -->", "lost", "Naming a brand"),
        ("below 0.7", "below 2.7", "altered", "below 0.7"),
        ("below 0.7", "below 0.75", "altered", "below 0.7"),
        ("Digging in frost", "Digging in frost unless asked", "altered", "Digging in frost"),
        ("at least 0.8", "at least 0.5", "altered", "completeness is at least 0.8"),
        ("PROHIBITED from:", "Free to be:", "lead-in has changed", "Naming a brand"),
        ("### Soil Tester", "### Bed Planner", "no longer under", "Naming a brand"),
    ] {
        let sandbox = collapsed_garden();
        edit(&sandbox, SOWING, from, to);
        sandbox.run(&["collapse", "--all", "--check"]).exits(1).says(verdict).says(named);
    }
}

#[test]
fn a_constraint_gained_by_the_sources_is_named_until_the_ledger_has_it() {
    let sandbox = collapsed_garden();
    let harvest = "collapsed/phase-2-harvest/SKILL.md";
    edit(&sandbox, harvest, "Bring the crop in.", "Bring it all in.");
    edit(&sandbox, PICKER, "daily.", "daily.\n\nNever pick in rain.");
    sandbox
        .run(&["collapse", "--check"])
        .exits(1)
        .says("new in the sources: \"Never pick in rain.\"");
    let before = sandbox.contents();
    sandbox.run(&["collapse", "--all"]).exits(2).says("Never pick in rain.");
    assert_eq!(sandbox.contents(), before);

    edit(&sandbox, harvest, "daily.", "daily.\n- Never pick in rain.");
    sandbox.run(&["collapse", "--all"]).exits(0);
    sandbox.run(&["collapse", "--check"]).exits(0);
}

#[test]
fn moving_lines_in_a_source_is_no_change() {
    let sandbox = collapsed_garden();
    edit(&sandbox, PICKER, "Ripe fruit must", "Good morning.\n\nRipe fruit\nmust");
    sandbox.run(&["collapse", "--check"]).exits(0);
}

#[test]
fn a_skill_of_the_first_format_is_asked_only_for_what_it_held() {
    let sandbox = collapsed_garden();
    sandbox.write("collapsed/ledger.json", include_str!("stored/ledger-1.json"));
    let polished =
        include_str!("stored/sowing-1.md").replace("- [ ] No constraint below is broken.\n", "");
    sandbox.write(SOWING, &polished);
    sandbox.run(&["collapse", "--check"]).exits(0);
    sandbox.run(&["package"]).exits(0);
    assert_eq!(sandbox.read("dist/plugins/garden/skills/phase-1-sowing/SKILL.md"), polished);

    sandbox.run(&["collapse", "--all"]).exits(0).says("as it was edited");
    sandbox.run(&["collapse", "--check"]).exits(0);
    edit(&sandbox, SOWING, "- Naming a brand\n", "");
    sandbox.run(&["collapse", "--check"]).exits(1).says("Naming a brand");

    sandbox.run(&["collapse", "--all", "--force"]).exits(0);
    edit(&sandbox, SOWING, "- [ ] No constraint below is broken.\n", "");
    sandbox.run(&["collapse", "--check"]).exits(1).says("No constraint below");
}

#[test]
fn a_newer_ledger_is_refused() {
    let sandbox = collapsed_garden();
    edit(&sandbox, "collapsed/ledger.json", "\"version\": 2", "\"version\": 3");
    let before = sandbox.contents();
    sandbox.run(&["collapse", "--all", "--force"]).exits(2).says("newer");
    assert_eq!(sandbox.contents(), before);
}
