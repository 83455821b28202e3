//! What a heading says of the text under it.

use super::{announces_rules, governs, plain};
use crate::wording::pattern;

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub enum Mood {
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

pattern!(
    DESCRIPTIVE = r"^(?:key |the )?(?:overview|purpose|background|context|about|introduction|summary|why|rationale|capabilit|questions|when to use|examples?|produces|outputs?|deliverables|evaluation|related|references|see also|role\b|persona\b)"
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

pattern!(PERSONA = r"^(?:you are|you're|act as) (?:an?|the) ");

/// Whether a heading is itself a rule, as "Never guess an id" is.
pub fn is_rule_heading(heading: &str) -> bool {
    let text = plain(&STEP.replace(heading, ""));
    RULE.is_match(&text) && !POINTER.is_match(&text)
}

pub fn mood(heading: &str) -> Mood {
    let text = plain(heading);
    let length = text.split(' ').count();
    if is_rule_heading(heading) {
        Mood::Headed
    } else if heading.starts_with(char::is_alphabetic) && STEP.is_match(heading) {
        Mood::Plain
    } else if length <= 8 && governs(heading) {
        Mood::Governed
    } else if length <= 5 && announces_rules(heading) {
        Mood::Rules
    } else if DESCRIPTIVE.is_match(&text) {
        Mood::Descriptive
    } else {
        Mood::Plain
    }
}

/// "Thin" of "Step 2: Thin".
pub fn without_step(heading: &str) -> &str {
    &heading[STEP.find(heading).map_or(0, |number| number.end())..]
}

/// Whether the rules under a heading hold only for its step or its condition.
pub fn narrows(heading: &str, is_step: bool) -> bool {
    let text = plain(heading);
    !GENERIC.is_match(&text) && (is_step || CONDITION.is_match(&text))
}

/// Whether a paragraph casts the reader in a role, so that what follows describes a character.
pub fn is_persona(paragraph: &str) -> bool {
    PERSONA.is_match(&plain(&paragraph[..paragraph.floor_char_boundary(40)]))
}
