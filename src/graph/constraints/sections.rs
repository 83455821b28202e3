//! What the headings above a passage say about it.

use super::language;
use super::sentences;
use crate::syntax::{Document, Heading, Span};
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
    /// Its heading is a rule, which a list under it may complete.
    Headed,
}

#[derive(Debug, Clone, Default)]
pub struct Section {
    pub(super) mood: Mood,
    /// The heading that sets a mood of rules, or else the nearest.
    ruling: Option<Span>,
    /// The headings that narrow it: those below `ruling`, a step, or a condition such as "When offline".
    narrowing: Vec<Span>,
}

pattern!(
    DESCRIPTIVE = r"^(?:key |the )?(?:overview|purpose|background|context|about|introduction|summary|why|rationale|capabilit|questions|when to use|examples?|produces|outputs?|deliverables|evaluation|related|references|see also)"
);
pattern!(STEP = r"(?i)^(?:(?:step|phase|stage) +[0-9][0-9a-z.]*|[0-9]+[.)])[ :.—–-]+");
pattern!(CONDITION = r"^(?:if|unless|while|during|before|after|for|on|in|when) ");
pattern!(
    RULE = r"^(?:never|do not|don't|always) [a-z]|[a-z] (?:must|shall|may not|is forbidden|are forbidden)\b"
);
pattern!(
    GENERIC = r"^$|^when this skill|^(?:role|prompt|role prompt|instructions|steps|notes|process|workflow|procedure)$"
);
pattern!(
    /// A heading that only points at the rules below it.
    POINTER = r"^(?:what|things|how|why)\b|:$|\b(?:never|not|always|avoid|must|do|these|this|following|list|rules?|allowed|permitted)\W*$"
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
                Mood::Rules | Mood::Governed | Mood::Headed => {
                    return Self { ruling: Some(doc.span_of(label)), narrowing: below, ..section };
                }
                Mood::Descriptive => break,
                Mood::Plain => {}
            }
            let name = &label[STEP.find(label).map_or(0, |number| number.end())..];
            let span = doc.span_of(name);
            // "Never add behaviour" under a step called "Tidy up" holds for that step only.
            let is_step =
                below.is_empty() && heading.parent.is_some_and(|it| it > 0 || title.is_none());
            let text = language::plain(name);
            if !GENERIC.is_match(&text) && (is_step || CONDITION.is_match(&text)) {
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

/// Whether a heading is itself a rule, as "Never guess an id" is.
pub(super) fn is_rule(heading: &str) -> bool {
    let text = language::plain(&STEP.replace(heading, ""));
    RULE.is_match(&text) && !POINTER.is_match(&text)
}

fn mood(heading: &str) -> Mood {
    let text = language::plain(heading);
    let length = text.split(' ').count();
    if is_rule(heading) {
        Mood::Headed
    } else if heading.starts_with(char::is_alphabetic) && STEP.is_match(heading) {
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
