//! Checks a requested renumbering, and spells new phase numbers into names.

use std::collections::BTreeMap;

use super::{Request, series};
use crate::change::splice;
use crate::error::{Error, Result};
use crate::graph::{Library, Skill, SkillNumber, Source, phase_folder, prefixed_folder};
use crate::history::Renumbering;
use crate::paths;
use crate::syntax::Span;
use crate::wording::list;

/// Longer numbers are not read as phases.
const MAX_PHASE: i32 = 99;

pub(super) fn requested(library: &Library, request: &Request) -> Result<Renumbering> {
    let existing = || library.phases.all.iter().map(|phase| phase.number);
    if library.phases.is_empty() && (request.shift.is_some() || !request.map.is_empty()) {
        return Err(Error::new("this library has no phases to renumber").help(
            "A skill's phase comes from `metadata.phase`, or from names such as `2-1-x` or `02-x`.",
        ));
    }
    let mut phases = BTreeMap::new();
    for &(from, to) in &request.map {
        if library.phases.get(from).is_none() {
            return Err(Error::new(format!("the library has no phase {from}"))
                .help(format!("Its phases are {}.", list(existing()))));
        }
        if phases.insert(from, to).is_some_and(|other| other != to) {
            return Err(
                Error::new(format!("--map gives phase {from} two new numbers")).help("Keep one.")
            );
        }
    }
    let renumbering = Renumbering { phases, shift: request.shift };
    match existing().find(|&phase| !(-MAX_PHASE..=MAX_PHASE).contains(&renumbering.apply(phase))) {
        Some(phase) => {
            Err(Error::new(format!("phase {phase} would become {}", renumbering.apply(phase)))
                .help(format!("Phases run from -{MAX_PHASE} to {MAX_PHASE}.")))
        }
        None => Ok(renumbering),
    }
}

/// The names that hold a phase, each with its skill's index and what it becomes.
pub(super) fn skill_names<'a>(
    library: &'a Library,
    renumbering: &Renumbering,
) -> Result<Vec<(usize, &'a str, String)>> {
    let names = |index: usize| {
        let skill = &library.skills[index];
        std::iter::once(&skill.id)
            .chain(&skill.name)
            .map(|name| name.rsplit(':').next().unwrap_or(name))
    };
    let mut found = Vec::new();
    for series in series::all(library) {
        let digits =
            |index: usize| series::number_in(&library.skills[index].id).map_or(1, |it| it.1.len());
        let width = series.iter().map(|(index, _)| digits(*index)).min().unwrap_or(1);
        for (index, old) in series {
            let (skill, new) = (&library.skills[index], renumbering.apply(old));
            if skill.phase_number() != Some(old) || skill.folder_phase().is_some() && width == 1 {
                continue;
            }
            if new < 0 {
                return Err(Error::new(format!("`{}` cannot be numbered {new}", skill.id))
                    .help("Nothing was changed. A series starts at 0 or above."));
            }
            found.extend(names(index).filter_map(|name| {
                let (_, span) =
                    series::number_in(name).filter(|(number, _)| *number == old && new != old)?;
                let width =
                    width.max(if name[span.start..].starts_with('0') { span.len() } else { 1 });
                Some((index, name, splice(name, [(span, &*format!("{new:0width$}"))])))
            }));
        }
    }
    for (index, skill) in library.skills.iter().enumerate() {
        found.extend(
            names(index)
                .filter_map(|name| Some((index, name, skill_name(name, skill, renumbering)?))),
        );
    }
    Ok(found)
}

/// The phase that `name`, a new name for `skill`, gives it.
pub(super) fn phase_in(name: &str, skill: &Skill) -> Option<i32> {
    let in_series = || {
        let was_phase = Some(series::number_in(&skill.id)?.0) == skill.phase_number();
        series::number_in(name).filter(|_| was_phase && skill.number.is_none())
    };
    let number = leading_phase(name, skill).map(|(number, _)| number);
    number.or_else(|| Some(phase_folder(name)?.0)).or_else(|| Some(in_series()?.0))
}

/// `name`, which is the folder name or `name` of `skill`, with the skill's new phase in it.
fn skill_name(name: &str, skill: &Skill, renumbering: &Renumbering) -> Option<String> {
    let phase = skill.phase_number()?;
    let to = renumbering.apply(phase);
    match leading_phase(name, skill) {
        Some((number, span)) if number == phase => {
            Some(splice(name, [(span.clone(), &*spell(&name[span], to))]))
        }
        _ => phase_name(name, phase, to, true),
    }
}

/// The phase that `name`, a name for `skill`, opens with, and its range.
fn leading_phase(name: &str, skill: &Skill) -> Option<(i32, Span)> {
    match SkillNumber::of_folder(name) {
        Some((number, span, _)) => Some((number.phase?, span)),
        None => skill.prefix.and(prefixed_folder(name)).map(|(number, span, _)| (number, span)),
    }
}

/// The `phaseN` folder above `skill` and its new name.
pub(super) fn group<'a>(skill: &'a Skill, renumbering: &Renumbering) -> Option<(&'a str, String)> {
    let placed = skill.phase.as_ref()?;
    let to = renumbering.apply(placed.number);
    paths::ancestors(&skill.folder).find_map(|folder| {
        Some((
            folder,
            phase_name(paths::name(folder), placed.number, to, placed.source == Source::Group)?,
        ))
    })
}

/// `number` with as many digits as `written` was padded to.
pub(super) fn spell(written: &str, number: i32) -> String {
    let width = if written.starts_with('0') && written.len() > 1 { written.len() } else { 1 };
    format!("{number:0width$}")
}

/// Respells a name such as `phase-3-x`, if it stands for phase `from`. `phase-1` is phase -1 where
/// the skills in it say so, and a name that is the only `fact` must not depend on that.
fn phase_name(name: &str, from: i32, to: i32, is_fact: bool) -> Option<String> {
    let (number, mut span, _) = phase_folder(name)?;
    if from < 0 && number == -from && name[..span.start].ends_with('-') {
        span.start -= 1;
    } else if number != from {
        return None;
    }
    let needs_joint = is_fact && to < 0 && !name[..span.start].ends_with(['-', '_']);
    let number =
        format!("{}{}", if needs_joint { "-" } else { "" }, spell(&name[span.clone()], to));
    Some(splice(name, [(span, &*number)]))
}
