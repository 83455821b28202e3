//! Tells text that does not speak of the library as it is: the past, plans, samples and templates.

use crate::generated::catalog;
use crate::paths;
use crate::syntax::Span;
use crate::wording::{has_any, is_any, pattern, words};
use crate::workspace::{File, Kind};

const PAST: &[&str] = &[
    "formerly", "former", "previously", "originally", "renamed", "deprecated", "legacy",
    "superseded", "supersedes", "retired", "obsolete", "removed", "deleted", "replaces",
    "replaced", "absorbed", "shipped", "grew", "launched",
];
const PLANNED: &[&str] =
    &["planned", "upcoming", "proposed", "todo", "tbd", "hypothetical", "imagine", "suppose"];
const PHRASES: &[&str] = &[
    "used to ", "no longer", "coming soon", "not yet", "old name", "was called", "known as",
    "does not exist", "there is no ", "merged into", "will add", "will have", "last year",
];
const HEADINGS: &[&str] = &[
    "changelog", "history", "roadmap", "planned", "future", "upcoming", "deprecated", "removed",
    "renamed", "migrating", "upgrading",
];
const STAND_INS: &[&str] =
    &["my", "your", "foo", "bar", "baz", "xxx", "xyz", "nnn", "yyyy", "some", "placeholder"];

pattern!(
    RELEASE =
        r"(?-u)\b(?:[vV]\d+(?:\.\d+)*|[vV]ersion \d|[rR]elease \d|\d+\.\d+\.\d+|20\d\d-\d\d)\b"
);

/// Whether the sentence or the section around `span` tells of the past or of a plan.
pub fn is_unreal(file: &File, span: &Span) -> bool {
    let (before, after) = file.doc.around(span);
    let before = before.rsplit(". ").next().unwrap_or_default();
    let after = after.split(". ").next().unwrap_or_default();
    let tells = |text: &str| PHRASES.iter().any(|phrase| text.to_lowercase().contains(phrase));
    // Whole words only, so that the name `legacy-importer` says nothing.
    let plain = |text: &'_ str| -> Vec<String> {
        let parts = text.split(|c: char| !c.is_alphanumeric() && c != '-');
        parts.filter(|word| !word.is_empty()).map(str::to_lowercase).collect()
    };
    let (earlier, later) = (plain(before), plain(after));
    let mut near = earlier.iter().rev().take(4).chain(earlier.first()).chain(later.iter().take(4));
    near.any(|word| is_any(word, PAST))
        || earlier.iter().chain(&later).any(|word| is_any(word, PLANNED))
        || tells(before)
        || tells(after)
        || is_dated(before, after)
        || file.is_markdown() && is_in_unreal_section(file, span)
}

/// "In v3 ...", "**1.6.0**: ...", "Version 2 had ...", but not "Version 4 has ...".
fn is_dated(before: &str, after: &str) -> bool {
    let follows_preposition = RELEASE.find_iter(after).any(|release| {
        let word = words(&after[..release.start()]).next_back();
        word.is_some_and(|(_, word)| is_any(word, &["in", "until", "before", "from"]))
    });
    let is_present =
        has_any(before, &["has", "is", "are", "holds", "contains", "ships", "includes", "now"]);
    (follows_preposition || RELEASE.is_match(before)) && !is_present
}

fn is_in_unreal_section(file: &File, span: &Span) -> bool {
    let mut headings =
        file.doc.markdown().headings_over(span.start).filter(|heading| heading.level > 1);
    headings.any(|heading| {
        let text = file.doc.slice(&heading.text);
        let lower = text.to_lowercase();
        let is_release = RELEASE.find(text).is_some_and(|release| release.start() <= 1);
        let is_titled =
            words(text).filter(|(_, word)| word.chars().all(char::is_alphabetic)).count() <= 4
                && has_any(text, HEADINGS)
                && !lower.starts_with("phase");
        is_release
            || is_titled && (file.kind == Kind::Document || has_any(text, &HEADINGS[..2]))
            || ["what's new", "release notes", "recent changes"]
                .iter()
                .any(|title| lower.contains(title))
    })
}

/// Whether `span` is given as a good or a bad example, on its line or by what leads into its list.
pub fn is_illustration(file: &File, span: &Span) -> bool {
    let doc = &file.doc;
    let before = doc.around(span).0;
    let markdown = doc.markdown();
    let item = markdown.paragraph_at(span.start).and_then(|paragraph| paragraph.item);
    let lead_in = match markdown.cell_at(span.start) {
        Some((table, _, column)) => table.header.cells.get(column).cloned(),
        None => {
            item.map(|item| doc.line_at(doc.text[..markdown.items[item].list].trim_end().len()))
        }
    };
    let label = before.split_once(':').map_or("", |(label, _)| label);
    before.contains(['❌', '✗'])
        || words(label).count() == 1 && has_any(label, &["good", "bad", "wrong", "avoid"])
        || lead_in.is_some_and(|lead_in| {
            has_any(doc.slice(&lead_in), &["example", "examples", "move", "split", "extract"])
        })
}

/// Whether a path or a name stands for any, like `path/to/page.md` or `my-skill`.
pub fn is_placeholder(text: &str) -> bool {
    text.contains(['{', '}', '<', '>', '*', '$', '[', '…', '|'])
        || text.contains("...")
        || text.contains("path/to")
        || has_any(text, STAND_INS)
        || text.split(['/', '.']).any(|part| {
            part.ends_with("-name")
                || part.ends_with("_name")
                || is_any(part, &["x", "name", "file", "filename"])
        })
}

/// Whether the file is a pattern for, or a sample of, a document that will live elsewhere.
pub fn is_template(file: &File) -> bool {
    let marks =
        ["template", "templates", "example", "examples", "sample", "samples", "assets", "fixtures"];
    match file.kind {
        Kind::Bundled => {
            let inside = file.path.rsplit('/').take(5);
            inside.take_while(|part| *part != "skills").enumerate().any(|(depth, part)| {
                if depth == 0 {
                    has_any(part, &["template", "templates", "example", "sample"])
                } else {
                    is_any(part, &marks)
                }
            })
        }
        Kind::Document => {
            has_any(paths::parent(&file.path), &marks)
                || has_any(paths::name(&file.path), &marks[..1])
        }
        _ => false,
    }
}

/// The generated parts of a catalog, which are stale-catalog's to judge.
pub fn generated_parts(file: &File) -> Vec<Span> {
    catalog::regions(&file.doc).unwrap_or_default()
}

/// Whether one of `sorted`, which must not overlap, holds `offset`.
pub fn covers(sorted: &[Span], offset: usize) -> bool {
    sorted
        .get(sorted.partition_point(|span| span.end <= offset))
        .is_some_and(|span| span.contains(&offset))
}
