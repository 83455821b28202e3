//! plugin.json. A marketplace's entry may have the same keys.

use super::names::is_id;
use super::servers::{LANGUAGE_SERVER, MCP_SERVER, MONITORS};
use crate::client::schema::Leads::{File, Folder, FolderOr};
use crate::client::schema::Loss::{self, Plugin, Validation};
use crate::client::schema::Type::{self, Boolean, Either, List, Map, Matching, OneOf, Path, Text};
use crate::client::schema::{ANY_MAP, FILLED, NUMBER, OPEN, Object, TEXTS, URL};
use crate::syntax::Node;

/// Each key, its type, and what an invalid value costs.
pub const KEYS: &[(&str, Type, Loss)] = &[
    ("name", NAME, Plugin),
    ("$schema", Text, Validation),
    ("displayName", Text, Validation),
    ("description", Text, Validation),
    ("author", PERSON, Validation),
    ("homepage", URL, Validation),
    ("repository", Text, Validation),
    ("license", Text, Validation),
    ("keywords", TEXTS, Validation),
    ("version", Text, Plugin),
    ("defaultEnabled", Boolean, Plugin),
    ("dependencies", List(&DEPENDENCY), Plugin),
    ("userConfig", OPTIONS, Plugin),
    ("settings", ANY_MAP, Plugin),
    ("channels", List(&CHANNEL), Plugin),
    ("skills", Either(&[Path(Folder), List(&Path(Folder))]), Plugin),
    ("agents", Either(&[AGENT, List(&AGENT)]), Plugin),
    ("commands", Either(&[PAGES, List(&PAGES), Map(&Text, &COMMAND)]), Plugin),
    ("outputStyles", Either(&[PAGES, List(&PAGES)]), Plugin),
    ("workflows", Either(&[WORKFLOWS, List(&WORKFLOWS)]), Plugin),
    ("themes", THEMES, Plugin),
    ("hooks", Either(&[JSON, ANY_MAP, List(&Either(&[JSON, ANY_MAP]))]), Plugin),
    ("mcpServers", Either(&[MCP_FILE, MCP, List(&Either(&[MCP_FILE, MCP]))]), Plugin),
    ("lspServers", Either(&[JSON, LSP, List(&Either(&[JSON, LSP]))]), Plugin),
    ("monitors", Either(&[JSON, MONITORS]), Plugin),
    ("experimental", EXPERIMENTAL, Plugin),
];

pub const PERSON: Type = Type::Object(&Object {
    name: "this person",
    required: &[("name", FILLED)],
    optional: &[("email", Text), ("url", Text)],
    ..OPEN
});

const NAME: Type = Matching("a name without spaces, slashes, `:` or `@`", |name| {
    !name.is_empty() && !name.contains(|c: char| c.is_whitespace() || "/:@".contains(c))
});

const AGENT: Type = Path(File(&[".md"]));
const PAGES: Type = Path(FolderOr(".md"));
const WORKFLOWS: Type = Path(FolderOr(".js"));
const THEMES: Type = Either(&[Path(FolderOr("")), List(&Path(FolderOr("")))]);
const JSON: Type = Path(File(&[".json"]));
const MCP_FILE: Type = Path(File(&[".json", ".mcpb", ".dxt"]));
const MCP: Type = Map(&Text, &MCP_SERVER);
const LSP: Type = Map(&Text, &LANGUAGE_SERVER);

/// The client passes over a value that is no object.
const EXPERIMENTAL: Type = Either(&[
    Type::Object(&Object {
        optional: &[("themes", THEMES), ("monitors", Either(&[JSON, MONITORS]))],
        ..OPEN
    }),
    Type::Any,
]);

const ID: Type = Matching("the name of a plugin or marketplace", is_id);
const DEPENDENCY: Type = Either(&[
    Matching("`plugin` or `plugin@marketplace`", |text| text.split('@').take(1).all(is_id)),
    Type::Object(&Object {
        name: "this dependency",
        required: &[("name", ID)],
        optional: &[("marketplace", ID)],
        ..OPEN
    }),
]);

const COMMAND: Type = Type::Object(&Object {
    optional: &[
        ("source", PAGES),
        ("content", FILLED),
        ("description", Text),
        ("argumentHint", Text),
        ("model", Text),
        ("allowedTools", TEXTS),
    ],
    flaw: |command| {
        let is_one = command.get("source").is_some() != command.get("content").is_some();
        (!is_one).then_some("a command needs either `source` or `content`")
    },
    ..OPEN
});

const OPTIONS: Type = Map(&OPTION_KEY, &OPTION);
const OPTION_KEY: Type = Matching("letters, digits and `_`, with no digit first", |key| {
    key.starts_with(|c: char| !c.is_ascii_digit())
        && key.chars().all(|c| c.is_ascii_alphanumeric() || c == '_')
});
const OPTION: Type = Type::Object(&Object {
    name: "this option",
    required: &[
        ("type", OneOf(&["string", "number", "boolean", "directory", "file"])),
        ("title", Text),
        ("description", Text),
    ],
    optional: &[
        ("default", Either(&[Text, NUMBER, Boolean, TEXTS])),
        ("options", List(&FILLED)),
        ("required", Boolean),
        ("sensitive", Boolean),
        ("multiple", Boolean),
        ("min", NUMBER),
        ("max", NUMBER),
    ],
    is_closed: true,
    flaw: |option| {
        let choices = option.get("options")?.items();
        let is_chosen = match option.get("default") {
            Some(default) => choices.iter().any(|choice| choice.text() == default.text()),
            None => option.get("required").and_then(Node::text) == Some("true"),
        };
        (!is_chosen)
            .then_some("an option with `options` needs one of them as `default`, or `required`")
    },
});

const CHANNEL: Type = Type::Object(&Object {
    name: "this channel",
    required: &[("server", FILLED)],
    optional: &[("displayName", Text), ("userConfig", OPTIONS)],
    is_closed: true,
    ..OPEN
});
