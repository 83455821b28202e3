//! Where links and paths lead, and which of those that lead nowhere were meant to.

mod anchor;
mod clicked;
mod dead;
mod index;
mod plain;
mod portable;
mod repair;
mod resolve;
mod spell;
mod torn;

use std::borrow::Cow;

pub use anchor::DeadAnchor;
pub use dead::Dead;
pub use index::Index;
pub use portable::{Cause, Unportable};
pub use repair::{Repair, repair};

use super::plugins::offers;
use super::{Graph, Library};
pub use crate::summary::anchors::anchors;
use crate::summary::paths::{self as written, decoded};
pub use crate::summary::paths::{Form, extension};
use crate::syntax::Span;
use crate::workspace::{File, Kind};
pub(super) use resolve::Bases;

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

impl LinkMention {
    /// The path without its root variable and escapes. `text` is the file's.
    pub fn path<'a>(&self, text: &'a str) -> Cow<'a, str> {
        let variable = if let Base::Variable(length) = self.base { length } else { 0 };
        decoded(&text[self.span.start + variable..self.span.end])
    }

    /// Whether it is a link whose [`Self::path`] starts at somebody's home folder.
    fn is_in_home(&self, path: &str) -> bool {
        self.base == Base::Variable(1) && (path.starts_with("Users/") || path.starts_with("home/"))
    }

    /// The range of a Markdown link with its label, or else of the path.
    pub fn whole(&self, file: &File) -> Span {
        let link = file.doc.markdown().link_target_at(self.span.start);
        link.map_or(&self.span, |link| &link.span).clone()
    }
}

/// The paths in a text that is not Markdown, such as a script, kept at `path`.
pub fn in_text(library: &Library, path: &str, text: &str) -> Vec<LinkMention> {
    let bases = Bases::of_path(library, path);
    written::plain(text).filter_map(|written| bases.resolve(text, written)).collect()
}

/// The paths of an entry start from its `source`.
fn in_marketplace(library: &Library, file: &File) -> Vec<LinkMention> {
    let (offers, text) = (offers(file, &library.listing), &file.doc.text);
    let resolve = |written: written::Written| {
        let (start, bases) = (written.span.start, Bases::of_path(library, &file.path));
        let next = offers.get(offers.partition_point(|offer| offer.entry.span.end <= start));
        let offer = next.filter(|offer| {
            offer.entry.span.contains(&start)
                && offer.entry.get("source").is_some_and(|it| !it.span.contains(&start))
        });
        bases.in_plugin(offer.and_then(|offer| offer.folder.as_deref())).resolve(text, written)
    };
    written::plain(text).filter_map(resolve).collect()
}

pub(super) fn scan(graph: &Graph, file: &File) -> Vec<LinkMention> {
    if file.kind == Kind::Marketplace {
        return in_marketplace(graph.library, file);
    }
    if !file.is_markdown() {
        return in_text(graph.library, &file.path, &file.doc.text);
    }
    let bases = Bases::of_path(graph.library, &file.path);
    let found = written::all(&file.doc).into_iter();
    found.filter_map(|written| bases.resolve(&file.doc.text, written)).collect()
}

/// The links, and the paths whose shape could make them the library's. Most words with a slash
/// are in the user's project or no paths at all, and are not worth resolving.
pub(super) fn scan_claims(graph: &Graph, file: &File) -> Vec<LinkMention> {
    let (library, text) = (graph.library, &file.doc.text);
    let bases = std::cell::LazyCell::new(|| Bases::of_path(library, &file.path));
    let found = library.summary(file).paths(file).iter().filter(|written| {
        written.form.is_link() || plain::may_be_ours(&text[written.span.clone()], written.form)
    });
    found.filter_map(|written| bases.resolve(text, written.clone())).collect()
}
