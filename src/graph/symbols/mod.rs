//! What a library declares: skills, plugins, phases and contracts.

mod components;
mod contracts;
mod conventions;
mod load;
mod phases;
pub mod plugins;
pub mod registry;
mod requirements;
mod skill;
mod taxonomy;

use std::sync::Arc;

use rayon::prelude::*;
use rustc_hash::FxHashMap;

pub use crate::summary::phases::{
    SkillNumber, integer, phase_folder, phase_label, prefixed_folder,
};
pub use components::{Noun, Symbol, SymbolId};
pub use contracts::Contract;
pub use phases::{Phase, Phases};
pub use plugins::Plugin;
pub use requirements::{Clause, Information, Requirements};
pub use skill::{Placement, Skill, Source, fact};

use crate::paths;
use crate::summary::Summary;
use crate::syntax::Document;
pub use crate::workspace::config::Role;
use crate::workspace::{File, FileId, Kind, Workspace};

/// A workspace and everything that it declares, as plain values.
pub struct Library {
    workspace: Workspace,
    /// One for each file.
    summaries: Vec<Arc<Summary>>,
    /// In order of path.
    pub skills: Vec<Skill>,
    pub plugins: Vec<Plugin>,
    pub phases: Phases,
    pub contracts: Vec<Contract>,
    /// Skills, agents and commands in order of path, each once however many copies it has; then plugins.
    pub symbols: Vec<Symbol>,
    index: components::Index,
    by_name: FxHashMap<String, Vec<usize>>,
    plugin_by_folder: FxHashMap<String, usize>,
}

impl std::ops::Deref for Library {
    type Target = Workspace;

    fn deref(&self) -> &Workspace {
        &self.workspace
    }
}

impl Library {
    /// The innermost skill whose folder holds `path`, which need not exist.
    pub fn skill_holding(&self, path: &str) -> Option<&Skill> {
        paths::ancestors(path).find_map(|folder| {
            let file = self.file_at(&paths::join(folder, "SKILL.md")?)?;
            self.skill_of(file).filter(|skill| skill.file == file.id)
        })
    }

    pub fn summary(&self, file: &File) -> &Summary {
        &self.summaries[file.id.0]
    }

    /// Frees the details of a file's summary, unless another library has the same file.
    pub fn release_summary(&mut self, file: FileId) {
        Arc::get_mut(&mut self.summaries[file.0]).into_iter().for_each(Summary::release);
    }

    /// The same for its Markdown structure.
    pub fn release_structure(&mut self, file: FileId) {
        let doc = Arc::get_mut(&mut self.workspace.files[file.0].doc);
        doc.into_iter().for_each(Document::release);
    }

    /// The skill that `file` is, or is bundled with.
    pub fn skill_of(&self, file: &File) -> Option<&Skill> {
        file.skill.map(|index| &self.skills[index])
    }

    /// The skills whose folder or `name` is `name`.
    pub fn skills_named(&self, name: &str) -> impl Iterator<Item = &Skill> {
        self.by_name.get(name).into_iter().flatten().map(|&index| &self.skills[index])
    }

    pub fn declares_contracts(&self, file: &File) -> bool {
        self.contracts.iter().any(|contract| contract.file == file.id)
    }

    pub fn skills_in(&self, phase: i32) -> impl Iterator<Item = &Skill> {
        self.skills.iter().filter(move |skill| skill.phase_number() == Some(phase))
    }

    /// The innermost plugin that holds `path`.
    pub fn plugin_of(&self, path: &str) -> Option<&Plugin> {
        self.plugins.first()?;
        let mut folders = std::iter::once(path).chain(paths::ancestors(path));
        folders.find_map(|folder| Some(&self.plugins[*self.plugin_by_folder.get(folder)?]))
    }

    pub fn new(workspace: Workspace) -> Self {
        let Workspace { root, config, listing, files, .. } = &workspace;
        let root_name = root.file_name().unwrap_or_default().to_string_lossy();
        let mains: Vec<&File> = files.iter().filter(|file| file.kind == Kind::Skill).collect();
        let mut skills: Vec<Skill> =
            mains.par_iter().map(|file| Skill::read(file, &root_name, files, config)).collect();
        conventions::adopt(&mut skills, files);
        let phases = Phases::read(&mut skills, files, config);
        let contracts = contracts::read(files, config);
        let plugins = plugins::read(files, listing);
        let mut by_name: FxHashMap<String, Vec<usize>> = FxHashMap::default();
        for (index, skill) in skills.iter().enumerate() {
            for name in std::iter::once(&skill.id)
                .chain(skill.name.iter().filter(|name| **name != skill.id))
            {
                by_name.entry(name.clone()).or_insert_with(|| Vec::with_capacity(1)).push(index);
            }
        }
        let summaries = files.iter().map(|_| Arc::default()).collect();
        let plugin_by_folder =
            plugins.iter().map(|plugin| plugin.folder.clone()).zip(0..).collect();
        let (symbols, index) = Default::default();
        let mut library = Self {
            workspace,
            summaries,
            skills,
            plugins,
            phases,
            contracts,
            symbols,
            index,
            by_name,
            plugin_by_folder,
        };
        (library.symbols, library.index) = components::read(&library);
        library
    }
}
