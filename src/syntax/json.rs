//! Builds [`Node`]s from JSON. Ranges come from where `serde_json`'s raw values lie in the text.

use std::fmt;

use serde::de::{Deserializer, MapAccess, Visitor};
use serde_json::value::RawValue;

use super::node::limit_named;
use super::{Node, Style, SyntaxError, Value};
use crate::wording::offset_in;

/// The limit that `serde_json` has built in.
const MAX_DEPTH: usize = 128;

/// Parses `text[start..]`. Ranges are offsets in `text`.
pub fn parse(text: &str, start: usize) -> Result<Node, SyntaxError> {
    let source = &text[start..];
    // Raw values have no depth limit, so a typed pass comes first to bound the recursion below.
    serde_json::from_str::<serde_json::Value>(source)
        .and_then(|_| node(text, serde_json::from_str(source)?))
        .map_err(|error| {
            let lines = source.split_inclusive('\n').take(error.line().saturating_sub(1));
            let offset =
                start + lines.map(str::len).sum::<usize>() + error.column().saturating_sub(1);
            let message = error.to_string();
            let message = message.split(" at line ").next().unwrap_or_default().to_owned();
            SyntaxError {
                offset: text.floor_char_boundary(offset),
                message: limit_named(message, MAX_DEPTH),
            }
        })
}

fn node(text: &str, raw: &RawValue) -> serde_json::Result<Node> {
    let source = raw.get();
    let value = match source.as_bytes().first() {
        Some(b'{') => {
            let entries = serde_json::Deserializer::from_str(source).deserialize_map(Entries)?;
            let entries =
                entries.into_iter().map(|(key, value)| Ok((node(text, key)?, node(text, value)?)));
            Value::Map(entries.collect::<serde_json::Result<_>>()?)
        }
        Some(b'[') => {
            let items: Vec<&RawValue> = serde_json::from_str(source)?;
            Value::List(items.into_iter().map(|item| node(text, item)).collect::<Result<_, _>>()?)
        }
        Some(b'"') => Value::Scalar(serde_json::from_str(source)?, Style::Quoted),
        Some(b'n') => Value::Null,
        _ => Value::Scalar(source.to_owned(), Style::Plain),
    };
    let start = offset_in(text, source);
    Ok(Node { span: start..start + source.len(), value })
}

struct Entries;

impl<'de> Visitor<'de> for Entries {
    type Value = Vec<(&'de RawValue, &'de RawValue)>;

    fn expecting(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.write_str("an object")
    }

    fn visit_map<A: MapAccess<'de>>(self, mut map: A) -> Result<Self::Value, A::Error> {
        std::iter::from_fn(|| map.next_entry().transpose()).collect()
    }
}
