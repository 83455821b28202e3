//! The line by which the client tells the model of a skill, a command or an agent.

use super::sound_frontmatter;
use crate::client::Client;
use crate::client::claude::MAX_LISTED;
use crate::client::shape::is_on;
use crate::syntax::Node;
use crate::workspace::{File, Kind};

pub struct Line {
    /// `- plugin:name: description`, and a line end.
    pub text: String,
    /// Its characters without the description.
    pub bare: usize,
    /// Whether the client has cut the description.
    pub is_shortened: bool,
    /// Whether it is in Claude Code's listing of skills and commands, which has a budget.
    pub is_budgeted: bool,
}

impl Line {
    /// `None` if `file` is hidden from the model, or its frontmatter does not load.
    pub fn of(file: &File, plugin: Option<&str>, name: &str) -> Option<Self> {
        let root = sound_frontmatter(file)?;
        if root.get("disable-model-invocation").is_some_and(is_on) {
            return None;
        }
        let is_budgeted = file.client == Client::Claude && file.kind != Kind::Agent;
        let mut description = description(root);
        let end = description.char_indices().nth(MAX_LISTED).filter(|_| is_budgeted);
        description.truncate(end.map_or(usize::MAX, |(at, _)| at));
        let name = plugin.map_or_else(|| name.to_owned(), |plugin| format!("{plugin}:{name}"));
        let (text, bare) =
            (format!("- {name}: {description}\n"), name.chars().count() + "- \n".len());
        Some(Self { text, bare, is_shortened: end.is_some(), is_budgeted })
    }

    pub fn characters(&self) -> usize {
        self.text.chars().count()
    }
}

/// The text that the client would list, before any cut.
pub fn description(root: &Node) -> String {
    let text = |key| Some(root.get(key)?.text()?.trim());
    let more = text("when_to_use").map(|when| format!(" - {when}"));
    format!("{}{}", text("description").unwrap_or_default(), more.unwrap_or_default())
}
