//! What a source skill contributes to its sub-objective.

use super::flow::Flow;
use crate::commands::collapse::carried::Carrier;
use crate::commands::collapse::relocate::Home;
use crate::english::prose::{self, lowered};
use crate::generated::catalog::escape;
use crate::graph::Skill;
use crate::paths;
use crate::summary::constraints::{self, Constraint, sentences};
use crate::syntax::{Document, Heading, Node, Span};
use crate::wording::unwrap;

/// A longer list is the outline of one product.
const MAX_PRODUCTS: usize = 5;
/// A shorter sentence only places the skill.
const MIN_PURPOSE_WORDS: usize = 8;

pub struct Part<'a> {
    pub skill: &'a Skill,
    pub home: Home,
    pub title: String,
    /// From the new skill's folder.
    pub page: String,
    /// Its frontmatter, as it reads in the new skill.
    pub front: Document,
    pub constraints: Vec<Constraint>,
    /// Whether its constraints are traced on its page.
    pub is_bound_on_page: bool,
    /// Phrases for the middle of a sentence.
    pub products: Vec<String>,
    /// Where the first of them is stated.
    pub product_at: Option<Span>,
    /// Its main product in a few words, without an article.
    pub topic: Option<String>,
    pub flow: Flow,
    /// Whether it bundles any file.
    pub has_files: bool,
}

impl<'a> Part<'a> {
    pub fn read(skill: &'a Skill, carrier: &mut Carrier) -> Option<Self> {
        let (file, relocation) = (carrier.library.file(skill.file), &mut carrier.relocation);
        let home = relocation.home(skill)?.clone();
        let merged = home.merged.clone()?;
        relocation.bring_skill(skill, &home);
        let rewrites = relocation.rewrites(file, &home.skill_file());
        let mut phrase = |span: &Span| {
            lowered(unwrap(&relocation.text(&rewrites, span)).trim_end_matches(['.', ';', ',']))
        };
        let stated = listed(&file.doc, prose::names_products);
        let products: Vec<String> = stated.iter().map(&mut phrase).collect();
        let mut flow = Flow::of(&file.doc);
        if flow.reads.is_empty() {
            flow.needs = listed(&file.doc, prose::names_inputs).iter().map(phrase).collect();
        }
        let topic = flow.sole_result().map(|key| key.replace('_', " "));
        let topic = topic.or_else(|| Some(prose::head(&prose::unmarked(products.first()?)).into()));
        Some(Self {
            skill,
            title: merged.title,
            page: paths::relative(&home.folder, &merged.page),
            front: Document::new(
                relocation.text(&rewrites, &(0..file.doc.frontmatter().body_start)),
            ),
            constraints: constraints::scan(&file.doc),
            is_bound_on_page: false,
            products,
            product_at: stated.first().cloned(),
            topic,
            flow,
            has_files: relocation.has_files(skill),
            home,
        })
    }

    pub fn link(&self) -> String {
        escape::link(&self.title, &self.page)
    }

    pub fn text(&self, key: &str) -> Option<&str> {
        self.front.field(key).and_then(Node::text).map(str::trim)
    }

    pub fn description(&self) -> Vec<String> {
        sentences(self.text("description").unwrap_or_default(), false)
            .into_iter()
            .map(unwrap)
            .collect()
    }

    /// The sentence of its description that says what it does, or else when to use it.
    pub fn purpose(&self) -> Option<String> {
        let all = self.description();
        let mut plain = all.iter().filter(|it| !prose::is_trigger(it));
        let first = plain.next().or(all.first())?;
        let second = plain.next().filter(|_| first.split(' ').count() < MIN_PURPOSE_WORDS);
        Some(second.map_or(first.clone(), |second| format!("{first} {second}")))
    }

    /// The sentence of its description that says when to use it.
    pub fn trigger(&self) -> Option<String> {
        self.description().into_iter().find(|it| prose::is_trigger(it))
    }
}

/// The first sentence of each item under a heading that `is_wanted`, or after such a label.
fn listed(doc: &Document, is_wanted: fn(&str) -> bool) -> Vec<Span> {
    let markdown = doc.markdown();
    let first_sentence = |text| sentences(text, false).first().map(|it| doc.span_of(it));
    let is_top = |heading: &&Heading| heading.level <= 2 && is_wanted(doc.slice(&heading.text));
    let Some(heading) = markdown.headings.iter().find(is_top) else {
        let after_label = |span| {
            let (label, rest) = doc.slice(span).split_once(':')?;
            first_sentence(rest.trim_start_matches('*'))
                .filter(|_| is_wanted(label.trim_matches('*')))
        };
        // A label that comes again belongs to a step.
        let found: Vec<Span> =
            markdown.paragraphs.iter().filter_map(|it| after_label(&it.span)).collect();
        return if found.len() == 1 { found } else { Vec::new() };
    };
    let next = markdown.headings.iter().find(|it| it.span.start > heading.span.start);
    let own = heading.span.end..next.map_or(doc.text.len(), |it| it.span.start);
    // What stands beside a table only comments on it.
    if markdown.tables.iter().any(|table| own.contains(&table.span.start)) {
        return Vec::new();
    }
    let within = markdown.paragraphs.iter().filter(|it| own.contains(&it.span.start));
    let within = within.filter(|it| !doc.slice(&it.span).trim_end_matches('*').ends_with(':'));
    let list = within.clone().find_map(|it| it.item).map(|item| markdown.items[item].list);
    let chosen = within.filter(|it| it.item.map(|item| markdown.items[item].list) == list);
    let most = if list.is_some() { usize::MAX } else { 1 };
    let found: Vec<Span> =
        chosen.take(most).filter_map(|it| first_sentence(doc.slice(&it.span))).collect();
    if found.len() <= MAX_PRODUCTS { found } else { Vec::new() }
}
