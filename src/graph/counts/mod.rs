//! Stated numbers of skills and phases.

mod closed;
mod find;
mod force;
mod sentence;
mod subject;
mod vocabulary;

use crate::english::numbers;
pub use crate::english::numbers::respell;

use super::Graph;
use crate::syntax::Span;
use crate::workspace::{File, Kind};

#[derive(Debug, Clone)]
pub struct CountMention {
    /// Only the number, in digits or in words.
    pub span: Span,
    pub value: usize,
    pub subject: Subject,
    pub force: Force,
    /// Whether its shape is one in which the number alone can be corrected.
    pub is_closed: bool,
}

/// What is counted.
#[derive(Debug, Clone)]
pub enum Subject {
    Phases,
    /// The skills of the library, or of the plugin that the file belongs to.
    Skills,
    /// The skills of a phase, a plugin or a folder that the text names.
    Group(Counted),
}

#[derive(Debug, Clone)]
pub struct Counted {
    pub title: String,
    pub size: usize,
    /// The index of one of its skills.
    pub member: usize,
    /// False if only a number that may itself be stale, or a list, shows which group is meant.
    pub certain: bool,
}

/// How plainly the wording says that the number is all there are.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Force {
    /// "the first 3 phases", "at least 2 skills", "200+ skills".
    Part,
    /// "people get through 4 skills".
    Unclear,
    /// "the 16 skills", "16 skills for consultants".
    Likely,
    /// "a library of 16 skills", a badge.
    Total,
}

/// Those of `sorted` that start inside `range`.
pub fn starting_in<'a, T>(sorted: &'a [T], range: &Span, span: impl Fn(&T) -> &Span) -> &'a [T] {
    let before = |offset| sorted.partition_point(|item| span(item).start < offset);
    &sorted[before(range.start)..before(range.end)]
}

/// A skill mostly speaks of its user's world, in which there are other skills and phases.
fn speaks_for_library(file: &File) -> bool {
    matches!(file.kind, Kind::Document | Kind::PluginManifest | Kind::Marketplace)
}

pub(super) fn scan(graph: &Graph, file: &File) -> Vec<CountMention> {
    if graph.library.phases.is_empty() && !speaks_for_library(file) {
        return Vec::new();
    }
    let mut written = find::in_text(&file.doc, !graph.library.phases.is_empty());
    if file.kind == Kind::Document {
        written.extend(find::in_tables(&file.doc));
        written.extend(find::in_headings(&file.doc));
    }
    written.sort_by_key(|count| count.span.start);
    written.dedup_by_key(|count| count.span.start);
    let mut previous_end = 0;
    let describe = |count: &find::Written| {
        let sentence = sentence::Sentence::around(&file.doc, count, previous_end);
        previous_end = count.phrase.end;
        let subject = subject::of(graph, file, count, &sentence)?;
        let force = force::of(graph.library, file, count, &sentence, &subject);
        let is_closed = closed::is_closed(file, count, &sentence, &subject);
        Some(CountMention {
            span: count.span.clone(),
            value: count.value,
            subject,
            force,
            is_closed,
        })
    };
    written.iter().filter_map(describe).collect()
}
