//! Applies fixes in memory until nothing more changes.

use std::borrow::Cow;
use std::collections::{BTreeMap, BTreeSet};

use rustc_hash::FxHashSet;

use super::{Selection, check};
use crate::change::{ChangeSet, splice};
use crate::error::{Error, Result};
use crate::graph::Library;
use crate::rules::{Finding, Fix, Proof};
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
            was: file.doc.masked().slice(&finding.at.span).to_owned(),
            description: fix.description.clone(),
        }
    }
}

type Wanted<'a> = (&'a Finding, &'a Fix);
type Edits<'a> = BTreeMap<FileId, BTreeMap<usize, (Span, &'a str)>>;

/// Makes the safe fixes, or with `unsafe_too` all of them.
pub fn fix(mut library: Library, selection: &Selection, unsafe_too: bool) -> Result<Fixed> {
    let originals: Vec<_> = library.files.iter().map(|file| file.doc.clone()).collect();
    let (mut applied, mut refused) = (Vec::new(), BTreeSet::new());
    let mut findings = check(&library, selection);
    for _ in 0..MAX_ROUNDS {
        let fixes = findings.iter().filter_map(|finding| Some((finding, finding.fix.as_ref()?)));
        let wanted = fixes.filter(|(finding, fix)| {
            (fix.safe || unsafe_too) && !refused.contains(&likeness(&library, finding))
        });
        let (taken, round) = one_round(&library, wanted.collect());
        if round.is_empty() {
            let mut changes = ChangeSet::new(&library.root);
            for (file, original) in library.files.iter().zip(&originals) {
                let (before, after) = (original.text.as_bytes(), file.doc.text.as_bytes());
                changes.replace(&file.path, Some(before), Some(after));
            }
            applied.sort_by(|a: &Applied, b| (&a.path, a.line).cmp(&(&b.path, b.line)));
            findings
                .iter_mut()
                .filter(|it| refused.contains(&likeness(&library, it)))
                .for_each(|it| it.fix = None);
            return Ok(Fixed { changes, applied, library, remaining: findings });
        }
        let after = library.after(&round)?;
        let left = check(&after, selection);
        let failed = unresolved(&taken, &left);
        if failed.is_empty() {
            applied.extend(taken.into_iter().map(|wanted| Applied::new(&library, wanted)));
            (library, findings) = (after, left);
        } else {
            refused.extend(failed.into_iter().map(|finding| likeness(&library, finding)));
        }
    }
    let last = applied
        .last()
        .map_or(String::new(), |last| format!(": `{}` keeps changing {}", last.rule, last.path));
    Err(Error::new(format!("the fixes do not settle{last}"))
        .help("Nothing was changed. Leave that rule out with --ignore."))
}

/// What tells a refused fix again after other edits have moved it.
fn likeness(library: &Library, finding: &Finding) -> (FileId, String, String) {
    let text = library.file(finding.at.file).doc.slice(&finding.at.span);
    (finding.at.file, finding.rule.to_string(), text.to_owned())
}

/// The findings whose safe fix wrote a text that the same rule reports and cannot repair.
fn unresolved<'a>(taken: &[Wanted<'a>], left: &[Finding]) -> Vec<&'a Finding> {
    let stuck = left.iter().filter(|it| it.fix.as_ref().is_none_or(|fix| !fix.safe));
    let stuck: FxHashSet<_> = stuck.map(|it| (it.at.file, it.at.span.clone(), &it.rule)).collect();
    let mut edits: Vec<_> =
        taken.iter().flat_map(|it| it.1.edits.iter().map(move |edit| (edit, it))).collect();
    edits.sort_by_key(|((at, _), _)| (at.file, at.span.start));
    let mut failed = Vec::new();
    for in_file in edits.chunk_by(|(a, _), (b, _)| a.0.file == b.0.file) {
        let (mut added, mut removed) = (0, 0);
        for ((at, text), (finding, fix)) in in_file {
            let start = at.span.start + added - removed;
            let is_stuck = stuck.contains(&(at.file, start..start + text.len(), &finding.rule));
            // New quotes only show the next fault of a value.
            if is_stuck && fix.safe && fix.proof != Some(Proof::Syntax) {
                failed.push(*finding);
            }
            (added, removed) = (added + text.len(), removed + at.span.len());
        }
    }
    failed
}

/// Takes each fix whole, or leaves it for the next round if it touches one already taken. A fix that
/// would break a file's YAML or JSON is never taken.
fn one_round<'a>(
    library: &'a Library,
    mut wanted: Vec<Wanted<'a>>,
) -> (Vec<Wanted<'a>>, ChangeSet) {
    loop {
        let (taken, edited) = take_disjoint(library, &wanted);
        let broken: BTreeSet<FileId> = (edited.iter())
            .filter(|(file, after)| !still_parses(file, after))
            .map(|(file, _)| file.id)
            .collect();
        if broken.is_empty() {
            let mut round = ChangeSet::new(&library.root);
            for (file, after) in edited {
                let before = file.doc.text.as_bytes();
                round.replace(&file.path, Some(before), Some(after.text.as_bytes()));
            }
            return (taken, round);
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
