//! How English states a number of things, and whether it means all there are.

mod announcing;
mod phrase;
mod words;

pub use announcing::{announced, bracketed, is_sum_header, is_total_label};
pub use phrase::{Claim, Phrase, Whole};
pub use words::{
    is_attic, is_continued, is_council, is_general, is_index_name, is_neutral, is_retiring,
    is_selection, is_tally_word, is_version_label, may_qualify, names_by_number,
};

use super::names::Noun;

/// What a library is made of, and so can be counted.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub enum Thing {
    Skill,
    Agent,
    Command,
    Hook,
    Plugin,
    Phase,
}

impl Thing {
    pub const ALL: [Self; 6] =
        [Self::Skill, Self::Agent, Self::Command, Self::Hook, Self::Plugin, Self::Phase];

    pub fn name(self) -> &'static str {
        match self {
            Self::Skill => "skill",
            Self::Agent => "agent",
            Self::Command => "command",
            Self::Hook => "hook",
            Self::Plugin => "plugin",
            Self::Phase => "phase",
        }
    }

    /// The noun that `word` is, and whether in the plural.
    pub fn of(word: &str) -> Option<(Self, bool)> {
        let singular = word.strip_suffix(['s', 'S']).unwrap_or(word);
        let stem = match singular.to_ascii_lowercase().as_str() {
            "subagent" | "sub-agent" => "agent",
            "slash-command" => "command",
            _ => singular,
        };
        let noun = Self::ALL.into_iter().find(|noun| stem.eq_ignore_ascii_case(noun.name()))?;
        Some((noun, singular.len() < word.len()))
    }

    /// The noun of a header or key that says nothing else: "# Skills", `skill_count`.
    pub fn titled(title: &str) -> Option<Self> {
        let words = || crate::wording::words(title).map(|(_, word)| word);
        let mut others = words().filter(|word| !is_tally_word(word));
        let (noun, is_plural) = Self::of(others.next()?)?;
        let is_counted = is_plural || words().any(|word| word.eq_ignore_ascii_case("count"));
        (is_counted && others.next().is_none()).then_some(noun)
    }
}

impl From<Noun> for Thing {
    fn from(noun: Noun) -> Self {
        match noun {
            Noun::Skill => Self::Skill,
            Noun::Agent => Self::Agent,
            Noun::Command => Self::Command,
            Noun::Plugin => Self::Plugin,
        }
    }
}
