//! The example engagement, on the reference library.

use serde_json::{Value, json};

use super::{advance_on, advance_to, json, ours, run, stand};
use crate::support::{Sandbox, repository};

fn step<'a>(next: &'a Value, skill: &str) -> &'a Value {
    let mut steps = next["steps"].as_array().unwrap().iter();
    steps.find(|step| step["skill"].as_str().unwrap().contains(skill)).expect(skill)
}

#[test]
fn the_example_walks_from_init_to_done() {
    let sandbox = advance_to(8);
    assert_eq!(stand(&sandbox), "done 7");
    let status = json(&sandbox, "status oak");
    assert!(status["phases"].as_array().unwrap().iter().all(|phase| phase["status"] == "complete"));
    assert_eq!(status["approvals"].as_array().unwrap().len(), 7);
    assert!(sandbox.read("engagements/oak/assets/credit-note-trace.csv").starts_with("cause,"));
    assert_eq!(sandbox.read(super::LOG).lines().count(), 15);
    run(&sandbox, "approve oak --by Lead").exits(1).says("every phase is approved");
}

#[test]
fn the_collapsed_plugin_gives_its_own_skills_and_their_sub_objectives() {
    let source = Sandbox::reference_library();
    source.run(&["package", "--name", "caf"]).exits(0);
    let plugin = source.path("dist/plugins/caf");
    let next =
        json(&advance_on(&shlex::try_quote(plugin.to_str().unwrap()).unwrap(), 4), "next oak");
    let waves = next["waves"].as_array().unwrap();
    assert_eq!((waves[2].as_array().unwrap().len(), &waves[3]), (5, &waves[1]));
    let steps = next["steps"].as_array().unwrap();
    let routing: Vec<_> = steps.iter().filter(|step| step["role"] == "router").collect();
    assert_eq!(routing[0]["sub_objectives"][0], "4-1-lane-router");
    assert!(!routing[0]["sub_objectives"].to_string().contains("synthesizer"));
    assert_eq!(routing[1]["sub_objectives"], json!(["4-2-portfolio-synthesizer"]));
    let assist = step(&next, "phase-4-assist");
    assert_eq!(assist["items"], json!(["WI-3"]));
    assert!(assist["sub_objectives"].as_array().unwrap().len() > 1);
}

#[test]
fn leaves_run_before_the_synthesizer_and_the_council() {
    let next = json(&advance_to(1), "next oak");
    let wave = |skill| step(&next, skill)["wave"].as_u64().unwrap();
    assert_eq!(["1-1-", "1-2-", "1-4-", "1-9-", "m-1-", "m-3-"].map(wave), [1, 1, 2, 3, 4, 4]);
    assert!(!next["waves"].to_string().contains("m-4-"));
    assert_eq!(next["waves"][2], json!(["1-9-framing-synthesizer"]));
    assert_eq!(step(&next, "1-9-")["output"], next["draft"]);
}

#[test]
fn each_work_item_has_one_lane_and_every_cross_cutting_skill() {
    let next = json(&advance_to(4), "next oak");
    assert_eq!(next["waves"][0], json!(["m-4-approval-checker"]));
    assert_eq!(next["waves"][1], json!(["4-1-lane-router"]));
    for (skill, item) in [("4a-1-", "WI-3"), ("4b-1-", "WI-2"), ("4c-1-", "WI-1")] {
        assert_eq!(step(&next, skill)["items"], json!([item]));
    }
    for skill in ["4d-1-", "4g-1-"] {
        assert_eq!(step(&next, skill)["items"], json!(["WI-1", "WI-2", "WI-3"]));
    }
}

#[test]
fn a_stored_workspace_of_version_1_opens_whole() {
    let sandbox = Sandbox::copy_of("fixtures/engagement/format-1");
    let status = json(&sandbox, &format!("status harrowmere-hire --library {}", ours("")));
    assert_eq!(
        (&status["next"]["action"], &status["next"]["phase"]),
        (&json!("halted"), &json!(2))
    );
    assert_eq!(status["phases"][0]["status"], "complete");
    assert_eq!(status["phases"][1]["vetoed"], true);
    assert_eq!(status["blockers"][0]["owner"], "Operations Director");
    assert_eq!(status["council"]["halts"][0]["by"], "m-1-portfolio-strategist");
}

#[test]
fn a_hand_written_manifest_opens_and_keeps_what_people_wrote() {
    let written =
        std::fs::read_to_string(repository("fixtures/engagement/hand-written-manifest.yaml"))
            .unwrap();
    let sandbox = Sandbox::new(&[(super::MANIFEST, &written)]);
    let before = sandbox.contents();
    let next = json(&sandbox, &format!("next oak --library {}", ours("")));
    assert_eq!((&next["action"], &next["phase"]), (&json!("blocked"), &json!(4)));
    assert_eq!(sandbox.contents(), before);

    run(&sandbox, &format!("unblock oak --library {}", ours(""))).exits(0);
    run(&sandbox, "next oak").says("missing: value_cases").says("every lane runs");
    run(&sandbox, &format!("submit oak {}", ours("fixtures/engagement/contract-3.yaml"))).exits(0);
    run(&sandbox, "approve oak --by Lead").exits(0);
    assert_eq!(stand(&sandbox), "run 5");
    let now = sandbox.read(super::MANIFEST);
    for kept in [
        "# Kept by hand",
        "  crm_id: 00417   # the leading zeros matter\n",
        "status:             # one for each phase\n",
        "checked_by: Analyst",
        "# Ours, not the tool's.\nbilling:\n  day_rate: 950.00\n",
    ] {
        assert!(now.contains(kept), "no {kept} in\n{now}");
    }
    assert!(sandbox.read(super::LOG).contains("FIN-212"));
}
