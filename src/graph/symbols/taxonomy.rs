//! Finds the document that lists the phases, and reads its table, headings or list.

use std::collections::BTreeSet;

use super::skill::opening_name;
use super::{Phase, phase_label};
use crate::english::phases::{self as say, Words};
use crate::paths;
use crate::syntax::{Heading, Span, Table};
use crate::wording::{bare, undecorated};
use crate::workspace::{Config, File, FileId, Kind};

/// The document that is configured, named or titled as the taxonomy, and its phases.
pub(super) fn find(files: &[File], config: &Config) -> Option<(FileId, Vec<Phase>)> {
    let is_candidate = |file: &&File| match &config.taxonomy {
        Some(path) => file.path == *path,
        None => {
            let name = paths::name(&file.path);
            matches!(file.kind, Kind::Document | Kind::Other)
                && !file.is_record()
                && file.skill.is_none()
                && file.path.matches('/').count() <= 2
                && (say::TAXONOMY_NAMES.in_text(name)
                    || file.kind == Kind::Document && is_titled_as_taxonomy(file))
        }
    };
    let read = |file: &File| {
        let phases = listings(file).find(|phases| phases.len() >= 2)?;
        Some((say::TAXONOMY.in_text(&file.path), file.id, phases))
    };
    let best = files
        .iter()
        .filter(is_candidate)
        .filter_map(read)
        .min_by_key(|(is_named_so, ..)| !is_named_so);
    best.map(|(_, file, phases)| (file, phases))
}

/// Where there is no taxonomy: the list in any root document that fits the phases in use, with the
/// numbers it should have. It lends its names, but its numbers are checked like any others.
pub(super) fn stand_in(files: &[File], used: &BTreeSet<i32>) -> Option<Vec<(i32, Phase)>> {
    let documents = files.iter().filter(|file| {
        file.kind == Kind::Document && file.is_current_markdown() && !say::PLANS.in_text(&file.path)
    });
    let lists = documents.flat_map(|file| listings(file).filter(|list| is_overview(file, list)));
    let misnumbered = |list: &Vec<(i32, Phase)>| {
        list.iter().filter(|(number, phase)| *number != phase.number).count()
    };
    lists.filter_map(|list| align(list, used)).min_by_key(misnumbered)
}

fn listings(file: &File) -> impl Iterator<Item = Vec<Phase>> {
    let tables = file.doc.markdown().tables.iter().map(|table| from_table(file, table));
    tables.chain([from_headings(file)])
}

/// Three or more phases, each with a name of its own, and not under a heading such as "Roadmap".
fn is_overview(file: &File, list: &[Phase]) -> bool {
    let is_name = |name: &&str| {
        name.starts_with(char::is_uppercase) && opening_name(name) == *name && !name.contains('[')
    };
    let names: BTreeSet<&str> =
        list.iter().filter_map(|phase| phase.name.as_deref()).filter(is_name).collect();
    let is_plan = |heading: &Heading| {
        let is_own = heading.span.contains(&list[0].at.span.start);
        !is_own && say::PLANS.in_text(file.doc.slice(&heading.text))
    };
    list.len() >= 3
        && names.len() == list.len()
        && !file.doc.markdown().headings_over(list[0].at.span.start).any(is_plan)
}

/// Numbers a list by position. It must have an entry for each phase in use, and those that are off
/// must be off by one amount; or be right as it stands, with later phases that have no skills yet.
fn align(list: Vec<Phase>, used: &BTreeSet<i32>) -> Option<Vec<(i32, Phase)>> {
    let (first, last) = (*used.first()?, *used.last()?);
    let numbered: Vec<(i32, Phase)> = (first..).zip(list).collect();
    let gaps: BTreeSet<i32> = numbered
        .iter()
        .map(|(number, phase)| (number - phase.number).abs())
        .filter(|gap| *gap != 0)
        .collect();
    // Entries out of order are still the same numbers.
    let written: BTreeSet<i32> = numbered.iter().map(|(_, phase)| phase.number).collect();
    let end = numbered.last()?.0;
    let is_sound = gaps.is_empty() && end >= last && used.len() * 2 > numbered.len();
    let is_stale = gaps.len() == 1 && end == last && written != *used;
    (is_sound || is_stale).then_some(numbered)
}

