//! Prohibitions, obligations and thresholds, found by their language wherever they stand.
//!
//! Unlike the other scanners this one leans towards saying yes: a sentence carried needlessly costs
//! a line, and one that is missed is a rule lost.

mod leads;
mod passages;
mod samples;
mod sections;
mod statements;

pub use passages::{Form, Passage, passages};
pub use statements::sentences;

use crate::english::constraints::{self as language, Force, Mood};
use crate::syntax::{Document, Span};

#[derive(Debug, Clone)]
pub struct Constraint {
    pub span: Span,
    /// The headings and lead-ins that negate it or say when it applies, outermost first.
    pub leads: Vec<Span>,
    pub form: Form,
    /// Where its paragraph starts; equal for sentences of one paragraph.
    pub block: usize,
}

/// What the items of one list, or the rows of one table, have in common.
#[derive(Clone, Copy)]
struct Siblings {
    all: usize,
    /// How many bind by their own words.
    binding: usize,
    /// Whether each names a deed, as in "Guessing a price". Outside an overview such a list is one
    /// of prohibitions, whatever its heading is called.
    are_deeds: bool,
    /// Whether each is a row that gives a range of values.
    are_bands: bool,
}

impl Siblings {
    /// Part of a table of limits would leave the other cases undefined.
    fn are_limits(self) -> bool {
        self.binding * 2 > self.all || self.binding > 0 && self.are_bands
    }
}

/// The constraints of a Markdown document, in order.
pub fn scan(doc: &Document) -> Vec<Constraint> {
    let mut found: Vec<Constraint> = Vec::new();
    let passages = passages(doc);
    for run in passages.chunk_by(|a, b| a.list.is_some() && a.list == b.list) {
        let forces: Vec<Force> = run.iter().map(|passage| force(doc, passage)).collect();
        let is_deed = |it: &Passage| !it.is_descriptive() && language::is_deed(doc.slice(&it.span));
        let siblings = Siblings {
            all: run.len(),
            binding: forces.iter().filter(|force| **force != Force::None).count(),
            are_deeds: run.len() > 1 && run.iter().all(is_deed),
            are_bands: run.iter().all(|it| language::has_band(doc.slice(&it.span))),
        };
        for (passage, force) in run.iter().zip(forces) {
            let is_in_carried_code = found.last().is_some_and(|last| {
                matches!(last.form, Form::Code(_)) && last.span.contains(&passage.span.start)
            });
            if !is_in_carried_code {
                found.extend(in_passage(doc, passage, force, siblings));
            }
        }
    }
    found
}

fn in_passage(doc: &Document, passage: &Passage, force: Force, among: Siblings) -> Vec<Constraint> {
    let is_listed = passage.list.is_some();
    let is_led =
        !passage.is_scoring && passage.leads.iter().any(|lead| language::of_lead(doc.slice(lead)));
    let is_ruled = !passage.is_scoring && passage.section.rules_over(is_listed) || among.are_deeds;
    let whole = || vec![passage.span.clone()];
    let spans = match &passage.form {
        Form::Text if is_led || is_ruled && is_listed => passage.own_text().into_iter().collect(),
        Form::Text => binding_statements(doc, passage, is_ruled),
        Form::Code(info) if is_led || is_ruled && samples::is_plain(info) => whole(),
        Form::Heading if force != Force::None => whole(),
        Form::Row(_) if among.are_limits() => whole(),
        Form::Row(_) | Form::Setting if is_led || is_ruled || force != Force::None => whole(),
        _ => Vec::new(),
    };
    let needs_heading = match passage.section.mood {
        _ if is_led || !is_ruled => false,
        Mood::Governed | Mood::Headed => is_listed || force != Force::Firm,
        Mood::Rules => is_listed && among.binding == 0 || among.are_deeds,
        Mood::Plain | Mood::Descriptive => passage.leads.is_empty(),
    };
    let leads = [passage.section.leads(needs_heading), passage.leads.clone()].concat();
    let (form, block) = (&passage.form, passage.span.start);
    let said = spans.into_iter().filter(|span| doc.slice(span).contains(char::is_alphanumeric));
    said.map(|span| Constraint { span, leads: leads.clone(), form: form.clone(), block }).collect()
}

fn force(doc: &Document, passage: &Passage) -> Force {
    let text = doc.slice(&passage.span);
    match &passage.form {
        Form::Text => strongest(text, passage),
        Form::Row(header) => language::of_row(doc.slice(header), text),
        Form::Setting => language::of_setting(text),
        Form::Heading if language::is_rule_heading(text) => Force::Firm,
        Form::Heading | Form::Code(_) => Force::None,
    }
}

fn strongest(text: &str, passage: &Passage) -> Force {
    let is_instruction = passage.is_step && !passage.is_descriptive();
    let force = |sentence| match language::of(sentence, passage.is_descriptive()) {
        Force::None if is_instruction && language::sets_threshold(sentence) => Force::Soft,
        force => force,
    };
    sentences(text, passage.by_line).into_iter().map(force).max().unwrap_or(Force::None)
}

fn binding_statements(doc: &Document, passage: &Passage, is_ruled: bool) -> Vec<Span> {
    let Some(own) = passage.own_text() else { return Vec::new() };
    let text = doc.slice(&own);
    if !passage.by_line && language::has_binding_label(text) {
        return vec![own];
    }
    let binds = |statement: &&str| is_ruled || strongest(statement, passage) != Force::None;
    let statements = statements::statements(text, passage.by_line);
    statements.into_iter().filter(binds).map(|statement| doc.span_of(statement)).collect()
}

#[cfg(test)]
mod tests;
