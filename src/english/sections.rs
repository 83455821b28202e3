//! The ways to cite a section: "§4.2", "the Cooling section of x.md", "x.md § Cooling".

use super::{ends_with, opens_with};
use crate::syntax::{Document, Span, Token, TokenKind};
use crate::wording::{is_any, offset_in, words};

/// Whose section it is, as far as the sentence says.
pub enum Whose<'a> {
    /// "Above", "below".
    Here,
    /// The word, code or link's label that stands for a page or a skill.
    Named(Token<'a>),
    Unsaid,
}

/// What both "section" and "Section" end with.
pub const STEM: &str = "ection";
const LONGEST_TITLE: usize = 80;
const SMALL: &[&str] =
    &["a", "an", "the", "and", "or", "of", "to", "for", "in", "on", "with", "vs"];

/// The word "section" whose [`STEM`] is at `offset`.
pub fn noun_at(text: &str, offset: usize) -> Option<Span> {
    let is_joined = |c: char| c.is_alphanumeric() || "-_/<=".contains(c);
    let before = text[..offset].strip_suffix(['s', 'S'])?;
    let end = offset + STEM.len();
    (!before.ends_with(is_joined) && !text[end..].starts_with(is_joined))
        .then_some(before.len()..end)
}

/// The marked or capitalised title that `before` ends with.
pub fn title_before(before: &str) -> Option<&str> {
    let before =
        before[before.ceil_char_boundary(before.len().saturating_sub(LONGEST_TITLE))..].trim_end();
    let marked = [("\"", "\""), ("“", "”"), ("**", "**"), ("`#", "`")];
    let marked = marked
        .iter()
        .find_map(|(open, close)| Some(before.strip_suffix(close)?.rsplit_once(open)?.1));
    marked.or_else(|| {
        let mut earlier = before.split_whitespace().rev();
        let is_titled = |word: &&str| {
            word.starts_with(char::is_uppercase)
                && word.chars().all(|c| c.is_alphanumeric() || c == '-')
                && !is_any(word, &["the", "see"])
        };
        let first = earlier.clone().take_while(is_titled).last()?;
        earlier.find(|word| !is_titled(word)).filter(|word| is_any(word, &["the"]))?;
        Some(&before[offset_in(before, first)..])
    })
}

/// The marked title that `after` opens with. After `§` it needs no marks, and as its end is then
/// unknown, only its capitalised words count.
pub fn title_after(after: &str, is_sign: bool) -> Option<&str> {
    let after = after[..after.floor_char_boundary(LONGEST_TITLE)].trim_start();
    let marked = [("\"", "\""), ("“", "”"), ("**", "**")];
    let marked = marked
        .iter()
        .find_map(|(open, close)| Some(after.strip_prefix(open)?.split_once(close)?.0));
    marked.filter(|title| title.starts_with(char::is_alphanumeric)).or_else(|| {
        let run =
            after.split(|c: char| !c.is_alphanumeric() && !c.is_whitespace() && c != '-').next()?;
        let last = run
            .split_whitespace()
            .take_while(|word| word.starts_with(char::is_uppercase))
            .last()?;
        let title = &run[..offset_in(run, last) + last.len()];
        (is_sign && title.len() > 3).then_some(title)
    })
}

/// The words by which a title is known, in lower case and in the singular.
pub fn key_words(title: &str) -> Vec<String> {
    let kept = words(title).filter(|(_, word)| !is_any(word, SMALL));
    kept.map(|(_, word)| word.to_lowercase().trim_end_matches('s').to_owned()).collect()
}

/// `None` if the section is one to write, or belongs to something that is not a page or a skill.
pub fn whose<'a>(doc: &'a Document, citation: &Span) -> Option<Whose<'a>> {
    let sentence = doc.sentence_at(citation.start);
    let (before, after) = (sentence.before(citation), sentence.after(citation));
    let is_aside = ends_with(before, "(");
    let is_filler = |token: &&Token| {
        token.is_any(&[
            ",", "(", ":", "→", "->", ">", "—", "-", "\"", "“", "”", "'", "s", "the", "#", "§",
        ])
    };
    let before = &before[..before.len() - before.iter().rev().take_while(is_filler).count()];
    let after = &after[after.iter().take_while(|token| token.is_any(&["\"", "”"])).count()..];
    if ends_with(before, "a|an|new|add|create|write|append|insert|no|optional|its|their|your") {
        return None;
    }
    if opens_with(after, "above|below") || opens_with(after, "of|in this file|page|document") {
        return Some(Whose::Here);
    }
    if opens_with(after, "of|in|from") {
        let rest = &after[1 + usize::from(opens_with(&after[1..], "the"))..];
        return rest.first().copied().map(Whose::Named);
    }
    let before = &before[..before.len() - usize::from(ends_with(before, "skill|skill's"))];
    let is_page = |token: &Token| token.text.contains(".md") || token.kind == TokenKind::Code;
    match before.last() {
        Some(last)
            if last.is_any(&["see", "per", "in", "under", "follow", "by", "to"])
                || last.is_mark() =>
        {
            let is_paged = |tokens: &[Token]| tokens.iter().any(|token| token.text.contains(".md"));
            // In "x.md §2 and §3" the page holds for both.
            let reach = if before.iter().any(|token| token.is("§")) { before.len() } else { 6 };
            (!is_paged(&before[before.len().saturating_sub(reach)..])).then_some(Whose::Unsaid)
        }
        Some(last)
            if is_page(last)
                || doc.text[last.span().end..].trim_start_matches('*').starts_with(']') =>
        {
            Some(Whose::Named(*last))
        }
        // "RFC 9110 §4", "the contract §12".
        Some(_) if !is_aside => None,
        _ => (!before.iter().any(is_page)).then_some(Whose::Unsaid),
    }
}
