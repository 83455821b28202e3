//! Hooks that the client refuses or ignores, that never match, or whose program cannot run.

mod command;
mod events;
mod matcher;

use rustc_hash::FxHashSet;

use self::events::Hooks;
use super::loading::paths::Paths;
use super::loading::schema::{fault, validate};
use super::loading::{is_in_project, json_root, key_of, repeated_keys, sound_frontmatter};
use super::{Check, Finding, Rule, Severity, rule};
use crate::client::Client;
use crate::client::claude::hooks::{EVENTS, FILE, GUARDS};
use crate::client::schema::{ANY_MAP, Loss};
use crate::client::shape::Shape;
use crate::graph::plugins::{holder, offers};
use crate::graph::{Graph, Library};
use crate::paths;
use crate::syntax::Node;
use crate::workspace::{File, Kind};

pub const RULE: Rule = rule!("invalid-hook", Severity::Error, Check::Library(check));

const ALL: Loss = Loss::Part("all these hooks");

fn check(graph: &Graph, findings: &mut Vec<Finding>) {
    let (library, paths) = (graph.library, &Paths::new(graph.library));
    let parts = library.plugin_parts();
    let plugins: FxHashSet<&str> =
        library.plugins.iter().map(|plugin| plugin.folder.as_str()).collect();
    for file in library.files.iter().filter(|file| file.client == Client::Claude) {
        let around = || paths::ancestors(&file.path).find(|folder| plugins.contains(folder));
        match (file.kind, parts.get(&file.id)) {
            (Kind::Hooks, Some(plugin)) => {
                if let Some(events) = events_of_file(file, findings) {
                    Hooks { paths, file, plugin: Some(&plugin.folder), findings }.check(events);
                }
            }
            (Kind::Hooks, None) => {
                findings.extend(never_read(library, file).filter(|_| around().is_some()))
            }
            (Kind::PluginManifest, _) => {
                let hooks = file.doc.json().ok().and_then(|root| root.get("hooks"));
                for events in hooks.into_iter().flat_map(|it| it.items().iter().chain([it])) {
                    Hooks { paths, file, plugin: Some(holder(file)), findings }.check(events);
                }
            }
            (Kind::Marketplace, _) => {
                for offer in offers(file, &library.listing) {
                    if let Some(events) = offer.entry.get("hooks") {
                        Hooks { paths, file, plugin: offer.folder.as_deref(), findings }
                            .check(events);
                    }
                }
            }
            _ => {
                let root = sound_frontmatter(file);
                let Some((key, events)) =
                    root.and_then(|it| key_of(it, "hooks").zip(it.get("hooks")))
                else {
                    continue;
                };
                let plugin = around().filter(|_| !is_in_project(file));
                if file.kind == Kind::Agent && plugin.is_some() && !events.entries().is_empty() {
                    let message = "the client ignores the hooks of a plugin's agent";
                    let finding = Finding::warning(file.at(key.inner_span()), message);
                    findings.push(finding.help("Move them to the plugin's `hooks/hooks.json`."));
                }
                if Shape::of(events) != Some(Shape::Empty) {
                    findings.extend(validate(file, "hooks", events, &ANY_MAP, ALL).findings);
                }
                Hooks { paths, file, plugin, findings }.check(events);
            }
        }
    }
}

fn events_of_file<'a>(file: &'a File, findings: &mut Vec<Finding>) -> Option<&'a Node> {
    let root = json_root(file, ALL, findings)?;
    repeated_keys(file, root, findings);
    let outside = |events: &[&str]| events.iter().find_map(|event| key_of(root, event));
    let guard = outside(GUARDS).map(|event| (event, Loss::Plugin));
    if let Some((event, loss)) = guard.or_else(|| Some((outside(EVENTS)?, Loss::Part("its hooks"))))
    {
        let finding = fault(file.at(event.inner_span()), "this event stands outside `hooks`", loss);
        findings.push(finding.help("The file's shape is `{\"hooks\": {\"Event\": [...]}}`."));
    } else {
        let is_list = root.get("hooks").and_then(Shape::of) == Some(Shape::List);
        let loss = if is_list { Loss::Plugin } else { ALL };
        findings.extend(validate(file, "", root, &FILE, loss).findings);
    }
    root.get("hooks")
}

/// A skill's own `hooks/hooks.json` counts only if the skill is a plugin, or a manifest names it.
fn never_read(library: &Library, file: &File) -> Option<Finding> {
    let skill = library.skill_of(file)?;
    (skill.folder == holder(file) && !skill.folder.is_empty()).then(|| {
        Finding::warning(file.at(file.doc.line(1)), "the client does not read a skill's own hooks.json")
            .help("Move these hooks to the plugin's `hooks/hooks.json`, or to `hooks:` in the skill's frontmatter.")
    })
}
