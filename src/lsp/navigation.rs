//! Definition, references, hover and the workspace's symbols.

use rayon::prelude::*;
use serde_json::{Value, json};

use super::positions;
use super::project::View;
use crate::graph::targets::Target;
use crate::graph::{Graph, Noun, SymbolId};
use crate::syntax::Node;
use crate::workspace::File;

pub(super) fn definition(view: View, file: &File, offset: usize) -> Value {
    let graph = Graph::new(view.library);
    let found = graph.target_at(file, offset).map(|(_, target)| match &target {
        Target::Path(path) => {
            json!({"uri": view.uri(path), "range": positions::range(&file.doc, &(0..0))})
        }
        _ => graph.place_of(&target).map(|at| view.location(&at)).into(),
    });
    found.into()
}

pub(super) fn references(view: View, file: &File, offset: usize, with_definition: bool) -> Value {
    let graph = Graph::new(view.library);
    let Some((_, wanted)) = graph.target_at(file, offset) else { return Value::Null };
    let own = graph.place_of(&wanted);
    let files = view.library.files.par_iter();
    let places =
        files.flat_map_iter(|file| graph.references_to(file, &wanted).map(|span| file.at(span)));
    let mut places: Vec<_> = places.filter(|at| Some(at) != own.as_ref()).collect();
    places.extend(own.filter(|_| with_definition));
    places.iter().map(|at| view.location(at)).collect()
}

pub(super) fn hover(view: View, file: &File, offset: usize) -> Value {
    let graph = Graph::new(view.library);
    let Some((span, target)) = graph.target_at(file, offset) else { return Value::Null };
    let text = match (&target, graph.place_of(&target)) {
        (Target::Symbol(id), _) => about(view, *id),
        (Target::Path(path), _) => match view.library.file_at(path) {
            Some(file) => format!("{path}\nAbout {} tokens", tokens(&file.doc.text)),
            None => path.clone(),
        },
        (_, Some(at)) => {
            let file = view.library.file(at.file);
            let (line, number) =
                (file.doc.line_at(at.span.start), file.doc.line_number(at.span.start));
            format!("{:.300}\n{}:{number}", file.doc.slice(&line).trim(), file.path)
        }
        (_, None) => return Value::Null,
    };
    json!({"contents": {"kind": "plaintext", "value": text}, "range": positions::range(&file.doc, &span)})
}

pub(super) fn symbols(view: View, query: &str) -> Vec<Value> {
    let (library, query) = (view.library, query.to_lowercase());
    let found = library.symbols.iter().filter(|it| it.name.to_lowercase().contains(&query));
    let describe = |symbol: &crate::graph::Symbol| {
        // The protocol's numbers for a function, a class, an event and a package.
        let kind = match symbol.kind {
            Noun::Skill => 12,
            Noun::Agent => 5,
            Noun::Command => 24,
            Noun::Plugin => 4,
        };
        let plugin = symbol.plugin.map_or("", |plugin| &library.plugins[plugin].name);
        json!({"name": symbol.name, "kind": kind, "containerName": plugin, "location": view.location(&symbol.at)})
    };
    found.map(describe).collect()
}

fn about(view: View, id: SymbolId) -> String {
    let (library, symbol) = (view.library, view.library.symbol(id));
    let mut lines = vec![format!("{} {}", symbol.kind.word(), symbol.name)];
    if let (Noun::Plugin, Some(plugin)) = (symbol.kind, symbol.plugin) {
        lines.extend(library.plugins[plugin].description.clone());
        return lines.join("\n");
    }
    let doc = &library.file(symbol.sites[0]).doc;
    let description = doc.field("description").and_then(Node::text).unwrap_or_default();
    let number = library.skill_index(id).and_then(|skill| library.skills[skill].phase_number());
    let name = number.and_then(|number| library.phases.get(number)?.name.as_deref());
    lines.push(description.trim().to_owned());
    lines.extend(number.map(|number| format!("Phase {number} {}", name.unwrap_or_default())));
    let (listed, loaded) = (tokens(description) + tokens(&symbol.name), tokens(doc.body()));
    lines.push(format!("About {listed} tokens always listed, and {loaded} when used"));
    lines.retain(|line| !line.is_empty());
    lines.join("\n")
}

/// An estimate, at four bytes a token.
fn tokens(text: &str) -> usize {
    text.len().div_ceil(4)
}
