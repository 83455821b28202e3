//! The names of the phases and of their skills, and how to spot one in the text.

use rustc_hash::FxHashMap;

use crate::english::opens_with;
use crate::english::phases::{AND, spoken};
use crate::graph::Library;
use crate::syntax::Token;
use crate::wording::words;

/// The most tokens that a name can have.
const LONGEST: usize = 14;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Named {
    Phase(i32),
    Skill(usize),
}

/// Names by their words, so that case, punctuation and "and" for "&" make no difference.
pub(super) struct Names {
    whole: FxHashMap<Box<str>, Vec<Named>>,
    phase_words: Vec<(i32, Vec<String>)>,
}

/// A name found in the text.
pub(super) struct Found<'a> {
    pub named: &'a [Named],
    /// A name of one word is often just a word.
    pub is_distinct: bool,
    /// The tokens on the far side of the name.
    pub beyond: &'a [Token<'a>],
}

impl Found<'_> {
    pub fn is_phase(&self) -> bool {
        matches!(self.named[0], Named::Phase(_))
    }
}

fn key<'a>(words: impl Iterator<Item = &'a str>) -> Vec<String> {
    words.filter(|word| !AND.is(word)).map(str::to_lowercase).collect()
}

fn key_of(text: &str) -> Vec<String> {
    key(words(text).map(|(_, word)| word))
}

impl Names {
    pub fn new(library: &Library) -> Self {
        let phases = library.phases.all.iter();
        let phase_words: Vec<_> =
            phases.filter_map(|it| Some((it.number, key_of(it.name.as_ref()?)))).collect();
        let skills = library.skills.iter().enumerate().filter(|(_, skill)| skill.phase.is_some());
        let skills = skills.flat_map(|(index, it)| {
            [&it.id, &it.slug].map(|name| (key_of(name), Named::Skill(index)))
        });
        let mut whole: FxHashMap<_, Vec<Named>> = FxHashMap::default();
        for (name, named) in phase_words
            .iter()
            .map(|(number, name)| (name.clone(), Named::Phase(*number)))
            .chain(skills)
        {
            let known = whole.entry(name.join(" ").into()).or_insert_with(|| vec![named]);
            known.extend((known.last() != Some(&named)).then_some(named));
        }
        Self { whole, phase_words }
    }

    /// The longest name that `tokens` start with.
    pub fn starting<'a>(&'a self, tokens: &'a [Token<'a>]) -> Option<Found<'a>> {
        let (mut name, mut found) = (Vec::new(), None);
        for (at, token) in tokens.iter().enumerate().take(LONGEST).filter(|(_, it)| is_telling(it))
        {
            name.extend(key_of(token.text));
            found = self.get(&name, &tokens[at + 1..]).or(found);
        }
        found
    }

    /// The longest name that `tokens` end with.
    pub fn ending<'a>(&'a self, tokens: &'a [Token<'a>]) -> Option<Found<'a>> {
        let (mut name, mut found) = (Vec::new(), None);
        for (at, token) in
            tokens.iter().enumerate().rev().take(LONGEST).filter(|(_, it)| is_telling(it))
        {
            name.splice(..0, key_of(token.text));
            found = self.get(&name, &tokens[..at]).or(found);
        }
        found
    }

    /// The name that a table cell holds and nothing else, linked or not.
    pub fn exactly(&self, cell: &str) -> Option<Found<'_>> {
        self.get(&key_of(cell.split("](").next().filter(|label| label.len() <= 200)?), &[])
    }

    fn get<'a>(&'a self, name: &[String], beyond: &'a [Token<'a>]) -> Option<Found<'a>> {
        let named = self.whole.get(&*name.join(" ")).filter(|_| !name.is_empty())?;
        Some(Found { named, is_distinct: name.len() > 1, beyond })
    }

    /// The phases whose names hold every word of `label`.
    pub fn shortened(&self, label: &[Token]) -> Vec<Named> {
        let wanted = key(spoken(label));
        let phases = self.phase_words.iter().filter(|_| !wanted.is_empty());
        let fits = phases.filter(|(_, name)| wanted.iter().all(|word| name.contains(word)));
        fits.map(|(number, _)| Named::Phase(*number)).collect()
    }

    /// Whether the start of `title` shares a word with the name of phase `number`.
    pub fn echoes(&self, number: i32, title: &[Token]) -> bool {
        let name = self.phase_words.iter().find(|(phase, _)| *phase == number);
        let mut title = key(spoken(title).take(6)).into_iter();
        name.is_some_and(|(_, name)| title.any(|word| word.len() > 2 && name.contains(&word)))
    }
}

fn is_telling(token: &Token) -> bool {
    !token.is_mark() && !AND.is(token.text)
}

/// What follows a number if it is set off as a label: "Phase 2: X", "Phase 2 (X)", "Phase 2 — X".
pub(super) fn label_after<'t, 'a>(after: &'t [Token<'a>]) -> Option<&'t [Token<'a>]> {
    let is_set_off = after.first()?.is_any(&[":", "(", "—", "–", "-", "--", "·", "|"]);
    let line_break = || ["< br >", "< br / >"].into_iter().find(|tag| opens_with(after, tag));
    let rest = &after[if is_set_off { 1 } else { line_break()?.split(' ').count() }..];
    Some(&rest[rest.iter().take_while(|token| token.is_any(&["\"", "-"])).count()..])
}

/// Whether a name stops here, and is not the start of a longer title.
pub(super) fn stops(beyond: &[Token]) -> bool {
    beyond.first().is_none_or(|next| next.is_mark() && !next.is_any(&["&", "+", "'"]))
}
