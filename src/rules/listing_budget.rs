//! More descriptions than the client shows to the model.

use std::collections::BTreeMap;

use super::loading::listing::Line;
use super::loading::skills;
use super::{Check, Finding, Rule, Severity, rule};
use crate::client::Target;
use crate::graph::{Graph, Library, Skill};

pub const RULE: Rule = rule!("listing-budget", Severity::Info, Check::Library(check));

/// A context of a million tokens gives the listing about 30,000 characters, and the client's own
/// skills take about 6,400 of them.
const DEFAULT_BUDGET: usize = 23_600;

/// In characters.
pub fn budget(library: &Library) -> usize {
    library.config.listing_budget.unwrap_or(DEFAULT_BUDGET)
}

fn check(graph: &Graph, findings: &mut Vec<Finding>) {
    let library = graph.library;
    if library.config.target != Target::ClaudeCode {
        return;
    }
    let budget = budget(library);
    let mut listings: BTreeMap<_, Vec<(usize, &Skill)>> = BTreeMap::new();
    for (skill, namespace) in skills::loadable(library) {
        let line = Line::of(library.file(skill.file), namespace.0, &skill.id);
        let line = line.filter(|line| line.is_budgeted);
        listings.entry(namespace).or_default().extend(line.map(|line| (line.characters(), skill)));
    }
    for lines in listings.values() {
        let total: usize = lines.iter().map(|(length, _)| length).sum();
        if let Some((_, longest)) =
            lines.iter().max_by_key(|(length, _)| length).filter(|_| total > budget)
        {
            let message = format!(
                "listing {} skills takes {total} characters, and the model is shown about {budget}; this one is the longest",
                lines.len()
            );
            findings.push(Finding::new(Severity::Info, longest.at.clone(), message).help(
                "Past that, skills lose their descriptions. Shorten them, split the plugin, or merge skills: `caf-lint stats` shows the longest, and `caf-lint overlaps` the closest.",
            ));
        }
    }
}
