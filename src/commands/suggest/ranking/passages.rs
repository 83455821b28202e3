//! Sorts a library's text by the skill that it speaks for, and by how directly.
//!
//! A skill that says "not for invoices: use billing-run" is no evidence for itself on invoices,
//! but is good evidence for the other.

use std::borrow::Cow;

use indexmap::IndexMap;

use crate::graph::registry::{Registry, is_suggestible, listed};
use crate::graph::{Library, Skill};
use crate::syntax::{Document, Heading, Span};
use crate::wording::{is_any, offset_in, pattern, words};
use crate::workspace::Kind;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Field {
    Name,
    Description,
    Keywords,
    /// What other skills send to this one.
    Referral,
    Heading,
    Body,
    Bundled,
}

pub struct Passage<'a> {
    /// Whose it is.
    pub skill: &'a str,
    pub field: Field,
    pub text: Cow<'a, str>,
}

pattern!(
    EXCLUSION = r"(?i-u)\b(?:(?:do not|don't|never|not to|not) (?:use|trigger|invoke|activate|for)|skip (?:when|if|for)|out of scope)\b"
);

/// The words that send the reader to the skill named next.
const REFERRING: &[&str] = &["use", "see", "try", "prefer", "unlike", "distinct"];

/// The skills to index. Of two with one name, the first.
pub fn candidates(library: &Library) -> IndexMap<&str, &Skill> {
    let mut skills = IndexMap::new();
    for skill in library.skills.iter().filter(|skill| is_suggestible(library.file(skill.file))) {
        skills.entry(skill.id.as_str()).or_insert(skill);
    }
    skills
}

/// The passages in the files of `skill` and in its entry of the registry.
pub fn of<'a>(library: &'a Library, registry: &'a Registry, skill: &'a Skill) -> Vec<Passage<'a>> {
    let file = library.file(skill.file);
    let mut sorter = Sorter::of_listing(library, skill);
    for tag in ["triggers", "tags"].iter().flat_map(|key| listed(file, key, &[',', '\n'])) {
        sorter.own(Field::Keywords, tag);
    }
    let mut names = [&skill.id].into_iter().chain(&skill.name);
    if let Some(entry) = names.find_map(|name| registry.skills.get(name)) {
        let adds_to_name = |keyword: &&String| crate::wording::slug(keyword) != skill.slug;
        for keyword in entry.keywords.iter().filter(adds_to_name) {
            sorter.own(Field::Keywords, keyword.as_str());
        }
        if entry.description != skill.description {
            sorter.description(&entry.description);
        }
    }
    sorter.body(&file.doc);
    sorter.passages
}

/// What the listing says that `skill` is for: its name and description, less what it is not for.
pub fn claim(library: &Library, skill: &Skill) -> String {
    let passages = Sorter::of_listing(library, skill).passages;
    let described = passages.iter().filter(|passage| passage.field == Field::Description);
    let words = described.flat_map(|passage| passage.text.split_whitespace());
    format!("{}: {}", skill.slug.replace(['-', '_'], " "), words.collect::<Vec<_>>().join(" "))
}

/// Its tags, and the registry's keywords for it.
pub fn keywords(library: &Library, registry: &Registry, skill: &Skill) -> Vec<String> {
    let own = of(library, registry, skill).into_iter().filter(|it| it.field == Field::Keywords);
    own.map(|passage| passage.text.into_owned()).collect()
}

/// Whether the section under `heading` says what its skill is not for.
pub fn excludes(doc: &Document, heading: &Heading) -> bool {
    heading.level > 1 && EXCLUSION.is_match(doc.slice(&heading.text))
}

/// The other Markdown in the skills' folders.
pub fn bundled(library: &Library) -> impl Iterator<Item = Passage<'_>> {
    let files = library.files.iter().filter(|file| file.kind == Kind::Bundled && !file.is_record());
    files.filter_map(|file| {
        let skill = &library.skill_of(file)?.id;
        Some(Passage { skill, field: Field::Bundled, text: file.doc.text.as_str().into() })
    })
}

struct Sorter<'a> {
    library: &'a Library,
    skill: &'a Skill,
    passages: Vec<Passage<'a>>,
}

impl<'a> Sorter<'a> {
    fn of_listing(library: &'a Library, skill: &'a Skill) -> Self {
        let mut sorter = Self { library, skill, passages: Vec::new() };
        let when = library.file(skill.file).doc.field("when_to_use").and_then(|node| node.text());
        sorter.own(Field::Name, skill.slug.as_str());
        sorter.description(&skill.description);
        sorter.description(when.unwrap_or(""));
        sorter
    }

    fn own(&mut self, field: Field, text: impl Into<Cow<'a, str>>) {
        self.passages.push(Passage { skill: &self.skill.id, field, text: text.into() });
    }

    fn description(&mut self, text: &'a str) {
        for clause in clauses(text) {
            let start = match EXCLUSION.find(clause) {
                Some(exclusion) => exclusion.start(),
                None if self.sends_elsewhere(clause) => 0,
                None => clause.len(),
            };
            self.own(Field::Description, &clause[..start]);
            self.refer(&clause[start..]);
        }
    }

    fn body(&mut self, doc: &'a Document) {
        let mut done = doc.frontmatter().body_start;
        for heading in &doc.markdown().headings {
            if heading.span.start < done {
                continue;
            }
            self.own(Field::Body, &doc.text[done..heading.span.start]);
            let excludes = excludes(doc, heading);
            let taken: &Span = if excludes { &heading.section } else { &heading.span };
            if excludes {
                doc.slice(taken).lines().for_each(|line| self.refer(line));
            } else {
                self.own(Field::Heading, doc.slice(&heading.text));
            }
            done = taken.end;
        }
        self.own(Field::Body, &doc.text[done..]);
    }

    /// Whether `clause` reads like "for X, use other-skill" or "distinct from other-skill".
    fn sends_elsewhere(&self, clause: &'a str) -> bool {
        self.others_in(clause).any(|(name, _)| {
            let before = words(&clause[..name.start]).rev().take(2);
            before.map(|(_, word)| word).any(|word| is_any(word, REFERRING))
        })
    }

    /// Gives each skill named in `text` the words that lead up to its name, or else those after it.
    fn refer(&mut self, text: &'a str) {
        let mut start = 0;
        for (name, skill) in self.others_in(text).collect::<Vec<_>>() {
            let before = &text[start..name.start];
            let text = if words(before).nth(2).is_some() { before } else { &text[name.end..] };
            self.passages.push(Passage { skill, field: Field::Referral, text: text.into() });
            start = name.end;
        }
    }

    /// The other skills that `text` names. A name of one word may be just that word.
    fn others_in(&self, text: &'a str) -> impl Iterator<Item = (Span, &'a str)> + use<'a> {
        let (library, own) = (self.library, &self.skill.id);
        let tokens = text.split(|c: char| !c.is_alphanumeric() && c != '-');
        tokens.filter(|token| token.contains('-')).filter_map(move |token| {
            let other = library.skills_named(token).find(|other| other.id != *own)?;
            let start = offset_in(text, token);
            Some((start..start + token.len(), other.id.as_str()))
        })
    }
}

/// Splits after a full stop or semicolon that is followed by space.
fn clauses(text: &str) -> impl Iterator<Item = &str> {
    let mut previous = ' ';
    text.split(move |c: char| {
        matches!(std::mem::replace(&mut previous, c), '.' | ';') && c.is_whitespace()
    })
}
