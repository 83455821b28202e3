//! The words around a name that say what kind of thing it names, or that it names nothing.

use crate::wording::{has_any, is_any};

/// What a name can stand for.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Noun {
    Skill,
    Agent,
    Command,
    Plugin,
}

/// Verbs that take a skill or an agent.
pub const CALLS: &[&str] = &[
    "use", "run", "invoke", "call", "load", "see", "read", "follow", "dispatch", "spawn", "launch",
    "activate",
];
/// Before a name, these make it a kind of thing or a thing yet to be made.
pub const INDEFINITE: &[&str] =
    &["a", "an", "new", "any", "each", "no", "named", "called", "create", "generate", "creates"];
/// What else `prefix:word` can be.
pub const IDENTIFIERS: &[&str] = &[
    "key", "keys", "label", "labels", "tag", "tags", "event", "events", "marker", "markers", "id",
    "scope", "channel", "npm", "pnpm", "yarn", "bun", "rake", "artisan", "image", "topic",
];
/// After a name, these say that it is no skill, agent or command.
pub const OTHER_THINGS: &[&str] = &["doc", "document", "page", "label", "tag", "branch", "package"];
/// Before a name, these get it from somewhere else.
pub const FETCHES: &[&str] = &["install", "add", "--skill"];
/// In the sentence of a name, these say that it is not here until someone gets it.
pub const INSTALLS: &[&str] = &["install", "installs", "installed", "installable", "installing"];
pub const JOINERS: &[&str] = &["and", "or", "then"];
const STAND_INS: &[&str] = &[
    "my", "your", "foo", "bar", "baz", "xxx", "xyz", "abc", "nnn", "some", "placeholder",
    "example", "sample", "other", "another", "nonexistent",
];
const ADJECTIVES: &[&str] = &[
    "specific", "level", "only", "style", "like", "facing", "wide", "step", "purpose", "party",
    "in", "invocable", "aware", "driven", "native", "first", "side", "local", "time", "file", "up",
];

impl Noun {
    pub fn of(word: &str) -> Option<Self> {
        let nouns = [
            (Self::Skill, &["skill", "sub-skill"][..]),
            (Self::Agent, &["agent", "subagent", "sub-agent"]),
            (Self::Command, &["command"]),
            (Self::Plugin, &["plugin"]),
        ];
        nouns.into_iter().find(|(_, words)| is_any(word, words)).map(|(noun, _)| noun)
    }

    pub fn of_plural(word: &str) -> Option<Self> {
        Self::of(word.strip_suffix(['s', 'S'])?)
    }

    pub fn word(self) -> &'static str {
        match self {
            Self::Skill => "skill",
            Self::Agent => "agent",
            Self::Command => "command",
            Self::Plugin => "plugin",
        }
    }
}

/// Whether a name stands for any, like `my-skill`, `skill-name` or `agent-b`.
pub fn is_stand_in(name: &str) -> bool {
    let last = name.rsplit(['-', '_']).next().unwrap_or(name);
    has_any(name, STAND_INS)
        || is_any(last, &["name", "id", "type"])
        || last.len() == 1
        || is_any(name, &["kebab-case", "snake-case", "snake_case", "camel-case", "lower-case"])
        || Noun::of(name).is_some()
}

/// Whether a compound describes a skill, as "domain-specific" does.
pub fn is_adjective(compound: &str) -> bool {
    let last = compound.rsplit('-').next().unwrap_or(compound);
    is_any(last, ADJECTIVES) || last.ends_with("ed") || last.ends_with("ble")
}
