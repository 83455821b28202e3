//! Discovery, configuration and facts. The only reader of a library's files and git history.
//! Knows no rule.

pub mod bundle;
pub mod config;
mod contracts;
mod conventions;
pub mod history;
mod kind;
mod listing;
mod load;
mod numbering;
mod phases;
pub mod plugins;
pub mod registry;
mod requirements;
mod root;
mod skill;
mod taxonomy;
mod tree;
mod walk;

use std::path::PathBuf;
use std::sync::Arc;

use rayon::prelude::*;
use rustc_hash::FxHashMap;

pub use config::Config;
pub use contracts::Contract;
pub use kind::Kind;
pub use listing::{Entry, Listing};
pub use numbering::{SkillNumber, integer, phase_folder, phase_label, prefixed_folder};
pub use phases::{Phase, Phases};
pub use plugins::Plugin;
pub use requirements::{Information, Requirements};
pub use root::{CONFIG_FILE, find_root};
pub use skill::{Role, Skill, Source, fact};
pub use walk::foreign_folders;

use crate::document::{Document, Span};
use crate::paths;

/// Everything a library declares, as plain values.
pub struct Library {
    /// Canonical.
    pub root: PathBuf,
    pub config: Arc<Config>,
    /// Every path below the root, read or not.
    pub listing: Arc<Listing>,
    /// The Markdown, manifests and configuration, in order of path.
    pub files: Vec<File>,
    /// In order of path.
    pub skills: Vec<Skill>,
    pub plugins: Vec<Plugin>,
    pub phases: Phases,
    pub contracts: Vec<Contract>,
    /// Present with `--since`.
    pub history: Option<Arc<history::History>>,
    by_name: FxHashMap<String, Vec<usize>>,
}

/// An index into [`Library::files`].
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct FileId(pub usize);

#[derive(Debug)]
pub struct File {
    pub id: FileId,
    pub path: String,
    /// For an unreadable file: the text before the first bad byte, or nothing.
    pub doc: Arc<Document>,
    pub unreadable: Option<Unreadable>,
    pub kind: Kind,
    /// Changelogs and the like, which rightly speak of the past.
    pub is_history: bool,
    /// The index of the skill whose folder holds it.
    pub skill: Option<usize>,
}

/// Why a file or folder was not read.
#[derive(Debug, Clone)]
pub enum Unreadable {
    NotUtf8,
    TooLarge { limit: u64 },
    TooDeep,
    CarriageReturns,
    LeadsOutside,
    Io(String),
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Location {
    pub file: FileId,
    pub span: Span,
}

/// A file as it was read, before anything is known about it.
#[derive(Clone)]
struct Loaded {
    path: String,
    doc: Arc<Document>,
    unreadable: Option<Unreadable>,
}

impl File {
    pub fn at(&self, span: Span) -> Location {
        Location { file: self.id, span }
    }

    /// Whether this is Markdown whose claims the rules check.
    pub fn is_checked_markdown(&self) -> bool {
        self.unreadable.is_none()
            && matches!(
                self.kind,
                Kind::Skill | Kind::Bundled | Kind::Command | Kind::Agent | Kind::Document
            )
    }

    /// Whether this is checked Markdown that speaks of the library as it is now.
    pub fn is_current_markdown(&self) -> bool {
        self.is_checked_markdown() && !self.is_history
    }
}

impl Library {
    pub fn file(&self, id: FileId) -> &File {
        &self.files[id.0]
    }

    pub fn file_at(&self, path: &str) -> Option<&File> {
        self.files
            .binary_search_by(|file| file.path.as_str().cmp(path))
            .ok()
            .map(|index| &self.files[index])
    }

    /// The skill that `file` is, or is bundled with.
    pub fn skill_of(&self, file: &File) -> Option<&Skill> {
        file.skill.map(|index| &self.skills[index])
    }

    /// The skills whose folder or `name` is `name`.
    pub fn skills_named(&self, name: &str) -> impl Iterator<Item = &Skill> {
        self.by_name.get(name).into_iter().flatten().map(|&index| &self.skills[index])
    }

    pub fn skills_in(&self, phase: i32) -> impl Iterator<Item = &Skill> {
        self.skills.iter().filter(move |skill| skill.phase_number() == Some(phase))
    }

    /// The folders that could not be listed, each with the cause.
    pub fn unlisted_folders(&self) -> impl Iterator<Item = (&str, &str)> {
        self.files.iter().filter_map(|file| match &file.unreadable {
            Some(Unreadable::Io(cause)) if self.listing.get(&file.path) == Some(Entry::Folder) => {
                Some((file.path.as_str(), cause.as_str()))
            }
            _ => None,
        })
    }

    /// The innermost plugin that holds `path`.
    pub fn plugin_of(&self, path: &str) -> Option<&Plugin> {
        self.plugins
            .iter()
            .filter(|plugin| paths::below(path, &plugin.folder).is_some())
            .max_by_key(|plugin| plugin.folder.len())
    }

    fn build(
        root: PathBuf,
        config: Arc<Config>,
        listing: Arc<Listing>,
        mut loaded: Vec<Loaded>,
    ) -> Self {
        loaded.par_sort_unstable_by(|a, b| a.path.cmp(&b.path));
        let files = kind::classify(loaded, &config, &listing);
        let root_name = root.file_name().unwrap_or_default().to_string_lossy();
        let mut skills: Vec<Skill> = files
            .par_iter()
            .filter(|file| file.kind == Kind::Skill)
            .map(|file| Skill::read(file, &root_name, &files, &config))
            .collect();
        conventions::adopt(&mut skills, &files);
        let phases = Phases::read(&mut skills, &files, &config);
        let contracts = contracts::read(&files, &config);
        let plugins = plugins::read(&files, &listing);
        let mut by_name: FxHashMap<String, Vec<usize>> = FxHashMap::default();
        for (index, skill) in skills.iter().enumerate() {
            for name in std::iter::once(&skill.id)
                .chain(skill.name.iter().filter(|name| **name != skill.id))
            {
                by_name.entry(name.clone()).or_default().push(index);
            }
        }
        Self {
            root,
            config,
            listing,
            files,
            skills,
            plugins,
            phases,
            contracts,
            history: None,
            by_name,
        }
    }
}
