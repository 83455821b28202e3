//! Numbers, the words that they may be values of, and the scales and weights that a file states.

mod layout;
mod prose;
pub mod scales;
pub mod weights;

use std::sync::OnceLock;

use crate::english::quantities::{self as words, ABOVE, BELOW, MISTAKES, UNITS};
use crate::english::{self, ends_with, opens_with};
use crate::syntax::{BlockKind, Context, Document, Span, Token, TokenKind, triples};
pub use layout::heads;
use scales::Scale;

/// What one file says of quantities.
#[derive(Default)]
pub struct Quantities {
    decimals: OnceLock<Vec<Span>>,
    scales: OnceLock<Vec<Scale>>,
}

/// A number in its sentence, with names in code taken apart.
pub struct Figure<'a> {
    doc: &'a Document,
    pub number: Token<'a>,
    pub before: Vec<Token<'a>>,
    pub after: Vec<Token<'a>>,
    is_quoted: bool,
}

/// How a condition compares the quantity with the number.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Comparison {
    Below,
    Above,
}

/// A word that a number may be a value of.
pub type Subject<'a> = (Token<'a>, Option<Comparison>);

impl Quantities {
    /// Each number with one decimal point that is not part of a name, a version or a price.
    pub fn decimals(&self, doc: &Document) -> &[Span] {
        self.decimals.get_or_init(|| {
            let bytes = doc.text.as_bytes();
            let is_digit = |at: usize| bytes.get(at).is_some_and(u8::is_ascii_digit);
            let points = triples(bytes, |[before, point, after]| {
                (before.wrapping_sub(b'0') < 10) & (point == b'.') & (after.wrapping_sub(b'0') < 10)
            });
            let whole = |point| (1..=6.min(point)).take_while(|back| is_digit(point - back)).last();
            points.filter_map(|point| number_at(doc, point - whole(point)?)).collect()
        })
    }

    pub fn scales(&self, doc: &Document) -> &[Scale] {
        self.scales.get_or_init(|| scales::find(doc))
    }
}

/// Whole numbers too.
pub fn numbers(doc: &Document) -> Vec<Span> {
    let digits = doc.text.bytes().enumerate().filter(|(_, byte)| byte.is_ascii_digit());
    digits.filter_map(|(at, _)| number_at(doc, at)).collect()
}

fn number_at(doc: &Document, digit: usize) -> Option<Span> {
    let before = &doc.text[..digit];
    let is_joined = |c: char| c.is_ascii_alphanumeric() || "._$€£§@^#".contains(c);
    if before.strip_suffix(" _").is_none() && before.ends_with(is_joined) {
        return None;
    }
    let start = digit - usize::from(before.ends_with('-'));
    let mut tokens =
        crate::syntax::tokens(&doc.text, start..doc.text.floor_char_boundary(digit + 24));
    let number = tokens.find(|token| !token.is_mark())?;
    (number.kind == TokenKind::Number && number.value().is_some()).then(|| number.span())
}

impl<'a> Figure<'a> {
    /// The number, or the part of a word, that `span` starts in.
    pub fn at(doc: &'a Document, span: &Span) -> Option<Self> {
        let sentence = doc.sentence_at(span.start);
        // A value alone is read with its key.
        let is_value = sentence.block.kind == BlockKind::Scalar && sentence.tokens.len() == 1;
        let mut before = match is_value {
            true => doc.parts(&doc.tokens(&near_line(doc, span))),
            false => doc.parts(&sentence.tokens),
        };
        let quotes =
            before.iter().filter(|it| it.start < span.start && it.is_any(&["\"", "“", "”"]));
        let is_quoted = quotes.count() % 2 == 1;
        before.retain(|token| !token.is_any(&["\"", "“", "”", "'", "~"]));
        let own = before.iter().position(|token| token.span().contains(&span.start))?;
        let after = before.split_off(own + 1);
        Some(Self { doc, number: before.pop()?, before, after, is_quoted })
    }

    /// For a number that belongs to no sentence, as in a link's destination.
    pub fn alone(doc: &'a Document, span: &Span) -> Self {
        let number = Token { text: doc.slice(span), start: span.start, kind: TokenKind::Number };
        Self { doc, number, before: Vec::new(), after: Vec::new(), is_quoted: false }
    }

    /// Its sentence.
    pub fn span(&self) -> Span {
        let [first, last] =
            [self.before.first(), self.after.last()].map(|end| end.unwrap_or(&self.number));
        first.start..last.span().end
    }

