//! How one name is written, read from the text on either side. Live and dead names are read alike.

use crate::english::names::{CALLS, FETCHES, INDEFINITE, JOINERS, Noun};
use crate::syntax::{Alphabet, Span};
use crate::wording::is_any;

#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Written {
    /// Only the name, without a slash or a plugin before it.
    pub span: Span,
    /// The `studio` of `studio:x`.
    pub prefix: Option<Span>,
    pub form: Form,
    pub is_slashed: bool,
    /// What a key, a neighbouring word or a folder says that it is.
    pub expects: Option<Noun>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Form {
    /// The `name:` of a skill or an agent, or of a sample of one.
    Declaration,
    /// The value of a key or a call that takes a name: `subagent_type: x`, `Skill(x)`.
    Key,
    /// `plugin:x` or `/plugin:x`.
    Qualified,
    /// `/x`.
    Slash,
    /// The whole of a code span.
    Code,
    Bold,
    /// The whole of a link's label.
    Label,
    /// A folder or a file's stem in a path.
    Path,
    /// Part of a web address, the label of one, or what an install command fetches.
    Address,
    Bare,
}

pub static NAME: Alphabet = Alphabet::with(b"-_");
/// Keys of the client's tools that take a name.
const KEYS: &[(&str, Noun)] =
    &[("subagent_type", Noun::Agent), ("subagent", Noun::Agent), ("skill", Noun::Skill)];
const OPENERS: [char; 6] = ['`', '*', '"', '\'', '[', '@'];
/// No context that matters is longer, and a huge line stays linear.
const REACH: usize = 200;

impl Form {
    pub fn name(self) -> &'static str {
        match self {
            Self::Declaration => "declaration",
            Self::Key => "key",
            Self::Qualified => "qualified",
            Self::Slash => "slash",
            Self::Code => "code",
            Self::Bold => "bold",
            Self::Label => "link",
            Self::Path => "path",
            Self::Address => "address",
            Self::Bare => "bare",
        }
    }
}

impl Written {
    pub fn at(text: &str, span: Span) -> Self {
        let (whole, after) = sides(text, &span);
        let mut before = whole;
        let mut prefix = None;
        while let Some(word) = before.strip_suffix(':').map(last_word).filter(|it| !it.is_empty()) {
            before = &before[..before.len() - 1 - word.len()];
            let start = span.start - (whole.len() - before.len());
            prefix = prefix.or(Some(start..start + word.len()));
        }
        let in_path = before.strip_suffix('/').map(|rest| {
            // A mark before the slash may as well close the word before it.
            let earlier = rest.trim_end_matches(OPENERS);
            let joins = if earlier.len() < rest.len() { ".}>)]" } else { "./}>~<)]" };
            earlier.ends_with(|c| is_name_character(c) || joins.contains(c))
        });
        let goes_on = |mark| {
            after.strip_prefix(mark).is_some_and(|it: &str| it.starts_with(is_name_character))
        };
        if prefix.is_none() && (in_path == Some(true) || after.starts_with('/') || goes_on('.')) {
            let (form, expects) = in_a_path(before, &text[span.clone()], after);
            return Self { span, prefix, form, is_slashed: false, expects };
        }
        let is_slashed = in_path == Some(false);
        let marked = before.trim_end_matches(['/', '@']);
        let (lead, rest) = (marked.trim_end_matches(OPENERS), closed(after));
        let is_marked = lead.len() < marked.len() && rest.len() < after.len();
        let key = lead
            .trim_end()
            .strip_suffix([':', '='])
            .map(|key| last_word(key.trim_end_matches([' ', '"', '\'', '*', '`'])));
        let is_whole = is_marked || !rest.trim_start_matches(' ').starts_with(is_name_character);
        let is_installed = after.starts_with('@')
            || after.starts_with(':') && (goes_on(':') || is_blank(&after[1..]));
        let key =
            key.or(lead.strip_suffix('(').map(last_word)).filter(|_| is_whole && !is_installed);
        let keyed = key.and_then(|key| KEYS.iter().find(|(known, _)| is_any(key, &[known])));
        let is_between = |open, close| marked.ends_with(open) && after.starts_with(close);
        let target = after.trim_start_matches(['`', '*']).strip_prefix("](");
        let form = match () {
            () if keyed.is_some() => Form::Key,
            () if key == Some("name") => Form::Declaration,
            () if target.is_some_and(|target| target.starts_with("http")) => Form::Address,
            () if prefix.is_some() => Form::Qualified,
            () if is_slashed => Form::Slash,
            () if target.is_some() && is_marked => Form::Label,
            () if is_between("`", "`") => Form::Code,
            () if is_between("**", "**") || is_between("**", ":**") => Form::Bold,
            () if is_any(last_word(before.trim_end_matches(' ')), FETCHES) => Form::Address,
            () => Form::Bare,
        };
        let expects = (keyed.map(|(_, noun)| *noun))
            .or((is_installed && prefix.is_none()).then_some(Noun::Plugin))
            .or_else(|| called(lead, rest, is_marked))
            .filter(|noun| *noun != Noun::Command || is_slashed)
            .filter(|noun| *noun != Noun::Plugin || !is_slashed && prefix.is_none());
        Self { span, prefix, form, is_slashed, expects }
    }

