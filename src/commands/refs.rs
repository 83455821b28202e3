//! Who names a skill, an agent or a command, and what it names in turn.

use rayon::prelude::*;
use rustc_hash::FxHashSet;
use serde::Serialize;

use crate::english::Stance;
use crate::error::{Error, Result};
use crate::graph::names::{Form, Reference};
use crate::graph::{Certainty, Graph, Noun, SymbolId};
use crate::wording::nearest;
use crate::workspace::{File, Kind};

/// One place that holds a name.
#[derive(Serialize)]
pub struct Place {
    pub path: String,
    pub line: usize,
    pub column: usize,
    pub name: String,
    pub kind: &'static str,
    pub form: &'static str,
    pub certainty: &'static str,
    pub stance: &'static str,
    pub why: &'static str,
}

#[derive(Serialize)]
pub struct Definition {
    pub name: String,
    pub kind: &'static str,
    pub path: String,
    pub copies: Vec<String>,
}

#[derive(Serialize)]
pub struct Refs {
    pub symbols: Vec<Definition>,
    pub references: Vec<Place>,
    pub uses: Vec<Place>,
}

/// `given` is a name, with or without its plugin, or the path of a skill's folder or of a file.
pub fn of(graph: &Graph, given: &str) -> Result<Refs> {
    let wanted = find(graph, given)?;
    let library = graph.library;
    let is_own = |file: &File| library.symbol_of(file).is_some_and(|id| wanted.contains(&id));
    let is_wanted = |name: &Reference| {
        let namesakes = || library.symbols_named(&library.symbol(name.to).name).iter();
        wanted.contains(&name.to) || name.is_ambiguous && namesakes().any(|id| wanted.contains(id))
    };
    let places = |keep: &(dyn Fn(&File, &Reference) -> bool + Sync)| {
        let in_file = |file| {
            let names = graph.names(file).iter().filter(|name| keep(file, name));
            names.map(|name| place(graph, file, name)).collect::<Vec<_>>()
        };
        library.files.par_iter().flat_map_iter(in_file).collect()
    };
    Ok(Refs {
        symbols: wanted.iter().map(|id| definition(graph, *id)).collect(),
        references: places(&|file, name| {
            is_wanted(name) && !(is_own(file) && name.form == Form::Declaration)
        }),
        uses: places(&|file, name| {
            is_own(file) && !is_wanted(name) && name.certainty > Certainty::Possible
        }),
    })
}

/// The skills, agents and commands that no current page but their own is likely to name.
pub fn unused(graph: &Graph) -> Vec<Definition> {
    let library = graph.library;
    let files = library
        .files
        .par_iter()
        .filter(|file| file.is_current_markdown() || file.kind == Kind::Hooks);
    let named: FxHashSet<&str> = (files.flat_map_iter(|file| {
        let names =
            graph.names(file).iter().filter(|name| Some(name.to) != library.symbol_of(file));
        let likely = names.filter(|name| name.certainty > Certainty::Possible || name.is_ambiguous);
        likely.map(|name| library.symbol(name.to).name.as_str())
    }))
    .collect();
    let symbols = library.symbols.iter().enumerate();
    let unused = symbols.filter(|(_, it)| it.kind != Noun::Plugin && !named.contains(&*it.name));
    unused.map(|(id, _)| definition(graph, SymbolId(id))).collect()
}

/// Each place where a skill, agent or command is likely to name another, as the two of them. The
/// pages of copies do not count.
pub fn uses(graph: &Graph) -> Vec<(SymbolId, SymbolId)> {
    let library = graph.library;
    let files = library.files.par_iter();
    let files = files.filter(|file| file.is_current_markdown() && library.original(file).is_none());
    let in_file = |(from, file)| {
        let names = graph.names(file).iter().filter(move |name| {
            name.certainty > Certainty::Possible
                && name.to != from
                && library.symbol(name.to).kind != Noun::Plugin
        });
        names.map(move |name| (from, name.to))
    };
    files.filter_map(|file| Some((library.symbol_of(file)?, file))).flat_map_iter(in_file).collect()
}

fn find(graph: &Graph, given: &str) -> Result<Vec<SymbolId>> {
    let library = graph.library;
    let path = given.trim_start_matches("./").trim_end_matches('/');
    let file = library.file_at(path).or(library.file_at(&format!("{path}/SKILL.md")));
    if let Some(id) = file.and_then(|file| library.symbol_of(file)) {
        return Ok(vec![id]);
    }
    let name = path.trim_start_matches('/');
    let (prefix, name) = name.rsplit_once(':').unwrap_or(("", name));
    let mut found = library.symbols_named(name).to_vec();
    let is_in_plugin = |id: &SymbolId| {
        library.symbol(*id).plugin.is_some_and(|plugin| library.plugins[plugin].name == prefix)
    };
    if found.iter().any(is_in_plugin) {
        found.retain(is_in_plugin);
    }
    if found.is_empty() {
        let help = match nearest(name, library.symbols.iter().map(|symbol| &*symbol.name)) {
            Some(near) => format!("Did you mean `{near}`?"),
            None => "Give the name of a skill, an agent or a command, or a skill's folder.".into(),
        };
        return Err(Error::new(format!("nothing in the library is called `{given}`")).help(help));
    }
    Ok(found)
}

fn definition(graph: &Graph, id: SymbolId) -> Definition {
    let symbol = graph.library.symbol(id);
    let mut paths = symbol.sites.iter().map(|site| graph.library.file(*site).path.clone());
    let path = paths.next().unwrap_or_default();
    Definition {
        name: symbol.name.clone(),
        kind: symbol.kind.word(),
        path,
        copies: paths.collect(),
    }
}

fn place(graph: &Graph, file: &File, name: &Reference) -> Place {
    let (symbol, (line, column)) =
        (graph.library.symbol(name.to), file.doc.position(name.span.start));
    let stance = if file.is_markdown() { graph.stance(file, &name.span) } else { Stance::Asserted };
    let certainty = match stance {
        Stance::Asserted => name.certainty,
        Stance::Optional => name.certainty.min(Certainty::Likely),
        _ => Certainty::Possible,
    };
    Place {
        path: file.path.clone(),
        line,
        column,
        name: symbol.name.clone(),
        kind: symbol.kind.word(),
        form: name.form.name(),
        certainty: certainty.name(),
        stance: stance.name(),
        why: name.why,
    }
}
