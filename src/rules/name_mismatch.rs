//! A skill whose `name` is not its folder's.

use rustc_hash::FxHashMap;

use super::loading::shape::Shape;
use super::loading::{by_specification, names, sound_frontmatter};
use super::{Check, Finding, Rule, Severity, rule};
use crate::graph::{Graph, Library, Skill};
use crate::workspace::config::Target;

pub const RULE: Rule = rule!("name-mismatch", Severity::Error, Check::Library(check));

/// Fewer skills than this cannot show a house style.
const HOUSE_STYLE: usize = 3;

fn check(graph: &Graph, findings: &mut Vec<Finding>) {
    let (library, target) = (graph.library, graph.library.config.target);
    let skills = names::loadable(library);
    let differing: Vec<_> = skills
        .iter()
        .filter_map(|(skill, namespace)| Some((*skill, other_name(library, skill)?, namespace)))
        .collect();
    let is_affixed =
        |skill: &Skill, name: &str| name.contains(&skill.id) || skill.id.contains(name);
    let affixed = differing.iter().filter(|(skill, name, _)| is_affixed(skill, name)).count();
    let is_house_style = affixed >= HOUSE_STYLE && affixed * 2 > skills.len();
    let mut users: FxHashMap<_, usize> = FxHashMap::default();
    for (skill, namespace) in &skills {
        names::of(skill).for_each(|name| *users.entry((namespace, name)).or_default() += 1);
    }
    // A name that another skill has is `duplicate-name`'s to report.
    for (skill, name, _) in
        differing.iter().filter(|(_, name, namespace)| users[&(*namespace, *name)] == 1)
    {
        let is_alias = skill.folder.is_empty() || is_house_style && is_affixed(skill, name);
        let severity = match target {
            Target::ClaudeCode if is_alias => Severity::Info,
            _ => by_specification(target),
        };
        let message = format!("the skill is named `{name}`, but its folder is `{}`", skill.id);
        findings.push(names::use_folder(
            Finding::new(severity, skill.at.clone(), message),
            library,
            skill,
        ));
    }
}

/// A well-formed name that is not the folder's.
fn other_name<'a>(library: &Library, skill: &'a Skill) -> Option<&'a str> {
    let name = skill.name.as_deref().filter(|name| *name != skill.id)?;
    let value = sound_frontmatter(library.file(skill.file))?.get("name")?;
    let may_be_equal = !name.is_ascii()
        && (name.contains(names::is_decomposed) || skill.id.contains(names::is_decomposed));
    let is_valid =
        Shape::of(value) == Some(Shape::Text) && names::flaw(name, library.config.target).is_none();
    (is_valid && !may_be_equal).then_some(name)
}
