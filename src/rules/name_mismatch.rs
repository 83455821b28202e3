//! A skill whose `name` is not its folder's.

use rustc_hash::FxHashMap;

use super::loading::{HOUSE_STYLE, by_specification, skills, sound_frontmatter};
use super::{Check, Finding, Rule, Severity, rule};
use crate::client::shape::Shape;
use crate::client::{Target, name_flaw};
use crate::graph::{Graph, Library, Skill};
use crate::wording::composed;

pub const RULE: Rule = rule!("name-mismatch", Severity::Error, Check::Library(check));

fn check(graph: &Graph, findings: &mut Vec<Finding>) {
    let (library, target) = (graph.library, graph.library.config.target);
    let loadable = skills::loadable(library);
    let mut users: FxHashMap<_, usize> = FxHashMap::default();
    // For each namespace: how many skills it has, and how many have a name of their own.
    let mut tallies: FxHashMap<_, (usize, usize)> = FxHashMap::default();
    for (skill, namespace) in &loadable {
        skills::of(skill).for_each(|name| *users.entry((namespace, name)).or_default() += 1);
        let tally = tallies.entry(namespace).or_default();
        tally.0 += 1;
        tally.1 += usize::from(other_name(library, skill).is_some_and(|it| !is_slip(skill, it)));
    }
    let is_style =
        |(all, own): (usize, usize)| own >= HOUSE_STYLE && own * 4 >= all || own == all && own > 1;
    let overall = tallies.values().fold((0, 0), |sum, it| (sum.0 + it.0, sum.1 + it.1));
    let mut styled = Vec::new();
    for (skill, namespace) in &loadable {
        // A name that another skill has is `duplicate-name`'s to report.
        let name = other_name(library, skill).filter(|name| users[&(namespace, *name)] == 1);
        let Some(name) = name else { continue };
        if composed(name) == composed(&skill.id) {
            let message =
                format!("the name `{name}` and its folder's differ only in Unicode normalisation");
            let finding = Finding::new(Severity::Info, skill.at.clone(), message);
            findings.push(finding.help("Rename the folder, typing its name afresh."));
            continue;
        }
        let is_lenient = target == Target::ClaudeCode;
        let message = format!("the skill is named `{name}`, but its folder is `{}`", skill.id);
        let mut finding = Finding::new(by_specification(target), skill.at.clone(), message);
        if is_lenient
            && !is_slip(skill, name)
            && (is_style(tallies[namespace]) || is_style(overall))
        {
            styled.push(finding);
            continue;
        }
        if is_lenient && skill.folder.is_empty() {
            finding.severity = Severity::Info;
        }
        findings.push(skills::use_folder(finding, library, skill));
    }
    findings.extend(styled.first().map(|first| {
        let message = format!("{}; {} skills differ so", first.message, styled.len());
        Finding::new(Severity::Info, first.at.clone(), message).help(
            "Claude Code answers to both names, but the specification wants one. `target = \"spec\"` reports each.",
        )
    }));
}

/// Nobody chooses a name that is one letter or only a number away from the folder's.
fn is_slip(skill: &Skill, name: &str) -> bool {
    let letters = |text: &str| text.replace(char::is_numeric, "");
    strsim::osa_distance(&letters(name), &letters(&skill.id)) <= 1
        && name.starts_with(char::is_numeric) == skill.id.starts_with(char::is_numeric)
}

/// A well-formed name that is not the folder's.
fn other_name<'a>(library: &Library, skill: &'a Skill) -> Option<&'a str> {
    let name = skill.name.as_deref().filter(|name| *name != skill.id)?;
    let value = sound_frontmatter(library.file(skill.file))?.get("name")?;
    let is_valid =
        Shape::of(value) == Some(Shape::Text) && name_flaw(name, library.config.target).is_none();
    is_valid.then_some(name)
}
