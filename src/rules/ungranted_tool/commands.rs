//! A command that runs on loading, and that `allowed-tools` does not approve.

use crate::graph::Graph;
use crate::graph::plugins::one_or_many;
use crate::rules::Finding;
use crate::rules::accidental_command::{is_meant, run_on_loading};
use crate::rules::loading::opening;
use crate::syntax::Node;
use crate::wording::pattern;
use crate::workspace::File;

/// The client approves what only reads, by a list of its own. These are surely not on it.
const RUNNERS: &[&str] =
    &["bash", "sh", "python", "python3", "node", "npx", "uv", "uvx", "bun", "deno", "ruby", "curl"];

pattern!(GRANT = r"\bBash\b(?:\(([^)]*)\))?");

pub(super) fn check(graph: &Graph, file: &File, root: &Node, findings: &mut Vec<Finding>) {
    let list = root.get("allowed-tools");
    let injections = run_on_loading(graph, file);
    // Outside a plugin, the project's settings may approve what a file says nothing about.
    if injections.is_empty() || list.is_none() && graph.library.plugin_of(&file.path).is_none() {
        return;
    }
    let entries = list.into_iter().flat_map(one_or_many).filter_map(Node::text);
    let grants: Vec<String> = (entries.flat_map(|entry| GRANT.captures_iter(entry)))
        .map(|found| {
            found.get(1).map_or("*".into(), |pattern| pattern.as_str().replace(['"', '\''], ""))
        })
        .collect();
    for injection in injections.iter().filter(|injection| is_meant(graph, file, injection)) {
        let Some(words) = shlex::split(file.doc.slice(&injection.command)) else { continue };
        let mut commands = words.split(|word| ["|", "||", "&&", ";"].contains(&word.as_str()));
        let is_refused = |command: &&[String]| {
            let written: Vec<&str> =
                command.iter().map(String::as_str).filter(|word| !word.contains('>')).collect();
            let needs_approval = written.first().is_some_and(|program| {
                RUNNERS.contains(program) && !written.contains(&"--version")
                    || program.contains('/') && !program.contains('=')
            });
            needs_approval && !grants.iter().any(|grant| approves(grant, &written.join(" ")))
        };
        let Some([program, ..]) = commands.find(is_refused) else { continue };
        let message =
            format!("`allowed-tools` does not approve `{program}`, so loading stops here");
        let finding = Finding::warning(file.at(injection.span.clone()), message)
            .help("Add a `Bash(...)` entry that matches the command, with ` *` for its arguments.");
        findings.push(list.into_iter().fold(finding, |finding, list| {
            finding.evidence(opening(file, list), "what is approved")
        }));
    }
}

/// `git add:*` and `git add *` approve that command with any arguments or none.
fn approves(grant: &str, command: &str) -> bool {
    let stem = grant.strip_suffix(":*").or_else(|| grant.strip_suffix(" *"));
    let mut pieces = stem.unwrap_or(grant).split('*');
    let opened = pieces.next().and_then(|first| command.strip_prefix(first));
    let rest = opened
        .and_then(|rest| pieces.try_fold(rest, |rest, piece| Some(rest.split_once(piece)?.1)));
    rest.is_some_and(|rest| rest.is_empty() || grant.ends_with('*'))
}
