//! The name-shaped tokens of a file, whether or not anything has such a name.

mod slots;
mod written;

pub use slots::{Slot, is_entry, slots};
pub use written::{Form, NAME, Written, is_compound, is_name_character};

use std::hash::BuildHasher;

use rustc_hash::FxBuildHasher;

use crate::english::names::Noun;
use crate::syntax::{Document, Node, Span, triples};
use crate::workspace::{File, Kind};

const LONGEST: usize = 120;

/// A name and the slot that it stands in.
#[derive(Debug, Clone)]
pub struct Name {
    pub written: Written,
    pub slot: Option<Slot>,
    /// The [`key`] of its spelling, by which most names are passed over without reading the text.
    pub key: u32,
}

/// A hash, which two spellings may share.
pub fn key(name: &str) -> u32 {
    FxBuildHasher.hash_one(name) as u32
}

/// The words that are marked up, called a skill or an agent, numbered, or entries of a list. Other
/// words are not kept: the graph searches for those when it knows what to look for.
pub(super) fn scan(file: &File) -> Vec<Name> {
    let doc = &*file.doc;
    let keyed = keyed(file);
    let is_free = |span: &Span| {
        let earlier = &keyed[..keyed.partition_point(|name| name.span.start <= span.start)];
        !earlier.last().is_some_and(|name| name.span.contains(&span.start))
    };
    let described = candidates(&doc.text).filter(is_free).map(|span| Written::at(&doc.text, span));
    let mut found: Vec<Written> = described.filter(|name| is_set_apart(doc, name)).collect();
    if !keyed.is_empty() {
        found.extend(keyed);
        found.sort_by_key(|name| name.span.start);
    }
    let slots = slots(doc, found.iter());
    let name =
        |(written, slot): (Written, _)| Name { key: key(doc.slice(&written.span)), written, slot };
    let mut names: Vec<Name> = found.into_iter().zip(slots).map(name).collect();
    // A lone word in code or in bold says nothing unless it stands among others.
    names.retain(|Name { written, slot, .. }| {
        slot.is_some()
            || written.expects.is_some()
            || !matches!(written.form, Form::Code | Form::Bold)
            || doc.slice(&written.span).contains('-')
    });
    names
}

/// The names under the frontmatter keys by which the client loads a skill or starts an agent.
pub fn keyed(file: &File) -> Vec<Written> {
    let (key, noun) = match file.kind {
        Kind::Agent => ("skills", Noun::Skill),
        Kind::Skill | Kind::Command => ("agent", Noun::Agent),
        _ => return Vec::new(),
    };
    let Some(value) = file.doc.field(key) else { return Vec::new() };
    let scalars = if value.text().is_some() { std::slice::from_ref(value) } else { value.items() };
    let parts = scalars.iter().filter(|scalar| scalar.text().is_some()).map(Node::inner_span);
    let parts = parts.flat_map(|span| file.doc.slice(&span).split(',').map(str::trim));
    let names = parts.filter_map(|part| part.rsplit(':').next());
    let describe = |name| Written {
        form: Form::Key,
        expects: Some(noun),
        ..Written::at(&file.doc.text, file.doc.span_of(name))
    };
    names
        .filter(|name| !name.is_empty() && name.chars().all(is_name_character))
        .map(describe)
        .collect()
}

/// Each compound, and each word in lower case after a backtick, a star, a slash or a colon.
fn candidates(text: &str) -> impl Iterator<Item = Span> {
    let is_start = |[before, mark, next]: [u8; 3]| {
        let is_lower = (next.wrapping_sub(b'a') < 26) | (next.wrapping_sub(b'0') < 10);
        let opens = (mark == b'`') | (mark == b':') | (mark == b'*') & (before == b'*');
        let is_slash = (mark == b'/') & ((before <= b' ') | (before == b'`') | (before == b'*'));
        is_lower & (opens | is_slash | (mark == b'-') & (before >= b'0'))
    };
    let mut seen = 0;
    triples(text.as_bytes(), is_start).filter_map(move |mark| {
        let before = text.get(seen..=mark)?;
        let start = mark + 1 - NAME.trailing(before).len();
        seen = mark + 1 + NAME.leading(&text[mark + 1..]).len();
        Some(trimmed(text, start..seen)).filter(|span| (2..=LONGEST).contains(&span.len()))
    })
}

/// Without the dashes of an arrow or the underscores of emphasis, but with a sign or a dotted number.
fn trimmed(text: &str, span: Span) -> Span {
    let word = text[span.clone()].trim_end_matches(['-', '_']);
    let end = span.start + word.len();
    if word.starts_with(|c: char| c.is_ascii_digit())
        && let Some(number) = text[..span.start].strip_suffix('.')
        && number.ends_with(|c: char| c.is_ascii_digit())
    {
        return number.len() - NAME.trailing(number).len()..end;
    }
    let is_negative = matches!(word.as_bytes(), [b'-', b'0'..=b'9', ..]);
    end - if is_negative { word } else { word.trim_start_matches(['-', '_']) }.len()..end
}

fn is_set_apart(doc: &Document, name: &Written) -> bool {
    let (text, word) = (&doc.text, doc.slice(&name.span));
    let is_numbered = || {
        let mut opening = word.as_bytes().split(|byte| *byte == b'-').take(2);
        opening.any(|part| part.iter().any(u8::is_ascii_digit))
    };
    word.contains(char::is_alphabetic)
        && match name.form {
            Form::Path => text[..name.span.start].ends_with("skills/") || is_entry(text, name),
            Form::Address => name.expects.is_some() || !text[..name.span.start].ends_with('/'),
            Form::Bare => {
                name.expects.is_some()
                    || is_numbered()
                    || name.span.start < doc.frontmatter().body_start
                    || is_entry(text, name)
                    || slots::is_in_chain(text, &name.span)
            }
            _ => true,
        }
}
