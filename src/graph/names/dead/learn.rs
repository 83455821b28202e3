//! Which names of each file resolve, and so which lists, titles and prefixes hold names.

use rustc_hash::FxHashSet;

use super::Learned;
use crate::client::is_built_in_command;
use crate::graph::names::resolve::Scope;
use crate::graph::names::slots::{Place, Tallies, places};
use crate::graph::names::{Form, fits};
use crate::graph::{Library, Noun, SymbolId};
use crate::summary::names::Name;
use crate::workspace::File;

/// What one file adds.
pub(super) struct Part<'a> {
    pub file: &'a File,
    pub scope: Scope<'a>,
    pub names: &'a [Name],
    /// In order.
    live: Vec<Live>,
}

/// A name that something has or had.
#[derive(Clone, Copy)]
struct Live {
    index: usize,
    kind: Noun,
    is_gone: bool,
}

/// A name that may be wrong, and the symbols that have its spelling.
pub(super) type Open<'a> = (&'a Name, Vec<SymbolId>);

impl<'a> Part<'a> {
    pub fn unread(library: &'a Library, file: &'a File) -> Self {
        Self { file, scope: Scope::new(library, &file.path), names: &[], live: Vec::new() }
    }

    /// The names that nothing has, and those whose key or prefix may be wrong.
    pub fn open(&self) -> impl Iterator<Item = Open<'a>> {
        self.resolved().filter_map(|(name @ Name { written, .. }, live)| match live {
            None | Some(Live { is_gone: true, .. }) => Some((name, Vec::new())),
            Some(_) => (written.form == Form::Key || written.prefix.is_some())
                .then(|| (name, self.scope.namesakes(&self.file.doc, written))),
        })
    }

    fn resolved(&self) -> impl Iterator<Item = (&'a Name, Option<Live>)> {
        let mut live = self.live.iter().peekable();
        let found = move |(index, name)| (name, live.next_if(|it| it.index == index).copied());
        self.names.iter().enumerate().map(found)
    }

    /// Adds its names to those of their places that have a tally.
    fn fill(&self, tallies: &mut Tallies<'a>) {
        for (name, live) in self.resolved() {
            let kind = live.map(|live| live.kind);
            let is_built_in = || is_built_in_command(self.file.doc.slice(&name.written.span));
            for place in places(self.file, name) {
                let tally = tallies.get_mut(&place).filter(|_| kind.is_some() || !is_built_in());
                tally.into_iter().for_each(|tally| tally.add(self.file, &name.written, kind));
            }
        }
    }
}

impl<'a> Learned<'a> {
    /// `known` has the key of every name that something has or had.
    pub(super) fn read(&self, file: &'a File, known: &FxHashSet<u32>) -> Part<'a> {
        let library = self.graph.library;
        let (scope, names) = (Scope::new(library, &file.path), library.summary(file).names(file));
        let live = |(index, Name { written, .. }): (usize, &Name)| {
            let namesakes = scope.namesakes(&file.doc, written);
            let mut kinds = namesakes.iter().map(|id| library.symbol(*id).kind);
            // A command may only stand in front of the skill of its name.
            let fitting = kinds.clone().filter(|kind| fits(written, *kind));
            let gone = || self.gone.get(file.doc.slice(&written.span));
            let kind = (fitting.min_by_key(|kind| *kind != Noun::Skill || written.is_slashed))
                .or(kinds.next())
                .or_else(|| Some(self.graph.gone[*gone()?].kind))?;
            Some(Live { index, kind, is_gone: namesakes.is_empty() })
        };
        let likely = names.iter().enumerate().filter(|(_, name)| known.contains(&name.key));
        Part { live: likely.filter_map(live).collect(), file, scope, names }
    }

    /// The tallies of the places that files share. One without a live name shows nothing.
    pub(super) fn pool(&self, parts: &[Part<'a>]) -> Tallies<'a> {
        let is_pooled = |place: &Place| match place {
            Place::List(_) => false,
            Place::Family(first) => self.graph.likeness().is_family(first),
            _ => true,
        };
        let mut tallies = Tallies::default();
        for Part { file, names, live, .. } in parts {
            let held = live.iter().flat_map(|live| places(file, &names[live.index]));
            tallies.extend(held.filter(is_pooled).map(|place| (place, Default::default())));
        }
        parts.iter().for_each(|part| part.fill(&mut tallies));
        tallies
    }

    /// The tallies of a file's lists that hold a live name, or stand where others do.
    pub(super) fn lists(&self, part: &Part<'a>) -> Tallies<'a> {
        let holds_names = |place| self.pooled.get(&place).is_some_and(|it| it.holds_names(2));
        let mut tallies = Tallies::default();
        for (name, live) in part.resolved() {
            if let Some(list) = name.slot.and_then(|slot| slot.list)
                && (live.is_some() || places(part.file, name).any(holds_names))
            {
                tallies.entry(Place::List(list)).or_default();
            }
        }
        if !tallies.is_empty() {
            part.fill(&mut tallies);
        }
        tallies
    }
}
