//! Commands that install a Claude Code plugin.

use memchr::memmem;

use super::names::is_name_character;
use crate::syntax::{Document, Span};

/// `/plugin install plugin@marketplace`.
#[derive(Debug)]
pub struct Install {
    pub plugin: Span,
    pub marketplace: Option<Span>,
    /// What the last `marketplace add` before it was given.
    pub added: Option<Span>,
}

pub(super) fn scan(doc: &Document) -> Vec<Install> {
    let text = &doc.text;
    let word = |rest: &str, is_part: fn(char) -> bool| {
        let rest = rest.trim_start_matches(' ');
        doc.span_of(&rest[..rest.len() - rest.trim_start_matches(is_part).len()])
    };
    let mut added = None;
    let commands = memmem::find_iter(text.as_bytes(), "plugin ")
        .filter(|&at| text[..at].ends_with('/') || text[..at].ends_with("claude "));
    let install = |at: usize| {
        let rest = &text[at + "plugin ".len()..];
        if let Some(source) = rest.strip_prefix("marketplace add ") {
            added = Some(word(source, |c| c.is_ascii_graphic() && c != '`'));
        }
        let plugin = word(rest.strip_prefix("install ")?, is_name_character);
        let marketplace = text[plugin.end..].strip_prefix('@');
        let marketplace = marketplace.map(|rest| word(rest, |c| is_name_character(c) || c == '/'));
        let end = marketplace.as_ref().unwrap_or(&plugin).end;
        let is_whole = text[end..].chars().next().is_none_or(|c| c.is_whitespace() || c == '`');
        (is_whole && doc.slice(&plugin).starts_with(char::is_alphanumeric)).then(|| Install {
            plugin,
            marketplace,
            added: added.clone(),
        })
    };
    commands.filter_map(install).collect()
}
