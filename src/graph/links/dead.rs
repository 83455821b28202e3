//! The links and paths of one file that lead nowhere, each with how surely it was meant to.

use std::cell::OnceCell;

use rustc_hash::FxHashSet;

use super::{LinkMention, Repair};
use crate::english::paths::{self as english, Usage};
use crate::english::{Page, is_sample_folder};
use crate::graph::{Certainty, Graph, Skill};
use crate::paths;
use crate::syntax::Span;
use crate::workspace::{File, Kind};

pub struct Dead<'a> {
    pub link: &'a LinkMention,
    pub certainty: Certainty,
    pub repair: Option<Repair>,
}

/// What a file as a whole says of its dead paths.
pub(super) struct Context<'a> {
    pub graph: &'a Graph<'a>,
    pub file: &'a File,
    pub page: Page,
    /// The other paths of the file, through symbolic links.
    pub aliases: Vec<String>,
    /// The names of the files that some sentence says are made, or are somebody else's.
    pub disowned: FxHashSet<&'a str>,
    /// The names of the files that some sentence says come with the skill.
    pub shipped: FxHashSet<&'a str>,
    /// Whether most of its plain paths into a skill's folders, or after a root variable, are dead.
    pub is_mostly_dead: bool,
    /// How many links resolve only from the skill's folder.
    pub from_skill: usize,
    /// The stretches in which a sample may have spilled out of its fence.
    pub tangles: &'a [Span],
    is_lesson: OnceCell<bool>,
    named_skills: OnceCell<Vec<&'a Skill>>,
    pub output_names: OnceCell<FxHashSet<&'a str>>,
}

impl Graph<'_> {
    /// What the page is as far as its links go. A template's are written for the place that it is
    /// copied to, however deep in the skill it lies and whatever it is called.
    pub(super) fn linking_page(&self, file: &File) -> Page {
        let skill = self.library.skill_of(file).filter(|_| file.kind == Kind::Bundled);
        let Some(inside) = skill.and_then(|skill| paths::below(&file.path, &skill.folder)) else {
            return if self.is_torn_out(file) { Page::Foreign } else { file.page() };
        };
        if inside.split('/').any(is_sample_folder) || english::is_form(&file.doc) {
            Page::Sample
        } else if inside.starts_with('.') {
            // Tools keep their working papers in hidden folders.
            Page::Record
        } else if self.is_torn_out(file) {
            Page::Foreign
        } else {
            file.page()
        }
    }

    pub fn dead_links<'a>(&'a self, file: &'a File) -> Vec<Dead<'a>> {
        let dead = self.claims(file).iter().filter(|link| !link.exists);
        let dead = dead
            .filter(|link| link.form.is_link() || super::plain::shape(self, file, link).is_some());
        let dead: Vec<_> =
            dead.map(|link| (link, english::usage(&file.doc, &link.whole(file)))).collect();
        if dead.is_empty() {
            return Vec::new();
        }
        let context = Context::new(self, file, &dead);
        let judge = |(link, usage): (&'a LinkMention, Usage)| {
            let (certainty, repair) = match link.form.is_link() {
                true => super::clicked::judge(&context, link, usage)?,
                false => super::plain::judge(&context, link, usage)?,
            };
            Some(Dead { link, certainty, repair })
        };
        dead.into_iter().filter_map(judge).collect()
    }
}

impl<'a> Context<'a> {
    fn new(graph: &'a Graph<'a>, file: &'a File, dead: &[(&LinkMention, Usage)]) -> Self {
        let library = graph.library;
        let named = |usages: &[Usage]| {
            let found =
                dead.iter().filter(|(link, usage)| !link.form.is_link() && usages.contains(usage));
            found.map(|(link, _)| paths::name(file.doc.slice(&link.span))).collect()
        };
        let bundled = graph.claims(file).iter().filter(|link| {
            !link.form.is_link()
                && super::plain::shape(graph, file, link).is_some_and(|shape| shape.is_bundled())
        });
        let bundled: FxHashSet<_> =
            bundled.map(|link| (file.doc.slice(&link.span), link.exists)).collect();
        let is_from_skill = |link: &LinkMention| {
            link.form.is_link() && super::clicked::resolves_from_skill(library, file, link)
        };
        Self {
            graph,
            file,
            page: graph.linking_page(file),
            aliases: graph.link_index().aliases(library, &file.path),
            disowned: named(&[Usage::Made, Usage::Theirs]),
            shipped: named(&[Usage::Shipped]),

            is_mostly_dead: bundled.iter().filter(|(_, exists)| !exists).count() * 2
                > bundled.len(),
            from_skill: dead.iter().filter(|(link, _)| is_from_skill(link)).count(),
            tangles: library.summary(file).tangles(file),
            is_lesson: OnceCell::new(),
            named_skills: OnceCell::new(),
            output_names: OnceCell::new(),
        }
    }

    /// Whether `path` resolves where a symbolic link shows the file.
    pub fn resolves_from_alias(&self, path: &str) -> bool {
        let mut targets =
            self.aliases.iter().filter_map(|alias| paths::join(paths::parent(alias), path));
        targets.any(|target| self.graph.library.listing.exists(&target))
    }

    /// Whether the file teaches how to write skills or plugins, and so shows the reader's own paths.
    pub fn is_lesson(&self) -> bool {
        let skill = self.graph.library.skill_of(self.file);
        *self.is_lesson.get_or_init(|| {
            english::is_lesson(paths::name(&self.file.path))
                || skill.is_some_and(|skill| {
                    english::is_lesson(&skill.id)
                        || english::speaks_of_skill_files(&self.file.doc.text)
                })
        })
    }

    /// The skills whose names the file holds.
    pub fn named_skills(&self) -> &[&'a Skill] {
        self.named_skills.get_or_init(|| self.graph.skills_in(&self.file.doc.text))
    }

    /// After a tangle of fences, only what has a proven repair is surely no part of a sample.
    pub fn may_have_spilled(&self, link: &LinkMention, repair: Option<&Repair>) -> bool {
        let earlier =
            &self.tangles[..self.tangles.partition_point(|it| it.start < link.span.start)];
        earlier.last().is_some_and(|tangle| {
            repair.is_none_or(|it| !it.is_proven) || link.span.start < tangle.end
        })
    }
}
