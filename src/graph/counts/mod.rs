//! What each stated number counts, and how surely it means them all.

mod claim;
mod owner;

use super::Certainty;
use super::Graph;
use super::groups::{Group, Owner, Thing};
use crate::english::counts::Phrase;
use crate::summary::counts::Count;
use crate::syntax::{Sentence, Span};
use crate::workspace::File;

/// A number that counts one of the library's groups.
#[derive(Debug, Clone)]
pub struct Counted<'a> {
    /// Only the number, in digits or in words.
    pub span: Span,
    pub value: usize,
    pub thing: Thing,
    pub owner: Owner,
    pub group: &'a Group,
    /// By wording and place. The stance is read apart, with [`Graph::stance`].
    pub certainty: Certainty,
    /// Whether the text is true once this number is, with nothing beside it left to correct.
    pub is_closed: bool,
    /// Other sizes that the text may fairly mean, such as that of the whole library.
    also: Vec<usize>,
    /// The noun, if it follows the number and so must agree with it.
    noun: Option<Span>,
}

impl Counted<'_> {
    /// Whether it is right by some fair way of counting.
    pub fn is_true(&self) -> bool {
        let sizes = &self.group.sizes;
        // Any number between two ways of counting hooks is a third.
        let is_between = self.thing == Thing::Hook
            && sizes.iter().any(|size| *size < self.value)
            && sizes.iter().any(|size| *size > self.value);
        is_between || sizes.contains(&self.value) || self.also.contains(&self.value)
    }

    /// The edits that make it say `value`, in its own style and with its noun in agreement.
    pub fn edits(&self, file: &File, value: usize) -> Vec<(Span, String)> {
        let number = crate::english::numbers::respell(file.doc.slice(&self.span), value);
        let agreement = self.noun.as_ref().and_then(|noun| match (self.value == 1, value == 1) {
            (false, true) => Some((noun.end - 1..noun.end, String::new())),
            (true, false) => Some((noun.end..noun.end, "s".into())),
            _ => None,
        });
        std::iter::once((self.span.clone(), number)).chain(agreement).collect()
    }
}

impl Graph<'_> {
    /// The counts in `file` that are of one of the library's groups, true or not, in order. Parts,
    /// limits and guesses are not among them.
    pub fn counts(&self, file: &File) -> Vec<Counted<'_>> {
        let counts = self.library.summary(file).counts(file).iter();
        let resolve = |count: &Count| {
            let sentence = file.doc.sentence_at(count.span.start);
            let phrase = Phrase::new(&sentence, &count.phrase);
            claim::resolve(&Place { graph: self, file, count, sentence: &sentence, phrase })
        };
        counts.filter_map(resolve).collect()
    }

    /// Whether any of [`Self::counts`] is untrue. The answer outlasts the file's release.
    pub fn has_untrue_counts(&self, file: &File) -> bool {
        let is_any = || self.counts(file).iter().any(|count| !count.is_true());
        *self.known.has_untrue_counts[file.id.0].get_or_init(is_any)
    }
}

/// One count and the text around it.
struct Place<'g, 'l, 's> {
    graph: &'g Graph<'l>,
    file: &'s File,
    count: &'s Count,
    sentence: &'s Sentence<'s>,
    phrase: Phrase<'s>,
}
