//! What a source skill contributes to its sub-objective.

use super::prose::{self, lowered};
use crate::commands::collapse::carried::Carried;
use crate::commands::collapse::relocate::{Home, Place, Relocation};
use crate::generated::catalog::escape;
use crate::graph::constraints::{self, sentences, unwrap};
use crate::graph::{Graph, Skill};
use crate::paths;
use crate::syntax::{Document, Span, yaml};
use crate::wording::{is_any, pattern};
use crate::workspace::File;

/// Keys of a sample output that every skill has.
const BOOKKEEPING: &[&str] = &["skill", "skill_id", "id", "phase", "confidence", "provenance"];

pub struct Part<'a> {
    pub skill: &'a Skill,
    pub title: String,
    /// Phrases for the middle of a sentence.
    pub products: Vec<String>,
    /// Its main product in a few words, without an article.
    pub topic: Option<String>,
    /// A link to each bundled file that it refers to.
    pub references: Vec<String>,
}

pattern!(
    PRODUCES = r"(?i)^(?:expected |key )?(?:produces|outputs?|deliverables?|delivers|returns|results?|yields|hands (?:back|over)|what (?:it|you|this skill) (?:produces?|delivers?|returns?|get))$"
);
pattern!(PRODUCES_LABEL = r"(?i)^\**(?:produces|outputs?|deliverables?|returns)\**:\** *");
pattern!(TRIGGER = r"(?i)^(?:use|trigger|invoke|activate)s?(?-u:\b)");

impl<'a> Part<'a> {
    /// Also adds the skill's constraints to `carried`.
    pub fn read(
        graph: &Graph,
        skill: &'a Skill,
        home: Home,
        relocation: &mut Relocation,
        carried: &mut Vec<Carried>,
    ) -> Self {
        let file = graph.library.file(skill.file);
        let title = home.sub_objective.unwrap_or_default();
        let rewrites = relocation.rewrites(file, &Place::skill_file(&home.folder));
        for found in constraints::scan(&file.doc) {
            carried.push(Carried::new(file, found, Some(title.clone()), &rewrites, relocation));
        }
        let phrase = |span| {
            lowered(unwrap(&relocation.text(&rewrites, span)).trim_end_matches(['.', ';', ',']))
        };
        let products: Vec<String> = products(&file.doc).iter().map(phrase).collect();
        let topic = output_key(&file.doc).map(|key| key.replace('_', " "));
        let topic = topic.or_else(|| Some(prose::head(&prose::unmarked(products.first()?)).into()));
        let references = references(graph, file, &home.folder, skill, relocation);
        Self { skill, title, products, topic, references }
    }

    /// The sentence of its description that says what it does, or else when to use it.
    pub fn purpose(&self) -> Option<String> {
        let all = || sentences(&self.skill.description, false);
        all().find(|it| !TRIGGER.is_match(it)).or(all().next()).map(unwrap)
    }

    /// The sentence of its description that says when to use it.
    pub fn trigger(&self) -> Option<String> {
        sentences(&self.skill.description, false).find(|it| TRIGGER.is_match(it)).map(unwrap)
    }
}

/// The first sentence of each item under a heading such as "Produces", or after such a label.
fn products(doc: &Document) -> Vec<Span> {
    let markdown = doc.markdown();
    let first_sentence = |text| sentences(text, false).next().map(|it| doc.span_of(it));
    let heading = markdown.headings.iter().find(|it| PRODUCES.is_match(doc.slice(&it.text)));
    let Some(heading) = heading else {
        let after_label = |span| {
            let text = doc.slice(span);
            first_sentence(&text[PRODUCES_LABEL.find(text)?.end()..])
        };
        return markdown
            .paragraphs
            .iter()
            .find_map(|it| after_label(&it.span))
            .into_iter()
            .collect();
    };
    let within = markdown.paragraphs.iter().filter(|it| heading.section.contains(&it.span.start));
    let within = within.filter(|it| !doc.slice(&it.span).ends_with(':'));
    let list = within.clone().find_map(|it| it.item).map(|item| markdown.items[item].list);
    let chosen = within.filter(|it| it.item.map(|item| markdown.items[item].list) == list);
    let most = if list.is_some() { usize::MAX } else { 1 };
    chosen.take(most).filter_map(|it| first_sentence(doc.slice(&it.span))).collect()
}

/// The name of the one result in a sample such as `output: {risk_list: ..., confidence: 0.8}`.
fn output_key(doc: &Document) -> Option<String> {
    let mut samples = doc.markdown().code_blocks.iter().filter(|it| is_any(&it.info, &["yaml"]));
    samples.find_map(|sample| {
        let root = yaml::parse(&doc.text, sample.content.clone()).ok()?;
        let keys = root.get("output")?.entries().iter().filter_map(|(key, _)| key.text());
        let results: Vec<&str> = keys.filter(|key| !is_any(key, BOOKKEEPING)).collect();
        (results.len() == 1).then(|| results[0].to_owned())
    })
}

/// The steps that pointed to these files go, but what the files know should not.
fn references(
    graph: &Graph,
    file: &File,
    home: &str,
    skill: &Skill,
    relocation: &mut Relocation,
) -> Vec<String> {
    let mut links = Vec::new();
    for target in graph.links(file).iter().filter_map(|link| link.target.as_deref()) {
        let own = paths::below(target, &skill.folder).filter(|it| !["", "SKILL.md"].contains(it));
        let Some(rest) = own.filter(|_| relocation.can_bring(target)) else { continue };
        let path = format!("{}/{rest}", skill.id);
        let link = escape::link(paths::name(rest), &path);
        if !links.contains(&link) {
            let to = Place { home: home.to_owned(), path: format!("{home}/{path}") };
            relocation.bring_with_neighbours(target, &to);
            links.push(link);
        }
    }
    links
}
