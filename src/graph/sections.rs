//! The citations of sections that the cited page does not have.

use std::cell::LazyCell;

use super::links::{Base, Bases, LinkMention, anchors};
use super::{Certainty, Graph, Library};
use crate::english::paths::{Usage, is_common_name, usage};
use crate::english::{Scope, Stance};
use crate::paths;
use crate::summary::paths::Written;
use crate::summary::sections::{Citation, Owner};
use crate::syntax::Span;
use crate::workspace::{File, Kind, Location};

pub struct DeadSection<'a> {
    pub citation: &'a Citation,
    /// The page that lacks it. `None` if the text names none.
    pub page: Option<&'a File>,
    pub certainty: Certainty,
    /// The path that cites the page, and the one other page of its skill that has this very heading.
    pub moved: Option<(LinkMention, &'a File)>,
}

/// How many pages of one skill are searched.
const MOST_PAGES: usize = 100;
/// How many citations of one page are looked up, since each may search a whole page.
const MOST_CITATIONS: usize = 300;

impl<'a> Graph<'a> {
    pub fn dead_sections(&self, file: &'a File) -> Vec<DeadSection<'a>> {
        let library = self.library;
        let citations = library.summary(file).citations(file);
        let is_habit = LazyCell::new(|| cites_own_sections(library, file));
        let dead = |citation: &'a Citation| {
            let (page, link) = match &citation.owner {
                Owner::Here => (Some(file), None),
                Owner::Named(written) => {
                    cited_page(library, file, written).map(|(page, link)| (Some(page), link))?
                }
                Owner::Unsaid => (None, None),
            };
            let is_there = |page: &File| has(library, page, file, citation);
            let is_missing = match page {
                // A skill's name stands for all its pages.
                Some(page) if link.is_none() && page.id != file.id => {
                    !pages(library, page).any(is_there)
                }
                Some(page) => {
                    !is_there(page)
                        && (!citation.is_number
                            || library.summary(page).sections(page).numbered >= 2)
                }
                None => !pages(library, file).any(is_there) && *is_habit,
            };
            if !is_missing {
                return None;
            }
            let title = file.doc.slice(&citation.span);
            let moved = page.zip(link).filter(|_| !citation.is_number).and_then(|(page, link)| {
                let mut others = pages(library, page)
                    .filter(|other| library.summary(other).sections(other).has_exactly(title));
                let heir =
                    others.next().filter(|heir| heir.id != file.id && others.next().is_none())?;
                Some((link, heir))
            });
            let is_asserted = self.reading(file, &citation.span).is_none_or(|reading| {
                reading.stance == Stance::Optional
                    || reading.stance == Stance::Example && reading.scope == Scope::Heading
            });
            // A sign alone may yet mean a page that was named further up.
            let is_sure = page.is_some()
                && is_asserted
                && (citation.is_number || usage(&file.doc, &citation.span) != Usage::Made);
            let certainty = if is_sure { Certainty::Likely } else { Certainty::Possible };
            Some(DeadSection { citation, page, certainty, moved })
        };
        citations.iter().take(MOST_CITATIONS).filter_map(dead).collect()
    }

    /// The citations in `file` that give a heading's very title or number, each with that heading.
    pub(super) fn cited_headings(&self, file: &'a File) -> impl Iterator<Item = (Span, Location)> {
        self.library.summary(file).citations(file).iter().filter_map(move |citation| {
            let page = match &citation.owner {
                Owner::Named(written) => cited_page(self.library, file, written)?.0,
                Owner::Here | Owner::Unsaid => file,
            };
            let mut headings = anchors(&page.doc).into_iter().map(|(_, span)| span);
            let heading = headings.find(|it| {
                citation.is_of(&file.doc, page.doc.slice(&page.doc.line_at(it.start)))
            })?;
            Some((citation.span.clone(), page.at(heading)))
        })
    }
}

fn has(library: &Library, page: &File, file: &File, citation: &Citation) -> bool {
    let (sections, key) = (library.summary(page).sections(page), file.doc.slice(&citation.span));
    if citation.is_number {
        return sections.has_number(key);
    }
    let citations = library.summary(page).citations(page).iter();
    let cited = citations.filter(|other| page.doc.slice(&other.span) == key).count();
    sections.has_title(&page.doc, key, cited)
}

/// The page that `written` leads to or whose skill it names, unless it may be the user's own.
fn cited_page<'a>(
    library: &'a Library,
    file: &File,
    written: &Written,
) -> Option<(&'a File, Option<LinkMention>)> {
    let name = file.doc.slice(&written.span);
    let mut skills = library.skills_named(name).filter(|_| name.contains('-'));
    if let Some(skill) = skills.next() {
        return skills.next().is_none().then(|| (library.file(skill.file), None));
    }
    let link = Bases::of_path(library, &file.path).resolve(&file.doc.text, written.clone())?;
    let page = library
        .file_at(link.target.as_ref()?)
        .filter(|page| page.is_markdown() && page.unreadable.is_none())?;
    let is_ours = link.form.is_link()
        || matches!(link.base, Base::Variable(_))
        || page.skill.is_some()
            && (name.contains('/') || page.skill == file.skill && page.id != file.id)
        || file.kind == Kind::Document && !is_common_name(paths::name(name));
    (is_ours && link.anchor.is_none()).then_some((page, Some(link)))
}

impl Library {
    /// The file, and the other Markdown of its skill.
    pub fn pages_with<'a>(&'a self, file: &'a File) -> impl Iterator<Item = &'a File> {
        let folder = self.skill_of(file).map_or(&*file.path, |skill| &skill.folder);
        let later = &self.files[self.files.partition_point(|other| *other.path < *folder)..];
        let inside = later.iter().take_while(move |other| other.path.starts_with(folder));
        let others = inside.filter(move |other| {
            other.skill == file.skill && other.id != file.id && other.is_markdown()
        });
        std::iter::once(file).chain(others)
    }
}

fn pages<'a>(library: &'a Library, file: &'a File) -> impl Iterator<Item = &'a File> {
    library.pages_with(file).take(MOST_PAGES)
}

/// Whether a `§` without an owner nearly always means a section of this skill, and not of a law or
/// of a standard.
fn cites_own_sections(library: &Library, file: &File) -> bool {
    let main = library.skill_of(file).map_or(file, |skill| library.file(skill.file));
    let near = || std::iter::once(file).chain(Some(main).filter(|main| main.id != file.id));
    let verdicts: Vec<bool> = near()
        .flat_map(|page| {
            let unsaid = library
                .summary(page)
                .citations(page)
                .iter()
                .filter(|it| matches!(it.owner, Owner::Unsaid));
            unsaid
                .take(MOST_PAGES)
                .map(move |citation| near().any(|other| has(library, other, page, citation)))
        })
        .collect();
    let live = verdicts.iter().filter(|is_live| **is_live).count();
    live >= 3
        && live * 4 >= verdicts.len() * 3
        && near().any(|page| library.summary(page).sections(page).numbered >= 2)
}
