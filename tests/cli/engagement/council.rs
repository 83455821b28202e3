//! Rulings, vetoes and who may decide.

use super::{FIRST, LOG, SECOND, declaring, json, pass, run, stand, started, submit};

const RULINGS: &str = "rulings: {ruling: {stops: [vetoed, halt], passes: [sound]}}\n";
const FILE: &str = "engagements/oak/assets/phase-1/m-1-strategist.yaml";
const VETO: &str = "integrity_ruling: {ruling: Vetoed, reason: Scored on the high case}\n";

#[test]
fn a_ruling_stops_approval_until_its_skill_rules_again() {
    let sandbox = declaring(RULINGS);
    for (file, cause) in [
        ("output:\n  strategy_ruling: halt\n", "ruled \"halt\""),
        ("strategy_ruling: {ruling: perhaps}\n", "could not be understood"),
        ("ruling: sound: but\n", "ruled \"unreadable\""),
        (VETO, "m-1-strategist ruled \"Vetoed\": Scored on the high case"),
    ] {
        sandbox.write(FILE, file);
        submit(&sandbox, FIRST).exits(0).says(cause);
        run(&sandbox, "approve oak --by Lead").exits(1).says(cause).says("engagement overrule oak");
    }
    std::fs::remove_file(sandbox.path(FILE)).unwrap();
    run(&sandbox, "approve oak --by Lead").exits(1).says("Scored on the high case");
    sandbox.write(FILE, "\u{feff}Integrity-Ruling:\r\n  Ruling: sound");
    run(&sandbox, "next oak")
        .says("ruled \"sound\"")
        .says("m-1-strategist: Scored on the high case");
    run(&sandbox, "approve oak --by Lead").exits(0);
}

#[test]
fn a_person_overrules_one_ruling_by_name_and_on_record() {
    let sandbox = declaring(RULINGS);
    sandbox.write(FILE, VETO);
    submit(&sandbox, FIRST).exits(0);
    run(&sandbox, "overrule oak m-2 --by Sponsor --reason No")
        .exits(1)
        .says("one of m-1-strategist");
    run(&sandbox, "overrule oak m-1 --by Sponsor --reason 'My call'").exits(0);
    assert!(sandbox.read(LOG).contains("My call"));
    sandbox.write(FILE, VETO.replace("high", "wrong"));
    run(&sandbox, "approve oak --by Lead").exits(1).says("wrong case");
    sandbox.write(FILE, VETO);
    run(&sandbox, "approve oak --by Lead").exits(0);
    run(&sandbox, "status oak").says("high case (overruled by Sponsor)");
}

#[test]
fn a_library_that_declares_no_rulings_has_none() {
    let sandbox = started();
    sandbox.write(FILE, VETO);
    pass(&sandbox, FIRST);
    assert_eq!(stand(&sandbox), "run 2");
}

#[test]
fn a_missing_review_is_a_warning_unless_it_is_demanded() {
    let sandbox = declaring(RULINGS);
    submit(&sandbox, FIRST).exits(0).says("Warning: there is no review from m-1-strategist");
    run(&sandbox, "status oak").says("Phase 1: no review from m-1-strategist");
    run(&sandbox, "set oak --demand reviews").exits(0);
    run(&sandbox, "approve oak --by Lead").exits(1).says("no review from");
    run(&sandbox, "set oak --demand").exits(0);
    run(&sandbox, "approve oak --by Lead").exits(0);
}

#[test]
fn a_critic_that_left_nothing_is_a_missing_review() {
    let sandbox = declaring(RULINGS);
    sandbox.write("skills/1-m-doubter/SKILL.md", crate::support::skill("1-m-doubter", "Doubt."));
    submit(&sandbox, FIRST).exits(0).says("no review from 1-m-doubter and m-1-strategist");
    sandbox.write("engagements/oak/assets/phase-1/1-m-doubter.yaml", "objections: none\n");
    run(&sandbox, "next oak").says("no review from m-1-strategist");
}

#[test]
fn a_vetoed_draft_cannot_be_submitted_unless_the_veto_is_overruled() {
    let sandbox = started();
    sandbox.write("engagements/oak/assets/phase-1/contract-0.draft.yaml", FIRST);
    run(&sandbox, "halt oak --veto --by m-1-strategist --reason 'Too wide'").exits(0);
    for same in [FIRST.to_owned(), format!("# Revised\n{FIRST}")] {
        submit(&sandbox, &same).exits(1).says("this very contract was vetoed by m-1-strategist");
    }
    run(&sandbox, "overrule oak m-1-strategist --by Sponsor --reason 'It is meant'").exits(0);
    pass(&sandbox, FIRST);
}

#[test]
fn a_person_rejects_a_contract() {
    let sandbox = started();
    let reject = "reject oak --by Sponsor --reason 'Add repairs'";
    run(&sandbox, reject).exits(1).says("no contract is waiting");
    submit(&sandbox, FIRST).exits(0);
    run(&sandbox, reject).exits(0).says("vetoed by Sponsor: Add repairs");
    submit(&sandbox, &FIRST.replace("Returns", "Repairs")).exits(0).says("is now \"Repairs\"");
    submit(&sandbox, FIRST).exits(1).says("Add repairs");
    sandbox.write("engagements/oak/contracts/contract-0.yaml", FIRST);
    run(&sandbox, "approve oak --by Lead").exits(1).says("Add repairs");
    pass(&sandbox, &FIRST.replace("Returns", "Repairs"));
    pass(&sandbox, SECOND);
    assert_eq!(json(&sandbox, "status oak")["vetoes"][0]["reason"], "Add repairs");
}

#[test]
fn a_skill_or_a_placeholder_decides_nothing() {
    let sandbox = started();
    submit(&sandbox, FIRST).exits(0);
    for by in ["m-1-strategist", "kit:1-1-framer", "M.1", "NAME", "'<name>'", "SKILL"] {
        for command in ["approve oak", "lift oak", "overrule oak m-1 --reason x", "confirm oak"] {
            run(&sandbox, &format!("{command} --by {by}")).exits(1).says("this takes a person");
        }
    }
    run(&sandbox, "approve oak --by Strategist").exits(0);
}
