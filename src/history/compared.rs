//! A file beside its earlier self.

use std::borrow::Cow;

use rayon::prelude::*;
use rustc_hash::FxHashSet;

use super::{Edit, History, Number, excerpt};
use crate::graph::phases::PhaseMention;
use crate::graph::{Graph, Skill, SkillNumber};
use crate::syntax::Span;
use crate::workspace::{File, Location};

pub struct Compared<'a> {
    pub history: &'a History,
    pub graph: &'a Graph<'a>,
    pub file: &'a File,
    pub numbers: Cow<'a, [Number]>,
    pub old_graph: &'a Graph<'a>,
    pub old_file: Option<&'a File>,
    /// The old and the new id of each numbered skill.
    pub ids: &'a FxHashSet<(SkillNumber, SkillNumber)>,
}

/// Runs `check` on each Markdown file, beside its past.
pub fn each_file<T: Send>(
    graph: &Graph,
    history: &History,
    check: impl Fn(&Compared) -> Vec<T> + Sync,
) -> Vec<T> {
    let library = graph.library;
    let old_graph = &Graph::new(&history.old);
    let both_ids = |old: &Skill| old.number.clone().zip(history.heir(old, library)?.number.clone());
    let ids = &history.old.skills.iter().filter_map(both_ids).collect();
    let files =
        library.files.par_iter().filter(|file| file.unreadable.is_none() && file.is_markdown());
    let found = files.flat_map_iter(|file| {
        let (numbers, old_file) = (history.numbers(file), history.origin(file));
        check(&Compared { history, graph, file, numbers, old_graph, old_file, ids })
    });
    found.collect()
}

/// The first of `sorted`, which are in order and apart, that overlaps `span`.
pub fn overlapping<'a, T>(
    sorted: &'a [T],
    span: &Span,
    span_of: impl Fn(&T) -> &Span,
) -> Option<&'a T> {
    let index = sorted.partition_point(|item| span_of(item).end <= span.start);
    sorted.get(index).filter(|item| span_of(item).start < span.end)
}

impl Compared<'_> {
    pub fn number_at(&self, span: &Span) -> Option<&Number> {
        Number::at(&self.numbers, span)
    }

    /// What the phase scanner makes of `number` in the old file and now.
    pub fn phases(&self, number: &Number) -> (Option<&PhaseMention>, Option<&PhaseMention>) {
        let old = self.old_file.zip(number.origin.as_ref());
        let old = old.and_then(|(file, span)| {
            overlapping(self.old_graph.phases(file), span, |found| &found.span)
        });
        (old, overlapping(self.graph.phases(self.file), &number.span, |found| &found.span))
    }

    /// Evidence: the line of `number` before `edit`.
    pub fn before(&self, number: &Number, edit: &Edit) -> (Location, String) {
        let commit = self.history.commit(edit.step - 1).unwrap_or("HEAD");
        (
            self.file.at(number.span.clone()),
            format!("at commit {commit} the line was: {}", edit.line()),
        )
    }

    /// Evidence: the line of `number` in the old file.
    pub fn originally(&self, number: &Number) -> Option<(Location, String)> {
        let line = excerpt(&self.old_file?.doc, number.origin.as_ref()?);
        Some((
            self.file.at(number.span.clone()),
            format!("at commit {} the line was: {line}", self.history.commit(0)?),
        ))
    }
}
