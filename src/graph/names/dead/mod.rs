//! Names that nothing has. The form or a slot shows that one is meant as a name, history can prove
//! it, and doubt lowers that again.

mod doubts;
mod learn;
mod share;
mod signs;

use rayon::prelude::*;
use rustc_hash::FxHashMap;

use super::slots::Tallies;
use super::{Certainty, Search};
use crate::english::Page;
use crate::graph::{Graph, Noun, SymbolId};
use crate::summary::names::{Written, key};
use crate::workspace::{File, Kind, Location};
use learn::Part;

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

/// What the whole library has taught.
struct Learned<'a> {
    graph: &'a Graph<'a>,
    /// The places that several files share, and that hold a live name.
    pooled: Tallies<'a>,
    gone: FxHashMap<&'a str, usize>,
}

pub(super) fn find(graph: &Graph) -> Vec<Dead> {
    let library = graph.library;
    let gone = graph.gone.iter().enumerate().map(|(index, it)| (it.name.as_str(), index)).collect();
    let mut learned = Learned { graph, pooled: Tallies::default(), gone };
    let known =
        library.names().chain(graph.gone.iter().map(|it| &it.name)).map(|it| key(it)).collect();
    let files = library.files.par_iter().filter(|file| file.is_current_markdown());
    let mut parts: Vec<Part> = files.map(|file| learned.read(file, &known)).collect();
    learned.pooled = learned.pool(&parts);
    // A plugin's other pages are held only to what history proves.
    let is_shipped = |file: &&File| {
        (file.kind, file.page()) == (Kind::Other, Page::Current)
            && file.is_markdown()
            && library.plugin_of(&file.path).is_some()
    };
    let others = library.files.iter().filter(|_| !graph.gone.is_empty()).filter(is_shipped);
    parts.extend(others.map(|file| Part::unread(library, file)));
    let buried = Search::new(graph.gone.iter().map(|gone| &gone.name));
    let mut dead: Vec<Dead> = (parts.par_iter())
        .flat_map_iter(|part| {
            let mut found: Vec<Dead> = learned.buried(part, &buried).collect();
            let lists = learned.lists(part);
            found.extend(part.open().filter_map(|name| learned.judge(part, &lists, name)));
            found.sort_by_key(|dead| dead.at.span.start);
            found.dedup_by_key(|dead| dead.at.span.start);
            found.iter_mut().for_each(|dead| doubts::weigh(graph, part, dead));
            found
        })
        .collect();
    share::share(graph, &parts, &mut dead);
    dead.sort_by_key(|dead| (dead.at.file, dead.at.span.start));
    dead
}
