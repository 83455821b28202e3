"""Valid samples of each format, and every way to spoil one in a single place."""

import json
from collections.abc import Iterator
from typing import Any

Json = Any
Oddity = tuple[str, Json]

STAND_INS: list[Json] = [None, 7, True, "", "some words", [], ["word"], {}]
URL = "https://example.com/loom"

COMMAND = {"type": "command", "command": "date"}
HOOKS = [
    COMMAND | {"timeout": 5, "async": False, "once": False, "statusMessage": "Wait"},
    COMMAND | {"args": ["-u"], "if": "Bash(git *)", "asyncRewake": False},
    COMMAND | {"shell": "bash"},
    {"type": "prompt", "prompt": "Is it safe?", "model": "haiku"},
    {"type": "agent", "prompt": "Is it safe?", "model": "haiku"},
    {"type": "http", "url": URL, "headers": {"A": "b"}, "allowedEnvVars": ["A"]},
    {"type": "mcp_tool", "server": "loom", "tool": "count", "input": {}},
]
GROUPS = [{"matcher": "Bash", "hooks": [COMMAND]}]
MCP_SERVERS = [
    {"command": "loom", "args": ["-q"], "env": {"A": "b"}, "timeout": 5000},
    {"type": "stdio", "command": "loom"},
    {"type": "http", "url": URL, "headers": {"A": "b"}, "headersHelper": "loom"},
    {"type": "sse", "url": URL, "oauth": {"clientId": "a", "callbackPort": 8080}},
    {"type": "ws", "url": "wss://example.com/loom"},
]
LANGUAGE_SERVER = {
    "command": "loom",
    "args": ["serve"],
    "extensionToLanguage": {".warp": "warp"},
    "env": {"A": "b"},
    "transport": "stdio",
    "workspaceFolder": "here",
    "startupTimeout": 100,
    "shutdownTimeout": 100,
    "restartOnCrash": True,
    "maxRestarts": 2,
    "diagnostics": True,
}
OPTION = {"type": "string", "title": "Yarn", "description": "Which yarn."}
MONITOR = {"name": "watch", "command": "date", "description": "Watches.", "when": "always"}

# The files that the samples name.
BUNDLED = {
    "more/weave/SKILL.md": "---\nname: weave\ndescription: Weaves.\n---\nWeave.\n",
    "more/page.md": "---\nname: page\ndescription: Helps.\n---\nHelp.\n",
    "more/hooks.json": '{"hooks": {}}',
    "more/none.json": "{}",
}
PATHS = ["./gone", "./gone.md", "./gone.json", "more", "../more", "/more", ".", "./", ".\\more"]
PATHS += ["./more", "./more/page.md", "./more/none.json"]
NAMES = ["Loom", "lo om", "lo/om", "lo:om", "lo@om", "lo.om", "lo_om", "-loom", "lo..om", "lööm"]
NAMES += ["claude-loom", "Claude_Loom", "anthropic", "official-claude", "loom-claude", "lo\\om"]

