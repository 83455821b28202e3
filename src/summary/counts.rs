//! The numbers that stand with the name of something that a library is made of.

use memchr::memmem;

use crate::english::counts::{Thing, bracketed, is_tally_word, may_qualify, names_by_number};
use crate::english::{numbers, opens_with};
use crate::syntax::{Document, Span, Token};
use crate::wording::{bare, has_any, undecorated, words};
use crate::workspace::{File, Kind};

#[derive(Debug, Clone)]
pub struct Count {
    /// Only the number, in digits or in words.
    pub span: Span,
    pub value: usize,
    pub thing: Thing,
    pub shape: Shape,
    /// The number, the noun and what lies between.
    pub phrase: Span,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Shape {
    /// "16 skills".
    Leading,
    /// "a seven-phase method".
    Compound,
    /// "Skills: 16", "Skills (16)".
    Trailing,
    /// A badge, its caption, or `skill_count: 16`.
    Field,
    /// "Phase 2 of 7".
    Position,
    /// A cell whose column is headed by the noun.
    Column,
    /// A cell whose row opens with the noun.
    Row,
    /// "## Framing (5)", which counts skills if it names a group of them.
    Title,
}

pub(super) fn read(file: &File) -> Vec<Count> {
    let doc = &*file.doc;
    // A skill speaks of its user's agents and commands far more than of the library's.
    let is_about_library = file.kind == Kind::Document || !file.is_markdown();
    let nouns: &[Thing] =
        if is_about_library { &Thing::ALL } else { &[Thing::Skill, Thing::Phase] };
    let mut found = Vec::new();
    for noun in nouns {
        let (stem, capitals) = (&noun.name()[1..], noun.name()[1..].to_uppercase());
        let stems = [Some(stem), is_about_library.then_some(&capitals)];
        let places =
            stems.into_iter().flatten().flat_map(|it| memmem::find_iter(doc.text.as_bytes(), it));
        let places = places.filter(|at| is_near_number(&doc.text, &(*at..at + stem.len())));
        found.extend(places.filter_map(|at| in_sentence(doc, at)));
    }
    if file.kind == Kind::Document {
        found.extend(in_fields(doc).chain(in_titles(doc)).chain(in_tables(doc)));
    }
    found.sort_by_key(|count| count.span.start);
    found.dedup_by_key(|count| count.span.start);
    found
}

/// Whether it is worth cutting the sentence around the end of a noun.
fn is_near_number(text: &str, stem: &Span) -> bool {
    let before = &text[text.floor_char_boundary(stem.start.saturating_sub(70))..stem.start];
    let after = &text[stem.end..text.floor_char_boundary(stem.end + 32)];
    let has_number =
        |reach| words(before).rev().take(reach).any(|(_, it)| numbers::parse(it).is_some());
    let has_digit = |text: &str| text.bytes().any(|byte| byte.is_ascii_digit());
    match after.starts_with(['s', 'S']) {
        true => has_digit(after) || has_number(8),
        false => {
            has_number(2)
                || words(after).nth(1).is_some_and(|(_, word)| word == "of") && has_digit(after)
                || words(after).next().is_some_and(|(_, word)| is_tally_word(word))
        }
    }
}

fn in_sentence(doc: &Document, offset: usize) -> Option<Count> {
    let sentence = doc.sentence_at(offset);
    let word = sentence.token_at(offset).filter(|token| token.is_word())?;
    let (before, after) = (sentence.before(&word.span()), sentence.after(&word.span()));
    let Some((noun, is_plural)) = Thing::of(word.text) else {
        let (number, noun) = word.text.rsplit_once('-')?;
        let (noun, _) = Thing::of(noun).filter(|(_, is_plural)| !is_plural)?;
        return count(doc, number, noun, Shape::Compound, word.span());
    };
    let is_folder = after.first().is_some_and(|next| next.is("/") && next.start == word.span().end);
    let leading = number_before(before).filter(|_| !is_folder).and_then(|number| {
        let found = count(doc, number.text, noun, Shape::Leading, number.start..word.span().end)?;
        (is_plural != (found.value == 1)).then_some(found)
    });
    leading.or_else(|| {
        let (number, shape) = match after {
            [own, of, all, ..] if noun == Thing::Phase && of.is("of") && own.value().is_some() => {
                (all, Shape::Position)
            }
            _ if is_plural || opens_with(after, "count") => (number_after(after)?, Shape::Trailing),
            _ => return None,
        };
        count(doc, number.text, noun, shape, word.start..number.span().end)
    })
}

/// The number that stands before up to three adjectives.
fn number_before<'a>(before: &'a [Token<'a>]) -> Option<&'a Token<'a>> {
    for at in (before.len().saturating_sub(4)..before.len()).rev() {
        let (word, is_name) = (&before[at], at > 0 && names_by_number(&before[at - 1]));
        if numbers::parse(word.text).is_some() && !is_name {
            return Some(word);
        }
        let is_noun = Thing::of(word.text).is_some_and(|(_, is_plural)| is_plural);
        if !is_name && (!may_qualify(word) || is_noun) {
            break;
        }
    }
    None
}

/// The number that a label ends in: ": 16", " in this library: 16.", "/ (16 files)".
fn number_after<'a>(after: &'a [Token<'a>]) -> Option<&'a Token<'a>> {
    let joint = after.iter().take(4).position(|token| token.is_any(&[":", "("]))?;
    let is_plain = opens_with(after, "in this|the")
        || after[..joint].iter().all(|word| word.is("/") || is_tally_word(word.text));
    let (number, rest) = after[joint + 1..].split_first()?;
    let rest = &rest[usize::from(opens_with(rest, "total|files"))..];
    let ends = rest.is_empty() || opens_with(rest, ")|·|•|<|,|.|(") || rest[0].is("|");
    (is_plain && ends && number.value().is_some()).then_some(number)
}

fn in_fields(doc: &Document) -> impl Iterator<Item = Count> {
    let keys = doc.frontmatter().root.entries().iter();
    let keys = keys.filter_map(|(key, value)| Some((key.text()?, doc.slice(&value.inner_span()))));
    keys.chain(super::badges(doc)).filter_map(|(label, message)| {
        let (label, number) = match message.split_once(['_', '%']) {
            Some((number, rest)) => (rest.trim_start_matches("20"), number),
            None => (label, message),
        };
        count(
            doc,
            number,
            Thing::titled(&label.replace("%20", " "))?,
            Shape::Field,
            doc.span_of(number),
        )
    })
}

fn in_titles(doc: &Document) -> impl Iterator<Item = Count> {
    let titles = doc.markdown().headings.iter().filter(|it| doc.slice(&it.text).ends_with(')'));
    titles.filter_map(|heading| {
        let (number, _) =
            bracketed(&doc.tokens(&heading.text)).filter(|(_, noun)| noun.is_none())?;
        count(doc, number.text, Thing::Skill, Shape::Title, number.span())
    })
}

fn in_tables(doc: &Document) -> Vec<Count> {
    let mut found = Vec::new();
    for table in &doc.markdown().tables {
        let headers = || table.header.cells.iter().map(|header| doc.slice(header));
        let is_by_phase = headers().any(|header| has_any(header, &["phase"]));
        let implied = |header| (is_by_phase && is_tally_word(bare(header))).then_some(Thing::Skill);
        let nouns: Vec<_> = headers().map(|it| Thing::titled(it).or_else(|| implied(it))).collect();
        for row in &table.rows {
            let label = row.cells.first().and_then(|cell| Thing::titled(doc.slice(cell)));
            found.extend(row.cells.iter().zip(&nouns).filter_map(|(cell, noun)| {
                let (noun, shape) =
                    (label.zip(Some(Shape::Row))).or(noun.zip(Some(Shape::Column)))?;
                let number = undecorated(doc.slice(cell));
                count(doc, number, noun, shape, doc.span_of(number))
            }));
        }
    }
    found
}

fn count(doc: &Document, number: &str, noun: Thing, shape: Shape, phrase: Span) -> Option<Count> {
    let (before, after) = (&doc.text[..phrase.start], &doc.text[phrase.end..]);
    let is_caption = before.ends_with("![") && after.starts_with(']')
        || before.ends_with("alt=\"") && after.starts_with('"');
    let shape = if is_caption { Shape::Field } else { shape };
    Some(Count {
        value: numbers::parse(number)?,
        span: doc.span_of(number),
        thing: noun,
        shape,
        phrase,
    })
}
