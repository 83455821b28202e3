//! OpenCode.

use super::Takes::Anything;
use super::{Part, Profile, specification};

#[rustfmt::skip]
const COMMANDS: &[&str] = &[
    "compact", "connect", "details", "editor", "exit", "export", "help", "init", "models", "new",
    "redo", "sessions", "share", "themes", "thinking", "undo", "unshare",
];

pub(super) const PROFILE: Profile = Profile {
    name: "OpenCode",
    checked: "version 1",
    folder: ".opencode",
    ports: &["opencode"],
    marks: &["opencode.json", "opencode.jsonc"],
    skill: specification::SKILL,
    agent: Part {
        places: &[("agents", ".md"), ("agent", ".md")],
        keys: &[
            ("description", Anything),
            ("mode", Anything),
            ("model", Anything),
            ("temperature", Anything),
            ("top_p", Anything),
            ("steps", Anything),
            ("tools", Anything),
            ("permission", Anything),
            ("hidden", Anything),
            ("disable", Anything),
            ("color", Anything),
        ],
        built_in: &["build", "explore", "general", "plan"],
        ..Part::UNCONFIRMED
    },
    command: Part {
        places: &[("commands", ".md"), ("command", ".md")],
        built_in: COMMANDS,
        ..Part::UNCONFIRMED
    },
};
