//! An engagement's beginning, its hand-over and its end.

use serde_json::json;

use super::{CONTRACTS, FIRST, LOG, SECOND, advance_to, declaring, example, json, pass, run};
use super::{small_library, stand, started, submit};
use crate::support::{Sandbox, contents};

#[test]
fn a_phase_asks_for_its_material() {
    let sandbox = declaring("materials: {call_notes: {holds: what was said, feeds: [goal]}}\n");
    run(&sandbox, "next oak").says("phase 1 has no call_notes (what was said)");
    submit(&sandbox, FIRST).exits(0).says("Warning: phase 1 has no call_notes");
    run(&sandbox, "set oak --demand material").exits(0);
    run(&sandbox, "approve oak --by Lead").exits(1).says("has no call_notes");
    submit(&sandbox, FIRST).exits(1).says("has no call_notes");

    sandbox.write("empty.md", "\n");
    sandbox.write("in/call.md", "Refunds are up.");
    run(&sandbox, "add oak in/call.md --as call_note").exits(2).says("Did you mean `call_notes`?");
    run(&sandbox, "add oak in/call.md empty.md --as call_notes").exits(2).says("it is empty");
    assert_eq!(json(&sandbox, "next oak")["material"][0]["missing"], true);
    run(&sandbox, "add oak in/call.md --as Call-Notes").exits(0);
    let files = json!(["engagements/oak/assets/call_notes/call.md"]);
    assert_eq!(json(&sandbox, "next oak")["material"][0]["files"], files);
    pass(&sandbox, FIRST);
}

#[test]
fn a_colleague_without_the_library_takes_over() {
    let seller = advance_to(3);
    run(&seller, "block oak --issue 'No site pass' --owner Sponsor").exits(0);
    run(&seller, "handover oak --to 'Delivery Lead' --note 'Call first'").exits(0);
    let page = seller.read("engagements/oak/reports/handover.md");
    let asked = ["Proceed on", "releases the photographs", "**Sponsor:** Finance", "GBP 180,000"];
    for part in asked.into_iter().chain(["No site pass", "Phase 3", "**Lead:** Delivery Lead"]) {
        assert!(page.contains(part), "no {part} in {page}");
    }
    assert!(seller.read(LOG).contains(r#""event":"handover","from":null,"to":"Delivery Lead""#));

    let colleague = Sandbox::new(&[]);
    for (path, bytes) in contents(&seller.path("engagements")) {
        let text = String::from_utf8(bytes).unwrap().replace("  library: ", "  library: /gone/");
        colleague.write(&format!("engagements/{path}"), text.replace('\n', "\r\n"));
    }
    run(&colleague, "status oak").exits(0).says("Delivery Lead").says("own copy of the method");
    run(&colleague, "report oak estimate-sheet").exits(0).says("106,600");
    run(&colleague, "unblock oak").exits(0);
    colleague.write("assets/credit-note-trace.csv", "cause\n");
    submit(&colleague, &example(2).replace("WI-3: generation", ""))
        .exits(1)
        .says("nothing for WI-3");
    pass(&colleague, &example(2));
    assert_eq!(stand(&colleague), "run 4");
}

#[test]
fn a_change_of_method_is_recorded() {
    let sandbox = started();
    run(&sandbox, "handover oak --to Lead").exits(0);
    assert!(!sandbox.read(LOG).contains("\"method\""));
    sandbox.write("caf-lint.toml", "[package]\nversion = \"2.0.0\"\n");
    sandbox.write("CONTRACTS.md", CONTRACTS.replace("0.75", "0.5"));
    run(&sandbox, "next oak").says("method differs");
    submit(&sandbox, FIRST).exits(0);
    assert!(sandbox.read(LOG).contains(r#""event":"method","name":null,"from":null,"to":"2.0.0""#));
    assert_eq!(json(&sandbox, "status oak")["engagement"]["caf_version"], "2.0.0");

    sandbox.write("engagements/oak/method.yaml", "version: 2\n");
    run(&sandbox, "next oak").exits(2).says("format version 2");
}

#[test]
fn a_roster_fills_a_missing_lead_and_replaces_none() {
    let sandbox = started();
    for owner in ["North Lead", "South Lead"] {
        sandbox.write("roster.csv", format!("Account Name,Account Owner\nOak,{owner}\n"));
        assert_eq!(
            json(&sandbox, "batch roster.csv")["engagements"][0]["account_lead"],
            "North Lead"
        );
    }
    run(&sandbox, "set oak --account-lead 'West Lead'").exits(0);
    run(&sandbox, "status").says("West Lead");
}

#[test]
fn a_closed_engagement_stands_still_until_it_is_reopened() {
    let sandbox = started();
    run(&sandbox, "reopen oak --by Lead").exits(1).says("not closed");
    run(&sandbox, "close oak --outcome won --by Lead --reason x")
        .exits(2)
        .says("lost, deferred or done");
    run(&sandbox, "close oak --outcome lost --by Lead --reason Price").exits(0);
    assert_eq!(stand(&sandbox), "closed 1");
    submit(&sandbox, FIRST)
        .exits(1)
        .says("closed as lost by Lead: Price")
        .says("engagement reopen");
    run(&sandbox, "reopen oak --by Lead").exits(0);
    pass(&sandbox, FIRST);
}

#[test]
fn an_assessment_ends_early_and_can_be_extended() {
    let sandbox = small_library();
    run(&sandbox, "init Oak --through 9").exits(2).says("has no phase 9");
    assert!(!sandbox.path("engagements").exists());
    run(&sandbox, "init Oak --through 1").exits(0);
    pass(&sandbox, FIRST);
    assert_eq!(stand(&sandbox), "done 1");
    run(&sandbox, "status oak").says("out of scope");
    run(&sandbox, "set oak --through 2").exits(0);
    assert_eq!(stand(&sandbox), "run 2");
}

#[test]
fn a_follow_on_reads_the_closing_contract() {
    let sandbox = started();
    pass(&sandbox, FIRST);
    run(&sandbox, "init Oak --follow-on").exits(1).says("oak is still under way");
    pass(&sandbox, SECOND);
    run(&sandbox, "init Oak --follow-on").exits(0);
    run(&sandbox, "init oak --follow-on").exits(1).says("oak-2 is still under way");
    let next = json(&sandbox, "next Oak");
    assert_eq!((&next["slug"], &next["phase"]), (&json!("oak-2"), &json!(1)));
    assert_eq!(sandbox.read(next["inputs"][0].as_str().unwrap()), SECOND);
    run(&sandbox, "next oak").says("done").says("oak-2 follows this one");
}

#[test]
fn every_answer_can_be_json() {
    let sandbox = started();
    for (line, code, key) in [
        ("next elm", 2, "error"),
        ("approve oak", 2, "error"),
        ("submit oak none.yaml", 2, "error"),
        ("approve oak --by Lead", 1, "refused"),
        ("report oak handover", 0, "title"),
    ] {
        assert!(
            run(&sandbox, &format!("{line} --format json")).exits(code).json()[key].is_string()
        );
    }
}
