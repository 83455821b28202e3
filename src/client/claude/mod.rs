//! Claude Code.

mod built_in;
pub mod hooks;
pub mod marketplace;
mod names;
pub mod plugin;
pub mod servers;

pub use built_in::TOOLS;
pub use names::{is_reserved_marketplace, is_reserved_plugin};

use super::Takes::{self, Anything, Names, OneOf, Shapes, Switch};
use super::shape::Shape::{List, Number, Text};
use super::{Part, Profile};

/// Where it cuts `description` and `when_to_use` together.
pub const MAX_LISTED: usize = 1536;

const EFFORT: Takes = OneOf(&["low", "medium", "high", "xhigh", "max"]);

/// Commands have the keys of skills.
const SKILL_KEYS: &[(&str, Takes)] = &[
    ("name", Anything),
    ("description", Anything),
    ("license", Takes::TEXT),
    ("compatibility", Takes::TEXT),
    ("metadata", Takes::MAP),
    ("allowed-tools", Names),
    ("disallowed-tools", Names),
    ("when_to_use", Shapes(&[Text, List])),
    // `argument-hint: [file]` is a list to YAML, and the way that everyone writes it.
    ("argument-hint", Shapes(&[Text, List])),
    ("arguments", Shapes(&[Text, List])),
    ("disable-model-invocation", Switch),
    ("user-invocable", Switch),
    ("model", Takes::TEXT),
    ("effort", EFFORT),
    ("context", OneOf(&["fork", "inline"])),
    ("agent", Takes::TEXT),
    ("background", Switch),
    ("hooks", Anything),
    ("paths", Names),
    ("shell", OneOf(&["bash", "powershell"])),
];

const AGENT_KEYS: &[(&str, Takes)] = &[
    ("name", Anything),
    ("description", Anything),
    ("tools", Names),
    ("disallowedTools", Names),
    ("model", Takes::TEXT),
    ("effort", EFFORT),
    ("skills", Names),
    ("maxTurns", Shapes(&[Number, Text])),
    ("permissionMode", Takes::TEXT),
    ("mcpServers", Anything),
    ("background", Switch),
    ("hooks", Anything),
    ("memory", Anything),
    ("isolation", Anything),
    ("color", Anything),
    ("initialPrompt", Anything),
];

pub(super) const PROFILE: Profile = Profile {
    name: "Claude Code",
    checked: "2.1.358",
    folder: ".claude",
    ports: &["claude", "claude-code"],
    marks: &[".claude-plugin"],
    skill: Part { keys: SKILL_KEYS, built_in: built_in::SKILLS, ..Part::UNCONFIRMED },
    agent: Part {
        places: &[("agents", ".md")],
        keys: AGENT_KEYS,
        built_in: built_in::AGENTS,
        ..Part::UNCONFIRMED
    },
    command: Part {
        places: &[("commands", ".md")],
        keys: SKILL_KEYS,
        built_in: built_in::COMMANDS,
        ..Part::UNCONFIRMED
    },
};
