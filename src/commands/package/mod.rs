//! Writes a marketplace repository that holds the library as one plugin, or as the several that it is.

mod additions;
mod archive;
mod identity;
mod leftovers;
mod manifests;
mod polish;
mod readme;
mod record;
mod soundness;

use std::collections::BTreeMap;
use std::path::PathBuf;

pub use leftovers::leftovers;

use crate::change::ChangeSet;
use crate::commands::collapse::output::Output;
use crate::commands::collapse::relocate::Layout;
use crate::commands::collapse::{self, Ledger};
use crate::error::{Error, Result};
use crate::graph::Library;
use crate::paths;
use crate::wording::list;
use crate::workspace::bundle::{self, Piece};
use crate::workspace::config::packaging::PackageConfig;
use identity::Identity;
use manifests::Offered;
use record::Record;

pub const DEFAULT_OUT: &str = "dist";

pub enum Skills {
    AsTheyAre,
    /// Every phase collapsed, without any polish.
    Fresh,
    /// What this folder holds, over the sources. If it holds nothing, as `Fresh`.
    Collapsed(PathBuf),
}

pub struct Options {
    pub out: PathBuf,
    pub skills: Skills,
    /// Settings that take precedence over the `[package]` table.
    pub settings: PackageConfig,
    pub zip: bool,
    pub force: bool,
}

pub struct Package {
    pub changes: ChangeSet,
    pub plugins: Vec<Offered>,
    pub skills: usize,
    /// What the user should know about how it was made.
    pub notes: Vec<String>,
}

/// The files of a package, by their path from its root.
#[derive(Default)]
struct Files(BTreeMap<String, Piece>);

pub fn package(library: &Library, options: Options) -> Result<Package> {
    let identity = Identity::new(library, &options.settings)?;
    let output = Output::open(library, options.out)?;
    let previous = Record::read(&output)?;
    let edited = output.edited(&previous.files)?;
    if !edited.is_empty() && !options.force {
        let cause = format!("someone has edited {}", list(&edited));
        return Err(Error::io("write to", &output.root, cause)
            .help("Make the edits in the library, then run again with --force."));
    }
    bundle::require_all_inside(library)?;
    if library.skills.is_empty() {
        return Err(Error::new(format!("no skills in {}", paths::display(&library.root)))
            .help("A skill is a folder with a SKILL.md."));
    }

    let layout = Layout::new(library, &identity.name);
    let (mut draft, polished) = match options.skills {
        Skills::AsTheyAre => (collapse::for_package(&layout, &Ledger::default())?, Vec::new()),
        Skills::Fresh => (collapse::afresh_for_package(&layout)?, Vec::new()),
        Skills::Collapsed(folder) => polish::over_sources(&layout, folder)?,
    };
    let (mut files, mut notes) = (Files::default(), std::mem::take(&mut draft.notes));
    files.extend(draft.files.drain(..).chain(polished.iter().cloned()));
    files.extend([draft.settings.clone()]);
    let plugins = manifests::write(&layout, &identity, &draft, &mut files, &mut notes)?;
    additions::add(&layout, &identity, &plugins, &draft, &mut files, &mut notes)?;

    let packaged = files.library(output.root.clone(), "")?;
    match soundness::new_dead_references(library, &packaged, &draft, &polished)? {
        dead if dead.is_empty() => {}
        dead if options.force => notes.extend(dead),
        dead => return Err(soundness::refusal(&dead)),
    }
    if options.zip {
        files.extend(archive::each_skill(&packaged, &files, &mut notes));
    }

    let (mut changes, digests) =
        output.replace(&previous.files, files.0.into_values().collect())?;
    let record = Record::new(&identity, &plugins, digests);
    // What was edited or deleted in the folder is only put back.
    record.require_new_versions(&previous, |path| {
        let is_put_back = edited.contains(path) || !output.has(path);
        changes.touches(path)
            && (!is_put_back || previous.files.get(path) != record.files.get(path))
    })?;
    output.put_record(&mut changes, record::FILE, &record)?;
    Ok(Package { changes, plugins, skills: packaged.skills.len(), notes })
}

impl Files {
    /// A later file takes the place of an earlier one.
    fn extend(&mut self, files: impl IntoIterator<Item = impl Into<Piece>>) {
        self.0.extend(files.into_iter().map(Into::into).map(|file| (file.path.clone(), file)));
    }

    fn below(&self, folder: &str) -> impl Iterator<Item = &Piece> {
        let start = if folder.is_empty() { String::new() } else { format!("{folder}/") };
        let later = self.0.range(start.clone()..).map(|(_, file)| file);
        later.take_while(move |file| file.path.starts_with(&start))
    }

    fn holds(&self, path: &str) -> bool {
        self.0.contains_key(path) || self.below(path).next().is_some()
    }

    /// What lies in `folder`, read as a library at `root`.
    fn library(&self, root: PathBuf, folder: &str) -> Result<Library> {
        let inside =
            self.below(folder).filter_map(|it| Some((paths::below(&it.path, folder)?, it.held())));
        Library::in_memory(root, inside)
    }
}
