//! The names of the phases and of their skills, and how to spot one in the text.

use rustc_hash::FxHashMap;

use crate::graph::Library;
use crate::wording::{is_any, offset_in, words};

/// The most words that a name can have.
const LONGEST: usize = 10;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Named {
    Phase(i32),
    Skill(usize),
}

/// Names by their words, so that case, punctuation and "and" for "&" make no difference.
pub(super) struct Names {
    whole: FxHashMap<String, Vec<Named>>,
    phase_words: Vec<(i32, Vec<String>)>,
}

/// A name found in the text.
pub(super) struct Found<'a> {
    pub named: &'a [Named],
    /// A name of one word is often just a word.
    pub is_distinct: bool,
    /// The text on the far side of the name.
    pub beyond: &'a str,
}

impl Found<'_> {
    pub fn is_phase(&self) -> bool {
        matches!(self.named[0], Named::Phase(_))
    }
}

fn significant(text: &str) -> impl DoubleEndedIterator<Item = &str> {
    words(text).map(|(_, word)| word).filter(|word| !is_any(word, &["and"]))
}

fn key<'a>(words: impl IntoIterator<Item = &'a str>) -> String {
    words.into_iter().collect::<Vec<_>>().join(" ").to_lowercase()
}

impl Names {
    pub fn new(library: &Library) -> Self {
        let mut whole: FxHashMap<String, Vec<Named>> = FxHashMap::default();
        let mut add = |name: &str, named| {
            let known = whole.entry(key(significant(name))).or_default();
            if known.last() != Some(&named) {
                known.push(named);
            }
        };
        let mut phase_words = Vec::new();
        for (number, name) in
            library.phases.all.iter().filter_map(|phase| Some((phase.number, phase.name.as_ref()?)))
        {
            add(name, Named::Phase(number));
            phase_words.push((number, significant(name).map(str::to_lowercase).collect()));
        }
        for (index, skill) in
            library.skills.iter().enumerate().filter(|(_, skill)| skill.phase.is_some())
        {
            add(&skill.id, Named::Skill(index));
            add(&skill.slug, Named::Skill(index));
        }
        Self { whole, phase_words }
    }

    /// The longest name that `text` starts with.
    pub fn starting<'a>(&'a self, text: &'a str) -> Option<Found<'a>> {
        let parts: Vec<&str> = significant(text).take(LONGEST).collect();
        (1..=parts.len()).rev().find_map(|count| {
            let (named, last) =
                (self.whole.get(&key(parts[..count].iter().copied()))?, parts[count - 1]);
            Some(Found {
                named,
                is_distinct: count > 1,
                beyond: &text[offset_in(text, last) + last.len()..],
            })
        })
    }

    /// The longest name that `text` ends with.
    pub fn ending<'a>(&'a self, text: &'a str) -> Option<Found<'a>> {
        let parts: Vec<&str> = significant(text).rev().take(LONGEST).collect();
        (1..=parts.len()).rev().find_map(|count| {
            let named = self.whole.get(&key(parts[..count].iter().rev().copied()))?;
            Some(Found {
                named,
                is_distinct: count > 1,
                beyond: &text[..offset_in(text, parts[count - 1])],
            })
        })
    }

    /// The name that a table cell holds and nothing else, linked or not.
    pub fn exactly<'a>(&'a self, cell: &'a str) -> Option<Found<'a>> {
        let label = cell.split("](").next()?;
        self.starting(label).filter(|found| words(found.beyond).next().is_none())
    }

    /// The phases whose names hold every word of `label`.
    pub fn shortened(&self, label: &str) -> Vec<Named> {
        let wanted: Vec<String> = significant(label).map(str::to_lowercase).collect();
        let fits = self.phase_words.iter().filter(|(_, name)| {
            !wanted.is_empty() && wanted.iter().all(|word| name.contains(word))
        });
        fits.map(|(number, _)| Named::Phase(*number)).collect()
    }

    /// Whether the start of `title` shares a word with the name of phase `number`.
    pub fn echoes(&self, number: i32, title: &str) -> bool {
        let name = self.phase_words.iter().find(|(phase, _)| *phase == number);
        let mut title = significant(title).take(5).map(str::to_lowercase);
        name.is_some_and(|(_, name)| title.any(|word| word.len() > 2 && name.contains(&word)))
    }
}

/// What follows a number if it is set off as a label: "Phase 2: X", "Phase 2 (X)", "Phase 2 — X".
pub(super) fn label_after(after: &str) -> Option<&str> {
    let rest = after.trim_start_matches([' ', '*', '_', '`', ']']);
    // Only a bracket carries a label over the end of a line.
    let rest = Some(rest.trim_start()).filter(|next| next.starts_with('(')).unwrap_or(rest);
    let rest = rest
        .strip_prefix([':', '(', '—', '–', '-', '·', '|'])
        .or_else(|| ["<br/>", "<br>"].iter().find_map(|mark| rest.strip_prefix(mark)))?;
    Some(rest.trim_start_matches([' ', '*', '_', '"', '-']))
}

/// Whether a name stops here, and is not the start of a longer title.
pub(super) fn stops(beyond: &str) -> bool {
    let next = beyond.trim_start_matches(['*', '_', '`']);
    !next.starts_with(['-', '/', '\''])
        && !next
            .trim_start_matches(' ')
            .starts_with(|c: char| c.is_alphanumeric() || matches!(c, '&' | '+'))
}

/// The label of the link that `text` ends with, or else all of it.
pub(super) fn link_label(text: &str) -> &str {
    text.strip_suffix(')').and_then(|link| link.rsplit_once("](")).map_or(text, |(label, _)| label)
}
