//! The forms in which a contract's section names its kinds of information.

use super::{CARRIES, Information, UNCHANGED, is_envelope, within};
use crate::syntax::{Document, Node, Span, yaml};
use crate::wording::{bare, has_any, is_any, pattern, slug, words};

/// Words that introduce the kinds of information.
const LEADS: &[&str] = &[
    "carries", "requires", "required", "contains", "include", "includes", "information", "fields",
    "payload", "contents",
];

pattern!(LABEL_END = r"\*\*|`|:| [-–—] | \(|\. |\n");

pub fn from_table(doc: &Document, section: &Span) -> Vec<Information> {
    let mut found = Vec::new();
    for table in within(&doc.markdown().tables, section, |table| &table.span) {
        let titled = |titles: &[&str]| {
            table.header.cells.iter().position(|cell| has_any(doc.slice(cell), titles))
        };
        let (unchanged, required) = (titled(UNCHANGED), titled(&["required", "mandatory"]));
        let is_of_rules = |cell| is_any(&slug(doc.slice(cell)), &["gate-rule", "gate-rules"]);
        let rules = table.header.cells.iter().position(is_of_rules);
        let names = usize::from(table.header.cells.first().is_some_and(|at| doc.slice(at) == "#"));
        let descriptions = titled(&["holds", "description", "meaning", "notes"]).or_else(|| {
            Some(names + 1).filter(|next| ![unchanged, required, rules].contains(&Some(*next)))
        });
        for row in &table.rows {
            let cell = |column: Option<usize>| {
                column.and_then(|column| row.cells.get(column)).map_or("", |cell| doc.slice(cell))
            };
            if is_any(bare(cell(required)), &["no", "false", "optional"]) {
                continue;
            }
            let mut kind = Information::new(cell(Some(names)), cell(descriptions));
            if unchanged.is_some() {
                kind.unchanged = is_any(bare(cell(unchanged)), &["yes", "true", "x", "✓", "✅"]);
            }
            kind.rules = cell(rules).to_owned().into();
            found.push(kind);
        }
        // A table of `Carries | a, b` rows is a sentence in another shape.
        if found.iter().any(|kind| is_any(&kind.key, LEADS)) {
            found.retain(|kind| is_any(&kind.key, LEADS));
            found = found.iter().flat_map(|kind| enumerated(&kind.description)).collect();
        }
        if found.iter().any(|kind| !is_envelope(&kind.key)) {
            break;
        }
    }
    found
}

pub fn from_sample(doc: &Document, section: &Span) -> Vec<Information> {
    let blocks = within(&doc.markdown().code_blocks, section, |block| &block.span);
    let sample = blocks.iter().find(|block| has_any(&block.info, &["yaml", "yml", "json"]));
    let Some(root) = sample.and_then(|block| yaml::parse(&doc.text, block.content.clone()).ok())
    else {
        return Vec::new();
    };
    let root = match root.entries() {
        [(name, wrapped)] if name.text().is_some_and(|name| name.starts_with("contract")) => {
            wrapped
        }
        _ => &root,
    };
    let under = |leads: &[&str]| {
        let is_lead = |name: &str| words(name).all(|(_, word)| is_any(word, leads));
        let entry = root.entries().iter().find(|(name, _)| name.text().is_some_and(is_lead));
        entry.map(|(_, value)| value)
    };
    let mut found = members(under(LEADS).unwrap_or(root));
    found.retain(|kind| !is_any(&kind.key, UNCHANGED));
    for fixed in under(UNCHANGED).map(members).unwrap_or_default() {
        match found.iter_mut().find(|kind| kind.key == fixed.key) {
            Some(kind) => kind.unchanged = true,
            None => found.push(Information { unchanged: true, ..fixed }),
        }
    }
    found
}

/// The names in a YAML map, or in a list of names or of maps.
fn members(node: &Node) -> Vec<Information> {
    let entry = |(name, value): &(Node, Node)| {
        Some(Information::new(name.text()?, value.text().unwrap_or_default()))
    };
    let item = |item: &Node| match item.get("name").unwrap_or(item).text() {
        Some(name) => {
            Some(Information::new(name, item.get("description").and_then(Node::text).unwrap_or("")))
        }
        None => entry(item.entries().first()?),
    };
    node.entries().iter().filter_map(entry).chain(node.items().iter().filter_map(item)).collect()
}

/// The lists that are introduced as the contract's content, or else the first bullet list.
pub fn from_list(doc: &Document, section: &Span) -> Vec<Information> {
    let markdown = doc.markdown();
    let mut listed = Vec::new();
    for paragraph in within(&markdown.paragraphs, section, |paragraph| &paragraph.span) {
        let Some(item) = paragraph.item.map(|index| &markdown.items[index]) else { continue };
        let lead = doc.text[..item.list].trim_end().lines().next_back().unwrap_or_default();
        let is_led = has_any(lead, LEADS) || has_any(lead, UNCHANGED);
        let is_led = is_led && !bare(lead).ends_with('.');
        let text = doc.slice(&paragraph.span);
        let is_optional = has_any(lead, &["optional"]) || text.contains("(optional)");
        if is_optional || !is_led && (item.ordered || item.parent.is_some()) {
            continue;
        }
        let text = text.trim_start_matches(['*', '`', '[', ']', ' ']);
        let (name, rest) =
            text.split_at(LABEL_END.find(text).map_or(text.len(), |end| end.start()));
        let description = rest.trim_start_matches(['*', '`', ':', '.', '-', '–', '—', ' ']);
        let kinds = if is_any(name, LEADS) {
            enumerated(description)
        } else {
            vec![Information::new(name, description)]
        };
        for mut kind in kinds {
            kind.unchanged |= is_led && has_any(lead, UNCHANGED);
            listed.push((is_led || is_any(name, LEADS), item.list, kind));
        }
    }
    let any_led = listed.iter().any(|(is_led, ..)| *is_led);
    if !any_led && !from_sentence(doc, section).is_empty() {
        return Vec::new();
    }
    let first = listed.iter().find(|(.., kind)| !is_envelope(&kind.key)).map(|found| found.1);
    listed.retain(|(is_led, list, _)| if any_led { *is_led } else { Some(*list) == first });
    listed.into_iter().map(|(.., kind)| kind).collect()
}

/// "Carries the verdict, the map and the rules."
pub fn from_sentence(doc: &Document, section: &Span) -> Vec<Information> {
    within(&doc.markdown().paragraphs, section, |paragraph| &paragraph.span)
        .iter()
        .find_map(|paragraph| CARRIES.captures(doc.slice(&paragraph.span)))
        .map_or_else(Vec::new, |found| enumerated(found[1].split("\n**").next().unwrap_or("")))
}

/// "a, b (in brief) and c". In "a, b included" the comma opens an aside and not a second name.
fn enumerated(text: &str) -> Vec<Information> {
    let (mut names, mut depth) = (String::new(), 0_u32);
    for letter in text.chars() {
        match letter {
            '(' => depth += 1,
            ')' => depth = depth.saturating_sub(1),
            _ if depth == 0 => names.push(if letter.is_whitespace() { ' ' } else { letter }),
            _ => {}
        }
    }
    let is_aside = |part: &&str| {
        has_any(part, &["included", "including", "which", "each", "so", "with", "least"])
    };
    let parts = names.split([',', ';']).enumerate();
    parts
        .take_while(|(index, part)| *index == 0 || !is_aside(part))
        .flat_map(|(_, part)| part.split(" and "))
        .map(|name| Information::new(name, ""))
        .collect()
}
