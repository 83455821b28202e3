//! The frontmatter keys that the client reads, and what each takes.

use super::shape::Shape::{self, List, Map, Number, Text};
use crate::workspace::Kind;

#[derive(Clone, Copy)]
pub enum Takes {
    /// Another rule judges the value.
    Anything,
    Shapes(&'static [Shape]),
    Switch,
    OneOf(&'static [&'static str]),
}

/// The keys of the Agent Skills specification.
pub const PORTABLE: &[&str] =
    &["name", "description", "license", "compatibility", "metadata", "allowed-tools"];

const TEXT: Takes = Takes::Shapes(&[Text]);
const NAMES: Takes = Takes::Shapes(&[Text, List]);
const MAP: Takes = Takes::Shapes(&[Map]);
const EFFORT: Takes = Takes::OneOf(&["low", "medium", "high", "xhigh", "max"]);

const SKILL: &[(&str, Takes)] = &[
    ("name", Takes::Anything),
    ("description", Takes::Anything),
    ("license", TEXT),
    ("compatibility", TEXT),
    ("metadata", MAP),
    ("allowed-tools", NAMES),
    ("disallowed-tools", NAMES),
    ("when_to_use", TEXT),
    // `argument-hint: [file]` is a list to YAML, and the way that everyone writes it.
    ("argument-hint", NAMES),
    ("arguments", NAMES),
    ("disable-model-invocation", Takes::Switch),
    ("user-invocable", Takes::Switch),
    ("model", TEXT),
    ("effort", EFFORT),
    ("context", Takes::OneOf(&["fork", "inline"])),
    ("agent", TEXT),
    ("background", Takes::Switch),
    ("hooks", Takes::Anything),
    ("paths", NAMES),
    ("shell", Takes::OneOf(&["bash", "powershell"])),
];

const AGENT: &[(&str, Takes)] = &[
    ("name", Takes::Anything),
    ("description", Takes::Anything),
    ("tools", NAMES),
    ("disallowedTools", NAMES),
    ("model", TEXT),
    ("effort", EFFORT),
    ("skills", NAMES),
    ("maxTurns", Takes::Shapes(&[Number, Text])),
    ("permissionMode", TEXT),
    ("mcpServers", Takes::Anything),
    ("background", Takes::Switch),
    ("hooks", Takes::Anything),
];

/// Commands have the keys of skills.
pub fn known(kind: Kind) -> &'static [(&'static str, Takes)] {
    if kind == Kind::Agent { AGENT } else { SKILL }
}
