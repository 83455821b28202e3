//! Scales that a file states: "(0-1)", "out of 5", "on a five-point scale".

use super::Figure;
use crate::english::quantities::{
    AFTER_SCALES, AVERAGES, BESIDE_SCALES, MAXIMUM, RANGE, SCORE, UNIT_SCALE,
};
use crate::english::{ends_with, numbers};
use crate::syntax::sample::Record;
use crate::syntax::{Document, Span, Token};
use crate::wording::{has_any, is_any};

/// How many words before a scale it may be stated for.
const NEAR: usize = 5;
/// How many scales of one file are read.
const MOST: usize = 400;

#[derive(Debug)]
pub struct Scale {
    pub span: Span,
    pub range: [f64; 2],
    /// What it is surely stated for, in lower case.
    pub names: Vec<String>,
    /// The words that it may be stated for.
    near: Vec<String>,
    /// Whether it holds for whatever it leads into: "Score each from 1 to 5".
    is_for_all: bool,
    /// Where the plain words before it start: "On a 0-1 scale".
    reach: usize,
}

pub(super) fn find(doc: &Document) -> Vec<Scale> {
    let value = |text: &str| text.parse().ok().or_else(|| Some(numbers::parse(text)? as f64));
    let ranges = RANGE.captures_iter(&doc.text).filter_map(|found| {
        let (span, range) = (found.get_match().range(), [value(&found[1])?, value(&found[2])?]);
        // "0.0 to 3.0" is more likely a damaged "0.0 to 1.0" than a scale.
        let is_round =
            !found[0].ends_with(".0") || [1.0, 4.0, 5.0, 10.0, 100.0].contains(&range[1]);
        (range[0] < range[1] && is_round && stands_alone(doc, &span)).then_some((span, range, true))
    });
    let maxima = MAXIMUM.captures_iter(&doc.text).filter_map(|found| {
        let top = found.iter().skip(1).flatten().next()?;
        Some((top.range(), [0.0, value(top.as_str()).unwrap_or(10.0)], false))
    });
    let found = ranges.take(MOST).chain(maxima.take(MOST));
    let mut scales: Vec<Scale> =
        found.filter_map(|(span, range, is_pair)| read(doc, span, range, is_pair)).collect();
    scales.sort_by_key(|scale| scale.span.start);
    scales
}

/// Whether a scale from 0 to 1 is worth looking for.
pub fn may_state_unit(text: &str) -> bool {
    let is_first = |at: &usize| !text[..*at].ends_with(|c: char| c.is_alphanumeric() || c == '.');
    let mut zeros = memchr::memchr_iter(b'0', text.as_bytes()).filter(is_first);
    zeros.any(|at| UNIT_SCALE.is_match(&text[at..]))
}

/// Whether a pair of numbers is not part of a longer number, a word or a list.
fn stands_alone(doc: &Document, span: &Span) -> bool {
    let (before, after) = (&doc.text[..span.start], &doc.text[span.end..]);
    let is_cut = before.ends_with(|c: char| c.is_alphanumeric() || matches!(c, '.' | '-'))
        || after
            .strip_prefix(['.', '-'])
            .unwrap_or(after)
            .starts_with(|c: char| c.is_ascii_digit())
        || after.starts_with(char::is_alphabetic);
    !is_cut && (!doc.slice(span).contains(',') || before.ends_with('[') && after.starts_with(']'))
}

fn read(doc: &Document, span: Span, range: [f64; 2], is_pair: bool) -> Option<Scale> {
    let Figure { before, after, .. } = Figure::at(doc, &span)?;
    let next = after.iter().find(|token| token.start >= span.end);
    let is_count = next.is_some_and(|next| {
        next.is_word()
            && !next.is_any(AFTER_SCALES)
            && doc.text[span.end..next.start].trim().is_empty()
    });
    if is_pair && (is_count || ends_with(&before, "phase|phases|step|steps|contracts|weeks|days")) {
        return None;
    }
    let is_telling = |token: &&Token| token.is_word() && !token.is_any(BESIDE_SCALES);
    let clause = before.rsplit(|token| token.is(";")).next()?;
    let near: Vec<&Token> = clause
        .iter()
        .rev()
        .filter(|it| !it.is_mark())
        .take(NEAR + 2)
        .filter(is_telling)
        .take(NEAR)
        .collect();
    let says = |tokens: &[Token], words: &[&str]| tokens.iter().any(|token| token.is_any(words));
    let row =
        doc.markdown().cell_at(span.start).filter(|(.., column)| *column > 0 && before.is_empty());
    let names = match (near.first(), row) {
        _ if says(clause, &["all", "every"]) && says(clause, SCORE) => vec![SCORE[0]],
        (Some(last), _) => enumerated(clause, last),
        (None, Some((_, row, _))) => {
            super::heads(&doc.tokens(&row.cells[0])).iter().take(1).map(|head| head.text).collect()
        }
        (None, None) => Vec::new(),
    };
    let for_all = ["each", "all", "every", "ratings", "scores", "them", "themselves", "yourself"];
    Some(Scale {
        range,
        names: names.iter().map(|name| name.to_lowercase()).collect(),
        is_for_all: near.is_empty() || says(&before, &for_all) || says(&after, &for_all),
        near: near.iter().map(|word| word.text.to_lowercase()).collect(),
        reach: before.iter().rfind(is_telling).map_or(0, |word| word.span().end),
        span,
    })
}