    /// The word before it, past its marks, its prefix and "the".
    pub fn word_before<'a>(&self, text: &'a str) -> &'a str {
        let start = self.prefix.as_ref().unwrap_or(&self.span).start;
        let lead = sides(text, &(start..start)).0.trim_end_matches('/').trim_end_matches(OPENERS);
        let lead = lead.trim_end_matches(is_gap);
        let word = last_word(lead);
        match is_any(word, &["the"]) {
            true => last_word(lead[..lead.len() - word.len()].trim_end_matches(is_gap)),
            false => word,
        }
    }

    pub fn is_definite(&self, text: &str) -> bool {
        is_any(last_word(sides(text, &self.span).0.trim_end_matches(is_gap)), &["the"])
    }

    /// Whether it is the argument of the client's tool, and not a field of some data.
    pub fn is_argument(&self, text: &str) -> bool {
        let before = sides(text, &self.span).0;
        let near = &before[before.ceil_char_boundary(before.len().saturating_sub(60))..];
        self.expects == Some(Noun::Agent) || near.contains("Skill(") || near.contains("Skill tool")
    }

    /// Whether a verb such as "run" takes it.
    pub fn is_invoked(&self, text: &str) -> bool {
        is_any(self.word_before(text), CALLS)
    }
}

#[inline]
pub fn is_name_character(c: char) -> bool {
    NAME.has(c)
}

pub fn is_compound(name: &str) -> bool {
    name.contains(['-', '_'])
}

pub(super) fn sides<'a>(text: &'a str, span: &Span) -> (&'a str, &'a str) {
    let before = &text[text.ceil_char_boundary(span.start.saturating_sub(REACH))..span.start];
    (before, &text[span.end..text.floor_char_boundary(span.end + REACH)])
}

/// Whether `text` opens with what stands for any name: `*`, `<name>` or `{name}`.
fn is_blank(text: &str) -> bool {
    let closes = |inner: &str| inner[NAME.leading(inner).len()..].starts_with(['>', '}']);
    text.starts_with('*') || text.strip_prefix(['<', '{']).is_some_and(closes)
}

/// White space, or the margin of a quotation on the next line.
fn is_gap(c: char) -> bool {
    c.is_whitespace() || c == '>'
}

fn last_word(text: &str) -> &str {
    NAME.trailing(text)
}

/// What follows the marks that close a name, and the destination of a link.
fn closed(after: &str) -> &str {
    let rest = after.trim_start_matches(['`', '*', '"', '\'']);
    rest.strip_prefix("](").and_then(|link| Some(link.split_once(')')?.1)).unwrap_or(rest)
}

/// "the x skill", "agent `x`", "`x` and `y` skills".
fn called(lead: &str, rest: &str, is_marked: bool) -> Option<Noun> {
    let next = rest.trim_start_matches(is_gap);
    let gap = &rest[..rest.len() - next.len()];
    let is_near = |gap: &str| !gap.is_empty() && gap.bytes().filter(|b| *b == b'\n').count() < 2;
    let word = NAME.leading(next);
    // At the start of a line, a capital or a colon shows that something else begins.
    let begins = || {
        gap.contains('\n')
            && (word.starts_with(char::is_uppercase) || next[word.len()..].starts_with(':'))
    };
    let own = Noun::of(word).filter(|_| is_near(gap) && !begins());
    if own.is_some() || !is_marked {
        return own;
    }
    let earlier = lead.trim_end_matches(is_gap);
    let previous = last_word(earlier);
    let shared = Noun::of_plural(word).filter(|_| is_any(previous, JOINERS));
    let is_named = || {
        let article = last_word(earlier[..earlier.len() - previous.len()].trim_end_matches(is_gap));
        is_near(&lead[earlier.len()..]) && !is_any(article, INDEFINITE)
    };
    shared.filter(|_| is_near(gap) && !begins()).or(Noun::of(previous).filter(|_| is_named()))
}

/// Tells a skill's folder or an agent's file from `src/review/` or `review.png`.
fn in_a_path(before: &str, name: &str, after: &str) -> (Form, Option<Noun>) {
    let edge = before.bytes().rposition(|byte| matches!(byte, b' ' | b'(' | b'"' | b'`' | b'\n'));
    let path = &before[edge.map_or(0, |edge| edge + 1)..];
    let is_file =
        after.strip_prefix('.').is_some_and(|rest| rest.starts_with(char::is_alphanumeric));
    let holder = path.strip_suffix('/').map(last_word).and_then(Noun::of_plural);
    let expects = match holder {
        Some(Noun::Agent | Noun::Command) => holder.filter(|_| after.starts_with(".md")),
        _ if is_file => None,
        _ if after.starts_with("/SKILL.md") => Some(Noun::Skill),
        Some(_) => holder,
        None => (name.contains('-') && (!path.ends_with('/') || path.ends_with("../")))
            .then_some(Noun::Skill),
    };
    (if path.contains("://") { Form::Address } else { Form::Path }, expects)
}
