//! Writes the values that a patch adds.

use serde_yaml::Value;

use crate::wording::{is_any, pattern};

pattern!(WORD = r"^[A-Za-z0-9]([A-Za-z0-9_./:-]*[A-Za-z0-9])?$");

/// Whether `value` reads best on lines of its own. A list of words does not.
pub fn is_block(value: &Value) -> bool {
    match value {
        Value::Mapping(map) => !map.is_empty(),
        Value::Sequence(items) => !items.iter().all(|item| item.as_str().is_some_and(is_plain)),
        _ => false,
    }
}

/// `value` on one line.
pub fn inline(value: &Value) -> String {
    let joined = |parts: Vec<String>| parts.join(", ");
    match value {
        Value::Null => "null".into(),
        Value::Bool(value) => value.to_string(),
        Value::Number(number) => number.to_string(),
        Value::String(text) if is_plain(text) => text.clone(),
        Value::String(text) => serde_json::Value::from(text.as_str()).to_string(),
        Value::Sequence(items) => format!("[{}]", joined(items.iter().map(inline).collect())),
        Value::Mapping(map) => format!("{{{}}}", joined(map.iter().map(inline_entry).collect())),
        Value::Tagged(tagged) => format!("{} {}", tagged.tag, inline(&tagged.value)),
    }
}

pub fn inline_entry((key, value): (&Value, &Value)) -> String {
    format!("{}: {}", inline(key), inline(value))
}

/// The lines of `value`, not yet indented.
pub fn block(value: &Value) -> Vec<String> {
    match value {
        Value::Mapping(map) if is_block(value) => map.iter().flat_map(entry).collect(),
        Value::Sequence(items) if is_block(value) => items.iter().flat_map(item).collect(),
        _ => vec![inline(value)],
    }
}

pub fn entry((key, value): (&Value, &Value)) -> Vec<String> {
    if !is_block(value) {
        return vec![inline_entry((key, value))];
    }
    let lines = block(value).into_iter().map(|line| format!("  {line}"));
    std::iter::once(format!("{}:", inline(key))).chain(lines).collect()
}

pub fn item(value: &Value) -> Vec<String> {
    let markers = std::iter::once("- ").chain(std::iter::repeat("  "));
    markers.zip(block(value)).map(|(marker, line)| format!("{marker}{line}")).collect()
}

/// Whether every YAML reader takes `text` for the same string without quotes.
fn is_plain(text: &str) -> bool {
    WORD.is_match(text)
        && !is_any(text, &["y", "n", "yes", "no", "on", "off"])
        && text.contains(char::is_alphabetic)
        && serde_yaml::from_str::<Value>(text).is_ok_and(|read| read == text)
}
