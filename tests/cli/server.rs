//! The language server, driven as an editor would.

use std::io::{BufReader, Write};
use std::process::{Child, ChildStdout, Stdio};

use lsp_server::{Message, Notification, Request};
use serde_json::{Value, json};

use crate::migrate::shop::{BREAD, CAKE, shop};
use crate::support::{Sandbox, skill};

const PLANKS: &str = "skills/cut-planks/SKILL.md";
const RIBS: &str = "skills/steam-ribs/SKILL.md";

struct Editor {
    sandbox: Sandbox,
    server: Child,
    output: BufReader<ChildStdout>,
}

impl Editor {
    fn new() -> Self {
        let sandbox = Sandbox::new(&[
            (
                PLANKS,
                &skill(
                    "cut-planks",
                    "⛵🌊 Then `steam-ribs`, at [heat](../steam-ribs/SKILL.md#heat).",
                ),
            ),
            (
                RIBS,
                &skill(
                    "steam-ribs",
                    "## Heat\n\n## Step 1: Boil\n\n## Step 2: Bend\n\nRepeat Step 1.",
                ),
            ),
            ("caf-lint.toml", ""),
        ]);
        Self::of(sandbox)
    }

    fn of(sandbox: Sandbox) -> Self {
        let mut command = sandbox.command(&["server"]);
        let mut server = command.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
        let output = BufReader::new(server.stdout.take().unwrap());
        let mut editor = Self { sandbox, server, output };
        let edits = json!({"resourceOperations": ["rename"]});
        editor.ask("initialize", json!({"capabilities": {"workspace": {"workspaceEdit": edits}}}));
        editor
    }

    fn uri(&self, path: &str) -> String {
        format!("file://{}/{path}", self.sandbox.root().canonicalize().unwrap().display())
    }

    fn send(&mut self, message: impl Into<Message>) {
        message.into().write(self.server.stdin.as_mut().unwrap()).unwrap();
    }

    fn next(&mut self, is_wanted: impl Fn(&Value) -> bool) -> Value {
        let read =
            || Some(serde_json::to_value(Message::read(&mut self.output).unwrap()?).unwrap());
        std::iter::from_fn(read).find(is_wanted).unwrap()
    }

    fn ask(&mut self, method: &str, params: Value) -> Value {
        self.send(Request::new(1.into(), method.into(), params));
        self.next(|message| message["id"] == 1)
    }

    fn at(&mut self, method: &str, path: &str, (line, character): (u32, u32)) -> Value {
        let position = json!({"line": line, "character": character});
        let params = json!({
            "textDocument": {"uri": self.uri(path)},
            "position": position,
            "range": {"start": position, "end": position},
            "newName": "bend-ribs",
        });
        self.ask(&format!("textDocument/{method}"), params)["result"].clone()
    }

    fn open(&mut self, path: &str, text: &str) {
        let document = json!({"uri": self.uri(path), "version": 1, "text": text});
        self.send(Notification::new(
            "textDocument/didOpen".into(),
            json!({"textDocument": document}),
        ));
    }

    /// Waits until `path` has this many diagnostics.
    fn diagnostics(&mut self, path: &str, count: usize) -> Value {
        let uri = self.uri(path);
        let is_it = |it: &Value| {
            it["params"]["uri"] == uri
                && it["params"]["diagnostics"].as_array().unwrap().len() == count
        };
        self.next(is_it)["params"]["diagnostics"].clone()
    }
}

impl Drop for Editor {
    fn drop(&mut self) {
        drop(self.server.stdin.take());
        self.server.wait().unwrap();
    }
}

#[test]
fn unsaved_text_gets_diagnostics_and_actions() {
    let mut editor = Editor::new();
    let before = editor.sandbox.contents();
    editor.open(
        PLANKS,
        &skill("cut-planks", "🌊 [it](../Steam-Ribs/SKILL.md)").replace('\n', "\r\n"),
    );
    let found = editor.diagnostics(PLANKS, 1);
    assert_eq!(found[0]["code"], "broken-link");
    assert_eq!(found[0]["range"]["start"], json!({"line": 5, "character": 8}));
    let actions = editor.at("codeAction", PLANKS, (5, 9));
    let new_text =
        |index: usize| actions[index]["edit"]["changes"][editor.uri(PLANKS)][0]["newText"].clone();
    assert_eq!(new_text(0), "../steam-ribs/SKILL.md");
    assert_eq!(new_text(1), " <!-- caf-lint: ignore broken-link -->");
    assert_eq!(new_text(2), "🌊 [it](../steam-ribs/SKILL.md)\r\n");
    assert_eq!(editor.sandbox.contents(), before);
}

#[test]
fn other_files_and_the_disk_are_followed() {
    let mut editor = Editor::new();
    editor.open(RIBS, &editor.sandbox.read(RIBS));
    editor.diagnostics(RIBS, 0);
    editor.open(RIBS, &skill("steam-ribs", "## Warmth"));
    editor.diagnostics(PLANKS, 1);
    editor.sandbox.write("caf-lint.toml", "ignore = [\"broken-link\"]");
    editor.diagnostics(PLANKS, 0);
}

