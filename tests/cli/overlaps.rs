//! `overlaps`, on the pottery in fixtures/suggest with skills added.

use serde_json::{Value, json};

use crate::support::Sandbox;

const KILN: &str =
    "Plans a kiln firing. Use when choosing a temperature or a cone for the schedule.";

fn add(library: &Sandbox, folder: &str, description: &str, body: &str) {
    let name = folder.rsplit('/').next().unwrap();
    let text = format!("---\nname: {name}\ndescription: {description}\n---\n\n{body}\n");
    library.write(&format!("{folder}/SKILL.md"), text);
}

/// Words that no other seed gives, ten to a line.
fn prose(seed: u64, words: usize) -> String {
    let mut random = fastrand::Rng::with_seed(seed);
    let word = |at: usize| {
        let letters: String = (0..7).map(|_| random.lowercase()).collect();
        letters + if at % 10 == 9 { "\n" } else { " " }
    };
    (0..words).map(word).collect()
}

fn overlaps(library: &Sandbox) -> Vec<Value> {
    let run = library.run(&["overlaps", "--format", "json"]).exits(0);
    run.json()["overlaps"].as_array().unwrap().clone()
}

fn names(overlap: &Value) -> Vec<&str> {
    overlap["skills"].as_array().unwrap().iter().map(|it| it["name"].as_str().unwrap()).collect()
}

#[test]
fn nothing_is_said_of_distinct_skills_or_of_copies_for_other_clients() {
    let library = Sandbox::copy_of("fixtures/suggest");
    library.write(".cursor/skills/fire-kiln/SKILL.md", library.read("skills/fire-kiln/SKILL.md"));
    let run = library.run(&["overlaps"]).exits(0);
    assert_eq!(run.stdout + &run.stderr, "");
}

#[test]
fn rivals_are_one_group_and_its_command_merges_them() {
    let library = Sandbox::copy_of("fixtures/suggest");
    add(&library, "skills/plan-firing", KILN, "Plan it.");
    add(&library, "skills/kiln-schedule", KILN, "Write it down.");
    add(&library, "skills/sweep-floor", "Sweeps up.", "Then use the `fire-kiln` skill.");
    let found = overlaps(&library);
    assert_eq!(found.len(), 1);
    assert_eq!(names(&found[0]), ["fire-kiln", "kiln-schedule", "plan-firing"]);
    assert!(found[0]["saves"]["listed"].as_u64().unwrap() > 40);
    let run = library.run(&["overlaps"]).says("compete: descriptions").says("temperature");
    let printed = shlex::split(run.stdout.lines().last().unwrap()).unwrap();
    assert_eq!(json!(printed[1..]), found[0]["command"]);
    let words = printed[1..].iter().map(String::as_str).filter(|word| *word != "--diff");
    library.run(&words.collect::<Vec<_>>()).exits(0);
    assert_eq!(overlaps(&library), [] as [Value; 0]);
}

#[test]
fn skills_that_are_told_apart_or_hidden_do_not_compete() {
    let library = Sandbox::copy_of("fixtures/suggest");
    for more in [" For gas, use fire-kiln.", "\ndisable-model-invocation: true"] {
        add(&library, "skills/plan-firing", &format!("{KILN}{more}"), "Plan it.");
        assert_eq!(overlaps(&library), [] as [Value; 0], "{more}");
    }
}

#[test]
fn one_job_for_two_products_is_no_overlap() {
    let library = Sandbox::copy_of("fixtures/suggest");
    let job = |name| {
        format!("Books a courier and prints the parcel's label and customs form with {name}.")
    };
    add(&library, "skills/ship-swiftly", &job("Swiftly"), "Book it.");
    add(&library, "skills/ship-heron", &job("Heron"), "Book it.");
    assert_eq!(overlaps(&library), [] as [Value; 0]);
    add(&library, "skills/heron-labels", &job("Heron"), "Print it.");
    assert_eq!(names(&overlaps(&library)[0]), ["heron-labels", "ship-heron"]);
    let root = library.root().to_str().unwrap();
    library.run(&["overlaps", "--library", root]).says(&format!("--diff --library {root}"));
}

#[test]
fn repeated_text_is_found_whatever_its_case_and_wrapping() {
    let library = Sandbox::copy_of("fixtures/suggest");
    let rewrapped = prose(1, 300).to_uppercase().replace('\n', " ");
    add(&library, "skills/pack-crate", "Packs crates.", &(prose(2, 200) + &prose(1, 300)));
    add(&library, "skills/wrap-gift", "Wraps gifts.", &(rewrapped + &prose(3, 100)));
    let found = overlaps(&library);
    assert_eq!(names(&found[0]), ["pack-crate", "wrap-gift"]);
    let places = ["skills/pack-crate/SKILL.md:26", "skills/wrap-gift/SKILL.md:6"];
    assert_eq!(found[0]["evidence"][0]["text"], json!({"share": 75, "places": places}));
    assert_eq!(found[0]["evidence"][0]["prompts"], Value::Null);
    assert!((590..610).contains(&found[0]["saves"]["repeated"].as_u64().unwrap()));
}

#[test]
fn a_template_that_many_skills_follow_is_no_overlap() {
    let library = Sandbox::new(&[]);
    for seed in 1..=20 {
        let description = format!("Automates tasks for {}.", prose(seed + 100, 4).trim());
        let body = prose(0, 300) + &prose(seed, 50);
        add(&library, &format!("skills/tool-{seed}"), &description, &body);
    }
    assert_eq!(overlaps(&library), [] as [Value; 0]);
}

#[test]
fn namesakes_are_given_by_folder() {
    let library = Sandbox::new(&[("caf-lint.toml", "")]);
    for plugin in ["east", "west side"] {
        let manifest = json!({"name": plugin.replace(' ', "-")}).to_string();
        library.write(&format!("{plugin}/.claude-plugin/plugin.json"), manifest);
        add(&library, &format!("{plugin}/skills/plan-firing"), KILN, "Plan it.");
    }
    let merge = "--merge 'west side/skills/plan-firing'=east/skills/plan-firing --diff";
    library.run(&["overlaps"]).exits(0).says(merge);
}
