//! The sentences and rows of a document that define a term, a scale or a set of classes.

use super::constraints::{Constraint, Form, Passage, passages, sentences};
use crate::english::definitions as english;
use crate::syntax::{Document, Token, tokens};
use crate::wording::words;

pub const MAX_TERM_WORDS: usize = 3;

pub struct Definition {
    /// What has to be carried.
    pub found: Constraint,
    pub defines: Defines,
    /// Where its paragraph, list or table starts.
    pub group: usize,
}

/// Terms are in lower case.
#[derive(Debug, Clone, PartialEq, Eq, Hash)]
pub enum Defines {
    /// "Grade it as light, heavy or waterlogged": the first word of each class.
    Classes(Vec<String>),
    /// "Rate the vigour on a scale of 1 to 5": the words that may name the quantity.
    Range(Vec<String>),
    /// "Hardening off means ...".
    Meaning(String),
    /// A short label before a colon, or the first cell of a row.
    Label(String),
    /// The first word of a clause, which defines nothing by itself.
    Subject(String),
}

impl Definition {
    pub fn term(&self) -> Option<&str> {
        match &self.defines {
            Defines::Meaning(term) | Defines::Label(term) | Defines::Subject(term) => Some(term),
            Defines::Classes(_) | Defines::Range(_) => None,
        }
    }

    pub fn classes(&self) -> Option<&[String]> {
        if let Defines::Classes(classes) = &self.defines { Some(classes) } else { None }
    }

    pub fn is_row(&self) -> bool {
        matches!(self.found.form, Form::Row(_))
    }
}

pub fn scan(doc: &Document) -> Vec<Definition> {
    passages(doc).iter().flat_map(|passage| in_passage(doc, passage)).collect()
}

/// Whether one of `classes` is a value in a code block of `doc`.
pub fn is_sampled(doc: &Document, classes: &[String]) -> bool {
    let samples = doc.markdown().code_blocks.iter().map(|block| doc.slice(&block.content));
    let mut values =
        samples.flat_map(|text| text.split(':').skip(1)).filter_map(|it| words(it).next());
    values.any(|(_, word)| classes.contains(&word.to_lowercase()))
}

pub fn phrase(tokens: &[Token]) -> String {
    tokens.iter().map(|token| token.text.to_lowercase()).collect::<Vec<_>>().join(" ")
}

fn in_passage(doc: &Document, passage: &Passage) -> Vec<Definition> {
    let (whole, mut found) = (doc.tokens(&passage.span), Vec::new());
    let mut add = |span, defines| {
        let (form, block) = (passage.form.clone(), passage.span.start);
        let found_here = Constraint { span, leads: Vec::new(), form, block };
        found.push(Definition { found: found_here, defines, group: passage.list.unwrap_or(block) });
    };
    let is_term = |term: &&[Token]| {
        (1..=MAX_TERM_WORDS).contains(&term.len()) && !term.iter().any(Token::is_mark)
    };
    match passage.form {
        Form::Row(_) => {
            let mut cells = whole.split(|token| token.is("|")).filter(|cell| !cell.is_empty());
            let label = cells.next().filter(is_term).map(|term| Defines::Label(phrase(term)));
            let classes = cells.filter_map(english::classes).map(Defines::Classes);
            label.into_iter().chain(classes).for_each(|defines| add(passage.span.clone(), defines));
        }
        Form::Text if !passage.by_line && !passage.is_persona && !passage.is_scoring => {
            let end = whole.iter().position(|token| token.is_any(&[":", "—", "–", "-", "="]));
            let label = end.filter(|end| end + 1 < whole.len()).map(|end| &whole[..end]);
            if let Some(term) = label.filter(is_term) {
                add(passage.span.clone(), Defines::Label(phrase(term)));
                return found;
            }
            for sentence in sentences(doc.slice(&passage.span), false) {
                let span = doc.span_of(sentence);
                let all: Vec<Token> = tokens(&doc.text, span.clone()).collect();
                if all.last().is_some_and(|last| last.is_any(&["?", ":"])) {
                    continue;
                }
                let meaning =
                    english::defined(&all).filter(is_term).map(|it| Defines::Meaning(phrase(it)));
                let subjects = all.split(|token| token.is(";")).filter_map(english::subject);
                let subjects = subjects.filter(|_| meaning.is_none()).map(Defines::Subject);
                let scales = [
                    english::classes(&all).map(Defines::Classes),
                    english::range(&all).map(Defines::Range),
                ];
                for defines in scales.into_iter().flatten().chain(meaning.clone()).chain(subjects) {
                    add(span.clone(), defines);
                }
            }
        }
        _ => {}
    }
    found
}
