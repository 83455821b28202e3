//! The one rewriter. Given what becomes of paths and symbols, it respells the references to them in
//! one text. It does not care whether that text stays in the library or goes to another tree.

use super::{Edit, Reason, links, names};
use crate::graph::Graph;
use crate::graph::links::LinkMention;
use crate::graph::names::Reference;
use crate::syntax::Document;
use crate::workspace::File;

/// What becomes of the things that a text refers to.
pub trait Fates {
    /// Where the library's `path` will be.
    fn destination(&self, path: &str) -> String;

    fn route(&self, source: &Source, link: &LinkMention) -> Route;

    /// New text for a name, or a remark on it, as if it surely meant its symbol.
    fn name(&self, source: &Source, reference: &Reference) -> Option<Edit>;
}

pub enum Route {
    Stays,
    /// From the folder that its base will stand for. A target outside the library is `None`.
    Leads {
        folder: String,
        target: Option<String>,
    },
    /// What it leads to will not be there, so a link is left with its label.
    Gone,
}

/// A text to respell.
pub struct Source<'a> {
    pub path: &'a str,
    pub new_path: String,
    pub doc: &'a Document,
    /// `None` for one that the library does not read, such as a script.
    pub file: Option<&'a File>,
    pub links: &'a [LinkMention],
    pub names: &'a [Reference],
}

impl<'a> Source<'a> {
    pub fn new(graph: &'a Graph, file: &'a File, new_path: String) -> Self {
        let (links, names) = (graph.links(file), graph.names(file));
        Self { path: &file.path, new_path, doc: &file.doc, file: Some(file), links, names }
    }

    /// A path that exists changes only if what it leads to moves, whatever names it holds.
    pub(super) fn is_in_known_path(&self, graph: &Graph, edit: &Edit) -> bool {
        let end = |link: &LinkMention| link.anchor.as_ref().unwrap_or(&link.span).end;
        let next = self.links.get(self.links.partition_point(|link| end(link) <= edit.span.start));
        let link = next.filter(|link| link.span.start < edit.span.end);
        link.and_then(|link| graph.library.listing.get(link.target.as_deref()?)).is_some()
    }
}

/// The edits to the paths and names of `source`. Those that are not proven carry their reason.
/// [`super::Draft`] puts them in order and settles overlaps.
pub fn respell(graph: &Graph, source: &Source, fates: &impl Fates) -> Vec<Edit> {
    let paths = source.links.iter().flat_map(|link| respell_link(source, link, fates));
    paths.chain(respell_names(graph, source, fates)).collect()
}

pub fn respell_link(source: &Source, link: &LinkMention, fates: &impl Fates) -> Vec<Edit> {
    let mut edits = match fates.route(source, link) {
        Route::Stays => Vec::new(),
        Route::Leads { folder, target } => {
            links::edit(fates, &source.doc.text, link, &folder, target.as_deref())
                .into_iter()
                .collect()
        }
        Route::Gone => links::unlink(source.doc, link),
    };
    // A record keeps its words, but its links should still work.
    if source.file.is_some_and(|file| file.is_record()) {
        let is_live = link.form.is_link() && link.exists;
        for edit in edits.iter_mut().filter(|edit| !is_live || !edit.is_made) {
            (edit.reason, edit.is_made) = (Some(Reason::Record), false);
        }
    }
    edits
}

pub fn respell_names(graph: &Graph, source: &Source, fates: &impl Fates) -> Vec<Edit> {
    let judge = names::Judge::new(graph, source);
    let edit = |reference| {
        let edit =
            fates.name(source, reference).filter(|edit| !source.is_in_known_path(graph, edit))?;
        Some(match judge.doubt(reference) {
            Some(reason) => Edit { reason: Some(reason), is_made: false, ..edit },
            None => edit,
        })
    };
    source.names.iter().filter_map(edit).collect()
}
