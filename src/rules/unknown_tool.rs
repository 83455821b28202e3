//! A tool that the client does not have.

use indexmap::IndexMap;

use super::loading::{HOUSE_STYLE, grants, sound_frontmatter, target};
use super::{Check, Finding, Fix, Rule, Severity, rule};
use crate::client::{Client, Target};
use crate::graph::{Graph, Library};
use crate::workspace::{File, Kind, Location};

pub const RULE: Rule = rule!("unknown-tool", Severity::Warning, Check::Library(check));

fn check(graph: &Graph, findings: &mut Vec<Finding>) {
    let library = graph.library;
    let mut uses: IndexMap<(&str, bool), Vec<Location>> = IndexMap::new();
    for file in &library.files {
        for at in unknown_in(library, file) {
            let key = (file.doc.slice(&at.span), file.kind == Kind::Agent);
            uses.entry(key).or_default().push(at);
        }
    }
    for ((name, in_agents), places) in &uses {
        if places.chunk_by(|a, b| a.file == b.file).count() < HOUSE_STYLE {
            findings.extend(places.chunks(1).map(|place| unknown(library, name, place)));
            continue;
        }
        let mut finding = unknown(library, name, places);
        finding.message += &format!(", and {} more places name it", places.len() - 1);
        // An agent goes without the tool. A skill only loses an approval given in advance.
        if !in_agents || finding.fix.is_none() {
            finding.severity = Severity::Info;
        }
        findings.push(finding);
    }
}

fn unknown_in(library: &Library, file: &File) -> Vec<Location> {
    // The specification leaves the names of tools to each client.
    let is_judged = file.client == Client::Claude && target(library, file) != Target::Spec;
    let Some(root) = sound_frontmatter(file).filter(|_| is_judged) else { return Vec::new() };
    let keys = match file.kind {
        Kind::Agent => ["tools", "disallowedTools"],
        _ => ["allowed-tools", "disallowed-tools"],
    };
    let lists = keys.into_iter().filter_map(|key| root.get(key));
    let is_known = |name| name == "*" || grants::is_known(library, name);
    let spans = lists.flat_map(|list| grants::named_in(file, list));
    spans.filter(|span| !is_known(file.doc.slice(span))).map(|span| file.at(span)).collect()
}

/// One finding, at the first of the `places` that give `name`.
fn unknown(library: &Library, name: &str, places: &[Location]) -> Finding {
    let finding = Finding::warning(places[0].clone(), format!("no tool is called `{name}`"));
    if let Some(tool) = grants::intended(library, name) {
        let edits = places.iter().map(|at| (at.clone(), tool.to_owned())).collect();
        // The right name grants a permission that the wrong one never did.
        return finding.fix(Fix::new(format!("write `{tool}`"), edits, None));
    }
    // Other clients spell their tools in other ways, and a library may serve those too.
    let looks_built_in =
        name.starts_with(char::is_uppercase) && name.chars().all(char::is_alphabetic);
    let severity = if looks_built_in { Severity::Warning } else { Severity::Info };
    let client = Client::Claude.profile();
    Finding { severity, ..finding }.help(format!(
        "An MCP tool is `mcp__server__tool`. If this one is newer than {} {}, add it to `tools` in caf-lint.toml.",
        client.name, client.checked
    ))
}
