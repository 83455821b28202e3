//! An order that the file's own list of tools keeps from being carried out.

mod commands;

use super::loading::{grants, opening, sound_frontmatter};
use super::{Check, Finding, Rule, Severity, rule};
use crate::client::Client;
use crate::english::{Stance, orders};
use crate::graph::Graph;
use crate::syntax::{Context, Node, Span, TokenKind};
use crate::wording::pattern;
use crate::workspace::{File, Kind};

pub const RULE: Rule = rule!("ungranted-tool", Severity::Warning, Check::File(check));

/// Tools that stand in for one another, or that are one under two names.
const ALIKE: &[&[&str]] = &[&["Agent", "Task"], &["Edit", "MultiEdit"], &["Bash", "PowerShell"]];
const DELEGATING: &[&str] = &["Agent", "Task", "Bash", "PowerShell"];
const WRITING: &[&str] = &["Write", "Edit", "MultiEdit", "NotebookEdit"];

pattern!(
    TOOL = r"(?-u)\b(?:Agent|AskUserQuestion|Bash|Edit|Glob|Grep|MultiEdit|NotebookEdit|Read|Skill|Task|TodoWrite|WebFetch|WebSearch|Write)\b"
);
pattern!(FILE = r"^[\w${}<>\[\]./~*-]+\.[a-z]{2,5}$");
pattern!(
    COMMAND = r"^(?:git|gh|npm|npx|pnpm|yarn|bun|node|python3?|uv|pytest|cargo|go|make|bash|sh|docker|dotnet) "
);

fn check(graph: &Graph, file: &File, findings: &mut Vec<Finding>) {
    match sound_frontmatter(file).filter(|_| file.client == Client::Claude) {
        Some(root) if file.kind == Kind::Agent => findings
            .extend(root.get("tools").into_iter().flat_map(|list| orders(graph, file, root, list))),
        Some(root) => commands::check(graph, file, root, findings),
        None => {}
    }
}

/// The first order that needs each missing tool.
fn orders(graph: &Graph, file: &File, root: &Node, list: &Node) -> Vec<Finding> {
    let doc = &file.doc;
    let granted: Vec<&str> =
        grants::named_in(file, list).iter().map(|name| doc.slice(name)).collect();
    // Another client's names, or a wildcard, may grant anything.
    if granted.is_empty() || !granted.iter().all(|name| grants::is_known(graph.library, name)) {
        return Vec::new();
    }
    let has = |tool: &str| {
        let alike = ALIKE.iter().find(|group| group.contains(&tool));
        granted.iter().any(|name| *name == tool || alike.is_some_and(|group| group.contains(name)))
            // An agent with a memory is given what it needs to keep one.
            || root.get("memory").is_some() && ["Read", "Write", "Edit"].contains(&tool)
    };
    let has_any = |tools: &[&str]| tools.iter().any(|tool| has(tool));
    let has_server = granted.iter().any(|name| name.starts_with("mcp__"));
    let (cannot_run, cannot_save) =
        (!has_any(DELEGATING), !has_any(DELEGATING) && !has_any(WRITING) && !has_server);
    let start = doc.frontmatter().body_start;
    let named = TOOL.find_iter(doc.body()).filter(|found| !has(found.as_str()));
    let named = named.map(|found| (start + found.start()..start + found.end(), found.as_str()));
    let implied = doc.markdown().code_spans.iter().filter_map(|code| match doc.slice(code) {
        text if cannot_save && FILE.is_match(text) => Some((code.clone(), "Write")),
        text if cannot_run && COMMAND.is_match(text) => Some((code.clone(), "Bash")),
        _ => None,
    });
    let (mut found, mut missing) = (Vec::new(), Vec::new());
    for (span, tool) in named.chain(implied) {
        if !missing.contains(&tool)
            && is_ordered(file, &span, tool)
            && graph.stance(file, &span) == Stance::Asserted
        {
            missing.push(tool);
            let finding = Finding::warning(
                file.at(span),
                format!("this needs the `{tool}` tool, which the agent does not have"),
            );
            let help =
                format!("Add `{tool}` to `tools`, or leave the work to whoever calls the agent.");
            found.push(finding.evidence(opening(file, list), "it has only these").help(help));
        }
    }
    found
}

fn is_ordered(file: &File, span: &Span, tool: &str) -> bool {
    let sentence = file.doc.sentence_at(span.start);
    let (before, after) = (sentence.before(span), sentence.after(span));
    file.doc.context(span.start) != Context::CodeBlock
        && !file.doc.text[sentence.span.start..span.start].contains(['"', '“'])
        && sentence.token_at(span.start).is_some_and(|token| {
            match (token.text == tool, token.kind) {
                (true, _) => orders::uses_tool(before, token, after),
                (false, TokenKind::Code) if token.span() == *span && tool == "Write" => {
                    orders::saves_to(before, after)
                }
                (false, TokenKind::Code) if token.span() == *span => orders::runs(before, after),
                _ => false,
            }
        })
}
