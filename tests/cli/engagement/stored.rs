//! Engagements that the first release stored, under its method and under today's.

use serde_json::json;

use super::{json, ours, run};
use crate::support::Sandbox;

#[test]
fn they_give_the_same_next_action_and_keep_their_approvals() {
    for library in ["library".to_owned(), ours("")] {
        let sandbox = Sandbox::copy_of("fixtures/engagement/format-1");
        for (client, phase) in [("tarnwick-ferries", 6), ("tarnwick-harbour", 2)] {
            let before = sandbox.contents();
            let status = json(&sandbox, &format!("status {client} --library {library}"));
            assert_eq!(
                (&status["next"]["action"], &status["next"]["phase"]),
                (&json!("approve"), &json!(phase))
            );
            assert_eq!(status["approvals"].as_array().unwrap().len(), phase - 1);
            assert_eq!(status["next"]["stale"], json!([]));
            assert_eq!(sandbox.contents(), before);
        }
        let approved =
            json(&sandbox, &format!("approve tarnwick-ferries --by Lead --library {library}"));
        assert_eq!(approved["next"]["phase"], 7);
        run(&sandbox, "status tarnwick-ferries").exits(0).says("Both routes cannot be surveyed");
    }
}

#[test]
fn a_vetoed_contract_that_the_first_release_let_back_in_can_be_approved() {
    let sandbox = Sandbox::copy_of("fixtures/engagement/format-1");
    let manifest = "engagements/tarnwick-ferries/manifest.yaml";
    sandbox.write(manifest, sandbox.read(manifest).replace("1: complete", "1: in_progress"));
    run(&sandbox, "approve tarnwick-ferries --phase 1 --by Lead --library library").exits(0);
}

#[test]
fn todays_method_reads_their_council_and_does_not_ask_for_its_new_rows() {
    let sandbox = Sandbox::copy_of("fixtures/engagement/format-1");
    let library = ours("");
    run(&sandbox, &format!("approve tarnwick-harbour --by Lead --library {library}"))
        .exits(1)
        .says("The berth figures are guesses");
    run(
        &sandbox,
        &format!("reject tarnwick-harbour --by Lead --reason Guesses --library {library}"),
    )
    .exits(0);
    let stored = sandbox.read("engagements/tarnwick-harbour/contracts/contract-1.yaml");
    sandbox.write("draft.yaml", stored.replace("To follow", "proceed"));
    assert_eq!(json(&sandbox, "submit tarnwick-harbour draft.yaml")["completeness"], 1.0);
}
