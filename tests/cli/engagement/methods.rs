//! The method comes from the library, whatever it is.

use serde_json::json;

use super::{CONTRACTS, FIRST, json, pass, run, small_library, stand, started};
use crate::support::{Sandbox, contents, skill};

#[test]
fn the_plugin_carries_its_method_wherever_it_is_installed() {
    let source = small_library();
    source.run(&["package", "--name", "kit"]).exits(0);
    let sandbox = Sandbox::new(&[("caf-lint.toml", "")]);
    for (path, bytes) in contents(&source.path("dist/plugins/kit")) {
        sandbox.write(&format!("cache/kit/{path}"), bytes);
    }
    run(&sandbox, "init Oak --library cache/kit").exits(0);
    run(&source, "init Oak").exits(0);
    assert_eq!(run(&sandbox, "template oak").stdout, run(&source, "template oak").stdout);
    for command in ["run-engagement", "run-batch"] {
        let text = sandbox.read(&format!("cache/kit/commands/{command}.md"));
        let grants = text.split("---").nth(1).unwrap();
        assert!(grants.contains("Skill(kit:*)") && !text.contains("{{"));
        assert!(!grants.contains("approve") && !grants.contains("lift"));
    }
}

#[test]
fn a_critic_on_a_page_runs_between_its_skills_two_waves() {
    let sandbox = small_library();
    let facts = "metadata: {critics: references/1-m-doubter.md}";
    sandbox.write("skills/1-2-synthesizer/SKILL.md", format!("---\n{facts}\n---\n"));
    run(&sandbox, "init Oak").exits(0);
    let steps = &json(&sandbox, "next oak")["steps"];
    let order = [1, 2, 3].map(|index| steps[index]["skill"].as_str().unwrap());
    assert_eq!(order, ["1-2-synthesizer", "1-m-doubter", "1-2-synthesizer"]);
    assert!(steps[2]["page"].as_str().unwrap().ends_with("synthesizer/references/1-m-doubter.md"));
}

#[test]
fn a_library_inside_an_engagement_is_refused() {
    let sandbox = started();
    sandbox.write("engagements/oak/assets/caf-lint.toml", "");
    run(&sandbox, "next oak --library engagements/oak/assets").exits(2).says("inside engagements/");
}

#[test]
fn a_lane_without_items_does_not_run_and_written_steps_are_marked() {
    let sandbox = started();
    pass(&sandbox, FIRST);
    sandbox.write("engagements/oak/assets/phase-2/2a-1-manual-designer.yaml", "design: A form\n");
    let next = json(&sandbox, "next oak");
    assert_eq!(next["waves"], json!([["2a-1-manual-designer"], ["m-1-strategist"]]));
    assert_eq!([&next["steps"][0]["written"], &next["steps"][1]["written"]], [true, false]);
}

#[test]
fn a_phase_without_a_contract_hands_over_a_summary() {
    let sandbox = small_library();
    sandbox.write("CONTRACTS.md", CONTRACTS.split("## Contract 1").next().unwrap());
    run(&sandbox, "init Oak").exits(0);
    pass(&sandbox, FIRST);
    pass(&sandbox, "summary: It worked\nconfidence: 0.5\nprovenance: review\n");
    assert_eq!(stand(&sandbox), "done 2");
}

#[test]
fn a_library_that_is_no_method_says_why() {
    let plain = Sandbox::new(&[("caf-lint.toml", ""), ("skills/a/SKILL.md", &skill("a", ""))]);
    run(&plain, "init Oak").exits(2).says("has no phases");
    for (contracts, message) in [
        (String::new(), "declares no contracts"),
        (CONTRACTS.replace("0.75", "2.75"), "contract 0 has a floor of 2.75"),
        (CONTRACTS.replace("0: Phase 1", "0: Phase 3"), "phase 3, which does not exist"),
    ] {
        let sandbox = small_library();
        sandbox.write("CONTRACTS.md", contracts);
        run(&sandbox, "init Oak").exits(2).says(message);
        assert!(!sandbox.path("engagements").exists());
    }
}
