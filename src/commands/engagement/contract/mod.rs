//! A contract as an engagement writes it: kinds of information under their keys, in any shape.

mod content;
mod template;
mod verdict;

use std::path::Path;

use indexmap::IndexMap;
use serde_yaml::{Mapping, Value};

pub use content::scalar;
pub use template::template;
pub use verdict::{Verdict, changed_on_the_way};

use super::yaml::from_yaml;
use crate::change;
use crate::error::Result;
use crate::graph::Information;

pub struct Handover {
    pub text: String,
    /// Of the text with LF line ends and no byte-order mark, so that an approval survives a
    /// checkout on another system.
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
        let plain = text.trim_start_matches('\u{feff}').replace("\r\n", "\n");
        Ok(Self { sha256: change::digest(plain.as_bytes()), text, values })
    }

    /// What stands under `key`, unless it is empty or a placeholder.
    pub fn get(&self, key: &str) -> Option<&Value> {
        self.values.get(key).filter(|value| content::is_real(value))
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