PLUGIN: list[Json] = [
    {"displayName": "Loom", "version": "1.0.0", "description": "Weaves.", "license": "MIT"},
    {"author": {"name": "Mill", "email": "mill@example.com", "url": URL}},
    {"homepage": URL, "repository": URL, "keywords": ["yarn"], "defaultEnabled": True},
    {"$schema": URL, "metadata": {"a": "b"}, "settings": {}},
    {"dependencies": ["dye", {"name": "card", "version": "^1.0.0", "marketplace": "mill"}]},
    {"userConfig": {"yarn": OPTION | {"required": True, "sensitive": False, "default": "wool"}}},
    {"userConfig": {"yarn": OPTION | {"multiple": True}}},
    {"userConfig": {"yarn": OPTION | {"options": ["wool", "silk"], "default": "wool"}}},
    {"userConfig": {"ply": OPTION | {"type": "number", "min": 1, "max": 4}}},
    {"skills": ["./more"], "agents": ["./more/page.md"], "commands": ["./more/page.md"]},
    {"outputStyles": ["./more"], "workflows": ["./more"]},
    {"commands": {"go": {"source": "./more/page.md", "description": "Goes.", "model": "haiku"}}},
    {"commands": {"go": {"content": "Go.", "argumentHint": "a", "allowedTools": ["Read"]}}},
    {"hooks": ["./more/hooks.json", {"Stop": [{"hooks": [COMMAND]}]}]},
    {"hooks": {"PreToolUse": GROUPS}},
    {"mcpServers": ["./more/none.json", {"loom": {"command": "loom"}}]},
    *({"mcpServers": {"loom": server}} for server in MCP_SERVERS),
    {"lspServers": ["./more/none.json"]},
    {"lspServers": {"loom": LANGUAGE_SERVER}},
    {"experimental": {"monitors": [MONITOR], "themes": ["./more"]}},
    {
        "mcpServers": {"chat": {"command": "loom"}},
        "channels": [{"server": "chat", "displayName": "Chat"}],
    },
]
PATH_KEYS = ["skills", "agents", "commands", "hooks", "mcpServers", "lspServers"]
PATH_KEYS += ["outputStyles", "themes", "workflows", "monitors"]
ODD_PLUGINS: list[Json] = [
    *({key: path} for key in PATH_KEYS for path in PATHS),
    *({"name": name} for name in [*NAMES, *STAND_INS]),
    *({"homepage": url} for url in ["example.com", "mailto:a@example.com", "https://"]),
    *({"userConfig": {key: OPTION}} for key in ["a-b", "1a", "a b", "_a", "A1"]),
    *({"dependencies": [name]} for name in ["dye@mill", "dye@mill@^1", "dye/x", "-dye", "Dye"]),
    {"commands": {"go": {"source": "./more/page.md", "content": "Go."}}},
    {"hooks": {"hooks": {"Stop": [{"hooks": [COMMAND]}]}}},
    {"lspServers": {"loom": LANGUAGE_SERVER | {"command": "/opt/a b/loom"}}},
    {"lspServers": {"loom": LANGUAGE_SERVER | {"extensionToLanguage": {"warp": "warp"}}}},
    {"lspServers": {"loom": LANGUAGE_SERVER | {"startupTimeout": 0}}},
    {"lspServers": {"loom": LANGUAGE_SERVER | {"maxRestarts": 0}}},
    {"mcpServers": {"loom": {"command": "loom", "env": {"A": "${user_config.a}"}}}},
    {"mcpServers": {"mcpServers": {"loom": {"command": "loom"}}}},
    {"experimental": {"monitors": [MONITOR, MONITOR]}},
    {"experimental": {"monitors": [MONITOR | {"when": "on-skill-invoke:weave"}]}},
    {"mcpServers": "./more/a.mcpb"},
    {"mcpServers": URL + ".mcpb"},
]

HOOK_FILES: list[Json] = [
    {"description": "Guards.", "hooks": {"PreToolUse": GROUPS}},
    {"hooks": {"PostToolUse": GROUPS}},
]
ODD_HOOK_FILES: list[Json] = [
    {"PreToolUse": GROUPS},
    {"Stop": GROUPS},
    {"hooks": {}, "PreToolUse": GROUPS},
    *({"hooks": {event: GROUPS}} for event in ["preToolUse", "BeforeTool", "PostEdit"]),
    {"hooks": {"PreToolUse": [COMMAND]}},
]
ODD_HOOKS: list[Json] = [
    *(COMMAND | {"timeout": timeout} for timeout in [0, -1, 0.5, "5"]),
    *(
        COMMAND | {"command": command}
        for command in [
            "${CLAUDE_PLUGIN_ROOT}/more/page.md",
            "cat $CLAUDE_PLUGIN_ROOT/more/page.md",
        ]
    ),
    COMMAND | {"command": "echo ${user_config.yarn}"},
    {"type": "http", "url": "${LOOM}/a"},
]
ODD_SERVERS: list[Json] = [
    *({"type": kind, "url": URL} for kind in ["streamable-http", "remote", "url", "sdk"]),
    *({"type": "http", "url": url} for url in ["${LOOM}/a", "http://example.com"]),
    {"type": "local", "command": "loom"},
    {"command": "loom", "env": {"A": "${user_config.a}"}},
]
ODD_LONE_PLUGINS: list[Json] = [
    *({".claude-plugin/plugin.json": {"name": name}} for name in ["lo om", "lo:om"]),
    {".mcp.json": {"servers": {"loom": {"command": "loom"}}}},
    {".mcp.json": {"$schema": URL, "loom": {"command": "loom"}}},
    {".mcp.json": []},
]

