//! A contract as an engagement writes it: kinds of information under their keys, in any shape.

mod changes;
mod content;
mod entries;
mod rules;
mod template;
mod verdict;

use std::path::Path;

use indexmap::IndexMap;
use serde_yaml::{Mapping, Value};

pub use changes::Change;
pub use content::{inline, is_real, scalar};
pub use entries::{choice, letters, text_under, under};
pub use rules::{broken, parking};
pub use template::template;
pub use verdict::{Verdict, changed_on_the_way};

use super::workspace::plain_digest;
use super::yaml::from_yaml;
use crate::error::Result;
use crate::graph::Information;

pub struct Handover {
    pub text: String,
    pub sha256: String,
    values: IndexMap<String, Value>,
}

/// A contract that an earlier phase handed over, with its number.
pub type Earlier<'a> = (i32, &'a Handover);

impl Handover {
    pub fn parse(path: &Path, text: String) -> Result<Self> {
        let mut values = IndexMap::new();
        for (key, value) in from_yaml::<Mapping>(path, &text)? {
            let key = Information::key_of(key.as_str().unwrap_or_default());
            if !values.get(&key).is_some_and(content::is_real) {
                values.insert(key, value);
            }
        }
        Ok(Self { sha256: plain_digest(text.as_bytes()), text, values })
    }

    /// What stands under `key`, unless it is empty or a placeholder.
    pub fn get(&self, key: &str) -> Option<&Value> {
        self.values.get(key).filter(|value| content::is_real(value))
    }

    /// As [`Self::get`], and not the hint that the template gave for the row.
    pub fn content(&self, kind: &Information) -> Option<&Value> {
        self.get(&kind.key).filter(|value| !template::is_hint(value, &kind.description))
    }

    pub fn changes_from(&self, earlier: &Self) -> Vec<Change> {
        let added = self.values.keys().filter(|key| !earlier.values.contains_key(*key));
        let of_row = |key: &String| {
            changes::changes(key.clone(), earlier.values.get(key), self.values.get(key))
        };
        earlier.values.keys().chain(added).flat_map(of_row).collect()
    }

    pub fn values(&self) -> impl Iterator<Item = &Value> {
        self.values.values()
    }

    /// The assets that it declares: a name and a path each. In a list, the file gives the name.
    pub fn assets(&self) -> Vec<(String, String)> {
        let path = |value: &Value| Some(content::scalar(value)?.replace('\\', "/"));
        let named = |(name, value)| Some((content::scalar(name)?, path(value)?));
        let listed = |value| {
            let path = path(value)?;
            Some((Path::new(&path).file_stem()?.to_string_lossy().into_owned(), path))
        };
        match self.get("assets") {
            Some(Value::Mapping(map)) => map.iter().filter_map(named).collect(),
            Some(Value::Sequence(items)) => items.iter().filter_map(listed).collect(),
            single => single.and_then(listed).into_iter().collect(),
        }
    }

    /// The text of a key that holds a single value.
    pub fn scalar(&self, key: &str) -> Option<String> {
        content::scalar(self.get(key)?)
    }
}
