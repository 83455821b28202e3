//! Adds imported data to caf-lint.toml. It is appended, so every byte that was there stays.

use serde::Serialize;
use toml::Value;
use toml_edit::Key;

use crate::error::Result;
use crate::generated::registry::default_levels;
use crate::graph::Library;
use crate::graph::registry::{Chain, Registry};
use crate::workspace::config::routing::{ChainConfig, Hints};
use crate::workspace::{CONFIG_FILE, Config};

/// Every skill gets a table, even an empty one, because their order is the registry's.
pub fn extended(
    library: &Library,
    skills: &[(&str, Hints)],
    registry: &Registry,
) -> Result<String> {
    let mut tables: Vec<String> =
        skills.iter().map(|(id, hints)| table("skills", id, hints)).collect();
    for (name, Chain { description, trigger_phrases, order }) in registry.chains.clone() {
        tables.push(table("chains", &name, &ChainConfig { description, trigger_phrases, order }));
    }
    let usual = default_levels();
    for (level, wording) in &registry.confidence_levels {
        if usual.get(level) != Some(wording) {
            tables.push(table("levels", level, wording));
        }
    }
    let doc = library.file_at(CONFIG_FILE).map(|file| file.doc.clone()).unwrap_or_default();
    let addition = tables.join("\n").replace('\n', doc.newline());
    if doc.text.contains(&addition) {
        return Ok(doc.text.clone());
    }
    let gap = if doc.text.is_empty() { 0 } else { 2 - usize::from(doc.text.ends_with('\n')) };
    let text = [doc.text.as_str(), &doc.newline().repeat(gap), &addition].concat();
    match Config::parse(&library.root.join(CONFIG_FILE), &text) {
        Ok(_) => Ok(text),
        Err(mut error) => {
            error.message = format!("{CONFIG_FILE} already has a table that the import would add");
            Err(error
                .help("Move what it says into the file to import, remove it, and import again."))
        }
    }
}

fn table(group: &str, name: &str, fields: &impl Serialize) -> String {
    let mut text = format!("[registry.{group}.{}]\n", Key::new(name));
    for (key, value) in toml::Table::try_from(fields).unwrap_or_default() {
        text += &match &value {
            Value::Array(items) if items.is_empty() => continue,
            Value::Array(items) if items[0].is_table() => {
                let rows: String = items.iter().map(|item| format!("    {item},\n")).collect();
                format!("{key} = [\n{rows}]\n")
            }
            _ => format!("{key} = {value}\n"),
        };
    }
    text
}
