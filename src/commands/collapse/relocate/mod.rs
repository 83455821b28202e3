//! Moves text into a package's tree: references follow what they name, and the files they name come
//! along. This decides where things go, and `refactor` respells the references. New paths
//! start from the package's root.

mod cargo;
mod layout;
mod links;
mod names;
mod scripts;
mod whole;

use std::cell::RefCell;
use std::collections::{BTreeMap, BTreeSet};

pub use layout::{Layout, Unit, within};
pub use names::reference;

use crate::graph::links::LinkMention;
use crate::graph::names::Reference;
use crate::graph::{Graph, Skill};
use crate::paths;
use crate::refactor::{Draft, Edit, Fates, Route, Source, follow_own_anchors, respell};
use crate::syntax::Span;
use crate::workspace::File;

pub struct Relocation<'a> {
    graph: &'a Graph<'a>,
    layout: &'a Layout<'a>,
    /// By the skill's present folder. A skill that is not here is left out.
    homes: BTreeMap<&'a str, Home>,
    /// The files to copy, by their new path.
    pending: BTreeMap<String, Cargo>,
    /// Each source and destination that has been asked for.
    asked: BTreeSet<(String, String)>,
    /// The sources that are in the output in some form.
    taken: BTreeSet<String>,
    /// Whether any skill or plugin has another name afterwards.
    renames: bool,
    /// What the user should be told.
    pub notes: BTreeSet<String>,
}

/// The new place of a skill.
#[derive(Clone)]
pub struct Home {
    pub plugin: String,
    pub folder: String,
    pub merged: Option<Merged>,
    /// Whether collapse writes the folder, which then holds what it refers to outside any plugin.
    pub is_collapsed: bool,
}

/// What is left of a skill inside the one that it is merged into.
#[derive(Clone)]
pub struct Merged {
    pub title: String,
    /// The folder of its files, and the page that holds its text.
    pub folder: String,
    pub page: String,
}

/// Where a text is going.
#[derive(Clone)]
pub struct Place {
    pub plugin: String,
    /// The folder of the skill that it belongs to there, or nothing.
    pub home: String,
    pub is_collapsed: bool,
    pub path: String,
}

struct Cargo {
    from: String,
    to: Place,
}

/// The rewritten references of one file.
pub struct Rewrites {
    draft: Draft,
    /// What follows from each link if it is used, by its offset and in order.
    sequels: Vec<(usize, Sequel)>,
}

enum Sequel {
    Brings(Cargo),
    /// What the user should be told.
    Note(String),
}

/// The fates of what one file refers to, as seen from its new place.
struct View<'a> {
    relocation: &'a Relocation<'a>,
    file: &'a File,
    to: &'a Place,
    sequels: RefCell<Vec<(usize, Sequel)>>,
}

impl<'a> Relocation<'a> {
    /// `moved` are the skills that collapse gives a new home.
    pub fn new(
        graph: &'a Graph<'a>,
        layout: &'a Layout<'a>,
        moved: impl IntoIterator<Item = (&'a Skill, Home)>,
    ) -> Self {
        let others = graph.library.skills.iter().filter_map(|it| Some((it, layout.home(it)?)));
        let homes = others.chain(moved).map(|(skill, home)| (&*skill.folder, home));
        let mut relocation = Self {
            graph,
            layout,
            homes: BTreeMap::new(),
            pending: BTreeMap::new(),
            asked: BTreeSet::new(),
            taken: BTreeSet::new(),
            renames: layout.renames(),
            notes: BTreeSet::new(),
        };
        relocation.homes.extend(homes);
        relocation.renames |= relocation.homes.values().any(Home::is_merged);
        relocation
    }

    pub fn home(&self, skill: &Skill) -> Option<&Home> {
        self.homes.get(skill.folder.as_str())
    }

    pub fn rewrites(&self, file: &File, to: &Place) -> Rewrites {
        let view = View { relocation: self, file, to, sequels: RefCell::default() };
        let names = if self.renames { self.graph.names(file) } else { &[] };
        let (path, new_path, links) = (&file.path, to.path.clone(), self.graph.links(file));
        let source = Source { path, new_path, doc: &file.doc, file: Some(file), links, names };
        let mut edits = respell(self.graph, &source, &view);
        edits.extend(links.iter().filter_map(|link| self.rootless(file, link, to)));
        edits.extend(self.fact_edits(file, to));
        edits.retain(|edit| edit.is_made);
        let mut sequels = view.sequels.into_inner();
        sequels.sort_by_key(|(offset, _)| *offset);
        let mut draft = Draft::new(path, &file.doc, edits);
        follow_own_anchors(&mut draft, links);
        Rewrites { draft, sequels }
    }

    /// A part of a file as it reads in its new place. What it refers to will come along.
    pub fn text(&mut self, rewrites: &Rewrites, span: &Span) -> String {
        let later = &rewrites.sequels[rewrites.sequels.partition_point(|it| it.0 < span.start)..];
        for (_, sequel) in later.iter().take_while(|(offset, _)| *offset < span.end) {
            match sequel {
                Sequel::Brings(cargo) => self.bring_with_neighbours(&cargo.from, &cargo.to),
                Sequel::Note(note) => drop(self.notes.insert(note.clone())),
            }
        }
        rewrites.draft.part(span)
    }
}

impl Fates for View<'_> {
    /// No folder keeps its place under another name.
    fn destination(&self, path: &str) -> String {
        path.to_owned()
    }

    fn route(&self, _: &Source, link: &LinkMention) -> Route {
        let (route, sequel) = self.relocation.route(self.file, link, self.to);
        self.sequels.borrow_mut().extend(sequel.map(|sequel| (link.span.start, sequel)));
        if self.file.doc.slice(&link.span).starts_with('/') && !matches!(route, Route::Gone) {
            return Route::Stays;
        }
        route
    }

    fn name(&self, _: &Source, reference: &Reference) -> Option<Edit> {
        self.relocation.rename(self.file, reference, self.to)
    }
}

impl Rewrites {
    /// Also takes `spans` out of the text.
    pub fn without(mut self, spans: impl IntoIterator<Item = Span>) -> Self {
        self.draft.add(spans.into_iter().map(|span| Edit::sure(span, "")));
        self
    }
}

impl Home {
    pub fn whole(plugin: &str, folder: String) -> Self {
        Self { plugin: plugin.to_owned(), folder, merged: None, is_collapsed: false }
    }

    pub fn is_merged(&self) -> bool {
        self.merged.is_some()
    }

    pub fn name(&self) -> &str {
        paths::name(&self.folder)
    }

    /// The folder that holds what the skill's own folder held.
    pub fn own_folder(&self) -> &str {
        self.merged.as_ref().map_or(&self.folder, |merged| &merged.folder)
    }

    /// The place of `path`, which lies in this home.
    pub fn at(&self, path: &str) -> Place {
        let (plugin, home) = (self.plugin.clone(), self.folder.clone());
        Place { plugin, home, is_collapsed: self.is_collapsed, path: path.to_owned() }
    }

    pub fn skill_file(&self) -> Place {
        self.at(&within(&self.folder, "SKILL.md"))
    }
}

impl Place {
    /// A place outside any skill.
    fn in_plugin(plugin: &str, path: String) -> Self {
        Self { plugin: plugin.to_owned(), home: String::new(), is_collapsed: false, path }
    }

    fn with(&self, path: String) -> Self {
        Self { path, ..self.clone() }
    }
}
