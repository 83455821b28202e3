//! Words, numbers, code spans and marks. Line ends, quote margins, emphasis and the destinations of
//! links leave no token.

use super::Span;
use crate::wording::is_any;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Token<'a> {
    /// Of a code span, the content.
    pub text: &'a str,
    pub start: usize,
    pub kind: TokenKind,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum TokenKind {
    /// Letters and digits, with the marks that join them: `don't`, `2.7-mapper`, `docs/a.md`, `v2`.
    Word,
    /// `16`, `-2`, `0.70`, `1,200`, `1.2.3`. In `2-4` and `7/10` there are two, and a mark.
    Number,
    Code,
    /// Any other character, or an arrow such as `->`.
    Mark,
}

impl Token<'_> {
    pub fn span(&self) -> Span {
        self.start..self.start + self.text.len()
    }

    /// Whether it is this word or mark, in any letter case. Code is never English.
    pub fn is(&self, word: &str) -> bool {
        self.kind != TokenKind::Code && self.text.eq_ignore_ascii_case(word)
    }

    pub fn is_any(&self, words: &[&str]) -> bool {
        self.kind != TokenKind::Code && is_any(self.text, words)
    }

    pub fn is_word(&self) -> bool {
        self.kind == TokenKind::Word
    }

    pub fn is_mark(&self) -> bool {
        self.kind == TokenKind::Mark
    }

    /// The value of a number in digits, also if it is the whole of a code span.
    pub fn value(&self) -> Option<f64> {
        let is_numeric = self.text.bytes().all(|b| b.is_ascii_digit() || b"-.,".contains(&b));
        is_numeric.then(|| self.text.replace(',', "").parse().ok())?
    }
}

/// The tokens of `text[span]`, with positions in `text`.
pub fn tokens(text: &str, span: Span) -> impl Iterator<Item = Token<'_>> {
    let (mut at, text) = (span.start, &text[..span.end]);
    let mut in_margin = false;
    std::iter::from_fn(move || {
        loop {
            let (start, rest) = (at, &text[at..]);
            let first = rest.chars().next()?;
            let token = |length: usize, kind| Some(Token { text: &rest[..length], start, kind });
            at += first.len_utf8();
            in_margin = first == '\n' || in_margin && matches!(first, ' ' | '\t' | '>');
            let is_spaced = || text[..start].ends_with(' ') && text[at..].starts_with(' ');
            let found = match first {
                '*' if is_spaced() => token(1, TokenKind::Mark),
                '~' if rest.starts_with("~~") => {
                    at += 1;
                    continue;
                }
                '*' | '_' | '\\' | '[' | '\u{fe0f}' => continue,
                _ if in_margin || first.is_whitespace() => continue,
                ']' => {
                    at += destination(&rest[1..]);
                    continue;
                }
                '`' => {
                    let fence = &rest[..rest.len() - rest.trim_start_matches('`').len()];
                    at = start + fence.len();
                    let Some(length) = text[at..].find(fence) else { continue };
                    let code = text[at..at + length].trim();
                    at += length + fence.len();
                    let start = crate::wording::offset_in(text, code);
                    return Some(Token { text: code, start, kind: TokenKind::Code });
                }
                _ if first.is_alphanumeric() || is_sign(&text[..start], rest) => {
                    let (length, kind) = word(rest);
                    token(length, kind)
                }
                _ => {
                    let arrows = ["-->", "->", "=>", "<=", ">=", "--"];
                    let arrow = arrows.into_iter().find(|arrow| rest.starts_with(arrow));
                    token(arrow.map_or(first.len_utf8(), str::len), TokenKind::Mark)
                }
            };
            at = found?.span().end;
            return found;
        }
    })
}

/// The length of the `(destination)` that `text` opens with, or 0.
fn destination(text: &str) -> usize {
    let end = || text.bytes().take(2000).position(|byte| byte == b')');
    text.starts_with('(').then(end).flatten().map_or(0, |end| end + 1)
}

fn is_sign(before: &str, rest: &str) -> bool {
    matches!(rest.as_bytes(), [b'-', b'0'..=b'9', ..])
        && before.chars().next_back().is_none_or(|c| c.is_whitespace() || "(*_=\"".contains(c))
}

/// The length and kind of the word or number that `text` opens with.
fn word(text: &str) -> (usize, TokenKind) {
    // Scripts without spaces end where Latin letters or digits begin.
    let is_spaceless = |c: char| c >= '\u{0e00}';
    let script = text.starts_with(is_spaceless);
    let is_part = |c: char| c.is_alphanumeric() && is_spaceless(c) == script;
    let plain = text.bytes().take_while(u8::is_ascii_alphanumeric).count();
    let known = text.ceil_char_boundary(plain.max(1));
    let mut characters = text[known..].char_indices().map(|(at, c)| (known + at, c));
    let end = characters.find(|&(at, c)| {
        let next = &text[at + c.len_utf8()..];
        let is_group = || {
            text[..at].ends_with(|c: char| c.is_ascii_digit())
                && next.bytes().take_while(u8::is_ascii_digit).count() == 3
        };
        let joins = || {
            matches!(c, '-' | '_' | '.' | '/' | '\'' | '’') && next.starts_with(is_part)
                || c == ',' && is_group()
        };
        !is_part(c) && !joins()
    });
    let word = &text[..end.map_or(text.len(), |(at, _)| at)];
    match word.bytes().all(|byte| byte.is_ascii_digit() || b"-.,/".contains(&byte)) {
        true => (word[1..].find(['-', '/']).map_or(word.len(), |at| at + 1), TokenKind::Number),
        false => (word.len(), TokenKind::Word),
    }
}
