//! What a library costs in context, and which of its parts use which.

mod change;
mod html;
mod listing;
mod map;
mod table;
mod text;

use indexmap::IndexMap;
use rayon::prelude::*;
use serde::Serialize;

pub use change::Change;
pub use html::html;
pub use text::text;

use super::refs;
use crate::graph::{Graph, Library, Noun, SymbolId};
use crate::rules::listing_budget;
use crate::wording::{TOKEN_BYTES, tokens};
use crate::workspace::Kind;
use listing::Lines;

#[derive(Serialize)]
pub struct Stats {
    version: u32,
    /// Every count of tokens is an estimate at this rate.
    bytes_per_token: usize,
    /// The characters that Claude Code gives the listing.
    budget: usize,
    pub total: Sum,
    plugins: Vec<Group>,
    /// In the order of [`Library::symbols`].
    parts: Vec<Part>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub since: Option<Change>,
}

/// In estimated tokens. Signed, since it also holds differences.
#[derive(Default, Clone, Copy, PartialEq, Serialize)]
pub struct Cost {
    /// In every conversation.
    pub listed: i64,
    /// Once it is invoked.
    pub loaded: i64,
    /// In the other Markdown of a skill's folder, which is read on demand.
    pub bundled: i64,
}

/// A skill, an agent or a command, once however many copies it has.
#[derive(Serialize)]
struct Part {
    name: String,
    kind: &'static str,
    /// The name of its [`Group`].
    plugin: String,
    path: String,
    tokens: Cost,
    /// What it takes of Claude Code's listing of skills and commands.
    characters: usize,
    references: usize,
    /// Indexes into the parts.
    uses: Vec<usize>,
    #[serde(skip)]
    used_by: Vec<usize>,
    cut: Option<Cut>,
    #[serde(skip)]
    phase: Option<i32>,
}

#[derive(Clone, Copy, PartialEq, Serialize)]
#[serde(rename_all = "lowercase")]
enum Cut {
    /// The description is longer than any that the client shows.
    Shortened,
    /// The listing has room only for the name.
    Dropped,
}

/// What is installed together: a plugin, or else the folder that holds `skills/`.
#[derive(Serialize)]
struct Group {
    name: String,
    #[serde(flatten)]
    sum: Sum,
}

#[derive(Default, Serialize)]
pub struct Sum {
    parts: usize,
    pub tokens: Cost,
    characters: usize,
    references: usize,
}

impl Stats {
    pub fn of(library: &Library) -> Self {
        let budget = listing_budget::budget(library);
        let (lines, costs) = (Lines::new(library), costs(library));
        let mut parts: Vec<Part> =
            costs.iter().zip(0..).map(|(cost, id)| part(library, &lines, id, *cost)).collect();
        let mut uses = refs::uses(&Graph::new(library));
        uses.sort_unstable();
        for places in uses.chunk_by(|a, b| a == b) {
            let (from, to) = places[0];
            parts[from.0].uses.push(to.0);
            parts[to.0].used_by.push(from.0);
            parts[to.0].references += places.len();
        }
        let mut members: IndexMap<String, Vec<usize>> = IndexMap::new();
        for (id, part) in parts.iter().enumerate() {
            members.entry(part.plugin.clone()).or_default().push(id);
        }
        for id in members.values().flat_map(|ids| lines.without_room(ids, budget)) {
            parts[id].cut = Some(Cut::Dropped);
        }
        let group = |(name, ids): (String, Vec<usize>)| Group {
            name,
            sum: Sum::of(ids.iter().map(|id| &parts[*id])),
        };
        let plugins = members.into_iter().map(group).collect();
        let total = Sum::of(parts.iter());
        Self {
            version: 1,
            bytes_per_token: TOKEN_BYTES,
            budget,
            total,
            plugins,
            parts,
            since: None,
        }
    }

    /// `characters` as a share of the budget. Blank for what is not in the listing.
    fn share(&self, characters: usize) -> String {
        match characters {
            0 => String::new(),
            _ => format!("{:.1}%", 100.0 * characters as f64 / self.budget.max(1) as f64),
        }
    }

    /// The indexes of the parts, with the longest listing first.
    fn dearest_first(&self) -> Vec<usize> {
        let mut ids: Vec<usize> = (0..self.parts.len()).collect();
        ids.sort_by_key(|id| -self.parts[*id].tokens.listed);
        ids
    }
}

/// The cost of each skill, agent and command, in the order of [`Library::symbols`].
pub fn costs(library: &Library) -> Vec<Cost> {
    let lines = Lines::new(library);
    let symbols = library.symbols.par_iter().enumerate();
    let mut costs: Vec<Cost> = (symbols.filter(|(_, symbol)| symbol.kind != Noun::Plugin))
        .map(|(id, symbol)| Cost {
            listed: lines.of(id).map_or(0, |line| tokens([&*line.text])) as i64,
            loaded: tokens([library.file(symbol.sites[0]).doc.body()]) as i64,
            bundled: 0,
        })
        .collect();
    for file in library.files.iter().filter(|file| file.kind == Kind::Bundled) {
        let is_real = |id: &SymbolId| library.skill_index(*id) == file.skill;
        if let Some(id) = library.symbol_of(file).filter(is_real) {
            costs[id.0].bundled += tokens([&*file.doc.text]) as i64;
        }
    }
    costs
}

fn part(library: &Library, lines: &Lines, id: usize, tokens: Cost) -> Part {
    let (symbol, line) = (&library.symbols[id], lines.of(id).filter(|line| line.is_budgeted));
    let skill = library.skill_index(SymbolId(id)).map(|index| &library.skills[index]);
    Part {
        name: symbol.name.clone(),
        kind: symbol.kind.word(),
        plugin: listing::group(library, symbol).to_owned(),
        path: library.file(symbol.sites[0]).path.clone(),
        tokens,
        characters: line.as_ref().map_or(0, |line| line.characters()),
        references: 0,
        uses: Vec::new(),
        used_by: Vec::new(),
        cut: line.filter(|line| line.is_shortened).map(|_| Cut::Shortened),
        phase: skill.and_then(|skill| skill.phase_number()),
    }
}

impl Part {
    fn label(&self) -> String {
        label(&self.name, self.kind)
    }
}

fn label(name: &str, kind: &str) -> String {
    if kind == Noun::Skill.word() { name.to_owned() } else { format!("{name} ({kind})") }
}

impl Cut {
    fn word(self) -> &'static str {
        match self {
            Self::Shortened => "shortened",
            Self::Dropped => "dropped",
        }
    }
}

impl Cost {
    fn figures(self) -> [i64; 3] {
        [self.listed, self.loaded, self.bundled]
    }

    fn plus(self, times: i64, other: Self) -> Self {
        Self {
            listed: self.listed + times * other.listed,
            loaded: self.loaded + times * other.loaded,
            bundled: self.bundled + times * other.bundled,
        }
    }
}

impl Sum {
    fn of<'a>(parts: impl Iterator<Item = &'a Part>) -> Self {
        parts.fold(Self::default(), |sum, part| Self {
            parts: sum.parts + 1,
            tokens: sum.tokens.plus(1, part.tokens),
            characters: sum.characters + part.characters,
            references: sum.references + part.references,
        })
    }
}
