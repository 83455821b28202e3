//! Takes skills out of the lists in manifests, registries and frontmatter, and adds moved ones.

use super::draft::{cuts, whole_lines};
use super::entries::Hit;
use super::{Edit, Mapping};
use crate::paths;
use crate::syntax::{Document, Node, Span};

/// What a marketplace's entry may offer besides skills.
const OTHER_PARTS: &[&str] = &["agents", "commands", "hooks", "mcpServers", "lspServers"];

/// Their values are topics, whatever skill is called the same.
const KEYWORDS: &[&str] = &["keywords", "tags"];

struct Data<'a> {
    mapping: &'a Mapping<'a>,
    doc: &'a Document,
    hits: &'a [Hit],
    edits: Vec<Edit>,
}

/// The edits to the JSON or the frontmatter of `doc`.
pub(super) fn edits(mapping: &Mapping, doc: &Document, hits: &[Hit]) -> Vec<Edit> {
    let mut data = Data { mapping, doc, hits, edits: Vec::new() };
    if let Some(root) = doc.data_at(doc.start()) {
        data.visit(None, root);
    }
    data.edits
}

pub(super) fn is_keyword(doc: &Document, span: &Span) -> bool {
    let holds = |node: &Node| node.span.contains(&span.start);
    let mut holder = doc.data_at(span.start);
    while let Some(node) = holder {
        let entry = node.entries().iter().find(|(_, value)| holds(value));
        if entry.and_then(|(key, _)| key.text()).is_some_and(|key| KEYWORDS.contains(&key)) {
            return true;
        }
        holder = entry.map(|(_, value)| value).or_else(|| node.items().iter().find(|it| holds(it)));
    }
    false
}

impl Data<'_> {
    fn visit(&mut self, key: Option<&Node>, node: &Node) {
        if key.and_then(Node::text).is_some_and(|key| KEYWORDS.contains(&key)) {
            return;
        }
        let is_skills = key.and_then(Node::text) == Some("skills");
        let items = node.items().iter().map(|item| (item.span.clone(), self.leaves(node, item)));
        let entries = node.entries().iter().map(|(key, value)| {
            let is_gone = is_skills && self.skill(key).is_some_and(|it| self.mapping.is_gone(it));
            (key.span.start..value.span.end, is_gone)
        });
        let members: Vec<(Span, bool)> = items.chain(entries).collect();
        let is_emptied = !members.is_empty() && members.iter().all(|(_, is_gone)| *is_gone);
        match key.filter(|_| is_emptied && !self.doc.slice(&node.span).starts_with(['[', '{'])) {
            Some(key) => {
                let span = key.span.start..members[members.len() - 1].0.end;
                self.edits.push(Edit::sure(whole_lines(self.doc, &span), ""));
            }
            None if is_emptied
                && node.span.len() > 2
                && self.doc.slice(&node.span).starts_with(['[', '{']) =>
            {
                self.edits.push(Edit::sure(node.span.start + 1..node.span.end - 1, ""));
            }
            None => self.edits.extend(cuts(&members).into_iter().map(|span| Edit::sure(span, ""))),
        }
        if is_skills {
            self.add_arrivals(node);
        }
        node.items().iter().for_each(|item| self.visit(None, item));
        node.entries().iter().for_each(|(key, value)| self.visit(Some(key), value));
    }

    /// The skill that a scalar names or leads to as a whole.
    fn skill(&self, node: &Node) -> Option<usize> {
        let span = node.inner_span();
        let hit = self.hits.get(self.hits.partition_point(|hit| hit.span.start < span.start))?;
        (node.text().is_some() && hit.is_sure && hit.span == span).then_some(hit.skill)
    }

    /// Whether `item` goes from `list`. A plugin's entry goes with the last of its parts.
    fn leaves(&self, list: &Node, item: &Node) -> bool {
        let mapping = self.mapping;
        let Some(skill) = self.skill(item) else {
            let place = ["source", "path"].iter().find_map(|key| self.skill(item.get(key)?));
            let name =
                item.get("name").and_then(Node::text).filter(|_| item.get("source").is_some());
            let is_named = |plugin: &usize| Some(&*mapping.library.plugins[*plugin].name) == name;
            return place.is_some_and(|skill| mapping.is_gone(skill))
                || mapping.gone_plugins.iter().any(is_named)
                    && OTHER_PARTS.iter().all(|key| item.get(key).is_none());
        };
        let skills = || list.items().iter().filter_map(|other| self.skill(other));
        let is_path = item.text().is_some_and(|text| text.contains('/'));
        match mapping.heir(skill) {
            Some(heir) => is_path || skills().any(|other| mapping.is_same(other, heir)),
            None => {
                mapping.is_gone(skill)
                    || is_path && mapping.changes_plugin(skill) && !self.receives(list, skill)
            }
        }
    }

    /// Whether `list` holds the paths of the plugin to which `skill` moves.
    fn receives(&self, list: &Node, skill: usize) -> bool {
        self.neighbour(list, skill).is_some()
    }

    /// The last item that stays in the plugin to which `skill` moves.
    fn neighbour<'n>(&self, list: &'n Node, skill: usize) -> Option<(&'n Node, usize)> {
        let mapping = self.mapping;
        let paths =
            list.items().iter().filter(|item| item.text().is_some_and(|it| it.contains('/')));
        paths.rev().filter_map(|item| Some((item, self.skill(item)?))).find(|(_, other)| {
            !mapping.is_gone(*other)
                && !mapping.changes_plugin(*other)
                && mapping.plugin(*other) == mapping.plugin(skill)
        })
    }

    fn add_arrivals(&mut self, list: &Node) {
        let (mapping, skills) = (self.mapping, &self.mapping.library.skills);
        let is_absent = |skill: usize| list.items().iter().all(|it| self.skill(it) != Some(skill));
        let arrivals =
            mapping.moved.keys().filter(|it| mapping.changes_plugin(**it) && is_absent(**it));
        let edit = |&skill: &usize| {
            let (item, other) = self.neighbour(list, skill)?;
            // The neighbour's path shows which folder the paths start from.
            let (written, folder) = (item.text()?, &skills[other].folder);
            let route = written.trim_start_matches("./");
            let (route, tail) =
                route.split_at(route.trim_end_matches("SKILL.md").trim_end_matches('/').len());
            let base = mapping.destination(folder.strip_suffix(route)?.trim_end_matches('/'));
            let dot = if written.starts_with("./") { "./" } else { "" };
            let path = format!(
                "{dot}{}{tail}",
                paths::relative(&base, &mapping.destination(&skills[skill].folder))
            );
            let margin = &self.doc.text[self.doc.line_at(item.span.start).start..item.span.start];
            let joint = if margin.trim().is_empty() {
                format!("{}{margin}", self.doc.newline())
            } else {
                " ".into()
            };
            Some(Edit::sure(
                item.span.end..item.span.end,
                format!(",{joint}{}", serde_json::json!(path)),
            ))
        };
        let edits: Vec<Edit> = arrivals.filter_map(edit).collect();
        self.edits.extend(edits);
    }
}
