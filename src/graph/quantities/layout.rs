//! Ties a number to its quantity by where it stands: in a table, or under a label.

use super::binding::{self, Binding};
use super::{backwards, scales, vocabulary};
use crate::graph::sample::{Record, inline_parents};
use crate::syntax::{Context, Document, Span};
use crate::wording::{has_any, words};

/// A cell of nothing but numbers, under a quantity's name or in a row that sets its limit.
pub(super) fn in_table<'a>(
    doc: &'a Document,
    span: &Span,
    is_known: &dyn Fn(&str) -> bool,
) -> Option<Binding<'a>> {
    let (before, after) = doc.around(span);
    if !before.contains('|') && !after.contains('|') || !may_be_titled(doc, span, is_known) {
        return None;
    }
    let (table, row, column) = doc.markdown().cell_at(span.start)?;
    let cell =
        Some(&row.cells[column]).filter(|cell| !doc.text[cell.start..span.start].contains('('))?;
    let comparison = binding::only_numbers(
        doc.slice(cell).split('(').next()?,
        &doc.text[cell.start..span.start],
    )?;
    let title = doc.slice(&table.header.cells[column]);
    let is_term = row.cells.len() == 2
        && [vocabulary::LIMITS, vocabulary::EXTREMES]
            .iter()
            .any(|limits| has_any(doc.slice(&row.cells[0]), limits));
    let sets_limit = is_term
        || has_any(title, vocabulary::LIMITS)
        || comparison.is_some() && !has_any(title, &["weight"]);
    let in_row = || {
        row.cells[..column].iter().filter(|_| sets_limit).map(|label| doc.slice(label)).find_map(
            |label| {
                binding::head(label, is_known)
                    .or_else(|| is_term.then(|| binding::qualified_head(label, is_known))?)
            },
        )
    };
    let name = binding::head(title, is_known).or_else(in_row);
    Some(Binding { name: name.or_else(|| binding::qualified_head(title, is_known))?, comparison })
}

/// Whether the row or the titles above it have a quantity's name, judged without parsing the file.
fn may_be_titled(doc: &Document, span: &Span, is_known: &dyn Fn(&str) -> bool) -> bool {
    let has_name = |line: &str| words(line).any(|(_, word)| is_known(backwards::last_hump(word)));
    let above = &doc.text[doc.text.ceil_char_boundary(span.start.saturating_sub(4000))..span.start];
    let mut lines = above.rsplit('\n');
    lines.next().is_some_and(has_name)
        || lines.skip_while(|line| !is_table_rule(line)).nth(1).is_none_or(has_name)
}

/// The `|---|:-:|` under a table's titles.
pub(super) fn is_table_rule(line: &str) -> bool {
    line.bytes().all(|byte| b"|-: \t\r>".contains(&byte))
        && line.contains('|')
        && line.contains('-')
}

/// `min: 0.7` under `confidence:`, or "- High: above 0.8" under "Confidence bands:".
pub(super) fn under_label<'a>(
    doc: &'a Document,
    span: &Span,
    is_known: &dyn Fn(&str) -> bool,
) -> Option<Binding<'a>> {
    let before = doc.around(span).0;
    let (label, value) = before.rsplit_once(':')?;
    let (inline, label) = match label.contains('{') {
        true => (inline_parents(before).first().copied(), label.rsplit(['{', ',']).next()?),
        false => (None, label),
    };
    let is_level = has_any(label, vocabulary::LIMITS)
        || has_any(label, vocabulary::LEVELS)
        || has_any(label, &["score", "overall", "const", "example", "examples"]);
    if !is_level || words(label).count() != 1 {
        return None;
    }
    let comparison = binding::only_numbers(value, value)?;
    let parent = match doc.context(span.start) {
        Context::CodeBlock | Context::Frontmatter => {
            inline.or_else(|| Record::at(doc, span.start).parents.first().copied())?
        }
        _ => doc.slice(scales::surroundings(doc, span.start).get(1)?),
    };
    Some(Binding { name: binding::head(parent, is_known)?, comparison })
}
