//! How strongly each term speaks for each skill: BM25F, without the part that needs the prompt.

use rayon::prelude::*;
use rustc_hash::FxHashMap;

use super::passages::{Field, Passage};
use super::terms::{self, Term};
use crate::wording::words;

/// In the order of [`Field`].
const FIELD_WEIGHTS: [f64; FIELDS] = [3.0, 2.0, 2.0, 1.0, 0.5, 0.2, 0.02];
const FIELDS: usize = Field::Bundled as usize + 1;
/// BM25's `k1`: the weighted count at which a term has half of its full strength.
const SATURATION: f64 = 3.0;
/// BM25's `b`: how far a long field is discounted.
const LENGTH_DISCOUNT: f64 = 0.75;
/// What a word counts in a skill's only example. Among more examples it counts less.
const EXAMPLE_WEIGHT: f64 = 1.0;

/// `strength`, once one of a skill's `examples` has the term too.
pub fn with_example(strength: f64, examples: usize) -> f64 {
    let more = EXAMPLE_WEIGHT / (examples as f64).sqrt() * (1.0 - strength);
    (SATURATION * strength + more) / (SATURATION + more)
}

/// For each skill's passages, its terms with their strength from 0 to 1.
pub fn of(skills: &[Vec<Passage>]) -> Vec<Vec<(Term, f64)>> {
    let counted: Vec<Counts> =
        skills.par_iter().map_init(FxHashMap::default, |known, own| count(own, known)).collect();
    let usual: [f64; FIELDS] = std::array::from_fn(|field| {
        let lengths =
            counted.iter().map(|counts| counts.lengths[field]).filter(|length| *length > 0);
        lengths.clone().map(f64::from).sum::<f64>() / lengths.count().max(1) as f64
    });
    counted.into_par_iter().map(|counts| counts.strengths(&usual)).collect()
}

#[derive(Default)]
struct Counts {
    terms: FxHashMap<Term, [u32; FIELDS]>,
    lengths: [u32; FIELDS],
}

/// `known` remembers the terms of each word, since stemming takes most of the time.
fn count<'a>(passages: &'a [Passage], known: &mut FxHashMap<&'a str, Vec<Term>>) -> Counts {
    let mut counts = Counts::default();
    for Passage { field, text, .. } in passages {
        // The phrases of whole bodies would make the index several times as large.
        let has_phrases = !matches!(field, Field::Body | Field::Bundled);
        let mut previous: Option<Term> = None;
        for (_, word) in words(text) {
            for term in known.entry(word).or_insert_with(|| terms::of(word)).iter() {
                counts.lengths[*field as usize] += 1;
                counts.add(term, *field);
                if has_phrases && let Some(previous) = previous.replace(term.clone()) {
                    counts.add(&terms::phrase(&previous, term), *field);
                }
            }
        }
    }
    counts
}

impl Counts {
    fn add(&mut self, term: &Term, field: Field) {
        self.terms.entry(term.clone()).or_default()[field as usize] += 1;
    }

    fn strengths(self, usual: &[f64; FIELDS]) -> Vec<(Term, f64)> {
        let worth: [f64; FIELDS] = std::array::from_fn(|field| {
            let length = f64::from(self.lengths[field]) / usual[field].max(1.0);
            FIELD_WEIGHTS[field] / (1.0 - LENGTH_DISCOUNT + LENGTH_DISCOUNT * length)
        });
        let strength = |counts: [u32; FIELDS]| {
            let sum: f64 = counts.iter().zip(worth).map(|(n, worth)| f64::from(*n) * worth).sum();
            sum / (sum + SATURATION)
        };
        self.terms.into_iter().map(|(term, counts)| (term, strength(counts))).collect()
    }
}