    /// The words that it may be a value of, the likeliest first. A length or a time has none.
    pub fn subjects(&self) -> Vec<Subject<'a>> {
        if self.has_unit() {
            return Vec::new();
        }
        let mut found = prose::subjects(self);
        found.extend(
            layout::in_table(self).or_else(|| layout::under_label(self)).unwrap_or_default(),
        );
        found
    }

    /// Whether it, or the range that it opens, is followed by a unit.
    pub fn has_unit(&self) -> bool {
        let rest = match &self.after[..] {
            [and, end, rest @ ..] if and.is("and") && end.value().is_some() => rest,
            all => self.past_range().unwrap_or(all),
        };
        let is_key = |unit: &Token| self.doc.text[unit.span().end..].starts_with('_');
        rest.first().is_some_and(|unit| unit.is_any(UNITS) && !is_key(unit))
            || self.doc.text[self.number.span().end..].starts_with(":1")
    }

    /// "The range is 0.5 to 3.0".
    pub fn bounds_a_range(&self) -> bool {
        let closes = matches!(&self.before[..], [.., start, _] if start.value().is_some());
        let is_said = self.before.iter().any(|word| word.is_any(words::RANGES));
        is_said && (closes || self.past_range().is_some())
    }

    /// "2.5 engineers".
    pub fn is_count(&self) -> bool {
        self.after.first().is_some_and(words::is_plural)
    }

    /// Where the number starts that this is another value of: "0.6, 0.7 or 0.8", "above 0.8 as high
    /// and below 0.5 as low", "high (above 0.8), medium (0.5-0.8)".
    pub fn continues(&self) -> Option<usize> {
        let earlier = self.before.iter().rposition(|token| token.kind == TokenKind::Number)?;
        let gap = &self.before[earlier + 1..];
        let compares = gap.last().and_then(direction).is_some();
        let joint = &gap[..gap.len() - usize::from(compares)];
        let mut between = gap.iter().filter(|token| token.is_word());
        let is_level = opens_with(gap, ")")
            && between.next().is_some_and(|word| word.is_any(words::LEVELS))
            && between.all(words::is_link);
        let is_joined = ends_with(joint, "and|or|but|,|-|–")
            && (compares || gap.len() == 1 && !self.starts_title());
        let is_near = gap.len() <= 10 && !gap.iter().any(|token| token.is(":"));
        (is_near && (is_level || is_joined) && !self.has_unit()).then(|| self.before[earlier].start)
    }

    /// Whether it is quoted in order to be called a mistake, or stands in an error message.
    pub fn is_shown_as_wrong(&self) -> bool {
        let (doc, span) = (self.doc, self.number.span());
        [&self.before, &self.after].iter().any(|side| english::find(side, MISTAKES).is_some())
            && (self.is_quoted
                || matches!(doc.context(span.start), Context::CodeSpan | Context::CodeBlock))
    }

    /// Whether it is written as "the `name` of 2.7", where a skill's id may stand too.
    pub fn may_be_owner(&self, name: &str) -> bool {
        let listed = self
            .before
            .iter()
            .rev()
            .take_while(|it| it.value().is_some() || it.is_any(&["and", ","]));
        ends_with(&self.before[..self.before.len() - listed.count()], &format!("the {name} of"))
    }

    /// "Phase 4", "phases 2, 3 and 4".
    pub fn follows_phase(&self) -> bool {
        let is_telling = |word: &&Token| word.is_word() && !word.is_any(&["and", "to", "through"]);
        self.before.iter().rfind(is_telling).is_some_and(|word| word.is_any(&["phase", "phases"]))
    }

    /// "v2.1", "version 2.1".
    pub fn is_version(&self) -> bool {
        let mut lead = self.before.iter().rev().filter(|token| !token.is_mark()).take(2);
        self.number.text.starts_with(['v', 'V']) || lead.any(|word| word.is_any(words::VERSIONS))
    }

    /// Whether its unit, its sign, its key or its column shows it to be an amount.
    pub fn is_amount(&self) -> bool {
        let header =
            self.doc.column_header(self.number.start).map(|header| self.doc.tokens(header));
        let key = match &self.before[..] {
            [.., key, colon] if colon.is(":") => vec![*key],
            _ => Vec::new(),
        };
        let measures = [words::MEASURES, words::LIMITS, words::SUFFIXES, UNITS];
        let signs = [words::BEFORE_AMOUNTS, words::VERSIONS, BELOW, ABOVE];
        self.has_unit()
            || self.number.text.starts_with(['v', 'V'])
            || self.doc.text[..self.number.start].ends_with('~')
            || opens_with(&self.after, "out of")
            || self.before.last().is_some_and(|last| signs.iter().any(|list| last.is_any(list)))
            || header
                .unwrap_or(key)
                .iter()
                .any(|word| measures.iter().any(|list| word.is_any(list)))
    }

    /// What follows the other end of the range that it opens.
    fn past_range(&self) -> Option<&[Token<'a>]> {
        let rest = &self.after[usize::from(opens_with(&self.after, "up"))..];
        let [joint, end, rest @ ..] = rest else { return None };
        let is_interval = joint.is(",") && self.doc.text[end.span().end..].starts_with(']');
        (end.value().is_some() && (joint.is_any(&["-", "–", "to", "through"]) || is_interval))
            .then_some(rest)
    }

    /// "2.7 Stakeholder Mapper".
    fn starts_title(&self) -> bool {
        let mut letters = self.after.first().map_or("", |next| next.text).chars();
        letters.next().is_some_and(char::is_uppercase)
            && letters.next().is_some_and(char::is_lowercase)
    }
}

fn direction(token: &Token) -> Option<Comparison> {
    (token.is_any(BELOW).then_some(Comparison::Below))
        .or_else(|| token.is_any(ABOVE).then_some(Comparison::Above))
}

/// The line of data that holds `span`, or as much of a huge one as can bear on it.
fn near_line(doc: &Document, span: &Span) -> Span {
    let line = doc.line_at(span.start);
    let start = doc.text.ceil_char_boundary(span.start.saturating_sub(400)).max(line.start);
    start.min(span.start)..doc.text.floor_char_boundary(span.end + 400).min(line.end).max(span.end)
}
