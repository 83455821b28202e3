//! What the words around a citation say of the step: whose it is, and what it is called.

use super::Citation;
use crate::english::steps::{self, Direction};
use crate::syntax::{Document, Span, Token, TokenKind, tokens};

/// How many bytes are read on either side.
const REACH: usize = 120;
/// How many tokens a title can have.
const LONGEST: usize = 12;

#[derive(Debug, Default)]
pub struct Wording {
    /// What may be the name of its owner, or a link to it.
    pub owners: Vec<Span>,
    /// A name that is only nearby: "run `x` (Step 3)".
    pub neighbour: Option<Span>,
    /// Whether nothing could be an owner, so that it is a step of the text at hand.
    pub is_unowned: bool,
    /// The words before "(Step 3)".
    pub title_before: Option<Span>,
    pub direction: Option<Direction>,
}

impl Wording {
    pub fn read(doc: &Document, citation: &Citation) -> Self {
        if citation.is_entry {
            return Self { is_unowned: true, ..Self::default() };
        }
        let before = before(doc, &citation.phrase);
        let after: Vec<Token> = after(doc, &citation.phrase).take(4).collect();
        let following = steps::owner_after(&after);
        let named =
            [steps::owner_before(&before), following.and_then(|rest| rest.first().copied())];
        let (lead, is_bracketed) = match &before[..] {
            [lead @ .., mark] if mark.is_mark() => (lead, mark.is("(")),
            _ => (&[][..], false),
        };
        let is_enclosed = is_bracketed && after.first().is_some_and(|next| next.is(")"));
        let title = lead.rsplit(|token| !token.is_word() && !token.is("&")).next();
        let own_link = link_around(doc, citation.phrase.start);
        Self {
            owners: named.into_iter().flatten().map(|it| name(doc, it)).chain(own_link).collect(),
            neighbour: steps::owner_before(lead).map(|token| name(doc, token)),
            is_unowned: steps::leaves_unowned(&before) && following.is_none(),
            title_before: title.filter(|_| is_enclosed).and_then(span),
            direction: steps::direction(&before),
        }
    }
}

/// The words that are set off after the number: "Step 3 (Fire)", "Step 3: Fire", "Step 3 — Fire".
pub fn title_after(doc: &Document, citation: &Citation) -> Option<Span> {
    let mut after = after(doc, &citation.phrase).filter(|token| !token.is_any(&["\"", "“", "”"]));
    let mark = after.next().filter(|mark| mark.is_any(&["(", ":", "—", "–", "-", "--"]))?;
    // In "**Before Step 3:** wait" the colon closes a label that is not the step's.
    if !citation.is_entry && doc.text[mark.span().end..].starts_with('*') {
        return None;
    }
    let is_part = |token: &Token| !token.is_mark() || token.is_any(&["&", "+", "/"]);
    let title: Vec<Token> = after.take_while(is_part).take(LONGEST + 1).collect();
    let whole = span(&title).filter(|_| title.len() <= LONGEST)?;
    // Emphasis that closes, closes the title.
    Some(doc.span_of(doc.slice(&whole).split("**").next()?))
}

fn before<'a>(doc: &'a Document, phrase: &Span) -> Vec<Token<'a>> {
    let from = doc.text.ceil_char_boundary(phrase.start.saturating_sub(REACH));
    let from = match doc.data_at(from).is_none().then(|| doc.markdown().code_span_at(from)) {
        Some(Some(code)) => doc.text.ceil_char_boundary(code.end + 1),
        _ => from,
    };
    let from = from.max(doc.block_at(phrase.start).span.start).min(phrase.start);
    tokens(&doc.text, from..phrase.start).collect()
}

fn after<'a>(doc: &'a Document, phrase: &Span) -> impl Iterator<Item = Token<'a>> {
    let end = doc.text.floor_char_boundary(phrase.end + REACH);
    tokens(&doc.text, phrase.end..end.min(doc.block_at(phrase.start).span.end).max(phrase.end))
}

/// The token, or the destination of the link that it labels.
fn name(doc: &Document, token: Token) -> Span {
    let own = ["'s", "’s"].iter().find_map(|end| token.text.strip_suffix(end));
    let own = own.filter(|_| token.kind == TokenKind::Word).unwrap_or(token.text);
    link_around(doc, token.start).unwrap_or_else(|| doc.span_of(own))
}

fn link_around(doc: &Document, offset: usize) -> Option<Span> {
    let link = doc.markdown().link_around(&(offset..offset + 1))?;
    (!doc.slice(&link.target).starts_with('#')).then(|| link.target.clone())
}

fn span(tokens: &[Token]) -> Option<Span> {
    Some(tokens.first()?.start..tokens.last()?.span().end)
}
