//! Which skill owns an edited file, and which others its content calls for.

use std::cmp::Reverse;

use crate::graph::registry::{Entry, Haystack, Level, Link, Registry};
use crate::paths;

pub struct Advice<'a> {
    pub skill: &'a str,
    pub relation: Relation,
    pub level: Level,
    pub message: &'a str,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Relation {
    Prerequisite,
    NextStep,
    Related,
}

/// The first skill with a pattern for `path`.
pub fn owner<'a>(registry: &'a Registry, path: &str) -> Option<(&'a String, &'a Entry)> {
    // Patterns are written both as `^src/` and as `/src/`.
    let rooted = format!("/{path}");
    let spellings = [Haystack::new(path), Haystack::new(&rooted)];
    registry.skills.iter().find(|(_, entry)| entry.file_pattern_for(&spellings).is_some())
}

/// The advice whose condition the file's name or content meets: one for each skill, REQUIRED first.
pub fn advice<'a>(owner: &'a Entry, path: &str, content: &str) -> Vec<Advice<'a>> {
    let (name, content) = (Haystack::new(paths::name(path)), Haystack::new(content));
    let holds =
        |link: &&Link| link.when().is_none_or(|when| name.matches(when) || content.matches(when));
    let lists = [
        (Relation::Prerequisite, &owner.orchestration.prerequisites),
        (Relation::NextStep, &owner.orchestration.next_steps),
        (Relation::Related, &owner.orchestration.commonly_with),
    ];
    let mut all = Vec::new();
    for (relation, links) in lists {
        all.extend(
            links
                .iter()
                .filter(holds)
                .map(|link| Advice::new(&link.skill, relation, link.confidence, &link.message)),
        );
    }
    let triggers = owner.content_triggers.iter().filter(|(pattern, _)| content.matches(pattern));
    all.extend(triggers.map(|(_, trigger)| {
        Advice::new(&trigger.suggests, Relation::Related, trigger.confidence, &trigger.message)
    }));
    all.sort_by_key(|advice| (Reverse(advice.level), advice.relation));
    let mut seen = rustc_hash::FxHashSet::default();
    all.retain(|advice| !advice.skill.is_empty() && seen.insert(advice.skill));
    all
}

impl<'a> Advice<'a> {
    fn new(skill: &'a str, relation: Relation, confidence: Option<i64>, message: &'a str) -> Self {
        let usual =
            if relation == Relation::Related { Level::Optional } else { Level::Recommended };
        Self { skill, relation, level: confidence.map_or(usual, Level::of), message }
    }
}

impl Relation {
    pub fn name(self) -> &'static str {
        match self {
            Self::Prerequisite => "prerequisite",
            Self::NextStep => "next step",
            Self::Related => "related",
        }
    }
}
