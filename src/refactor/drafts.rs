//! Gathers the edits to every text of a library.

use std::sync::Arc;

use rayon::prelude::*;
use rustc_hash::FxHashMap;

use super::entries::{self, Hit};
use super::leftovers::Leftovers;
use super::names::Judge;
use super::{
    Draft, Edit, Mapping, Reason, Source, links, lists, manifests, phases, regroup, request,
    rewrite, series, settings,
};
use crate::error::{Error, Result};
use crate::generated::catalog;
use crate::graph::links::LinkMention;
use crate::graph::names::{Form, Reference};
use crate::graph::{self, Certainty, Library};
use crate::paths;
use crate::syntax::Document;
use crate::workspace::{Entry, File, Kind, foreign_folders};

/// Anything larger is data.
const MAX_SCRIPT_SIZE: u64 = 4 << 20;

/// One for each of the library's files, in their order, and then one for each script with edits.
pub(super) fn all(mapping: &Mapping, leftovers: &Leftovers) -> Result<Vec<Draft>> {
    let library = mapping.library;
    let is_series =
        |skill: &graph::Skill| skill.number.is_none() && series::number_in(&skill.id).is_some();
    let needs_hits = mapping.reshapes() || library.skills.iter().any(is_series);
    let in_file = |file| {
        let (edits, entries) = in_file(mapping, leftovers, file, needs_hits);
        (Draft::new(&file.path, &file.doc, edits), (file, entries))
    };
    let (mut drafts, lists): (Vec<Draft>, Vec<_>) = library.files.par_iter().map(in_file).unzip();
    for (file, edit) in regroup::edits(mapping, &lists) {
        drafts[file.0].add([edit]);
    }
    let unread =
        unread_texts(library).into_par_iter().filter(|path| !mapping.changes.removes(path));
    let scripts: Vec<Draft> =
        unread.filter_map(|path| in_script(mapping, leftovers, path)).collect();
    refuse_unreadable(mapping, &scripts)?;
    drafts.extend(scripts);
    Ok(drafts)
}

/// Makes links follow the headings that `drafts` change.
pub(super) fn follow_anchors(mapping: &Mapping, drafts: &mut [Draft]) {
    let files = mapping.library.files.par_iter();
    let edited = files
        .clone()
        .zip(&*drafts)
        .filter(|(file, draft)| file.is_markdown() && !draft.edits.is_empty());
    let anchors: FxHashMap<&str, _> =
        edited.map(|(file, draft)| (&*file.path, links::changed_anchors(draft))).collect();
    files.zip(drafts).filter(|(file, _)| is_edited(mapping, file)).for_each(|(file, draft)| {
        let anchor = |link: &LinkMention| {
            links::new_anchor(&file.doc, link, anchors.get(link.target.as_deref()?)?)
        };
        draft.add(mapping.graph.links(file).iter().filter_map(anchor));
    });
}

pub(super) fn is_edited(mapping: &Mapping, file: &File) -> bool {
    file.unreadable.is_none()
        && !mapping.changes.removes(&file.path)
        && !request::is_plan(&file.doc.text)
}

fn in_file(
    mapping: &Mapping,
    leftovers: &Leftovers,
    file: &File,
    needs_hits: bool,
) -> (Vec<Edit>, Vec<entries::Entry>) {
    if !is_edited(mapping, file) {
        return Default::default();
    }
    let (graph, doc) = (mapping.graph, &*file.doc);
    let source = Source::new(graph, file, mapping.destination(&file.path));
    let hits = if needs_hits && !file.is_record() { hits(mapping, &source) } else { Vec::new() };
    let mut edits = rewrite::respell(graph, &source, mapping);
    let mut numbers = match file.kind {
        Kind::Config => settings::phase_edits(mapping, file),
        _ => phases::edits(mapping, doc, graph.phases(file)),
    };
    if needs_hits && file.is_markdown() {
        let beside = phases::beside_names(mapping, file, &hits);
        numbers.splice(..0, beside);
    }
    numbers.retain(|edit| !source.is_in_known_path(graph, edit));
    let in_record = |edit: Edit| Edit { reason: Some(Reason::Record), is_made: false, ..edit };
    edits.extend(
        numbers.into_iter().map(|edit| if file.is_record() { in_record(edit) } else { edit }),
    );
    let mut entries = Vec::new();
    if mapping.reshapes() && !file.is_record() {
        edits.extend(mapping.consequences(&source));
        edits.extend(manifests::edits(mapping, doc, &hits));
        if file.kind == Kind::Config {
            edits.extend(settings::deletions(mapping, file, &hits));
        } else if file.is_markdown() {
            let body = hits.partition_point(|hit| hit.span.start < doc.frontmatter().body_start);
            entries = entries::of(doc, &hits[body..]);
            edits.extend(lists::deletions(mapping, file, &hits[body..], &entries));
        }
    }
    leftovers.add(&source, &mut edits);
    // A catalog is written afresh, so there is nothing in it for a person to decide.
    let generated = catalog::regions(doc).unwrap_or_default();
    let is_written = |start: usize| !generated.iter().any(|region| region.contains(&start));
    edits.retain(|edit| is_written(edit.span.start));
    entries.retain(|entry| is_written(entry.span.start));
    (edits, entries)
}

