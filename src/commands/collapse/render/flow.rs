//! What each source reads, and the shape of what it writes.

use indexmap::{IndexMap, IndexSet};
use rustc_hash::FxHashMap;

use super::{Method, Page};
use crate::commands::collapse::plan::Shape;
use crate::commands::collapse::relocate::Relocation;
use crate::english::prose::{self, series};
use crate::graph::{Library, Skill};
use crate::syntax::{Document, Node, Value, yaml};
use crate::wording::{is_any, list};

/// The first skill that writes each result.
pub type Writers<'a> = FxHashMap<String, &'a Skill>;

#[derive(Default)]
pub struct Flow {
    /// The keys of its sample input.
    pub reads: Vec<String>,
    /// What it needs, in words, if it has no sample.
    pub needs: Vec<String>,
    /// Each key of its sample output, with the outline of the value.
    writes: Vec<(String, String)>,
    /// The heading above a model of its output that is no such sample.
    pub model: Option<String>,
}

impl Flow {
    pub fn of(doc: &Document) -> Self {
        let markdown = doc.markdown();
        let blocks =
            markdown.code_blocks.iter().filter(|it| is_any(&it.info, &["yaml", "yml", "json"]));
        let samples: Vec<Node> =
            blocks.filter_map(|it| yaml::parse(&doc.text, it.content.clone()).ok()).collect();
        let entries = |is_wanted: fn(&str) -> bool| {
            let mut tops = samples.iter().flat_map(Node::entries);
            let found = tops.find(|(key, _)| key.text().is_some_and(is_wanted));
            let entries = found.into_iter().flat_map(|(_, value)| value.entries());
            entries.filter_map(|(key, value)| {
                Some((key.text().filter(|it| !prose::is_bookkeeping(it))?, value))
            })
        };
        let mut flow = Self::default();
        for (key, value) in entries(prose::names_inputs) {
            let names = value.items().iter().filter_map(Node::text).filter(|_| prose::gathers(key));
            let names: Vec<&str> = names.collect();
            flow.reads.extend(
                if names.is_empty() { vec![key] } else { names }.into_iter().map(String::from),
            );
        }
        flow.writes = entries(prose::names_products)
            .map(|(key, value)| (key.into(), outline(&[value])))
            .collect();
        let mut headings = markdown.headings.iter().map(|heading| doc.slice(&heading.text));
        flow.model =
            headings.find(|it| flow.writes.is_empty() && prose::names_format(it)).map(String::from);
        flow
    }

    /// `{risks: [{name, grade}], confidence}`.
    pub fn shape(&self) -> Option<String> {
        let fields = self.writes.iter().map(|(key, outline)| field(key, outline));
        (!self.writes.is_empty()).then(|| format!("{{{}}}", fields.collect::<Vec<_>>().join(", ")))
    }

    pub fn sole_result(&self) -> Option<&str> {
        let mut results = self.results();
        results.next().filter(|_| results.next().is_none())
    }

    /// The keys that say how far its results can be trusted.
    pub fn assurances(&self) -> impl Iterator<Item = &str> {
        self.writes.iter().map(|(key, _)| &**key).filter(|key| prose::is_assurance(key))
    }

    pub fn results(&self) -> impl Iterator<Item = &str> {
        self.writes.iter().map(|(key, _)| &**key).filter(|key| !prose::is_assurance(key))
    }
}

/// The Reads section: what comes in, and where from.
pub fn reads(method: &Method, page: &Page, relocation: &Relocation) -> String {
    let mut lines: Vec<String> = Vec::new();
    let phase = page.group.phase_number();
    let earlier = page.library.contracts.iter().filter(|it| Some(it.from.phase) < phase);
    let rows: Vec<_> = earlier.flat_map(|contract| &contract.requires.information).collect();
    if let Some(contract) = page.inbound() {
        lines.push(format!(
            "Contract {}, from Phase {}, and any earlier contract.",
            contract.number, contract.from.phase
        ));
    }
    let own: IndexSet<&str> = page.sources().flat_map(|part| part.flow.results()).collect();
    let mut origins: IndexMap<Option<String>, IndexSet<String>> = IndexMap::new();
    for key in page.sources().flat_map(|part| &part.flow.reads) {
        if own.contains(&**key) || rows.iter().any(|row| row.key == *key) || key.contains(' ') {
            continue;
        }
        let writer = method.writers.get_or_init(|| writers(method.library)).get(key);
        // What a later phase writes can only be left from an earlier engagement.
        let writer = writer.filter(|skill| phase.is_none() || skill.phase_number() <= phase);
        let origin =
            writer.and_then(|skill| relocation.home(skill)).map(|home| home.name().to_owned());
        origins.entry(origin).or_default().insert(format!("`{key}`"));
    }
    lines.extend(origins.iter().map(|(origin, keys)| match origin {
        Some(skill) => format!("From the findings of `{skill}`: {}.", list(keys)),
        None => {
            format!("From the material that you are given: {}, where there is any.", list(keys))
        }
    }));
    if !page.lanes.is_empty() {
        lines.push("The findings of every lane, once they have run.".into());
    }
    let needy = page.parts.iter().filter(|part| !part.flow.needs.is_empty());
    lines.extend(needy.map(|part| format!("For {}: {}.", part.title, series(&part.flow.needs))));
    if lines.is_empty() {
        let is_chosen = matches!(page.group.shape, Shape::Chosen);
        lines.push(
            if is_chosen {
                "The request, and what each page asks for."
            } else {
                "The material that you are given."
            }
            .into(),
        );
    }
    format!("## Reads\n\n{}", lines.iter().map(|line| format!("- {line}\n")).collect::<String>())
}

fn writers(library: &Library) -> Writers<'_> {
    let mut writers = Writers::default();
    for skill in &library.skills {
        for key in Flow::of(&library.file(skill.file).doc).results() {
            writers.entry(key.to_owned()).or_insert(skill);
        }
    }
    writers
}

/// The keys that any of `samples` has, without the values.
fn outline(samples: &[&Node]) -> String {
    let mut fields: IndexMap<&str, Vec<&Node>> = IndexMap::new();
    for (key, value) in samples.iter().flat_map(|node| node.entries()) {
        fields.entry(key.text().unwrap_or_default()).or_default().push(value);
    }
    // Keys such as `B-1` and `B-2` are sample values themselves.
    let is_id = |key: &&str| {
        key.ends_with(|c: char| c.is_ascii_digit()) && key.contains(char::is_uppercase)
    };
    if !fields.is_empty() && fields.keys().all(is_id) {
        let values: Vec<&Node> = fields.into_values().flatten().collect();
        return format!("{{{}}}", field("ID", &outline(&values)));
    }
    if !fields.is_empty() {
        let fields = fields.iter().map(|(key, values)| field(key, &outline(values)));
        return format!("{{{}}}", fields.collect::<Vec<_>>().join(", "));
    }
    let items: Vec<&Node> = samples.iter().flat_map(|node| node.items()).collect();
    let is_list = samples.iter().any(|node| matches!(node.value, Value::List(_)));
    if is_list { format!("[{}]", outline(&items)) } else { String::new() }
}

fn field(key: &str, outline: &str) -> String {
    let key = key.replace(['`', '\n', '$'], "");
    if outline.is_empty() { key } else { format!("{key}: {outline}") }
}
