//! Corrects the counts that were true before skills came or went.

use rustc_hash::{FxHashMap, FxHashSet};

use super::{Draft, Edit, Mapping, Reason, drafts};
use crate::check::{self, Selection};
use crate::error::Result;
use crate::generated::catalog;
use crate::graph::counts::Counted;
use crate::graph::groups::Owner;
use crate::graph::{Certainty, Graph, Library};
use crate::rules::Severity;
use crate::workspace::{File, FileId, Kind};

/// `after` is the library as `drafts` leave it.
pub(super) fn correct(mapping: &Mapping, after: &Library, drafts: &mut [Draft]) -> Result<()> {
    for (file, edit) in gone_stale(mapping, after, drafts)? {
        drafts[file.0].add([edit]);
    }
    let after = Graph::new(after);
    let files = mapping
        .library
        .files
        .iter()
        .filter(|file| drafts::is_edited(mapping, file) && !file.is_record());
    for file in files.filter(|file| file.kind != Kind::Other) {
        let draft = &mut drafts[file.id.0];
        let generated = catalog::regions(&file.doc).unwrap_or_default();
        for count in mapping.graph.counts(file) {
            let is_done = draft.edits.iter().any(|it| {
                it.span == count.span || it.is_made && it.span.contains(&count.span.start)
            });
            if !is_done && !generated.iter().any(|region| region.contains(&count.span.start)) {
                draft.add(recount(mapping, &after, file, &count).unwrap_or_default());
            }
        }
    }
    Ok(())
}

/// Keeps a count true by the way of counting that made it so.
fn recount(mapping: &Mapping, after: &Graph, file: &File, count: &Counted) -> Option<Vec<Edit>> {
    let way = count.group.sizes.iter().position(|size| *size == count.value)?;
    let owner = match &count.owner {
        Owner::Folder(folder) => Owner::Folder(mapping.destination(folder)),
        Owner::Phase(number) => Owner::Phase(mapping.phases.apply(*number)),
        owner => owner.clone(),
    };
    let Some(group) = after.groups().of(&owner, count.thing) else {
        return Some(vec![Edit::remark(count.span.clone(), Reason::Recount)]);
    };
    let size = group.sizes.get(way).copied().filter(|size| *size != count.value)?;
    let is_sure = count.certainty > Certainty::Possible
        && count.is_closed
        && mapping.graph.reading(file, &count.span).is_none();
    let edits = count.edits(file, size).into_iter();
    Some(
        edits
            .map(|(span, text)| Edit::new(span, text, (!is_sure).then_some(Reason::Count)))
            .collect(),
    )
}

/// What a check would find afterwards and did not before, such as the number above a list.
fn gone_stale(mapping: &Mapping, after: &Library, drafts: &[Draft]) -> Result<Vec<(FileId, Edit)>> {
    let stale = |library| {
        Ok(check::check(library, &Selection::new(library, &["stale-count".into()], &[])?))
    };
    let (library, mut edits) = (mapping.library, Vec::new());
    let (before, now): (Result<Vec<_>>, Result<Vec<_>>) = (stale(library), stale(after));
    let before: FxHashSet<_> = before?.iter().map(|it| (it.at.file, it.at.span.start)).collect();
    let files: FxHashMap<_, _> =
        library.files.iter().map(|it| (mapping.destination(&it.path), it.id)).collect();
    for finding in now? {
        let Some(&file) = files.get(&after.file(finding.at.file).path) else { continue };
        let (draft, span) = (&drafts[file.0], &finding.at.span);
        let Some(start) =
            draft.origin(span.start).filter(|start| !before.contains(&(file, *start)))
        else {
            continue;
        };
        let reason = (finding.severity == Severity::Info).then_some(Reason::Count);
        let Some(fix) = finding.fix else {
            edits.push((file, Edit::remark(start..start + span.len(), Reason::Recount)));
            continue;
        };
        for (at, text) in fix.edits.into_iter().filter(|(at, _)| at.file == finding.at.file) {
            let start = draft.origin(at.span.start);
            edits.extend(
                start.map(|start| (file, Edit::new(start..start + at.span.len(), text, reason))),
            );
        }
    }
    Ok(edits)
}