SHA = "0123456789" * 4
ENTRIES: list[Json] = [
    {"category": "craft", "tags": ["yarn"], "strict": True, "description": "Weaves."},
    {"author": {"name": "Mill"}, "keywords": ["yarn"], "version": "1.0.0", "homepage": URL},
    {"skills": ["./more"], "agents": ["./more/page.md"], "hooks": {"PreToolUse": GROUPS}},
    {"source": {"source": "github", "repo": "mill/loom", "ref": "main", "sha": SHA}},
    {"source": {"source": "url", "url": URL + ".git", "ref": "main", "sha": SHA}},
    {"source": {"source": "git-subdir", "url": URL + ".git", "path": "a"}},
    {"source": {"source": "npm", "package": "loom", "version": "1.0.0", "registry": URL}},
    {"source": {"source": "archive", "url": URL + ".zip", "sha256": "ab" * 32}},
    {"source": {"source": "command", "command": "loom path"}},
]
ODD_ENTRIES: list[Json] = [
    *({"name": name} for name in [*NAMES, 7, None]),
    *({"source": source} for source in ["./gone", "gone", "../a", "/a", URL, "mill/loom"]),
    *({"source": {"source": kind, "url": URL}} for kind in ["git", "local", "pip"]),
    {"source": {"source": "github", "repo": "mill/loom", "sha": SHA[:7]}},
    {"source": {"source": "github", "repo": URL}},
    {"source": {"type": "github", "repo": "mill/loom"}},
    {"hooks": "./more/hooks.json"},
    {"strict": False, "skills": ["./more"]},
]
ODD_MARKETPLACES: list[Json] = [
    *({"name": name} for name in ["a b", "a/b", "a..b", "a@b", "-a", "ä", "A_b.c", "npm"]),
    *({"name": name} for name in ["claude-official", "agent-skills", "claude-tools"]),
    *({"owner": owner} for owner in ["Mill", {}, {"name": ""}, {"name": "Mill", "email": 7}]),
    *({"metadata": {key: 7}} for key in ["version", "description", "pluginRoot"]),
    {"metadata": "mill"},
    {"plugins": {}},
    {"plugins": ["./a"]},
    {"version": 1},
    {"description": []},
]

SKILL = {
    "name": "NAME",
    "description": "Weaves.",
    "allowed-tools": ["Read"],
    "disallowed-tools": ["Write"],
    "when_to_use": "At the loom.",
    "argument-hint": "yarn",
    "user-invocable": True,
    "model": "haiku",
    "context": "fork",
    "shell": "bash",
    "metadata": {"a": "b"},
}
AGENT = {"name": "NAME", "description": "Weaves.", "tools": ["Read"], "maxTurns": 3}


def spoilt(value: Json, way: str = "") -> Iterator[Oddity]:
    """Each copy of `value` with one part replaced, taken out or added, and what was done."""
    if isinstance(value, dict):
        yield f"{way}.extra added", value | {"extra": 1}
        for key, inner in value.items():
            yield f"{way}.{key} removed", {k: v for k, v in value.items() if k != key}
            for name, odd in replaced(inner, f"{way}.{key}"):
                yield name, value | {key: odd}
    elif isinstance(value, list):
        for index, inner in enumerate(value):
            for name, odd in replaced(inner, f"{way}.{index}"):
                yield name, [*value[:index], odd, *value[index + 1 :]]


def replaced(value: Json, way: str) -> Iterator[Oddity]:
    for stand_in in STAND_INS:
        yield f"{way} = {json.dumps(stand_in)}", stand_in
    yield from spoilt(value, way)


def all_of(samples: list[Json], odd: list[Json]) -> Iterator[Oddity]:
    for index, sample in enumerate(samples):
        yield f"#{index} valid", sample
        yield from spoilt(sample, f"#{index}")
    for value in odd:
        yield json.dumps(value, ensure_ascii=False), value
