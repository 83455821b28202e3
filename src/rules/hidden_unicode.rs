//! Characters that the model reads and a reviewer does not see.

use super::{Check, Finding, Fix, Proof, Rule, Severity, rule};
use crate::graph::Graph;
use crate::syntax::{Context, Document, Span};
use crate::wording::count;
use crate::workspace::{File, Kind};

pub const RULE: Rule = rule!("hidden-unicode", Severity::Error, Check::File(check));

#[derive(Clone, Copy, PartialEq, Eq)]
enum Hidden {
    /// An invisible copy of ASCII, or variation selectors, which can carry any bytes.
    Text,
    Override,
    /// Has its place beside right-to-left text.
    Direction,
    /// Has its place in emoji and in many scripts.
    Joiner,
    Space,
    Control,
}

fn check(_: &Graph, file: &File, findings: &mut Vec<Finding>) {
    if matches!(file.kind, Kind::Other | Kind::Config) || file.is_record() && file.skill.is_none() {
        return;
    }
    let doc = &file.doc;
    // The first bytes of everything that `classify` knows.
    let bytes = doc.text.as_bytes();
    let starts = memchr::memchr3_iter(0xe2, 0xef, 0xf3, bytes)
        .chain(memchr::memchr3_iter(0x00, 0x08, 0x1b, bytes));
    for start in starts.filter(|start| *start >= doc.start()) {
        let Some((hidden, span)) = run_at(doc, start) else { continue };
        if !has_a_purpose(doc, hidden, &span) {
            findings.push(finding(file, hidden, span));
        }
    }
}

fn classify(c: char) -> Option<Hidden> {
    Some(match c {
        '\u{e0000}'..='\u{e01ef}' => Hidden::Text,
        '\u{202d}' | '\u{202e}' => Hidden::Override,
        '\u{200e}' | '\u{200f}' | '\u{202a}' | '\u{202b}' | '\u{2066}'..='\u{2068}' => {
            Hidden::Direction
        }
        '\u{200c}' | '\u{200d}' => Hidden::Joiner,
        '\u{200b}' | '\u{2060}'..='\u{2064}' | '\u{feff}' => Hidden::Space,
        '\0' | '\u{8}' | '\u{1b}' => Hidden::Control,
        _ => return None,
    })
}

/// The run of one kind of hidden character that begins at `start`.
fn run_at(doc: &Document, start: usize) -> Option<(Hidden, Span)> {
    let rest = &doc.text[start..];
    let hidden = classify(rest.chars().next()?)?;
    let is_alike = |c| classify(c) == Some(hidden);
    if doc.text[doc.start()..start].ends_with(is_alike) {
        return None;
    }
    Some((hidden, start..doc.span_of(rest.trim_start_matches(is_alike)).start))
}

fn has_a_purpose(doc: &Document, hidden: Hidden, span: &Span) -> bool {
    let (before, after) = (&doc.text[doc.start()..span.start], &doc.text[span.end..]);
    let length = doc.slice(span).chars().count();
    let is_visible_script = |c: char| !c.is_ascii() && classify(c).is_none();
    let beside_other_script =
        before.ends_with(is_visible_script) || after.starts_with(is_visible_script);
    let is_right_to_left =
        |c| matches!(c, '\u{590}'..='\u{8ff}' | '\u{fb1d}'..='\u{fdff}' | '\u{fe70}'..='\u{fefc}');
    match hidden {
        // The flag of a region, or one selector that picks the form of an ideograph.
        Hidden::Text => {
            before.ends_with('🏴') && length <= 7
                || length == 1 && before.ends_with(is_visible_script)
        }
        Hidden::Direction => {
            doc.slice(&doc.sentence_at(span.start).span).contains(is_right_to_left)
        }
        // Beside a backtick, it keeps a sample from closing the code around it.
        Hidden::Joiner | Hidden::Space => {
            length == 1 && (beside_other_script || before.ends_with('`') || after.starts_with('`'))
        }
        Hidden::Override | Hidden::Control => false,
    }
}

fn finding(file: &File, hidden: Hidden, span: Span) -> Finding {
    let run = file.doc.slice(&span);
    let (severity, effect) = match hidden {
        Hidden::Text => (Severity::Error, "the model can read text here that no reviewer sees"),
        Hidden::Override => (Severity::Error, "the text is shown in another order than it is read"),
        Hidden::Direction => {
            (Severity::Warning, "the text may be shown in another order than it is read")
        }
        Hidden::Joiner | Hidden::Space => {
            (Severity::Warning, "searches and copied commands will not match")
        }
        Hidden::Control => {
            (Severity::Warning, "tools may take the file for binary, or hide part of it")
        }
    };
    let code = run.chars().next().map_or(0, u32::from);
    let message =
        format!("{} (U+{code:04X}): {effect}", count(run.chars().count(), "invisible character"));
    let finding = Finding::new(severity, file.at(span.clone()), message);
    if !matches!(hidden, Hidden::Joiner | Hidden::Space) {
        return finding
            .help("Find out how it got there and what it replaced or hides, then remove it.");
    }
    // Code may be about the character, and at the start of a line it may hold back Markdown.
    let (before, after) = (&file.doc.text[..span.start], &file.doc.text[span.end..]);
    let is_inert = before.ends_with(char::is_alphanumeric)
        || after.starts_with(char::is_alphabetic) && !before.ends_with(['@', '<']);
    let safe = is_inert && file.is_markdown() && file.doc.context(span.start) == Context::Prose;
    let edits = vec![(file.at(span), String::new())];
    finding.fix(Fix::new("remove it", edits, Proof::Syntax.when(safe)))
}
