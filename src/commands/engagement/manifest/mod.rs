//! manifest.yaml. People edit it too, so a change touches only the values that it must.

mod fields;
mod patch;
mod render;

use std::path::{Path, PathBuf};

use serde::Serialize;
use serde_yaml::Value;

pub use fields::{
    About, Approval, Blocker, Closure, Council, Fields, Hold, OWN, Outcome, Own, PhaseStatus,
};

use super::yaml::{from_yaml, to_yaml};
use crate::error::{Error, Result};
use crate::paths;
use crate::syntax::{Document, yaml};

pub const MANIFEST: &str = "manifest.yaml";
/// Of the whole workspace.
pub const FORMAT_VERSION: u32 = 1;

pub struct Manifest {
    /// As it was read, whatever has been changed since.
    pub fields: Fields,
    path: PathBuf,
    text: String,
    read: Value,
    changed: Value,
}

impl Manifest {
    pub fn parse(path: &Path, text: String) -> Result<Self> {
        let read: Value = from_yaml(path, &text)?;
        check_version(path, &text, &read["version"])?;
        let fields = from_yaml(path, &text)?;
        Ok(Self { fields, path: path.to_owned(), text, changed: read.clone(), read })
    }

    pub fn text(&self) -> &str {
        &self.text
    }

    pub fn set(&mut self, keys: &[&str], value: impl Serialize) {
        *self.slot(keys) = to_value(value);
    }

    /// Sets the keys that `value` has, and leaves any others.
    pub fn merge(&mut self, keys: &[&str], value: impl Serialize) {
        let slot = self.slot(keys);
        for (key, value) in to_value(value).as_mapping().into_iter().flatten() {
            slot[key] = value.clone();
        }
    }

    pub fn unset(&mut self, keys: &[&str], key: &str) {
        if let Some(map) = self.slot(keys).as_mapping_mut() {
            map.shift_remove(key);
        }
    }

    pub fn push(&mut self, keys: &[&str], item: impl Serialize) {
        match self.slot(keys) {
            Value::Sequence(items) => items.push(to_value(item)),
            slot => *slot = Value::Sequence(vec![to_value(item)]),
        }
    }

    /// Takes an item out of a list, with any keys that people gave it.
    pub fn remove(&mut self, keys: &[&str], index: usize) -> Option<Value> {
        let items = self.slot(keys).as_sequence_mut()?;
        (index < items.len()).then(|| items.remove(index))
    }

    /// Makes the changes part of the text and the fields. Returns whether the layout and comments
    /// were kept; a file that defeats that, as aliases can, is written afresh with all its data.
    pub fn settle(&mut self) -> Result<bool> {
        let patched = patch::patch(&self.text, &self.read, &self.changed)
            .and_then(|text| Self::parse(&self.path, text).ok())
            .filter(|patched| patched.read == self.changed);
        let kept_layout = patched.is_some();
        *self = match patched {
            Some(patched) => patched,
            None => Self::parse(&self.path, to_yaml(&self.changed)?)?,
        };
        Ok(kept_layout)
    }

    /// [`Fields`] has shown each key on the way to be a map or absent, so indexing cannot fail.
    fn slot(&mut self, keys: &[&str]) -> &mut Value {
        keys.iter().fold(&mut self.changed, |value, key| &mut value[*key])
    }
}

fn to_value(value: impl Serialize) -> Value {
    serde_yaml::to_value(value).expect("the manifest's own types are plain data")
}

fn check_version(path: &Path, text: &str, version: &Value) -> Result<()> {
    if version.is_null() || *version == FORMAT_VERSION {
        return Ok(());
    }
    let doc = Document::new(text);
    let root = yaml::parse(text, doc.start()..text.len()).unwrap_or_default();
    let span = root.get("version").map_or(0..0, |node| node.span.clone());
    let place = format!("{}:{}", paths::display(path), doc.line_number(span.start));
    let error = match version.as_u64().filter(|version| *version > FORMAT_VERSION.into()) {
        Some(newer) => Error::new(format!(
            "{place}: this workspace has format version {newer}, newer than {FORMAT_VERSION}"
        ))
        .help("Upgrade caf-lint. Nothing was changed."),
        None => Error::new(format!("{place}: `version` is not a format version")).help(format!(
            "Write `version: {FORMAT_VERSION}`. The method's version is `engagement.caf_version`."
        )),
    };
    Err(error.at(path, text, span))
}
