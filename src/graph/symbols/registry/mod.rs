//! skills-registry.json, in the schema of the sf-skills project. The order of skills and chains
//! matters. Keys that other tools keep in the file are passed over.

mod hints;
mod pattern;
mod read;

use indexmap::IndexMap;
use serde::{Deserialize, Serialize};

pub use hints::{is_suggestible, listed};
pub use pattern::{Haystack, builder, compile};

use crate::workspace::config::routing::{Priority, SuggestConfig};

pub const REGISTRY_FILE: &str = "skills-registry.json";
/// The newest format of generated registries that this release reads.
pub const FORMAT: u64 = 1;
/// The condition that any content meets.
pub const ALWAYS: &str = "always";

#[derive(Debug, Default, Clone, Serialize, Deserialize)]
pub struct Registry {
    #[serde(default, skip_deserializing)]
    pub version: String,
    #[serde(default, skip_deserializing)]
    pub description: String,
    /// Absent from a hand-kept registry.
    #[serde(rename = "caf-lint", skip_serializing_if = "Option::is_none")]
    pub mark: Option<Mark>,
    pub skills: IndexMap<String, Entry>,
    #[serde(default)]
    pub chains: IndexMap<String, Chain>,
    #[serde(default)]
    pub confidence_levels: IndexMap<String, Wording>,
}

/// What a generated registry says about itself.
#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct Mark {
    pub format: u64,
    /// The plugin that it was packaged into.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub plugin: Option<String>,
    /// A plugin has no caf-lint.toml, so its settings travel here.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub suggest: Option<SuggestConfig>,
}

#[derive(Debug, Default, Clone, Serialize, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub struct Entry {
    pub keywords: Vec<String>,
    pub intent_patterns: Vec<String>,
    pub file_patterns: Vec<String>,
    /// By pattern.
    pub content_triggers: IndexMap<String, Trigger>,
    pub priority: String,
    pub description: String,
    pub orchestration: Orchestration,
}

#[derive(Debug, Default, Clone, Serialize, Deserialize)]
#[serde(default)]
pub struct Trigger {
    pub suggests: String,
    pub message: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub confidence: Option<i64>,
}

#[derive(Debug, Default, Clone, Serialize, Deserialize)]
#[serde(default)]
pub struct Orchestration {
    pub prerequisites: Vec<Link>,
    pub next_steps: Vec<Link>,
    pub commonly_with: Vec<Link>,
}

#[derive(Debug, Default, Clone, Serialize, Deserialize)]
pub struct Link {
    pub skill: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub condition: Option<String>,
    /// What `commonly_with` calls its condition.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub trigger: Option<String>,
    #[serde(default)]
    pub message: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub confidence: Option<i64>,
}

#[derive(Debug, Default, Clone, Serialize, Deserialize)]
#[serde(default)]
pub struct Chain {
    pub description: String,
    pub trigger_phrases: Vec<String>,
    pub order: Vec<String>,
}

#[derive(Debug, Default, Clone, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Wording {
    pub label: String,
    pub icon: String,
    pub description: String,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[serde(rename_all = "UPPERCASE")]
pub enum Level {
    Optional = 1,
    Recommended,
    Required,
}

impl Registry {
    /// What this registry calls `level`.
    pub fn label(&self, level: Level) -> &str {
        let own = self.confidence_levels.get(&(level as u8).to_string());
        own.map(|own| own.label.as_str()).filter(|own| !own.is_empty()).unwrap_or(level.name())
    }

    /// Gives each reference to a skill the name that `rename` returns, or drops it.
    pub fn rename_references(&mut self, rename: impl Fn(&str) -> Option<String>) {
        let renamed = |name: &mut String| rename(name).map(|new| *name = new).is_some();
        for entry in self.skills.values_mut() {
            entry.content_triggers.retain(|_, trigger| renamed(&mut trigger.suggests));
            for links in entry.orchestration.lists() {
                links.retain_mut(|link| renamed(&mut link.skill));
            }
        }
        for chain in self.chains.values_mut() {
            chain.order.retain_mut(renamed);
        }
    }
}

impl Entry {
    pub fn priority(&self) -> Priority {
        Priority::named(&self.priority).unwrap_or_default()
    }

    /// The first of its file patterns that matches one of `paths`.
    pub fn file_pattern_for(&self, paths: &[Haystack]) -> Option<&String> {
        self.file_patterns.iter().find(|pattern| paths.iter().any(|path| path.matches(pattern)))
    }
}

impl Orchestration {
    pub fn lists(&mut self) -> [&mut Vec<Link>; 3] {
        [&mut self.prerequisites, &mut self.next_steps, &mut self.commonly_with]
    }
}

impl Link {
    /// The pattern that must be found, if any.
    pub fn when(&self) -> Option<&str> {
        self.condition.as_deref().or(self.trigger.as_deref()).filter(|when| *when != ALWAYS)
    }
}

impl Level {
    pub fn of(confidence: i64) -> Self {
        match confidence {
            ..=1 => Self::Optional,
            2 => Self::Recommended,
            3.. => Self::Required,
        }
    }

    pub fn name(self) -> &'static str {
        match self {
            Self::Optional => "OPTIONAL",
            Self::Recommended => "RECOMMENDED",
            Self::Required => "REQUIRED",
        }
    }
}
