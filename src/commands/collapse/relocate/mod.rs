//! Moves text into a package's tree: references follow what they name, and the files they name come
//! along. New paths start from the package's root.

mod cargo;
mod layout;
mod links;
mod names;
mod scripts;
mod whole;

use std::collections::{BTreeMap, BTreeSet};

pub use layout::{Layout, Unit, within};
pub use names::reference;

use crate::change::splice;
use crate::graph::{Graph, Skill};
use crate::paths;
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

#[derive(Clone)]
struct Cargo {
    from: String,
    to: Place,
}

/// The rewritten references of one file, in order and without overlaps.
pub struct Rewrites<'a> {
    file: &'a File,
    edits: Vec<Edit>,
}

struct Edit {
    span: Span,
    text: String,
    brings: Option<Cargo>,
    /// What the user should be told if this edit is used.
    note: Option<String>,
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

    pub fn rewrites<'f>(&self, file: &'f File, to: &Place) -> Rewrites<'f> {
        let mut edits = self.link_edits(file, to);
        edits.extend(self.name_edits(file, to));
        Rewrites::new(file, edits)
    }

    /// A part of a file as it reads in its new place. What it refers to will come along.
    pub fn text(&mut self, rewrites: &Rewrites, span: &Span) -> String {
        let first = rewrites.edits.partition_point(|edit| edit.span.start < span.start);
        let within = || rewrites.edits[first..].iter().take_while(|edit| edit.span.end <= span.end);
        for cargo in within().filter_map(|edit| edit.brings.as_ref()) {
            self.bring_with_neighbours(&cargo.from, &cargo.to);
        }
        self.notes.extend(within().filter_map(|edit| edit.note.clone()));
        let shifted = |edit: &Edit| edit.span.start - span.start..edit.span.end - span.start;
        splice(rewrites.file.doc.slice(span), within().map(|edit| (shifted(edit), &*edit.text)))
    }
}

impl<'a> Rewrites<'a> {
    fn new(file: &'a File, mut edits: Vec<Edit>) -> Self {
        edits.sort_by_key(|edit| edit.span.start);
        let mut reached = 0;
        edits.retain(|edit| {
            let is_clear = edit.span.start >= reached;
            reached = if is_clear { edit.span.end } else { reached };
            is_clear
        });
        Self { file, edits }
    }

    /// Also takes `spans` out of the text.
    pub fn without(self, spans: impl IntoIterator<Item = Span>) -> Self {
        let cuts = spans.into_iter().map(|span| Edit::new(span, ""));
        Self::new(self.file, cuts.chain(self.edits).collect())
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

impl Edit {
    fn new(span: Span, text: impl Into<String>) -> Self {
        Self { span, text: text.into(), brings: None, note: None }
    }
}
