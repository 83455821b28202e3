//! Corrects the counts that were true before skills came or went.

use rustc_hash::{FxHashMap, FxHashSet};

use super::{Draft, Edit, Mapping, Reason};
use crate::check::{self, Selection};
use crate::error::Result;
use crate::graph::Library;
use crate::workspace::FileId;

/// `after` is the library as `drafts` leave it.
pub(super) fn correct(mapping: &Mapping, after: &Library, drafts: &mut [Draft]) -> Result<()> {
    for (file, edit) in gone_stale(mapping, after, drafts)? {
        drafts[file.0].add([edit]);
    }
    Ok(())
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
        let reason = (finding.severity == crate::rules::Severity::Info).then_some(Reason::Count);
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
