//! The library's phases: their numbers from the skills, their names from the taxonomy.

use std::collections::{BTreeMap, BTreeSet};

use super::skill::opening_name;
use super::{CONFIG_FILE, Config, File, FileId, Kind, Location, Skill, Source, phase_label};
use crate::document::{Span, Table};
use crate::paths;
use crate::wording::{bare, has_any, is_any};

#[derive(Debug, Default)]
pub struct Phases {
    /// In order of number. Empty for a library without phases.
    pub all: Vec<Phase>,
    /// The document whose numbers are facts. A taxonomy that was left behind by a renumbering lends
    /// its names but is not recorded here, so it is checked like any other document.
    pub taxonomy: Option<FileId>,
}

#[derive(Debug, Clone)]
pub struct Phase {
    pub number: i32,
    pub name: Option<String>,
    /// The sentence beside it in the taxonomy, which may be a question.
    pub objective: Option<String>,
    /// Where the number is declared.
    pub at: Location,
}

impl Phases {
    pub fn get(&self, number: i32) -> Option<&Phase> {
        self.all.iter().find(|phase| phase.number == number)
    }

    pub fn is_empty(&self) -> bool {
        self.all.is_empty()
    }

    /// Also takes the phase away from skills whose numbers turn out to be a coincidence.
    pub(super) fn read(skills: &mut [Skill], files: &[File], config: &Config) -> Self {
        let used: BTreeSet<i32> = skills.iter().filter_map(Skill::phase_number).collect();
        let mut phases = BTreeMap::new();
        let mut taxonomy = None;
        if let Some((file, listed)) = find_taxonomy(files, config) {
            let lag = lag(&listed, &used);
            taxonomy = (lag == 0).then_some(file);
            for mut phase in listed {
                phase.number += lag;
                let member = skills
                    .iter()
                    .filter_map(|skill| skill.phase.as_ref())
                    .find(|placed| placed.number == phase.number);
                if let Some(placed) = member.filter(|_| lag != 0) {
                    phase.at = placed.at.clone();
                }
                phases.entry(phase.number).or_insert(phase);
            }
        }
        let config_file = files.iter().find(|file| file.path == CONFIG_FILE);
        for (set, file) in config.phases.iter().zip(config_file.into_iter().cycle()) {
            let number = *set.number.get_ref();
            let (name, objective) = (Some(set.name.clone()), set.objective.clone());
            phases
                .insert(number, Phase { number, name, objective, at: file.at(set.number.span()) });
        }
        let placed = skills.iter().filter(|skill| skill.phase.is_some()).count();
        let is_phased = !phases.is_empty() || used.len() >= 2 && placed * 20 >= skills.len();
        for skill in skills.iter_mut().filter(|_| !is_phased) {
            skill
                .phase
                .take_if(|placed| !matches!(placed.source, Source::Frontmatter | Source::Config));
            skill.number.take_if(|_| skill.phase.is_none());
        }
        let mut from_skills: BTreeMap<i32, Vec<&Skill>> = BTreeMap::new();
        for skill in skills.iter().filter(|_| is_phased) {
            if let Some(number) = skill.phase_number() {
                from_skills.entry(number).or_default().push(skill);
            }
        }
        for (number, members) in from_skills {
            phases.entry(number).or_insert_with(|| from_members(number, &members));
        }
        Self { all: phases.into_values().collect(), taxonomy }
    }
}

/// A phase is named by its skills only if those that name it agree.
fn from_members(number: i32, members: &[&Skill]) -> Phase {
    let placements = || members.iter().filter_map(|skill| skill.phase.as_ref());
    let named = placements().find(|placed| placed.name.is_some());
    let name = named.and_then(|placed| placed.name.clone());
    let agreed = |name: &String| {
        placements()
            .filter_map(|placed| placed.name.as_ref())
            .all(|other| other.eq_ignore_ascii_case(name))
    };
    let at = named
        .or(placements().next())
        .map_or_else(|| members[0].at.clone(), |placed| placed.at.clone());
    Phase { number, name: name.filter(agreed), objective: None, at }
}

