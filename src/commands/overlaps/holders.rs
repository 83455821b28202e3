//! Finds the pairs that have something in common without looking at every pair.

use rayon::prelude::*;
use rustc_hash::FxHashMap;

/// Two indexes into the skills, the lower first.
pub(super) type Pair = (usize, usize);

/// A word or a run of words, as a hash, in one skill.
pub(super) struct Holding {
    pub key: u64,
    pub skill: u32,
    pub weight: f32,
}

/// For each pair, the sum over the keys that both hold of the product of their weights. A key with
/// more than `most_holders` is passed over, which keeps the work linear.
pub(super) fn products(mut holdings: Vec<Holding>, most_holders: usize) -> FxHashMap<Pair, f32> {
    holdings.par_sort_unstable_by_key(|it| (it.key, it.skill));
    let mut products = FxHashMap::default();
    for holders in holdings.chunk_by(|a, b| a.key == b.key).filter(|it| it.len() <= most_holders) {
        for (place, one) in holders.iter().enumerate() {
            for other in &holders[place + 1..] {
                let pair = (one.skill as usize, other.skill as usize);
                *products.entry(pair).or_default() += one.weight * other.weight;
            }
        }
    }
    products
}
