use serde_json::Value;

use super::Pottery;

fn suggested(pottery: &Pottery, args: &[&str]) -> Vec<Value> {
    let run = pottery.library.run(&[&["suggest", "--format", "json"], args].concat()).exits(0);
    run.json()["suggestions"].as_array().unwrap().clone()
}

fn best(pottery: &Pottery, args: &[&str]) -> Option<String> {
    suggested(pottery, args).first().map(|found| found["skill"].as_str().unwrap().to_owned())
}

#[test]
fn other_word_forms_typos_hints_and_referrals_find_the_skill() {
    let pottery = Pottery::new();
    for (prompt, skill) in [
        ("scheduling some firings", "fire-kiln"),
        ("a glaez recipie", "mix-glaze"),
        ("raku or bisque?", "fire-kiln"),
        ("my surfaces cracked while cooling", "mix-glaze"),
        ("wholesale invoices for galleries", "price-stock"),
    ] {
        assert_eq!(best(&pottery, &[prompt]).as_deref(), Some(skill), "{prompt}");
    }
}

#[test]
fn unrelated_and_excluded_prompts_get_nothing() {
    let pottery = Pottery::new();
    for prompt in
        ["", "thanks!", "pizza", "/fire-kiln", "why does my bicycle wheel squeak downhill"]
    {
        assert_eq!(best(&pottery, &[prompt]), None, "{prompt}");
    }
}

#[test]
fn the_answer_says_why() {
    let args = ["suggest", "heat the kilm overnight", "--file", r"plans\a.schedule"];
    (Pottery::new().library.run(&args).exits(0))
        .says("REQUIRED fire-kiln")
        .says("kilm (as kiln)")
        .says("intent pattern `heat.*overnight`")
        .says(r"file pattern `\.schedule$`");
}

#[test]
fn a_skill_that_the_model_may_not_invoke_is_not_suggested() {
    let pottery = Pottery::new();
    let path = "skills/fire-kiln/SKILL.md";
    let text = pottery.library.read(path);
    pottery
        .library
        .write(path, text.replace("metadata:", "disable-model-invocation: true\nmetadata:"));
    assert_eq!(best(&pottery, &["a kiln firing schedule"]), None);
}

#[test]
fn the_threshold_is_configurable_and_checked() {
    let pottery = Pottery::new();
    pottery.configure("[suggest]\nmin-confidence = 9\n");
    assert_eq!(best(&pottery, &["a kiln firing schedule"]), None);
    pottery.configure("required = -1\n");
    pottery.library.run(&["suggest", "kiln"]).exits(2).says("expected a number of 0 or more");
}

#[test]
fn classic_scoring_counts_points_and_puts_a_chain_first() {
    let pottery = Pottery::new();
    let classic = |prompt| {
        let args = [prompt, "--scoring", "classic", "--registry", "stored/hand-kept.json"];
        let brief =
            |found: &Value| format!("{} {} {}", found["skill"], found["score"], found["level"]);
        suggested(&pottery, &args).iter().map(brief).collect::<Vec<_>>().join(", ").replace('"', "")
    };
    assert_eq!(classic("fire the KILN: cone, ramp, soak"), "fire-kiln 9 REQUIRED");
    assert_eq!(classic("price a glaze"), "mix-glaze 2 OPTIONAL, price-stock 2 OPTIONAL");
    assert_eq!(classic("batches for the stall"), "throw-pot 10 REQUIRED, price-stock 2 OPTIONAL");
    assert_eq!([classic("kilns and glazes"), classic("kiln")], ["", ""]);
}
