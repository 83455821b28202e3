//! Finds the numbers that stand with the word "skills" or "phases".

use super::numbers::parse;
use crate::syntax::{Document, Span};
use crate::wording::{BLANKS, bare, has_any, is_any, pattern, slug};

pub(super) struct Written {
    pub span: Span,
    pub value: usize,
    pub of_phases: bool,
    pub shape: Shape,
    /// The number, the noun and what lies between.
    pub phrase: Span,
    /// The words between the number and the noun.
    pub adjectives: Span,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Shape {
    /// "16 skills".
    Leading,
    /// "a seven-phase method".
    Compound,
    /// "Skills: 16", "Skills (16)", `skill_count: 16`, a badge.
    Trailing,
    /// "Phase 2 of 7".
    Position,
    /// A number in a column of counts, or in brackets after a heading.
    Tally,
}

/// Words that cannot stand between a number and what it counts.
const BREAKS: &[&str] = &[
    "of", "the", "a", "an", "and", "or", "in", "to", "for", "with", "per", "is", "are", "by", "on",
    "from", "as", "at", "all", "its", "their", "each", "that", "this", "these", "has", "have",
    "use", "uses",
];
/// Words whose number is a name and not a count.
const NAMED_BY_NUMBER: &[&str] = &[
    "phase", "phases", "step", "stage", "tier", "level", "layer", "version", "wave", "contract",
    "lane", "track", "part", "section", "day", "week", "top",
];

pattern!(
    TRAILING = r"(?-u)^(?:[ _-](?i:count|total|included|available|in (?:this|the) [a-z]+))?[*`\x22]*(?::[*\x22]* *| \(| *\| *|-)[*`\x22]*(\d[\d,]*\d|\d)"
);
pattern!(POSITION = r"(?-u)^ -?\d\d? of (\d\d?)\b");

pub(super) fn in_text(doc: &Document, phases_too: bool) -> Vec<Written> {
    let mut found = Vec::new();
    let nouns = [("kill", false), ("KILL", false), ("hase", true), ("HASE", true)];
    for (stem, of_phases) in nouns.into_iter().filter(|(_, of_phases)| phases_too || !of_phases) {
        let initials = if of_phases { ['p', 'P'] } else { ['s', 'S'] };
        for at in memchr::memmem::find_iter(doc.text.as_bytes(), stem) {
            let end = at + 4 + usize::from(doc.text[at + 4..].starts_with(['s', 'S']));
            if doc.text[..at].ends_with(initials)
                && !doc.text[end..].starts_with(char::is_alphanumeric)
            {
                let noun = at - 1..end;
                found.extend(
                    leading(doc, &noun, of_phases).or_else(|| trailing(doc, &noun, of_phases)),
                );
            }
        }
    }
    found
}

fn leading(doc: &Document, noun: &Span, of_phases: bool) -> Option<Written> {
    let (before, after) = doc.around(noun);
    let is_plural = noun.len() == 6;
    let written = |word: &str, shape| {
        let (span, value) = (doc.span_of(word), parse(word)?);
        let (phrase, adjectives) = (span.start..noun.end, span.end..noun.start);
        Some(Written { span, value, of_phases, shape, phrase, adjectives })
    };
    if let Some(rest) = ["%20", "_"].iter().find_map(|joint| before.strip_suffix(joint)) {
        let number = &rest[rest.trim_end_matches(|c: char| c.is_ascii_digit()).len()..];
        return written(number, Shape::Trailing)
            .filter(|_| before.contains("badge/") && rest.len() > number.len());
    }
    if let Some(rest) = before.strip_suffix('-') {
        let number = rest.rsplit([' ', '*', '(', '"']).next()?;
        return written(number, Shape::Compound)
            .filter(|_| !is_plural && after.starts_with([' ', '*']));
    }
    if after.starts_with(['/', '_'])
        || after
            .strip_prefix(['-', '.'])
            .is_some_and(|rest| rest.starts_with(char::is_alphanumeric))
    {
        return None;
    }
    let mut tokens = before.trim_end_matches('*').strip_suffix(BLANKS)?.rsplit(BLANKS).peekable();
    for distance in 0..4 {
        let token = tokens.next()?.trim_end_matches(['*', '`']);
        let word = token.rsplit(['*', '`', '(', '[', '"', '\'', '>', '|', '—', '~', '_']).next()?;
        let is_name = word == token
            && tokens.peek().is_some_and(|previous| {
                is_any(previous.trim_start_matches(['*', '(', '[']), NAMED_BY_NUMBER)
            });
        if let Some(count) = written(word, Shape::Leading).filter(|_| !is_name) {
            return Some(count).filter(|count| is_plural || count.value == 1 && distance == 0);
        }
        let is_adjective =
            word.trim_end_matches(',').chars().all(|c| c.is_alphanumeric() || c == '-');
        let is_noun =
            word.ends_with("s,") || is_any(word, &["skills", "phases", "agents", "commands"]);
        if !is_adjective
            || is_noun
            || word.is_empty()
            || is_any(word, BREAKS)
            || word != token.trim_start_matches('*')
        {
            return None;
        }
    }
    None
}

fn trailing(doc: &Document, noun: &Span, of_phases: bool) -> Option<Written> {
    let (before, after) = doc.around(noun);
    if !after.contains(|c: char| c.is_ascii_digit()) || before.ends_with(char::is_alphanumeric) {
        return None;
    }
    let is_plural = noun.len() == 6 || after.get(1..6).is_some_and(|word| is_any(word, &["count"]));
    let (pattern, shape) = match (is_plural, of_phases) {
        (true, _) => (&TRAILING, Shape::Trailing),
        (false, true) => (&POSITION, Shape::Position),
        (false, false) => return None,
    };
    let number = pattern.captures(after)?.get(1)?;
    let rest =
        after[number.end()..].trim_start_matches(['*', '`', '"']).trim_start_matches(" total");
    let is_closed = match after.starts_with('-') {
        true => before.ends_with("badge/") && rest.starts_with('-'),
        false => {
            rest.trim_start().is_empty()
                || rest.trim_start().starts_with([')', '|', '·', '•', '<'])
                || matches!(rest, "," | ".")
                || rest.starts_with(". ")
                || rest.starts_with(" (")
        }
    };
    let span = doc.span_of(number.as_str());
    let (value, phrase) = (parse(number.as_str())?, noun.start..span.end);
    (is_closed || shape == Shape::Position).then_some(Written {
        span,
        value,
        of_phases,
        shape,
        phrase,
        adjectives: 0..0,
    })
}

/// The numbers in columns headed "Skills", "Skill count" or, beside phases, "Count".
pub(super) fn in_tables(doc: &Document) -> Vec<Written> {
    let mut found = Vec::new();
    for table in &doc.markdown().tables {
        let headers = &table.header.cells;
        let is_by_phase = headers.iter().any(|header| has_any(doc.slice(header), &["phase"]));
        for (column, header) in headers.iter().enumerate() {
            let title = slug(doc.slice(header));
            let is_tally = |word| {
                is_any(
                    word,
                    &[
                        "count", "total", "number", "no", "num", "of", "size", "inside",
                        "included", "held", "how", "many",
                    ],
                )
            };
            let counts =
                title.split('-').all(|word| is_tally(word) || matches!(word, "skill" | "skills"));
            if counts
                && (title.contains("skills")
                    || title.starts_with("skill-count")
                    || is_by_phase && title == "count")
            {
                let cells = table.rows.iter().filter_map(|row| row.cells.get(column));
                found.extend(cells.filter_map(|cell| tally(doc, bare(doc.slice(cell)))));
            }
        }
    }
    found
}

/// The 5 in "## Framing (5)".
pub(super) fn in_headings(doc: &Document) -> impl Iterator<Item = Written> {
    doc.markdown().headings.iter().filter_map(|heading| {
        let (_, number) = doc.slice(&heading.text).strip_suffix(')')?.rsplit_once(" (")?;
        tally(doc, number)
    })
}

fn tally(doc: &Document, number: &str) -> Option<Written> {
    let (span, value) = (doc.span_of(number), parse(number)?);
    Some(Written {
        phrase: span.clone(),
        span,
        value,
        of_phases: false,
        shape: Shape::Tally,
        adjectives: 0..0,
    })
}
