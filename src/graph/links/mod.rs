//! Links and paths.

mod anchors;
mod find;
mod index;
mod resolve;

use std::borrow::Cow;
use std::cell::LazyCell;

pub use anchors::{anchors, loose, unparsed_anchors};
pub use index::Index;

use super::Graph;
use crate::graph::Library;
use crate::syntax::Span;
use crate::workspace::File;

/// A link or path that may lead into the library. Web addresses and home folders are left out.
#[derive(Debug, Clone)]
pub struct LinkMention {
    /// The path as written, with any root variable. Empty for a link within the file.
    pub span: Span,
    /// What follows `#`.
    pub anchor: Option<Span>,
    pub form: Form,
    pub in_code_block: bool,
    pub base: Base,
    /// The folder that `base` stands for.
    pub folder: String,
    /// Where it leads, or would. `None` if that is outside the library.
    pub target: Option<String>,
    pub exists: bool,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Form {
    /// An inline link or a link definition.
    Link,
    Image,
    /// An `href` or `src` attribute.
    Html,
    /// A path inside an inline code span.
    Code,
    /// A path in prose, frontmatter or a code block.
    Bare,
}

/// Where a path starts from. A link starts from its file. A plain path starts from the nearest base
/// at which it exists, or from its file if there is none.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Base {
    File,
    Skill,
    Plugin,
    /// The folder that holds the skill which the path names first, as in `other-skill/references/x.md`.
    Siblings,
    Root,
    /// A variable such as `${CLAUDE_PLUGIN_ROOT}`, `{baseDir}` or a leading `/`. It takes up this
    /// many bytes of the path, its slash included.
    Variable(usize),
}

impl Form {
    /// Whether a reader can click it, so that it must resolve from its own file.
    pub fn is_link(self) -> bool {
        matches!(self, Self::Link | Self::Image | Self::Html)
    }
}

impl LinkMention {
    /// The path without its root variable and escapes. `text` is the file's.
    pub fn path<'a>(&self, text: &'a str) -> Cow<'a, str> {
        let variable = if let Base::Variable(length) = self.base { length } else { 0 };
        resolve::decoded(&text[self.span.start + variable..self.span.end])
    }

    /// The text for `span` that leads to `target`, in the style of what is written in `text`, the
    /// file's text.
    pub fn spell(&self, text: &str, target: &str) -> String {
        self.spell_from(text, &self.folder, target)
    }

    /// As [`Self::spell`], for when the base itself moves to `folder`.
    pub fn spell_from(&self, text: &str, folder: &str, target: &str) -> String {
        resolve::spell(self, text, folder, target)
    }
}

/// Only the links, and the paths in code spans with a folder that `is_telling`. Much cheaper than
/// all, and not cached. If none could pass `matters`, there are none and the file is not parsed.
pub fn marked(
    library: &Library,
    file: &File,
    is_telling: fn(&str) -> bool,
    matters: impl Fn(&LinkMention) -> bool,
) -> Vec<LinkMention> {
    let doc = &file.doc;
    let bases = LazyCell::new(|| resolve::Bases::of_path(library, &file.path));
    let mut unparsed = find::unparsed(&doc.text, is_telling)
        .filter_map(|written| bases.resolve(&doc.text, written));
    if !unparsed.any(|link| matters(&link)) {
        return Vec::new();
    }
    let mut found =
        find::marked(doc, |code| find::telling_slashes(code, is_telling).next().is_some());
    found.retain(|written| written.form.is_link() || doc.slice(&written.span).contains('/'));
    resolve_all(library, file, found)
}

/// The paths in a text that is not Markdown, such as a script, kept at `path`.
pub fn in_text(library: &Library, path: &str, text: &str) -> Vec<LinkMention> {
    let bases = resolve::Bases::of_path(library, path);
    find::plain(text).filter_map(|written| bases.resolve(text, written)).collect()
}

/// Whether `text` may hold a path that starts with a variable such as `${CLAUDE_PLUGIN_ROOT}`.
pub fn has_root_variable(text: &str) -> bool {
    memchr::memmem::find_iter(text.as_bytes(), "}/").any(|at| {
        ["PLUGIN_ROOT", "SKILL_DIR", "baseDir"].iter().any(|name| text[..at].ends_with(name))
    })
}

/// The few letters after the last dot of a file's name.
pub fn extension(path: &str) -> Option<&str> {
    let (_, extension) = crate::paths::name(path).rsplit_once('.')?;
    let is_word = extension.starts_with(|c: char| c.is_ascii_alphabetic())
        && extension.bytes().all(|byte| byte.is_ascii_alphanumeric());
    (is_word && extension.len() <= 8).then_some(extension)
}

pub(super) fn scan(graph: &Graph, file: &File) -> Vec<LinkMention> {
    if !file.is_markdown() {
        return in_text(graph.library, &file.path, &file.doc.text);
    }
    resolve_all(graph.library, file, find::all(&file.doc))
}

fn resolve_all(library: &Library, file: &File, found: Vec<find::Written>) -> Vec<LinkMention> {
    if found.is_empty() {
        return Vec::new();
    }
    let bases = resolve::Bases::of_path(library, &file.path);
    found.into_iter().filter_map(|written| bases.resolve(&file.doc.text, written)).collect()
}
