//! What comes with the client. Former names are here too, since a library may serve older releases.

#[rustfmt::skip]
pub const SKILLS: &[&str] = &[
    "batch", "claude-api", "code-review", "dataviz", "debug", "deep-research", "doctor",
    "fewer-permission-prompts", "keybindings-help", "loop", "plugin-authoring", "run",
    "run-skill-generator", "schedule", "simplify", "update-config", "verify", "workflow-authoring",
];

#[rustfmt::skip]
pub const AGENTS: &[&str] = &[
    "Bash", "Explore", "Plan", "claude", "claude-code-guide", "fork", "general-purpose",
    "output-style-setup", "statusline-setup",
];

#[rustfmt::skip]
pub const COMMANDS: &[&str] = &[
    "add-dir", "advisor", "agents", "allowed-tools", "artifacts", "auto-mode-setup", "autocompact",
    "autofix-pr", "background", "bashes", "branch", "btw", "bug", "checkpoint", "chrome", "clear",
    "color", "compact", "config", "context", "continue", "copy", "cost", "desktop", "diff",
    "effort", "exit", "export", "extra-usage", "fast", "feedback", "focus", "fork", "goal",
    "heapdump", "help", "hooks", "ide", "init", "insights", "install-github-app",
    "install-slack-app", "keybindings", "list-agents", "login", "logout", "mcp", "memory", "mobile",
    "model", "new", "output-style", "permissions", "plan", "plugin", "plugins", "pr-comments",
    "privacy-settings", "quit", "recap", "release-notes", "reload-plugins", "reload-skills",
    "remote-control", "remote-env", "rename", "reset", "resume", "review", "rewind", "sandbox",
    "security-review", "settings", "skills", "stats", "status", "statusline", "tasks",
    "team-onboarding", "teleport", "terminal-setup", "theme", "todos", "ultraplan", "ultrareview",
    "upgrade", "usage", "vim", "voice", "web-setup", "workflows",
];

#[rustfmt::skip]
pub const TOOLS: &[&str] = &[
    "Agent", "Artifact", "AskUserQuestion", "Bash", "BashOutput", "CronCreate", "CronDelete",
    "CronList", "Edit", "EndConversation", "EnterPlanMode", "EnterWorktree", "ExitPlanMode",
    "ExitWorktree", "Glob", "Grep", "KillBash", "KillShell", "LS", "LSP", "ListAgents",
    "ListMcpResourcesTool", "MCPSearch", "Monitor", "MultiEdit", "NotebookEdit", "NotebookRead",
    "PowerShell", "PushNotification", "Read", "ReadMcpResourceTool", "RemoteTrigger",
    "ReportFindings", "ScheduleWakeup", "SendMessage", "SendUserFile", "Skill", "SlashCommand",
    "Task", "TaskCreate", "TaskGet", "TaskList", "TaskOutput", "TaskStop", "TaskUpdate",
    "TeamCreate", "TeamDelete", "TodoRead", "TodoWrite", "ToolSearch", "WaitForMcpServers",
    "WebFetch", "WebSearch", "Workflow", "Write",
];
