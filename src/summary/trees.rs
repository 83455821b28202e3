//! Trees of folders drawn in a code block.

use crate::syntax::Document;

/// How many lines above an entry its parents are looked for.
const REACH: usize = 400;

/// The names from the top of a drawn tree down to the folder whose line holds `offset`.
pub fn folder_at(doc: &Document, offset: usize) -> Option<Vec<&str>> {
    let block = doc.markdown().code_block_at(offset)?;
    let folder = |line: usize| {
        let (depth, name) = entry(doc, line)?;
        Some((depth, name.strip_suffix('/')?))
    };
    let line = doc.line_number(offset);
    let (mut depth, name) = folder(line)?;
    let mut path = vec![name];
    let above = (doc.line_number(block.span.start)..line).rev().take(REACH).filter_map(folder);
    for (indent, name) in above {
        if indent < depth {
            depth = indent;
            path.insert(0, name);
        }
    }
    Some(path)
}

/// Whether `offset` is on the line of a folder that has entries drawn below it.
pub fn has_children(doc: &Document, offset: usize) -> bool {
    let depth = |line: usize| entry(doc, line).map(|(depth, _)| depth);
    let line = doc.line_number(offset);
    folder_at(doc, offset).is_some() && (line + 1..line + 3).find_map(depth) > depth(line)
}

/// How far in a line's name stands, and that name.
fn entry(doc: &Document, line: usize) -> Option<(usize, &str)> {
    let text = doc.slice(&doc.line(line));
    let name = text.trim_start_matches(|c: char| !c.is_alphanumeric() && !".#~_`".contains(c));
    Some((text[..text.len() - name.len()].chars().count(), name.split_whitespace().next()?))
}
