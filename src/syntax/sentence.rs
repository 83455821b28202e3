//! Cuts a block into sentences. Where a line ends makes no difference, so wrapping changes none.

use super::{Block, BlockKind, Document, Span, Token, TokenKind, tokens};

/// How many bytes of a huge block are read on either side of a place.
const REACH: usize = 800;
/// Notation rather than vocabulary: their full stop ends nothing.
const ABBREVIATIONS: &[&str] = &["e.g", "i.e", "vs", "cf", "approx", "incl", "dr", "mr", "ms"];
const CLOSERS: &[&str] = &["\"", "'", "”", "’", ")"];

#[derive(Debug, Clone)]
pub struct Sentence<'a> {
    pub block: Block,
    /// With the emphasis and backticks at its ends.
    pub span: Span,
    pub tokens: Vec<Token<'a>>,
}

impl<'a> Sentence<'a> {
    /// The tokens that end before `span` starts.
    pub fn before(&self, span: &Span) -> &[Token<'a>] {
        &self.tokens[..self.tokens.partition_point(|token| token.span().end <= span.start)]
    }

    /// The tokens that start after `span` ends.
    pub fn after(&self, span: &Span) -> &[Token<'a>] {
        &self.tokens[self.tokens.partition_point(|token| token.start < span.end)..]
    }

    /// The token that holds `offset`.
    pub fn token_at(&self, offset: usize) -> Option<&Token<'a>> {
        self.tokens.get(self.before(&(offset..offset)).len()).filter(|token| token.start <= offset)
    }

    /// The tokens before and after `span`, up to a semicolon or a dash.
    pub fn clause(&self, span: &Span) -> (&[Token<'a>], &[Token<'a>]) {
        let is_break = |token: &Token| token.is_any(&[";", "—", "--", "；"]);
        let before = self.before(span).rsplit(is_break).next().unwrap_or_default();
        (before, self.after(span).split(is_break).next().unwrap_or_default())
    }
}

impl Document {
    /// The sentence that holds `offset`. A heading and a line of code are one sentence each.
    pub fn sentence_at(&self, offset: usize) -> Sentence<'_> {
        let block = self.block_at(offset);
        let mut start = self.text.ceil_char_boundary(offset.saturating_sub(REACH));
        if start > block.span.start && self.data_at(offset).is_none() {
            // Starting inside a code span would turn the prose after it into code.
            let code = self.markdown().code_span_at(start);
            start = code.map_or(start, |code| self.text.floor_char_boundary(code.start - 1));
        }
        let end = self.text.floor_char_boundary(offset + REACH).min(block.span.end);
        let mut all = cut(&self.text, start.max(block.span.start).min(end)..end, &block);
        all.truncate(all.partition_point(|sentence| sentence.span.start <= offset).max(1));
        all.pop().unwrap_or(Sentence { block, span: offset..offset, tokens: Vec::new() })
    }

    /// The tokens of any range, such as a heading's text or a cell.
    pub fn tokens(&self, span: &Span) -> Vec<Token<'_>> {
        tokens(&self.text, span.clone()).collect()
    }
}

/// The sentences of a text that is not part of a document.
pub fn sentences(text: &str) -> Vec<Sentence<'_>> {
    cut(text, 0..text.len(), &Block { kind: BlockKind::Paragraph, span: 0..text.len() })
}

fn cut<'a>(text: &'a str, span: Span, block: &Block) -> Vec<Sentence<'a>> {
    let all: Vec<Token> = tokens(text, span.clone()).collect();
    let is_prose = !matches!(block.kind, BlockKind::Heading | BlockKind::Line);
    let mut found = Vec::new();
    let (mut first, mut start, mut depth) = (0, span.start, 0usize);
    let mut close = |tokens: &[Token<'a>], span: Span| {
        let words = text[span].trim_end_matches(|c: char| c.is_whitespace() || c == '>');
        let start = crate::wording::offset_in(text, words.trim_start());
        let end = (start + words.trim_start().len()).max(tokens.last().map_or(0, |t| t.span().end));
        found.push(Sentence { block: block.clone(), span: start..end, tokens: tokens.to_vec() });
    };
    for (index, pair) in all.windows(2).enumerate().filter(|_| is_prose) {
        let gap = &text[pair[0].span().end..pair[1].start];
        if !pair[0].is_mark() && gap == " " {
            continue;
        }
        depth += usize::from(pair[0].is_any(&["(", "“"]));
        depth = depth.saturating_sub(usize::from(pair[0].is_any(&[")", "”"])));
        // What follows the gap's last space or margin opens the next sentence.
        let opening = gap.trim_end_matches(|c: char| !c.is_whitespace() && c != '>').len();
        let next = pair[0].span().end + opening;
        let is_stop = depth == 0
            && (pair[0].is_any(&["。", "！", "？"])
                || opening > 0 && is_finished(&all[first..=index]) && !continues(&pair[1]));
        let is_field =
            || field_case(&all).is_some_and(|it| field_case(&all[index + 1..]) == Some(it));
        if is_stop || gap.contains('\n') && (starts_line(gap, &text[next..span.end]) || is_field())
        {
            close(&all[first..=index], start..next);
            (first, start, depth) = (index + 1, next, 0);
        }
    }
    if first < all.len() {
        close(&all[first..], start..span.end);
    }
    found
}

fn is_finished(tokens: &[Token]) -> bool {
    let closers = tokens.iter().rev().take_while(|token| token.is_any(CLOSERS)).count();
    match &tokens[..tokens.len() - closers] {
        [number, _] if number.kind == TokenKind::Number => false,
        [.., last, stop] => stop.is_any(&[".", "!", "?"]) && !last.is_any(ABBREVIATIONS),
        _ => false,
    }
}

/// Whether the label that `tokens` open with, as in "Skill ID: 4", is capitalized. A block that opens
/// with a label has a field on each line that opens in the same way.
fn field_case(tokens: &[Token]) -> Option<bool> {
    let length = tokens.iter().take(4).position(|token| token.is_mark())?;
    let is_label = tokens[0].is_word() && tokens[length].is(":");
    is_label.then(|| tokens[0].text.starts_with(char::is_uppercase))
}

fn continues(next: &Token) -> bool {
    next.is_word() && next.text.starts_with(char::is_lowercase) && !next.text.contains('-')
}

/// Whether the author meant a new line: after a hard break, or before a label or a pictogram.
fn starts_line(gap: &str, line: &str) -> bool {
    let is_label = |text: &str| text.starts_with(char::is_uppercase) && text.len() <= 40;
    let line = &line[..line.floor_char_boundary(60)];
    let bold = line.strip_prefix("**").and_then(|rest| rest.split_once("**"));
    let word = line.split_once(": ").filter(|(word, _)| word.chars().all(char::is_alphabetic));
    gap.split('\n').next().is_some_and(|end| end.trim_end_matches('\r').ends_with("  "))
        || bold.is_some_and(|(label, rest)| label.ends_with(':') || rest.starts_with(':'))
        || word.is_some_and(|(word, _)| is_label(word))
        || line
            .starts_with(|c| matches!(c, '\u{2600}'..='\u{27bf}' | '\u{1f300}'..='\u{1faff}' | '•'))
}
