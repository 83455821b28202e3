//! Gemini CLI.

use super::Takes::{self, Anything, Names, OneOf};
use super::{Part, Profile, specification};

#[rustfmt::skip]
const COMMANDS: &[&str] = &[
    "about", "agents", "auth", "bug", "chat", "clear", "commands", "compress", "copy", "directory",
    "docs", "editor", "extensions", "help", "hooks", "ide", "init", "mcp", "memory", "model",
    "policies", "privacy", "quit", "restore", "resume", "settings", "setup-github", "skills",
    "stats", "theme", "tools", "vim",
];

pub(super) const PROFILE: Profile = Profile {
    name: "Gemini CLI",
    checked: "August 2026",
    folder: ".gemini",
    ports: &["gemini", "gemini-cli"],
    marks: &["gemini-extension.json"],
    skill: Part { built_in: &["skill-creator"], ..specification::SKILL },
    agent: Part {
        places: &[("agents", ".md")],
        ending: None,
        keys: &[
            ("name", Anything),
            ("description", Anything),
            ("kind", OneOf(&["local", "remote"])),
            ("tools", Names),
            ("model", Takes::TEXT),
            ("temperature", Takes::NUMBER),
            ("max_turns", Takes::NUMBER),
            ("timeout_mins", Takes::NUMBER),
            ("display_name", Takes::TEXT),
            ("mcp_servers", Anything),
            // Those of a remote agent.
            ("agent_card_url", Anything),
            ("agent_card_json", Anything),
            ("auth", Anything),
        ],
        required: &["name", "description"],
        is_closed: true,
        built_in: &["browser_agent", "cli_help", "codebase_investigator", "generalist"],
    },
    command: Part { places: &[("commands", ".toml")], built_in: COMMANDS, ..Part::UNCONFIRMED },
};
