//! Skills that are numbered in their names alone, as in `01-x`, `kit-03-x` or `phase-3b-x`. A check
//! cannot tell that such numbers are phases, but whoever asks to renumber them has said so.

use std::collections::{BTreeMap, BTreeSet};

use super::Request;
use crate::change::ChangeSet;
use crate::error::{Error, Result};
use crate::graph::{Library, Phase, Placement, Skill, Source, integer};
use crate::paths;
use crate::syntax::Span;
use crate::wording::{list, words};

/// A skill by its index, with its number.
type Member = (usize, i32);

/// The first number that is a word of `name` and has a word after it, with its range.
pub(super) fn number_in(name: &str) -> Option<(i32, Span)> {
    words(name).take(3).find_map(|(at, word)| {
        let (number, length) = integer(word)?;
        let is_number = word[length..].len() <= 1 && at + word.len() < name.len();
        is_number.then_some((number, at..at + length))
    })
}

/// `library` with the series that `request` renumbers as its phases, unless they are that already.
pub(super) fn adopt(library: &Library, request: &Request) -> Result<Option<Library>> {
    let is_named = |series: &[Member], name: &str| {
        let name = paths::name(name.trim_end_matches('/'));
        series.iter().any(|(index, _)| library.skills[*index].id == name)
    };
    let mut all = all(library);
    if let Some(name) = &request.series {
        all.retain(|series| is_named(series, name));
        if all.is_empty() {
            return Err(Error::new(format!("`{name}` is not one of a numbered series"))
                .help("Give --series the name of a skill such as `03-review`."));
        }
    } else if request.shift.is_none() && request.map.is_empty() {
        let renamed = || request.renames.iter().chain(&request.moves);
        all.retain(|series| renamed().any(|(old, _)| is_named(series, old)));
    } else if all.len() > 1 && library.phases.is_empty() {
        let firsts = all.iter().map(|series| format!("`{}`", library.skills[series[0].0].id));
        return Err(Error::new(format!("the library has {} numbered series", all.len())).help(
            format!("Pick one with --series and a skill of it. They start with {}.", list(firsts)),
        ));
    }
    let mut members = all.concat();
    members
        .retain(|(index, _)| library.phases.is_empty() || library.skills[*index].phase.is_none());
    if members.is_empty() {
        return Ok(None);
    }
    let mut numbered = library.after(&ChangeSet::new(&library.root))?;
    for (index, number) in members {
        let skill = &mut numbered.skills[index];
        let rest = number_in(&skill.id)
            .and_then(|(_, span)| skill.id[span.end..].split_once(['-', '_', '.']));
        let (name, at) = (rest.map(|(_, rest)| rest.replace(['-', '_'], " ")), skill.at.clone());
        if numbered.phases.get(number).is_none() {
            numbered.phases.all.push(Phase {
                number,
                name: name.clone(),
                objective: None,
                at: at.clone(),
            });
        }
        skill.phase.get_or_insert(Placement { number, name, source: Source::Folder, at });
    }
    numbered.phases.all.sort_by_key(|phase| phase.number);
    Ok(Some(numbered))
}

/// The series of a library, but not those that its phases show to be a mere order.
pub(super) fn all(library: &Library) -> Vec<Vec<Member>> {
    let mut by_prefix: BTreeMap<(Option<&str>, &str), Vec<Member>> = BTreeMap::new();
    let skills = library.skills.iter().zip(library.plugins_of_skills()).enumerate();
    for (index, (skill, plugin)) in skills.filter(|(_, (skill, _))| skill.number.is_none()) {
        if let Some((number, span)) = number_in(&skill.id) {
            let key = (plugin.map(|plugin| plugin.name.as_str()), &skill.id[..span.start]);
            by_prefix.entry(key).or_default().push((index, number));
        }
    }
    let agrees = |series: &Vec<Member>| {
        let placed =
            |&(index, number): &Member| Some(library.skills[index].phase_number()? == number);
        let placed: Vec<bool> = series.iter().filter_map(placed).collect();
        placed.iter().all(|agrees| *agrees) && (library.phases.is_empty() || !placed.is_empty())
    };
    let series = by_prefix.into_values().map(|members| in_sequence(&library.skills, members));
    series.filter(|series| !series.is_empty()).filter(agrees).collect()
}

/// Those of `members` whose numbers count, unlike those of `5-whys` and `3d-models`.
fn in_sequence(skills: &[Skill], mut members: Vec<Member>) -> Vec<Member> {
    let written = |(index, _): &Member| {
        let name = skills[*index].id.as_str();
        let span = number_in(name).unwrap_or_default().1;
        (
            &name[..span.start],
            &name[span.clone()],
            name[span.end..].starts_with(char::is_alphabetic),
        )
    };
    let numbers = |members: &[Member]| members.iter().map(|it| it.1).collect::<BTreeSet<_>>();
    let is_worded = crate::graph::phase_folder(&format!("{}1", written(&members[0]).0)).is_some();
    let is_padded = members.iter().any(|member| matches!(written(member).1.as_bytes(), [b'0', _]));
    if is_padded && !is_worded {
        members.retain(|member| written(member).1.len() == 2);
    } else if !is_worded {
        let plain: Vec<Member> = members.iter().filter(|it| !written(it).2).copied().collect();
        let plain = numbers(&plain);
        let is_near =
            |number: i32| [-10, -2, -1, 1, 2, 10].iter().any(|by| plain.contains(&(number + by)));
        members.retain(|(_, number)| plain.contains(number) && is_near(*number));
    }
    let fewest = if is_worded {
        1
    } else if is_padded {
        2
    } else {
        3
    };
    if numbers(&members).len() >= fewest { members } else { Vec::new() }
}
