//! Settings that are stated one at a time: by a name in code, or by a phrase such as "the retry limit".

use super::Amount;
use crate::english::values::{BEFORE_NAMES, BOUNDS, CASES, EXTENTS, QUALIFIERS, STATEMENT, VAGUE};
use crate::english::{self, ends_with, opens_with};
use crate::summary::quantities::Figure;
use crate::syntax::{BlockKind, Document, Span, Token, TokenKind};
use crate::wording::{bare, has_any};

#[derive(Debug)]
pub struct Setting {
    /// A phrase is in lower case.
    pub name: String,
    pub form: Form,
    pub amount: Amount,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Form {
    /// `MAX_DEPTH`.
    Constant,
    /// The default of `--depth`.
    Option,
    /// "the depth limit is 3", which takes it for the only one.
    Definite,
    /// "Depth limit: 3", which may be one of a series of forms.
    Label,
}

pub(super) fn find(doc: &Document) -> Vec<Setting> {
    let coded = doc.markdown().code_spans.iter().filter_map(|code| in_code(doc, code));
    coded
        .chain(STATEMENT.find_iter(&doc.text).filter_map(|found| phrased(doc, found.end() - 1)))
        .collect()
}

/// `MAX_DEPTH: 3`, "`MAX_DEPTH` is 3", "`--depth` (default 3)", or either in a table of defaults.
fn in_code(doc: &Document, code: &Span) -> Option<Setting> {
    let text = doc.slice(code);
    let (form, is_part): (_, fn(char) -> bool) = match text.as_bytes() {
        [b'-', b'-', b'a'..=b'z', ..] => {
            (Form::Option, |c| c.is_ascii_alphanumeric() || "-_".contains(c))
        }
        [b'A'..=b'Z', b'A'..=b'Z' | b'_', _, ..] => {
            (Form::Constant, |c| c.is_ascii_uppercase() || c.is_ascii_digit() || c == '_')
        }
        _ => return None,
    };
    let (name, rest) = text.split_at(text.find(|c| !is_part(c)).unwrap_or(text.len()));
    // `NAME=3` is how a shell overrides it.
    let is_assigned = form == Form::Constant && (rest.starts_with(": ") || rest.starts_with(" = "));
    let is_alone = rest.is_empty()
        || form == Form::Option && rest.starts_with(' ') && !rest[1..].contains(' ');
    if !is_assigned && !is_alone
        || !doc.text[code.start + name.len()..].bytes().take(120).any(|byte| byte.is_ascii_digit())
    {
        return None;
    }
    let setting = |amount| Setting { name: name.to_owned(), form, amount };
    if let Some(amount) = in_row(doc, code, form).filter(|_| is_alone) {
        return Some(setting(amount));
    }
    // A constant's value follows it closely. This spares most names the cutting of their sentence.
    let mut next = doc.text[code.start + name.len()..].bytes().take(24);
    if form == Form::Constant && !next.any(|byte| byte.is_ascii_digit()) {
        return None;
    }
    let sentence = doc.sentence_at(code.start);
    let is_other_code = |token: &Token| token.kind == TokenKind::Code && token.value().is_none();
    let after = match is_assigned {
        true => doc.parts(&doc.tokens(&(code.start + name.len()..code.end))),
        false => doc.parts(sentence.after(code).split(is_other_code).next()?),
    };
    let default = english::find(&after[..after.len().min(14)], &["default|defaults"])
        .filter(|at| *at == 0 || !after[at - 1].is_word() || form == Form::Option);
    let value = match default {
        Some(at) => &after[at + 1 + usize::from(opens_with(&after[at + 1..], ":|=|is|to|of"))..],
        None if form == Form::Constant && opens_with(&after, ":|=|is|(") => &after[1..],
        None => return None,
    };
    let (amount, rest) = Amount::read(value)?;
    let clause = sentence.before(code).rsplit(|token| token.is(",")).next()?;
    let is_case = default.is_none()
        && (clause.iter().any(|word| word.is_any(CASES)) || opens_with(&sentence.tokens, "for|if"))
        // `NOT_FOUND` (404) is an error with its status.
        || opens_with(&after, "(") && default.is_none() && (200.0..600.0).contains(&amount.ends[0]);
    let is_closed = rest.first().is_none_or(|next| {
        !is_assigned && !next.is_any(QUALIFIERS) && (next.is_mark() || !opens_with(&after, "("))
    });
    (!is_case && is_closed).then(|| setting(amount))
}

/// The default or the value in the row that `code` opens.
fn in_row(doc: &Document, code: &Span, form: Form) -> Option<Amount> {
    let (table, row, column) = doc.markdown().cell_at(code.start)?;
    let titles: &[&str] = if form == Form::Constant { &["default", "value"] } else { &["default"] };
    let at = table.header.cells.iter().position(|title| has_any(doc.slice(title), titles))?;
    let is_subject = column == 0 && bare(doc.slice(&row.cells[0])) == doc.slice(code);
    let cell = doc.parts(&doc.tokens(row.cells.get(at).filter(|_| is_subject)?));
    Amount::read(&cell).filter(|(_, rest)| rest.is_empty() || opens_with(rest, "(")).map(|it| it.0)
}

/// "the depth limit is 3", "the maximum depth of 3", "Depth limit: 3".
fn phrased(doc: &Document, digit: usize) -> Option<Setting> {
    matches!(doc.block_at(digit).kind, BlockKind::Paragraph | BlockKind::Cell | BlockKind::Scalar)
        .then_some(())?;
    let Figure { number, before, after, .. } = Figure::at(doc, &(digit..digit))?;
    let (_, named) = before.split_last().filter(|_| ends_with(&before, "is|of|:|="))?;
    let is_part = |word: &&Token| word.is_word() && !word.is_any(BEFORE_NAMES);
    let (lead, name) =
        named.split_at(named.len() - named.iter().rev().take(6).take_while(is_part).count());
    let is_named = name.last()?.is_any(BOUNDS) || name[0].is_any(EXTENTS);
    let is_telling = |word: &Token| ![BOUNDS, EXTENTS, VAGUE].iter().any(|list| word.is_any(list));
    let form = match lead {
        _ if ends_with(lead, "the") => Form::Definite,
        _ if lead.iter().all(Token::is_mark) => Form::Label,
        _ => return None,
    };
    let value: Vec<Token> = std::iter::once(number).chain(after).collect();
    let (amount, rest) = Amount::read(&value)?;
    let is_case = lead.iter().any(|word| word.is_any(CASES))
        || rest.iter().take(2).any(|word| word.is_any(QUALIFIERS) || word.is("per"));
    (is_named && name.iter().any(is_telling) && !is_case).then(|| {
        let words: Vec<String> = name.iter().map(|word| word.text.to_lowercase()).collect();
        Setting { name: words.join(" "), form, amount }
    })
}
