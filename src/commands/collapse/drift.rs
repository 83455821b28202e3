//! Refuses sources that the linter proves wrong, since a wrong number would be carried for good.

use super::ledger::Line;
use super::plan::{Group, Shape};
use crate::check::{self, Selection};
use crate::error::{Error, Result};
use crate::graph::Library;
use crate::rules::Severity;
use crate::wording::count;
use crate::workspace::Location;

const RULES: &[&str] = &[
    "phase-drift", "contract-drift", "threshold-range", "weight-sum", "unreadable-file",
    FRONTMATTER,
];
/// Merging keeps only the keys that could be read. A kept skill is copied whole.
const FRONTMATTER: &str = "invalid-frontmatter";
const SHOWN: usize = 10;

pub fn refuse(library: &Library, groups: &[Group]) -> Result<()> {
    let rules: Vec<String> = RULES.iter().map(ToString::to_string).collect();
    let mut findings = check::check(library, &Selection::new(library, &rules, &[])?);
    findings.retain(|finding| {
        let mut harmed = groups.iter().filter(|it| finding.rule != FRONTMATTER || it.is_merged());
        finding.severity == Severity::Error
            && harmed.any(|group| is_source(library, group, &finding.at))
    });
    if findings.is_empty() {
        return Ok(());
    }
    let lines = findings.iter().take(SHOWN).map(|finding| {
        format!("\n{}: {}: {}", Line::of(library, &finding.at), finding.rule, finding.message)
    });
    let errors = count(findings.len(), "error");
    Err(Error::new(format!("the skills to collapse have {errors}{}", lines.collect::<String>()))
        .help("Nothing was written. Run `caf-lint --fix`, and correct by hand what it leaves."))
}

/// Whether `at` is in one of the group's skills or in the contract that its DONE comes from.
fn is_source(library: &Library, group: &Group, at: &Location) -> bool {
    let skill = library.skill_of(library.file(at.file));
    let contract = match group.shape {
        Shape::Phase(phase) => super::render::contract_of(library, phase),
        _ => None,
    };
    skill.is_some_and(|skill| group.members.iter().any(|member| member.file == skill.file))
        || contract.is_some_and(|it| it.file == at.file && it.section.contains(&at.span.start))
}
