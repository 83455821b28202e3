//! Adds imported hints to a skill's `metadata:`, as text values, which every client accepts.

use crate::graph::fact;
use crate::graph::registry::listed;
use crate::syntax::{Document, Fence};
use crate::workspace::File;
use crate::workspace::config::routing::{Hints, Priority};

/// Takes from `hints` what the skill can hold itself, and returns its new text. What would not
/// read back the same stays in `hints`.
pub fn take_hints(file: &File, hints: &mut Hints) -> Option<String> {
    let mut rest = hints.clone();
    let mut added: Vec<(&str, String)> = Vec::new();
    let lists = [
        ("keywords", ", ", &mut rest.keywords),
        ("intent-patterns", "\n", &mut rest.intent_patterns),
        ("file-patterns", "\n", &mut rest.file_patterns),
    ];
    for (key, separator, items) in lists {
        let mark = &separator[..1];
        // The client ends the frontmatter at any `---`.
        let fits = |item: &String| {
            item.trim() == item && !item.is_empty() && !item.contains(mark) && !item.contains("---")
        };
        if listed(file, key, &[mark.chars().next()?]) == *items {
            items.clear();
        } else if fact(file, key).is_none() && !items.is_empty() && items.iter().all(fits) {
            added.push((key, std::mem::take(items).join(separator)));
        }
    }
    match fact(file, "priority").map(|own| own.text().and_then(Priority::named)) {
        None => added.extend(rest.priority.take().map(|new| ("priority", new.name().into()))),
        Some(own) if own == rest.priority => rest.priority = None,
        Some(_) => rest.priority = rest.priority.or(Some(Priority::Medium)),
    }
    let text = if added.is_empty() { None } else { Some(with_metadata(&file.doc, &added)?) };
    *hints = rest;
    text
}

fn with_metadata(doc: &Document, added: &[(&str, String)]) -> Option<String> {
    let frontmatter = doc.frontmatter();
    if frontmatter.fence != Fence::Closed || frontmatter.error.is_some() {
        return None;
    }
    let (at, mut lines, indent) = match doc.field("metadata") {
        None => (frontmatter.span.end, "metadata:\n".to_owned(), "  "),
        Some(metadata) => {
            let first = metadata.entries().first()?.0.span.start;
            let line = doc.line_at(first).start;
            let indent = Some(&doc.text[line..first]).filter(|indent| indent.trim().is_empty())?;
            (line, String::new(), indent)
        }
    };
    for (key, value) in added {
        lines += &if key.ends_with("patterns") {
            let rows: String = value.lines().map(|row| format!("{indent}  {row}\n")).collect();
            format!("{indent}{key}: |-\n{rows}")
        } else {
            format!("{indent}{key}: {}\n", serde_json::Value::from(value.as_str()))
        };
    }
    let lines = lines.replace('\n', doc.newline());
    let after = Document::new(crate::change::splice(&doc.text, [(at..at, lines.as_str())]));
    let metadata = after.field("metadata").filter(|_| after.frontmatter().error.is_none())?;
    let reads_back = added
        .iter()
        .all(|(key, value)| metadata.get(key).and_then(|node| node.text()) == Some(value));
    reads_back.then_some(after.text.clone())
}
