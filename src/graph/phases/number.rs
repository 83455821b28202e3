//! The numbers of a file that may be the library's phases, each with the tokens around it.

use std::cell::OnceCell;

use super::{Index, rosters};
use crate::graph::Library;
use crate::summary::phases::{self, Form, Written, integer};
use crate::syntax::{BlockKind, Document, Span, Token, TokenKind, tokens};
use crate::workspace::File;

/// How many bytes are read on either side.
const REACH: usize = 400;

pub(super) struct Number<'a> {
    written: Written,
    doc: &'a Document,
    sides: OnceCell<[Vec<Token<'a>>; 2]>,
}

impl std::ops::Deref for Number<'_> {
    type Target = Written;

    fn deref(&self) -> &Written {
        &self.written
    }
}

/// In order of position. Ids are wanted only in a library with numbered skills.
pub(super) fn find<'a>(library: &Library, file: &'a File, index: &Index) -> Vec<Number<'a>> {
    let doc = &*file.doc;
    let mut found = library.summary(file).phases(file).to_vec();
    found.extend(rosters::find(library, file, &index.names));
    found.extend((!index.ids.is_empty()).then(|| phases::dotted(doc)).into_iter().flatten());
    found.extend(index.ids.are_lettered.then(|| phases::lettered(doc)).into_iter().flatten());
    if !library.contracts.is_empty() {
        found.extend(phases::contract_pairs(doc));
    }
    if library.declares_contracts(file) {
        found.extend(phases::keyed_ends(doc));
    }
    // These need no keyword: "## 2. Readiness" in a taxonomy, "1 → 2" in a contract's heading.
    let ends = library.contracts.iter().flat_map(|contract| [&contract.from.at, &contract.to.at]);
    let declared = ends.chain(library.phases.all.iter().map(|phase| &phase.at));
    found.extend(declared.filter(|at| at.file == file.id).filter_map(|at| {
        let (number, length) = integer(doc.slice(&at.span))?;
        let (span, whole) = (at.span.clone(), at.span.clone());
        (length == span.len()).then_some(Written {
            span,
            number,
            whole,
            form: Form::Word,
            id: None,
        })
    }));
    found.extend(phases::shortened(doc));
    found.retain(|it| doc.markdown().link_target_at(it.span.start).is_none());
    found.sort_by_key(|it| it.span.start);
    found.dedup_by_key(|it| it.span.start);
    found.into_iter().map(|written| Number::new(doc, written)).collect()
}

impl<'a> Number<'a> {
    pub fn new(doc: &'a Document, written: Written) -> Self {
        Self { written, doc, sides: OnceCell::new() }
    }

    /// The tokens before its keyword: those of its sentence, of its table row, or of its key.
    pub fn before(&self) -> &[Token<'a>] {
        &self.sides()[0]
    }

    pub fn after(&self) -> &[Token<'a>] {
        &self.sides()[1]
    }

    /// The tokens since the last of `marks`.
    pub fn since(&self, marks: &[&str]) -> &[Token<'a>] {
        self.before().rsplit(|token| token.is_any(marks)).next().unwrap_or_default()
    }

    /// The tokens up to a later number, if that is near and no blank line parts them.
    pub fn until(&self, next: &Self) -> Option<Vec<Token<'a>>> {
        let gap = self.whole.end..next.whole.start;
        let text = self.doc.text.get(gap.clone()).filter(|text| text.len() < 140)?;
        let is_near = text.matches('\n').count() <= 1
            || gap.end < self.doc.block_at(self.span.start).span.end;
        is_near.then(|| opened(self.doc, gap))
    }

    /// The text before and after it in a record of YAML or JSON, which is written line by line.
    pub fn in_record(&self) -> (&'a str, &'a str) {
        let [before, after] = self.within(self.doc.line_at(self.span.start));
        (&self.doc.text[before], &self.doc.text[after])
    }

    pub fn is_quoted(&self) -> bool {
        let marks = self.before().iter().filter(|token| token.is_any(&["\"", "“", "”"]));
        self.doc.block_at(self.span.start).kind != BlockKind::Scalar && marks.count() % 2 == 1
    }

    fn sides(&self) -> &[Vec<Token<'a>>; 2] {
        self.sides.get_or_init(|| {
            let (doc, offset) = (self.doc, self.span.start);
            let row =
                doc.data_at(offset).is_none().then(|| doc.markdown().cell_at(offset)).flatten();
            let span = row.map(|(_, row, _)| row.span.clone()).unwrap_or_else(|| {
                let sentence = doc.sentence_at(offset);
                let is_split = self.whole.start < sentence.span.start;
                let first = if is_split { &doc.sentence_at(self.whole.start) } else { &sentence };
                let has_key = first.block.kind == BlockKind::Scalar
                    && first.span.start == first.block.span.start;
                (if has_key { doc.line_at(first.span.start).start } else { first.span.start })
                    ..sentence.span.end
            });
            self.within(span).map(|side| opened(doc, side))
        })
    }

    fn within(&self, span: Span) -> [Span; 2] {
        let (text, whole) = (&self.doc.text, &self.whole);
        let start = text.ceil_char_boundary(whole.start.saturating_sub(REACH)).max(span.start);
        let end = text.floor_char_boundary(whole.end + REACH).min(span.end);
        [start.min(whole.start)..whole.start, whole.end..end.max(whole.end)]
    }
}

/// The tokens of `span`, with code spans read as text and "it's" as three.
pub(super) fn opened(doc: &Document, span: Span) -> Vec<Token<'_>> {
    let mut found = Vec::new();
    for token in tokens(&doc.text, span) {
        if token.kind == TokenKind::Code {
            found.extend(opened(doc, token.span()));
            continue;
        }
        for (index, text) in token.text.split(['\'', '’']).enumerate() {
            let start = doc.span_of(text).start;
            found.extend((index > 0).then(|| Token {
                text: "'",
                start: start - 1,
                kind: TokenKind::Mark,
            }));
            found.extend((!text.is_empty()).then_some(Token { text, start, ..token }));
        }
    }
    found
}

pub(super) fn is_capitalized(tokens: &[Token]) -> bool {
    tokens
        .iter()
        .find(|token| !token.is_mark())
        .is_some_and(|it| !it.text.starts_with(char::is_lowercase))
}

/// Whether the next token is a word or a number.
pub(super) fn goes_on(tokens: &[Token]) -> bool {
    tokens.first().is_some_and(|next| !next.is_mark())
}
