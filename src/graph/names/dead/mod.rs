//! Names that nothing has. The form or a slot shows that one is meant as a name, history can prove
//! it, and doubt lowers that again.

mod doubts;
mod share;
mod signs;

use rayon::prelude::*;
use rustc_hash::FxHashMap;

use super::resolve::Scope;
use super::slots::{Place, Tallies, places};
use super::{Certainty, Form, Search, fits};
use crate::english::Page;
use crate::graph::{Graph, Noun, SymbolId};
use crate::summary::names::{Name, Written};
use crate::workspace::{File, Kind, Location};

/// A name that a symbol had at an earlier commit.
#[derive(Debug, Clone)]
pub struct Tombstone {
    pub kind: Noun,
    pub name: String,
    /// For a message: where it was, and when.
    pub was: String,
    /// The path of the file that defines it today, if it was renamed.
    pub heir: Option<String>,
}

#[derive(Debug, Clone)]
pub struct Dead {
    pub at: Location,
    pub name: Written,
    /// What it is meant to name.
    pub kind: Noun,
    pub sign: Sign,
    pub certainty: Certainty,
    /// What lowered the certainty, and where.
    pub doubt: Option<(Location, &'static str)>,
}

/// What shows a word to be meant as a name.
#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Sign {
    /// An index into the graph's tombstones.
    Gone(usize),
    /// This skill has the same name apart from its number.
    Renumbered(Option<SymbolId>),
    /// It is the file of this agent, which goes by its `name`.
    FileName(SymbolId),
    /// This has the name, and is of another kind or in another plugin.
    Misplaced(SymbolId),
    /// This agent has the name, and needs its plugin's before it.
    Unprefixed(SymbolId),
    /// This has the name, and the prefix is not its plugin's.
    Misprefixed(SymbolId),
    /// A key, a prefix, a slash or a word beside it.
    Form,
    /// It stands where this name does.
    Slot(Location),
    /// It is used as a name there.
    Elsewhere(Location),
}

/// What one file adds: its names that do not resolve, and the tallies of its places.
struct Part<'a> {
    file: &'a File,
    scope: Scope<'a>,
    open: Vec<&'a Name>,
    tallies: Tallies<'a>,
}

/// What the whole library has taught.
struct Learned<'a> {
    graph: &'a Graph<'a>,
    pooled: Tallies<'a>,
    gone: FxHashMap<&'a str, usize>,
}

pub(super) fn find(graph: &Graph) -> Vec<Dead> {
    let library = graph.library;
    let gone = graph.gone.iter().enumerate().map(|(index, it)| (it.name.as_str(), index)).collect();
    let mut learned = Learned { graph, pooled: Tallies::default(), gone };
    let files = library.files.par_iter().filter(|file| file.is_current_markdown());
    let mut parts: Vec<Part> = files.map(|file| learned.read(file)).collect();
    for part in &mut parts {
        for (place, tally) in part.tallies.extract_if(|place, _| !matches!(place, Place::List(_))) {
            learned.pooled.entry(place).or_default().merge(tally);
        }
    }
    // A plugin's other pages are held only to what history proves.
    let is_shipped = |file: &&File| {
        (file.kind, file.page()) == (Kind::Other, Page::Current)
            && file.is_markdown()
            && library.plugin_of(&file.path).is_some()
    };
    let others = library.files.iter().filter(|_| !graph.gone.is_empty()).filter(is_shipped);
    parts.extend(others.map(|file| {
        let (scope, open, tallies) =
            (Scope::new(library, &file.path), Vec::new(), Tallies::default());
        Part { file, scope, open, tallies }
    }));
    let buried = Search::new(graph.gone.iter().map(|gone| &gone.name));
    let mut dead: Vec<Dead> = (parts.par_iter())
        .flat_map_iter(|part| {
            let mut found: Vec<Dead> = learned.buried(part, &buried).collect();
            found.extend(part.open.iter().filter_map(|name| learned.judge(part, name)));
            found.sort_by_key(|dead| dead.at.span.start);
            found.dedup_by_key(|dead| dead.at.span.start);
            let file = std::cell::LazyCell::new(|| part.file.passing());
            found.iter_mut().for_each(|dead| doubts::weigh(graph, part, &file, dead));
            found
        })
        .collect();
    share::share(graph, &parts, &mut dead);
    dead.sort_by_key(|dead| (dead.at.file, dead.at.span.start));
    dead
}

impl<'a> Learned<'a> {
    fn read(&self, file: &'a File) -> Part<'a> {
        let library = self.graph.library;
        let scope = Scope::new(library, &file.path);
        let (mut open, mut tallies) = (Vec::new(), Tallies::default());
        for name in library.summary(file).names(file) {
            let (written, word) = (&name.written, file.doc.slice(&name.written.span));
            let namesakes = scope.namesakes(&file.doc, written);
            let mut kinds = namesakes.iter().map(|id| library.symbol(*id).kind);
            // A command may only stand in front of the skill of its name.
            let fitting = kinds.clone().filter(|kind| fits(written, *kind));
            let kind = (fitting.min_by_key(|kind| *kind != Noun::Skill || written.is_slashed))
                .or(kinds.next())
                .or_else(|| Some(self.graph.gone[*self.gone.get(word)?].kind));
            let is_tallied = |place: &Place| {
                self.may_hold(place)
                    && (kind.is_some() || !crate::client::is_built_in_command(word))
            };
            for place in places(file, name).filter(is_tallied) {
                tallies.entry(place).or_default().add(file, written, kind);
            }
            if namesakes.is_empty() || written.form == Form::Key || written.prefix.is_some() {
                open.push(name);
            }
        }
        Part { file, scope, open, tallies }
    }

    /// Most first words open no name of the library, and need no tally.
    fn may_hold(&self, place: &Place) -> bool {
        !matches!(place, Place::Family(first) if !self.graph.likeness().is_family(first))
    }
}
