//! The words and short phrases that a skill's constraints and DONE use, in lower case.

use rustc_hash::{FxHashMap, FxHashSet};

use crate::summary::definitions::{MAX_TERM_WORDS, phrase};
use crate::syntax::{TokenKind, tokens};

#[derive(Default)]
pub struct Vocabulary {
    /// Each with the indexes of the texts that use it, in order.
    uses: FxHashMap<String, Vec<usize>>,
    /// Those that are written as names: in code, or with a capital that no sentence calls for.
    named: FxHashSet<String>,
}

impl Vocabulary {
    pub fn of(texts: impl Iterator<Item = String>) -> Self {
        let mut vocabulary = Self::default();
        texts.enumerate().for_each(|(index, text)| vocabulary.add(index, &text));
        vocabulary
    }

    pub fn has(&self, term: &str) -> bool {
        self.uses.contains_key(term)
    }

    pub fn names(&self, term: &str) -> bool {
        self.named.contains(term)
    }

    /// Whether the scale with these `classes` is meant. Unless it `is_near`, one common word does
    /// not show that.
    pub fn means(&self, classes: &[String], is_near: bool) -> bool {
        classes.iter().any(|class| self.names(class))
            || self.most_in_one_text(classes) > usize::from(!is_near)
    }

    /// Whether one text already has all of `classes`.
    pub fn lists(&self, classes: &[String]) -> bool {
        self.most_in_one_text(classes) == classes.iter().collect::<FxHashSet<_>>().len()
    }

    fn most_in_one_text(&self, classes: &[String]) -> usize {
        let mut counts: FxHashMap<usize, usize> = FxHashMap::default();
        let distinct: FxHashSet<&String> = classes.iter().collect();
        for text in distinct.into_iter().filter_map(|class| self.uses.get(class)).flatten() {
            *counts.entry(*text).or_default() += 1;
        }
        counts.into_values().max().unwrap_or(0)
    }

    fn add(&mut self, index: usize, text: &str) {
        let all: Vec<_> = tokens(text, 0..text.len()).collect();
        for (at, first) in all.iter().enumerate().filter(|(_, token)| !token.is_mark()) {
            let opens = at == 0 || all[at - 1].is_any(&[".", ":", "!", "?", "|", "-"]);
            let is_numbered = all.get(at + 1).is_some_and(|next| next.kind == TokenKind::Number);
            let has_capital = first.text.chars().skip(usize::from(opens)).any(char::is_uppercase);
            let phrases =
                (1..=MAX_TERM_WORDS).filter_map(|length| all.get(at..at + length)).map(phrase);
            if first.kind == TokenKind::Code || has_capital && !is_numbered {
                self.named.extend(phrases.clone());
            }
            // "high-tier" uses the class "high".
            for term in phrases.chain(first.text.split('-').map(str::to_lowercase)) {
                let uses = self.uses.entry(term).or_default();
                uses.extend((uses.last() != Some(&index)).then_some(index));
            }
        }
    }
}
