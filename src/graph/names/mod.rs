//! What each name refers to, how surely and why.

mod dead;
mod likeness;
mod resolve;
mod search;
mod slots;

use std::sync::OnceLock;

use rustc_hash::FxHashSet;

pub use dead::{Dead, Sign, Tombstone};
pub use search::Search;

use super::{Certainty, Graph, Library, Noun, Skill, SymbolId};
pub use crate::summary::names::Form;
use crate::summary::names::{self, Written};
use crate::syntax::{Document, Span};
use crate::workspace::File;

/// A name that resolves.
#[derive(Debug, Clone)]
pub struct Reference {
    /// Only the name, without a slash or a plugin before it.
    pub span: Span,
    /// The `studio` of `studio:x`.
    pub prefix: Option<Span>,
    pub form: Form,
    /// Of namesakes, the one of the expected kind in the nearest scope.
    pub to: SymbolId,
    /// Whether another namesake fits as well. It is then only possible.
    pub is_ambiguous: bool,
    /// By form and slot. The stance is read apart, with [`Graph::stance`].
    pub certainty: Certainty,
    pub why: &'static str,
}

#[derive(Default)]
pub(super) struct Index {
    search: OnceLock<Search>,
    likeness: OnceLock<likeness::Likeness>,
    dead: OnceLock<Vec<Dead>>,
}

impl Reference {
    /// The index in [`Library::skills`] of the skill that it names.
    pub fn skill(&self, library: &Library) -> Option<usize> {
        library.skill_index(self.to)
    }
}

impl<'a> Graph<'a> {
    /// Every place in `file` that holds the name of a symbol, in order. Plain words are among them.
    pub fn names(&self, file: &File) -> &[Reference] {
        let found = || self.references(&file.path, &file.doc, Some(file)).into();
        self.scanned(file).names.get_or_init(found)
    }

    /// The same for a text that the library does not read, such as a script, kept at `path`.
    pub fn names_in(&self, path: &str, doc: &Document) -> Vec<Reference> {
        self.references(path, doc, None)
    }

    /// The names that nothing has, in order of file and place. The first call uses the thread pool,
    /// so nothing else that runs there may call it meanwhile.
    pub fn dead_names(&self) -> &[Dead] {
        self.known.names.dead.get_or_init(|| dead::find(self))
    }

    /// The one symbol that a dead name was meant for.
    pub fn successor(&self, dead: &Dead) -> Option<SymbolId> {
        let library = self.library;
        match dead.sign {
            Sign::Gone(index) => {
                library.symbol_of(library.file_at(self.gone[index].heir.as_ref()?)?)
            }
            Sign::Renumbered(id) => id,
            Sign::FileName(id) => Some(id),
            Sign::Misplaced(_) | Sign::Unprefixed(_) | Sign::Misprefixed(_) => None,
            _ if dead.certainty == Certainty::Possible => None,
            _ => {
                let file = library.file(dead.at.file);
                let near = self.likeness().misspelt(library, file.doc.slice(&dead.at.span));
                near.filter(|id| Some(*id) != library.symbol_of(file))
            }
        }
    }

    /// The names in `file` that nothing has and that are one symbol's but for a number or a slip.
    pub fn near_names(&self, file: &File) -> impl Iterator<Item = (Span, SymbolId)> {
        self.library.summary(file).names(file).iter().filter_map(move |name| {
            let word = file.doc.slice(&name.written.span);
            let near = match self.likeness().renumbered(word) {
                _ if !self.library.symbols_named(word).is_empty() => None,
                [only] => Some(*only),
                _ => self.likeness().misspelt(self.library, word),
            };
            Some((name.written.span.clone(), near?))
        })
    }

    /// The skills that have `name` apart from its number, which may also be the same.
    pub fn renumbered(&self, name: &str) -> impl Iterator<Item = &'a Skill> + use<'a, '_> {
        let library = self.library;
        let skills = self.likeness().renumbered(name).iter();
        skills.filter_map(move |id| Some(&library.skills[library.skill_index(*id)?]))
    }

    /// The skills whose names stand anywhere in `text`, each once.
    pub fn skills_in(&self, text: &str) -> Vec<&'a Skill> {
        let names: FxHashSet<_> =
            self.search().spans(text).into_iter().map(|it| &text[it]).collect();
        names.into_iter().flat_map(|name| self.library.skills_named(name)).collect()
    }

    fn search(&self) -> &Search {
        self.known.names.search.get_or_init(|| Search::new(self.library.names()))
    }

    fn likeness(&self) -> &likeness::Likeness {
        self.known.names.likeness.get_or_init(|| likeness::Likeness::new(self.library))
    }

    fn references(&self, path: &str, doc: &Document, file: Option<&File>) -> Vec<Reference> {
        let library = self.library;
        let keyed = file.map(names::keyed).unwrap_or_default();
        let describe = |span: Span| {
            let known = keyed.iter().find(|name| name.span == span).cloned();
            known.unwrap_or_else(|| Written::at(&doc.text, span))
        };
        let found: Vec<Written> =
            self.search().spans(&doc.text).into_iter().map(describe).collect();
        let scope = resolve::Scope::new(library, path);
        let resolved = found.iter().filter_map(|name| scope.reference(doc, file, name));
        let mut references: Vec<Reference> = resolved.collect();
        if let Some(file) = file.filter(|file| file.is_markdown()) {
            slots::raise_words(library, file, &found, &mut references);
        }
        references
    }
}

/// Whether a symbol of this kind can be what `name` is said to be. A command is called as a skill is.
fn fits(name: &Written, kind: Noun) -> bool {
    let is_callable = |noun| matches!(noun, Noun::Skill | Noun::Command);
    match name.expects {
        Some(noun) if name.form == Form::Path => noun == kind,
        Some(noun) => noun == kind || is_callable(noun) && is_callable(kind),
        None => !name.is_slashed || is_callable(kind),
    }
}
