//! Writes skills-registry.json, and moves a hand-kept registry's data to where it is generated from.

mod config;
mod frontmatter;

use std::path::Path;

use serde_json::Value;

use crate::change::ChangeSet;
use crate::error::{Error, Result};
use crate::generated::registry::{derive, refreshed, text};
use crate::graph::registry::{Entry, Link, REGISTRY_FILE, Registry};
use crate::graph::{Library, Skill};
use crate::syntax::Document;
use crate::wording::list;
use crate::workspace::config::routing::{Hints, LinkConfig, Priority};
use crate::workspace::{CONFIG_FILE, File};

pub struct Import {
    pub changes: ChangeSet,
    /// The keys that a generated registry has no place for. They stay in the imported file.
    pub left: Vec<String>,
}

/// The change that brings the library's registry up to date.
pub fn generate(library: &Library) -> Result<ChangeSet> {
    let fresh = if has_generated_registry(library)? {
        refreshed(library)
    } else {
        Some(text(&derive(library)))
    };
    let mut changes = ChangeSet::new(&library.root);
    if let Some(fresh) = fresh {
        rewrite(&mut changes, library, REGISTRY_FILE, &fresh)?;
    }
    Ok(changes)
}

pub fn import(library: &Library, path: &Path) -> Result<Import> {
    let doc = Registry::document(path)?;
    let registry = Registry::parse_at(path, &doc)?;
    if registry.mark.is_some() {
        return Err(Error::io(
            "import",
            path,
            "it was generated, so its data has a source already",
        ));
    }
    let left = unknown_keys(&doc, &registry);
    if path.canonicalize().ok() != Some(library.root.join(REGISTRY_FILE)) {
        has_generated_registry(library)?;
    } else if !left.is_empty() {
        let cause = format!("the generated registry would replace it and lose {}", list(&left));
        return Err(
            Error::io("import", path, cause).help("Rename the file, and import it from there.")
        );
    }
    let mut changes = ChangeSet::new(&library.root);
    let mut configured = Vec::new();
    for (name, entry) in &registry.skills {
        let skill = library.skills_named(name).next().ok_or_else(|| {
            Error::io("import", path, format!("the library has no skill `{name}`"))
                .help("Correct or remove its entry, then import again.")
        })?;
        let (file, mut hints) = (library.file(skill.file), hints(entry, skill));
        if let Some(after) = frontmatter::take_hints(file, &mut hints) {
            rewrite(&mut changes, library, &file.path, &after)?;
        }
        configured.push((skill.id.as_str(), hints));
    }
    rewrite(
        &mut changes,
        library,
        CONFIG_FILE,
        &config::extended(library, &configured, &registry)?,
    )?;
    let fresh = text(&derive(&library.after(&changes)?));
    rewrite(&mut changes, library, REGISTRY_FILE, &fresh)?;
    Ok(Import { changes, left })
}

/// Records `after` over the text that the library read, so that a later edit is not overwritten.
fn rewrite(changes: &mut ChangeSet, library: &Library, path: &str, after: &str) -> Result<()> {
    let before = own_file(library, path)?.map(|file| file.doc.text.as_bytes());
    changes.replace(path, before, Some(after.as_bytes()));
    Ok(())
}

/// The file at `path`, if there is one. One that the library has not read is an error.
fn own_file<'a>(library: &'a Library, path: &str) -> Result<Option<&'a File>> {
    let file = library.file_at(path);
    if file.is_none() && library.listing.exists(path) {
        let cause = "it is a link, git-ignored or excluded";
        return Err(Error::io("replace", &library.root.join(path), cause)
            .help("Delete it, or make it a regular file of the library."));
    }
    Ok(file)
}

/// Whether the root has a registry of ours. Any other file in its place is an error.
fn has_generated_registry(library: &Library) -> Result<bool> {
    let path = library.root.join(REGISTRY_FILE);
    let Some(file) = own_file(library, REGISTRY_FILE)? else { return Ok(false) };
    match library.registry_in(file)?.mark {
        Some(mark) if mark.plugin.is_none() => Ok(true),
        Some(_) => Err(Error::io("replace", &path, "it is part of a packaged plugin")
            .help("Run `caf-lint package` in the library that the plugin came from.")),
        None => Err(Error::io("replace", &path, "it is kept by hand")
            .help(format!("`caf-lint registry import {REGISTRY_FILE}` keeps its data."))),
    }
}

fn hints(entry: &Entry, skill: &Skill) -> Hints {
    let said = |text: &String| (!text.is_empty()).then(|| text.clone());
    let links = |links: &[Link]| {
        let link = |link: &Link| LinkConfig {
            skill: link.skill.clone(),
            when: link.when().map(String::from),
            level: link.confidence,
            message: said(&link.message),
        };
        links.iter().map(link).collect()
    };
    let triggers = entry.content_triggers.iter().map(|(pattern, trigger)| LinkConfig {
        skill: trigger.suggests.clone(),
        when: Some(pattern.clone()),
        level: trigger.confidence,
        message: said(&trigger.message),
    });
    Hints {
        description: said(&entry.description).filter(|own| *own != skill.description),
        keywords: entry.keywords.clone(),
        intent_patterns: entry.intent_patterns.clone(),
        file_patterns: entry.file_patterns.clone(),
        priority: Some(entry.priority()).filter(|priority| *priority != Priority::Medium),
        prerequisites: links(&entry.orchestration.prerequisites),
        next_steps: links(&entry.orchestration.next_steps),
        commonly_with: links(&entry.orchestration.commonly_with),
        content_triggers: triggers.collect(),
    }
}

/// The keys of `doc` that parsing passed over.
fn unknown_keys(doc: &Document, parsed: &Registry) -> Vec<String> {
    fn compare(written: &Value, kept: &Value, lost: &mut Vec<String>) {
        for (key, value) in written.as_object().into_iter().flatten() {
            match kept.get(key) {
                Some(kept) => compare(value, kept, lost),
                None if value.is_null() => {}
                None => lost.push(format!("`{key}`")),
            }
        }
        for (index, item) in written.as_array().into_iter().flatten().enumerate() {
            compare(item, &kept[index], lost);
        }
    }
    let written = serde_json::from_str(&doc.text[doc.start()..]).unwrap_or_default();
    let mut lost = Vec::new();
    compare(&written, &serde_json::to_value(parsed).unwrap_or_default(), &mut lost);
    lost.sort();
    lost.dedup();
    lost
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::check::testing::skill;

    #[test]
    fn a_registry_edited_after_the_library_was_read_is_kept() {
        let folder = tempfile::tempdir().unwrap();
        let root = folder.path().canonicalize().unwrap();
        let load = |name| {
            std::fs::create_dir(root.join(name)).unwrap();
            std::fs::write(root.join(name).join("SKILL.md"), skill(name, "Mix it.")).unwrap();
            Library::load(&root).unwrap()
        };
        generate(&load("glaze")).unwrap().apply().unwrap();
        let library = load("slip");

        std::fs::write(root.join(REGISTRY_FILE), "theirs").unwrap();
        assert!(generate(&library).unwrap().apply().is_err());
        assert_eq!(std::fs::read_to_string(root.join(REGISTRY_FILE)).unwrap(), "theirs");
    }
}