/// We cannot tell what a program does with a name, so nothing in one is proven. Another client's
/// manifest is no program.
fn in_script(mapping: &Mapping, leftovers: &Leftovers, path: &str) -> Option<Draft> {
    let (graph, bytes) = (mapping.graph, mapping.library.read(path).ok()?);
    let doc = Arc::new(Document::new(String::from_utf8_lossy(&bytes)));
    if bytes.contains(&0) || request::is_plan(&doc.text) {
        return None;
    }
    let (links, names) =
        (&graph::links::in_text(mapping.library, path, &doc.text), &graph.names_in(path, &doc));
    let source =
        Source { path, new_path: mapping.destination(path), doc: &doc, file: None, links, names };
    let mut edits = rewrite::respell(graph, &source, mapping);
    let numbers = phases::edits(mapping, &doc, &graph::phases::in_text(&doc));
    edits.extend(numbers.into_iter().filter(|edit| !source.is_in_known_path(graph, edit)));
    if mapping.reshapes() && path.ends_with(".json") {
        edits.extend(manifests::edits(mapping, &doc, &hits(mapping, &source)));
    }
    if !super::is_manifest(path) {
        edits = edits.into_iter().map(|edit| edit.doubted(Reason::Script)).collect();
    }
    leftovers.add(&source, &mut edits);
    if doc.text.as_bytes() != bytes || mapping.library.file_at(path).is_some() {
        edits = edits.into_iter().map(|edit| Edit::remark(edit.span, Reason::Unreadable)).collect();
    }
    (!edits.is_empty()).then(|| Draft::new(path, &doc, edits))
}

/// The places that mean a skill, in order.
fn hits(mapping: &Mapping, source: &Source) -> Vec<Hit> {
    let (library, judge) = (mapping.library, Judge::new(mapping.graph, source));
    let linked =
        source.links.iter().filter(|link| link.exists && !link.span.is_empty()).filter_map(
            |link| {
                let target = link.target.as_deref()?;
                let skill = mapping.holder(&format!("{target}/"))?;
                let rest = paths::below(target, &library.skills[skill].folder)?;
                let is_whole = matches!(rest, "" | "SKILL.md" | "README.md")
                    && mapping.holder(source.path) != Some(skill);
                let is_sure = !mapping.is_twin_folder(source, link);
                is_whole.then(|| Hit { span: link.span.clone(), skill, is_sure })
            },
        );
    let named = |name: &Reference| {
        let namesakes = if name.is_ambiguous {
            library.symbols_named(source.doc.slice(&name.span))
        } else {
            &[]
        };
        let skills: Vec<usize> =
            namesakes.iter().filter_map(|id| library.skill_index(*id)).collect();
        let skill = if let [skill] = skills[..] {
            skill
        } else {
            name.skill(library).filter(|_| !name.is_ambiguous)?
        };
        let is_meant = name.is_ambiguous && name.form != Form::Slash
            || match mapping.is_gone(skill) || source.file.is_none_or(|file| !file.is_markdown()) {
                true => matches!(judge.doubt(name), None | Some(Reason::Script | Reason::Past)),
                false => name.certainty > Certainty::Possible,
            };
        let start = name.prefix.as_ref().unwrap_or(&name.span).start;
        let start = source.doc.text[..start].strip_suffix('/').map_or(start, str::len);
        let is_sure = !name.is_ambiguous && mapping.twin_named(source, name).is_none();
        (is_meant && !source.is_in_known_path(mapping.graph, &Edit::sure(name.span.clone(), "")))
            .then_some(Hit { span: start..name.span.end, skill, is_sure })
    };
    let mut hits: Vec<Hit> = linked.chain(source.names.iter().filter_map(named)).collect();
    hits.sort_by_key(|hit| hit.span.start);
    hits
}

/// Refuses to leave an old name or number in a file that the client loads and we cannot edit.
fn refuse_unreadable(mapping: &Mapping, scripts: &[Draft]) -> Result<()> {
    let library = mapping.library;
    let must_change = |file: &&File| {
        file.kind == Kind::Skill && mapping.destination(&file.path) != file.path
            || file.skill.is_some_and(|skill| {
                file.kind == Kind::Skill && mapping.gone.values().any(|heir| *heir == Some(skill))
            })
            || scripts.iter().any(|draft| draft.path == file.path)
    };
    let unreadable = library
        .files
        .iter()
        .filter(|file| file.unreadable.is_some() && !mapping.changes.removes(&file.path));
    match unreadable.filter(|file| file.kind != Kind::Other && !file.is_record()).find(must_change) {
        Some(file) => Err(Error::io("migrate", &library.root.join(&file.path), "it has to change, and cannot be read as text")
            .help("Nothing was changed. `caf-lint --select unreadable-file` gives the cause and the remedy.")),
        None => Ok(()),
    }
}

/// The library's own files that the rules do not read, in order.
pub(super) fn unread_texts(library: &Library) -> Vec<&str> {
    let foreign = foreign_folders(&library.listing);
    let is_script = |path: &&str| {
        library.file_at(path).is_none_or(|file| file.unreadable.is_some())
            && !library.config.exclude.matches(path)
            && !library.config.history.matches(path)
            && !paths::ancestors(path).any(|folder| foreign.contains(folder))
            && library.root.join(path).metadata().is_ok_and(|found| found.len() <= MAX_SCRIPT_SIZE)
    };
    let files = library.listing.iter().filter(|(_, entry)| *entry == Entry::File);
    let mut paths: Vec<&str> = files.map(|(path, _)| path).filter(is_script).collect();
    paths.sort_unstable();
    paths
}
