//! Divides a library's skills into the sections of its catalog.

use std::collections::BTreeMap;

use crate::graph::{Library, Phase, Role, Skill};
use crate::paths;

pub struct Group<'a> {
    pub title: String,
    /// A phase's objective or a plugin's description.
    pub about: Option<&'a str>,
    pub skills: Vec<&'a Skill>,
}

/// By phase where there are phases; what is left by plugin, else by folder, else together.
pub fn groups(library: &Library) -> Vec<Group<'_>> {
    let mut phased: BTreeMap<i32, Vec<&Skill>> = BTreeMap::new();
    let (mut council, mut rest) = (Vec::new(), Vec::new());
    for (skill, plugin) in library.skills.iter().zip(library.plugins_of_skills()) {
        match skill.phase_number().and_then(|number| library.phases.get(number)) {
            Some(phase) => phased.entry(phase.number).or_default().push(skill),
            None if skill.role == Role::Council && !library.phases.is_empty() => {
                council.push(skill)
            }
            None => rest.push((skill, plugin)),
        }
    }
    let mut groups: Vec<Group> = Vec::new();
    for phase in &library.phases.all {
        let skills = phased.remove(&phase.number).unwrap_or_default();
        groups.push(Group { title: phase_title(phase), about: phase.objective.as_deref(), skills });
    }
    groups.push(Group { title: "Council".into(), about: None, skills: council });

    let by_plugin = divide(rest.iter().map(|(skill, plugin)| {
        (*skill, plugin.map(|plugin| (plugin.name.as_str(), plugin.description.as_deref())))
    }));
    let by_folder = || divide(rest.iter().map(|(skill, _)| (*skill, group_folder(skill))));
    let (named, others) = by_plugin
        .or_else(by_folder)
        .unwrap_or_else(|| (Vec::new(), rest.iter().map(|(skill, _)| *skill).collect()));
    groups.extend(named);
    groups.push(Group { title: "Other skills".into(), about: None, skills: others });
    groups.retain(|group| !group.skills.is_empty());
    for group in &mut groups {
        group.skills.sort_by_cached_key(|skill| order(skill));
    }
    groups
}

pub fn phase_title(phase: &Phase) -> String {
    match &phase.name {
        Some(name) => format!("Phase {}: {name}", phase.number),
        None => format!("Phase {}", phase.number),
    }
}

/// A section's title and its sentence.
type Label<'a> = (&'a str, Option<&'a str>);

/// The sections and the skills outside them, unless that would be no help to a reader: one section
/// for everything, or about one for each skill.
fn divide<'a>(
    labelled: impl Iterator<Item = (&'a Skill, Option<Label<'a>>)>,
) -> Option<(Vec<Group<'a>>, Vec<&'a Skill>)> {
    let mut sections: BTreeMap<Option<Label>, Vec<&Skill>> = BTreeMap::new();
    for (skill, label) in labelled {
        sections.entry(label).or_default().push(skill);
    }
    let others = sections.remove(&None).unwrap_or_default();
    let helps = sections.len() >= 2 && sections.values().any(|skills| skills.len() >= 2);
    let groups = sections.into_iter().filter_map(|(label, skills)| {
        let (title, about) = label?;
        Some(Group { title: title.to_owned(), about, skills })
    });
    helps.then(|| (groups.collect(), others))
}

/// The `group` of `skills/group/name`.
fn group_folder(skill: &Skill) -> Option<Label<'_>> {
    let group = paths::parent(&skill.folder);
    (paths::name(paths::parent(group)) == "skills").then(|| (paths::name(group), None))
}

/// By track and lane, with `2-9` before `2-10` and the synthesizer, which runs last, at the end.
fn order(skill: &Skill) -> impl Ord + use<> {
    let number = skill
        .number
        .as_ref()
        .map(|number| (number.track, number.lane, number.index.parse().unwrap_or(u32::MAX)));
    (
        number.is_none(),
        number.is_some() && skill.role == Role::Synthesizer,
        number,
        skill.id.clone(),
    )
}
