//! Finds the numbers that could be phases, without asking what they mean.

use super::{Index, cells, rosters};
use crate::graph::{Library, SkillNumber, integer};
use crate::syntax::{Context, Document, Span};
use crate::wording::{BLANKS, has_any, pattern};
use crate::workspace::File;

#[derive(Debug)]
pub(super) struct Token {
    pub span: Span,
    pub number: i32,
    /// With the word "Phase" or the key before it, and any lane letter or index after it.
    pub whole: Span,
    pub form: Form,
    pub id: Option<(SkillNumber, Span)>,
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub(super) enum Form {
    /// "Phase 3"
    Word,
    /// The 4 of "Phases 3 and 4".
    Continued,
    /// `next_phase: 3` or "**Phase:** 3", with the range of the key.
    Key(Span),
    /// A table cell, with the range of its column's title.
    Cell(Span),
    /// The 2 of "## 2. Planting" in a list of the phases, with the phase that has that name.
    Roster(i32),
    /// "P3", which is more often a priority.
    Initial,
    /// "3.1", "S4.1" or "3b", which may be anything.
    Decimal,
}

pattern!(WORD = r"(?i-u:phase)");
pattern!(
    AFTER_KEY = r#"^(?i-u:s|[_ -]?(?:number|num|no|id))?["'*`]* ?[:=](?: *\{[^{}]*"const":)?[*` \t\xa0]*["'\[]?"#
);
pattern!(CONTINUATION = r"^(?: ?(?:→|⟶|⇒|-+>|=>|–|/|\+|&) ?|-|,? (?:and|or|to|through|thru) |, ?)");
pattern!(
    END_KEY = r#"(?im-u)(?:^[ \t*-]*|[{,] *)"?(from|to|source|target|producer|consumer)["*]*:[* ]*"?(-?\d)"#
);

pattern!(SHORTENED = r"(?-u:\b)(?:Ph\. ?|P)(-?[0-9])");
pattern!(LETTERED = r"(?-u)-?\b[0-9]{1,2}[A-Za-z]\b");
pattern!(CONTRACT_PAIR = r"[Cc]ontract [0-9]{1,2}[*:( ]+(-?[0-9]{1,2}) ?(?:→|->) ?(-?[0-9]{1,2})");

/// In order of position. Decimals are wanted only in a library with numbered skills.
pub(super) fn find(library: &Library, file: &File, index: &Index) -> Vec<Token> {
    let doc = &*file.doc;
    let mut tokens = worded(doc);
    let has_contracts = library.contracts.iter().any(|contract| contract.file == file.id);
    if has_contracts || library.phases.taxonomy == Some(file.id) || WORD.is_match(&doc.text) {
        tokens.extend(doc.markdown().tables.iter().flat_map(|table| cells::find(doc, table)));
    }
    tokens.extend(rosters::find(library, file, &index.names));
    if !index.ids.is_empty() {
        tokens.extend(
            memchr::memchr_iter(b'.', doc.text.as_bytes()).filter_map(|dot| decimal(doc, dot)),
        );
    }
    if index.ids.are_lettered {
        tokens.extend(LETTERED.find_iter(&doc.text).filter_map(|id| lettered(doc, id.range())));
    }
    if !library.contracts.is_empty() {
        tokens.extend(contract_pairs(doc));
    }
    if has_contracts {
        tokens.extend(keyed_ends(doc));
    }
    tokens.extend(declarations(library, file));
    tokens.extend(shortened(doc));
    if !tokens.is_empty() {
        tokens.retain(|token| doc.markdown().link_target_at(token.span.start).is_none());
    }
    tokens.sort_by_key(|token| token.span.start);
    tokens.dedup_by_key(|token| token.span.start);
    tokens
}

/// "Ph. 3" and "P3".
fn shortened(doc: &Document) -> impl Iterator<Item = Token> {
    SHORTENED.captures_iter(&doc.text).filter_map(|found| {
        let form = if found[0].starts_with("Ph") { Form::Word } else { Form::Initial };
        number(doc, found.get_match().start(), found.get(1)?.start(), form)
            .filter(|token| token.id.is_none())
    })
}

/// "2b", in a library with folders such as `2-b-x`.
fn lettered(doc: &Document, whole: Span) -> Option<Token> {
    let (number, length) = integer(doc.slice(&whole))?;
    let index = doc.slice(&whole)[length..].to_ascii_lowercase();
    let id = SkillNumber { track: None, phase: Some(number), lane: None, index };
    (!is_attached(&doc.text[..whole.start])).then(|| Token {
        span: whole.start..whole.start + length,
        number,
        form: Form::Decimal,
        id: Some((id, whole.clone())),
        whole,
    })
}

/// "Contract 1: 2 → 3".
fn contract_pairs(doc: &Document) -> impl Iterator<Item = Token> {
    let ends = CONTRACT_PAIR.captures_iter(&doc.text).flat_map(|pair| [pair.get(1), pair.get(2)]);
    ends.flatten().filter_map(|end| number(doc, end.start(), end.start(), Form::Word))
}

/// `from: 2`, `to: 3`.
fn keyed_ends(doc: &Document) -> impl Iterator<Item = Token> {
    END_KEY.captures_iter(&doc.text).filter_map(|found| {
        let key = found.get(1)?.range();
        number(doc, key.start, found.get(2)?.start(), Form::Key(key))
    })
}

/// These need no keyword: "## 2. Readiness" in a taxonomy, "1 → 2" in a contract's heading.
fn declarations(library: &Library, file: &File) -> impl Iterator<Item = Token> {
    let ends = library.contracts.iter().flat_map(|contract| [&contract.from.at, &contract.to.at]);
    let places = ends.chain(library.phases.all.iter().map(|phase| &phase.at));
    places.filter(|at| at.file == file.id).filter_map(|at| {
        let (number, length) = integer(file.doc.slice(&at.span))?;
        let (span, whole) = (at.span.clone(), at.span.clone());
        (length == span.len()).then_some(Token { span, number, whole, form: Form::Word, id: None })
    })
}

/// The numbers that follow the word "phase".
pub(super) fn worded(doc: &Document) -> Vec<Token> {
    let mut tokens = Vec::new();
    for word in WORD.find_iter(&doc.text) {
        after_word(doc, word.range(), &mut tokens);
    }
    tokens
}

fn after_word(doc: &Document, word: Span, tokens: &mut Vec<Token>) {
    let (before, after) = doc.around(&word);
    let stem = before.trim_end_matches(|c: char| c.is_ascii_alphanumeric() || c == '_');
    let key_start = word.start - (before.len() - stem.len());
    let first = if let Some(joint) = AFTER_KEY.find(after) {
        let key = key_start
            ..word.end + after.find(|c: char| !c.is_ascii_alphabetic() && c != '_').unwrap_or(0);
        let is_count = after.starts_with(['s', 'S']) && !joint.as_str().ends_with('[')
            || has_any(doc.slice(&key), &["total", "max", "min", "num"]);
        (!is_count)
            .then(|| number(doc, key_start, word.end + joint.end(), Form::Key(key)))
            .flatten()
    } else if before.ends_with(|c: char| c.is_ascii_alphanumeric()) || is_in_path(before, after) {
        None
    } else {
        let rest = doc.text[word.end..].strip_prefix(['s', 'S']).unwrap_or(&doc.text[word.end..]);
        let digits = rest.strip_prefix('-').unwrap_or_else(|| skip_gap(rest));
        number(doc, word.start, doc.span_of(digits).start, Form::Word)
    };
    let Some(first) = first else { return };
    let further = continued(doc, &first, after.starts_with(['s', 'S']));
    tokens.push(first);
    tokens.extend(further);
}

/// The further numbers of "Phases 2, 3 and 4" or of "Phases 2 (Planting) and 3".
fn continued(doc: &Document, first: &Token, is_plural: bool) -> Vec<Token> {
    let ahead = |from: usize, length| &doc.text[from..doc.text.floor_char_boundary(from + length)];
    let after = |end: usize| {
        let aside = ahead(end, 80).strip_prefix(" (").and_then(|aside| aside.find(')'));
        let end = aside.filter(|_| is_plural).map_or(end, |length| end + " ()".len() + length);
        let joint = CONTINUATION.find(ahead(end, 16))?;
        let next = number(doc, end + joint.end(), end + joint.end(), Form::Continued)?;
        // "in Phase 2, 3 people" is no list, but "Phases 2, 3" is.
        let is_wordy = joint.as_str().contains(|c: char| c == ',' || c.is_ascii_alphabetic());
        (is_plural || !is_wordy || first.form == Form::Word && ends_phrase(doc, &next))
            .then_some(next)
    };
    std::iter::successors(after(first.whole.end), |last| after(last.whole.end)).collect()
}

/// Skips the space after "Phase", which may be a wrapped line.
fn skip_gap(text: &str) -> &str {
    let text = text.trim_start_matches(BLANKS);
    match text.strip_prefix("\r\n").or_else(|| text.strip_prefix('\n')) {
        // A number that starts a line with a full stop after it is a list's.
        Some(next)
            if !next
                .trim_start_matches([' ', '>'])
                .trim_start_matches(|c: char| c.is_ascii_digit())
                .starts_with(['.', ')']) =>
        {
            next.trim_start_matches([' ', '>'])
        }
        _ => text,
    }
}

fn is_in_path(before: &str, after: &str) -> bool {
    let is_joined = !after.starts_with([' ', '\u{a0}', 's', 'S']) && !after.is_empty();
    let rest =
        after.trim_start_matches(['-', '_']).trim_start_matches(|c: char| c.is_ascii_digit());
    is_joined
        && (before.ends_with(['/', '-', '_', '#', '.'])
            || rest.starts_with(['/', '-', '_'])
            || rest.starts_with(".md"))
}

fn ends_phrase(doc: &Document, token: &Token) -> bool {
    !doc.around(&token.whole).1.trim_start().starts_with(char::is_alphanumeric)
}

/// The token whose number starts at `at`.
pub(super) fn number(doc: &Document, start: usize, at: usize, form: Form) -> Option<Token> {
    let text = &doc.text[at..doc.text.floor_char_boundary(at + 16)];
    if let Some((id, phase, length)) = SkillNumber::parse(text, b".") {
        let span = at + phase.start..at + phase.end;
        return Some(Token {
            span,
            number: id.phase?,
            whole: start..at + length,
            form,
            id: Some((id, at..at + length)),
        });
    }
    let (number, length) = integer(text)?;
    let suffix = text[length..].bytes().take_while(u8::is_ascii_alphanumeric).count();
    let is_measure = text[length..].starts_with('%')
        || text[length..].strip_prefix(['.', ',']).is_some_and(|rest| {
            rest.starts_with(|c: char| c.is_ascii_digit()) && text[length..].starts_with('.')
        });
    (suffix <= 1 && !is_measure).then(|| Token {
        span: at..at + length,
        number,
        whole: start..at + length + suffix,
        form,
        id: None,
    })
}

fn decimal(doc: &Document, dot: usize) -> Option<Token> {
    let bytes = doc.text.as_bytes();
    let length =
        bytes[..dot].iter().rev().take(5).take_while(|byte| byte.is_ascii_alphanumeric()).count();
    if !(1..=4).contains(&length) || !bytes.get(dot + 1)?.is_ascii_alphanumeric() {
        return None;
    }
    let mut start = dot - length;
    let mut before = &doc.text[..start];
    if let Some(unsigned) = before.strip_suffix(['-', '−']) {
        let track = unsigned.strip_suffix(|c: char| c.is_ascii_uppercase()).unwrap_or(unsigned);
        if !track.ends_with(char::is_alphanumeric) {
            (start, before) = (track.len(), track);
        }
    }
    let token = number(doc, start, start, Form::Decimal).filter(|token| token.id.is_some())?;
    let after = &doc.text[token.whole.end..];
    let goes_on = after.starts_with('%')
        || after.strip_prefix('.').is_some_and(|rest| rest.starts_with(char::is_alphanumeric));
    (!goes_on && !is_attached(before) && doc.context(start) != Context::Html).then_some(token)
}

/// Whether a number that follows `before` is part of a word, a version or a price.
fn is_attached(before: &str) -> bool {
    before.ends_with(['.', '$', '€', '£', '§', '@', '^', '~'])
        || before.ends_with(char::is_alphanumeric)
}
