//! Applies fixes in memory until nothing more changes.

use std::borrow::Cow;
use std::collections::BTreeMap;

use super::{Finding, Selection, check};
use crate::change::{ChangeSet, splice};
use crate::document::{Document, Span};
use crate::error::{Error, Result};
use crate::library::{File, FileId, Library};

/// Real libraries settle in three rounds; more means two fixes undo each other.
const MAX_ROUNDS: usize = 20;

pub struct Fixed {
    pub changes: ChangeSet,
    pub applied: Vec<Applied>,
    /// The library after `changes`, which `remaining` points into.
    pub library: Library,
    pub remaining: Vec<Finding>,
}

/// A fix that was made.
pub struct Applied {
    pub rule: Cow<'static, str>,
    pub path: String,
    pub line: usize,
    /// The text that the finding pointed at.
    pub was: String,
    pub description: String,
}

type Edits<'a> = BTreeMap<FileId, BTreeMap<usize, (Span, &'a str)>>;

/// Makes the safe fixes, or with `unsafe_too` all of them.
pub fn fix(mut library: Library, selection: &Selection, unsafe_too: bool) -> Result<Fixed> {
    let originals: Vec<_> = library.files.iter().map(|file| file.doc.clone()).collect();
    let mut applied = Vec::new();
    for _ in 0..MAX_ROUNDS {
        let findings = check(&library, selection);
        let round = one_round(&library, &findings, unsafe_too, &mut applied);
        if round.is_empty() {
            let mut changes = ChangeSet::new(&library.root);
            for (file, original) in library.files.iter().zip(&originals) {
                changes.replace(
                    &file.path,
                    Some(original.text.as_bytes()),
                    Some(file.doc.text.as_bytes()),
                );
            }
            applied.sort_by(|a: &Applied, b| (&a.path, a.line).cmp(&(&b.path, b.line)));
            return Ok(Fixed { changes, applied, library, remaining: findings });
        }
        library = library.after(&round)?;
    }
    let last = applied
        .last()
        .map_or(String::new(), |last| format!(": `{}` keeps changing {}", last.rule, last.path));
    Err(Error::new(format!("the fixes do not settle{last}"))
        .help("Nothing was changed. Leave that rule out with --ignore."))
}

/// Takes each fix whole, or leaves it for the next round if it touches one already taken.
fn one_round(
    library: &Library,
    findings: &[Finding],
    unsafe_too: bool,
    applied: &mut Vec<Applied>,
) -> ChangeSet {
    let mut edits = Edits::new();
    let mut taken = Vec::new();
    for finding in findings {
        let Some(fix) = finding.fix.as_ref().filter(|fix| fix.safe || unsafe_too) else { continue };
        let is_free = |file, span: &Span| {
            let nearest = edits.get(file).and_then(|edits| edits.range(..=span.end).next_back());
            nearest.is_none_or(|(_, (other, _))| other.end < span.start)
        };
        if fix.edits.iter().all(|(at, _)| is_free(&at.file, &at.span)) {
            for (at, text) in &fix.edits {
                edits.entry(at.file).or_default().insert(at.span.start, (at.span.clone(), text));
            }
            taken.push((finding, fix));
        }
    }
    let mut round = ChangeSet::new(&library.root);
    for (id, edits) in edits {
        let file = library.file(id);
        let after = Document::new(splice(&file.doc.text, edits.into_values()));
        if still_parses(file, &after) {
            round.replace(&file.path, Some(file.doc.text.as_bytes()), Some(after.text.as_bytes()));
        }
    }
    for (finding, fix) in taken {
        if fix.edits.iter().any(|(at, _)| round.files.contains_key(&library.file(at.file).path)) {
            let file = library.file(finding.at.file);
            applied.push(Applied {
                rule: finding.rule.clone(),
                path: file.path.clone(),
                line: file.doc.line_number(finding.at.span.start),
                was: file.doc.slice(&finding.at.span).to_owned(),
                description: fix.description.clone(),
            });
        }
    }
    round
}

fn still_parses(file: &File, after: &Document) -> bool {
    if file.path.ends_with(".json") {
        return after.json().is_ok() || file.doc.json().is_err();
    }
    let was_sound =
        file.doc.frontmatter().error.is_none() && !file.doc.frontmatter().span.is_empty();
    file.unreadable.is_none()
        && (!was_sound
            || after.frontmatter().error.is_none() && !after.frontmatter().span.is_empty())
}
