//! The places that a person should look at.

use super::{Draft, Edit, Reason};
use crate::history::excerpt;

pub struct Listed {
    /// As it is before the change.
    pub path: String,
    /// Line and column before the change. `None` where the path itself is meant.
    pub position: Option<(usize, usize)>,
    pub line_after: Option<usize>,
    pub excerpt: String,
    pub was: String,
    pub becomes: Option<String>,
    pub reason: Reason,
    pub is_made: bool,
}

impl Listed {
    pub(super) fn path(path: &str, reason: Reason) -> Self {
        let (excerpt, was, becomes) = Default::default();
        let (position, line_after, is_made) = Default::default();
        Self { path: path.to_owned(), position, line_after, excerpt, was, becomes, reason, is_made }
    }

    pub(super) fn edit(draft: &Draft, edit: &Edit) -> Option<Self> {
        let (doc, reason) = (&draft.doc, edit.reason?);
        let written = doc.slice(&edit.span);
        let was = written.trim().lines().next().unwrap_or_default();
        let is_lines = written.contains('\n');
        Some(Self {
            path: draft.path.clone(),
            position: Some(doc.position(edit.span.start)),
            line_after: None,
            excerpt: excerpt(doc, &doc.span_of(&was[..was.floor_char_boundary(200)])),
            was: if is_lines {
                crate::wording::count(written.lines().count(), "line")
            } else {
                written.into()
            },
            becomes: edit.text.clone(),
            reason,
            is_made: edit.is_made,
        })
    }

    /// "old -> new: the line around it".
    pub fn summary(&self) -> String {
        match self.becomes.as_deref() {
            Some("") => format!("delete {}: {}", self.was, self.excerpt),
            Some(new) => format!("{} -> {new}: {}", self.was, self.excerpt),
            None => self.excerpt.clone(),
        }
    }
}

pub(super) fn all(drafts: &[Draft]) -> Vec<Listed> {
    let in_draft = |draft: &Draft| {
        let edits = || draft.edits.iter().filter(|edit| edit.reason.is_some());
        let places = draft.lines_after(edits().map(|edit| edit.span.start));
        let listed = edits().filter_map(|edit| Listed::edit(draft, edit)).zip(places);
        listed.map(|(listed, line)| Listed { line_after: Some(line), ..listed }).collect::<Vec<_>>()
    };
    drafts.iter().flat_map(in_draft).collect()
}
