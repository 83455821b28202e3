//! Pages that were copied out of a larger manual. Their links lead into what was left behind, and
//! nobody means to mend them.

use super::clicked::resolves_from_skill;
use crate::graph::Graph;
use crate::workspace::{File, Kind};

/// So many dead links on a page, with half as many live ones, show a copy.
const DEAD_LINKS: usize = 8;
/// So many of a skill's pages with dead links show that it holds a copied manual.
const DAMAGED_PAGES: usize = 12;

impl Graph<'_> {
    pub(super) fn is_torn_out(&self, file: &File) -> bool {
        let (live, dead) = self.link_counts(file);
        let Some(skill) = file.skill.filter(|_| file.kind == Kind::Bundled) else {
            // The library's own index pages go stale in bulk too, but they lie near the top.
            let is_deep = file.kind == Kind::Document && file.path.matches('/').count() >= 3;
            return is_deep && dead >= (DEAD_LINKS * 3).max(live * 2);
        };
        let holds_manual = || {
            let damaged = self.library.pages_with(file).filter(|page| self.link_counts(page).1 > 0);
            damaged.take(DAMAGED_PAGES).count() == DAMAGED_PAGES
        };
        dead >= DEAD_LINKS.max(live * 2)
            || *self.link_index().manual(self.library, skill).get_or_init(holds_manual)
    }

    /// How many different links to other files are live, and how many dead.
    fn link_counts(&self, file: &File) -> (usize, usize) {
        let links =
            self.claims(file).iter().filter(|link| link.form.is_link() && !link.span.is_empty());
        let is_live = |link: &super::LinkMention| {
            link.exists || resolves_from_skill(self.library, file, link)
        };
        let found: rustc_hash::FxHashSet<_> =
            links.map(|link| (file.doc.slice(&link.span), is_live(link))).collect();
        let live = found.iter().filter(|(_, is_live)| *is_live).count();
        (live, found.len() - live)
    }
}
