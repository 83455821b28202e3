//! OpenAI's Codex.

use super::{Part, Profile, specification};

#[rustfmt::skip]
const COMMANDS: &[&str] = &[
    "agent", "approvals", "apps", "clear", "compact", "diff", "exit", "experimental", "feedback",
    "fork", "init", "logout", "mcp", "mention", "model", "new", "permissions", "personality",
    "plan", "plugins", "prompts", "ps", "quit", "resume", "review", "skills", "status", "undo",
];

pub(super) const PROFILE: Profile = Profile {
    name: "Codex",
    checked: "its source, undated",
    folder: ".codex",
    ports: &["codex"],
    marks: &[".codex-plugin"],
    skill: Part {
        required: &["description"],
        built_in: &["skill-creator", "skill-installer"],
        ..specification::SKILL
    },
    agent: Part {
        places: &[("agents", ".toml")],
        built_in: &["default", "explorer", "worker"],
        ..Part::UNCONFIRMED
    },
    command: Part {
        places: &[("prompts", ".md"), ("commands", ".md")],
        built_in: COMMANDS,
        ..Part::UNCONFIRMED
    },
};
