//! More descriptions than the client shows to the model.

use std::collections::BTreeMap;

use super::invalid_description::listed_length;
use super::loading::{skills, sound_frontmatter};
use super::{Check, Finding, Rule, Severity, rule};
use crate::client::claude::MAX_LISTED;
use crate::client::shape::is_on;
use crate::client::{Client, Target};
use crate::graph::{Graph, Library, Skill};

pub const RULE: Rule = rule!("listing-budget", Severity::Info, Check::Library(check));

/// A context of a million tokens gives the listing about 30,000 characters, and the client's own
/// skills take about 6,400 of them.
const DEFAULT_BUDGET: usize = 23_600;

fn check(graph: &Graph, findings: &mut Vec<Finding>) {
    let library = graph.library;
    if library.config.target != Target::ClaudeCode {
        return;
    }
    let budget = library.config.listing_budget.unwrap_or(DEFAULT_BUDGET);
    let mut listings: BTreeMap<_, Vec<(usize, &Skill)>> = BTreeMap::new();
    for (skill, namespace) in skills::loadable(library) {
        let line = line_length(library, skill, namespace.0);
        listings.entry(namespace).or_default().extend(line.map(|length| (length, skill)));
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
                "Past that, skills lose their descriptions. Shorten them, split the plugin, or merge skills with `caf-lint collapse`.",
            ));
        }
    }
}

/// The length of `- plugin:skill: description`, unless the skill is hidden from the model.
fn line_length(library: &Library, skill: &Skill, plugin: Option<&str>) -> Option<usize> {
    let root = Some(library.file(skill.file))
        .filter(|file| file.client == Client::Claude)
        .and_then(sound_frontmatter)?;
    let switch = root.get("disable-model-invocation");
    let name = plugin.map_or(0, |plugin| plugin.len() + ":".len()) + skill.id.len();
    (!switch.is_some_and(is_on))
        .then(|| "- : \n".len() + name + listed_length(root).min(MAX_LISTED))
}
