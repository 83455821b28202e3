//! What a page shows of its own standing: in its name, its title or its opening lines.

use super::stance::is_release;
use super::{find, opens_with};
use crate::syntax::{Document, Token, tokens};
use crate::wording::{has_any, is_any, pattern, words};

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Page {
    Current,
    /// A changelog, or a dated note or plan.
    Record,
    /// A pattern for, or a sample of, a document that will live elsewhere.
    Sample,
    /// A build overwrites it.
    Generated,
    /// A copy of someone else's page.
    Foreign,
}

/// How many bytes at the top of a page can speak for all of it.
const OPENING: usize = 700;
const LOGS: &[&str] = &["changelog", "changelogs", "changes", "history", "news", "releases"];
/// What the title of a working paper calls it.
const PAPERS: &[&str] = &[
    "plan", "proposal", "rfc", "adr", "prd", "roadmap", "retrospective", "postmortem", "audit",
    "report", "results", "findings", "log", "changelog", "migrating", "upgrading", "migration",
    "todo", "todos", "backlog",
];
/// Folders and titles that hold a paper or a manual, which a date in the page then decides.
const SHELVES: &[&str] = &[
    "plan", "plans", "spec", "specs", "specification", "design", "designs", "reports", "analysis",
    "research", "audits", "review", "reviews", "proposals", "rfcs", "adrs", "decisions", "drafts",
    "ideas", "brainstorms", "internal", "notes", "migration", "upgrade", "release",
];
const SAMPLES: &[&str] = &["template", "templates", "example", "examples", "sample", "samples"];

pattern!(
    DATE = r"(?-u)20\d\d-?[01]\d-?[0-3]\d|(?:Jan|Feb|Mar|Apr|May|Ju[nl]|Aug|Sep|Oct|Nov|Dec)[a-z]* (?:\d\d?, )?20\d\d"
);
pattern!(VERSION = r"(?-u)(?:\b|_)v\d+(?:[._-]|$)");

/// Whether a file or folder is called as only a changelog, an archive or a dated note is.
pub fn is_record_name(name: &str) -> bool {
    let name = name.trim_start_matches('.');
    let stem = name.rsplit_once('.').map_or(name, |(stem, _)| stem).trim_matches(['_', '.']);
    let mut parts = words(stem).map(|(_, word)| word);
    is_any(stem, LOGS)
        || is_any(stem, &["archive", "archived", "archives"])
        || is_any(name, &["issues", "tickets"])
        || has_any(stem, &["changelog"])
        || has_any(stem, &["release"]) && has_any(stem, &["notes"])
        || parts.next_back() == Some("LOG")
        || stem.contains("20") && DATE.is_match(stem)
}

pub fn is_sample_folder(name: &str) -> bool {
    is_any(name, SAMPLES) || is_any(name, &["assets", "fixtures"])
}

pub fn is_sample_name(name: &str) -> bool {
    has_any(name, &SAMPLES[..2]) || has_any(name, &["example", "sample"])
}

/// Whether the document at `path` shows that it records a moment.
pub fn shows_record(path: &str, doc: &Document) -> bool {
    let opening = opening(doc);
    let lines = || opening.lines().map(|line| tokens(line, 0..line.len()).collect::<Vec<Token>>());
    let title = lines().find(|line| opens_with(line, "#")).unwrap_or_default();
    let is_break = |token: &Token| token.is_any(&[":", "—", "–", "-", "(", "for", "of", "from"]);
    let names = |kinds: &[&str]| {
        title.split(is_break).any(|part| {
            let mut words = part.iter().filter(|word| word.is_word() && !is_release(&[**word]));
            words.next_back().is_some_and(|head| head.is_any(kinds))
        })
    };
    let is_shelved = has_any(path, SHELVES) || names(SHELVES);
    let is_dated = |line: &str| {
        let label = line.split_once(':').map_or("", |(label, _)| label);
        let is_upkeep = has_any(label, &["updated", "modified", "last", "reviewed", "verified"]);
        let dates = has_any(label, &["date", "created", "written", "dated"])
            || has_any(
                line,
                &["audit", "performed", "measured", "captured", "conducted", "snapshot"],
            )
            || line.starts_with("# ");
        DATE.is_match(line) && (is_shelved || dates && !is_upkeep)
    };
    let settled = "status : draft|proposed|accepted|approved|closed|done|complete|completed|\
        implemented|shipped|superseded|archived|rejected";
    names(PAPERS)
        || find(&title, &["migration|upgrade guide", "release notes"]).is_some()
        || is_shelved && (0..title.len()).any(|at| is_release(&title[at..]))
        || VERSION.is_match(path)
        || opening.lines().any(is_dated)
        || lines().any(|line| find(&line[..line.len().min(5)], &[settled]).is_some())
}

/// Whether a notice at the top says that a build makes the page, or that it is copied in.
pub fn shows_origin(doc: &Document) -> Option<Page> {
    let opening = opening(doc);
    let mut notices = opening.lines().filter(|line| line.starts_with(['<', '>', '_', '*', '#']));
    notices.find_map(|line| {
        let has = |text: &str| {
            line.as_bytes()
                .windows(text.len())
                .any(|part| part.eq_ignore_ascii_case(text.as_bytes()))
        };
        if line.starts_with('#') && !line.contains("DO NOT")
            || !line.contains("ed") && !line.contains("ED")
        {
            return None;
        }
        let is_copy =
            ["synced from", "vendored from", "mirrored from", "copied from"].into_iter().any(has);
        let is_built =
            has("do not edit") || has("generated") && (has("auto") || line.starts_with("<!--"));
        (is_copy.then_some(Page::Foreign))
            .or((is_built && !has("caf-lint")).then_some(Page::Generated))
    })
}

fn opening(doc: &Document) -> &str {
    &doc.text[doc.start()..doc.text.floor_char_boundary(doc.frontmatter().body_start + OPENING)]
}
