//! Writes a marketplace repository that holds the library as one plugin.

mod archive;
mod identity;
mod readme;
mod skills;

use std::path::PathBuf;

use serde::{Deserialize, Serialize};

use crate::change::{ChangeSet, NewFile};
use crate::commands::collapse::output::{Digests, Output};
use crate::commands::{engagement, suggest};
use crate::error::{Error, Result};
use crate::graph::Library;
use crate::paths;
use crate::wording::list;
use crate::workspace::bundle::Piece;
use crate::workspace::config::packaging::PackageConfig;
use identity::Identity;

pub const DEFAULT_OUT: &str = "dist";
const RECORD_FILE: &str = "caf-lint-package.json";
const RECORD_VERSION: u64 = 1;

pub struct Options {
    pub out: PathBuf,
    /// Where to look for polished skills. `None` packages the library as it is.
    pub collapsed: Option<PathBuf>,
    /// Settings that take precedence over the `[package]` table.
    pub settings: PackageConfig,
    /// Whether to collapse afresh, without the polish.
    pub fresh: bool,
    pub zip: bool,
    pub force: bool,
}

pub struct Package {
    pub changes: ChangeSet,
    pub identity: Identity,
    pub skills: usize,
    /// What the user should know about how it was made.
    pub notes: Vec<String>,
}

/// What we wrote last time.
#[derive(Default, Serialize, Deserialize)]
struct Record {
    version: u64,
    plugin: String,
    plugin_version: String,
    files: Digests,
}

pub fn package(library: &Library, options: Options) -> Result<Package> {
    let identity = Identity::new(library, &options.settings)?;
    let output = Output::open(library, options.out)?;
    let previous: Record = output.record(RECORD_FILE, RECORD_VERSION)?.unwrap_or_default();
    let edited = output.edited(&previous.files)?;
    if !edited.is_empty() && !options.force {
        let cause = format!("someone has edited {}", list(&edited));
        return Err(Error::io("write to", &output.root, cause)
            .help("Make the edits in the library, then run again with --force."));
    }

    let skills::Skills { files: mut plugin, settings, mut notes } = match options.collapsed {
        Some(folder) => skills::collapsed(library, folder, options.fresh)?,
        None => skills::as_they_are(library, &identity.name)?,
    };
    let settings = Piece::from(settings);
    plugin.push(identity.plugin_manifest()?.into());
    let contents = plugin.iter().chain([&settings]).map(|file| (&file.path, file.held()));
    let packaged = Library::in_memory(output.root.join(identity.folder()), contents)?;
    let mut added = engagement::plugin_files(library, &packaged, &identity.name)?;
    added.extend(
        suggest::plugin_files(library, &packaged, &identity.name)?.into_iter().map(Piece::from),
    );
    added.push(readme::for_plugin(&identity, &packaged, &added).into());

    let mut files =
        vec![identity.marketplace_manifest()?.into(), readme::for_root(&identity).into(), settings];
    if options.zip {
        files.extend(archive::each_skill(&packaged, &plugin, &mut notes));
    }
    add_unless_taken(&mut plugin, added, &mut notes);
    let folder = identity.folder();
    files.extend(plugin.into_iter().map(|file| file.under(&folder)));
    let (mut changes, files) = output.replace(&previous.files, files)?;

    let record = Record {
        version: RECORD_VERSION,
        plugin: identity.name.clone(),
        plugin_version: identity.version.clone(),
        files,
    };
    // What was edited or deleted in the folder is only put back.
    let is_changed = |path: &str| {
        let is_put_back = edited.contains(path) || !output.has(path);
        changes.touches(path)
            && (!is_put_back || previous.files.get(path) != record.files.get(path))
    };
    require_new_version(&previous, &record, |it| {
        paths::below(it, &folder).is_some() && is_changed(it)
    })?;
    output.put_record(&mut changes, RECORD_FILE, &record)?;
    Ok(Package { changes, identity, skills: packaged.skills.len(), notes })
}

/// The library's own file wins over one of ours with the same path.
fn add_unless_taken(plugin: &mut Vec<Piece>, added: Vec<Piece>, notes: &mut Vec<String>) {
    for file in added {
        if plugin.iter().any(|own| own.path == file.path) {
            notes.push(format!("Kept the library's own {} in place of caf-lint's.", file.path));
        } else {
            plugin.push(file);
        }
    }
}

fn require_new_version(
    previous: &Record,
    next: &Record,
    is_changed: impl Fn(&str) -> bool,
) -> Result<()> {
    if (&previous.plugin, &previous.plugin_version) != (&next.plugin, &next.plugin_version) {
        return Ok(());
    }
    let mut delivered = next.files.keys().chain(previous.files.keys());
    let Some(path) = delivered.find(|path| is_changed(path)) else { return Ok(()) };
    Err(Error::new(format!("{path} has changed, but the version is still {}", next.plugin_version))
        .help(
            "Clients fetch a plugin only when its version changes. Raise `version` under [package] \
             in caf-lint.toml, or pass --plugin-version.",
        ))
}
