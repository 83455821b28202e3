//! The places that hold an old name or number and are no reference: titles, other spellings, longer
//! names, the names of files.

use super::{Edit, Listed, Mapping, Reason, Source, series};
use crate::graph::traces::Traces;
use crate::paths;
use crate::wording::words;

pub(super) struct Leftovers<'a> {
    mapping: &'a Mapping<'a>,
    traces: Traces,
    /// For each of the traces: the old text, what takes its place, and whether it is a number.
    sought: Vec<(String, Option<String>, bool)>,
}

impl<'a> Leftovers<'a> {
    pub fn new(mapping: &'a Mapping<'a>) -> Self {
        let (library, mut sought) = (mapping.library, Vec::new());
        let letters = |name: &str| name.replace(|c: char| c.is_ascii_digit(), "");
        for ((id, old), new) in &mapping.names {
            let skill = library.skill_index(*id).map(|skill| &library.skills[skill]);
            // A full id such as `2-1-x` has no other spelling.
            if skill.is_none_or(|skill| skill.number.is_none()) || letters(old) != letters(new) {
                sought.push((old.to_string(), Some(new.clone()), false));
            }
            if let Some(((_, from), (_, to))) = series::number_in(old).zip(series::number_in(new))
                && old[from.clone()].starts_with('0')
                && old[from.clone()] != new[to.clone()]
            {
                sought.push((old[from].to_owned(), Some(new[to].to_owned()), true));
            }
        }
        sought.extend(
            mapping.gone.keys().map(|skill| (library.skills[*skill].id.clone(), None, false)),
        );
        for number in library.phases.all.iter().map(|phase| phase.number).filter(|it| *it >= 0) {
            let new = mapping.phases.apply(number);
            sought.extend(
                (new != number)
                    .then(|| (format!("phase-{number}"), Some(format!("phase-{new}")), true)),
            );
        }
        sought.sort();
        sought.dedup_by(|a, b| a.0 == b.0);
        Self { mapping, traces: Traces::new(sought.iter().map(|it| it.0.as_str())), sought }
    }

    /// Adds those in `source` that none of `edits` speaks for.
    pub fn add(&self, source: &Source, edits: &mut Vec<Edit>) {
        let found = self.traces.find(&source.doc.text);
        if found.is_empty() {
            return;
        }
        let mut known: Vec<_> = edits
            .iter()
            .filter(|it| it.is_made || !source.doc.slice(&it.span).contains('\n'))
            .map(|it| it.span.clone())
            .collect();
        known.sort_by_key(|span| span.start);
        let (mut known, mut reached) = (known.into_iter().peekable(), 0);
        let is_merged =
            self.mapping.holder(source.path).is_some_and(|skill| self.mapping.is_gone(skill));
        for (span, index) in found {
            while let Some(next) = known.next_if(|next| next.start < span.end) {
                reached = reached.max(next.end);
            }
            let ((old, new, is_number), written) = (&self.sought[index], source.doc.slice(&span));
            let reason = match () {
                () if reached > span.start || is_merged && new.is_none() => continue,
                () if source.file.is_some_and(|file| file.is_record()) => Reason::Record,
                () if *is_number => Reason::Number,
                () if written == old => Reason::OtherThing,
                () if words(old).count() == 1 && !is_title(source, span.start) => Reason::Word,
                () => Reason::Spelling,
            };
            let text = new.as_ref().map(|new| Traces::respell(written, new));
            edits.push(Edit { text, ..Edit::remark(span, reason) });
        }
    }

    /// The files and folders that keep an old name in theirs.
    pub fn in_paths(&self) -> Vec<Listed> {
        let mapping = self.mapping;
        let is_left = |path: &&str| {
            let name = paths::name(path);
            !self.traces.find(name).is_empty()
                && !mapping.changes.moves.contains_key(*path)
                && !mapping.is_removed(path)
                && !mapping.changes.removes(path)
        };
        let mut paths: Vec<&str> =
            mapping.library.listing.iter().map(|(path, _)| path).filter(is_left).collect();
        paths.sort_unstable();
        paths.into_iter().map(|path| Listed::path(path, Reason::FileName)).collect()
    }
}

fn is_title(source: &Source, offset: usize) -> bool {
    source.file.is_some_and(|file| file.is_markdown())
        && source.doc.markdown().heading_at(offset).is_some()
}
