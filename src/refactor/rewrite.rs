//! Gathers the edits to each file, settles overlaps, and sets the unproven ones apart.

use rayon::prelude::*;
use rustc_hash::FxHashMap;

use super::names;
use super::{Edit, Mapping, Unproven, links, phases, settings};
use crate::change::splice;
use crate::error::{Error, Result};
use crate::generated::catalog;
use crate::graph::links::LinkMention;
use crate::graph::{Graph, Library};
use crate::history::excerpt;
use crate::paths;
use crate::syntax::Document;
use crate::workspace::{Entry, File, Kind, foreign_folders};

/// A file's path, its text, and its new text.
type Rewritten = (String, String, String);

/// Anything larger is data.
const MAX_SCRIPT_SIZE: u64 = 4 << 20;

struct Rewriter<'a> {
    graph: &'a Graph<'a>,
    mapping: &'a Mapping<'a>,
    unsafe_too: bool,
}

pub(super) fn all(
    graph: &Graph,
    mapping: &Mapping,
    unsafe_too: bool,
) -> (Vec<Rewritten>, Vec<Unproven>) {
    let library = graph.library;
    let rewriter = Rewriter { graph, mapping, unsafe_too };
    let readable = library.files.par_iter().filter(|file| file.unreadable.is_none());
    let edited: Vec<(&File, Vec<Edit>)> =
        readable.map(|file| (file, rewriter.in_file(file))).collect();
    let anchors: FxHashMap<&str, _> = edited
        .par_iter()
        .filter(|(file, edits)| file.is_markdown() && !edits.is_empty())
        .map(|(file, edits)| {
            (&*file.path, links::changed_anchors(&file.doc, &rewriter.apply(&file.doc, edits)))
        })
        .collect();
    let files = edited.into_par_iter().map(|(file, edits)| {
        let anchor = |link: &LinkMention| {
            let span = link.anchor.clone()?;
            let written =
                percent_encoding::percent_decode_str(file.doc.slice(&span)).decode_utf8_lossy();
            Some(Edit::new(
                span,
                anchors.get(link.target.as_deref()?)?.get(&written.to_lowercase())?,
                true,
            ))
        };
        let edits = graph.links(file).iter().filter_map(anchor).chain(edits);
        rewriter.finish(&file.path, &file.doc, settle(edits.collect()))
    });
    let scripts = scripts(library).into_par_iter().filter_map(|path| {
        let doc = Document::new(String::from_utf8(library.read(path).ok()?).ok()?);
        Some(rewriter.finish(path, &doc, rewriter.in_script(path, &doc)))
    });
    let (rewritten, unproven): (Vec<_>, Vec<_>) = files.chain(scripts).unzip();
    let mut unproven: Vec<Unproven> = unproven.into_iter().flatten().collect();
    unproven.sort_by(|a, b| a.path.cmp(&b.path));
    (rewritten.into_iter().flatten().collect(), unproven)
}

/// Refuses to leave an old name or number in a file that the client loads and we cannot edit.
pub(super) fn refuse_unreadable(graph: &Graph, mapping: &Mapping) -> Result<()> {
    let library = graph.library;
    let rewriter = Rewriter { graph, mapping, unsafe_too: false };
    let is_affected = |file: &&File| {
        let Ok(bytes) = library.read(&file.path) else { return false };
        let doc = Document::new(String::from_utf8_lossy(&bytes));
        !rewriter.in_script(&file.path, &doc).is_empty()
    };
    let is_moved =
        |file: &&File| file.kind == Kind::Skill && mapping.destination(&file.path) != file.path;
    let mut unreadable = library
        .files
        .iter()
        .filter(|file| file.unreadable.is_some() && file.kind != Kind::Other && !file.is_history);
    match unreadable.find(|file| is_moved(file) || is_affected(file)) {
        Some(file) => Err(Error::io(
            "migrate",
            &library.root.join(&file.path),
            "it has to change, and cannot be read as text",
        )
        .help("Nothing was changed. `caf-lint --select unreadable-file` gives the cause and the remedy.")),
        None => Ok(()),
    }
}

