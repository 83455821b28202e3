//! Renumbers phases, and renames and flattens skills: one mapping, applied at once to the facts and
//! to every mention of them.

mod guard;
mod links;
mod mapping;
mod moves;
mod names;
mod numbering;
mod phases;
mod rewrite;
mod settings;

use std::collections::BTreeMap;

use crate::change::{ChangeSet, splice};
use crate::error::Result;
use crate::generated::{catalog, registry};
use crate::graph::registry::REGISTRY_FILE;
use crate::graph::{Graph, Library};
use crate::syntax::Span;
use crate::workspace::{Entry, FileId};
use guard::Guard;
use mapping::Mapping;

#[derive(Default)]
pub struct Request {
    pub shift: Option<i32>,
    /// Old and new phase numbers.
    pub map: Vec<(i32, i32)>,
    /// Old and new names of skills.
    pub renames: Vec<(String, String)>,
    pub flatten: bool,
    /// Whether to rewrite the mentions that cannot be proven.
    pub unsafe_too: bool,
}

pub struct Migration {
    pub changes: ChangeSet,
    /// In order of path and position.
    pub unproven: Vec<Unproven>,
    /// By path, the lines whose phases were taken for something other than the library's.
    pub passed_over: Vec<(String, Vec<usize>)>,
}

/// A mention that a person should look at.
pub struct Unproven {
    /// As it is before the migration.
    pub path: String,
    pub line: usize,
    pub excerpt: String,
    pub was: String,
    pub becomes: String,
}

/// New text for one mention.
struct Edit {
    span: Span,
    text: String,
    is_proven: bool,
}

/// The changes that carry out `request`, unless they would leave the library worse than it is.
pub fn plan(library: &Library, request: &Request) -> Result<Migration> {
    let mut mapping = Mapping::new(library, request)?;
    let graph = Graph::new(library);
    let guard = Guard::new(library)?;
    if mapping.renumbers() {
        guard.refuse_drift()?;
    }
    rewrite::refuse_unreadable(&graph, &mapping)?;
    let (files, unproven) = rewrite::all(&graph, &mapping, request.unsafe_too);
    let changes = &mut mapping.changes;
    for (path, before, after) in files {
        changes.replace(&path, Some(before.as_bytes()), Some(after.as_bytes()));
    }
    for (path, _) in library.listing.iter().filter(|(_, entry)| *entry == Entry::Symlink) {
        changes.repoint(path);
    }
    if !changes.is_empty() {
        regenerate(library, changes)?;
        guard.refuse_new_errors(&graph, changes, !request.unsafe_too && !unproven.is_empty())?;
    }
    let passed_over = phases::passed_over(&graph, &mapping);
    Ok(Migration { changes: mapping.changes, unproven, passed_over })
}

/// Writes our catalog and registry afresh, since their order may have changed too.
fn regenerate(library: &Library, changes: &mut ChangeSet) -> Result<()> {
    let after = library.after(changes)?;
    let mut edits: BTreeMap<FileId, Vec<(Span, String)>> = BTreeMap::new();
    for (at, text) in catalog::refresh(&after) {
        edits.entry(at.file).or_default().push((at.span, text));
    }
    let catalogs = edits.iter().map(|(id, edits)| {
        let (file, edits) =
            (after.file(*id), edits.iter().map(|(span, text)| (span.clone(), &**text)));
        (file.path.as_str(), splice(&file.doc.text, edits))
    });
    let fresh: BTreeMap<&str, String> =
        catalogs.chain(registry::refreshed(&after).map(|text| (REGISTRY_FILE, text))).collect();
    for file in &library.files {
        if let Some(text) = fresh.get(&*changes.destination(&file.path)) {
            changes.files.remove(&file.path);
            changes.replace(&file.path, Some(file.doc.text.as_bytes()), Some(text.as_bytes()));
        }
    }
    Ok(())
}

impl Edit {
    fn new(span: Span, text: impl ToString, is_proven: bool) -> Self {
        Self { span, text: text.to_string(), is_proven }
    }
}
