//! `suggest`, `registry` and `hook`, on the pottery in fixtures/suggest.

mod examples;
mod hooks;
mod meaning;
mod prompts;
mod registry;
mod state;

use std::process::Command;

use serde_json::{Value, json};

use crate::support::{Run, Sandbox};

/// The library, which is also the project, and the folder where its hooks keep their state.
struct Pottery {
    library: Sandbox,
    data: Sandbox,
}

impl Pottery {
    fn new() -> Self {
        Self { library: Sandbox::copy_of("fixtures/suggest"), data: Sandbox::new(&[]) }
    }

    fn configure(&self, more: &str) {
        self.library.write("caf-lint.toml", self.library.read("caf-lint.toml") + more);
    }

    /// Runs `command` as the client would run a hook.
    fn feed(&self, mut command: Command, payload: &[u8]) -> Run {
        let input = Sandbox::new(&[]);
        input.write("payload", payload);
        command.stdin(std::fs::File::open(input.path("payload")).unwrap());
        command.env("CLAUDE_PLUGIN_DATA", self.data.root());
        Run::of(command.env("CLAUDE_PROJECT_DIR", self.library.root())).exits(0)
    }

    /// The advice of a hook; empty if it is silent.
    fn hook(&self, args: &[&str], payload: Value) -> String {
        let command = self.library.command(&[&["hook"], args].concat());
        advice(&self.feed(command, payload.to_string().as_bytes()))
    }

    fn prompt(&self, session: &str, prompt: &str) -> String {
        self.hook(&["prompt"], json!({"session_id": session, "prompt": prompt}))
    }

    fn write(&self, session: &str, path: &str, content: &str) -> String {
        self.library.write(path, content);
        let input = json!({"file_path": self.library.path(path), "content": content});
        self.hook(&["edit"], json!({"session_id": session, "tool_input": input}))
    }
}

fn advice(run: &Run) -> String {
    assert_eq!(run.stderr, "");
    if run.stdout.is_empty() {
        return String::new();
    }
    run.json()["hookSpecificOutput"]["additionalContext"].as_str().unwrap().to_owned()
}
