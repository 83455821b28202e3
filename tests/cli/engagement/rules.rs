//! The gate rules of the reference method, and contracts that are misunderstood.

use super::{CONTRACTS, FIRST, advance_to, example, run, small_library, stand, started, submit};

/// `contract` with `row` in place of the row that has its key.
fn with_row(contract: &str, row: &str) -> String {
    let key = row.split(':').next().unwrap();
    let old = regex::Regex::new(&format!(r"(?m)^{key}:.*\n(?: .*\n)*")).unwrap();
    format!("{}{row}\n", old.replace(contract, ""))
}

fn refuses(number: usize, cases: &[(&str, &str)]) {
    let sandbox = advance_to(number + 1);
    for (row, problem) in cases {
        submit(&sandbox, &with_row(&example(number), row)).exits(1).says(problem);
    }
}

#[test]
fn contract_0_needs_a_real_problem_statement() {
    let hollow = ["", "Not known", "To follow", "Who is affected, by what, and at what cost"];
    let rows = hollow.map(|text| format!("problem_statement: {text}"));
    refuses(0, &rows.each_ref().map(|row| (row.as_str(), "problem_statement is required")));
}

#[test]
fn contract_1_needs_its_verdict() {
    refuses(
        1,
        &[
            ("readiness_verdict:", "readiness_verdict is required"),
            ("readiness_verdict: {objections: [Cost]}", "readiness_verdict has no decision"),
            ("readiness_verdict: Looks good", "not one of proceed, proceed on conditions, defer"),
        ],
    );
}

#[test]
fn contract_2_covers_each_work_item() {
    refuses(
        2,
        &[
            ("work_items: []", "work_items is required"),
            ("work_items: Three tasks", "not one of AI-Assist, Hybrid, AI-First"),
            ("archetype_tags: {WI-1: extraction}", "has nothing for WI-2 and WI-3"),
            ("archetype_tags: {WI-1: a, WI-2: b, WI-3: Not known}", "has nothing for WI-3"),
            ("archetype_tags: [extraction]", "could not be understood item by item"),
            ("item_readiness: {WI-1: ready, WI-2: soon, WI-3: ready}", "WI-2 in item_readiness"),
        ],
    );
}

#[test]
fn contract_3_funds_only_what_is_known_and_not_blocked() {
    let sandbox = advance_to(3);
    sandbox.write("assets/credit-note-trace.csv", "cause\n");
    let readiness = "item_readiness: {WI-1: 'Blocked: no data', WI-2: ready, WI-3: ready}";
    super::pass(&sandbox, &with_row(&example(2), readiness));
    let backlog = |items: &str| with_row(&example(3), &format!("ranked_backlog: {items}"));
    submit(&sandbox, &backlog("")).exits(1).says("ranked_backlog is required");
    submit(&sandbox, &example(3)).exits(1).says("WI-1 funded, but item_readiness marks it blocked");
    let sound = "{WI-1: deferred, WI-2: dropped, WI-3: funded}";
    submit(&sandbox, &backlog(&sound.replace('}', ", WI-9: funded}"))).exits(1).says("names WI-9");
    submit(&sandbox, &backlog(sound)).exits(0);
}

#[test]
fn the_build_manifest_passes_before_any_result_but_proves_nothing() {
    let sandbox = advance_to(6);
    let proven = example(5).replace("status: Planned", "status: proven");
    submit(&sandbox, &with_row(&proven, "evaluation_results: Not measured"))
        .exits(1)
        .says("but evaluation_results has no content");
    submit(&sandbox, &with_row(&proven, "evaluation_results: [{met: true}]")).exits(0);
    submit(&sandbox, &example(5)).exits(0).says("completeness 1");
}

#[test]
fn a_verdict_of_defer_parks_the_engagement() {
    let sandbox = advance_to(2);
    submit(&sandbox, &with_row(&example(1), "readiness_verdict: {decision: defer}"))
        .exits(0)
        .says("approving parks");
    run(&sandbox, "approve oak --by Lead").exits(0).says("closed as deferred");
    assert_eq!(stand(&sandbox), "closed 3");
}

#[test]
fn a_submitted_contract_that_is_misunderstood_says_so() {
    let sandbox = started();
    submit(&sandbox, &FIRST.replace("scope", "scoep")).exits(0).says("did you mean scope?");
    submit(&sandbox, "findings: {goal: a, scope: b}\n").exits(1).says("could not be understood");
}

#[test]
fn a_declared_contract_that_is_misunderstood_says_so() {
    let sandbox = small_library();
    let table = "| Information | Gate rule |\n|-|-|\n| goal | RULE |\n\nCarries the goal";
    for (rule, fault) in [("mandatory", "understood: mandatory"), ("covers `jobs`", "names jobs")] {
        let table = table.replace("RULE", rule);
        sandbox.write("CONTRACTS.md", CONTRACTS.replace("Carries the goal", &table));
        run(&sandbox, "init Oak").exits(2).says(fault);
    }
    sandbox.write("CONTRACTS.md", CONTRACTS.replace("Carries the goal", "Talks of the goal"));
    run(&sandbox, "init Oak").exits(0).says("section on contract 0 could not be understood");
}
