//! Finds given names in a text and tells how each is written.

use aho_corasick::AhoCorasick;

use super::Form;
use crate::graph::Library;
use crate::syntax::Span;
use crate::wording::{is_any, words};
use crate::workspace::File;

/// Names to look for. They need not be those of skills that still exist.
pub struct Names(Option<AhoCorasick>);

/// One of the names, at proper boundaries: `a-b` is not in `a-b-c`.
#[derive(Debug, Clone)]
pub struct Occurrence {
    pub span: Span,
    pub form: Form,
    /// Whether it is surely meant as a skill's name.
    pub certain: bool,
}

const LONGEST_NAME: usize = 256;
const SKILL_WORDS: &[&str] = &["skill", "skills"];
const CALLS: &[&str] = &["use", "run", "invoke", "call", "load", "see", "read", "follow"];

impl Names {
    pub fn new(names: impl IntoIterator<Item = impl AsRef<str>>) -> Self {
        let names = names.into_iter().map(|name| name.as_ref().to_owned());
        let mut names: Vec<String> =
            names.filter(|name| (1..=LONGEST_NAME).contains(&name.len())).collect();
        names.sort_unstable();
        names.dedup();
        Self(AhoCorasick::new(names).ok())
    }

    /// In order, in frontmatter, prose and code alike.
    pub fn in_file(&self, library: &Library, file: &File) -> Vec<Occurrence> {
        self.in_text(library, &file.doc.text)
    }

    pub fn in_text(&self, library: &Library, text: &str) -> Vec<Occurrence> {
        let found = self.0.iter().flat_map(|names| names.find_overlapping_iter(text));
        let mut spans: Vec<Span> =
            found.map(|found| found.range()).filter(|span| stands_alone(text, span)).collect();
        spans.sort_by_key(|span| (span.start, usize::MAX - span.end));
        spans.dedup_by(|later, kept| later.start < kept.end);
        spans.into_iter().map(|span| describe(library, text, span)).collect()
    }
}

/// Scripts that are written without spaces do not continue a name.
pub(super) fn is_name_character(c: char) -> bool {
    c == '-' || c == '_' || c.is_alphanumeric() && c < '\u{0e00}'
}

/// Hyphens and underscores join only when a letter follows them, so `a-->b` and `_a_` hold `a`.
fn stands_alone(text: &str, span: &Span) -> bool {
    let joins = |mut side: &mut dyn Iterator<Item = char>| match (side.next(), (&mut side).next()) {
        (Some('-' | '_'), Some(next)) => next.is_alphanumeric() || matches!(next, '{' | '}' | '$'),
        (Some(next), _) => next != '-' && next != '_' && is_name_character(next),
        (None, _) => false,
    };
    let (before, after) = (&text[..span.start], &text[span.end..]);
    let is_option = before.ends_with(" --") || before.ends_with("`--");
    let is_escaped = before.ends_with("\\n") || before.ends_with("\\t");
    (is_escaped || !joins(&mut before.chars().rev()))
        && !joins(&mut after.chars())
        && !is_option
        && !after.starts_with("-*")
}

fn describe(library: &Library, text: &str, span: Span) -> Occurrence {
    const REACH: usize = 120;
    let before = &text[text.ceil_char_boundary(span.start.saturating_sub(REACH))..span.start];
    let after = &text[span.end..text.floor_char_boundary(span.end + REACH)];
    let before = before.rsplit('\n').next().unwrap_or_default();
    let after = after.split(['\r', '\n']).next().unwrap_or_default();
    let name = &text[span.clone()];
    let form = form(before, after, span.start);
    let is_compound = name.contains(['-', '_']);
    let is_namespace =
        after.strip_prefix(':').is_some_and(|rest| rest.starts_with(char::is_alphabetic));
    let certain = match &form {
        Form::Qualified(plugin) => {
            let plugin = &text[plugin.clone()];
            library.plugins.iter().any(|known| known.name == plugin)
                || is_compound && (library.plugins.is_empty() || is_any(plugin, SKILL_WORDS))
        }
        _ if is_namespace && library.plugins.iter().any(|plugin| plugin.name == name) => false,
        Form::Path => is_skill_folder(before, name, after),
        Form::Slash => true,
        Form::Code => {
            is_compound || is_introduced(before, after) || is_called(before) || opens_entry(before)
        }
        Form::Bare => is_compound || is_introduced(before, after),
    };
    Occurrence { span, form, certain }
}

/// How the name that starts at `start` is written, given the rest of its line.
pub(super) fn form(before: &str, after: &str, start: usize) -> Form {
    let continues = |mark| {
        after
            .strip_prefix(mark)
            .is_some_and(|rest: &str| rest.starts_with(|c: char| c.is_ascii_alphanumeric()))
    };
    if let Some(rest) = before.strip_suffix(':') {
        let length = rest.len() - rest.trim_end_matches(is_name_character).len();
        if length > 0 {
            return Form::Qualified(start - 1 - length..start - 1);
        }
    }
    if after.starts_with('/') || continues('.') {
        return Form::Path;
    }
    match before.strip_suffix('/') {
        Some(rest) if rest.ends_with(|c| is_name_character(c) || "./}>~<".contains(c)) => {
            Form::Path
        }
        Some(_) => Form::Slash,
        None if before.ends_with('`') && after.starts_with('`') => Form::Code,
        None => Form::Bare,
    }
}

/// Whether a name in a path is the skill's folder, unlike `src/review/` or `review.md`.
fn is_skill_folder(before: &str, name: &str, after: &str) -> bool {
    let starts_path = !before.ends_with('/');
    let word = before.rsplit([' ', '(', '"', '`']).next().unwrap_or_default();
    let is_file = after.starts_with('.') && after[1..].starts_with(char::is_alphanumeric);
    !is_file
        && !word.contains("://")
        && (before.ends_with("skills/")
            || after.starts_with("/SKILL.md")
            || name.contains('-') && (starts_path || before.ends_with("../")))
}

/// "the review skill", `skill: review`, `Skill(review)`, `name: review`.
fn is_introduced(before: &str, after: &str) -> bool {
    let next = after.trim_start_matches(['`', '*', '"', '\'']).strip_prefix(' ');
    let is_followed = next
        .and_then(|rest| words(rest).next())
        .is_some_and(|(at, word)| at == 0 && is_any(word, &["skill"]));
    let opening = before.trim_end_matches([' ', '`', '*', '"', '\'', '[']);
    let is_marked = opening.ends_with([':', '(', '=']) || before.ends_with(['`', '"']);
    let is_whole = !after.trim_start().starts_with(char::is_alphanumeric);
    let is_labelled = words(opening).next_back().is_some_and(|(_, word)| is_any(word, SKILL_WORDS));
    is_followed || is_whole && (is_marked && is_labelled || opening == "name:")
}

pub(super) fn is_called(before: &str) -> bool {
    words(before).next_back().is_some_and(|(_, word)| is_any(word, CALLS))
}

/// Whether the name is the first thing in a list item or a table row.
fn opens_entry(before: &str) -> bool {
    let marker = before.trim_end_matches(['`', '*', '[', '/']).trim();
    matches!(marker, "-" | "*" | "+" | "|")
}
