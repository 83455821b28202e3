//! Moves text to a new tree: references follow what they name, and the files they name come along.

mod links;
mod names;

use std::collections::{BTreeMap, BTreeSet};

pub use names::reference;

use crate::change::splice;
use crate::error::Result;
use crate::graph::links::extension;
use crate::graph::{Graph, Skill};
use crate::paths;
use crate::syntax::Span;
use crate::wording::is_any;
use crate::workspace::File;
use crate::workspace::bundle::{Content, Piece, Shelf};

const SCRIPTS: &[&str] = &["py", "sh", "js", "mjs", "cjs", "ts", "rb", "ps1"];

pub struct Relocation<'a> {
    graph: &'a Graph<'a>,
    shelf: Shelf,
    /// By the skill's present folder. A skill that is not here stays behind.
    homes: BTreeMap<&'a str, Home>,
    layout: Layout<'a>,
    /// The files to copy, by their new path.
    pending: BTreeMap<String, Cargo>,
    /// What had to be left out.
    notes: BTreeSet<String>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Layout<'a> {
    /// A folder of skills, each holding everything that it refers to.
    Skills,
    /// The plugin of this name, where files outside the skills keep their place.
    Plugin(&'a str),
}

/// The new folder of a skill.
#[derive(Clone)]
pub struct Home {
    pub folder: String,
    /// What the skill is called there, if it is merged with others.
    pub sub_objective: Option<String>,
}

/// Where a text is going.
#[derive(Clone)]
pub struct Place {
    /// The folder of the skill that it belongs to there.
    pub home: String,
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
    pub fn new(
        graph: &'a Graph<'a>,
        homes: impl IntoIterator<Item = (&'a Skill, Home)>,
        layout: Layout<'a>,
    ) -> Self {
        let homes = homes.into_iter().map(|(skill, home)| (skill.folder.as_str(), home)).collect();
        let shelf = Shelf::new(graph.library);
        Self { graph, shelf, homes, layout, pending: BTreeMap::new(), notes: BTreeSet::new() }
    }

    pub fn home(&self, skill: &Skill) -> Option<&Home> {
        self.homes.get(skill.folder.as_str())
    }

    pub fn rewrites<'f>(&self, file: &'f File, to: &Place) -> Rewrites<'f> {
        let mut edits = self.link_edits(file, to);
        edits.extend(self.name_edits(file, to));
        edits.sort_by_key(|edit| edit.span.start);
        let mut reached = 0;
        edits.retain(|edit| {
            let is_clear = edit.span.start >= reached;
            reached = if is_clear { edit.span.end } else { reached };
            is_clear
        });
        Rewrites { file, edits }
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

    /// Takes along the file or folder at `from`, without any other skill that lies inside it.
    pub fn bring(&mut self, from: &str, to: &Place) {
        let library = self.graph.library;
        let owner = |path: &str| library.skill_holding(path).map(|skill| skill.file);
        let own = owner(&format!("{from}/SKILL.md"));
        let behind_link =
            Some(from).filter(|it| self.shelf.at(it).next().is_none() && self.shelf.reaches(it));
        let files = self.shelf.at(from).chain(behind_link);
        for path in files.filter(|path| path == &from || owner(path) == own) {
            let rest = paths::below(path, from).and_then(|rest| paths::join(&to.path, rest));
            let to = Place { home: to.home.clone(), path: rest.unwrap_or_default() };
            self.pending.entry(to.path.clone()).or_insert(Cargo { from: path.to_owned(), to });
        }
    }

    /// As [`Self::bring`], but a skill's script brings its folder, since it may import from there.
    pub fn bring_with_neighbours(&mut self, from: &str, to: &Place) {
        let folder = paths::parent(from);
        let is_script = extension(from).is_some_and(|extension| is_any(extension, SCRIPTS));
        let owner = self.graph.library.skill_holding(from);
        if is_script && owner.is_some_and(|skill| skill.folder != folder) {
            self.bring(
                folder,
                &Place { home: to.home.clone(), path: paths::parent(&to.path).into() },
            );
        } else {
            self.bring(from, to);
        }
    }

    pub fn can_bring(&self, path: &str) -> bool {
        self.shelf.reaches(path)
    }

    /// Every file that was brought, and those that they refer to in turn, and notes on what was not.
    pub fn finish(mut self) -> Result<(Vec<Piece>, Vec<String>)> {
        let (mut files, mut done) = (Vec::new(), BTreeSet::new());
        while let Some((path, Cargo { from, to })) = self.pending.pop_first() {
            if !done.insert(path) {
                continue;
            }
            let mut copies = self.shelf.copy(&from, &to.path)?;
            let source = self.graph.library.file_at(&from);
            let source = source.filter(|file| file.is_markdown() && file.unreadable.is_none());
            if let (Some(file), [copy]) = (source, &mut copies[..]) {
                let rewrites = self.rewrites(file, &to);
                copy.content =
                    Content::Held(self.text(&rewrites, &(0..file.doc.text.len())).into());
            }
            files.append(&mut copies);
        }
        files.sort_by(|a, b| a.path.cmp(&b.path));
        Ok((files, self.notes.into_iter().collect()))
    }
}

impl Home {
    pub fn is_merged(&self) -> bool {
        self.sub_objective.is_some()
    }

    pub fn name(&self) -> &str {
        paths::name(&self.folder)
    }
}

impl Place {
    /// The SKILL.md in `home`.
    pub fn skill_file(home: &str) -> Self {
        Self { home: home.to_owned(), path: format!("{home}/SKILL.md") }
    }

    pub fn folder(home: &str) -> Self {
        Self { home: home.to_owned(), path: home.to_owned() }
    }
}

impl Edit {
    fn new(span: Span, text: impl Into<String>) -> Self {
        Self { span, text: text.into(), brings: None, note: None }
    }
}
