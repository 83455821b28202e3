//! The caf-lint.toml of an output folder, which makes it a library of its own.

use toml::{Table, Value};

use crate::change::NewFile;
use crate::graph::{Library, Skill};
use crate::workspace::CONFIG_FILE;

const HEADER: &str = "# Written by caf-lint. It makes this folder a library of its own.\n";
/// The keys that mean the same wherever the skills are kept.
const PORTABLE_KEYS: &[&str] = &["target", "tools", "orchestrators", "quantities"];

/// The settings of `library` that still apply, with its phases. `kept` are the skills that remain
/// whole, each with the names it now waits for.
pub fn file<'a>(
    library: &Library,
    kept: impl IntoIterator<Item = (&'a Skill, Vec<&'a str>)>,
    mut settings: Table,
) -> NewFile {
    let text = library.file_at(CONFIG_FILE).map_or("", |file| &file.doc.text);
    let source: Table = text.parse().unwrap_or_default();
    let portable = source.iter().filter(|(key, _)| PORTABLE_KEYS.contains(&key.as_str()));
    settings.extend(portable.map(|(key, value)| (key.clone(), value.clone())));
    let facts = |(skill, waits): (&Skill, Vec<&str>)| {
        let mut facts = source.get("skills")?.get(&skill.id)?.clone();
        if let Some(old) = facts.get_mut("waits-for") {
            *old = waits.into();
        }
        Some((skill.id.clone(), facts))
    };
    let skills: Table = kept.into_iter().filter_map(facts).collect();
    if !skills.is_empty() {
        settings.insert("skills".into(), skills.into());
    }
    let phases = phases(library);
    if !phases.is_empty() {
        settings.insert("phases".into(), phases.into());
    }
    NewFile::new(CONFIG_FILE, format!("{HEADER}{settings}"))
}

fn phases(library: &Library) -> Vec<Value> {
    let named = library.phases.all.iter().filter_map(|phase| {
        let mut table = Table::new();
        table.insert("number".into(), phase.number.into());
        table.insert("name".into(), phase.name.clone()?.into());
        table.extend(phase.objective.clone().map(|text| ("objective".into(), text.into())));
        Some(table.into())
    });
    named.collect()
}
