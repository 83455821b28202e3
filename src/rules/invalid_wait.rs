//! A wait that can never end.

use rustc_hash::FxHashMap;

use super::loading::misspelling_of;
use super::{Check, Finding, Rule, Severity, rule};
use crate::graph::{Graph, Library, Skill, SkillNumber};
use crate::paths;
use crate::workspace::Location;

pub const RULE: Rule = rule!("invalid-wait", Severity::Error, Check::Library(check));

/// The index of the skill that is waited for, and where the wait is written.
type Wait<'a> = (usize, &'a Location);

fn check(graph: &Graph, findings: &mut Vec<Finding>) {
    let library = graph.library;
    if library.skills.iter().all(|skill| skill.waits_for.is_empty()) {
        return;
    }
    let by_slug: FxHashMap<&str, &Skill> =
        library.skills.iter().map(|skill| (skill.slug.as_str(), skill)).collect();
    let mut waits: Vec<Vec<Wait>> = Vec::new();
    for skill in &library.skills {
        let mut own = Vec::new();
        for (name, at) in &skill.waits_for {
            match awaited(library, skill, name) {
                None => findings.push(missing(library, &by_slug, skill, name, at)),
                Some(other) => match too_late(skill, other, at) {
                    Some(finding) => findings.push(finding),
                    None => own.extend(library.file(other.file).skill.map(|index| (index, at))),
                },
            }
        }
        waits.push(own);
    }
    findings.extend(cycles(&waits).iter().filter_map(|cycle| shown(library, cycle)));
}

/// Of skills with one name, a neighbour is meant.
fn awaited<'a>(library: &'a Library, skill: &Skill, name: &str) -> Option<&'a Skill> {
    let home = paths::parent(&skill.folder);
    library.skills_named(name).min_by_key(|other| paths::parent(&other.folder) != home)
}

fn missing(
    library: &Library,
    by_slug: &FxHashMap<&str, &Skill>,
    skill: &Skill,
    name: &str,
    at: &Location,
) -> Finding {
    let finding = Finding::error(
        at.clone(),
        format!("`{}` waits for `{name}`, which does not exist", skill.id),
    );
    let slug = SkillNumber::of_folder(name).map_or(name, |(_, _, slug)| slug);
    let renumbered = by_slug.get(slug).map(|other| other.id.as_str());
    let ids = library.skills.iter().map(|other| other.id.as_str());
    match renumbered.or_else(|| misspelling_of(name, ids)).filter(|id| *id != skill.id) {
        Some(id) => finding.replace(id, None),
        None => finding.help("Give the name of a skill's folder, or remove the wait."),
    }
}

fn too_late(skill: &Skill, other: &Skill, at: &Location) -> Option<Finding> {
    let (own, placed) = (skill.phase_number()?, other.phase.as_ref()?);
    (placed.number > own).then(|| {
        let message = format!(
            "`{}` is in phase {own} but waits for `{}`, which runs in phase {}",
            skill.id, other.id, placed.number
        );
        Finding::error(at.clone(), message)
            .evidence(placed.at.clone(), "its phase")
            .help("Phases run in order. Remove the wait, or move one of the skills.")
    })
}

/// Cycles that share no skill, each as the waits along it. A depth-first search with its own stack,
/// since a chain of waits may be as long as the library.
fn cycles<'a>(waits: &[Vec<Wait<'a>>]) -> Vec<Vec<Wait<'a>>> {
    let mut followed = vec![0; waits.len()];
    let mut depth_on_path: Vec<Option<usize>> = vec![None; waits.len()];
    let mut cycles = Vec::new();
    for start in 0..waits.len() {
        let mut path = vec![start];
        while let Some(&current) = path.last() {
            depth_on_path[current] = Some(path.len() - 1);
            let Some(&(next, _)) = waits[current].get(followed[current]) else {
                depth_on_path[current] = None;
                path.pop();
                continue;
            };
            followed[current] += 1;
            let Some(depth) = depth_on_path[next] else {
                path.push(next);
                continue;
            };
            let members = path.split_off(depth);
            cycles
                .push(members.iter().map(|&member| waits[member][followed[member] - 1]).collect());
            for member in members {
                (depth_on_path[member], followed[member]) = (None, waits[member].len());
            }
        }
    }
    cycles
}

fn shown(library: &Library, cycle: &[Wait]) -> Option<Finding> {
    let id = |(index, _): &Wait| library.skills[*index].id.as_str();
    let ids: Vec<&str> = cycle.last().into_iter().chain(cycle).map(id).collect();
    let message =
        format!("these waits form a cycle, so none of the skills can start: {}", ids.join(" → "));
    let mut finding =
        Finding::error(cycle.first()?.1.clone(), message).help("Remove one of the waits.");
    for (wait, waiter) in cycle.iter().zip(&ids).skip(1) {
        finding = finding.evidence(wait.1.clone(), format!("`{waiter}` waits for `{}`", id(wait)));
    }
    Some(finding)
}
