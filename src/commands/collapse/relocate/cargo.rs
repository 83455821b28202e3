//! The files that come along.

use std::collections::BTreeMap;

use super::scripts::{self, Mover};
use super::{Cargo, Home, Place, Relocation, within};
use crate::error::Result;
use crate::graph::Skill;
use crate::paths;
use crate::workspace::bundle::Piece;

impl Relocation<'_> {
    /// Takes along the files of `skill`. The text of a merged one is its caller's to write.
    pub fn bring_skill(&mut self, skill: &Skill, home: &Home) {
        self.taken.insert(within(&skill.folder, "SKILL.md"));
        self.bring(&skill.folder, &home.at(home.own_folder()));
    }

    pub fn has_files(&self, skill: &Skill) -> bool {
        self.layout.shelf.at(&skill.folder).nth(1).is_some()
    }

    /// Takes along the file or folder at `from`, without any other skill that lies inside it.
    pub(super) fn bring(&mut self, from: &str, to: &Place) {
        if !self.asked.insert((from.to_owned(), to.path.clone())) {
            return;
        }
        let (library, shelf) = (self.graph.library, &self.layout.shelf);
        let owner = |path: &str| library.skill_holding(path).map(|skill| skill.file);
        let own = owner(&within(from, "SKILL.md"));
        let behind_link = shelf.at(from).next().is_none() && shelf.reaches(from);
        for path in shelf.at(from).chain(behind_link.then_some(from)) {
            if (path == from || owner(path) == own) && self.is_cargo(path, from) {
                let to = to.with(within(&to.path, paths::below(path, from).unwrap_or_default()));
                self.pending.entry(to.path.clone()).or_insert(Cargo { from: path.to_owned(), to });
            }
        }
    }

    /// As [`Self::bring`], but a script brings its folder, since it may import from there.
    pub(super) fn bring_with_neighbours(&mut self, from: &str, to: &Place) {
        let folder = paths::parent(from);
        let is_own_folder = paths::name(folder) == paths::name(paths::parent(&to.path));
        if scripts::is_script(from) && is_own_folder && !self.holds_skills(folder) {
            self.bring(folder, &to.with(paths::parent(&to.path).into()));
        }
        self.bring(from, to);
    }

    pub(super) fn holds_skills(&self, folder: &str) -> bool {
        let start = if folder.is_empty() { String::new() } else { format!("{folder}/") };
        let files = &self.graph.library.files;
        let later = &files[files.partition_point(|file| file.path < start)..];
        let mut below = later.iter().take_while(|file| file.path.starts_with(&start));
        below.any(|file| paths::name(&file.path) == "SKILL.md")
    }

    /// The files that were brought to a place that is `wanted`, and those that they refer to in
    /// turn, in order. Also whether any was not wanted.
    pub fn finish(&mut self, wanted: impl Fn(&Place) -> bool) -> Result<(Vec<Piece>, bool)> {
        let (library, shelf, mover) = (self.graph.library, &self.layout.shelf, Mover::new(self));
        let (mut files, mut is_partial) = (BTreeMap::new(), false);
        while let Some((path, Cargo { from, to })) = self.pending.pop_first() {
            is_partial |= !wanted(&to);
            if files.contains_key(&path) || !wanted(&to) {
                continue;
            }
            let source = library.file_at(&from);
            let pieces = match source.filter(|it| it.is_markdown() && it.unreadable.is_none()) {
                Some(file) => {
                    let rewrites = self.rewrites(file, &to);
                    vec![Piece::new(path, self.text(&rewrites, &(0..file.doc.text.len())))]
                }
                None => {
                    // A link to a merged skill would bring it back.
                    let is_merged = |real: &str| self.home_of(real).is_some_and(Home::is_merged);
                    let is_inner = is_merged(&from);
                    let mut pieces =
                        shelf.copy_if(&from, &path, |it| is_inner || !is_merged(it))?;
                    if let [piece] = &mut pieces[..] {
                        self.settle_script(&mover, &from, &to, piece)?;
                    }
                    pieces
                }
            };
            self.taken.extend(shelf.resolve(&from).into_iter().chain([from]));
            files.extend(pieces.into_iter().map(|piece| (piece.path.clone(), piece)));
        }
        Ok((files.into_values().collect(), is_partial))
    }

    fn home_of(&self, path: &str) -> Option<&Home> {
        self.home(self.graph.library.skill_holding(path)?)
    }

    /// Whether `path` goes along with the folder `from`.
    fn is_cargo(&self, path: &str, from: &str) -> bool {
        let Some(skill) = self.graph.library.skill_holding(path) else { return true };
        let rest = paths::below(path, &skill.folder).unwrap_or_default();
        let is_plugin = self.layout.unit_of(&skill.folder).is_some_and(|(_, rest)| rest.is_empty());
        let is_merged = self.home(skill).is_some_and(Home::is_merged);
        !(is_merged && (rest == "SKILL.md" || rest.starts_with(".claude-plugin/")))
            && (path == from || !is_plugin || self.layout.ships(path))
    }
}
