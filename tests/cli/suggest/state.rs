use std::time::{Duration, SystemTime};

use serde_json::json;

use super::Pottery;

const KILN: &str = "plan a kiln firing schedule for Zanzibar";

/// The path of the only conversation's state.
fn state_file(pottery: &Pottery) -> String {
    let mut files = pottery.data.contents().into_keys().filter(|path| path.ends_with(".json"));
    files.next().filter(|_| files.next().is_none()).unwrap()
}

#[test]
fn advice_is_given_once_to_each_listener_and_prompts_are_not_stored() {
    let pottery = Pottery::new();
    let said = pottery.prompt("a", KILN);
    assert!(!said.is_empty());
    assert_eq!(pottery.prompt("a", KILN), "");
    assert_eq!(pottery.prompt("../b", KILN), said);
    let subagent = json!({"session_id": "a", "agent_id": "x", "prompt": KILN});
    assert_eq!(pottery.hook(&["prompt"], subagent), said);
    for bytes in pottery.data.contents().values() {
        assert!(!String::from_utf8_lossy(bytes).to_lowercase().contains("zanzibar"));
    }
}

#[test]
fn parallel_hooks_give_the_advice_once() {
    let pottery = Pottery::new();
    let said: Vec<String> = std::thread::scope(|scope| {
        let hooks: Vec<_> = (0..6).map(|_| scope.spawn(|| pottery.prompt("a", KILN))).collect();
        hooks.into_iter().map(|hook| hook.join().unwrap()).collect()
    });
    assert_eq!(said.iter().filter(|advice| !advice.is_empty()).count(), 1);
}

#[test]
fn an_idle_conversation_expires() {
    let pottery = Pottery::new();
    pottery.write("a", "bowl.form", "");
    let file = std::fs::File::options().write(true).open(pottery.data.path(&state_file(&pottery)));
    file.unwrap().set_modified(SystemTime::now() - Duration::from_hours(8 * 24)).unwrap();
    assert_eq!(pottery.write("a", "a.schedule", ""), "Skill for a.schedule: fire-kiln");
}

#[test]
fn stored_state_opens_and_a_newer_one_is_left_alone() {
    let pottery = Pottery::new();
    pottery.prompt("a", KILN);
    let path = state_file(&pottery);
    pottery.data.write(&path, pottery.library.read("stored/conversation-1.json"));
    assert!(pottery.write("a", "a.schedule", "").contains("step 3 of 4, next price-stock"));
    pottery.data.write(&path, r#"{"format": 2}"#);
    assert!(pottery.prompt("a", KILN).contains("fire-kiln"));
    assert_eq!(pottery.data.read(&path), r#"{"format": 2}"#);
}

#[test]
fn the_workflow_in_progress_guides_later_advice() {
    let pottery = Pottery::new();
    assert!(pottery.prompt("a", "throw a whole batch").contains("Workflow batch: throw-pot, then"));
    assert!(pottery.write("a", "bowl.form", "").contains("step 1 of 4"));
    pottery.configure("[suggest]\nworkflow-boost = 3\n");
    assert!(pottery.prompt("a", "some oxides came today").contains("mix-glaze"));
    assert_eq!(pottery.prompt("b", "some oxides came today"), "");
}
