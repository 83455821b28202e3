//! The optional model. The ignored tests need the `semantic` feature, and a model in CAF_LINT_MODEL.

use serde_json::{Value, json};

use super::{Pottery, advice};
use crate::support::Run;

/// It has too few of a skill's words to stand out by them.
const PARAPHRASE: &str = "how hot should the kiln get, and for how long should it stay heated";

impl Pottery {
    fn with_model(&self, args: &[&str], model: &str, prompt: &str) -> Run {
        let mut command = self.library.command(args);
        command.env("CAF_LINT_MODEL", model);
        let payload = json!({"session_id": args.join(" "), "prompt": prompt});
        self.feed(command, payload.to_string().as_bytes())
    }
}

fn model() -> String {
    let folder = std::env::var("CAF_LINT_MODEL").expect("CAF_LINT_MODEL names no model");
    std::path::absolute(folder).unwrap().to_str().unwrap().to_owned()
}

#[test]
fn without_a_usable_model_words_alone_decide() {
    let pottery = Pottery::new();
    let ask = ["suggest", "plan a kiln firing"];
    let plain = pottery.library.run(&ask).stdout;
    pottery.configure("\n[suggest]\nmodel = \"brain\"\n");
    for complaint in ["hf download", "cannot use the model"] {
        assert_eq!(pottery.library.run(&ask).exits(0).says(complaint).stdout, plain);
        pottery.library.run(&["overlaps"]).exits(0).says(complaint);
        assert!(pottery.prompt(complaint, ask[1]).contains("fire-kiln"));
        pottery.library.write("brain/model.onnx", "no weights");
        pottery.library.write("brain/tokenizer.json", "{}");
    }
    assert_eq!(pottery.with_model(&ask, "", "").stderr, "");
}

#[test]
#[ignore = "needs a model"]
fn a_paraphrase_is_understood_and_small_talk_is_not() {
    let pottery = Pottery::new();
    let first = |prompt: &str, model: &str| {
        let run = pottery.with_model(&["suggest", prompt, "--format", "json"], model, "");
        assert_eq!(run.stderr, "");
        run.json()["suggestions"][0]["skill"].clone()
    };
    assert_eq!(first(PARAPHRASE, ""), Value::Null);
    assert_eq!(first(PARAPHRASE, &model()), "fire-kiln");
    for other in ["who won the match last night", "", "zqxjkvw", "🙂", &"長い ".repeat(9000)] {
        assert_eq!(first(other, &model()), Value::Null);
    }
    let examples = json!([{"query": PARAPHRASE, "should_trigger": true}]);
    pottery.library.write("skills/fire-kiln/evals/triggers.json", examples.to_string());
    pottery.with_model(&["suggest", "--test"], &model(), "").says("1 of 1 prompts");
}

#[test]
#[ignore = "needs a model"]
fn hooks_use_the_model_however_the_index_was_built() {
    for built_with in [model(), String::new()] {
        let pottery = Pottery::new();
        pottery.with_model(&["hook", "prompt"], &built_with, "hello");
        pottery.with_model(
            &["package", "--no-collapse", "--name", "pots", "--out", "dist"],
            &built_with,
            "",
        );
        let index = pottery.library.read("dist/plugins/pots/hooks/skills.index");
        assert_eq!(index.contains("\n#\t"), !built_with.is_empty());
        for hook in [&["hook", "prompt"][..], &["hook", "prompt", "--plugin", "dist/plugins/pots"]]
        {
            assert_eq!(advice(&pottery.with_model(hook, "", PARAPHRASE)), "");
            assert!(advice(&pottery.with_model(hook, &model(), PARAPHRASE)).contains("fire-kiln"));
        }
    }
}

#[test]
#[ignore = "needs a model"]
fn skills_that_say_the_same_in_other_words_overlap() {
    let pottery = Pottery::new();
    for (name, description) in [
        ("fix-car", "Diagnoses and repairs a broken car engine. Use when the car will not start."),
        (
            "vehicle-repair",
            "Diagnoses and repairs a faulty automobile engine. Use when the car fails to start.",
        ),
    ] {
        let text = format!("---\nname: {name}\ndescription: {description}\n---\n");
        pottery.library.write(&format!("skills/{name}/SKILL.md"), text);
    }
    assert_eq!(pottery.with_model(&["overlaps"], "", "").stdout, "");
    pottery
        .with_model(&["overlaps"], &model(), "")
        .says("fix-car and vehicle-repair")
        .says("in meaning");
}
