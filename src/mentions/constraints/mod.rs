//! Prohibitions, obligations and thresholds, found by their language wherever they stand.
//!
//! Unlike the other scanners this one leans towards saying yes: a sentence carried needlessly costs
//! a line, and one that is missed is a rule lost.

mod language;
mod passages;
mod samples;
mod sections;
mod sentences;

pub use passages::{Form, Passage, passages};
pub use sentences::{sentences, unwrap};

use crate::document::{Document, Span};
use language::Force;
use sections::Mood;

#[derive(Debug, Clone)]
pub struct Constraint {
    pub span: Span,
    /// The headings and lead-ins that negate it or say when it applies, outermost first.
    pub leads: Vec<Span>,
    pub form: Form,
    /// Where its paragraph starts; equal for sentences of one paragraph.
    pub block: usize,
}

/// The constraints of a Markdown document, in order.
pub fn scan(doc: &Document) -> Vec<Constraint> {
    let mut found: Vec<Constraint> = Vec::new();
    let passages = passages(doc);
    for run in passages.chunk_by(|a, b| a.list.is_some() && a.list == b.list) {
        let forces: Vec<Force> = run.iter().map(|passage| force(doc, passage)).collect();
        let speaking = forces.iter().filter(|force| **force != Force::None).count();
        for (passage, force) in run.iter().zip(forces) {
            let is_carried_code = found.last().is_some_and(|last| {
                matches!(last.form, Form::Code(_)) && last.span.contains(&passage.span.start)
            });
            if !is_carried_code {
                let siblings = Siblings { all: run.len(), speaking };
                found.extend(in_passage(doc, passage, force, siblings));
            }
        }
    }
    found
}

/// The items of a passage's list or the rows of its table, and how many of them bind by their own
/// words.
#[derive(Clone, Copy)]
struct Siblings {
    all: usize,
    speaking: usize,
}

fn in_passage(doc: &Document, passage: &Passage, force: Force, among: Siblings) -> Vec<Constraint> {
    let mood = passage.section.mood;
    let is_binding = |lead: &Span| language::of_lead(doc.slice(lead));
    let is_led = passage.leads.iter().any(is_binding);
    let is_ruled = matches!(mood, Mood::Rules | Mood::Governed);
    let is_listed = passage.list.is_some();
    let whole = || vec![passage.span.clone()];
    let spans = match &passage.form {
        Form::Text if is_led || is_ruled && is_listed && passage.introduces.is_none() => {
            passage.own_text().into_iter().collect()
        }
        Form::Text => binding_statements(doc, passage, is_ruled),
        // Half a table of limits would leave the other cases undefined.
        Form::Row(_) if !passage.is_scoring && (is_ruled || among.speaking * 2 > among.all) => {
            whole()
        }
        Form::Code(info) if is_led || is_ruled && samples::is_plain(info) => whole(),
        Form::Row(_) | Form::Setting | Form::Heading if is_led || force != Force::None => whole(),
        Form::Setting if is_ruled => whole(),
        _ => Vec::new(),
    };
    let stands_alone = is_led || force == Force::Firm && (!is_listed || mood != Mood::Governed);
    let mut leads = passage.section.leads(stands_alone, is_listed && among.speaking == 0);
    leads.extend(passage.leads.iter().cloned());
    let constraint = |span| Constraint {
        span,
        leads: leads.clone(),
        form: passage.form.clone(),
        block: passage.span.start,
    };
    spans
        .into_iter()
        .filter(|span| doc.slice(span).contains(char::is_alphanumeric))
        .map(constraint)
        .collect()
}

fn force(doc: &Document, passage: &Passage) -> Force {
    let text = doc.slice(&passage.span);
    let is_descriptive = passage.section.mood == Mood::Descriptive;
    match &passage.form {
        Form::Text => {
            let each = sentences(text, passage.by_line).map(|it| language::of(it, is_descriptive));
            each.max().unwrap_or(Force::None)
        }
        Form::Row(header) => language::of_row(doc.slice(header), text, passage.is_scoring),
        Form::Setting => language::of_setting(text),
        Form::Heading if sections::is_rule(text) => Force::Firm,
        Form::Heading | Form::Code(_) => Force::None,
    }
}

fn binding_statements(doc: &Document, passage: &Passage, is_ruled: bool) -> Vec<Span> {
    let Some(own) = passage.own_text() else { return Vec::new() };
    let is_descriptive = passage.section.mood == Mood::Descriptive;
    let binds = |statement: &&str| {
        let mut each = sentences(statement, passage.by_line);
        is_ruled || each.any(|sentence| language::of(sentence, is_descriptive) != Force::None)
    };
    let statements = sentences::statements(doc.slice(&own), passage.by_line);
    statements.into_iter().filter(binds).map(|statement| doc.span_of(statement)).collect()
}

#[cfg(test)]
mod tests;
