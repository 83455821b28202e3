//! GitHub Copilot, on github.com, in its command line and in VS Code. It ignores unknown tools.

use super::Takes::{self, Anything, Names, Switch};
use super::{Part, Profile, specification};

#[rustfmt::skip]
const COMMANDS: &[&str] = &[
    "agent", "clear", "cwd", "delegate", "doc", "explain", "fix", "fleet", "help", "new",
    "session", "share", "tests",
];

pub(super) const PROFILE: Profile = Profile {
    name: "GitHub Copilot",
    checked: "January 2026",
    folder: ".github",
    ports: &["copilot", "github-copilot"],
    marks: &[".github/plugin"],
    skill: Part { required: &["description"], ..specification::SKILL },
    agent: Part {
        places: &[("agents", ".md")],
        ending: Some(".agent.md"),
        keys: &[
            ("name", Anything),
            ("description", Anything),
            ("target", Takes::TEXT),
            ("tools", Names),
            ("model", Names),
            ("disable-model-invocation", Switch),
            ("user-invocable", Switch),
            ("mcp-servers", Anything),
            ("metadata", Anything),
            ("argument-hint", Anything),
            ("agents", Names),
            ("handoffs", Anything),
        ],
        required: &["description"],
        is_closed: false,
        built_in: &["agent", "ask", "code-review", "explore", "general-purpose", "plan", "task"],
    },
    command: Part {
        places: &[("prompts", ".prompt.md"), ("commands", ".md")],
        ending: Some(".prompt.md"),
        built_in: COMMANDS,
        ..Part::UNCONFIRMED
    },
};
