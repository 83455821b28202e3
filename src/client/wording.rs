//! How texts name clients, and what a port from one to another changes.

/// Clients, as folders and texts name them.
pub const CLIENTS: &[&str] = &[
    "claude", "codex", "cursor", "gemini", "copilot", "opencode", "windsurf", "kiro",
    "antigravity", "cline", "qwen", "droid", "openclaw",
];
/// What a port changes along with its client.
pub const PORTED: &[&str] = &[
    "anthropic", "openai", "gpt", "sonnet", "haiku", "askuserquestion", "todowrite", "subagent",
    "arguments", "webfetch", "websearch", "plugin",
];
