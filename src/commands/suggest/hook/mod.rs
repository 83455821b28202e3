//! The two hooks: a payload from the client in, advice for the model out.

mod cache;
mod edited;
mod findings;
mod prompted;
mod state;

use std::path::{Path, PathBuf};
use std::time::Duration;

use serde::Deserialize;

use super::meaning::Model;
use super::{Router, store};
use crate::error::{Error, Result};
use crate::graph::registry::Level;
use crate::workspace::config::routing::SuggestConfig;

pub const MAX_PAYLOAD_SIZE: u64 = 16 << 20;
/// The client passes on 10,000 UTF-16 units whole, and no text has more of those than bytes.
const MAX_ADVICE_SIZE: usize = 10_000;
const LONGEST_LINE: usize = 400;
/// How long one prompt may wait for skills to be embedded. The next takes up the rest.
const EMBEDDING_TIME: Duration = Duration::from_secs(2);

#[derive(Debug, Clone, Copy)]
pub enum Event {
    Prompt,
    Edit,
}

/// Where the skills are.
pub enum Source {
    /// A plugin that `package` wrote.
    Plugin(PathBuf),
    /// Without a folder, the project's own library.
    Library { folder: Option<PathBuf>, registry: Option<PathBuf> },
}

#[derive(Default, Deserialize)]
#[serde(default)]
struct Payload {
    session_id: Option<String>,
    /// Present inside a subagent.
    agent_id: Option<String>,
    cwd: Option<PathBuf>,
    prompt: Option<String>,
    tool_input: Option<edited::ToolInput>,
}

/// The JSON for the client, or `None` to stay silent.
pub fn respond(event: Event, source: &Source, payload: &str) -> Result<Option<String>> {
    let payload: Payload = serde_json::from_str(payload.trim_start_matches('\u{feff}'))
        .map_err(|error| Error::new(format!("the payload is not a hook's JSON: {error}")))?;
    let (name, lines) = match event {
        Event::Prompt => ("UserPromptSubmit", prompted::advise(source, &payload)?),
        Event::Edit => ("PostToolUse", edited::advise(source, &payload)?),
    };
    let output = serde_json::json!({"hookEventName": name, "additionalContext": fitted(&lines)});
    Ok((!lines.is_empty()).then(|| serde_json::json!({"hookSpecificOutput": output}).to_string()))
}

impl Payload {
    fn project(&self) -> PathBuf {
        let declared = store::variable("CLAUDE_PROJECT_DIR").or_else(|| self.cwd.clone());
        declared.or_else(|| std::env::current_dir().ok()).unwrap_or_default()
    }
}

impl Source {
    /// Only a prompt is ranked, so for an edit the router's index is left empty.
    fn open(&self, event: Event, payload: &Payload) -> Result<(Router, Option<Model>)> {
        let with_index = matches!(event, Event::Prompt);
        match self {
            Self::Plugin(folder) => {
                let mut router = Router::packaged(folder, with_index)?;
                let model = with_index.then(|| model(&router.settings, folder)).flatten();
                let model = model.filter(|model| router.embed_packaged(folder, model).is_ok());
                Ok((router, model))
            }
            Self::Library { folder, registry } => {
                let folder = folder.clone().unwrap_or_else(|| payload.project());
                cache::router(&folder, registry.as_deref(), with_index)
            }
        }
    }
}

/// Without a model that works, a hook goes by words.
fn model(settings: &SuggestConfig, root: &Path) -> Option<Model> {
    Some(Model::named(settings, root).ok()??.within(EMBEDDING_TIME))
}

impl Router {
    /// What the model has to call `skill`.
    fn invocable(&self, skill: &str) -> String {
        match self.registry.mark.as_ref().and_then(|mark| mark.plugin.as_ref()) {
            Some(plugin) => format!("{plugin}:{skill}"),
            None => skill.to_owned(),
        }
    }

    fn item(&self, level: Level, what: &str, why: &str) -> String {
        let colon = if why.is_empty() { "" } else { ": " };
        format!("- {} {what}{colon}{why}", self.registry.label(level))
    }
}

/// Joins as many of `lines` as the client takes. A library's words cannot start a line of their own.
fn fitted(lines: &[String]) -> String {
    let mut text = String::new();
    for line in lines {
        let parts = line.split(|c: char| c.is_whitespace() || c.is_control());
        let mut line = parts.filter(|part| !part.is_empty()).collect::<Vec<_>>().join(" ");
        if line.len() > LONGEST_LINE {
            line.replace_range(line.floor_char_boundary(LONGEST_LINE).., "…");
        }
        if text.len() + line.len() >= MAX_ADVICE_SIZE {
            break;
        }
        text.extend([&line, "\n"]);
    }
    text.trim_end().to_owned()
}
