//! Numbers whose quantity, and so whose scale, is evident from the text.

mod backwards;
mod binding;
mod layout;
mod scales;
mod sentence;
mod units;
mod vocabulary;
pub mod weights;

use super::Graph;
use super::bytes::triples;
use crate::graph::{Library, SkillNumber};
use crate::syntax::{Document, Span};
use crate::wording::{is_any, words};
use crate::workspace::File;
use binding::Binding;
use vocabulary::Vocabulary;

/// A number whose quantity, and so whose scale, is evident from the text.
#[derive(Debug, Clone)]
pub struct Quantity {
    pub span: Span,
    pub value: f64,
    /// In lower case: "confidence".
    pub name: String,
    /// The least and the greatest value of its scale.
    pub scale: [f64; 2],
    pub source: ScaleSource,
    pub comparison: Option<Comparison>,
}

/// How a condition compares the quantity with the number.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Comparison {
    Below,
    Above,
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub enum ScaleSource {
    /// `[quantities]` in the configuration.
    Configured,
    /// Written at this range of the same file.
    Stated(Span),
    /// A confidence or a probability runs from 0 to 1 unless the text says otherwise.
    Inherent,
    /// A completeness or a precision usually does, but rubrics use the same words.
    Usual,
    /// Only the rest of the library can tell whether it does.
    Unknown,
}

impl Quantity {
    pub fn is_on_scale(&self) -> bool {
        (self.scale[0]..=self.scale[1]).contains(&self.value)
    }
}

pub(super) fn scan(graph: &Graph, file: &File) -> Vec<Quantity> {
    let doc = &*file.doc;
    let vocabulary = Vocabulary::new(&graph.library.config);
    let stated = scales::Stated::new(doc);
    let spans = if vocabulary.has_configured() { all_numbers(doc) } else { decimals(doc) };
    let mut found: Vec<Quantity> = Vec::new();
    for span in spans {
        let previous =
            found.last().filter(|previous| binding::continues(doc, &previous.span, &span));
        let inherited = previous.map(|previous| previous.name.clone());
        let quantity = quantity(doc, span, inherited.as_deref(), &vocabulary, &stated);
        found.extend(quantity.filter(|quantity| !is_skill_id(graph.library, doc, quantity)));
    }
    found
}

/// "The confidence of 2.7" is a skill's where skills are numbered so; "a confidence of 2.7" is a value.
fn is_skill_id(library: &Library, doc: &Document, quantity: &Quantity) -> bool {
    let is_number = |word: &str| word.starts_with(|c: char| c.is_ascii_digit()) || word == "and";
    let mut before = words(doc.around(&quantity.span).0)
        .rev()
        .map(|(_, word)| word)
        .skip_while(|word| is_number(word));
    let is_owner = ["of", &quantity.name, "the"]
        .iter()
        .all(|expected| before.next().is_some_and(|word| is_any(word, &[expected])));
    let id = SkillNumber::parse(doc.slice(&quantity.span), b".").filter(|_| is_owner);
    let mut numbers = library.skills.iter().filter_map(|skill| skill.number.as_ref());
    id.is_some_and(|(id, ..)| numbers.any(|number| number.index == id.index))
}

/// The decimals of quantities that [`scan`] does not know, as if each ran from 0 to 1. "Fit score
/// of 0.7" is given twice, as a fit and as a score. A word that `is_stated` goes before a nearer one.
pub fn unknown(graph: &Graph, file: &File, is_stated: &dyn Fn(&str) -> bool) -> Vec<Quantity> {
    let (doc, known) = (&*file.doc, graph.quantities(file));
    let stated = scales::Stated::new(doc);
    let is_score = |word: &str| is_any(word, &["score", "scores"]);
    let mut found = Vec::new();
    for span in decimals(doc) {
        if known.binary_search_by_key(&span.start, |quantity| quantity.span.start).is_ok() {
            continue;
        }
        let named = bind(doc, &span, &|word| is_stated(word) && binding::could_be_name(word))
            .or_else(|| bind(doc, &span, &binding::could_be_name));
        for Binding { name, comparison } in
            [named, bind(doc, &span, &is_score)].into_iter().flatten()
        {
            let name = if is_score(name) { "score".to_owned() } else { name.to_lowercase() };
            let scale = stated.for_value(&span, &name).map_or([0.0, 1.0], |stated| stated.range);
            let value = doc.slice(&span).parse().unwrap_or_default();
            found.push(Quantity {
                span: span.clone(),
                value,
                name,
                scale,
                source: ScaleSource::Unknown,
                comparison,
            });
        }
    }
    found
}

