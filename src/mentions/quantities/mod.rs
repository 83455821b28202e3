//! Numbers whose quantity, and so whose scale, is evident from the text.

mod binding;
mod scales;
mod vocabulary;
pub mod weights;

use super::Mentions;
use super::sample::Record;
use crate::document::{Context, Document, Span};
use crate::library::File;
use crate::wording::{bare, has_any, words};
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
}

impl Quantity {
    pub fn is_on_scale(&self) -> bool {
        (self.scale[0]..=self.scale[1]).contains(&self.value)
    }
}

pub(super) fn scan(mentions: &Mentions, file: &File) -> Vec<Quantity> {
    let doc = &*file.doc;
    let vocabulary = Vocabulary::new(&mentions.library.config);
    let stated = scales::Stated::new(doc);
    let spans = if vocabulary.has_configured() { all_numbers(doc) } else { decimals(doc) };
    spans.into_iter().filter_map(|span| quantity(doc, span, &vocabulary, &stated)).collect()
}

fn quantity(
    doc: &Document,
    span: Span,
    vocabulary: &Vocabulary,
    stated: &scales::Stated,
) -> Option<Quantity> {
    let value: f64 = doc.slice(&span).parse().ok()?;
    let (before, after) = doc.around(&span);
    if binding::has_unit(after) {
        return None;
    }
    let is_known = |word: &str| vocabulary.get(word).is_some();
    let Binding { name, comparison } = binding::in_sentence(doc, &span, &is_known)
        .or_else(|| in_table(doc, &span, &is_known))
        .or_else(|| under_key(doc, &span, before, &is_known))
        // Any word will do if the file gives it a scale, which is worth asking only of a suspect.
        .or_else(|| {
            binding::in_sentence(doc, &span, &|word| value > 1.0 && stated.is_unit_scaled(word))
        })?;
    let name = name.to_lowercase();
    let usual = vocabulary.get(&name);
    let (scale, source) = match (stated.for_value(&span, &name), usual) {
        (Some(found), _) => (found.range, ScaleSource::Stated(found.span)),
        (None, Some((scale, ScaleSource::Configured))) => (scale, ScaleSource::Configured),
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

/// A cell of nothing but numbers, under a quantity's name or in a row that sets its limit.
fn in_table<'a>(
    doc: &'a Document,
    span: &Span,
    is_known: &dyn Fn(&str) -> bool,
) -> Option<Binding<'a>> {
    let (before, after) = doc.around(span);
    if !before.contains('|') && !after.contains('|') {
        return None;
    }
    let (table, row, column) = doc.markdown().cell_at(span.start)?;
    let cell = &row.cells[column];
    let comparison = binding::only_numbers(doc.slice(cell), &doc.text[cell.start..span.start])?;
    let title = doc.slice(&table.header.cells[column]);
    let sets_limit =
        has_any(title, vocabulary::LIMITS) || comparison.is_some() && !has_any(title, &["weight"]);
    let in_row = || {
        row.cells[..column]
            .iter()
            .filter(|_| sets_limit)
            .find_map(|label| binding::head(doc.slice(label), is_known))
    };
    Some(Binding { name: binding::head(title, is_known).or_else(in_row)?, comparison })
}

/// `min: 0.7` under `confidence:`.
fn under_key<'a>(
    doc: &'a Document,
    span: &Span,
    before: &str,
    is_known: &dyn Fn(&str) -> bool,
) -> Option<Binding<'a>> {
    let key = bare(before.trim_end().strip_suffix(':')?);
    let is_limit = words(key).count() == 1
        && (has_any(key, vocabulary::LIMITS)
            || has_any(key, &["high", "medium", "low", "score", "overall"]));
    if !is_limit || !matches!(doc.context(span.start), Context::CodeBlock | Context::Frontmatter) {
        return None;
    }
    Some(Binding {
        name: binding::head(Record::at(doc, span.start).parents.first()?, is_known)?,
        comparison: None,
    })
}

fn decimals(doc: &Document) -> Vec<Span> {
    let bytes = doc.text.as_bytes();
    let is_digit = |at: usize| bytes.get(at).is_some_and(u8::is_ascii_digit);
    let dots = memchr::memchr_iter(b'.', bytes)
        .filter(|&dot| is_digit(dot + 1) && is_digit(dot.wrapping_sub(1)));
    dots.filter_map(|dot| {
        number_at(
            &doc.text,
            dot - bytes[..dot]
                .iter()
                .rev()
                .take(6)
                .take_while(|byte| byte.is_ascii_digit())
                .count(),
        )
    })
    .collect()
}

fn all_numbers(doc: &Document) -> Vec<Span> {
    let starts = doc.text.bytes().enumerate().filter(|(_, byte)| byte.is_ascii_digit());
    starts.filter_map(|(at, _)| number_at(&doc.text, at)).collect()
}

/// The number whose first digit is at `start`, unless it is part of a version, a name or a price.
fn number_at(text: &str, start: usize) -> Option<Span> {
    let before = &text[..start];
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
    if fraction(end) || text[end..].starts_with(|c: char| c.is_ascii_alphabetic() || c == '_') {
        return None;
    }
    let is_negative = before.strip_suffix('-').is_some_and(|rest| {
        rest.ends_with([' ', '(', '=', '['])
            && !rest.trim_end().ends_with(|c: char| c.is_ascii_digit())
    });
    Some(start - usize::from(is_negative)..end)
}
