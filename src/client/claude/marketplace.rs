//! marketplace.json, and the keys that its entries have beside those of plugin.json.

use super::names::is_id;
use super::plugin::PERSON;
use crate::client::schema::Type::{self, Boolean, Either, List, Matching, Tagged, Text};
use crate::client::schema::{FILLED, OPEN, Object, TEXTS, URL};

const ID: &str = "ASCII letters, digits, `.`, `_` and `-`, with a letter or digit first";

pub const ROOT: Type = Type::Object(&Object {
    name: "the file",
    required: &[
        ("name", Matching(ID, |name| is_id(name) && !name.contains(".."))),
        ("owner", PERSON),
        ("plugins", List(&Type::Any)),
    ],
    optional: &[
        ("description", Text),
        ("version", Text),
        (
            "metadata",
            Type::Object(&Object {
                optional: &[("description", Text), ("version", Text), ("pluginRoot", Text)],
                ..OPEN
            }),
        ),
    ],
    ..OPEN
});

pub const ENTRY: Type = Type::Object(&Object {
    name: "this entry",
    required: &[("name", Matching(ID, is_id)), ("source", Either(&[Text, SOURCE]))],
    optional: &[("category", Text), ("tags", TEXTS), ("strict", Boolean)],
    ..OPEN
});

/// The keys that an entry with `"strict": false` may not have beside a plugin.json.
pub const COMPONENTS: &[&str] =
    &["skills", "commands", "agents", "hooks", "outputStyles", "themes"];

const COMMIT: &[(&str, Type)] =
    &[("ref", Text), ("sha", Matching("all 40 digits of a commit", |sha| is_hex(sha, 40)))];
const DIGEST: Type = Matching("64 hexadecimal digits", |digest| is_hex(digest, 64));

const SOURCE: Type = Tagged(
    "source",
    &[
        ("github", &source(&[("repo", Text)], COMMIT)),
        ("url", &source(&[("url", Text)], COMMIT)),
        ("git-subdir", &source(&[("url", Text), ("path", FILLED)], COMMIT)),
        ("npm", &source(&[("package", Text)], &[("version", Text), ("registry", URL)])),
        ("archive", &source(&[("url", URL)], &[("sha256", DIGEST)])),
        ("command", &source(&[("command", FILLED)], &[])),
    ],
);

type Keys = &'static [(&'static str, Type)];

const fn source(required: Keys, optional: Keys) -> Object {
    Object { name: "this source", required, optional, ..OPEN }
}

fn is_hex(text: &str, length: usize) -> bool {
    text.len() == length && text.bytes().all(|byte| byte.is_ascii_hexdigit())
}
