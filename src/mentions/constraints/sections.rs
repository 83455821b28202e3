//! What the headings above a passage say about it.

use super::language::{self, Force};
use super::sentences;
use crate::document::{Document, Heading, Span};
use crate::wording::pattern;

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub(super) enum Mood {
    #[default]
    Plain,
    /// An overview or the like, where "requires" and "only" describe.
    Descriptive,
    /// Everything in it is a rule.
    Rules,
    /// Its heading forbids or requires what stands under it.
    Governed,
}

#[derive(Debug, Clone, Default)]
pub struct Section {
    pub(super) mood: Mood,
    /// The heading that sets a mood of rules.
    ruling: Option<Span>,
    /// The headings that narrow it: those below `ruling`, or a condition such as "When offline".
    narrowing: Vec<Span>,
}

pattern!(
    DESCRIPTIVE = r"^(?:key |the )?(?:overview|purpose|background|context|about|introduction|summary|why|rationale|capabilit|questions|when to use|examples?|produces|outputs?|deliverables|evaluation|related|references|see also)"
);
pattern!(STEP = r"^(?:x\b|[0-9]+[.):] )");
pattern!(CONDITION = r"^(?:if|unless|while|during|before|after|for|on|in|when) ");
pattern!(
    /// A heading that only points at the rules below it.
    POINTER = r"^(?:what|when|things|how|why|where)\b|:$|^[^ ]+$|\b(?:never|not|n't|ts|always|avoid|must|do|these|this|following|list|rules?|haves?|actions|items|allowed|permitted|go|exceptions)\W*$"
);

impl Section {
    pub(super) fn at(doc: &Document, offset: usize) -> Self {
        let markdown = doc.markdown();
        let title = markdown.headings.first().filter(|first| first.level == 1);
        let is_about_it = |heading: &&Heading| {
            !heading.span.contains(&offset) && title.is_none_or(|title| title.span != heading.span)
        };
        let mut section = Self::default();
        let (mut below, mut conditions) = (Vec::new(), Vec::new());
        for heading in markdown.headings_over(offset).filter(is_about_it) {
            let Some(label) = sentences(doc.slice(&heading.text), false).next_back() else {
                continue;
            };
            section.mood = mood(label);
            match section.mood {
                Mood::Rules | Mood::Governed => {
                    return Self { ruling: Some(doc.span_of(label)), narrowing: below, ..section };
                }
                Mood::Descriptive => break,
                Mood::Plain if CONDITION.is_match(&language::plain(label)) => {
                    conditions.insert(0, doc.span_of(label));
                }
                Mood::Plain => {}
            }
            if !is_rule(label) {
                below.insert(0, doc.span_of(label));
            }
        }
        Self { narrowing: conditions, ..section }
    }

    /// The headings that a constraint needs beside it. One that `stands_alone` needs no negation
    /// from above, and one that `is_mute` has no meaning without even a neutral heading.
    pub(super) fn leads(&self, stands_alone: bool, is_mute: bool) -> Vec<Span> {
        let is_needed = !stands_alone && (self.mood == Mood::Governed || is_mute);
        let ruling = self.ruling.iter().filter(|_| is_needed);
        ruling.chain(&self.narrowing).cloned().collect()
    }

    /// Every choice of headings that `leads` can make.
    pub fn possible_leads(&self) -> [Vec<Span>; 2] {
        [self.leads(true, false), self.leads(false, true)]
    }
}

/// Whether a heading is itself a rule, as "Never guess an id" is.
pub(super) fn is_rule(heading: &str) -> bool {
    let text = language::plain(heading);
    let text = STEP.replace(&text, "");
    let text = text.trim_start_matches([':', ' ']);
    !POINTER.is_match(text) && language::of(text, true) == Force::Firm
}

fn mood(heading: &str) -> Mood {
    let text = language::plain(heading);
    let length = text.split(' ').count();
    if is_rule(heading) || text.starts_with("x") && STEP.is_match(&text) {
        Mood::Plain
    } else if length <= 8 && language::governs(heading) {
        Mood::Governed
    } else if length <= 5 && language::announces_rules(heading) {
        Mood::Rules
    } else if DESCRIPTIVE.is_match(&text) {
        Mood::Descriptive
    } else {
        Mood::Plain
    }
}
