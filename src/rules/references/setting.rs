//! Tells text that does not speak of the library as it is: the past, plans, samples and templates.

use crate::document::Span;
use crate::library::{File, Kind};
use crate::paths;
use crate::wording::{has_any, is_any, pattern, words};

const PAST: &[&str] = &[
    "formerly",
    "former",
    "previously",
    "originally",
    "renamed",
    "deprecated",
    "legacy",
    "superseded",
    "supersedes",
    "retired",
    "obsolete",
    "removed",
    "deleted",
    "replaces",
    "replaced",
    "absorbed",
    "shipped",
    "grew",
    "launched",
];
const PLANNED: &[&str] =
    &["planned", "upcoming", "proposed", "todo", "tbd", "hypothetical", "imagine", "suppose"];
const PHRASES: &[&str] = &[
    "used to ",
    "no longer",
    "coming soon",
    "not yet",
    "old name",
    "was called",
    "known as",
    "does not exist",
    "there is no ",
    "merged into",
    "will add",
    "will have",
    "last year",
];
const HEADINGS: &[&str] = &[
    "changelog",
    "history",
    "roadmap",
    "planned",
    "future",
    "upcoming",
    "deprecated",
    "removed",
    "renamed",
    "migrating",
    "upgrading",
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
    let tells = |text: &str| {
        let lower = text.to_lowercase();
        // Whole words only, so that the name `legacy-importer` says nothing.
        let mut plain = lower.split(|c: char| !c.is_alphanumeric() && c != '-');
        plain.any(|word| is_any(word, PAST) || is_any(word, PLANNED))
            || PHRASES.iter().any(|phrase| lower.contains(phrase))
    };
    tells(before)
        || tells(after)
        || is_dated(before, after)
        || file.is_markdown() && is_in_unreal_section(file, span)
}

/// "In v3 ...", "**1.6.0**: ...", "Version 2 had ...", but not "Kit v4 has ...".
fn is_dated(before: &str, after: &str) -> bool {
    let is_past = |text| has_any(text, &["had", "was", "were", "held", "added", "called"]);
    let dates = |text: &str, is_before: bool| {
        RELEASE.find_iter(text).any(|release| {
            let word = words(&text[..release.start()]).next_back();
            word.map_or(is_before, |(_, word)| {
                is_any(word, &["in", "until", "before", "from", "at", "of"])
            }) || is_past(before)
        })
    };
    dates(before, true) || dates(after, false)
}

fn is_in_unreal_section(file: &File, span: &Span) -> bool {
    let mut headings =
        file.doc.markdown().headings_over(span.start).filter(|heading| heading.level > 1);
    headings.any(|heading| {
        let text = file.doc.slice(&heading.text);
        let lower = text.to_lowercase();
        let is_phase = lower.starts_with("phase");
        !is_phase && (has_any(text, HEADINGS) || RELEASE.is_match(text))
            || ["what's new", "release notes", "recent changes"]
                .iter()
                .any(|title| lower.contains(title))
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
            let inside = file.path.rsplit('/').take(3);
            inside.take_while(|part| *part != "skills").enumerate().any(|(depth, part)| {
                if depth == 0 {
                    has_any(part, &marks[..1]) || has_any(part, &["example", "sample"])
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

/// The generated part of a catalog, which is stale-catalog's to judge. Empty if there is none.
pub fn generated_part(file: &File) -> Span {
    let find = |mark: &str| file.doc.text.find(mark);
    let part =
        || Some(find("<!-- caf-lint:catalog:start -->")?..find("<!-- caf-lint:catalog:end -->")?);
    (file.kind == Kind::Document).then(part).flatten().unwrap_or_default()
}
