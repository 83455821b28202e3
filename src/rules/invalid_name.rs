//! A `name` that is not a string, or not a valid one.

use super::loading::{
    by_specification, is_in_project, opening, quote, skills, sound_frontmatter, target,
};
use super::{Check, Finding, Rule, Severity, rule};
use crate::client::name_flaw;
use crate::client::shape::{Shape, mismatch};
use crate::graph::Graph;
use crate::workspace::{File, Kind};

pub const RULE: Rule = rule!("invalid-name", Severity::Error, Check::File(check));

fn check(graph: &Graph, file: &File, findings: &mut Vec<Finding>) {
    let library = graph.library;
    let Some(value) = sound_frontmatter(file).and_then(|root| root.get("name")) else { return };
    if file.client.part(file.kind).and_then(|part| part.takes("name")).is_none() {
        return;
    }
    if let Some(message) = mismatch("name", value, &[Shape::Text, Shape::Empty]) {
        let finding = Finding::error(opening(file, value), message);
        return findings.push(match value.text() {
            Some(text) => quote(finding, text, true),
            None => finding.help("Write the name alone, without brackets or braces."),
        });
    }
    if let Some(name) = value.text().filter(|_| file.kind == Kind::Agent)
        && let Some(flaw) = file.client.agent_name_flaw(name, is_in_project(file))
    {
        let client = file.client.profile().name;
        let message = format!("{client} skips this agent, because its name {flaw}");
        let finding = Finding::error(file.at(value.inner_span()), message);
        return findings.push(finding.help("Use lower-case words joined by hyphens."));
    }
    let Some(skill) = library.skill_of(file).filter(|_| file.kind == Kind::Skill) else { return };
    let target = target(library, file);
    if let Some(name) = skill.name.as_deref().filter(|name| !name.is_empty())
        && let Some(flaw) = name_flaw(name, target)
    {
        let message = format!("the name `{name}` {flaw}");
        let finding = Finding::new(by_specification(target), skill.at.clone(), message);
        findings.push(skills::use_folder(finding, library, skill));
    }
}
