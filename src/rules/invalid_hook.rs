//! Hooks that the client ignores, or whose program is not there.

use rustc_hash::FxHashSet;

use super::loading::hooks::{EVENTS, Hooks};
use super::loading::paths::Paths;
use super::loading::{json_object, repeated_keys, sound_frontmatter};
use super::{Check, Finding, Rule, Severity, rule};
use crate::client::Client;
use crate::client::shape::Shape;
use crate::graph::plugins::{holder, one_or_many};
use crate::graph::{Graph, Library};
use crate::paths;
use crate::syntax::Node;
use crate::workspace::{File, Kind};

pub const RULE: Rule = rule!("invalid-hook", Severity::Error, Check::Library(check));

fn check(graph: &Graph, findings: &mut Vec<Finding>) {
    let (library, paths) = (graph.library, &Paths::new(graph.library));
    let plugins: FxHashSet<&str> =
        library.plugins.iter().map(|plugin| plugin.folder.as_str()).collect();
    for file in library.files.iter().filter(|file| file.client == Client::Claude) {
        let events = match file.kind {
            Kind::Hooks if plugins.contains(holder(file)) => events_of_file(file, findings),
            Kind::Hooks => {
                findings.extend(never_read(library, file));
                None
            }
            Kind::PluginManifest => {
                let hooks = file.doc.json().ok().and_then(|root| root.get("hooks"));
                hooks.filter(|hooks| Shape::of(hooks) == Some(Shape::Map))
            }
            _ => sound_frontmatter(file).and_then(|root| root.get("hooks")),
        };
        if let Some(events) = events {
            let plugin = paths::ancestors(&file.path).find(|folder| plugins.contains(folder));
            Hooks { paths, file, plugin, findings }.check(events);
        }
    }
}

fn events_of_file<'a>(file: &'a File, findings: &mut Vec<Finding>) -> Option<&'a Node> {
    let root = json_object(file, findings)?;
    repeated_keys(file, root, findings);
    let mut keys = root.entries().iter().map(|(key, _)| key);
    if let Some(event) = keys.find(|key| key.text().is_some_and(|name| EVENTS.contains(&name))) {
        findings.push(
            Finding::error(
                file.at(event.inner_span()),
                "this event stands outside `hooks`, so it is not loaded",
            )
            .help("The file's shape is `{\"hooks\": {\"Event\": [...]}}`."),
        );
    }
    root.get("hooks")
}

/// A skill's own `hooks/hooks.json` counts only if the skill is a plugin, or a manifest names it.
fn never_read(library: &Library, file: &File) -> Option<Finding> {
    library
        .skill_of(file)
        .filter(|skill| skill.folder == holder(file) && !skill.folder.is_empty())?;
    let plugin = library.plugin_of(&file.path)?;
    let named =
        library.file(plugin.manifest?).doc.json().ok()?.get("hooks").map_or(&[][..], one_or_many);
    let mut named = named.iter().filter_map(|path| paths::join(&plugin.folder, path.text()?));
    (!named.any(|path| path == file.path)).then(|| {
        Finding::warning(file.at(file.doc.line(1)), "the client does not read a skill's own hooks.json")
            .help("Move these hooks to the plugin's `hooks/hooks.json`, or to `hooks:` in the skill's frontmatter.")
    })
}
