//! A row read item by item, whether it is a list of maps or a map by id.

use serde_yaml::Value;

use super::content::{is_real, scalar};
use crate::graph::Information;
use crate::wording::slug;

/// The keys that name an entry's item, the surest first.
const ID_KEYS: &[&str] = &["item", "items", "work_item", "work_items", "item_id", "id"];

pub struct Entry<'a> {
    pub id: String,
    pub value: &'a Value,
    /// Whether it holds content beside its id.
    pub is_filled: bool,
}

/// The items that a row defines.
pub fn items(row: &Value) -> Vec<Entry<'_>> {
    match row {
        Value::Sequence(items) => {
            let id = |value| text_under(value, &["id", "name", "item", "title"]).or(scalar(value));
            let item = |value| Some(Entry { id: id(value)?, value, is_filled: true });
            items.iter().filter_map(item).collect()
        }
        Value::Mapping(map) => map.iter().filter_map(|(key, value)| keyed(key, value)).collect(),
        _ => Vec::new(),
    }
}

/// What a row says of items, at whatever depth. A key is an id if `is_known` says so or it has a
/// digit, so that `notes` may stand beside `WI-1`.
pub fn entries<'a>(row: &'a Value, is_known: &impl Fn(&str) -> bool) -> Vec<Entry<'a>> {
    let named = under(row, ID_KEYS).map(|ids| match ids {
        Value::Sequence(ids) => ids.iter().filter_map(scalar).collect(),
        id => Vec::from_iter(scalar(id)),
    });
    match (row, named) {
        (Value::Mapping(map), Some(ids)) if !ids.is_empty() => {
            let is_filled = map.values().filter(|value| is_real(value)).count() > 1;
            ids.into_iter().map(|id| Entry { id, value: row, is_filled }).collect()
        }
        (Value::Mapping(map), _) => {
            let is_id = |id: &str| is_known(id) || id.contains(|c: char| c.is_ascii_digit());
            let read = |(key, value)| match keyed(key, value) {
                Some(entry) if is_id(&entry.id) => vec![entry],
                _ => entries(value, is_known),
            };
            map.iter().flat_map(read).collect()
        }
        (Value::Sequence(items), _) => items.iter().flat_map(|it| entries(it, is_known)).collect(),
        _ => Vec::new(),
    }
}

/// The value under the first of `keys` that a map has, however the key is spelt.
pub fn under<'a>(value: &'a Value, keys: &[impl AsRef<str>]) -> Option<&'a Value> {
    let map = value.as_mapping()?;
    keys.iter().find_map(|wanted| {
        let is_wanted = |key: &Value| {
            key.as_str().is_some_and(|key| Information::key_of(key) == wanted.as_ref())
        };
        Some(map.iter().find(|(key, _)| is_wanted(key))?.1)
    })
}

pub fn text_under(value: &Value, keys: &[&str]) -> Option<String> {
    keys.iter().find_map(|key| scalar(under(value, &[key])?))
}

/// `AI-First`, `ai_first` and `AIFirst` are one word.
pub fn letters(text: &str) -> String {
    slug(text).replace('-', "")
}

/// The one of `choices` that `text` is, or opens with as in "Blocked: no data".
pub fn choice<'a>(text: &str, choices: &'a [String]) -> Option<&'a String> {
    let head = text.split([':', ';', '.', '(', '—', '–']).next().unwrap_or(text);
    [text, head].map(letters).iter().find_map(|said| choices.iter().find(|it| letters(it) == *said))
}

fn keyed<'a>(key: &Value, value: &'a Value) -> Option<Entry<'a>> {
    Some(Entry { id: scalar(key)?, value, is_filled: is_real(value) })
}
