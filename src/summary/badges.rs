//! What a page's static badges say.

use crate::syntax::Document;

/// The label and the message of each `badge/label-message-colour`, as slices of the text. A badge
/// without a label has an empty one.
pub fn badges(doc: &Document) -> impl Iterator<Item = (&str, &str)> {
    memchr::memmem::find_iter(doc.text.as_bytes(), "/badge/").filter_map(|at| {
        let rest = &doc.text[at + "/badge/".len()..];
        let end = rest.find(|c: char| c.is_whitespace() || "?)\"'/>".contains(c));
        let (said, _colour) = rest[..end.unwrap_or(rest.len())].rsplit_once('-')?;
        Some(said.split_once('-').unwrap_or((&said[..0], said)))
    })
}
