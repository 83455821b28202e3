//! The example prompts in the index. Each is a line of its own, and is weighed only when a prompt is
//! ranked, so that a test can leave one out without building the index again.

use super::index::{Index, Postings};
use super::query::{self, Clue};
use super::weights;
use crate::commands::suggest::examples::Example;

/// The keys of the lines for examples that should and should not reach their skill. They sort
/// before every term.
const KEYS: [(&str, bool); 2] = [("+", true), ("-", false)];

pub(super) struct Precedents<'a> {
    index: &'a Index,
    all: Vec<Precedent<'a>>,
    /// For each skill, how many should reach it.
    counts: Vec<usize>,
}

struct Precedent<'a> {
    skill: usize,
    should_reach: bool,
    /// In order.
    terms: Vec<&'a str>,
}

/// How near a prompt is to a skill's nearest example of each kind, from 0 to 1.
#[derive(Clone, Copy, Default)]
pub(super) struct Nearness {
    pub wanted: f64,
    pub unwanted: f64,
}

/// The line of `example`, which is of the skill with this number.
pub(super) fn line(skill: usize, example: &Example) -> String {
    let (key, _) = KEYS[usize::from(!example.should_reach)];
    format!("{key}\t{skill} {}\n", gist(&example.prompt))
}

/// The terms of `prompt`, in order. Prompts with the same gist are one prompt to a test.
pub fn gist(prompt: &str) -> String {
    let mut terms: Vec<_> = query::typed(prompt).map(|(term, _)| term).collect();
    terms.sort_unstable();
    terms.dedup();
    terms.join(" ")
}

impl<'a> Precedents<'a> {
    /// All but those whose gist is `left_out`.
    pub(super) fn of(index: &'a Index, left_out: Option<&str>) -> Self {
        let lines =
            KEYS.into_iter().flat_map(|(key, it)| index.values(key).map(move |line| (line, it)));
        let precedent = |(line, should_reach): (&'a str, bool)| {
            let (skill, gist) = line.split_once(' ').filter(|(_, gist)| Some(*gist) != left_out)?;
            let skill = skill.parse().ok().filter(|skill| *skill < index.skills.len())?;
            Some(Precedent { skill, should_reach, terms: gist.split(' ').collect() })
        };
        let all: Vec<Precedent> = lines.filter_map(precedent).collect();
        let mut counts = vec![0; index.skills.len()];
        all.iter().filter(|it| it.should_reach).for_each(|it| counts[it.skill] += 1);
        Self { index, all, counts }
    }

    pub(super) fn index(&self) -> &'a Index {
        self.index
    }

    /// Whether the library uses `term`, if only in an example.
    pub(super) fn know(&self, term: &str) -> bool {
        self.index.values(term).next().is_some() || self.all.iter().any(|it| it.has(term))
    }

    /// The index's postings for `term`, strengthened by the examples that use it.
    pub(super) fn postings(&self, term: &str) -> Postings {
        let mut postings = self.index.postings(term);
        for Precedent { skill, .. } in self.all.iter().filter(|it| it.should_reach && it.has(term))
        {
            let place = postings.binary_search_by_key(skill, |(skill, _)| *skill);
            let place = place.unwrap_or_else(|place| {
                postings.insert(place, (*skill, 0.0));
                place
            });
            postings[place].1 = weights::with_example(postings[place].1, self.counts[*skill]);
        }
        postings
    }

    /// For each skill: the share of the weight of `words` that an example has, times the share of
    /// the example that they cover.
    pub(super) fn nearness(&self, words: &[Clue]) -> Vec<Nearness> {
        let mass: f64 = words.iter().map(|clue| clue.weight).sum();
        let mut nearness = vec![Nearness::default(); self.counts.len()];
        for example in self.all.iter().filter(|_| mass > 0.0) {
            let shared = words.iter().filter(|clue| example.has(&clue.term));
            let (count, weight) = shared
                .fold((0.0, 0.0), |(count, weight), clue| (count + 1.0, weight + clue.weight));
            let Nearness { wanted, unwanted } = &mut nearness[example.skill];
            let nearest = if example.should_reach { wanted } else { unwanted };
            *nearest = nearest.max(weight / mass * count / example.terms.len() as f64);
        }
        nearness
    }
}

impl Precedent<'_> {
    fn has(&self, term: &str) -> bool {
        self.terms.binary_search(&term).is_ok()
    }
}
