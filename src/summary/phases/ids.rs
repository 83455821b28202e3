//! What has the shape of a skill's id.

use super::{Form, SkillNumber, Written, integer};
use crate::syntax::{Context, Document};
use crate::wording::pattern;

pattern!(LETTERED = r"(?-u)-?\b[0-9]{1,2}[A-Za-z]\b");

/// "3.1" and "S4.1".
pub fn dotted(doc: &Document) -> impl Iterator<Item = Written> {
    let bytes = doc.text.as_bytes();
    memchr::memchr_iter(b'.', bytes).filter_map(move |dot| {
        let length =
            bytes[..dot].iter().rev().take(5).take_while(|it| it.is_ascii_alphanumeric()).count();
        if !(1..=4).contains(&length) || !bytes.get(dot + 1)?.is_ascii_alphanumeric() {
            return None;
        }
        let before = &doc.text[..dot - length];
        let signed = before.strip_suffix(['-', '−']);
        let track =
            signed.map(|it| it.strip_suffix(|c: char| c.is_ascii_uppercase()).unwrap_or(it));
        let before = track.filter(|it| !it.ends_with(char::is_alphanumeric)).unwrap_or(before);
        let id = Written::at(doc, before.len(), before.len(), Form::Decimal)
            .filter(|it| it.id.is_some())?;
        let after = &doc.text[id.whole.end..];
        let goes_on = after.starts_with('%')
            || after.strip_prefix('.').is_some_and(|rest| rest.starts_with(char::is_alphanumeric));
        (!goes_on && !is_attached(before) && doc.context(before.len()) != Context::Html)
            .then_some(id)
    })
}

/// "2b", as a library with folders such as `2-b-x` writes it.
pub fn lettered(doc: &Document) -> impl Iterator<Item = Written> {
    let free = LETTERED.find_iter(&doc.text).filter(|id| !is_attached(&doc.text[..id.start()]));
    free.filter_map(|found| {
        let (whole, (number, length)) = (found.range(), integer(found.as_str())?);
        let index = found.as_str()[length..].to_ascii_lowercase();
        let id = Some((
            SkillNumber { track: None, phase: Some(number), lane: None, index },
            whole.clone(),
        ));
        Some(Written {
            span: whole.start..whole.start + length,
            number,
            form: Form::Decimal,
            id,
            whole,
        })
    })
}

/// Whether a number that follows `before` is part of a word, a version or a price.
fn is_attached(before: &str) -> bool {
    before.ends_with(|c: char| c.is_alphanumeric() || ".$€£§@^~".contains(c))
}
