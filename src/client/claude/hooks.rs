//! Hooks: their events, what each event matches on, and the form of one hook.

use crate::client::schema::Type::{self, Boolean, OneOf, Tagged, Text};
use crate::client::schema::{ANY_MAP, OPEN, Object, POSITIVE, TEXT_MAP, TEXTS, URL};

#[rustfmt::skip]
pub const EVENTS: &[&str] = &[
    "ConfigChange", "CwdChanged", "DirectoryAdded", "Elicitation", "ElicitationResult",
    "FileChanged", "InstructionsLoaded", "MessageDisplay", "Notification", "PermissionDenied",
    "PermissionRequest", "PostCompact", "PostModelSwitch", "PostToolBatch", "PostToolUse",
    "PostToolUseFailure", "PreCompact", "PreModelSwitch", "PreSkillShellCommand", "PreToolUse",
    "SessionEnd", "SessionStart", "Setup", "Stop", "StopFailure", "SubagentStart", "SubagentStop",
    "TaskCompleted", "TaskCreated", "TeammateIdle", "UserPromptExpansion", "UserPromptSubmit",
    "WorktreeCreate", "WorktreeRemove",
];

/// The events that can refuse an action. The client loads no plugin with an invalid hook for one.
pub const GUARDS: &[&str] = &["PermissionRequest", "PreSkillShellCommand", "PreToolUse"];

/// The events whose matcher is compared with a tool's name.
pub const OF_TOOLS: &[&str] =
    &["PermissionDenied", "PermissionRequest", "PostToolUse", "PostToolUseFailure", "PreToolUse"];

/// The events whose matcher is compared with one of a few words.
pub const OF_WORDS: &[(&str, &[&str])] = &[
    ("SessionStart", &["startup", "resume", "clear", "compact", "fork"]),
    ("PreCompact", &["manual", "auto"]),
    ("PostCompact", &["manual", "auto"]),
];

/// The variable that holds the folder of an installed plugin.
pub const ROOT: &str = "CLAUDE_PLUGIN_ROOT";

/// What an event lists.
pub const GROUP: Type = Type::Object(&Object {
    name: "this entry",
    required: &[("hooks", Type::List(&HOOK))],
    optional: &[("matcher", Text)],
    ..OPEN
});

/// A file of hooks, less the events under its `hooks`.
pub const FILE: Type = Type::Object(&Object {
    optional: &[("description", Text), ("hooks", ANY_MAP)],
    flaw: |file| {
        file.get("hooks").or(file.get("modules")).is_none().then_some("the file has no `hooks`")
    },
    ..OPEN
});

const HOOK: Type = Tagged(
    "type",
    &[
        ("command", &hook("a command hook", &[("command", Text)])),
        ("prompt", &hook("a prompt hook", &[("prompt", Text)])),
        ("agent", &hook("an agent hook", &[("prompt", Text)])),
        ("http", &hook("an http hook", &[("url", URL)])),
        ("mcp_tool", &hook("an mcp_tool hook", &[("server", Text), ("tool", Text)])),
    ],
);

const fn hook(name: &'static str, required: &'static [(&'static str, Type)]) -> Object {
    const OPTIONAL: &[(&str, Type)] = &[
        ("allowedEnvVars", TEXTS),
        ("args", TEXTS),
        ("async", Boolean),
        ("asyncRewake", Boolean),
        ("headers", TEXT_MAP),
        ("if", Text),
        ("input", ANY_MAP),
        ("model", Text),
        ("once", Boolean),
        ("shell", OneOf(&["bash", "powershell"])),
        ("statusMessage", Text),
        ("timeout", POSITIVE),
    ];
    Object { name, required, optional: OPTIONAL, ..OPEN }
}
