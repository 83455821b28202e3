//! Turns text into terms: the stems of its words, less those that carry no topic.

use std::sync::{Arc, LazyLock};

use rust_stemmers::{Algorithm, Stemmer};
use rustc_hash::FxHashSet;

/// English function words, and the words with which any request is made.
const STOP_WORDS: &str = "\
    about above after again against all also am an and any anything are aren as at be because been \
    before being below between both but by can cannot could did didn do does doesn doing don down \
    during each else even ever every everything few for from further get give had has have having \
    he help her here hers him his how if in into is isn it its just let like ll make may me might \
    more most much must my myself need no nor not now of off ok okay on once only onto or other \
    our ours out over own please re really same shall she should show so some something sorry such \
    tell than thank thanks that the their theirs them then there these they thing things this \
    those through to too under until up upon us use used using ve very via want was wasn we were \
    what whatever when where whether which while who whom whose why will with within without won \
    would yes yet you your";
/// Longer runs of letters are hashes and encoded data.
const LONGEST_WORD: usize = 48;

static STOPPED: LazyLock<FxHashSet<&str>> = LazyLock::new(|| STOP_WORDS.split(' ').collect());

/// A stem, or a phrase of two stems.
pub type Term = Arc<str>;

/// The term of `word` and, if it is written in camel case, those of its parts.
pub fn of(word: &str) -> Vec<Term> {
    if word.len() > LONGEST_WORD {
        return Vec::new();
    }
    let stemmer = Stemmer::create(Algorithm::English);
    std::iter::once(word)
        .chain(camel_parts(word))
        .map(str::to_lowercase)
        .filter(|word| word.len() > 1 && !word.chars().all(char::is_numeric))
        .filter(|word| !STOPPED.contains(word.as_str()))
        .map(|word| stemmer.stem(&word).into())
        .collect()
}

pub fn phrase(first: &str, second: &str) -> Term {
    [first, second].join(" ").into()
}

fn camel_parts(word: &str) -> Vec<&str> {
    let letters = word.as_bytes();
    if !letters.iter().all(u8::is_ascii_alphabetic) {
        return Vec::new();
    }
    let is_lower = |at: usize| letters.get(at).is_some_and(u8::is_ascii_lowercase);
    let starts_part = |&at: &usize| !is_lower(at) && (is_lower(at - 1) || is_lower(at + 1));
    let cuts: Vec<usize> =
        [0].into_iter().chain((1..word.len()).filter(starts_part)).chain([word.len()]).collect();
    let parts: Vec<&str> = cuts.windows(2).map(|cut| &word[cut[0]..cut[1]]).collect();
    if parts.len() > 1 && parts.iter().all(|part| part.len() > 1) { parts } else { Vec::new() }
}

#[cfg(test)]
mod tests {
    #[test]
    fn words_are_stemmed_split_and_stopped() {
        let terms = |word| super::of(word).join(" ");
        assert_eq!(terms("Glazing"), terms("glazes"));
        assert_eq!(terms("HTMLKilnLog"), "htmlkilnlog html kiln log");
        assert_eq!(terms("OAuth"), "oauth");
        assert_eq!([terms("The"), terms("1200")], ["", ""]);
    }
}
