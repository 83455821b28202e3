//! A file beside its earlier self.

use std::borrow::Cow;

use rayon::prelude::*;
use rustc_hash::FxHashSet;

use crate::document::Span;
use crate::library::history::{Edit, History, Number, excerpt};
use crate::library::{File, Location, Skill, SkillNumber};
use crate::mentions::Mentions;
use crate::mentions::phases::PhaseMention;

pub struct Compared<'a> {
    pub history: &'a History,
    pub mentions: &'a Mentions<'a>,
    pub file: &'a File,
    pub numbers: Cow<'a, [Number]>,
    pub old_mentions: &'a Mentions<'a>,
    pub old_file: Option<&'a File>,
    /// The old and the new id of each numbered skill.
    pub ids: &'a FxHashSet<(SkillNumber, SkillNumber)>,
}

/// Runs `check` on each Markdown file, if there is a history to compare it with.
pub fn each_file<T: Send>(
    mentions: &Mentions,
    check: impl Fn(&Compared) -> Vec<T> + Sync,
) -> Vec<T> {
    let library = mentions.library;
    let Some(history) = library.history.as_deref() else { return Vec::new() };
    let old_mentions = &Mentions::new(&history.old);
    let both_ids = |old: &Skill| old.number.clone().zip(history.heir(old, library)?.number.clone());
    let ids = &history.old.skills.iter().filter_map(both_ids).collect();
    let files =
        library.files.par_iter().filter(|file| file.unreadable.is_none() && file.is_markdown());
    let found = files.flat_map_iter(|file| {
        let (numbers, old_file) = (history.numbers(file), history.origin(file));
        check(&Compared { history, mentions, file, numbers, old_mentions, old_file, ids })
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
            overlapping(self.old_mentions.phases(file), span, |found| &found.span)
        });
        (old, overlapping(self.mentions.phases(self.file), &number.span, |found| &found.span))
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
