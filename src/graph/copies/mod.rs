//! Files and sections that were evidently copied from one another, and where they differ.

mod difference;

use std::hash::BuildHasher;

use rayon::prelude::*;
use rustc_hash::{FxBuildHasher, FxHashMap};

use super::Library;
use crate::english::values::SHARED;
use crate::english::{Page, is_record_name};
use crate::paths;
use crate::summary::passages::Passage;
use crate::syntax::Span;
use crate::wording::pattern;
use crate::workspace::{File, Kind};
pub use difference::Difference;

pattern!(LANGUAGE = r"(?:^|/)[a-z]{2}(?:[-_][A-Za-z]{2,4})?/");

/// A file's body or a section's.
#[derive(Clone)]
pub struct Text<'a> {
    pub file: &'a File,
    pub span: Span,
}

/// Texts with one name and one opening that are not all the same.
pub struct Family<'a> {
    /// Those that are alike to the letter, the largest set first.
    pub variants: Vec<Vec<Text<'a>>>,
}

impl<'a> Text<'a> {
    pub fn as_str(&self) -> &'a str {
        self.file.doc.slice(&self.span)
    }

    /// Whether its opening says that it is kept the same in several places.
    pub fn is_declared_shared(&self) -> bool {
        let end = self.file.doc.text.floor_char_boundary(self.span.start + 300).min(self.span.end);
        let opening = self.file.doc.tokens(&(self.span.start..end));
        crate::english::find(&opening, SHARED).is_some()
    }

    /// Whether `other` is the same page kept for another client or in a copy of its skill. Namesakes
    /// in two plugins are often variants.
    pub fn mirrors(&self, other: &Self, library: &Library) -> bool {
        let original = |text: &Self| library.original(text.file).unwrap_or(text.file).id;
        let [own, theirs] = [self, other].map(|text| paths::parent(&text.file.path));
        let [client, their_client] =
            [self, other].map(|text| difference::client_folder(&text.file.path));
        let is_installed = |folder, client| Some(paths::name(paths::parent(folder))) == client;
        original(self) == original(other)
            || client != their_client
                && (paths::name(own) == paths::name(theirs)
                    || is_installed(own, client)
                    || is_installed(theirs, their_client))
    }
}

/// Files with one name and one first line. A SKILL.md goes by its folder. A translation is no copy.
pub fn of_files(library: &Library) -> Vec<Family<'_>> {
    let is_page = |file: &&File| {
        file.is_markdown()
            && file.unreadable.is_none()
            && file.page() != Page::Record
            && !paths::ancestors(&file.path).any(|folder| is_record_name(paths::name(folder)))
    };
    let texts = library.files.par_iter().filter(is_page).map(|file| {
        let text = Text { file, span: file.doc.span_of(file.doc.body().trim()) };
        let key = match paths::name(&file.path) {
            "SKILL.md" => ("SKILL.md", paths::name(paths::parent(&file.path))),
            name => (
                name,
                text.as_str()
                    .lines()
                    .find(|line| !line.starts_with("<!--") && !line.is_empty())
                    .unwrap_or_default(),
            ),
        };
        let language = LANGUAGE.find(&file.path).map(|found| found.as_str().trim_matches('/'));
        (FxBuildHasher.hash_one((key, language)), text)
    });
    families(texts.collect())
}

/// Sections of skills, agents and commands with one heading and one first line.
pub fn of_sections(library: &Library) -> Vec<Family<'_>> {
    let texts = library.files.par_iter().flat_map_iter(|file| {
        passages(library, file).iter().map(move |it| (it.key, Text { file, span: it.body.clone() }))
    });
    families(texts.collect())
}

/// The sections of `file` that are compared.
pub fn passages<'a>(library: &'a Library, file: &File) -> &'a [Passage] {
    let is_part = matches!(file.kind, Kind::Skill | Kind::Agent | Kind::Command);
    if is_part && file.is_current_markdown() { library.summary(file).passages(file) } else { &[] }
}

/// Texts with one key are of one family.
fn families<'a>(mut keyed: Vec<(u64, Text<'a>)>) -> Vec<Family<'a>> {
    keyed.sort_unstable_by_key(|(key, _)| *key);
    let family = |group: &[(u64, Text<'a>)]| {
        let mut alike: FxHashMap<&str, Vec<Text>> = FxHashMap::default();
        for (_, text) in group {
            alike.entry(text.as_str()).or_default().push(text.clone());
        }
        let mut variants: Vec<Vec<Text>> = alike.into_values().collect();
        // With as many on each side, what is kept for one client is the copy.
        let rank = |text: &Text| {
            (
                difference::client_folder(&text.file.path).is_some(),
                text.file.kind == Kind::Other,
                text.file.id,
                text.span.start,
            )
        };
        variants.iter_mut().for_each(|variant| variant.sort_by_cached_key(rank));
        variants
            .sort_by_cached_key(|variant| (std::cmp::Reverse(variant.len()), rank(&variant[0])));
        (variants.len() > 1).then_some(Family { variants })
    };
    keyed
        .par_chunk_by(|a, b| a.0 == b.0)
        .filter(|group| group.len() > 1)
        .filter_map(family)
        .collect()
}
