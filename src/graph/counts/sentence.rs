//! The words around a count.

use super::find::Written;
use super::vocabulary::{
    FILLERS, HEDGES, NEUTRAL, OTHER_WHOLES, PAST, PORTIONS, RESTRICTIONS, ROLES, SINGLING, SPREADS,
    WHOLES,
};
use crate::graph::Library;
use crate::syntax::Document;
use crate::wording::{has_any, is_any, words};

/// The sentence around a count, on its line.
pub(super) struct Sentence<'a> {
    pub before: &'a str,
    /// The end of `before`, after any earlier count.
    pub label: &'a str,
    pub after: &'a str,
    /// The words next to the count. Empty where punctuation parts them from it.
    pub previous: &'a str,
    pub next: &'a str,
}

impl<'a> Sentence<'a> {
    pub fn around(doc: &'a Document, count: &Written, previous_end: usize) -> Self {
        let (before, after) = doc.around(&count.phrase);
        // The dot of "1. Framing" ends no sentence.
        let start = before.rmatch_indices(". ").find(|(at, _)| {
            before[..*at].contains(char::is_alphabetic)
                && !before[..*at].ends_with(char::is_numeric)
        });
        let before = start.map_or(before, |(at, _)| &before[at + 2..]);
        let label =
            &before[previous_end.saturating_sub(doc.span_of(before).start).min(before.len())..];
        let after = after.split(". ").next().unwrap_or_default();
        let (marks, is_gap) = ([' ', '*', '`', '[', '_'], |c: char| !c.is_alphanumeric());
        let previous = before.trim_end_matches(marks).rsplit(is_gap).next().unwrap_or_default();
        // "the library's 12 skills" reads as "its 12 skills".
        let owner = words(before).rev().nth(1).filter(|_| previous == "s");
        let previous =
            if owner.is_some_and(|(_, word)| is_any(word, WHOLES)) { "its" } else { previous };
        let next = after.trim_start_matches(marks).split(is_gap).next().unwrap_or_default();
        Self { before, label, after, previous, next }
    }

    /// Whether it speaks of the library as a whole.
    pub fn is_about_the_whole(&self, library: &Library) -> bool {
        self.goes_on_with(WHOLES, 4)
            || has_any(self.before, WHOLES)
            || library.plugins.len() == 1 && has_any(self.before, &[&library.plugins[0].name])
    }

    /// Whether the count is a part, a limit, a guess or a thing of the past.
    pub fn is_hedged(&self) -> bool {
        let is_title = is_any(self.previous, &["to", "for"])
            && has_any(self.before, &["guide", "index", "home", "reference"]);
        is_any(self.previous, HEDGES) && !is_title && !self.is_spread()
            || has_any(self.before, PAST)
            || self.before.trim_end_matches([' ', '*']).ends_with(['~', '≈', '≥', '≤', '<'])
            || is_any(self.next, &["per", "each", "or", "at"])
            || is_any(self.next, RESTRICTIONS)
            || self.previous == "of" && has_any(self.before, PORTIONS)
            || self.previous.is_empty() && is_any(self.next, SINGLING)
            || self.next == "of" && self.goes_on_with(&["a", "an"], 2)
    }

    /// "Our sister library has 24 skills", "the bakery's own roster lists 24 skills".
    pub fn is_about_another(&self) -> bool {
        let before = words(self.before).map(|(_, word)| word);
        let mut pairs = before.clone().zip(before.skip(1));
        let has_owner = (has_any(self.before, &["their"])
            || has_any(self.before, &["s"]) && self.previous != "s")
            && ![WHOLES, &["it", "that", "here", "there", "what", "phase"]]
                .iter()
                .any(|ours| has_any(self.before, ours));
        let is_disclaimed = ["are not agent", "are not ours", "nothing to do with", "unrelated"]
            .iter()
            .any(|disclaimer| self.after.contains(disclaimer));
        has_owner
            || is_disclaimed
            || pairs.any(|(which, noun)| is_any(which, OTHER_WHOLES) && is_any(noun, WHOLES))
    }

    /// "11 skills plus the council", "four skills and a synthesizer".
    pub fn leaves_some_out(&self) -> bool {
        is_any(self.next, &["and", "plus", "feed", "besides"]) && self.goes_on_with(ROLES, 4)
            || has_any(self.after, &["excluding", "counting"])
    }

    /// "divided into 4 phases", "spread over 4 phases".
    pub fn is_spread(&self) -> bool {
        is_any(self.previous, &["in", "into", "over"])
            && words(self.before).rev().nth(1).is_some_and(|(_, word)| is_any(word, SPREADS))
    }

    /// Whether a label gives the count to something else: "Billing (6 skills)". A title names the library.
    pub fn is_labelled(&self) -> bool {
        self.before.trim_end_matches([' ', '*']).ends_with(['(', ':', '|', '>', '—', '-'])
            && !self.has_general_label()
            && !self.before.starts_with("# ")
    }

    pub fn has_general_label(&self) -> bool {
        let is_general = |word| [NEUTRAL, WHOLES, FILLERS].iter().any(|list| is_any(word, list));
        words(self.label).all(|(_, word)| word.starts_with(char::is_numeric) || is_general(word))
    }

    /// Whether one of the next `reach` words is one of `choices`.
    pub fn goes_on_with(&self, choices: &[&str], reach: usize) -> bool {
        words(self.after).take(reach).any(|(_, word)| is_any(word, choices))
    }
}