#[test]
fn names_sections_and_steps_lead_to_their_definitions() {
    let mut editor = Editor::new();
    let place =
        |it: &Value| (it["uri"].as_str().unwrap().to_owned(), it["range"]["start"]["line"].clone());
    let (planks, ribs) = (editor.uri(PLANKS), editor.uri(RIBS));
    assert_eq!(place(&editor.at("definition", PLANKS, (5, 12))), (ribs.clone(), json!(1)));
    assert_eq!(place(&editor.at("definition", PLANKS, (5, 58))), (ribs.clone(), json!(5)));
    assert_eq!(place(&editor.at("definition", RIBS, (11, 9))), (ribs, json!(7)));
    assert_eq!(place(&editor.at("references", RIBS, (5, 4))[0]), (planks, json!(5)));
    let hover = editor.at("hover", PLANKS, (5, 12))["contents"]["value"].to_string();
    assert!(hover.contains("Does one thing well.") && hover.contains("tokens"), "{hover}");
    assert_eq!(
        editor.ask("workspace/symbol", json!({"query": "RIBS"}))["result"][0]["name"],
        "steam-ribs"
    );
    let changes = editor.at("rename", PLANKS, (5, 12))["documentChanges"].clone();
    assert_eq!(changes[0]["edits"].as_array().unwrap().len(), 2);
    assert_eq!(changes[2]["newUri"], editor.uri("skills/bend-ribs"));
}

#[test]
fn keys_names_paths_and_anchors_are_completed() {
    let mut editor = Editor::new();
    editor.open(PLANKS, "---\nname: cut-planks\nd\n---\n`st\n[a](../\n[a](../steam-ribs/SKILL.md#");
    for (place, wanted) in [
        ((2, 1), "description: "),
        ((4, 3), "steam-ribs"),
        ((5, 7), "steam-ribs/"),
        ((6, 99), "heat"),
    ] {
        let items = editor.at("completion", PLANKS, place);
        assert!(items.as_array().unwrap().iter().any(|it| it["label"] == wanted), "{items}");
    }
}

#[test]
fn bad_input_does_not_end_it_and_other_markdown_is_left_alone() {
    let mut editor = Editor::new();
    let junk = b"hello\r\n\r\nContent-Length: 99999999999\r\n\r\nContent-Length: 3\r\n\r\n{\xff}";
    editor.server.stdin.as_mut().unwrap().write_all(junk).unwrap();
    editor.open(PLANKS, "---\nname: [cut");
    editor.open(RIBS, &"x".repeat(17 << 20));
    assert_eq!(editor.ask("textDocument/hover", json!({"position": 3}))["result"], Value::Null);
    assert_eq!(editor.ask("tea/brew", json!({}))["error"]["code"], -32601);
    let elsewhere = Sandbox::new(&[("notes.md", "[a](gone.md)")]);
    let uri = format!("file://{}", elsewhere.path("notes.md").display());
    let document = json!({"textDocument": {"uri": uri, "text": "[a](gone.md)"}});
    editor.send(Notification::new("textDocument/didOpen".into(), document));
    editor.send(Request::new(2.into(), "shutdown".into(), ()));
    assert_eq!(editor.next(|it| it["id"] == 2 || it["params"]["uri"] == uri)["id"], 2);
}

#[test]
fn a_cited_section_has_a_definition_and_a_steps_heading_its_citations() {
    let mut editor = Editor::new();
    editor.open(PLANKS, &skill("cut-planks", "See the \"Heat\" section of `steam-ribs`."));
    let found = editor.at("definition", PLANKS, (5, 10));
    assert_eq!(
        (&found["uri"], &found["range"]["start"]["line"]),
        (&json!(editor.uri(RIBS)), &json!(5))
    );
    assert_eq!(editor.at("references", RIBS, (7, 12))[0]["range"]["start"]["line"], 11);
}

#[test]
fn a_rename_in_one_plugin_reaches_its_marketplace() {
    let mut editor = Editor::of(shop(BREAD, CAKE));
    let edit = editor.at("rename", "plugins/cake/skills/pipe-icing/SKILL.md", (1, 8)).to_string();
    assert!(edit.contains(&editor.uri("README.md")), "{edit}");
}

#[cfg(unix)]
#[test]
fn a_rename_that_would_break_a_symbolic_link_is_left_to_migrate() {
    let mut editor = Editor::new();
    std::os::unix::fs::symlink("skills/steam-ribs", editor.sandbox.path("latest")).unwrap();
    let params = json!({
        "textDocument": {"uri": editor.uri(RIBS)}, "position": {"line": 1, "character": 8}, "newName": "bend-ribs",
    });
    let answer = editor.ask("textDocument/rename", params).to_string();
    assert!(answer.contains("migrate --rename skills/steam-ribs=bend-ribs"), "{answer}");
}
