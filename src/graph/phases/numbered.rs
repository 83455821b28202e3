//! The numbered skills, and how this library writes their ids.

use std::collections::{BTreeMap, BTreeSet};

use rustc_hash::FxHashMap;

use super::sample;
use crate::english::phases as say;
use crate::graph::{Library, Skill, SkillNumber};
use crate::summary::phases::Written;
use crate::syntax::Token;
use crate::wording::pattern;

pub(super) struct Ids {
    /// The numbered skills, by their number without its phase.
    by_place: FxHashMap<SkillNumber, Vec<usize>>,
    /// What the library calls a skill: the word that most put before their own id, as in "Card 2.1".
    pub nouns: Vec<String>,
    /// Whether most are numbered by letter, and so may be written "2b".
    pub are_lettered: bool,
}

pattern!(
    LABELLED = r#"(?-u)\b([A-Za-z]{3,})[*:"\s]+[A-Za-z]?-?[0-9]{1,2}(?:[A-Za-z]?\.([0-9A-Za-z]{1,2})|([A-Za-z]))\b"#
);

/// The words that stand before the skill's own index near its top, each with that index.
fn own_labels<'a>(library: &Library, skill: &'a Skill) -> BTreeSet<(String, &'a str)> {
    let text = &library.file(skill.file).doc.text;
    let top = &text[..text.floor_char_boundary(1000)];
    let label = |found: regex::Captures| {
        let index = skill.number.as_ref()?.index.as_str();
        let is_own = found.get(2).or(found.get(3))?.as_str().eq_ignore_ascii_case(index);
        (is_own && !say::NO_NOUNS.is(&found[1])).then(|| (found[1].to_lowercase(), index))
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

/// Whether the id that is written differs from the skill's own in its phase at most.
pub(super) fn has_own_place(skill: &Skill, written: &Written) -> bool {
    skill
        .number
        .as_ref()
        .zip(written.id.as_ref())
        .is_some_and(|(own, (id, _))| is_same_place(own, id))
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
        say::SKILL.is(word) || self.nouns.iter().any(|noun| word.eq_ignore_ascii_case(noun))
    }

    /// `tokens` without such a word at their end, or without the label of "(ref. 2.1)".
    pub fn without_noun<'t, 'a>(&self, tokens: &'t [Token<'a>]) -> &'t [Token<'a>] {
        let short =
            tokens.split_last().filter(|(last, _)| last.is(".")).map_or(tokens, |(_, rest)| rest);
        let rest = tokens.split_last().filter(|(last, _)| self.is_noun(last.text));
        say::ID_LABELS.ending(short).or(rest.map(|(_, rest)| rest)).unwrap_or(tokens)
    }

    pub fn in_any_phase(&self, number: &SkillNumber) -> &[usize] {
        self.by_place.get(&without_phase(number)).map_or(&[], Vec::as_slice)
    }
}
