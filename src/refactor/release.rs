//! Sets a plugin's version wherever it is declared.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use super::{Draft, Edit, Migration, Reason, drafts, listing};
use crate::change::ChangeSet;
use crate::error::{Error, Result};
use crate::graph::traces::Traces;
use crate::graph::versions::{Declaration, Source, rank};
use crate::graph::{Certainty, Library};
use crate::paths;
use crate::summary::versions::versions;
use crate::syntax::{Document, Node};
use crate::wording::{list, nearest, pattern};

pattern!(
    VERSION = r"^(?:0|[1-9][0-9]{0,17})(?:\.(?:0|[1-9][0-9]{0,17})){2}(?:-[0-9A-Za-z-]+(?:\.[0-9A-Za-z-]+)*)?(?:\+[0-9A-Za-z.-]+)?$"
);

/// The changes that give `version` to `plugin`, or to all of them if they share one.
pub fn release(library: &Library, version: &str, plugin: Option<&str>) -> Result<Migration> {
    let version = version.strip_prefix('v').unwrap_or(version);
    if !VERSION.is_match(version) {
        return Err(Error::new(format!("`{version}` is not a version"))
            .help("Give three numbers, as in 1.4.0 or 2.0.0-rc.1."));
    }
    let (names, mut declared) = chosen(library, plugin)?;
    if plugin.is_none() {
        declared.extend(shared(library, &declared));
    }
    let text = |it: &Declaration| library.file(it.at.file).doc.slice(&it.at.span);
    let own = || declared.iter().filter(|it| it.certainty == Certainty::Certain);
    if let Some(higher) = own().find(|it| rank(text(it)) > rank(version)) {
        let path = &library.file(higher.at.file).path;
        return Err(Error::new(format!("{version} is lower than the {} in {path}", text(higher)))
            .help("Nothing was changed. Give a later version."));
    }
    let old: BTreeSet<&str> = own().map(text).filter(|old| *old != version).collect();
    let mut edits: BTreeMap<&str, Vec<Edit>> = BTreeMap::new();
    for it in declared.iter().filter(|it| text(it) != version) {
        let file = library.file(it.at.file);
        // A hyphen parts the fields of a badge, unless it is doubled.
        let in_badge =
            it.source == Source::Page && file.doc.text[it.at.span.end..].starts_with('-');
        let new = if in_badge { version.replace('-', "--") } else { version.to_owned() };
        let is_sure = it.certainty > Certainty::Possible && rank(text(it)) <= rank(version)
            || it.source == Source::Marketplace && old.contains(text(it));
        let edit = Edit::new(it.at.span.clone(), new, (!is_sure).then_some(Reason::OldVersion));
        edits.entry(&file.path).or_default().push(edit);
    }
    let sought: Vec<String> =
        old.iter().flat_map(|old| [old.to_string(), format!("v{old}")]).collect();
    let traces = Traces::new(sought.iter().map(String::as_str));
    let (mut changes, mut drafts) = (ChangeSet::new(&library.root), Vec::new());
    for (path, doc) in texts(library) {
        let mut edits = edits.remove(path).unwrap_or_default();
        if super::is_manifest(path)
            && paths::parent(path).ends_with("plugin")
            && library.file_at(path).is_none()
        {
            edits.extend(in_other_manifest(&doc, &names, version));
        }
        let is_record = library.file_at(path).is_some_and(|file| file.is_record());
        let mut others = traces.find(&doc.text);
        others.retain(|(span, _)| !edits.iter().any(|edit| edit.span.end == span.end));
        let reason = if is_record { Reason::Record } else { Reason::OldVersion };
        edits.extend(others.into_iter().map(|(span, _)| Edit::remark(span, reason)));
        if !edits.is_empty() {
            let draft = Draft::new(path, &doc, edits);
            changes.replace(path, Some(doc.text.as_bytes()), Some(draft.text().as_bytes()));
            drafts.push(draft);
        }
    }
    Ok(Migration { changes, listed: listing::all(&drafts), drafts })
}

/// The names of the plugins to release, and the places that declare their version.
fn chosen<'a>(
    library: &'a Library,
    name: Option<&str>,
) -> Result<(Vec<&'a str>, Vec<Declaration>)> {
    let mut all = library.versions();
    if let Some(name) = name {
        all.retain(|(plugin, _)| plugin.name == name);
        if all.is_empty() {
            let near = nearest(name, library.plugins.iter().map(|plugin| plugin.name.as_str()));
            return Err(Error::new(format!("no plugin is called `{name}`")).help(
                near.map_or("Give the `name` in its plugin.json.".into(), |near| {
                    format!("Did you mean `{near}`?")
                }),
            ));
        }
    }
    all.retain(|(_, declared)| declared.iter().any(|it| it.certainty == Certainty::Certain));
    let present = |declared: &[Declaration]| {
        library.file(declared[0].at.file).doc.slice(&declared[0].at.span)
    };
    let names: Vec<&str> = all.iter().map(|(plugin, _)| plugin.name.as_str()).collect();
    match all.iter().map(|(_, declared)| present(declared)).collect::<BTreeSet<_>>().len() {
        0 => Err(Error::new("no plugin here declares a version").help(
            "Add a `version` to .claude-plugin/plugin.json. Without one, each commit is a release.",
        )),
        1 => Ok((names, all.into_iter().flat_map(|(_, declared)| declared).collect())),
        _ => Err(Error::new("the plugins have versions of their own").help(format!(
            "Pick one with --plugin, such as {}.",
            list(names.iter().take(5).map(|it| format!("`{it}`")))
        ))),
    }
}

/// The badge or version line of the root's README, where it shows the version that all plugins share.
fn shared(library: &Library, declared: &[Declaration]) -> Vec<Declaration> {
    let Some(page) = library.file_at("README.md") else { return Vec::new() };
    let present = library.file(declared[0].at.file).doc.slice(&declared[0].at.span);
    let spans = versions(&page.doc).into_iter().filter(|span| page.doc.slice(span) == present);
    let places =
        spans.map(|span| page.at(span)).filter(|at| declared.iter().all(|it| it.at != *at));
    places
        .map(|at| Declaration { at, source: Source::Page, certainty: Certainty::Likely })
        .collect()
}

/// A manifest or a marketplace of a client that the library's checks do not know.
fn in_other_manifest(doc: &Document, names: &[&str], version: &str) -> Vec<Edit> {
    let Ok(root) = doc.json() else { return Vec::new() };
    let entries = root.get("plugins").map_or(std::slice::from_ref(root), Node::items);
    let is_ours = |entry: &&Node| {
        entry.get("name").and_then(Node::text).is_some_and(|name| names.contains(&name))
    };
    let declared = entries.iter().filter(is_ours).filter_map(|entry| entry.get("version"));
    let declared = declared.filter(|node| doc.slice(&node.span).starts_with('"'));
    declared.map(|node| Edit::sure(node.inner_span(), version)).collect()
}

/// Every text of the library, in order of path.
fn texts(library: &Library) -> BTreeMap<&str, Arc<Document>> {
    let read = library.files.iter().filter(|file| file.unreadable.is_none());
    let unread = drafts::unread_texts(library).into_iter().filter_map(|path| {
        Some((path, Arc::new(Document::new(String::from_utf8(library.read(path).ok()?).ok()?))))
    });
    read.map(|file| (file.path.as_str(), file.doc.clone())).chain(unread).collect()
}
