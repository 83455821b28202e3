//! What a manifest's list leaves out, where the list takes the place of a scan.

use std::collections::BTreeMap;

use rustc_hash::FxHashSet;

use crate::client::Client;
use crate::graph::plugins::{holder, offers, one_or_many};
use crate::graph::{Library, Skill};
use crate::paths;
use crate::rules::loading::key_of;
use crate::rules::{Finding, Severity};
use crate::syntax::Node;
use crate::workspace::{File, Kind, Location};

/// A plugin.json or a marketplace's entry.
struct Declaration<'a> {
    file: &'a File,
    node: &'a Node,
}

/// What the declarations of one folder name under a key, and where the first of them does.
struct Named {
    paths: FxHashSet<String>,
    at: Location,
}

pub fn check(library: &Library, findings: &mut Vec<Finding>) {
    let mut folders: BTreeMap<String, Vec<Declaration>> = BTreeMap::new();
    for file in &library.files {
        let mut add =
            |folder, node| folders.entry(folder).or_default().push(Declaration { file, node });
        match file.kind {
            Kind::PluginManifest => {
                file.doc.json().into_iter().for_each(|node| add(holder(file).to_owned(), node))
            }
            Kind::Marketplace => {
                let offers = offers(file, &library.listing).into_iter();
                offers
                    .filter_map(|it| Some((it.folder?, it.entry)))
                    .for_each(|(folder, node)| add(folder, node));
            }
            _ => {}
        }
    }
    for (folder, declarations) in &folders {
        parts(library, folder, declarations, ("agents", Kind::Agent), findings);
        parts(library, folder, declarations, ("commands", Kind::Command), findings);
    }
    skills(library, &folders, findings);
}

/// An `agents` or `commands` key ends the scan of that folder.
fn parts(
    library: &Library,
    folder: &str,
    declarations: &[Declaration],
    (key, kind): (&str, Kind),
    findings: &mut Vec<Finding>,
) {
    let has_key = |it: &Declaration| it.node.get(key).is_some();
    let own = declarations.iter().find(|it| it.file.kind == Kind::PluginManifest);
    let replaces_scan = own.map_or_else(|| declarations.iter().all(has_key), has_key);
    let Some(named) = named(folder, declarations, key).filter(|_| replaces_scan) else { return };
    let Some(usual) = paths::join(folder, key) else { return };
    // A list with a dead or invalid path is `invalid-manifest`'s, and may have meant the file.
    if named.paths.iter().any(|path| !library.listing.exists(path)) {
        return;
    }
    let start = library.files.partition_point(|file| file.path < usual);
    for file in library.files[start..].iter().take_while(|file| file.path.starts_with(&usual)) {
        let is_meant = file.kind == kind
            && file.client == Client::Claude
            && paths::below(&file.path, &usual).is_some()
            && !paths::name(&file.path).starts_with('_')
            && file.doc.field("description").is_some();
        if is_meant && !named.covers(&file.path) {
            let message = format!(
                "this is never loaded: `{key}` in the manifest ends the scan of `{key}/` and does not name it"
            );
            // A list that names nothing here turns the folder off on purpose.
            let is_partial = named.paths.iter().any(|path| paths::below(path, &usual).is_some());
            let severity = if is_partial { Severity::Warning } else { Severity::Info };
            findings.push(
                Finding::new(severity, file.at(file.doc.line(1)), message)
                    .evidence(named.at.clone(), "the list")
                    .help("Add it to the list, or remove the key."),
            );
        }
    }
}

/// Skills that no plugin loads, in a folder where manifests name the others one by one.
fn skills(
    library: &Library,
    folders: &BTreeMap<String, Vec<Declaration>>,
    findings: &mut Vec<Finding>,
) {
    let lists: BTreeMap<&str, Named> = folders
        .iter()
        .filter_map(|(folder, all)| Some((&**folder, named(folder, all, "skills")?)))
        .collect();
    let is_scanned = |plugin: &str, group: &str| {
        // Only the entries for the marketplace's own folder name skills in place of the scan.
        let picks = |it: &Declaration| {
            it.file.kind == Kind::Marketplace
                && holder(it.file) == plugin
                && it.node.get("skills").is_some()
        };
        let mut entries =
            folders[plugin].iter().filter(|it| it.file.kind == Kind::Marketplace).peekable();
        paths::below(group, plugin) == Some("skills")
            && (entries.peek().is_none() || !entries.all(picks))
    };
    let mut groups: BTreeMap<(&str, &str), (usize, Vec<&Skill>)> = BTreeMap::new();
    for skill in library.skills.iter().filter(|it| library.file(it.file).client == Client::Claude) {
        let (path, group) = (&library.file(skill.file).path, paths::parent(&skill.folder));
        let mut plugins = paths::ancestors(path).filter(|folder| match folders.get(*folder) {
            // A skill with a plugin.json of its own that no marketplace offers is only a skill.
            Some(all) if *folder == skill.folder => {
                all.iter().any(|it| it.file.kind == Kind::Marketplace)
            }
            found => found.is_some(),
        });
        let Some(plugin) =
            plugins.next().filter(|it| *it != skill.folder && !is_scanned(it, group))
        else {
            continue;
        };
        let is_in = |list: &Named| {
            list.paths.contains(&skill.folder)
                || list.paths.contains(group)
                || list.paths.contains(path)
        };
        let (named, omitted) = groups.entry((plugin, group)).or_default();
        match [plugin].into_iter().chain(plugins).filter_map(|it| lists.get(it)).any(is_in) {
            true => *named += 1,
            false => omitted.push(skill),
        }
    }
    for ((plugin, _), (named, omitted)) in groups.into_iter().filter(|(_, (named, _))| *named > 0) {
        let Some(list) = lists.get(plugin) else { continue };
        // A list that leaves out more than a third is a selection.
        let severity = if omitted.len() * 2 <= named { Severity::Warning } else { Severity::Info };
        for skill in omitted {
            let message = format!(
                "the skill `{}` is never loaded: `skills` names {named} beside it, and not this one",
                skill.id
            );
            findings.push(
                Finding::new(severity, list.at.clone(), message)
                    .evidence(skill.at.clone(), "the skill")
                    .help(format!("Add `./{}`.", paths::relative(plugin, &skill.folder))),
            );
        }
    }
}

fn named(folder: &str, declarations: &[Declaration], key: &str) -> Option<Named> {
    let at =
        declarations.iter().find_map(|it| Some(it.file.at(key_of(it.node, key)?.inner_span())))?;
    let values = declarations.iter().filter_map(|it| it.node.get(key));
    let nodes = values.flat_map(|value| {
        let sources = value.entries().iter().filter_map(|(_, command)| command.get("source"));
        one_or_many(value).iter().chain(sources)
    });
    Some(Named { paths: nodes.filter_map(|node| paths::join(folder, node.text()?)).collect(), at })
}

impl Named {
    fn covers(&self, path: &str) -> bool {
        self.paths.contains(path) || paths::ancestors(path).any(|above| self.paths.contains(above))
    }
}
