//! A `name` that is not a string, or not a valid one.

use super::loading::shape::{Shape, mismatch};
use super::loading::{by_specification, names, opening, quote, sound_frontmatter, target};
use super::{Check, Finding, Rule, Severity, rule};
use crate::graph::Graph;
use crate::workspace::{File, Kind};

pub const RULE: Rule = rule!("invalid-name", Severity::Error, Check::File(check));

fn check(graph: &Graph, file: &File, findings: &mut Vec<Finding>) {
    let library = graph.library;
    let Some(value) = sound_frontmatter(file).and_then(|root| root.get("name")) else { return };
    if let Some(message) = mismatch("name", value, &[Shape::Text, Shape::Empty]) {
        let finding = Finding::error(opening(file, value), message);
        return findings.push(match value.text() {
            Some(text) => quote(finding, text, true),
            None => finding.help("Write the name alone, without brackets or braces."),
        });
    }
    let Some(skill) = library.skill_of(file).filter(|_| file.kind == Kind::Skill) else { return };
    let target = target(library, file);
    if let Some(name) = skill.name.as_deref().filter(|name| !name.is_empty())
        && let Some(flaw) = names::flaw(name, target)
    {
        let message = format!("the name `{name}` {flaw}");
        let finding = Finding::new(by_specification(target), skill.at.clone(), message);
        findings.push(names::use_folder(finding, library, skill));
    }
}
