//! Whether a place speaks of this library as it is now.

use super::Graph;
use crate::english::{self, Page, Reading, Scope, Stance};
use crate::syntax::Span;
use crate::wording::slug;
use crate::workspace::File;

impl Graph<'_> {
    /// This cuts sentences, so ask only about what is unresolved, contradicted or to be edited.
    pub fn stance(&self, file: &File, span: &Span) -> Stance {
        self.reading(file, span).map_or(Stance::Asserted, |reading| reading.stance)
    }

    /// The cue that keeps `span` from being asserted, if there is one.
    pub fn reading(&self, file: &File, span: &Span) -> Option<Reading> {
        let of_page = |stance| Some(Reading { stance, scope: Scope::Page, cue: file.doc.line(1) });
        if file.page() == Page::Record {
            return of_page(Stance::Past);
        }
        let own = english::stance(&file.doc, span).filter(|reading| {
            reading.stance != Stance::Foreign
                || !self.is_own_possessive(file.doc.slice(&reading.cue))
        });
        own.or_else(|| match file.page() {
            Page::Sample => of_page(Stance::Example),
            Page::Foreign => of_page(Stance::Foreign),
            _ => None,
        })
    }

    /// Whether the owner in "Studio's" is one of the library's plugins or skills.
    fn is_own_possessive(&self, cue: &str) -> bool {
        let (name, library) = (slug(cue), self.library);
        name.strip_suffix("-s").is_some_and(|name| {
            library.plugins.iter().any(|plugin| plugin.name == name)
                || library.skills_named(name).next().is_some()
        })
    }
}
