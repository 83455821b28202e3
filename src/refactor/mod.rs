//! Renumbers, renames, moves, merges and removes: a request becomes one mapping from old symbols to
//! new ones, and one rewriter respells the references to them.

mod counts;
mod draft;
mod drafts;
mod entries;
mod fates;
mod guard;
mod leftovers;
mod links;
mod listing;
mod lists;
mod lookup;
mod manifests;
mod mapping;
mod merge;
mod merged;
mod moves;
mod names;
mod numbering;
mod phases;
mod reason;
mod regroup;
mod release;
mod request;
mod retire;
mod rewrite;
mod series;
mod settings;
mod steps;
mod topics;
mod twins;
mod unite;
mod wishes;

use std::collections::BTreeMap;

use rayon::prelude::*;

pub use draft::{Draft, Edit};
pub use links::follow_own_anchors;
pub use listing::Listed;
pub use reason::Reason;
pub use release::release;
pub use request::{Request, Take};
pub use rewrite::{Fates, Route, Source, respell};

use crate::change::{ChangeSet, splice};
use crate::error::Result;
use crate::generated::{catalog, registry};
use crate::graph::registry::REGISTRY_FILE;
use crate::graph::{Graph, Library};
use crate::paths;
use crate::syntax::Span;
use crate::workspace::{Entry, FileId};
use leftovers::Leftovers;
use mapping::Mapping;

pub struct Migration {
    /// The edits that are made, the moves and the removals.
    pub changes: ChangeSet,
    /// Every edit, made or not, with its range in the text as it is. In order of path.
    pub drafts: Vec<Draft>,
    /// What a person should look at, in order of reason, path and position.
    pub listed: Vec<Listed>,
}

/// The changes that carry out `request`, unless they would leave the library worse than it is.
pub fn plan(library: &Library, request: &Request) -> Result<Migration> {
    let (migration, after) = draw_up(library, request)?;
    if !migration.changes.is_empty() && !request.force {
        guard::refuse_new_errors(library, &after, &migration, request)?;
    }
    // Freeing every document one by one would hold up the writing.
    rayon::spawn(move || drop(after));
    Ok(migration)
}

/// As [`plan`], without checking the result, which the choice among doubtful edits may yet change.
pub fn offer(library: &Library, request: &Request) -> Result<Migration> {
    Ok(draw_up(library, request)?.0)
}

fn draw_up(library: &Library, request: &Request) -> Result<(Migration, Library)> {
    let numbered = series::adopt(library, request)?;
    let graph = Graph::new(numbered.as_ref().unwrap_or(library));
    let mut mapping = Mapping::new(&graph, request)?;
    if mapping.renumbers() {
        match numbered {
            Some(_) => guard::refuse_drift(&Graph::new(library))?,
            None => guard::refuse_drift(&graph)?,
        }
    }
    let leftovers = Leftovers::new(&mapping);
    let mut drafts = drafts::all(&mapping, &leftovers)?;
    let mut listed = leftovers.in_paths();
    for (file, edit) in steps::edits(&mapping, request)? {
        if edit.text.as_deref() != Some(library.file(file).doc.slice(&edit.span)) {
            drafts[file.0].add([edit]);
        }
    }
    if !request.force && !request.removals.is_empty() {
        retire::refuse_if_used(&mapping, &drafts)?;
    }
    let mut offered = take(&request.take, &mut drafts);
    drafts::follow_anchors(&mapping, &mut drafts);
    merge::take_over(&mapping, &mut drafts)?;
    for (path, _) in library.listing.iter().filter(|(_, entry)| *entry == Entry::Symlink) {
        mapping.changes.repoint(path);
    }
    let mut after = write(library, &drafts, &mut mapping.changes)?;
    if mapping.reshapes() {
        counts::correct(&mapping, &after, &mut drafts)?;
        offered.extend(take(&request.take, &mut drafts));
        after = write(library, &drafts, &mut mapping.changes)?;
    }
    request.take.check(&offered)?;
    let mut changes = mapping.changes;
    drafts.retain(|draft| !draft.edits.is_empty());
    if !changes.is_empty() && regenerate(library, &after, &mut changes, &mut drafts) {
        after = library.after(&changes)?;
    }
    drafts.sort_by(|a, b| a.path.cmp(&b.path));
    listed.extend(listing::all(&drafts));
    listed.sort_by_key(|listed| listed.reason);
    Ok((Migration { changes, drafts, listed }, after))
}

/// Makes the listed edits that are asked for, and returns those.
fn take(take: &Take, drafts: &mut [Draft]) -> Vec<Listed> {
    let mut taken = Vec::new();
    for draft in drafts.iter_mut().filter(|_| !matches!(take, Take::None)) {
        for index in 0..draft.edits.len() {
            if let Some(listed) =
                Listed::edit(draft, &draft.edits[index]).filter(|it| take.takes(it))
            {
                draft.edits[index].is_made = true;
                taken.push(listed);
            }
        }
        draft.add([]);
    }
    taken
}

/// Records the new texts, and gives the library as it will be.
fn write(library: &Library, drafts: &[Draft], changes: &mut ChangeSet) -> Result<Library> {
    let edited = drafts.par_iter().filter(|draft| draft.made().next().is_some());
    for (draft, text) in edited.map(|draft| (draft, draft.text())).collect::<Vec<_>>() {
        changes.replace(&draft.path, Some(draft.doc.text.as_bytes()), Some(text.as_bytes()));
    }
    library.after(changes)
}

/// Writes our catalog and registry afresh, since their order may have changed too. Returns whether
/// the library has either.
fn regenerate(
    library: &Library,
    after: &Library,
    changes: &mut ChangeSet,
    drafts: &mut Vec<Draft>,
) -> bool {
    let mut edits: BTreeMap<FileId, Vec<(Span, String)>> = BTreeMap::new();
    for (at, text) in catalog::refresh(after) {
        edits.entry(at.file).or_default().push((at.span, text));
    }
    let catalogs = edits.iter().map(|(id, edits)| {
        let (file, edits) =
            (after.file(*id), edits.iter().map(|(span, text)| (span.clone(), &**text)));
        (file.path.as_str(), splice(&file.doc.text, edits))
    });
    let fresh: BTreeMap<&str, String> =
        catalogs.chain(registry::refreshed(after).map(|text| (REGISTRY_FILE, text))).collect();
    for file in library.files.iter().filter(|_| !fresh.is_empty()) {
        let Some(text) = fresh.get(&*changes.destination(&file.path)) else { continue };
        changes.files.remove(&file.path);
        changes.replace(&file.path, Some(file.doc.text.as_bytes()), Some(text.as_bytes()));
        let own =
            drafts.extract_if(.., |draft| draft.path == file.path).flat_map(|draft| draft.edits);
        let mut edits: Vec<Edit> = own.filter(|_| file.path != REGISTRY_FILE).collect();
        let regions = catalog::regions(&file.doc).unwrap_or_default();
        let new = crate::syntax::Document::new(text);
        let pairs = regions.into_iter().zip(catalog::regions(&new).unwrap_or_default());
        edits.extend(pairs.map(|(old, region)| Edit::between(&file.doc, old, new.slice(&region))));
        if file.path == REGISTRY_FILE {
            edits.push(Edit::between(&file.doc, 0..file.doc.text.len(), text));
        }
        drafts.push(Draft::new(&file.path, &file.doc, edits));
    }
    !fresh.is_empty()
}

/// Whether `path` is a plugin's or a marketplace's manifest, for any client.
fn is_manifest(path: &str) -> bool {
    matches!(paths::name(path), "plugin.json" | "marketplace.json" | "gemini-extension.json")
}
