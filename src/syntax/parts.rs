//! Tokens taken apart, for reading names and values that are written as code.

use super::{Document, Token, TokenKind, tokens};

impl Document {
    /// `whole` with code spans opened, and `min_size`, `minSize`, `10-layer` and `30s` each made two
    /// tokens. A path stays whole, and an entity such as `&lt;` leaves only its name.
    pub fn parts<'a>(&'a self, whole: &[Token<'a>]) -> Vec<Token<'a>> {
        let mut found: Vec<Token> = Vec::with_capacity(whole.len() + 4);
        let mut take = |token: Token<'a>| match (&found[..], token.kind) {
            ([.., open, name], _)
                if token.is(";") && open.is("&") && name.start == open.start + 1 =>
            {
                found.remove(found.len() - 2);
            }
            (_, TokenKind::Word) if !token.text.contains('/') => split(token, &mut found),
            _ => found.push(token),
        };
        for token in whole {
            match token.kind {
                TokenKind::Code => tokens(&self.text, token.span()).for_each(&mut take),
                _ => take(*token),
            }
        }
        found
    }
}

fn split<'a>(word: Token<'a>, found: &mut Vec<Token<'a>>) {
    let (bytes, mut start) = (word.text.as_bytes(), 0);
    let mut close = |from: usize, to: usize| {
        let kind = match bytes[from] {
            b'-' => TokenKind::Mark,
            first if first.is_ascii_digit() => TokenKind::Number,
            _ => TokenKind::Word,
        };
        let kind = if kind == TokenKind::Mark && to > from + 1 { TokenKind::Number } else { kind };
        found.push(Token { text: &word.text[from..to], start: word.start + from, kind });
    };
    for at in 1..bytes.len() {
        let (last, own) = (bytes[at - 1], bytes[at]);
        let is_in_digits =
            last.is_ascii_digit() && bytes.get(at + 1).is_some_and(u8::is_ascii_digit);
        if own == b'-' || own == b'_' || own == b'.' && !is_in_digits {
            close(start, at);
            if own == b'-' && is_in_digits {
                close(at, at + 1);
            }
            start = at + 1;
        } else if last.is_ascii_lowercase() && own.is_ascii_uppercase()
            || at > start && bytes[start].is_ascii_digit() && own.is_ascii_alphabetic()
        {
            close(start, at);
            start = at;
        }
    }
    close(start, bytes.len());
}
