//! What the headings above a passage say about it.

use super::sentences;
use crate::english::constraints::{Mood, mood, narrows, without_step};
use crate::syntax::{Document, Heading, Span};

#[derive(Debug, Clone, Default)]
pub struct Section {
    pub(super) mood: Mood,
    /// The heading that sets a mood of rules, or else the nearest.
    ruling: Option<Span>,
    /// The headings that narrow it: those below `ruling`, a step, or a condition such as "When offline".
    narrowing: Vec<Span>,
}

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
            let Some(label) = sentences(doc.slice(&heading.text), false).pop() else {
                continue;
            };
            section.mood = mood(label);
            match section.mood {
                Mood::Rules | Mood::Governed | Mood::Headed => {
                    return Self { ruling: Some(doc.span_of(label)), narrowing: below, ..section };
                }
                Mood::Descriptive => break,
                Mood::Plain => {}
            }
            let name = without_step(label);
            let span = doc.span_of(name);
            // "Never add behaviour" under a step called "Tidy up" holds for that step only.
            let is_step =
                below.is_empty() && heading.parent.is_some_and(|it| it > 0 || title.is_none());
            if narrows(name, is_step) {
                conditions.insert(0, span.clone());
            }
            below.insert(0, span);
        }
        let ruling = below.pop().filter(|nearest| !conditions.contains(nearest));
        Self { ruling, narrowing: conditions, ..section }
    }

    /// The headings that narrow a constraint here, with or without the one that makes it a rule.
    pub fn leads(&self, with_ruling: bool) -> Vec<Span> {
        self.ruling.iter().filter(|_| with_ruling).chain(&self.narrowing).cloned().collect()
    }

    /// Whether a passage here is a constraint whatever it says.
    pub(super) fn rules_over(&self, is_listed: bool) -> bool {
        matches!(self.mood, Mood::Rules | Mood::Governed) || self.mood == Mood::Headed && is_listed
    }
}
