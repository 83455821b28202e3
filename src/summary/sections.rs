//! The sections that a page has, and those that it cites by number or by title.

use std::sync::OnceLock;

use memchr::memmem;
use rustc_hash::FxHashSet;

use super::paths::{Form, Written};
use crate::english::sections::{self as english, Whose};
use crate::syntax::{Context, Document, Span};
use crate::wording::pattern;

pub struct Citation {
    /// The number or the title.
    pub span: Span,
    pub is_number: bool,
    pub owner: Owner,
}

pub enum Owner {
    Here,
    /// A path, or else the name of a skill.
    Named(Written),
    /// Only `§` is a citation without an owner.
    Unsaid,
}

/// Read from the lines and not from the structure, so that a template in a fence counts too.
pub struct Sections {
    /// Those of headings, of labels and, as `4.2`, of the items under a numbered heading.
    numbers: FxHashSet<String>,
    /// How many headings have a number.
    pub numbered: usize,
    titles: Vec<Vec<String>>,
    /// All the page's words, each between spaces.
    text: OnceLock<String>,
}

pattern!(NUMBER = r"(?-u)^[0-9]{1,2}(?:\.[0-9]{1,2})*\b");

impl Citation {
    /// Whether it gives the very number or title of the line `heading`.
    pub fn is_of(&self, doc: &Document, heading: &str) -> bool {
        let key = doc.slice(&self.span);
        match self.is_number {
            true => label(heading) == Some(key),
            false => english::key_words(heading) == english::key_words(key),
        }
    }
}

impl Sections {
    pub(super) fn of(doc: &Document) -> Self {
        let mut found = Self {
            numbers: FxHashSet::default(),
            numbered: 0,
            titles: Vec::new(),
            text: OnceLock::new(),
        };
        let (mut section, mut level) = ("", 0);
        for line in doc.body().lines().map(str::trim_start) {
            let is_heading = line.starts_with('#');
            let number = label(line);
            if is_heading {
                found.titles.push(english::key_words(line));
                let depth = line.len() - line.trim_start_matches('#').len();
                found.numbers.extend(number.map(|number| format!("{section}.{number}")));
                if depth <= level || section.is_empty() {
                    (section, level) = (number.unwrap_or_default(), depth);
                }
            }
            let Some(number) = number else { continue };
            found.numbers.extend([number.to_owned(), format!("{section}.{number}")]);
            found.numbered += usize::from(is_heading);
        }
        found
    }

    pub fn has_number(&self, number: &str) -> bool {
        self.numbers.contains(number)
    }

    pub fn has_exactly(&self, title: &str) -> bool {
        self.titles.contains(&english::key_words(title))
    }

    /// Whether a heading has half of the title's words, or the page has the title more than `cited`
    /// times. People shorten titles, and call a labelled paragraph a section.
    pub fn has_title(&self, doc: &Document, title: &str, cited: usize) -> bool {
        let wanted = english::key_words(title);
        let is_alike = |heading: &Vec<String>| {
            wanted.iter().filter(|word| heading.contains(word)).count() * 2 > wanted.len()
                || !heading.is_empty() && heading.iter().all(|word| wanted.contains(word))
        };
        let text =
            || self.text.get_or_init(|| format!(" {} ", english::key_words(&doc.text).join(" ")));
        wanted.is_empty()
            || self.titles.iter().any(is_alike)
            || text().matches(&format!(" {} ", wanted.join(" "))).nth(cited).is_some()
    }
}

/// The `4.2` of "## 4.2 Cooling" or "**Rule 4.2**".
fn label(line: &str) -> Option<&str> {
    let line = line.trim_start_matches(|c: char| !c.is_alphabetic() && !c.is_ascii_digit());
    let rest = line.trim_start_matches(char::is_alphabetic);
    let rest = if rest.len() < line.len() { rest.strip_prefix(' ')? } else { rest };
    let end = rest.find(|c: char| !c.is_ascii_digit() && c != '.').unwrap_or(rest.len());
    let number = rest[..end].split("..").next()?.trim_end_matches('.');
    number.starts_with(|c: char| c.is_ascii_digit()).then_some(number)
}

pub(super) fn citations(doc: &Document) -> Vec<Citation> {
    let text = &doc.text;
    let signs = memmem::find_iter(text.as_bytes(), "§").map(|at| at..at + "§".len());
    let nouns = memmem::find_iter(text.as_bytes(), english::STEM)
        .filter_map(|at| english::noun_at(text, at));
    signs.chain(nouns).filter_map(|mark| citation(doc, mark)).collect()
}

fn citation(doc: &Document, mark: Span) -> Option<Citation> {
    let (before, after) = (&doc.text[..mark.start], &doc.text[mark.end..]);
    let is_sign = doc.slice(&mark) == "§";
    let number = NUMBER.find(after.trim_start()).map(|found| found.as_str());
    let key = number
        .or_else(|| english::title_after(after, is_sign))
        .or_else(|| english::title_before(before).filter(|_| !is_sign))?;
    let span = doc.span_of(key.trim_start_matches(['#', ' ']));
    let markdown = doc.markdown();
    if doc.context(mark.start) != Context::Prose
        || markdown.heading_at(mark.start).is_some()
        || key.contains(['<', '{', '['])
    {
        return None;
    }
    let link_around = |offset: usize| {
        let link = markdown.link_around(&(offset..offset))?;
        Some(Written { span: link.target.clone(), form: Form::Link, in_code_block: false })
    };
    let owner = match english::whose(doc, &(span.start.min(mark.start)..span.end.max(mark.end)))? {
        // Its link leads there, whatever it is called.
        _ if link_around(mark.start)
            .is_some_and(|link| doc.slice(&link.span).contains(['#', ':'])) =>
        {
            return None;
        }
        Whose::Here => Owner::Here,
        Whose::Named(token) => Owner::Named(link_around(token.start).unwrap_or(Written {
            span: token.span(),
            form: Form::Code,
            in_code_block: false,
        })),
        Whose::Unsaid => match link_around(mark.start) {
            Some(link) => Owner::Named(link),
            None => is_sign.then_some(Owner::Unsaid)?,
        },
    };
    Some(Citation { span, is_number: number.is_some(), owner })
}