fn is_titled_as_taxonomy(file: &File) -> bool {
    let first = file.doc.body().lines().find(|line| !line.trim().is_empty()).unwrap_or_default();
    first.starts_with('#')
        && say::PHASES.in_text(first)
        && (say::TAXONOMY_TITLES.in_text(first)
            || first.split_whitespace().count() <= 3 && say::TAXONOMY_NAMES.in_text(first))
}

fn from_table(file: &File, table: &Table) -> Vec<Phase> {
    let doc = &file.doc;
    let header = |column: usize| bare(doc.slice(&table.header.cells[column]));
    let columns = 0..table.header.cells.len();
    let says_phase = columns.clone().any(|column| say::PHASE.in_text(header(column)));
    let is_numbered = |column: &usize| {
        let cells = || table.rows.iter().map(|row| doc.slice(&row.cells[*column]));
        let titled = say::NUMBER_COLUMNS.in_text(header(*column)) || header(*column) == "#";
        let is_about_phases = says_phase
            || say::PHASES.in_text(&file.path)
            || cells().any(|cell| say::PHASE.in_text(cell));
        titled && is_about_phases && cells().filter_map(phase_label).count() * 2 > table.rows.len()
    };
    let Some(numbers) = columns.clone().find(is_numbered) else { return Vec::new() };
    let titled = |titles: Words| {
        columns.clone().find(|column| *column != numbers && titles.in_text(header(*column)))
    };
    let objectives = titled(say::OBJECTIVES);
    let names = titled(say::NAME_COLUMNS)
        .or(Some(numbers + 1).filter(|next| *next < columns.end && Some(*next) != objectives));
    let phase = |cells: &[Span]| {
        let (number, span, rest) = phase_label(doc.slice(&cells[numbers]))?;
        let cell = |column: Option<usize>| {
            Some(bare(doc.slice(&cells[column?]))).filter(|text| !text.is_empty()).map(String::from)
        };
        let name = if rest.is_empty() { cell(names) } else { Some(bare(rest).to_owned()) };
        let start = cells[numbers].start;
        Some(Phase {
            number,
            name,
            objective: cell(objectives),
            at: file.at(start + span.start..start + span.end),
        })
    };
    table.rows.iter().filter_map(|row| phase(&row.cells)).collect()
}

fn from_headings(file: &File) -> Vec<Phase> {
    let (doc, markdown) = (&file.doc, file.doc.markdown());
    let about_phases = say::PHASES.in_text(paths::name(&file.path));
    let headings = markdown.headings.iter().map(|heading| (heading.text.clone(), Some(heading)));
    let items = markdown
        .paragraphs
        .iter()
        .filter(|text| text.item.is_some())
        .map(|text| (text.span.clone(), None));
    let phase = |(text, heading): (Span, Option<&Heading>)| {
        let label = doc.slice(&text);
        let says_phase = undecorated(label).get(..5).is_some_and(|word| say::PHASE.is(word));
        let (number, span, rest) =
            phase_label(label).filter(|_| says_phase || about_phases && heading.is_some())?;
        let first = heading.and_then(|heading| {
            markdown.paragraphs.iter().find(|first| heading.section.contains(&first.span.start))
        });
        let objective = first
            .map(|first| doc.slice(&first.span).split_whitespace().collect::<Vec<_>>().join(" "));
        let name =
            Some(opening_name(rest.split("**").next()?).to_owned()).filter(|name| !name.is_empty());
        Some(Phase {
            number,
            name,
            objective,
            at: file.at(text.start + span.start..text.start + span.end),
        })
    };
    let found: Vec<Phase> = headings.filter_map(phase).collect();
    if found.len() >= 2 { found } else { items.filter_map(phase).collect() }
}