/// "Body", "aroma" and `last` of "Body, aroma and `last` run from".
fn enumerated<'a>(clause: &[Token<'a>], last: &Token<'a>) -> Vec<&'a str> {
    let lead = &clause[..clause.partition_point(|token| token.start < last.start)];
    let list = if ends_with(lead, "and") { &lead[..lead.len() - 1] } else { &[] };
    let items = list.rsplit(|token| token.is(",")).filter(|item| !item.is_empty());
    let others = items.map_while(|item| (item.len() == 1).then_some(item[0].text));
    std::iter::once(last.text).chain(others).collect()
}

impl Scale {
    pub fn is_unit(&self) -> bool {
        self.range == [0.0, 1.0]
    }
}

fn within<'a>(all: &'a [Scale], span: &Span) -> &'a [Scale] {
    let from = |offset| all.partition_point(|scale| scale.span.start < offset);
    &all[from(span.start)..from(span.end)]
}

/// Whether a scale from 0 to 1 directly follows the number, or opens its sentence.
pub fn is_beside(all: &[Scale], figure: &Figure) -> bool {
    within(all, &figure.span()).iter().any(|scale| {
        scale.is_unit()
            && (scale.reach == 0
                || scale.span.start > figure.number.start && scale.reach <= figure.number.start)
    })
}

/// The scale of a value of `name`: the nearest in its sentence, else one in its record, its column's
/// title or the lead-in of its block, else the one that the file gives to `name`, else for an average
/// any in its paragraph.
pub fn of<'a>(all: &'a [Scale], figure: &Figure, name: &str) -> Option<&'a Scale> {
    let (doc, at) = (figure.doc, all.first().and(Some(figure.number.start))?);
    let is_named = |scale: &&Scale| scale.near.iter().any(|word| word == name);
    let in_sentence = (within(all, &figure.span()).iter())
        .min_by_key(|scale| (!is_named(scale), scale.span.start.abs_diff(at)));
    let in_record = || {
        let fields = doc.markdown().code_block_at(at).map(|_| Record::at(doc, at).fields)?;
        let most = fields.iter().find(|field| is_any(field.key, &["max", "maximum"]))?;
        within(all, &doc.span_of(most.value)).first()
    };
    let in_title = || within(all, doc.column_header(at)?).first();
    let in_lead = || {
        let mut near = surroundings(doc, at).into_iter().flat_map(|span| within(all, &span));
        near.find(|scale| scale.is_for_all || is_named(scale))
    };
    let in_file = || all.iter().filter(is_named).max_by(|a, b| a.range[1].total_cmp(&b.range[1]));
    // "Tasters rate the lot from 1 to 5. A mean confidence of 2.5 is usual."
    let behind_average = || {
        let is_average = has_any(doc.slice(&figure.span()), AVERAGES);
        let paragraph = doc.markdown().paragraph_at(at).filter(|_| is_average)?;
        within(all, &paragraph.span).iter().find(|scale| scale.range[1] > 1.0)
    };
    in_sentence
        .or_else(in_record)
        .or_else(in_title)
        .or_else(in_lead)
        .or_else(in_file)
        .or_else(behind_average)
}

/// The paragraph around `offset`, the last one before its block in its section, and its heading.
pub fn surroundings(doc: &Document, offset: usize) -> Vec<Span> {
    let markdown = doc.markdown();
    let heading = markdown.headings_over(offset).next();
    let earlier =
        &markdown.paragraphs[..markdown.paragraphs.partition_point(|text| text.span.end <= offset)];
    let lead = earlier.iter().rev().take(30).find(|text| text.item.is_none());
    let lead =
        lead.filter(|text| heading.is_none_or(|heading| heading.span.start < text.span.start));
    let paragraphs =
        markdown.paragraph_at(offset).into_iter().chain(lead).map(|text| text.span.clone());
    paragraphs.chain(heading.map(|heading| heading.text.clone())).collect()
}
