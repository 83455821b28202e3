//! Adds what one frontmatter has to another, leaving the rest of it as it is written.

use super::draft::whole_lines;
use crate::change::splice;
use crate::syntax::{Document, Node, Span};

const TOOLS: &str = "allowed-tools";
const HOOKS: &str = "hooks";

/// `doc` with `addition` at the end of a scalar, in its own style if that reads back the same.
pub(super) fn append(doc: &Document, key: &str, addition: &str) -> Option<Document> {
    let node = doc.field(key)?;
    let wanted = format!("{}{addition}", node.text()?.trim_end());
    let inner = node.inner_span();
    let end = inner.start + doc.slice(&inner).trim_end().len();
    let spellings = [
        (end..end, addition.to_owned()),
        (end..end, addition.replace('\'', "''")),
        (node.span.clone(), serde_json::json!(wanted).to_string()),
    ];
    let mut tried = spellings.into_iter().map(|(span, text)| with(doc, span, &text));
    let is_sound =
        |new: &Document| new.frontmatter().error.is_none() || doc.frontmatter().error.is_some();
    tried.find(|new| {
        is_sound(new)
            && new.field(key).and_then(Node::text).is_some_and(|it| it.trim_end() == wanted)
    })
}

pub(super) fn tools(mut doc: Document, from: &Document) -> Document {
    if doc.field(TOOLS).is_none() {
        return copied(&doc, from, TOOLS).unwrap_or(doc);
    }
    for tool in from.field(TOOLS).map(grants).unwrap_or_default() {
        let Some(node) = doc.field(TOOLS).filter(|node| !grants(node).contains(&tool)) else {
            continue;
        };
        let (written, quoted) = (doc.slice(&node.span), serde_json::json!(tool).to_string());
        let item = if tool.chars().all(char::is_alphanumeric) { tool } else { &quoted };
        let longer = match node.items().last().map(|last| &last.span) {
            Some(last) if written.starts_with('[') => {
                Some(with(&doc, last.end..last.end, &format!(", {item}")))
            }
            Some(last) => {
                let line = doc.line_at(last.start);
                let text = format!("{}{}{item}", doc.newline(), &doc.text[line.start..last.start]);
                Some(with(&doc, line.end..line.end, &text))
            }
            None if node.text().is_some_and(|text| !text.trim().is_empty()) => {
                let is_spaced = grants(node).len() > 1 && !written.contains(',');
                append(&doc, TOOLS, &format!("{}{tool}", if is_spaced { " " } else { ", " }))
            }
            None => entry(&doc.frontmatter().root, TOOLS).map(|(key, _)| {
                with(&doc, block(&doc, key), &format!("{TOOLS}: {item}{}", doc.newline()))
            }),
        };
        doc = longer.unwrap_or(doc);
    }
    doc
}

/// `None` unless both are written in YAML's block style.
pub(super) fn hooks(mut doc: Document, from: &Document) -> Option<Document> {
    let Some(theirs) = from.field(HOOKS) else { return Some(doc) };
    if doc.field(HOOKS).is_none() {
        return copied(&doc, from, HOOKS);
    }
    for (event, entries) in theirs.entries() {
        let (key, ours) = entry(&doc.frontmatter().root, HOOKS)?;
        let (theirs, name) = (block(from, event), event.text()?);
        let (after, model, added) = match entry(ours, name) {
            Some((own, _)) if is_alike(doc.slice(&block(&doc, own)), from.slice(&theirs)) => {
                continue;
            }
            Some((own, list)) => {
                let first = from.line_at(entries.items().first()?.span.start).start;
                (block(&doc, own), list.items().first()?, first..theirs.end)
            }
            None => (block(&doc, key), &ours.entries().first()?.0, theirs),
        };
        let margin = indent(doc.slice(&doc.line_at(model.span.start)));
        let count = |doc: &Document| Some(doc.field(HOOKS)?.get(name)?.items().len());
        let wanted = count(&doc).unwrap_or(0) + entries.items().len();
        doc =
            with(&doc, after.end..after.end, &indented(from.slice(&added), margin, doc.newline()));
        count(&doc).filter(|count| *count == wanted)?;
    }
    Some(doc)
}

/// The entries of a list, or of a text in which commas or spaces part them outside of brackets.
fn grants(node: &Node) -> Vec<&str> {
    let Some(text) = node.text() else {
        return node.items().iter().filter_map(Node::text).collect();
    };
    let mut depth = 0;
    let parts = text.split(|c: char| {
        depth += i32::from(c == '(') - i32::from(c == ')');
        depth == 0 && (c == ',' || c.is_whitespace())
    });
    parts.filter(|part| !part.is_empty()).collect()
}

/// `doc` with the key as `from` has it.
fn copied(doc: &Document, from: &Document, key: &str) -> Option<Document> {
    let theirs = block(from, entry(&from.frontmatter().root, key)?.0);
    let last = block(doc, &doc.frontmatter().root.entries().last()?.0);
    let text = indented(from.slice(&theirs), indent(doc.slice(&last)), doc.newline());
    Some(with(doc, last.end..last.end, &text)).filter(|new| new.field(key).is_some())
}

fn entry<'a>(map: &'a Node, key: &str) -> Option<(&'a Node, &'a Node)> {
    map.entries()
        .iter()
        .rfind(|(name, _)| name.text() == Some(key))
        .map(|(key, value)| (key, value))
}

/// The lines of a key and its value.
fn block(doc: &Document, key: &Node) -> Span {
    let mut span = whole_lines(doc, &key.span);
    let margin = indent(doc.slice(&span));
    for line in doc.text[span.end..].split_inclusive('\n').filter(|line| !line.trim().is_empty()) {
        let is_item = indent(line) == margin && line.trim_start().starts_with("- ");
        if indent(line) <= margin && !is_item {
            break;
        }
        span.end = doc.span_of(line).end;
    }
    span
}

fn indent(line: &str) -> usize {
    line.len() - line.trim_start_matches(' ').len()
}

/// `text` with its first line at `margin`.
fn indented(text: &str, margin: usize, newline: &str) -> String {
    let moved = |line: &str| match line.get(indent(text)..).filter(|_| !line.trim().is_empty()) {
        Some(rest) => format!("{}{rest}{newline}", " ".repeat(margin)),
        None => newline.to_owned(),
    };
    text.lines().map(moved).collect()
}

fn is_alike(a: &str, b: &str) -> bool {
    a.split_whitespace().eq(b.split_whitespace())
}

fn with(doc: &Document, span: Span, text: &str) -> Document {
    Document::new(splice(&doc.text, [(span, text)]))
}
