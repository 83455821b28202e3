//! The protocol's addresses and UTF-16 positions.

use std::path::{Path, PathBuf};

use percent_encoding::{AsciiSet, NON_ALPHANUMERIC, percent_decode_str, utf8_percent_encode};
use serde_json::{Value, json};

use crate::syntax::{Document, Span};

const ESCAPED: &AsciiSet =
    &NON_ALPHANUMERIC.remove(b'/').remove(b'-').remove(b'.').remove(b'_').remove(b'~');

/// The real path of a `file:` address. The file and its folders need not exist yet.
pub(super) fn path(uri: &Value) -> Option<PathBuf> {
    let written = percent_decode_str(uri.as_str()?.strip_prefix("file://")?).decode_utf8().ok()?;
    let path = Path::new(if cfg!(windows) { written.trim_start_matches('/') } else { &written });
    path.ancestors().find_map(|part| {
        let rest = path.strip_prefix(part).ok()?;
        Some(part.canonicalize().ok()?.iter().chain(rest).collect())
    })
}

pub(super) fn uri(path: &Path) -> String {
    let path = path.to_string_lossy();
    let path =
        if cfg!(windows) { path.replace(r"\\?\", "/").replace('\\', "/") } else { path.into() };
    format!("file://{}", utf8_percent_encode(&path, ESCAPED))
}

/// A position past the end of its line is that end.
pub(super) fn offset(doc: &Document, position: &Value) -> Option<usize> {
    let number = |key: &str| usize::try_from(u32::try_from(position[key].as_u64()?).ok()?).ok();
    let (line, mut units) = (doc.line(number("line")? + 1), number("character")?);
    let found = doc.slice(&line).char_indices().find(|(_, c)| {
        let is_here = units < c.len_utf16();
        units = units.saturating_sub(c.len_utf16());
        is_here
    });
    Some(found.map_or(line.end, |(at, _)| line.start + at))
}

pub(super) fn range(doc: &Document, span: &Span) -> Value {
    let position = |offset: usize| {
        let line = doc.line_number(offset) - 1;
        let before = &doc.text[doc.line_starts()[line].min(offset)..offset];
        let units = if before.is_ascii() { before.len() } else { before.encode_utf16().count() };
        json!({"line": line, "character": units})
    };
    json!({"start": position(span.start), "end": position(span.end)})
}
