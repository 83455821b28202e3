//! The files that can hold a step: one that a citation names, and the other parts of a procedure.

use super::{Noun, StepId};
use crate::graph::Graph;
use crate::paths;
use crate::workspace::{File, Kind};

/// How many neighbouring pages are searched for the rest of a procedure.
const MOST_PARTS: usize = 200;

impl<'a> Graph<'a> {
    /// The file that a path or a name means, as seen from `file`. A plain word names none unless it
    /// is marked as a name.
    pub(super) fn step_owner(
        &self,
        file: &File,
        written: &str,
        is_marked: bool,
    ) -> Option<&'a File> {
        let (library, written) = (self.library, written.split(['#', ' ']).next()?);
        if written.ends_with(".md") {
            let path = written.rsplit('}').next()?.trim_start_matches('/');
            let mut folders = paths::ancestors(&file.path).chain([""]);
            return (folders.find_map(|folder| library.file_at(&paths::join(folder, path)?)))
                .or_else(|| self.parts(file).find(|part| paths::name(&part.path) == path));
        }
        let name = written.rsplit([':', '/']).next().filter(|it| is_marked || it.contains('-'))?;
        let named = library.symbols_named(name).iter().flat_map(|id| &library.symbol(*id).sites);
        let nearness = |other: &&File| {
            let shared = other.path.split('/').zip(file.path.split('/'));
            (shared.take_while(|(a, b)| a == b).count(), !self.outline(other).sequences.is_empty())
        };
        named
            .take(MOST_PARTS)
            .map(|id| library.file(*id))
            .filter(|it| it.is_markdown())
            .max_by_key(nearness)
    }

    /// The other pages of the skill that `file` belongs to, or else of its folder.
    pub fn parts(&self, file: &File) -> impl Iterator<Item = &'a File> + use<'a> {
        let (library, id) = (self.library, file.id);
        let folder =
            library.skill_of(file).map_or(paths::parent(&file.path), |skill| &skill.folder);
        let prefix = if folder.is_empty() { String::new() } else { format!("{folder}/") };
        let start = library.files.partition_point(|other| other.path < prefix);
        let inside =
            library.files[start..].iter().take_while(move |it| it.path.starts_with(&prefix));
        inside.take(MOST_PARTS).filter(move |other| other.id != id && other.is_markdown())
    }

    /// This step in another part, in a sequence that is the skill's own or is not whole by itself.
    pub(super) fn in_another_part(&self, file: &File, noun: Noun, number: u32) -> Option<StepId> {
        self.parts(file).find_map(|part| {
            let mut alike =
                self.sequences(part).filter(|(_, sequence)| sequence.noun == Some(noun));
            alike.find_map(|(id, sequence)| {
                let index = sequence.steps.iter().position(|step| step.has(number))?;
                let is_fragment = sequence.steps.len() < 2.max(sequence.last().last() as usize);
                (is_fragment || part.kind == Kind::Skill && part.skill == file.skill)
                    .then_some(id.step(index))
            })
        })
    }
}
