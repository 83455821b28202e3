//! Ties a number to its quantity by where it stands: in a table, or under a label.

use super::{Figure, Subject, direction};
use crate::english::quantities::{EXTREMES, FACETS, LEVELS, LIMITS, SUFFIXES, WEIGHTS, is_link};
use crate::english::{ends_with, find};
use crate::syntax::sample::{Record, inline_parents};
use crate::syntax::{Context, Document, Span, Token};

/// What a label such as "Minimum confidence score (0-1)" is about: "confidence", else "score".
pub fn heads<'a>(label: &[Token<'a>]) -> Vec<Token<'a>> {
    let label = label.split(|token| token.is("(")).next().unwrap_or_default();
    let mut words: Vec<Token> = label.iter().filter(|token| token.is_word()).copied().collect();
    let head = words.iter().rposition(|word| !word.is_any(LIMITS) && !word.is_any(SUFFIXES));
    words.split_off(head.unwrap_or(0))
}

/// The same for "Coverage of rows", "Probability from" or "Lowest recall we take".
fn qualified_heads<'a>(title: &[Token<'a>]) -> Vec<Token<'a>> {
    let bounds = ["up to", "at least", "from|to|above|below"];
    let bounded = bounds.iter().find(|bound| ends_with(title, bound));
    let bounded = bounded.map(|bound| &title[..title.len() - bound.split(' ').count()]);
    let limited = || title.get(1..2).filter(|_| title[0].is_any(EXTREMES));
    let owned = || Some(&title[..find(title, &["of"])?]).filter(|_| find(title, &["("]).is_none());
    bounded.or_else(limited).or_else(owned).map(heads).unwrap_or_default()
}

fn label<'a>(doc: &'a Document, span: &Span) -> Vec<Token<'a>> {
    doc.parts(
        &doc.tokens(&(span.start..doc.text.floor_char_boundary(span.end.min(span.start + 400)))),
    )
}

fn has(label: &[Token], lists: &[&[&str]]) -> bool {
    label.iter().any(|word| lists.iter().any(|list| word.is_any(list)))
}

fn is_plain(token: &Token) -> bool {
    !token.is_word() || is_link(token) || token.is("and")
}

/// A cell of nothing but numbers, under a quantity's name or in a row that sets its limit.
pub(super) fn in_table<'a>(figure: &Figure<'a>) -> Option<Vec<Subject<'a>>> {
    let doc = figure.doc;
    let (table, row, column) = doc.markdown().cell_at(figure.number.start)?;
    let mut rest = figure.after.iter().take_while(|token| !token.is("("));
    if !figure.before.iter().all(|token| is_plain(token) && !token.is("(")) || !rest.all(is_plain) {
        return None;
    }
    let comparison = figure.before.iter().rev().take(2).find_map(direction);
    let title = label(doc, table.header.cells.get(column)?);
    let is_term = row.cells.len() == 2 && has(&label(doc, &row.cells[0]), &[LIMITS, EXTREMES]);
    let mut found = heads(&title);
    if is_term || has(&title, &[LIMITS]) || comparison.is_some() && !has(&title, &[WEIGHTS]) {
        for cell in row.cells[..column].iter().take(8).map(|cell| label(doc, cell)) {
            found.extend(heads(&cell));
            found.extend(qualified_heads(&cell).into_iter().filter(|_| is_term));
        }
    }
    found.extend(qualified_heads(&title));
    Some(found.into_iter().map(|word| (word, comparison)).collect())
}

/// `min: 0.7` under `confidence:`, or "- High: above 0.8" under "Confidence bands:".
pub(super) fn under_label<'a>(figure: &Figure<'a>) -> Option<Vec<Subject<'a>>> {
    let (doc, start) = (figure.doc, figure.number.start);
    let (key, value) = figure.before.split_at(figure.before.iter().rposition(|it| it.is(":"))?);
    let key = key.rsplit(|token| token.is_any(&["{", ","])).next()?;
    let is_one_word = key.iter().filter(|token| token.is_word()).count() == 1;
    if !is_one_word || !has(key, &[LIMITS, LEVELS, FACETS]) || !value.iter().all(is_plain) {
        return None;
    }
    let parent = match doc.context(start) {
        Context::CodeBlock | Context::Frontmatter => {
            let line = super::near_line(doc, &(start..start));
            let inline = inline_parents(&doc.text[line.start..start]).first().copied();
            doc.span_of(inline.or_else(|| Record::at(doc, start).parents.first().copied())?)
        }
        _ => super::scales::surroundings(doc, start).get(1)?.clone(),
    };
    let comparison = value.iter().rev().take(2).find_map(direction);
    Some(heads(&label(doc, &parent)).into_iter().map(|word| (word, comparison)).collect())
}