/// How far a taxonomy's numbers are behind the skills', if they are the same run of numbers.
fn lag(listed: &[Phase], used: &BTreeSet<i32>) -> i32 {
    let listed: BTreeSet<i32> = listed.iter().map(|phase| phase.number).collect();
    let lag = used.first().zip(listed.first()).map_or(0, |(used, listed)| used - listed);
    if listed.iter().map(|number| number + lag).eq(used.iter().copied()) { lag } else { 0 }
}

fn find_taxonomy(files: &[File], config: &Config) -> Option<(FileId, Vec<Phase>)> {
    let is_candidate = |file: &&File| match &config.taxonomy {
        Some(path) => file.path == *path,
        None => {
            let name = paths::name(&file.path);
            matches!(file.kind, Kind::Document | Kind::Other)
                && !file.is_history
                && file.skill.is_none()
                && file.path.matches('/').count() <= 2
                && (has_any(name, &["taxonomy", "phases"])
                    || file.kind == Kind::Document && is_titled_as_taxonomy(file))
        }
    };
    let read = |file: &File| {
        let tables = file.doc.markdown().tables.iter().map(|table| from_table(file, table));
        let phases = tables.chain([from_headings(file)]).find(|phases| phases.len() >= 2)?;
        Some((has_any(&file.path, &["taxonomy"]), file.id, phases))
    };
    let best = files
        .iter()
        .filter(is_candidate)
        .filter_map(read)
        .min_by_key(|(is_named_so, ..)| !is_named_so);
    best.map(|(_, file, phases)| (file, phases))
}

fn is_titled_as_taxonomy(file: &File) -> bool {
    let first = file.doc.body().lines().find(|line| !line.trim().is_empty()).unwrap_or_default();
    first.starts_with('#')
        && has_any(first, &["phase", "phases"])
        && (has_any(first, &["taxonomy", "model", "definitions", "map"])
            || first.split_whitespace().count() <= 3 && has_any(first, &["phases"]))
}

fn from_table(file: &File, table: &Table) -> Vec<Phase> {
    let doc = &file.doc;
    let header = |column: usize| bare(doc.slice(&table.header.cells[column]));
    let columns = 0..table.header.cells.len();
    let says_phase = columns.clone().any(|column| has_any(header(column), &["phase"]));
    let is_numbered = |column: &usize| {
        let cells = || table.rows.iter().map(|row| doc.slice(&row.cells[*column]));
        let titled =
            has_any(header(*column), &["phase", "number", "no", "id"]) || header(*column) == "#";
        let is_about_phases = says_phase
            || has_any(&file.path, &["phase", "phases"])
            || cells().any(|cell| has_any(cell, &["phase"]));
        titled && is_about_phases && cells().filter_map(phase_label).count() * 2 > table.rows.len()
    };
    let Some(numbers) = columns.clone().find(is_numbered) else { return Vec::new() };
    let titled = |titles: &[&str]| {
        columns.clone().find(|column| *column != numbers && has_any(header(*column), titles))
    };
    let objectives =
        titled(&["objective", "purpose", "goal", "question", "description", "summary", "outcome"]);
    let names = titled(&["name", "title", "phase"])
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
    let about_phases = has_any(paths::name(&file.path), &["phase", "phases"]);
    let headings = markdown.headings.iter().map(|heading| (heading.text.clone(), Some(heading)));
    let items = markdown
        .paragraphs
        .iter()
        .filter(|text| text.item.is_some())
        .map(|text| (text.span.clone(), None));
    let phase = |(text, heading): (Span, Option<&crate::document::Heading>)| {
        let label = doc.slice(&text);
        let says_phase = bare(label).get(..5).is_some_and(|word| is_any(word, &["phase"]));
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
