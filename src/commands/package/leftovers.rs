//! The copies that an install script once made, which the plugin now replaces.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

use crate::client::Client;
use crate::error::{Error, Result};
use crate::graph::Library;
use crate::paths;
use crate::workspace::Kind;
use crate::workspace::bundle::{Piece, Shelf};

pub struct Leftover {
    pub path: PathBuf,
    /// The files that are not as the library has them, from the copy's own folder.
    pub differences: Vec<String>,
}

/// The copies of the library's skills, commands and agents in `folder`, which may be a project, a
/// client's own folder or the `skills` in that.
pub fn leftovers(library: &Library, folder: &Path) -> Result<Vec<Leftover>> {
    let real = folder.canonicalize().ok().filter(|real| real.is_dir()).ok_or_else(|| {
        Error::io("open", folder, "it is not a folder")
            .help("Give the folder that the skills were copied into, such as ~/.claude.")
    })?;
    let skills = library.skills.iter().map(|skill| ("skills", &*skill.id, &*skill.folder));
    let others =
        library.files.iter().filter(|file| file.client == Client::Claude).filter_map(|file| {
            let top = [(Kind::Command, "commands"), (Kind::Agent, "agents")]
                .into_iter()
                .find(|it| it.0 == file.kind)?
                .1;
            Some((top, file.path.rsplit_once(&format!("{top}/"))?.1, &*file.path))
        });
    let (shelf, mut seen, mut found) = (Shelf::new(library), BTreeSet::new(), Vec::new());
    for (top, name, source) in skills.chain(others) {
        let is_top = top == "skills" || real.ends_with(top);
        let bases = [
            is_top.then(|| real.clone()),
            Some(real.join(top)),
            Some(real.join(".claude").join(top)),
        ];
        for copy in bases.into_iter().flatten().map(|base| base.join(name)) {
            let main = if top == "skills" { copy.join("SKILL.md") } else { copy.clone() };
            if main.is_file() && copy != library.root.join(source) && seen.insert(copy.clone()) {
                let differences = differences(&copy, &shelf.copy(source, source)?, source)?;
                found.push(Leftover { path: copy, differences });
            }
        }
    }
    found.sort_by(|a, b| a.path.cmp(&b.path));
    Ok(found)
}

/// A file that the copy lacks loses nobody any work, so it is no difference.
fn differences(copy: &Path, originals: &[Piece], source: &str) -> Result<Vec<String>> {
    let mut walk = ignore::WalkBuilder::new(copy);
    walk.standard_filters(false).sort_by_file_name(Ord::cmp).filter_entry(|entry| {
        !["__pycache__", ".DS_Store", ".git"].iter().any(|name| entry.file_name() == *name)
    });
    let mut differing = Vec::new();
    for entry in walk.build() {
        let entry = entry.map_err(|error| Error::io("list", copy, error))?;
        if !entry.path().is_file() {
            continue;
        }
        let rest = paths::slashed(entry.path().strip_prefix(copy).unwrap_or(copy));
        let original = originals.iter().find(|it| paths::below(&it.path, source) == Some(&rest));
        let is_same = original.map(|it| is_same(entry.path(), it)).transpose();
        if is_same.map_err(|error| Error::io("read", entry.path(), error))? != Some(true) {
            differing.push(if rest.is_empty() { paths::name(source).to_owned() } else { rest });
        }
    }
    Ok(differing)
}

/// Blind to line ends, which a checkout changes.
fn is_same(path: &Path, original: &Piece) -> std::io::Result<bool> {
    if path.metadata()?.len() > original.size() * 2 {
        return Ok(false);
    }
    let (copy, mut bytes) = (std::fs::read(path)?, Vec::new());
    original.write(&mut bytes)?;
    let is_kept = |byte: &&u8| **byte != b'\r';
    Ok(copy.iter().filter(is_kept).eq(bytes.iter().filter(is_kept)))
}
