//! The one test of a valid name and skill, for the rules and for the commands that write skills.

use schemars::JsonSchema;
use serde::Deserialize;

use super::Client;
use super::specification::{MAX_DESCRIPTION, MAX_NAME};
use crate::wording::composed;

/// What claude.ai takes in one archive.
const MAX_FILES: usize = 200;
const MAX_BYTES: usize = 30_000_000;

/// A place where skills are loaded. `spec` and `claude-ai` accept less than Claude Code.
#[derive(Debug, Default, Clone, Copy, PartialEq, Eq, Deserialize, JsonSchema)]
#[serde(rename_all = "kebab-case")]
pub enum Target {
    #[default]
    ClaudeCode,
    Spec,
    ClaudeAi,
}

/// Why a skill may not be called `name`, as the rest of a sentence that opens with the name.
pub fn name_flaw(name: &str, target: Target) -> Option<String> {
    let name = &*composed(name);
    let for_upload = target == Target::ClaudeAi;
    let is_allowed = |c: char| match c.is_ascii() {
        true => c.is_ascii_lowercase() || c.is_ascii_digit() || c == '-',
        false => !for_upload && c.is_alphanumeric() && !c.is_uppercase(),
    };
    let length = name.chars().count();
    if name.is_empty() {
        Some("is empty".into())
    } else if let Some(c) = name.chars().find(|c| !is_allowed(*c)) {
        Some(format!("holds {c:?}, but may hold only lower-case letters, digits and hyphens"))
    } else if name.split('-').any(str::is_empty) {
        Some("has a hyphen at one end or two in a row".into())
    } else if length > MAX_NAME {
        Some(format!("has {length} characters, and the limit is {MAX_NAME}"))
    } else {
        let word = ["claude", "anthropic"].into_iter().find(|word| name.contains(word));
        word.filter(|_| for_upload).map(|word| format!("holds `{word}`, which claude.ai reserves"))
    }
}

/// Why a skill may not have this description, as the rest of a sentence that opens with it.
pub fn description_flaw(description: &str, target: Target) -> Option<String> {
    let length = description.trim().chars().count();
    if length > MAX_DESCRIPTION {
        Some(format!("has {length} characters, and the specification allows {MAX_DESCRIPTION}"))
    } else {
        (target == Target::ClaudeAi && description.contains(['<', '>']))
            .then(|| "holds `<` or `>`, which claude.ai refuses".into())
    }
}

/// Why claude.ai would refuse the archive of a skill with so many `files` and `bytes`.
pub fn upload_flaw(
    name: Option<&str>,
    description: &str,
    files: usize,
    bytes: usize,
) -> Option<String> {
    let Some(name) = name else { return Some("claude.ai needs a name in the frontmatter".into()) };
    if files > MAX_FILES || bytes > MAX_BYTES {
        Some(format!("claude.ai takes at most {MAX_FILES} files and {} MB", MAX_BYTES / 1_000_000))
    } else if let Some(flaw) = name_flaw(name, Target::ClaudeAi) {
        Some(format!("the name `{name}` {flaw}"))
    } else if description.trim().is_empty() {
        Some("claude.ai needs a description".into())
    } else {
        description_flaw(description, Target::ClaudeAi)
            .map(|flaw| format!("the description {flaw}"))
    }
}

impl Client {
    /// Why the client passes over an agent called `name`, in a project's folder or in a plugin.
    pub fn agent_name_flaw(self, name: &str, is_in_project: bool) -> Option<&'static str> {
        let is_slug = |c: char| c.is_ascii_lowercase() || c.is_ascii_digit() || "-_".contains(c);
        match self {
            Self::Claude if is_in_project && name.contains(':') => Some("holds a colon"),
            Self::Claude if is_in_project && name.starts_with('-') => Some("starts with a hyphen"),
            Self::Gemini if !name.chars().all(is_slug) => {
                Some("holds more than lower-case letters, digits, `-` and `_`")
            }
            _ => None,
        }
    }
}
