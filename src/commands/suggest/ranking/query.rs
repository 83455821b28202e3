//! A prompt as terms of the index, each weighed by how well it tells the skills apart.

use indexmap::IndexMap;

use super::index::Postings;
use super::precedents::{Nearness, Precedents};
use super::terms::{self, Term};
use crate::commands::suggest::Vector;
use crate::wording::words;

/// What follows this many informative words is most likely pasted material.
const MOST_TERMS: usize = 100;
/// A phrase adds to what its two words have counted already.
const PHRASE_WEIGHT: f64 = 0.3;
/// A shorter word is one letter away from too many others.
const SHORTEST_TYPO: usize = 4;
/// A typo is only taken for a term of about the strength of a word in a description.
const PROMINENT: f64 = 0.3;
/// In a smaller library, a word's rarity says little.
pub(super) const FEWEST_SKILLS: usize = 10;

pub(super) struct Query {
    pub clues: Vec<Clue>,
    /// The sum of its words' weights. A word that no skill uses counts in full: it is a sign that
    /// the prompt is about something else.
    mass: f64,
    /// For each skill.
    pub nearness: Vec<Nearness>,
    /// For each skill, the confidence that meaning adds. Empty without a model.
    pub senses: Vec<f64>,
}

pub struct Clue {
    pub term: Term,
    /// As the prompt has it.
    pub wording: String,
    /// 1 for a word that belongs to exactly one skill.
    pub weight: f64,
    pub postings: Postings,
}

impl Query {
    pub(super) fn new(index: &Precedents, prompt: &str, meaning: Option<&Vector>) -> Self {
        let found: Vec<(Term, String)> = typed(prompt)
            .map(|(term, word)| match correction(index, word, &term) {
                Some(meant) => (meant.clone(), format!("{word} (as {meant})")),
                None => (term, word.to_owned()),
            })
            .collect();
        let phrases: IndexMap<Term, String> = found
            .windows(2)
            .map(|two| (terms::phrase(&two[0].0, &two[1].0), format!("{} {}", two[0].1, two[1].1)))
            .collect();
        let single: IndexMap<Term, String> = found.into_iter().collect();
        let mut clues: Vec<Clue> = single.into_iter().map(|term| clue(index, term, 1.0)).collect();
        let mass = clues.iter().map(|clue| clue.weight).sum();
        let nearness = index.nearness(&clues);
        clues.extend(phrases.into_iter().map(|term| clue(index, term, PHRASE_WEIGHT)));
        let senses = meaning.map(|meaning| index.index().senses(meaning)).unwrap_or_default();
        Self { clues, mass, nearness, senses }
    }

    /// Chance matches grow with the prompt, roughly as the root of its mass. One word is added, so
    /// that a lone word has to be a strong one.
    pub(super) fn chance(&self) -> f64 {
        (self.mass + 1.0).sqrt()
    }
}

/// The terms of `prompt` that are ranked, each with its word.
pub fn typed(prompt: &str) -> impl Iterator<Item = (Term, &str)> {
    let terms = |(_, word)| terms::of(word).into_iter().map(move |term| (term, word));
    words(prompt).flat_map(terms).take(MOST_TERMS)
}

/// Skills count towards a term's frequency by their strength, so that a word which is central to
/// one skill stays rare though every other mentions it in passing.
fn clue(index: &Precedents, (term, wording): (Term, String), share: f64) -> Clue {
    let postings = index.postings(&term);
    let skills = index.index().skills.len().max(FEWEST_SKILLS) as f64;
    let rarity = |frequency: f64| ((skills + 1.0) / (frequency + 0.5)).ln();
    let frequency = if postings.is_empty() { 1.0 } else { postings.iter().map(|(_, s)| s).sum() };
    Clue { term, wording, weight: share * rarity(frequency) / rarity(1.0), postings }
}

/// The prominent term that is one slip away from `term`, the stem of `word`, if that is unknown.
fn correction(precedents: &Precedents, word: &str, term: &str) -> Option<Term> {
    let index = precedents.index();
    if word.chars().count() < SHORTEST_TYPO || precedents.know(term) {
        return None;
    }
    let near = index.terms_from(&term[..term.ceil_char_boundary(1)]).filter(|other| {
        other.len().abs_diff(term.len()) <= 1
            && !other.contains(' ')
            && strsim::osa_distance(other, term) == 1
    });
    let prominence = |other: &str| {
        index.postings(other).iter().filter(|(_, strength)| *strength >= PROMINENT).count()
    };
    let (skills, meant) = near.map(|other| (prominence(other), other)).max()?;
    (skills > 0).then(|| meant.into())
}