/// The words that `doc` puts on a scale from 0 to 1, each with the range of that scale.
pub fn unit_scaled(doc: &Document) -> Vec<(&str, Span)> {
    scales::Stated::new(doc).unit_scaled().to_vec()
}

fn bind<'a>(
    doc: &'a Document,
    span: &Span,
    is_known: &dyn Fn(&str) -> bool,
) -> Option<Binding<'a>> {
    if units::has_unit(doc.around(span).1) {
        return None;
    }
    sentence::bind(doc, span, is_known)
        .or_else(|| layout::in_table(doc, span, is_known))
        .or_else(|| layout::under_label(doc, span, is_known))
}

/// `inherited` is the quantity of the number before, if this one only continues it.
fn quantity(
    doc: &Document,
    span: Span,
    inherited: Option<&str>,
    vocabulary: &Vocabulary,
    stated: &scales::Stated,
) -> Option<Quantity> {
    let value: f64 = doc.slice(&span).parse().ok()?;
    // Any word will do if the file gives it a scale, which is worth asking only of a suspect.
    let by_stated_scale = || {
        let is_beside = stated.is_beside(&span);
        let is_scaled = |word: &str| {
            (binding::could_be_name(word) || is_any(word, &["score"]))
                && (is_beside || stated.is_unit_scaled(word))
        };
        (is_beside || !stated.unit_scaled().is_empty()).then(|| bind(doc, &span, &is_scaled))?
    };
    let Binding { name, comparison } = bind(doc, &span, &|word| vocabulary.get(word).is_some())
        .or_else(|| inherited.map(|name| Binding { name, comparison: None }))
        .or_else(|| (value > 1.0 && value < 10.0).then(by_stated_scale)?)?;
    let name = name.to_lowercase();
    let usual = vocabulary.get(&name);
    let is_count = comparison.is_none() && units::has_plural(doc.around(&span).1);
    let (scale, source) = match (stated.for_value(&span, &name), usual) {
        (Some(found), _) => (found.range, ScaleSource::Stated(found.span)),
        (None, Some((scale, ScaleSource::Configured))) => (scale, ScaleSource::Configured),
        (None, Some((_, ScaleSource::Usual))) if is_count => return None,
        // Past ten it is a percentage without its sign.
        (None, Some(usual)) if value.abs() < 10.0 => usual,
        _ => return None,
    };
    let is_decimal = doc.slice(&span).contains('.');
    (is_decimal || source == ScaleSource::Configured).then_some(Quantity {
        span,
        value,
        name,
        scale,
        source,
        comparison,
    })
}

fn decimals(doc: &Document) -> Vec<Span> {
    let bytes = doc.text.as_bytes();
    let dots =
        triples(bytes, |[a, dot, b]| (dot == b'.') & a.is_ascii_digit() & b.is_ascii_digit());
    let digits_before = |dot: usize| {
        bytes[..dot].iter().rev().take(6).take_while(|byte| byte.is_ascii_digit()).count()
    };
    dots.filter_map(|dot| number_at(&doc.text, dot - digits_before(dot))).collect()
}

fn all_numbers(doc: &Document) -> Vec<Span> {
    let starts = doc.text.bytes().enumerate().filter(|(_, byte)| byte.is_ascii_digit());
    starts.filter_map(|(at, _)| number_at(&doc.text, at)).collect()
}

/// The number whose first digit is at `start`, unless it is part of a version, a name or a price.
fn number_at(text: &str, start: usize) -> Option<Span> {
    let is_emphasised = text[..start].ends_with(" _");
    let before = &text[..start - usize::from(is_emphasised)];
    if before.ends_with(|c: char| {
        c.is_ascii_alphanumeric()
            || matches!(c, '.' | '_' | '$' | '€' | '£' | '§' | '@' | '^' | '#')
    }) {
        return None;
    }
    let digits = |from: usize| from + text[from..].bytes().take_while(u8::is_ascii_digit).count();
    let fraction = |at: usize| text[at..].starts_with('.') && digits(at + 1) > at + 1;
    let whole = digits(start);
    let end = if fraction(whole) { digits(whole + 1) } else { whole };
    let goes_on = |c: char| c.is_ascii_alphabetic() || c == '_' && !is_emphasised;
    if fraction(end) || text[end..].starts_with(goes_on) {
        return None;
    }
    let is_negative = text[..start].strip_suffix('-').is_some_and(|rest| {
        rest.ends_with([' ', '(', '=', '['])
            && !rest.trim_end().ends_with(|c: char| c.is_ascii_digit())
    });
    Some(start - usize::from(is_negative)..end)
}
