//! Applies fixes in memory until nothing more changes.

use std::borrow::Cow;
use std::collections::{BTreeMap, BTreeSet};

use super::{Selection, check};
use crate::change::{ChangeSet, splice};
use crate::error::{Error, Result};
use crate::graph::Library;
use crate::rules::{Finding, Fix};
use crate::syntax::{Document, Span};
use crate::workspace::{File, FileId, Location};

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

impl Applied {
    fn new(library: &Library, (finding, fix): Wanted) -> Self {
        let file = library.file(finding.at.file);
        Self {
            rule: finding.rule.clone(),
            path: file.path.clone(),
            line: file.doc.line_number(finding.at.span.start),
            was: file.doc.slice(&finding.at.span).to_owned(),
            description: fix.description.clone(),
        }
    }
}

type Wanted<'a> = (&'a Finding, &'a Fix);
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

/// Takes each fix whole, or leaves it for the next round if it touches one already taken. A fix that
/// would break a file's YAML or JSON is never taken.
fn one_round(
    library: &Library,
    findings: &[Finding],
    unsafe_too: bool,
    applied: &mut Vec<Applied>,
) -> ChangeSet {
    let fixes = findings.iter().filter_map(|finding| Some((finding, finding.fix.as_ref()?)));
    let mut wanted: Vec<Wanted> = fixes.filter(|(_, fix)| fix.safe || unsafe_too).collect();
    loop {
        let (taken, edited) = take_disjoint(library, &wanted);
        let broken: BTreeSet<FileId> = (edited.iter())
            .filter(|(file, after)| !still_parses(file, after))
            .map(|(file, _)| file.id)
            .collect();
        if broken.is_empty() {
            applied.extend(taken.into_iter().map(|wanted| Applied::new(library, wanted)));
            let mut round = ChangeSet::new(&library.root);
            for (file, after) in edited {
                let before = file.doc.text.as_bytes();
                round.replace(&file.path, Some(before), Some(after.text.as_bytes()));
            }
            return round;
        }
        let is_suspect = |fix: &Fix| fix.edits.iter().any(|(at, _)| broken.contains(&at.file));
        let count = wanted.len();
        wanted.retain(|wanted| !(is_suspect(wanted.1) && breaks_alone(library, *wanted)));
        if wanted.len() == count {
            wanted.retain(|(_, fix)| !is_suspect(fix));
        }
    }
}

/// The fixes that touch no earlier one, and the files as those leave them.
fn take_disjoint<'a>(
    library: &'a Library,
    wanted: &[Wanted<'a>],
) -> (Vec<Wanted<'a>>, Vec<(&'a File, Document)>) {
    let mut edits = Edits::new();
    let mut taken = Vec::new();
    for &(finding, fix) in wanted {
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
    let edited = edits.into_iter().map(|(id, edits)| {
        let file = library.file(id);
        (file, Document::new(splice(&file.doc.text, edits.into_values())))
    });
    (taken, edited.collect())
}

fn breaks_alone(library: &Library, wanted: Wanted) -> bool {
    let is_in_data = |(at, _): &(Location, String)| {
        let file = library.file(at.file);
        !file.is_markdown() || at.span.start < file.doc.frontmatter().body_start
    };
    wanted.1.edits.iter().any(is_in_data)
        && take_disjoint(library, &[wanted])
            .1
            .iter()
            .any(|(file, after)| !still_parses(file, after))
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
