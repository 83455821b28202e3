//! The passages that Markdown hides: in frontmatter, code blocks and tags such as `<rules>`.

use regex::Captures;

use super::passages::{Form, Passage, blocks};
use super::sections::Section;
use super::statements::unticked;
use crate::change::splice;
use crate::english::constraints as language;
use crate::syntax::{Document, Span};
use crate::wording::{is_any, pattern};

const PLAIN_LANGUAGES: &[&str] =
    &["", "text", "txt", "plaintext", "md", "markdown", "prompt", "xml"];
const DATA_LANGUAGES: &[&str] = &["yaml", "yml", "json", "jsonc", "toml", "ini"];
/// These say when to use a skill, not how.
const TRIGGER_KEYS: &[&str] = &["description", "when_to_use"];

pattern!(TAG = r"(?s)<!--.*?-->|</?[A-Za-z][^<>\n]*>");
pattern!(LINE_TAG = r"(?m)^ {0,3}<(/?)([A-Za-z][A-Za-z_-]*)[^<>\n]*>[ \t\r]*$");

pub(super) fn is_plain(info: &str) -> bool {
    is_any(info, PLAIN_LANGUAGES)
}

pub(super) fn in_frontmatter(doc: &Document) -> Vec<Passage> {
    let triggers: Vec<&Span> =
        TRIGGER_KEYS.iter().filter_map(|key| Some(&doc.field(key)?.span)).collect();
    let mut found = settings(doc, &doc.frontmatter().span, &Section::default());
    found.retain(|line| {
        triggers.iter().all(|it| line.span.end < it.start || it.end <= line.span.start)
    });
    found
}

pub(super) fn in_code(doc: &Document, block: &Passage) -> Vec<Passage> {
    match &block.form {
        Form::Code(info) if is_any(info, DATA_LANGUAGES) => {
            settings(doc, &block.span, &block.section)
        }
        Form::Code(info) if is_plain(info) => prose(doc, &block.span, &block.section, true),
        _ => Vec::new(),
    }
}

pub(super) fn in_html(doc: &Document) -> Vec<Passage> {
    let markdown = doc.markdown();
    let is_block = |span: &&Span| {
        let at = span.start;
        markdown.paragraph_at(at).is_none()
            && markdown.heading_at(at).is_none()
            && doc.line_at(at).end < span.end
    };
    let read = |span: &Span| prose(doc, span, &Section::at(doc, span.start), false);
    markdown.html.iter().filter(is_block).flat_map(read).collect()
}

/// Makes a tag such as `<forbidden>` the lead-in of what follows, up to the next tag or heading.
/// `passages` are in order.
pub(super) fn lead_by_tags(doc: &Document, passages: &mut [Passage]) {
    let in_text =
        |tag: &Captures| doc.markdown().code_block_at(doc.span_of(&tag[2]).start).is_none();
    let mut tags = LINE_TAG.captures_iter(doc.body()).filter(in_text).peekable();
    let mut lead = None;
    for passage in passages {
        while let Some(tag) = tags.next_if(|tag| doc.span_of(&tag[2]).start < passage.span.start) {
            lead = (tag[1].is_empty() && language::governs(&tag[2])).then(|| doc.span_of(&tag[2]));
        }
        lead.take_if(|_| passage.form == Form::Heading);
        passage.leads.splice(0..0, lead.clone());
    }
}

/// Reads a range as Markdown of its own. Comments, and tags that start or end a line, become blank
/// lines of the same length, so every offset stays valid.
fn prose(doc: &Document, span: &Span, section: &Section, by_line: bool) -> Vec<Passage> {
    let text = doc.slice(span);
    let stands_alone = |tag: &regex::Match| {
        let before = text[..tag.start()].trim_end_matches([' ', '\t']).chars().next_back();
        let after = text[tag.end()..].trim_start_matches([' ', '\t', '\r']).chars().next();
        tag.as_str().starts_with("<!--")
            || [before, after].iter().any(|it| matches!(it, None | Some('\n')))
    };
    let tags: Vec<_> = TAG.find_iter(text).filter(stands_alone).map(|tag| tag.range()).collect();
    let blanks: Vec<String> = tags.iter().map(|tag| "\n".repeat(tag.len())).collect();
    let masked = splice(text, tags.into_iter().zip(blanks.iter().map(String::as_str)));
    // The line in front keeps a leading `---` from being read as frontmatter.
    let inner = Document::new(format!("\n{masked}"));
    let shift = |inner: &Span| span.start + inner.start - 1..span.start + inner.end - 1;
    let moved = |passage: Passage| Passage {
        span: shift(&passage.span),
        form: match &passage.form {
            Form::Row(header) => Form::Row(shift(header)),
            // Indented prose, which Markdown takes for code.
            Form::Code(info) if info.is_empty() => Form::Text,
            other => other.clone(),
        },
        leads: passage.leads.iter().map(shift).collect(),
        introduces: passage.introduces.as_ref().map(shift),
        list: passage.list.map(|start| span.start + start),
        section: section.clone(),
        by_line,
        ..passage
    };
    blocks(&inner).into_iter().map(moved).collect()
}

/// Each line that holds a value, with the key that it is indented under as its lead-in.
fn settings(doc: &Document, span: &Span, section: &Section) -> Vec<Passage> {
    let mut found = Vec::new();
    let mut keys: Vec<(usize, &str)> = Vec::new();
    for line in doc.slice(span).lines().filter(|line| line.contains(char::is_alphanumeric)) {
        let text = line.trim_start_matches([' ', '\t', '-']).trim_end();
        let depth = line.trim_end().len() - text.len();
        while keys.pop_if(|(above, _)| *above >= depth).is_some() {}
        let parent = keys.last().map(|(_, key)| *key);
        let opened = text.trim_end_matches([' ', '[', '{', '|', '>', '-']);
        let is_prose = parent.is_some_and(language::is_prose_key);
        if opened.ends_with(':') && !is_prose {
            keys.push((depth, text));
            continue;
        }
        let is_sample = keys.first().is_some_and(|(_, root)| language::is_sample_key(root));
        if is_sample && !text.contains('#') && !language::marks_limit(text) {
            continue;
        }
        let key = parent.and_then(|key| key.split(':').next());
        let lead = key.filter(|key| language::is_rule_key(key));
        found.push(Passage {
            span: doc.span_of(unticked(text)),
            form: if is_prose { Form::Text } else { Form::Setting },
            leads: lead.iter().map(|key| doc.span_of(key)).collect(),
            section: section.clone(),
            ..Passage::default()
        });
    }
    found
}
