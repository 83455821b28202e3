//! Trees of folders drawn in a code block.

use crate::syntax::Document;

/// How many lines above an entry its parents are looked for.
const REACH: usize = 400;

/// The names from the top of a drawn tree down to the folder whose line holds `offset`.
pub fn folder_at(doc: &Document, offset: usize) -> Option<Vec<&str>> {
    let block = doc.markdown().code_block_at(offset)?;
    let entry = |line: usize| {
        let text = doc.slice(&doc.line(line));
        let name = text.trim_start_matches(|c: char| !c.is_alphanumeric() && !".#~_".contains(c));
        let depth = text[..text.len() - name.len()].chars().count();
        Some((depth, name.split_whitespace().next()?.strip_suffix('/')?))
    };
    let line = doc.line_number(offset);
    let (mut depth, name) = entry(line)?;
    let mut path = vec![name];
    let above = (doc.line_number(block.span.start)..line).rev().take(REACH).filter_map(entry);
    for (indent, name) in above {
        if indent < depth {
            depth = indent;
            path.insert(0, name);
        }
    }
    Some(path)
}
