//! A `name` that is not a string, or not a valid one.

use indexmap::IndexMap;

use super::loading::{
    HOUSE_STYLE, by_specification, is_in_project, opening, quote, skills, sound_frontmatter, target,
};
use super::{Check, Finding, Fix, Rule, Severity, rule};
use crate::client::name_flaw;
use crate::client::shape::{Shape, mismatch};
use crate::graph::{Graph, Library};
use crate::workspace::{File, Kind};

pub const RULE: Rule = rule!("invalid-name", Severity::Error, Check::Library(check));

fn check(graph: &Graph, findings: &mut Vec<Finding>) {
    let library = graph.library;
    // The names that Claude Code takes, by the prefix that they put before their folder's, if any.
    let mut styles: IndexMap<Option<&str>, Vec<Finding>> = IndexMap::new();
    for file in &library.files {
        let Some(finding) = judge(library, file) else { continue };
        match library.skill_of(file).filter(|_| finding.severity == Severity::Warning) {
            Some(skill) => {
                let name = skill.name.as_deref();
                let prefix = name.and_then(|it| it.strip_suffix(&skill.id)?.strip_suffix(':'));
                styles.entry(prefix).or_default().push(finding);
            }
            None => findings.push(finding),
        }
    }
    // Names such as `plugin:skill` or `Skill Title` are one decision, however many skills follow it.
    let most = (library.skills.len() * 3 / 4).max(2 * HOUSE_STYLE);
    for (prefix, mut alike) in styles {
        let fewest = if prefix.is_some() { HOUSE_STYLE } else { most };
        if alike.len() >= fewest {
            let fixes = alike.iter().filter_map(|finding| finding.fix.as_ref());
            let edits: Vec<_> = fixes.flat_map(|fix| fix.edits.clone()).collect();
            let (more, mut first) = (alike.len() - 1, alike.swap_remove(0));
            let likeness = if prefix.is_some() { "have this prefix" } else { "are invalid" };
            first.message += &format!("; {more} more names {likeness}");
            first.fix =
                (!edits.is_empty()).then(|| Fix::new("write each folder's name", edits, None));
            alike = vec![first];
        }
        findings.append(&mut alike);
    }
}

fn judge(library: &Library, file: &File) -> Option<Finding> {
    let value = sound_frontmatter(file)?.get("name")?;
    file.client.part(file.kind)?.takes("name")?;
    if let Some(message) = mismatch("name", value, &[Shape::Text, Shape::Empty]) {
        let finding = Finding::error(opening(file, value), message);
        return Some(match value.text() {
            Some(text) => quote(finding, text, true),
            None => finding.help("Write the name alone, without brackets or braces."),
        });
    }
    let name = value.text().map(str::trim).filter(|name| !name.is_empty())?;
    if file.kind == Kind::Agent {
        let flaw = file.client.agent_name_flaw(name, is_in_project(file))?;
        let client = file.client.profile().name;
        let message = format!("{client} skips this agent, because its name {flaw}");
        let finding = Finding::error(file.at(value.inner_span()), message);
        return Some(finding.help("Use lower-case words joined by hyphens."));
    }
    let skill = library.skill_of(file).filter(|_| file.kind == Kind::Skill)?;
    let target = target(library, file);
    let message = format!("the name `{name}` {}", name_flaw(name, target)?);
    let finding = Finding::new(by_specification(target), skill.at.clone(), message);
    Some(skills::use_folder(finding, library, skill))
}
