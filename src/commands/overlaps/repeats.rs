//! How much of one skill's body another repeats, by the runs of words that both have.

use std::hash::{BuildHasher, Hasher};

use rayon::prelude::*;
use rustc_hash::{FxBuildHasher, FxHashMap, FxHasher};

use super::holders::{self, Holding, Pair};
use crate::syntax::Document;
use crate::wording::words;

/// The words in a run.
const RUN: usize = 8;
/// Text that more skills have is the library's template.
const MOST_HOLDERS: usize = 12;
/// Fewer shared runs than this are a sentence or two.
const FEWEST_RUNS: f32 = 50.0;

/// For each pair that shares enough to mention, the share of the shorter body.
pub(super) fn shares(docs: &[&Document]) -> FxHashMap<Pair, f32> {
    let distinct = |doc: &&Document| {
        let mut keys: Vec<u64> = runs(doc).into_iter().map(|(key, _)| key).collect();
        keys.sort_unstable();
        keys.dedup();
        keys
    };
    let keys: Vec<Vec<u64>> = docs.par_iter().map(distinct).collect();
    let holdings = (keys.iter().zip(0..))
        .flat_map(|(keys, skill)| keys.iter().map(move |&key| Holding { key, skill, weight: 1.0 }));
    let mut shares = holders::products(holdings.collect(), MOST_HOLDERS);
    shares.retain(|_, shared| *shared >= FEWEST_RUNS);
    for ((one, other), shared) in &mut shares {
        *shared /= keys[*one].len().min(keys[*other].len()) as f32;
    }
    shares
}

/// The line in each on which the longest passage that both have starts.
pub(super) fn longest(one: &Document, other: &Document) -> Option<[usize; 2]> {
    let theirs: FxHashMap<u64, usize> = runs(other).into_iter().rev().collect();
    let ours = runs(one);
    let passages = ours.split(|(key, _)| !theirs.contains_key(key));
    let (key, at) = passages.max_by_key(|passage| passage.len())?.first()?;
    Some([one.line_number(*at), other.line_number(theirs[key])])
}

/// The hash of each run, and where it starts. Letter case, spacing and marks make no difference.
fn runs(doc: &Document) -> Vec<(u64, usize)> {
    let start = doc.frontmatter().body_start;
    let hashed = |(at, word): (usize, &str)| {
        let mut hasher = FxHasher::default();
        word.bytes().for_each(|byte| hasher.write_u8(byte.to_ascii_lowercase()));
        (hasher.finish(), start + at)
    };
    let (hashes, starts): (Vec<u64>, Vec<usize>) = words(doc.body()).map(hashed).unzip();
    hashes.windows(RUN).map(|run| FxBuildHasher.hash_one(run)).zip(starts).collect()
}
