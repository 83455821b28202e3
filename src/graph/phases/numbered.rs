//! The numbered skills, and how this library writes their ids.

use std::borrow::Cow;
use std::collections::{BTreeMap, BTreeSet};

use rustc_hash::FxHashMap;

use super::sample;
use crate::graph::{Library, Skill, SkillNumber};
use crate::wording::{is_any, pattern};

pub(super) struct Ids {
    /// The numbered skills, by their number without its phase.
    by_place: FxHashMap<SkillNumber, Vec<usize>>,
    /// What the library calls a skill: the word that most put before their own id, as in "Card 2.1".
    nouns: Vec<String>,
    /// Whether most are numbered by letter, and so may be written "2b".
    pub are_lettered: bool,
}

pattern!(
    LABELLED = r#"(?-u)\b([A-Za-z]{3,})[*:" ]+[A-Za-z]?-?[0-9]{1,2}(?:[A-Za-z]?\.([0-9A-Za-z]{1,2})|([A-Za-z]))\b"#
);

/// Words before an id that do not stand for a skill.
const LABELS: &[&str] = &["phase", "step", "ref", "number", "code", "version", "the", "are"];

/// The words that stand before the skill's own index near its top, each with that index.
fn own_labels<'a>(library: &Library, skill: &'a Skill) -> BTreeSet<(String, &'a str)> {
    let text = &library.file(skill.file).doc.text;
    let top = &text[..text.floor_char_boundary(1000)];
    let label = |found: regex::Captures| {
        let index = skill.number.as_ref()?.index.as_str();
        let is_own = found.get(2).or(found.get(3))?.as_str().eq_ignore_ascii_case(index);
        (is_own && !is_any(&found[1], LABELS)).then(|| (found[1].to_lowercase(), index))
    };
    LABELLED.captures_iter(top).filter_map(label).collect()
}

fn without_phase(number: &SkillNumber) -> SkillNumber {
    SkillNumber { phase: None, ..number.clone() }
}

/// Whether two numbers differ in their phase at most.
pub(super) fn is_same_place(a: &SkillNumber, b: &SkillNumber) -> bool {
    (a.track, a.lane, &a.index) == (b.track, b.lane, &b.index)
}

impl Ids {
    pub fn new(library: &Library) -> Self {
        let mut ids: FxHashMap<_, Vec<usize>> = FxHashMap::default();
        for (index, skill) in library.skills.iter().enumerate() {
            if let Some(number) = skill.number.as_ref().filter(|number| number.phase.is_some()) {
                ids.entry(without_phase(number)).or_default().push(index);
            }
        }
        let numbered: Vec<&Skill> =
            library.skills.iter().filter(|skill| skill.number.is_some()).collect();
        let is_most = |count: usize| count >= 2 && count * 2 > sample(&numbered).count();
        let mut uses: BTreeMap<String, Vec<&str>> = BTreeMap::new();
        for (noun, index) in sample(&numbered).flat_map(|skill| own_labels(library, skill)) {
            uses.entry(noun).or_default().push(index);
        }
        // A version number may happen to end as many skills' ids do, but always in one way.
        uses.retain(|_, indices| {
            is_most(indices.len()) && indices.iter().any(|index| *index != indices[0])
        });
        let numbers = sample(&numbered).filter_map(|skill| skill.number.as_ref());
        let lettered = numbers.filter(|number| number.index.starts_with(char::is_alphabetic));
        Self {
            nouns: uses.into_keys().collect(),
            are_lettered: is_most(lettered.count()),
            by_place: ids,
        }
    }

    pub fn is_empty(&self) -> bool {
        self.by_place.is_empty()
    }

    /// Whether `word` is "skill", or this library's word for one.
    pub fn is_noun(&self, word: &str) -> bool {
        is_any(word, &["skill"]) || self.nouns.iter().any(|noun| word.eq_ignore_ascii_case(noun))
    }

    /// `text` with "skill" for this library's word.
    pub fn in_usual_words<'t>(&self, text: Cow<'t, str>) -> Cow<'t, str> {
        let replace = |text: Cow<str>, noun| text.replace(&format!(" {noun} "), " skill ").into();
        self.nouns.iter().fold(text, replace)
    }

    /// `text` without such a word at its end.
    pub fn without_noun<'t>(&self, text: &'t str) -> &'t str {
        let text = text.trim_end();
        let short = text.strip_suffix('.').unwrap_or(text);
        let stem = short.trim_end_matches(char::is_alphabetic);
        let is_label = stem.ends_with(['(', '[']) && is_any(&short[stem.len()..], &["ref", "id"]);
        if is_label || self.is_noun(&text[stem.len()..]) { stem.trim_end() } else { text }
    }

    pub fn in_any_phase(&self, number: &SkillNumber) -> &[usize] {
        self.by_place.get(&without_phase(number)).map_or(&[], Vec::as_slice)
    }
}