impl Rewriter<'_> {
    fn in_file(&self, file: &File) -> Vec<Edit> {
        let (doc, links) = (&*file.doc, self.graph.links(file));
        let live =
            links.iter().filter(|link| !file.is_history || link.form.is_link() && link.exists);
        let mut edits: Vec<Edit> = live
            .filter_map(|link| links::edit(self.mapping, &file.path, &doc.text, link))
            .collect();
        if file.is_history {
            return edits;
        }
        let mut others = names::edits(self.mapping, (doc, Some(file)), self.graph.names(file));
        others.extend(match file.kind {
            Kind::Config => settings::phase_edits(self.mapping, file),
            _ => phases::edits(self.mapping, &doc.text, self.graph.phases(file)),
        });
        edits.extend(others.into_iter().filter(|edit| !self.is_in_known_path(edit, links)));
        // A catalog is written afresh, so there is nothing in it for a person to decide.
        let generated = catalog::regions(doc).unwrap_or_default();
        edits.retain(|edit| !generated.iter().any(|region| region.contains(&edit.span.start)));
        settle(edits)
    }

    /// We cannot tell what a program does with a name, so nothing in one is proven.
    fn in_script(&self, path: &str, doc: &Document) -> Vec<Edit> {
        let library = self.graph.library;
        let links = crate::graph::links::in_text(library, path, &doc.text);
        let mut edits: Vec<Edit> = links
            .iter()
            .filter_map(|link| links::edit(self.mapping, path, &doc.text, link))
            .collect();
        let skills = self.graph.names_in(path, doc);
        let mut others = names::edits(self.mapping, (doc, None), &skills);
        others.extend(phases::edits(self.mapping, &doc.text, &crate::graph::phases::in_text(doc)));
        edits.extend(others.into_iter().filter(|edit| !self.is_in_known_path(edit, &links)));
        edits.iter_mut().for_each(|edit| edit.is_proven = false);
        settle(edits)
    }

    /// A path that exists changes only if what it leads to moves, whatever names it holds.
    fn is_in_known_path(&self, edit: &Edit, links: &[LinkMention]) -> bool {
        let end = |link: &LinkMention| link.anchor.as_ref().unwrap_or(&link.span).end;
        let next = links.get(links.partition_point(|link| end(link) <= edit.span.start));
        let target = next
            .filter(|link| link.span.start < edit.span.end)
            .and_then(|link| link.target.as_deref());
        target.is_some_and(|target| self.graph.library.listing.get(target).is_some())
    }

    fn apply(&self, doc: &Document, edits: &[Edit]) -> String {
        let taken = edits.iter().filter(|edit| edit.is_proven || self.unsafe_too);
        splice(&doc.text, taken.map(|edit| (edit.span.clone(), &*edit.text)))
    }

    fn finish(
        &self,
        path: &str,
        doc: &Document,
        edits: Vec<Edit>,
    ) -> (Option<Rewritten>, Vec<Unproven>) {
        let rewritten = (!edits.is_empty())
            .then(|| (path.to_owned(), doc.text.clone(), self.apply(doc, &edits)));
        let unproven = edits.into_iter().filter(|edit| !edit.is_proven).map(|edit| Unproven {
            path: path.to_owned(),
            line: doc.line_number(edit.span.start),
            excerpt: excerpt(doc, &edit.span),
            was: doc.slice(&edit.span).to_owned(),
            becomes: edit.text,
        });
        (rewritten, unproven.collect())
    }
}

/// In order, and of overlapping edits only the one that starts first or, of those, came first.
fn settle(mut edits: Vec<Edit>) -> Vec<Edit> {
    edits.sort_by_key(|edit| edit.span.start);
    edits.dedup_by(|later, kept| later.span.start < kept.span.end);
    edits
}

/// The library's own files that the rules do not read.
fn scripts(library: &Library) -> Vec<&str> {
    let foreign = foreign_folders(&library.listing);
    let is_script = |path: &&str| {
        library.file_at(path).is_none()
            && !library.config.exclude.matches(path)
            && !library.config.history.matches(path)
            && !paths::ancestors(path).any(|folder| foreign.contains(folder))
            && library.root.join(path).metadata().is_ok_and(|found| found.len() <= MAX_SCRIPT_SIZE)
    };
    let files = library.listing.iter().filter(|(_, entry)| *entry == Entry::File);
    files.map(|(path, _)| path).filter(is_script).collect()
}
