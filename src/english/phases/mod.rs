//! The words around a library's phases, its skills' ids and its contracts.

mod speaker;
mod vocabulary;

pub use speaker::{Claim, introduces_itself, speaker};
pub use vocabulary::*;

use crate::syntax::Token;
use crate::wording::{pattern, words};

/// Choices parted by `|`, in any letter case. A choice of several tokens has spaces between them.
#[derive(Clone, Copy)]
pub struct Words(&'static str);

impl Words {
    pub fn is(self, word: &str) -> bool {
        self.0.split('|').any(|choice| word.eq_ignore_ascii_case(choice))
    }

    pub fn in_text(self, text: &str) -> bool {
        words(text).any(|(_, word)| self.is(word))
    }

    pub fn among(self, tokens: &[Token]) -> bool {
        spoken(tokens).any(|word| self.is(word))
    }

    /// What follows the first choice that `tokens` open with.
    pub fn opening<'t, 'a>(self, tokens: &'t [Token<'a>]) -> Option<&'t [Token<'a>]> {
        let found = self.0.split('|').find(|choice| super::opens_with(tokens, choice))?;
        Some(&tokens[found.split(' ').count()..])
    }

    /// What precedes the first choice that `tokens` end with.
    pub fn ending<'t, 'a>(self, tokens: &'t [Token<'a>]) -> Option<&'t [Token<'a>]> {
        let found = self.0.split('|').find(|choice| super::ends_with(tokens, choice))?;
        Some(&tokens[..tokens.len() - found.split(' ').count()])
    }
}

/// The runs of letters and digits in `tokens`.
pub fn spoken<'a>(tokens: &[Token<'a>]) -> impl DoubleEndedIterator<Item = &'a str> + Clone {
    tokens.iter().flat_map(|token| words(token.text)).map(|(_, word)| word)
}

/// `tokens` as one line for a pattern, with a space after each word.
pub fn plain(tokens: &[Token]) -> String {
    let mut text = String::new();
    for token in tokens {
        if token.is_any(&[",", ".", ":", ";", ")", "'"]) && text.ends_with(' ') {
            text.pop();
        }
        text.extend([token.text, if token.is_any(&["(", "'"]) { "" } else { " " }]);
    }
    text
}

pattern!(
    OWNER = r#"(?i-u)\b(?:(?:client|customer|vendor|sponsor|user|partner|supplier|company|team|project|program|programme)(?:'s |s')|(?:their|his|her) )(?:[a-z]+ )?(?u:["“] |')?$|\bv\d+(?:'s|:)? $"#
);
pattern!(
    OWNED = r"(?i-u)^(?:of (?:their|an?|the [a-z]+'s)|\(?(?:weeks?|months?|days?|Q[1-4])|clinical|trials?|study|rollout|power)\b"
);

/// Whether a phase is one of somebody's plan: "the client's Phase 2", "Phase 2 (weeks 5-8)". A skill
/// that speaks of its own role may well belong to a team.
pub fn is_owned(before: &[Token], after: &[Token], is_own_role: impl Fn() -> bool) -> bool {
    let lead = plain(&before[before.len().saturating_sub(6)..]);
    OWNER.find(&lead).is_some_and(|owner| !(EMPLOYERS.in_text(owner.as_str()) && is_own_role()))
        || OWNED.is_match(&plain(&after[..after.len().min(6)])) && !is_own_role()
}

pattern!(
    JOINT =
        r"^(?:\([^()]*\) )?(?:→|⟶|➜|➔|⇒|-+>|=>|(?:back |over |off |on |a?round )?(?:to|TO|into)) $"
);
pattern!(
    HANDING =
        r"(?-u)^[\w ,']*\b(?:hands?|pass|passes|delivers?|sends?|gives?|signs)\b[\w ']*\bto $"
);

/// Whether `gap`, between two phases, leads from one to the other: by an arrow or "to", or else by a
/// verb of handing over.
pub fn leads_on(gap: &[Token]) -> (bool, bool) {
    let gap = plain(gap).replace("- ", "-");
    (JOINT.is_match(&gap), HANDING.is_match(&gap))
}

pattern!(
    PASSIVE = r"(?i)^(?:- )?(?:(?:it|this contract|the contract) is )?(?:[a-z]+ (?:by|in) phase (?:− )?-?[0-9]+(?: \([^()]*\))?,? (?:and )?)?(produced|written|issued|sent|emitted|authored|consumed|read|received|accepted) (?:by|in) $|(?-u:\b)(?:the|its) (sender|producer|author|recipient|receiver|consumer) is $"
);
pattern!(
    ACTIVE = r"(?i-u)^(produces|writes|issues|sends|emits|consumes|reads|receives|accepts) (?:it|this contract)\b"
);
pattern!(WRITING = r"(?i-u)^(?:produc|writ|issu|sen|emit|author)");

/// 0 if the clause says that the phase writes the contract, 1 if that it reads it. With another
/// subject, it is about one part of the contract.
pub fn described_side(before: &[Token], after: &[Token]) -> Option<usize> {
    let (lead, rest) = (plain(before), plain(after));
    let is_subject = || spoken(before).next().is_none() || Words("it|contract").among(before);
    let found =
        PASSIVE.captures(&lead).or_else(|| ACTIVE.captures(&rest).filter(|_| is_subject()))?;
    Some(usize::from(!WRITING.is_match(found.get(1).or(found.get(2))?.as_str())))
}

/// 0 for a label such as "From" or `from_phase`, 1 for "To".
pub fn side(label: &str) -> Option<usize> {
    let mut telling = words(label).filter(|(_, word)| !Words("phase|by|in").is(word));
    let (_, word) = telling.next().filter(|_| telling.next().is_none())?;
    [FROM, TO].iter().position(|side| side.is(word.strip_suffix("Phase").unwrap_or(word)))
}

/// Nothing, a label such as "Handoff:", or "This contract hands".
pub fn introduces_own_pair(clause: &[Token]) -> bool {
    match spoken(clause).count() {
        0 => true,
        1..=2 if PAIR_LABELS.among(clause) => true,
        1..=6 => Words("this").among(clause) && CONTRACT.among(clause),
        _ => false,
    }
}

/// Whether a heading is about another skill: "Inputs" and "Builds on" are, "What goes on record" is not.
pub fn is_about_another(heading: &str) -> bool {
    let last = words(heading).next_back().map(|(at, _)| at);
    words(heading).any(|(at, word)| {
        let is_passing = Words("on|for|by").is(word) && Some(at) != last;
        OTHER_RECORDS.is(word) && !is_passing || Words("hand").is(word)
    })
}
