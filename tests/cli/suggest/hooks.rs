use std::process::Command;

use serde_json::json;

use super::{Pottery, advice};
use crate::support::{BINARY, skill};

const KILN: &str = "plan a kiln firing schedule";

#[test]
fn each_hook_names_its_event() {
    let pottery = Pottery::new();
    let payload = json!({"prompt": KILN, "tool_input": {"file_path": "a.form"}}).to_string();
    for (hook, event) in [("prompt", "UserPromptSubmit"), ("edit", "PostToolUse")] {
        let run = pottery.feed(pottery.library.command(&["hook", hook]), payload.as_bytes());
        assert_eq!(run.json()["hookSpecificOutput"]["hookEventName"], event);
    }
}

#[test]
fn commands_and_notifications_get_no_advice() {
    let pottery = Pottery::new();
    assert_eq!(pottery.prompt("a", &format!(" /run {KILN}")), "");
    assert_eq!(pottery.prompt("a", &format!("<task-notification>{KILN}")), "");
    assert!(pottery.prompt("a", KILN).contains("- REQUIRED fire-kiln: Plans a kiln"));
}

#[test]
fn nothing_makes_a_hook_fail() {
    let pottery = Pottery::new();
    let good = json!({"prompt": KILN}).to_string();
    let run = |args: &[&str], payload: &[u8]| pottery.feed(pottery.library.command(args), payload);
    let huge = vec![b' '; 17 << 20];
    for payload in [&b""[..], b"[1]", b"{", b"\xff", br#"{"prompt": null, "tool_input": 5}"#, &huge]
    {
        for hook in ["prompt", "edit"] {
            assert_eq!(run(&["hook", hook], payload).stdout, "");
        }
    }
    for args in [&["hook"][..], &["hook", "nonsense"], &["hook", "prompt", "--plugin", "nowhere"]] {
        assert_eq!(run(args, good.as_bytes()).stdout, "");
    }
    run(&["hook", "--help"], b"").says("UserPromptSubmit");
    pottery.library.write("skills-registry.json", "{");
    assert_eq!(run(&["hook", "prompt"], good.as_bytes()).says("not a registry").stdout, "");
}

#[test]
fn an_edit_gets_advice_from_its_content_with_required_first() {
    let pottery = Pottery::new();
    assert_eq!(pottery.write("a", "notes.txt", "cobalt"), "");
    pottery.write("a", "bowl.form", "");
    assert_eq!(
        pottery.write("a", "recipes/blue.txt", "Cobalt at cone 6"),
        "Skill for recipes/blue.txt: mix-glaze\n\
         - REQUIRED prerequisite throw-pot: mix-glaze needs the output of throw-pot\n\
         - REQUIRED next step fire-kiln: Fire a tile first\n\
         - OPTIONAL related price-stock: Cobalt is dear\n\
         Workflow batch: step 2 of 4, next fire-kiln, then price-stock"
    );
    assert!(!pottery.write("b", "recipes/plain.txt", "tin").contains("fire-kiln"));
}

#[test]
fn a_small_edit_is_judged_by_the_whole_file() {
    let pottery = Pottery::new();
    pottery.library.write("recipes/blue.csv", "cobalt, 2");
    let input = json!({"file_path": "recipes/blue.csv", "old_string": "1", "new_string": "2"});
    assert!(pottery.hook(&["edit"], json!({"tool_input": input})).contains("Cobalt is dear"));
}

#[test]
fn an_edited_skill_gets_its_findings_once_and_within_the_size_limit() {
    let pottery = Pottery::new();
    let links: String = (0..300).map(|n| format!("[a](./{}{n}.md)\n", "é".repeat(99))).collect();
    let write = || pottery.write("a", "skills/trim/SKILL.md", &skill("trim", &links));
    let said = write();
    assert!(
        said.starts_with("caf-lint checked skills/trim/SKILL.md:\n- line 6: error[broken-link]"),
        "{said}"
    );
    assert!(said.contains("285 more") && said.encode_utf16().count() <= 10_000);
    assert_eq!(write(), "");
}

#[test]
fn the_hooks_follow_changes_to_the_library() {
    let pottery = Pottery::new();
    assert_eq!(pottery.prompt("a", "trim a foot ring"), "");
    pottery.library.write("skills/trim-foot/SKILL.md", skill("trim-foot", "Turn the ring."));
    assert!(pottery.prompt("a", "trim a foot ring").contains("trim-foot"));
}

#[cfg(unix)]
#[test]
fn the_packaged_hooks_advise_and_survive_a_missing_binary_or_index() {
    let pottery = Pottery::new();
    pottery.configure("[package]\nname = \"pots\"\nversion = \"1.0.0\"\nowner = \"Studio\"\n");
    pottery.library.run(&["package", "--no-collapse"]).exits(0);
    let hooks = pottery.library.read("dist/plugins/pots/hooks/hooks.json");
    let hooks: serde_json::Value = serde_json::from_str(&hooks).unwrap();
    let run = |event: &str, binary: &str, session: &str| {
        let mut shell = Command::new("sh");
        shell.args(["-c", hooks["hooks"][event][0]["hooks"][0]["command"].as_str().unwrap()]);
        shell
            .env("CAF_LINT", binary)
            .env("CLAUDE_PLUGIN_ROOT", pottery.library.path("dist/plugins/pots"));
        let input = json!({"file_path": "recipes/a.txt", "content": "cobalt"});
        let payload = json!({"session_id": session, "prompt": KILN, "tool_input": input});
        pottery.feed(shell, payload.to_string().as_bytes())
    };
    let indexed = advice(&run("UserPromptSubmit", BINARY, "a"));
    assert!(indexed.contains("pots:fire-kiln"));
    assert!(advice(&run("PostToolUse", BINARY, "a")).contains("related pots:price-stock"));
    assert_eq!(run("UserPromptSubmit", "no-such-program", "b").stdout, "");
    pottery.library.write("dist/plugins/pots/hooks/skills.index", "caf-lint index 999\n");
    assert_eq!(advice(&run("UserPromptSubmit", BINARY, "c")), indexed);
}
