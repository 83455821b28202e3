//! One file of a workspace, and places in it.

use std::sync::Arc;

use super::Kind;
use crate::client::Client;
use crate::english::Page;
use crate::syntax::{Document, Span};

/// An index into [`super::Workspace::files`].
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct FileId(pub usize);

#[derive(Debug)]
pub struct File {
    pub id: FileId,
    pub path: String,
    /// For an unreadable file: the text before the first bad byte, or nothing.
    pub doc: Arc<Document>,
    pub unreadable: Option<Unreadable>,
    pub kind: Kind,
    /// The client that loads it, and by whose rules it is judged.
    pub client: Client,
    pub(super) page: Page,
    /// The index of the skill whose folder holds it.
    pub skill: Option<usize>,
}

/// Why a file or folder was not read.
#[derive(Debug, Clone)]
pub enum Unreadable {
    NotUtf8,
    TooLarge { limit: u64 },
    TooDeep,
    CarriageReturns,
    LeadsOutside,
    Io(String),
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Location {
    pub file: FileId,
    pub span: Span,
}

/// A file as it was read, before anything is known about it.
#[derive(Clone)]
pub struct Loaded {
    pub path: String,
    pub doc: Arc<Document>,
    pub unreadable: Option<Unreadable>,
}

impl File {
    pub fn at(&self, span: Span) -> Location {
        Location { file: self.id, span }
    }

    pub fn page(&self) -> Page {
        self.page
    }

    /// Changelogs and the like, which rightly speak of the past.
    pub fn is_record(&self) -> bool {
        self.page == Page::Record
    }

    /// Whether this is Markdown whose claims the rules check.
    pub fn is_checked_markdown(&self) -> bool {
        self.unreadable.is_none()
            && self.is_markdown()
            && matches!(
                self.kind,
                Kind::Skill | Kind::Bundled | Kind::Command | Kind::Agent | Kind::Document
            )
    }

    /// Whether this is checked Markdown that speaks of the library as it is now.
    pub fn is_current_markdown(&self) -> bool {
        self.is_checked_markdown() && !self.is_record()
    }
}
