//! Step headings and references to them.

mod glance;

pub use glance::{headings_count_up, may_dangle};

use super::Graph;
use crate::syntax::{Context, Document, Span};
use crate::wording::{has_any, is_any, words};
use crate::workspace::File;

/// The number in "Step 3", or at the start of a heading such as "3. Test".
#[derive(Debug, Clone)]
pub struct StepMention {
    /// Only the number.
    pub span: Span,
    pub number: u32,
    /// The end of a range such as "Steps 2-4", else `number`.
    pub last: u32,
    /// Whether it is a part of a step: `2b`, `4.5`.
    pub is_part: bool,
    pub role: Role,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Role {
    /// Opens the heading with this index.
    Heading(usize),
    /// Opens the heading with this index, without the word "Step".
    Numeral(usize),
    /// Defines a step some other way: "**Step 3:** Test", a checklist, a comment in code.
    Label,
    /// Refers to a step of this file.
    Reference,
    /// Refers to a step of something else, or stands in code.
    Foreign,
}

/// Words that give a step another owner: "the guide's Step 4", "Phase 2 Step 1".
const OWNERS: &[&str] = &[
    "md", "skill", "guide", "phase", "workflow", "wizard", "tutorial", "command", "agent",
    "example", "e",
];

pub(super) fn scan(_mentions: &Graph, file: &File) -> Vec<StepMention> {
    if !file.is_markdown() {
        return Vec::new();
    }
    let doc = &*file.doc;
    let bytes = doc.text.as_bytes();
    let hits =
        memchr::memmem::find_iter(bytes, "tep").chain(memchr::memmem::find_iter(bytes, "TEP"));
    let mut found: Vec<_> = hits.filter_map(|at| worded(doc, at.checked_sub(1)?)).collect();
    for (index, heading) in doc.markdown().headings.iter().enumerate() {
        let text = doc.slice(&heading.text).trim_start_matches('*');
        let numeral = numbered(doc, text, Role::Numeral(index));
        found.extend(numeral.filter(|step| {
            doc.text[step.span.end..].starts_with(['.', ')', ':'])
                || step.is_part
                || step.last > step.number
        }));
    }
    found.sort_by_key(|step| step.span.start);
    found
}

/// The mention whose word "step" starts at `start`.
fn worded(doc: &Document, start: usize) -> Option<StepMention> {
    let rest = doc.text.get(start..)?.strip_prefix(['s', 'S'])?[3..].trim_start_matches(['s', 'S']);
    let mut step = numbered(
        doc,
        rest.strip_prefix([' ', '\u{a0}'])?.trim_start_matches(' '),
        Role::Reference,
    )?;
    let (before, after) = doc.around(&(start..step.span.end));
    if before.ends_with(|c: char| c.is_alphanumeric() || c == '-') {
        return None;
    }
    let markdown = doc.markdown();
    let opens_line = !before.trim_end_matches("[x] ").contains(char::is_alphabetic);
    let headings = &markdown.headings;
    let index = headings.partition_point(|heading| heading.span.end <= start);
    let in_heading = headings.get(index).is_some_and(|heading| heading.span.contains(&start));
    let is_titled = after.trim_start_matches(' ').starts_with([':', '—', '–', '-', '|', '*', '(']);
    step.role = if in_heading && opens_line {
        Role::Heading(index)
    } else if in_heading
        || opens_line && (is_titled || before.ends_with('*'))
        || after.starts_with(':')
    {
        Role::Label
    } else if doc.context(start) != Context::Prose || has_other_owner(before, after) {
        Role::Foreign
    } else {
        Role::Reference
    };
    Some(step)
}

/// Reads "3", "3b", "3.1" or "3-5" from the start of `text`, a slice of the document.
fn numbered(doc: &Document, text: &str, role: Role) -> Option<StepMention> {
    let (number, rest) = integer(text)?;
    let span = doc.span_of(&text[..text.len() - rest.len()]);
    let is_part = rest.starts_with(|c: char| c.is_ascii_alphabetic())
        || rest.strip_prefix('.').is_some_and(|rest| rest.starts_with(char::is_alphanumeric));
    let joints =
        ["-", "–", " - ", " – ", " & ", " and ", " to ", " through ", "+", " + ", "/", ", "];
    let last = joints.iter().find_map(|joint| integer(rest.strip_prefix(joint)?));
    let last = last.map_or(number, |(last, _)| last.max(number));
    Some(StepMention { span, number, last, is_part, role })
}

fn integer(text: &str) -> Option<(u32, &str)> {
    let length = text.bytes().take(3).take_while(u8::is_ascii_digit).count();
    Some((text[..length].parse().ok().filter(|_| length <= 2)?, &text[length..]))
}

fn has_other_owner(before: &str, after: &str) -> bool {
    let sentence = before.rsplit(". ").next().unwrap_or_default();
    let next = words(after).map(|(_, word)| word).find(|word| word.len() > 1);
    let is_quoted = sentence.matches(['"', '“', '”']).count() % 2 == 1;
    has_any(sentence, OWNERS)
        || is_quoted
        || sentence.trim_end_matches([' ', '(', ',']).ends_with(['`', ')'])
        || sentence.ends_with("'s ")
        || sentence
            .strip_suffix(" (")
            .and_then(|rest| rest.rsplit(' ').next())
            .is_some_and(|word| word.matches('-').count() > 1 || word.ends_with('*'))
        || next.is_some_and(|word| is_any(word, &["of", "in"]))
}
