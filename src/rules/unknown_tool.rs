//! A tool that the client does not have.

use super::loading::{sound_frontmatter, target, tools};
use super::{Check, Finding, Rule, Severity, rule};
use crate::graph::Graph;
use crate::workspace::config::Target;
use crate::workspace::{File, Kind};

pub const RULE: Rule = rule!("unknown-tool", Severity::Warning, Check::File(check));

fn check(graph: &Graph, file: &File, findings: &mut Vec<Finding>) {
    let library = graph.library;
    // The specification leaves the names of tools to each client.
    let Some(root) = sound_frontmatter(file).filter(|_| target(library, file) != Target::Spec)
    else {
        return;
    };
    let keys = match file.kind {
        Kind::Agent => ["tools", "disallowedTools"],
        _ => ["allowed-tools", "disallowed-tools"],
    };
    let lists = keys.into_iter().filter_map(|key| root.get(key));
    for span in lists.flat_map(|list| tools::named_in(file, list)) {
        let name = file.doc.slice(&span);
        if name == "*" || tools::is_known(library, name) {
            continue;
        }
        let finding = Finding::warning(file.at(span), format!("no tool is called `{name}`"));
        // Other clients spell their tools in other ways, and a library may serve those too.
        let looks_built_in =
            name.starts_with(char::is_uppercase) && name.chars().all(char::is_alphabetic);
        findings.push(match tools::intended(library, name) {
            // The right name grants a permission that the wrong one never did.
            Some(tool) => finding.replace(tool, None),
            None => Finding { severity: if looks_built_in { Severity::Warning } else { Severity::Info }, ..finding }
                .help("An MCP tool is `mcp__server__tool`. If this one is real, add it to `tools` in caf-lint.toml."),
        });
    }
}
