//! Any kind of reference and what it leads to, for going from one to the other.

use super::links::anchors;
use super::phases::Meaning;
use super::{Certainty, Graph, SymbolId};
use crate::summary::paths::decoded;
use crate::syntax::Span;
use crate::workspace::{File, Location};

#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Target {
    Symbol(SymbolId),
    /// A file of any kind.
    Path(String),
    /// A section, a step or a phase, by where it is defined.
    Place(Location),
}

impl Graph<'_> {
    /// The narrowest reference or definition at `offset`.
    pub fn target_at(&self, file: &File, offset: usize) -> Option<(Span, Target)> {
        let holds = |(span, _): &(Span, Target)| (span.start..=span.end).contains(&offset);
        let all = self.symbols_in(file).chain(self.paths_in(file)).chain(self.places_in(file));
        all.filter(holds).min_by_key(|(span, _)| span.len()).or_else(|| {
            let own = |span: Span| (span.clone(), Target::Place(file.at(span)));
            let line = file.doc.line_at(offset);
            let sequences = &self.library.summary(file).steps(file).sequences;
            let steps = sequences.iter().flat_map(|sequence| &sequence.steps);
            let step = steps.map(|step| own(step.ordinal.span.clone())).find(holds);
            let mut headings = anchors(&file.doc).into_iter().map(|(_, span)| span);
            step.or_else(|| headings.find(|span| line.contains(&span.start)).map(own))
        })
    }

    /// The places in `file` that refer to `wanted`.
    pub fn references_to(&self, file: &File, wanted: &Target) -> impl Iterator<Item = Span> {
        let found: Vec<(Span, Target)> = match wanted {
            Target::Symbol(_) => self.symbols_in(file).collect(),
            _ if !file.is_markdown() => Vec::new(),
            Target::Path(_) => self.paths_in(file).collect(),
            Target::Place(_) => self.places_in(file).collect(),
        };
        // A step's number and its heading are one place.
        let line =
            |at: &Location| (at.file, self.library.file(at.file).doc.line_number(at.span.start));
        let is_wanted = move |target: &Target| match (target, wanted) {
            (Target::Place(a), Target::Place(b)) => line(a) == line(b),
            _ => target == wanted,
        };
        found.into_iter().filter(move |(_, target)| is_wanted(target)).map(|(span, _)| span)
    }

    pub fn place_of(&self, target: &Target) -> Option<Location> {
        match target {
            Target::Symbol(id) => Some(self.library.symbol(*id).at.clone()),
            Target::Path(_) => None,
            Target::Place(at) => Some(at.clone()),
        }
    }

    fn symbols_in(&self, file: &File) -> impl Iterator<Item = (Span, Target)> {
        let names = self.names(file).iter();
        let likely = names.filter(|name| name.certainty > Certainty::Possible || name.is_ambiguous);
        likely.map(|name| (name.span.clone(), Target::Symbol(name.to)))
    }

    fn paths_in(&self, file: &File) -> impl Iterator<Item = (Span, Target)> {
        let links = self.links(file).iter().filter(|link| link.exists && !link.span.is_empty());
        links.filter_map(|link| {
            let target = link.target.as_ref()?;
            let skill = self.library.file_at(&format!("{target}/SKILL.md"));
            Some((link.span.clone(), Target::Path(skill.map_or(target, |it| &it.path).clone())))
        })
    }

    fn places_in(&self, file: &File) -> impl Iterator<Item = (Span, Target)> {
        let sections = self.links(file).iter().filter_map(|link| {
            let (span, page) = (link.anchor.clone()?, self.library.file_at(link.target.as_ref()?)?);
            let written = decoded(file.doc.slice(&span)).to_lowercase();
            let (_, heading) = anchors(&page.doc).into_iter().find(|(name, _)| *name == written)?;
            Some((span, page.at(heading)))
        });
        let steps = self.steps(file).iter().filter_map(|cited| {
            Some((cited.citation.phrase.clone(), self.step_at(*cited.to.steps().first()?)))
        });
        let phases = self.phases(file).iter().filter(|it| !matches!(it.meaning, Meaning::Foreign));
        let phases = phases.filter_map(|it| {
            Some((it.span.clone(), self.library.phases.get(it.number)?.at.clone()))
        });
        let cited = self.cited_headings(self.library.file(file.id));
        sections.chain(cited).chain(steps).chain(phases).map(|(span, at)| (span, Target::Place(at)))
    }
}
