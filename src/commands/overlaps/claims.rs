//! How alike two skills' claims are: what their names and descriptions say that they are for.

use std::hash::BuildHasher;

use indexmap::{IndexMap, IndexSet};
use rayon::prelude::*;
use rustc_hash::{FxBuildHasher, FxHashMap};

use super::holders::{self, Holding, Pair};
use crate::commands::suggest::{Model, Term, claim, terms_of};
use crate::error::Result;
use crate::graph::registry::is_suggestible;
use crate::graph::{Library, Skill};
use crate::wording::words;

/// A term that more skills use brings no pair together, though it counts once they are.
const MOST_HOLDERS: usize = 64;
/// The likeness in rarer terms below which a pair is not looked at.
const WORTH_A_LOOK: f32 = 0.15;
/// In a smaller library, a word's rarity says little.
const FEWEST_SKILLS: usize = 10;
/// A claim with fewer terms is like another by chance.
const FEWEST_TERMS: usize = 4;

pub(super) struct Claims {
    texts: Vec<String>,
    /// Each of length 1: the weight of each term, and how the skill first spells it.
    vectors: Vec<IndexMap<Term, (f32, String)>>,
    names: Vec<Vec<Term>>,
    subjects: Vec<Vec<Term>>,
}

impl Claims {
    pub(super) fn new(library: &Library, skills: &[&Skill]) -> Self {
        // A skill that the model cannot choose competes for no prompt.
        let text = |skill: &&Skill| {
            let is_open = is_suggestible(library.file(skill.file));
            if is_open { claim(library, skill) } else { String::new() }
        };
        let texts: Vec<String> = skills.par_iter().map(text).collect();
        let mut vectors: Vec<_> = texts.par_iter().map(|text| counted(text)).collect();
        let mut holders: FxHashMap<Term, f32> = FxHashMap::default();
        for term in vectors.iter().flat_map(IndexMap::keys) {
            *holders.entry(term.clone()).or_default() += 1.0;
        }
        let all = skills.len().max(FEWEST_SKILLS) as f32;
        for vector in &mut vectors {
            for (term, (weight, _)) in vector.iter_mut() {
                *weight = (1.0 + weight.ln()) * ((all + 1.0) / (holders[term] + 0.5)).ln();
            }
            let length = vector.values().map(|(weight, _)| weight * weight).sum::<f32>().sqrt();
            vector.values_mut().for_each(|(weight, _)| *weight /= length);
        }
        let (names, subjects) = texts.par_iter().map(|text| name_and_subjects(text)).unzip();
        Self { texts, vectors, names, subjects }
    }

    /// The pairs that may be alike.
    pub(super) fn candidates(&self) -> impl Iterator<Item = Pair> {
        let holdings = self.vectors.iter().zip(0..).flat_map(|(vector, skill)| {
            vector.iter().map(move |(term, &(weight, _))| Holding {
                key: FxBuildHasher.hash_one(term),
                skill,
                weight,
            })
        });
        let products = holders::products(holdings.collect(), MOST_HOLDERS).into_iter();
        products.filter(|(_, product)| *product >= WORTH_A_LOOK).map(|(pair, _)| pair)
    }

    /// The cosine of their terms, each weighed by its rarity.
    pub(super) fn likeness(&self, pair: Pair) -> f32 {
        self.shared(pair).map(|(product, _)| product).sum::<f32>().clamp(0.0, 1.0)
    }

    /// The cosine of their meanings, for each of `pairs`.
    pub(super) fn meanings(&self, pairs: &[Pair], model: &Model) -> Result<FxHashMap<Pair, f32>> {
        let skills: IndexSet<usize> = pairs.iter().flat_map(|&(one, other)| [one, other]).collect();
        let texts: Vec<_> = skills.iter().map(|skill| vec![self.texts[*skill].clone()]).collect();
        let vectors: FxHashMap<_, _> = skills.iter().zip(model.embed_groups(&texts)?).collect();
        Ok(pairs.iter().map(|pair| (*pair, vectors[&pair.0].likeness(&vectors[&pair.1]))).collect())
    }

    /// Whether each is about a named thing that the other's name leaves out: one job, for two products.
    pub(super) fn differ_in_subject(&self, (one, other): Pair) -> bool {
        let has_own = |own: usize, other: usize| {
            self.subjects[own].iter().any(|subject| !self.names[other].contains(subject))
        };
        has_own(one, other) && has_own(other, one)
    }

    /// The words that both use, weightiest first.
    pub(super) fn words(&self, pair: Pair) -> Vec<&str> {
        let mut shared: Vec<_> = self.shared(pair).collect();
        shared.sort_by(|a, b| b.0.total_cmp(&a.0));
        shared.into_iter().map(|(_, word)| word).collect()
    }

    fn shared(&self, (one, other): Pair) -> impl Iterator<Item = (f32, &str)> {
        self.vectors[one].iter().filter_map(move |(term, (weight, word))| {
            Some((weight * self.vectors[other].get(term)?.0, word.as_str()))
        })
    }
}

/// The terms of the name in `claim`, and those of them that its description writes as proper names.
fn name_and_subjects(claim: &str) -> (Vec<Term>, Vec<Term>) {
    let (name, description) = claim.split_once(": ").unwrap_or_default();
    let name: Vec<Term> = words(name).flat_map(|(_, word)| terms_of(word)).collect();
    let within = description.split(". ").flat_map(|sentence| words(sentence).skip(1));
    // An acronym is as often a topic as a product.
    let is_proper =
        |word: &&str| word.starts_with(char::is_uppercase) && word.contains(char::is_lowercase);
    let proper = within.map(|(_, word)| word).filter(is_proper).flat_map(terms_of);
    let subjects = proper.filter(|term| name.contains(term)).collect();
    (name, subjects)
}

fn counted(text: &str) -> IndexMap<Term, (f32, String)> {
    let mut counts: IndexMap<Term, (f32, String)> = IndexMap::new();
    for (_, word) in words(text) {
        for term in terms_of(word) {
            counts.entry(term).or_insert_with(|| (0.0, word.to_lowercase())).0 += 1.0;
        }
    }
    if counts.len() < FEWEST_TERMS { IndexMap::new() } else { counts }
}
