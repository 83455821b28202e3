//! Engagements, driven as a user drives them: one process for each step.

mod checks;
mod council;
mod gates;
mod lifecycle;
mod methods;
mod portfolio;
mod reports;
mod rules;
mod staleness;
mod storage;
mod stored;
mod walk;

use serde_json::Value;

use crate::support::{Run, Sandbox, repository};

const MANIFEST: &str = "engagements/oak/manifest.yaml";
const LOG: &str = "engagements/oak/hitl/decisions.jsonl";

const CONTRACTS: &str = "# Contracts

Rules pass downstream unchanged.

## Contract 0: Phase 1 → Phase 2

Carries the goal, the scope, the items and the rules. Minimum completeness: 0.75. Minimum confidence: 0.6.

## Contract 1: Phase 2 → Phase 1

Carries the plan and the rules.
";
const FIRST: &str = "goal: Fewer refunds\nscope: Returns\nitems: [{id: A, class: manual}]\n\
    rules: [Keep receipts]\nconfidence: 0.7\nprovenance: [call]\n";
const SECOND: &str =
    "plan: A pilot\nrules: [Keep receipts]\nconfidence: 0.7\nprovenance: [workshop]\n";

/// A library of two phases, with no engagement yet.
fn small_library() -> Sandbox {
    let sandbox = Sandbox::new(&[("caf-lint.toml", ""), ("CONTRACTS.md", CONTRACTS)]);
    for (name, facts) in [
        ("1-1-framer", ""),
        ("1-2-synthesizer", ""),
        ("2a-1-manual-designer", "work-class: Manual\n"),
        ("2b-1-automatic-designer", "work-class: Automatic\n"),
        ("m-1-strategist", "role: council\n"),
    ] {
        let text = format!("---\nname: {name}\ndescription: Does one thing.\n{facts}---\n");
        sandbox.write(&format!("skills/{name}/SKILL.md"), text);
    }
    sandbox
}

/// The small library with an engagement for Oak.
fn started() -> Sandbox {
    let sandbox = small_library();
    run(&sandbox, "init Oak").exits(0);
    sandbox
}

/// The same, in a library that has `declarations` for its engagements.
fn declaring(declarations: &str) -> Sandbox {
    let sandbox = small_library();
    sandbox.write("caf-lint.toml", "engagement = \"engagement.yaml\"\n");
    sandbox.write("engagement.yaml", declarations);
    run(&sandbox, "init Oak").exits(0);
    sandbox
}

/// A contract of the example engagement.
fn example(number: usize) -> String {
    std::fs::read_to_string(repository(&format!("fixtures/engagement/contract-{number}.yaml")))
        .unwrap()
}

/// Takes Oak through the example's contracts before `phase`, on the reference library.
fn advance_to(phase: usize) -> Sandbox {
    advance_on(&ours(""), phase)
}

fn advance_on(library: &str, phase: usize) -> Sandbox {
    let sandbox = Sandbox::new(&[]);
    run(&sandbox, &format!("init Oak --library {library}")).exits(0);
    for contract in 0..phase - 1 {
        let file = ours(&format!("fixtures/engagement/contract-{contract}.yaml"));
        assert_eq!(json(&sandbox, &format!("submit oak {file}"))["completeness"], 1.0);
        run(&sandbox, &format!("approve oak --phase {} --by 'Account Lead'", contract + 1))
            .exits(0);
    }
    sandbox
}

/// Runs `caf-lint engagement` with a command line that is split as a shell would.
fn run(sandbox: &Sandbox, line: &str) -> Run {
    let words = shlex::split(&format!("engagement {line}")).unwrap();
    sandbox.run(&words.iter().map(String::as_str).collect::<Vec<_>>())
}

fn json(sandbox: &Sandbox, line: &str) -> Value {
    run(sandbox, &format!("{line} --format json")).exits(0).json()
}

/// Oak's next action and its phase, as in "run 1".
fn stand(sandbox: &Sandbox) -> String {
    let next = json(sandbox, "next oak");
    format!("{} {}", next["action"].as_str().unwrap(), next["phase"])
}

fn submit(sandbox: &Sandbox, contract: &str) -> Run {
    sandbox.write("draft.yaml", contract);
    run(sandbox, "submit oak draft.yaml")
}

fn pass(sandbox: &Sandbox, contract: &str) {
    submit(sandbox, contract).exits(0);
    run(sandbox, "approve oak --by Lead").exits(0);
}

/// A path of this repository, quoted for [`run`].
fn ours(path: &str) -> String {
    shlex::try_quote(repository(path).to_str().unwrap()).unwrap().into_owned()
}
