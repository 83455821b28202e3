//! Example prompts, as tests and as part of the index.

use serde_json::{Value, json};

use super::Pottery;
use crate::support::Sandbox;

const FILE: &str = "skills/price-stock/evals/triggers.json";
/// It has no word of any skill.
const UNKNOWN: &str = "what do I charge a shop per teapot";

fn give(library: &Sandbox, skill: &str, examples: &[(&str, bool)]) {
    let rows = examples.iter().map(|(query, it)| json!({"query": query, "should_trigger": it}));
    let rows: Vec<String> = rows.map(|row| row.to_string()).collect();
    library.write(&FILE.replace("price-stock", skill), format!("[\n{}\n]\n", rows.join(",\n")));
}

fn first(library: &Sandbox, prompt: &str) -> Value {
    let run = library.run(&["suggest", prompt, "--format", "json"]).exits(0);
    run.json()["suggestions"][0]["skill"].clone()
}

fn trial(library: &Sandbox, code: i32) -> Value {
    library.run(&["suggest", "--test", "--format", "json"]).exits(code).json()
}

#[test]
fn each_form_is_read_in_each_place() {
    let (yes, no) = ("set prices for the market stall", "plan a kiln firing");
    let list =
        json!([{"query": yes, "should_trigger": true}, {"query": no, "should_trigger": false}]);
    let fixtures = json!({"skill": "price-stock", "queries": [
        {"q": yes, "expect": "trigger"}, {"q": no, "expect": "no-trigger"}]});
    let lists = json!({"should_trigger": [yes], "should_not_trigger": [{"prompt": no}]});
    let mixed = json!({"evals": [list[0], list[1], {"prompt": "x", "expect": "a table"}],
        "results": [{"query": "old", "should_trigger": true}]});
    for (path, form) in [
        (FILE, &list),
        ("skills/price-stock/evals/trigger-fixtures.json", &fixtures),
        ("skills/price-stock/Triggers.JSON", &lists),
        ("skills/price-stock/evals/evals.json", &mixed),
        ("evals/price-stock/queries.json", &list),
        ("evals/price-stock.json", &list),
        ("evals/first.json", &fixtures),
    ] {
        let library = Pottery::new().library;
        library.write(path, format!("\u{feff}{form:#}").replace('\n', "\r\n"));
        let found = trial(&library, 0);
        let one = json!({"passed": 1, "total": 1});
        assert_eq!([&found["should_reach"], &found["should_not_reach"]], [&one, &one], "{path}");
    }
}

#[test]
fn a_miss_names_the_skill_that_took_it_and_the_words() {
    let library = Pottery::new().library;
    let examples = [
        ("kiln firing schedule costs", true),
        ("prices for a market stall", false),
        (UNKNOWN, true),
    ];
    give(&library, "price-stock", &examples);
    (library.run(&["suggest", "--test"]).exits(1))
        .says("triggers.json:2: \"kiln firing schedule costs\" should reach price-stock, but fire-kiln took it")
        .says("words: kiln")
        .says("should not reach price-stock, but did")
        .says("should reach price-stock, but no skill stood out")
        .says("0 of 2 prompts reach their skill, and 0 of 1 stay away");
    assert_eq!(trial(&library, 1)["misses"][0]["taken_by"]["skill"], "fire-kiln");
}

#[test]
fn an_example_mends_a_miss_but_never_passes_its_own_test() {
    let library = Pottery::new().library;
    assert_eq!(first(&library, UNKNOWN), Value::Null);
    give(
        &library,
        "price-stock",
        &[(UNKNOWN, true), ("Per teapot, please: what do SHOPS charge?", true)],
    );
    assert_eq!(first(&library, UNKNOWN), "price-stock");
    assert_eq!(trial(&library, 1)["should_reach"]["passed"], 0);
    give(&library, "price-stock", &[(UNKNOWN, true), ("charge the shop less per teapot", true)]);
    assert_eq!(trial(&library, 0)["should_reach"]["passed"], 2);
}

#[test]
fn an_example_takes_a_prompt_from_a_rival_or_turns_it_away() {
    let library = Pottery::new().library;
    let (costs, lumber) = ("kiln firing costs", "kiln schedule for drying lumber");
    assert_eq!([first(&library, costs), first(&library, lumber)], ["fire-kiln", "fire-kiln"]);
    give(&library, "price-stock", &[(costs, true)]);
    give(&library, "fire-kiln", &[(lumber, false)]);
    assert_eq!(
        [first(&library, costs), first(&library, lumber)],
        [json!("price-stock"), Value::Null]
    );
    assert_eq!(first(&library, "plan a kiln firing schedule"), "fire-kiln");
}

#[test]
fn a_prompt_that_two_skills_claim_may_reach_either() {
    let library = Pottery::new().library;
    give(&library, "price-stock", &[("plan a kiln firing", true)]);
    give(&library, "fire-kiln", &[("plan a kiln firing", true)]);
    assert_eq!(trial(&library, 0)["should_reach"]["passed"], 2);
}

#[test]
fn since_a_commit_only_regressions_fail() {
    let library = Pottery::new().library;
    let helped = [(UNKNOWN, true), ("charge the shop less per teapot", true)];
    let others = [("finished pieces at the market stall", true), ("sweep the yard", true)];
    give(&library, "price-stock", &[helped, others].concat());
    library.commit("start");
    let gate = || library.run(&["suggest", "--test", "--since", "HEAD"]);
    assert!(!gate().exits(0).says("0 regressions since HEAD").stdout.contains("sweep"));

    let page = "skills/price-stock/SKILL.md";
    let text = library.read(page);
    library.write(page, text.replace("for finished pieces. Use when preparing a market stall", ""));
    gate().exits(1).says("market stall").says("1 regression since HEAD");

    library.write(page, text);
    give(&library, "price-stock", &helped[..1]);
    gate().exits(1).says(UNKNOWN);
}

#[test]
fn hooks_learn_from_examples_packaged_or_not() {
    let pottery = Pottery::new();
    assert_eq!(pottery.prompt("a", UNKNOWN), "");
    give(&pottery.library, "price-stock", &[(UNKNOWN, true)]);
    assert!(pottery.prompt("b", UNKNOWN).contains("price-stock"));
    pottery.library.run(&["package", "--no-collapse", "--name", "pots", "--out", "dist"]).exits(0);
    let packaged =
        pottery.hook(&["prompt", "--plugin", "dist/plugins/pots"], json!({"prompt": UNKNOWN}));
    assert!(packaged.contains("pots:price-stock"), "{packaged}");
}

#[test]
fn bad_examples_stop_a_test_but_not_a_suggestion() {
    let library = Pottery::new().library;
    library.run(&["suggest", "--test"]).exits(2).says("no example prompts");
    for (text, complaint) in [
        (r#"[{"query": "a", "should_trigger": true"#, "EOF"),
        (r#"[{"query": "a", "should_trigger": "maybe"}]"#, "not true or false"),
        (r#"[{"qeury": "a", "should_trigger": true}]"#, "has no prompt"),
    ] {
        library.write(FILE, text);
        library.run(&["suggest", "--test"]).exits(2).says("triggers.json").says(complaint);
        assert_eq!(first(&library, "plan a kiln firing"), "fire-kiln");
    }
}
