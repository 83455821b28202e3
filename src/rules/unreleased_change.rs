//! A plugin that a branch changed without changing its version.

use rustc_hash::FxHashMap;

use super::{Check, Finding, Rule, Severity, rule};
use crate::graph::versions::Declaration;
use crate::graph::{Certainty, Graph, Library};
use crate::history::Branch;
use crate::paths;

pub const RULE: Rule = rule!("unreleased-change", Severity::Error, Check::Demand(check));

/// What a plugin loads or runs, besides its skills.
const PARTS: &[&str] = &["agents", "commands", "hooks", "bin", "scripts", ".mcp.json", ".lsp.json"];

fn check(graph: &Graph, branch: &Branch, findings: &mut Vec<Finding>) {
    let (library, mut changed) = (graph.library, FxHashMap::default());
    for path in &branch.changed {
        if let Some(plugin) = owner(library, path).or_else(|| owner(&branch.base, path)) {
            changed.entry(plugin).or_insert(path);
        }
    }
    let before = versions(&branch.base);
    for (name, (version, declared)) in versions(library) {
        if let Some(path) =
            changed.get(name).filter(|_| before.get(name).is_some_and(|it| it.0 == version))
        {
            let message = format!("`{name}` is still {version}, though {path} has changed");
            let help = format!("Run `caf-lint release VERSION --plugin {name}`.");
            findings.push(Finding::error(declared.at, message).help(help));
        }
    }
}

/// The version that the client goes by, for each plugin that has one.
fn versions(library: &Library) -> FxHashMap<&str, (&str, Declaration)> {
    let first = library.versions().into_iter().filter_map(|(plugin, declared)| {
        let first = declared.into_iter().find(|it| it.certainty == Certainty::Certain)?;
        Some((plugin.name.as_str(), (library.file(first.at.file).doc.slice(&first.at.span), first)))
    });
    first.collect()
}

/// The name of the plugin whose users get `path`.
fn owner<'a>(library: &'a Library, path: &str) -> Option<&'a str> {
    let plugin = library.plugin_of(path);
    let rest = paths::below(path, plugin.map_or("", |plugin| &plugin.folder))?;
    let top = rest.split('/').next()?;
    match library.skill_holding(path).filter(|_| !top.starts_with('.')) {
        Some(skill) => {
            let symbol = library.symbol(library.symbol_of(library.file(skill.file))?);
            Some(&library.plugins[symbol.plugin?].name)
        }
        None => plugin.filter(|_| PARTS.contains(&top)).map(|plugin| plugin.name.as_str()),
    }
}
