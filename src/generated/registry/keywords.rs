//! Keywords for a skill that declares none: its name, and the phrases its description singles out.

use indexmap::IndexSet;

use crate::graph::Skill;
use crate::wording::{bare, pattern, words};

const MOST_WORDS: usize = 5;

pattern!(QUOTED = r#""([^"\n]+)"|“([^”\n]+)”"#);
pattern!(LISTED = r"(?i-u:\b(?:triggers?(?: on)?|keywords)):([^\n]+?)(?:\. |\.?\n|\.?$)");

pub(super) fn of(skill: &Skill) -> Vec<String> {
    let name: Vec<&str> = words(&skill.slug).map(|(_, word)| word).collect();
    let mut phrases = Vec::new();
    let description = &skill.description;
    if description.contains(['"', '“']) {
        phrases.extend(QUOTED.captures_iter(description).map(|found| found.extract::<1>().1[0]));
    }
    if description.contains(':') {
        let lists = LISTED.captures_iter(description).map(|found| found.extract::<1>().1[0]);
        phrases.extend(lists.flat_map(|list| list.split(',')));
    }
    let phrases = phrases
        .into_iter()
        .map(|phrase| bare(phrase).trim_end_matches([',', '.']).to_lowercase())
        .filter(|phrase| (1..=MOST_WORDS).contains(&words(phrase).count()));
    let all: IndexSet<String> =
        [name.join(" ").to_lowercase()].into_iter().chain(phrases).collect();
    all.into_iter().filter(|phrase| !phrase.is_empty()).collect()
}
