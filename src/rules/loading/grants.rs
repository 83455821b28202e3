//! The lists that grant or withhold Claude Code's tools.

use super::misspelling_of;
use crate::client::claude::TOOLS;
use crate::graph::Library;
use crate::graph::plugins::one_or_many;
use crate::syntax::{Node, Span};
use crate::workspace::File;

pub fn is_known(library: &Library, name: &str) -> bool {
    name.starts_with("mcp__") || all(library).any(|tool| tool == name)
}

/// The tool that an unknown `name` is a slip for.
pub fn intended<'a>(library: &'a Library, name: &str) -> Option<&'a str> {
    misspelling_of(name, all(library))
}

/// The range of each tool's name in a string or list: `Bash` of `Bash(git add, git status)`.
pub fn named_in(file: &File, list: &Node) -> Vec<Span> {
    let mut names = Vec::new();
    for item in one_or_many(list).iter().filter(|item| item.text().is_some()) {
        let mut depth = 0_usize;
        let is_between_names = |c: char| {
            depth += usize::from(c == '(');
            let is_between = depth > 0 || c.is_whitespace() || ",)[]\"'".contains(c);
            depth = depth.saturating_sub(usize::from(c == ')'));
            is_between
        };
        let parts = file.doc.slice(&item.inner_span()).split(is_between_names);
        names.extend(parts.filter(|part| !part.is_empty()).map(|part| file.doc.span_of(part)));
    }
    names
}

fn all(library: &Library) -> impl Iterator<Item = &str> {
    TOOLS.iter().copied().chain(library.config.tools.iter().map(String::as_str))
}
