//! What changed, and what was built on it.

use serde_json::{Value, json};

use super::{FIRST, SECOND, json, pass, run, stand, started, submit};
use crate::support::Sandbox;

const STORED: &str = "engagements/oak/contracts/contract-0.yaml";
const STEP: &str = "engagements/oak/assets/phase-2/2a-1-manual-designer.yaml";

fn stale(sandbox: &Sandbox) -> Vec<Value> {
    let status = json(sandbox, "status oak");
    status["next"]["stale"].as_array().unwrap().iter().map(|it| it["path"].clone()).collect()
}

#[test]
fn later_work_is_stale_until_it_is_confirmed() {
    let sandbox = started();
    pass(&sandbox, FIRST);
    sandbox.write(STEP, "design: A form\n");
    pass(&sandbox, SECOND);
    run(&sandbox, "confirm oak --by Lead").exits(1).says("nothing stale");

    sandbox.write(STORED, FIRST.replace("Returns", "Repairs"));
    run(&sandbox, "next oak").says("Changed: scope: \"Returns\" is now \"Repairs\"");
    let both = ["contracts/contract-1.yaml", "assets/phase-2/2a-1-manual-designer.yaml"];
    assert_eq!(stale(&sandbox), both);
    run(&sandbox, "confirm oak --by Lead").exits(1).says("is not approved");
    assert_eq!(json(&sandbox, "approve oak --by Lead")["changes"][0]["place"], "scope");
    assert_eq!(stale(&sandbox), both);
    run(&sandbox, "status oak").says("1 stale").says("earlier version of contract 0");
    run(&sandbox, "confirm oak --by Lead").exits(0).says("Confirmed 2 files");
    assert!(stale(&sandbox).is_empty());
}

#[test]
fn later_work_is_stale_until_it_is_redone() {
    let sandbox = started();
    pass(&sandbox, FIRST);
    sandbox.write(STEP, "design: A form\n");
    submit(&sandbox, "plan: A pilot\n").exits(1);
    run(&sandbox, "reject oak --phase 1 --by Lead --reason Narrow").exits(0);
    pass(&sandbox, &FIRST.replace("Returns", "Repairs"));
    assert_eq!(json(&sandbox, "next oak")["steps"][0]["stale"], true);
    sandbox.write(STEP, "design: A repair form\n");
    assert_eq!(stale(&sandbox), [json!("contracts/contract-1.yaml")]);
    submit(&sandbox, SECOND).exits(0);
    assert!(stale(&sandbox).is_empty());
}

#[test]
fn an_approval_covers_its_assets() {
    let sandbox = started();
    sandbox.write("map.csv", "a,b\n");
    pass(&sandbox, &format!("{FIRST}assets: [map.csv]\n"));
    sandbox.write("engagements/oak/assets/map.csv", "a,b\r\n");
    assert_eq!(stand(&sandbox), "run 2");
    sandbox.write("engagements/oak/assets/map.csv", "a,c\n");
    run(&sandbox, "next oak")
        .says("approve")
        .says("assets/map.csv has changed since it was approved");
    run(&sandbox, "approve oak --by Lead").exits(0);
    assert_eq!(stand(&sandbox), "run 2");
}
