//! The programs that a plugin starts: MCP servers, language servers and monitors.

use crate::client::schema::Type::{self, Boolean, List, Map, Matching, OneOf, Tagged, Text};
use crate::client::schema::{FILLED, OPEN, Object, POSITIVE, TEXT_MAP, TEXTS, is_url};

pub const MCP_SERVER: Type = Tagged(
    "type",
    &[
        ("", &LOCAL),
        ("stdio", &LOCAL),
        ("http", &REMOTE),
        ("streamable-http", &REMOTE),
        ("sse", &REMOTE),
        ("ws", &REMOTE),
    ],
);

const LOCAL: Object = Object {
    optional: &[("command", FILLED), ("args", TEXTS), ("env", TEXT_MAP), ("timeout", POSITIVE)],
    flaw: |server| match (server.get("command"), server.get("url")) {
        (Some(_), _) => None,
        (None, Some(_)) => Some("a server with a `url` needs `\"type\": \"http\"`"),
        (None, None) => Some("this server has no `command`"),
    },
    ..OPEN
};

const REMOTE: Object = Object {
    name: "this server",
    required: &[(
        "url",
        Matching("a URL", |url| url.is_empty() || url.contains("${") || is_url(url)),
    )],
    optional: &[
        ("headers", TEXT_MAP),
        ("headersHelper", Text),
        (
            "oauth",
            Type::Object(&Object {
                optional: &[("clientId", Text), ("callbackPort", POSITIVE)],
                ..OPEN
            }),
        ),
    ],
    ..OPEN
};

const PROGRAM: Type = Matching("a program alone, with its arguments under `args`", |command| {
    !command.is_empty() && (command.starts_with('/') || !command.contains(' '))
});
const EXTENSION: Type =
    Matching("an extension with its dot", |text| text.starts_with('.') && text.len() > 1);

pub const LANGUAGE_SERVER: Type = Type::Object(&Object {
    name: "this language server",
    required: &[("command", PROGRAM), ("extensionToLanguage", Map(&EXTENSION, &FILLED))],
    optional: &[
        ("args", List(&FILLED)),
        ("diagnostics", Boolean),
        ("env", TEXT_MAP),
        ("initializationOptions", Type::Any),
        ("maxRestarts", Type::Number("0 or more", |number| number >= 0.0)),
        ("restartOnCrash", Boolean),
        ("settings", Type::Any),
        ("shutdownTimeout", POSITIVE),
        ("startupTimeout", POSITIVE),
        ("transport", OneOf(&["stdio", "socket"])),
        ("workspaceFolder", Text),
    ],
    is_closed: true,
    flaw: |server| {
        let is_empty = server.get("extensionToLanguage")?.entries().is_empty();
        is_empty.then_some("`extensionToLanguage` names no extension")
    },
});

const WHEN: Type = Matching("`always` or `on-skill-invoke:NAME`", |when| {
    when == "always" || when.starts_with("on-skill-invoke:")
});

pub const MONITORS: Type = List(&Type::Object(&Object {
    name: "this monitor",
    required: &[("name", FILLED), ("command", FILLED), ("description", FILLED)],
    optional: &[("when", WHEN)],
    is_closed: true,
    ..OPEN
}));
