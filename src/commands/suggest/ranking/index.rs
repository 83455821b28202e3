//! The index, as text that is searched where it lies, so that opening it costs only the read.
//!
//! A header line, a line with the skills' names in JSON, then a line for each term in order:
//! the term, a tab, and `skill:strength` pairs with the strength in hundredths. Before the terms
//! come the lines of the [`senses`](super::senses) and the [`precedents`].

use std::fmt::Write;
use std::path::Path;

use rayon::prelude::*;
use rustc_hash::FxHashMap;

use super::passages::{self, Passage};
use super::{precedents, weights};
use crate::commands::suggest::examples::Example;
use crate::graph::Library;
use crate::graph::registry::Registry;
use crate::workspace::read_file;

/// The number changes with the layout and with the way that terms are made.
const HEADER: &str = "caf-lint index 1";
const MAX_INDEX_SIZE: u64 = 256 << 20;

#[derive(Default)]
pub struct Index {
    pub(super) skills: Vec<String>,
    text: String,
    /// Where the first term's line starts.
    start: usize,
}

/// The skills that a term speaks for, each with a strength from 0 to 1.
pub type Postings = Vec<(usize, f64)>;

impl Index {
    pub fn build(library: &Library, registry: &Registry, examples: &[Example]) -> Self {
        let skills = passages::candidates(library);
        let all: Vec<&_> = skills.values().copied().collect();
        let found: Vec<Passage> =
            all.par_iter().flat_map_iter(|skill| passages::of(library, registry, skill)).collect();
        let mut by_skill: Vec<Vec<Passage>> = all.iter().map(|_| Vec::new()).collect();
        for passage in found.into_iter().chain(passages::bundled(library)) {
            if let Some(skill) = skills.get_index_of(passage.skill) {
                by_skill[skill].push(passage);
            }
        }
        let line = |it: &Example| Some(precedents::line(skills.get_index_of(&*it.skill)?, it));
        let mut precedents: Vec<String> = examples.iter().filter_map(line).collect();
        precedents.sort_unstable();
        precedents.dedup();
        let skills: Vec<String> = skills.keys().map(ToString::to_string).collect();
        let mut text = format!("{HEADER}\n{}\n", serde_json::Value::from(skills.clone()));
        let start = text.len();
        text.extend(precedents);
        write_terms(&by_skill, &mut text);
        Self { skills, text, start }
    }

    /// `None` if there is no index of this format at `path`.
    pub fn load(path: &Path) -> Option<Self> {
        Self::parse(read_file(path, MAX_INDEX_SIZE).ok()?)
    }

    pub fn parse(text: String) -> Option<Self> {
        let mut lines = text.split_inclusive('\n');
        let header = lines.next().filter(|line| line.trim_end() == HEADER)?;
        let names = lines.next()?;
        let start = header.len() + names.len();
        Some(Self { skills: serde_json::from_str(names).ok()?, text, start })
    }

    pub fn text(&self) -> &str {
        &self.text
    }

    pub(super) fn postings(&self, term: &str) -> Postings {
        self.values(term).next().map_or_else(Vec::new, |pairs| self.postings_in(pairs))
    }

    /// What follows the tab in each line with this key.
    pub(super) fn values(&self, key: &str) -> impl Iterator<Item = &str> {
        self.lines_from(key).map_while(move |(found, value)| (found == key).then_some(value))
    }

    /// Gives `key`, which must sort before all others, a line for each of `values` and no more.
    pub(super) fn replace_first(&mut self, key: &str, values: impl Iterator<Item = String>) {
        let lines = self.text[self.start..].split_inclusive('\n');
        let old: usize = lines.take_while(|line| line.starts_with(key)).map(str::len).sum();
        let new: String = values.map(|value| format!("{key}\t{value}\n")).collect();
        self.text.replace_range(self.start..self.start + old, &new);
    }

    /// The terms that start with `prefix`.
    pub(super) fn terms_from<'a>(&'a self, prefix: &'a str) -> impl Iterator<Item = &'a str> {
        self.lines_from(prefix)
            .map(|(term, _)| term)
            .take_while(move |term| term.starts_with(prefix))
    }

    /// The lines from the first whose term is not before `term`, each split at its tab.
    fn lines_from(&self, term: &str) -> impl Iterator<Item = (&str, &str)> {
        let bytes = self.text.as_bytes();
        let (mut low, mut high) = (self.start, bytes.len());
        while low < high {
            let middle = low.midpoint(high);
            let start = memchr::memrchr(b'\n', &bytes[low..middle]).map_or(low, |at| low + at + 1);
            let line = self.text[start..].split_inclusive('\n').next().unwrap_or_default();
            if line.split('\t').next() < Some(term) {
                low = start + line.len();
            } else {
                high = start;
            }
        }
        self.text[low..].lines().filter_map(|line| line.split_once('\t'))
    }

    fn postings_in(&self, pairs: &str) -> Postings {
        let posting = |pair: &str| {
            let (skill, strength) = pair.split_once(':')?;
            let skill = skill.parse().ok().filter(|skill| *skill < self.skills.len())?;
            Some((skill, f64::from(strength.parse::<u8>().ok()?) / 100.0))
        };
        pairs.split(' ').filter_map(posting).collect()
    }
}

fn write_terms(by_skill: &[Vec<Passage>], text: &mut String) {
    let strengths = weights::of(by_skill);
    let mut lines: FxHashMap<&str, String> = FxHashMap::default();
    for (skill, terms) in strengths.iter().enumerate() {
        for (term, strength) in terms {
            let hundredths = (strength * 100.0).round() as u8;
            if hundredths > 0 {
                let _ = write!(lines.entry(term).or_default(), " {skill}:{hundredths}");
            }
        }
    }
    let mut lines: Vec<_> = lines.into_iter().collect();
    lines.par_sort_unstable();
    for (term, pairs) in lines {
        text.extend([term, "\t", &pairs[1..], "\n"]);
    }
}
