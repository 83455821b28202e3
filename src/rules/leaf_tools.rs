//! A skill that may call others, in a library that leaves that to its orchestrators.

use super::loading::{grants, skills, sound_frontmatter};
use super::{Check, Finding, Rule, Severity, rule};
use crate::graph::{Graph, Library};
use crate::workspace::{CONFIG_FILE, File, Kind, Location};

pub const RULE: Rule = rule!("leaf-tools", Severity::Warning, Check::File(check));

/// `Task` is the former name of `Agent`.
const CALLING_TOOLS: &[&str] = &["Agent", "Task", "Skill"];

fn check(graph: &Graph, file: &File, findings: &mut Vec<Finding>) {
    let library = graph.library;
    let orchestrators = &library.config.orchestrators;
    let Some(skill) = library.skill_of(file).filter(|_| file.kind == Kind::Skill) else { return };
    if orchestrators.is_empty()
        || skills::of(skill).any(|name| orchestrators.iter().any(|named| named == name))
    {
        return;
    }
    let Some(granted) = sound_frontmatter(file).and_then(|root| root.get("allowed-tools")) else {
        return;
    };
    let mut spans = grants::named_in(file, granted).into_iter();
    if let Some(span) = spans.find(|span| CALLING_TOOLS.contains(&file.doc.slice(span))) {
        let message = format!(
            "`{}` is granted {}, but is not an orchestrator",
            skill.id,
            file.doc.slice(&span)
        );
        let mut finding = Finding::warning(file.at(span), message)
            .help("Remove the tool, or add the skill to `orchestrators` in caf-lint.toml.");
        finding
            .evidence
            .extend(setting(library).map(|at| (at, "only these may call others".into())));
        findings.push(finding);
    }
}

fn setting(library: &Library) -> Option<Location> {
    let file = library.file_at(CONFIG_FILE)?;
    let line = file.doc.text.lines().find(|line| line.trim_start().starts_with("orchestrators"))?;
    Some(file.at(file.doc.span_of(line)))
}
