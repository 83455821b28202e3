//! The library's phases: their numbers from the skills, their names from the taxonomy.

use std::collections::{BTreeMap, BTreeSet};

use super::skill::Placement;
use super::{Skill, Source, taxonomy};
use crate::workspace::{CONFIG_FILE, Config, File, FileId, Location};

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
        if let Some((file, listed)) = taxonomy::find(files, config) {
            let lag = lag(&listed, &used);
            taxonomy = (lag == 0).then_some(file);
            for phase in listed {
                let number = phase.number + lag;
                phases.entry(number).or_insert_with(|| renumbered(phase, number, skills));
            }
        }
        phases.extend(configured(files, config).map(|phase| (phase.number, phase)));
        let placed = skills.iter().filter(|skill| skill.phase.is_some()).count();
        let is_declared = !phases.is_empty();
        if !is_declared && (used.len() < 2 || placed * 20 < skills.len()) {
            skills.iter_mut().for_each(unplace);
            return Self::default();
        }
        for phase in used.iter().filter_map(|number| from_members(*number, skills)) {
            phases.entry(phase.number).or_insert(phase);
        }
        let is_nameless = phases.values().all(|phase| phase.name.is_none());
        if !is_declared && is_nameless && placed * 2 >= skills.len() {
            for (number, phase) in taxonomy::stand_in(files, &used).into_iter().flatten() {
                phases.insert(number, renumbered(phase, number, skills));
            }
        }
        Self { all: phases.into_values().collect(), taxonomy }
    }
}

/// A listed phase under its true number, for which a skill is the evidence if the list is behind.
fn renumbered(listed: Phase, number: i32, skills: &[Skill]) -> Phase {
    let member = placements(number, skills).next().filter(|_| number != listed.number);
    Phase { number, at: member.map_or(listed.at, |placed| placed.at.clone()), ..listed }
}

fn configured(files: &[File], config: &Config) -> impl Iterator<Item = Phase> {
    let file = files.iter().find(|file| file.path == CONFIG_FILE);
    config.phases.iter().filter_map(move |set| {
        Some(Phase {
            number: *set.number.get_ref(),
            name: Some(set.name.clone()),
            objective: set.objective.clone(),
            at: file?.at(set.number.span()),
        })
    })
}

/// Leaves a skill only a phase that it declares outright.
fn unplace(skill: &mut Skill) {
    skill.phase.take_if(|placed| !matches!(placed.source, Source::Frontmatter | Source::Config));
    skill.number.take_if(|_| skill.phase.is_none());
}

fn placements(number: i32, skills: &[Skill]) -> impl Iterator<Item = &Placement> {
    skills
        .iter()
        .filter_map(|skill| skill.phase.as_ref())
        .filter(move |placed| placed.number == number)
}

/// A phase is named by its skills only if those that name it agree.
fn from_members(number: i32, skills: &[Skill]) -> Option<Phase> {
    let named = placements(number, skills).find(|placed| placed.name.is_some());
    let witness = named.or_else(|| placements(number, skills).next())?;
    let is_agreed = |name: &String| {
        let mut names = placements(number, skills).filter_map(|placed| placed.name.as_ref());
        names.all(|other| other.eq_ignore_ascii_case(name))
    };
    let name = witness.name.clone().filter(is_agreed);
    Some(Phase { number, name, objective: None, at: witness.at.clone() })
}

/// How far a taxonomy's numbers are behind the skills', if they are the same run of numbers.
fn lag(listed: &[Phase], used: &BTreeSet<i32>) -> i32 {
    let listed: BTreeSet<i32> = listed.iter().map(|phase| phase.number).collect();
    let lag = used.first().zip(listed.first()).map_or(0, |(used, listed)| used - listed);
    if listed.iter().map(|number| number + lag).eq(used.iter().copied()) { lag } else { 0 }
}
