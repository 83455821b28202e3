//! Turns the difference between two YAML values into edits of the text that held the first, so
//! that comments, order, quotes and spelling stay as people left them.

use serde_yaml::{Mapping, Value};

use super::render;
use crate::change::splice;
use crate::syntax::{Document, Node, Span, yaml};

/// `text`, which reads as `old`, changed to read as `new`. The caller checks that it does.
pub fn patch(text: &str, old: &Value, new: &Value) -> Option<String> {
    let doc = Document::new(text);
    let root = yaml::parse(text, doc.start()..text.len()).ok()?;
    let mut patcher = Patcher { doc: &doc, edits: Vec::new() };
    patcher.map(&root, old.as_mapping()?, new.as_mapping()?)?;
    let mut edits = patcher.edits;
    // Stable, so what is added to an inner map stays ahead of what is added to the one around it.
    edits.sort_by_key(|(span, _)| (span.start, span.end));
    let apart = edits.windows(2).all(|pair| pair[0].0.end <= pair[1].0.start);
    apart.then(|| splice(text, edits.iter().map(|(span, text)| (span.clone(), text.as_str()))))
}

struct Patcher<'a> {
    doc: &'a Document,
    edits: Vec<(Span, String)>,
}

impl Patcher<'_> {
    fn map(&mut self, node: &Node, old: &Mapping, new: &Mapping) -> Option<()> {
        let is_flow = self.is_flow(node);
        if is_flow && old.keys().any(|key| !new.contains_key(key)) {
            self.edits.push((node.span.clone(), render::inline(&new.clone().into())));
            return Some(());
        }
        for ((key_node, value_node), (key, old_value)) in node.entries().iter().zip(old) {
            match new.get(key) {
                Some(value) if value == old_value => {}
                Some(value) => self.value(key_node, value_node, old_value, value, is_flow)?,
                None => self.remove_lines(key_node.span.start, self.end(key_node, value_node)),
            }
        }
        let added = new.iter().filter(|(key, _)| !old.contains_key(key));
        let (last_key, last_value) = node.entries().last()?;
        let end = self.end(last_key, last_value);
        if is_flow {
            let text = added.map(|entry| format!(", {}", render::inline_entry(entry)));
            self.edits.push((end..end, text.collect()));
        } else {
            self.add_lines(end, self.column(last_key.span.start), added.flat_map(render::entry));
        }
        Some(())
    }

    fn value(
        &mut self,
        key: &Node,
        node: &Node,
        old: &Value,
        new: &Value,
        in_flow: bool,
    ) -> Option<()> {
        let is_block = !self.is_flow(node) && !node.items().is_empty();
        match (old, new) {
            (Value::Mapping(old), Value::Mapping(new)) if !old.is_empty() => {
                return self.map(node, old, new);
            }
            (Value::Sequence(old), Value::Sequence(new)) if is_block => {
                return self.list(key, node, old, new);
            }
            _ => {}
        }
        let colon = self.after_colon(key)?;
        let written = if node.span.is_empty() { colon..colon } else { node.span.clone() };
        let end = self.end(key, node);
        if render::is_block(new) && !in_flow {
            self.edits.push((colon..end, String::new()));
            self.add_lines(end, self.column(key.span.start) + 2, render::block(new));
        } else if written.is_empty() || self.doc.text[colon..written.start].contains('\n') {
            self.edits.push((colon..end, format!(" {}", render::inline(new))));
        } else {
            self.edits.push((written, render::inline(new)));
        }
        Some(())
    }

    /// Keeps the items of a block list that are still there, and adds the rest at its end.
    fn list(&mut self, key: &Node, node: &Node, old: &[Value], new: &[Value]) -> Option<()> {
        let dash = |item: &Node| self.doc.text[..item.span.start].rfind('-');
        let column = self.column(dash(node.items().first()?)?);
        let dashes: Vec<usize> = node.items().iter().map(dash).collect::<Option<_>>()?;
        if new.is_empty() {
            let colon = self.after_colon(key)?;
            self.edits.push((colon..colon, " []".into()));
        }
        let mut remaining = new.iter().peekable();
        for ((item, dash), value) in node.items().iter().zip(dashes).zip(old) {
            if remaining.next_if_eq(&value).is_none() {
                self.remove_lines(dash, item.span.end);
            }
        }
        self.add_lines(node.span.end, column, remaining.flat_map(render::item));
        Some(())
    }

    /// Adds lines below the one on which a value ends at `end`.
    fn add_lines(&mut self, end: usize, indent: usize, lines: impl IntoIterator<Item = String>) {
        let (at, newline) = (self.line_end(end), self.doc.newline());
        let lines = lines.into_iter().map(|line| format!("{newline}{:indent$}{line}", ""));
        self.edits.push((at..at, lines.collect()));
    }

    /// Takes the line end before the lines and not the one after, where something may be added.
    fn remove_lines(&mut self, start: usize, end: usize) {
        let before = self.doc.line(self.doc.line_number(start) - 1).end;
        self.edits.push((before..self.line_end(end), String::new()));
    }

    /// A block scalar's range runs on through the blank lines after it.
    fn line_end(&self, end: usize) -> usize {
        self.doc.line_at(self.doc.text[..end].trim_end().len()).end
    }

    /// Where an entry ends. An empty value has no place of its own.
    fn end(&self, key: &Node, value: &Node) -> usize {
        match value.entries().last() {
            Some((key, inner)) if !self.is_flow(value) => self.end(key, inner),
            _ if value.span.is_empty() => self.after_colon(key).unwrap_or(key.span.end),
            _ => value.span.end,
        }
    }

    fn after_colon(&self, key: &Node) -> Option<usize> {
        Some(key.span.end + self.doc.text[key.span.end..].find(':')? + 1)
    }

    fn column(&self, offset: usize) -> usize {
        self.doc.position(offset).1 - 1
    }

    fn is_flow(&self, node: &Node) -> bool {
        self.doc.slice(&node.span).starts_with(['{', '['])
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn patched(text: &str, new: &str) -> String {
        let read = |text| serde_yaml::from_str::<Value>(text).unwrap();
        let result = patch(text, &read(text), &read(new)).unwrap();
        assert_eq!(serde_yaml::from_str::<Value>(&result).unwrap(), read(new), "{result}");
        result
    }

    #[test]
    fn only_the_changed_values_are_touched() {
        let cases = [
            ("a: 1 # one\nb: 2.70\n", "{a: 2, b: 2.7}", "a: 2 # one\nb: 2.70\n"),
            (
                "a:\n    x: 1 # é\n# b\n",
                "{a: {x: 1, z: 2}, c: 3}",
                "a:\n    x: 1 # é\n    z: 2\nc: 3\n# b\n",
            ),
            ("a: { x: 1,  k: 'v' }", "{a: {x: 2, k: v, z: []}}", "a: { x: 2,  k: 'v', z: [] }"),
            (
                "a: [] # none\r\nb:\r\n",
                "{a: [{x: 'no'}], b: 1}",
                "a: # none\r\n  - x: \"no\"\r\nb: 1\r\n",
            ),
            ("a:\n- x: 1\n# two\n- x: 2\n", "{a: [{x: 2}, {x: 3}]}", "a:\n# two\n- x: 2\n- x: 3\n"),
            ("a: # open\n  - x: 1\n\nb: 1\n", "{a: [], b: 1}", "a: [] # open\n\nb: 1\n"),
            (
                "a:\n  n: |\n    text\n\nb: 1\n",
                "{a: {n: \"text\\n\", z: 1}, b: 1}",
                "a:\n  n: |\n    text\n  z: 1\n\nb: 1\n",
            ),
            ("a:\n  x: 1\n  v:\n    by: me\n", "{a: {x: 1, z: 2}}", "a:\n  x: 1\n  z: 2\n"),
            ("a:\n  x:\nb: 1\n", "{a: {x: null, z: 2}, b: 1}", "a:\n  x:\n  z: 2\nb: 1\n"),
        ];
        for (text, new, expected) in cases {
            assert_eq!(patched(text, new), expected);
        }
    }
}
