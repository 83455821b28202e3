//! What lets an engagement advance, and what does not.

use serde_json::json;

use super::{FIRST, MANIFEST, SECOND, json, pass, run, stand, started, submit};

const STORED: &str = "engagements/oak/contracts/contract-0.yaml";

#[test]
fn a_failing_contract_is_kept_and_does_not_advance() {
    let cases = [
        (
            "goal: Fewer refunds\nscope: Returns",
            "completeness: 1\ngoal: TBD\nscope: []",
            "completeness is 0.5, below 0.75: fill in goal and scope",
        ),
        ("0.7", "0.59", "confidence is 0.59, below 0.6"),
        ("0.7", "2.7", "confidence must be a number from 0 to 1"),
        ("[call]", "<sources>", "provenance must name"),
        ("[Keep receipts]", "", "rules is missing"),
        (
            "manual",
            "magic",
            "no lane takes work item A: its class must be one of Manual, Automatic",
        ),
        ("scope:", "assets: {map: map.csv}\nscope:", "the asset map.csv is neither"),
        ("scope:", "assets: {map: ../map.csv}\nscope:", "must be a relative path"),
    ];
    for (good, bad, problem) in cases {
        let (sandbox, contract) = (started(), FIRST.replace(good, bad));
        submit(&sandbox, &contract).exits(1).says(problem);
        assert_eq!(sandbox.read(STORED), contract);
        assert_eq!(stand(&sandbox), "run 1");
        run(&sandbox, "approve oak --by Lead").exits(1).says(problem).says("engagement submit oak");
    }
}

#[test]
fn a_contract_may_pass_with_a_recorded_gap() {
    let sandbox = started();
    submit(&sandbox, &FIRST.replace("Returns", "n/a")).exits(0).says("It lacks scope");
    let phase = &json(&sandbox, "status oak")["phases"][0];
    assert_eq!((&phase["completeness"], &phase["missing"]), (&json!(0.75), &json!(["scope"])));
}

#[test]
fn the_template_is_hollow_but_for_what_passes_unchanged() {
    let sandbox = started();
    submit(&sandbox, &run(&sandbox, "template oak").stdout).exits(1).says("completeness is 0,");
    pass(&sandbox, FIRST);
    let template = run(&sandbox, "template oak").exits(0).stdout;
    let filled =
        template.replace("plan:", "plan: A pilot").replace("confidence:", "confidence: 80%");
    let shape = template.split('`').find(|it| it.starts_with("{skills")).unwrap();
    let copied = filled.replace("provenance:", &format!("provenance: {shape}"));
    submit(&sandbox, &copied).exits(1).says("provenance must name");
    submit(&sandbox, &filled.replace("provenance:", "provenance: workshop")).exits(0);
}

#[test]
fn what_passes_unchanged_may_not_change() {
    let sandbox = started();
    pass(&sandbox, FIRST);
    submit(&sandbox, &SECOND.replace("Keep", "Discard"))
        .exits(1)
        .says("rules[0] differs from contract 0");
}

#[test]
fn a_contract_for_another_phase_or_client_is_not_stored() {
    let sandbox = started();
    submit(&sandbox, &format!("contract: 1\n{FIRST}")).exits(1).says("contract 0 is due");
    submit(&sandbox, &format!("client: Elm\n{FIRST}")).exits(1).says("another client");
    submit(&sandbox, "goal: a\nscope: [b\n").exits(2).says("draft.yaml:2");
    assert!(!sandbox.path(STORED).exists());
}

#[test]
fn nothing_is_approved_ahead() {
    let sandbox = started();
    run(&sandbox, "approve oak --by Lead").exits(1).says("contract 0 has not passed");
    let edited = sandbox.read(MANIFEST).replace("current_phase: 1", "current_phase: 2");
    sandbox.write(MANIFEST, edited.replace("in_progress", "complete"));
    assert_eq!(stand(&sandbox), "run 1");
    submit(&sandbox, FIRST).exits(0);
    assert_eq!(stand(&sandbox), "approve 1");
    run(&sandbox, "approve oak --by Lead --phase 2").exits(1).says("at phase 1, not 2");
    run(&sandbox, "approve oak --by ' '").exits(2);
}

#[test]
fn a_contract_edited_after_approval_needs_approving_again() {
    let sandbox = started();
    pass(&sandbox, FIRST);
    pass(&sandbox, SECOND);
    sandbox.write(STORED, format!("\u{feff}{}", FIRST.replace('\n', "\r\n")));
    assert_eq!(stand(&sandbox), "done 2");

    sandbox.write(STORED, FIRST.replace("Returns", "Returns and repairs"));
    run(&sandbox, "next oak").says("changed since it was approved");
    let again = json(&sandbox, "approve oak --by Sponsor");
    assert_eq!(stand(&sandbox), "done 2");
    let record = sandbox.read("engagements/oak/hitl/phase-1-signoff-2.yaml");
    assert!(
        record.contains("approved_by: Sponsor")
            && record.contains(again["sha256"].as_str().unwrap())
    );

    sandbox.write(STORED, FIRST.replace("Keep", "Scan"));
    run(&sandbox, "approve oak --by Lead").exits(0).says("rules[0] differs");
    assert_eq!(stand(&sandbox), "run 2");

    sandbox.write(STORED, "goal: Fewer refunds\n");
    run(&sandbox, "approve oak --by Lead").exits(1).says("completeness is 0.25");
}

#[test]
fn nothing_advances_under_a_blocker_or_a_halt() {
    let sandbox = started();
    submit(&sandbox, FIRST).exits(0);
    run(&sandbox, "block oak --issue 'No sales figures' --owner Sponsor").exits(0);
    run(&sandbox, "block oak --issue 'No cost figures' --owner Sponsor").exits(0);
    run(&sandbox, "halt oak --by m-1-strategist --reason 'No sponsor'").exits(0);
    assert_eq!(stand(&sandbox), "halted 1");
    run(&sandbox, "approve oak --by Lead").exits(1).says("No sponsor").says("engagement lift oak");

    run(&sandbox, "lift oak --by Lead").exits(0);
    run(&sandbox, "lift oak --by Lead").exits(1).says("not halted");
    assert_eq!(stand(&sandbox), "blocked 1");
    submit(&sandbox, FIRST).exits(1).says("engagement unblock oak");
    run(&sandbox, "unblock oak --issue figures").exits(1).says("fits 2");
    run(&sandbox, "unblock oak --issue SALES").exits(0).says("No cost figures");
    run(&sandbox, "unblock oak").exits(0);
    assert_eq!(stand(&sandbox), "approve 1");
}

#[test]
fn a_veto_reopens_a_phase_and_what_rested_on_it() {
    let sandbox = started();
    run(&sandbox, "halt oak --veto --phase 2 --by m-1 --reason Early").exits(1).says("not started");
    pass(&sandbox, FIRST);
    pass(&sandbox, SECOND);
    run(&sandbox, "halt oak --veto --phase 1 --by m-1 --reason 'Too wide'").exits(0);
    assert_eq!(stand(&sandbox), "run 1");
    run(&sandbox, "approve oak --by Lead").exits(1).says("vetoed by m-1: Too wide");
    submit(&sandbox, FIRST).exits(1).says("this very contract was vetoed");
    pass(&sandbox, &FIRST.replace("Returns", "Shop returns"));
    assert_eq!(stand(&sandbox), "approve 2");
}
