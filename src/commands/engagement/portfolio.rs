//! The folder of all engagements: from a client's name to its workspace and its method.

use std::fs;
use std::path::{Path, PathBuf};

use super::manifest::{About, MANIFEST, Manifest};
use super::methods::Methods;
use super::state::{Engagement, one_line};
use super::workspace::{Access, Workspace, file_inside, read_text};
use crate::error::{Error, Result};
use crate::wording::{composed, nearest, slug};

pub const HOME: &str = "engagements";
const MAX_SLUG_BYTES: usize = 100;

pub struct Portfolio {
    pub(super) methods: Methods,
}

impl Portfolio {
    pub fn new(library: Option<PathBuf>) -> Self {
        Self { methods: Methods::new(library) }
    }

    /// Opens the engagement of `client`, which is the name of its folder, or its own name for the
    /// latest.
    pub fn open(&mut self, client: &str, access: Access) -> Result<Engagement> {
        let folder = folder_of(client)?;
        let not_found = || {
            let help = match nearest(
                &slug(client),
                folders().unwrap_or_default().iter().map(String::as_str),
            ) {
                Some(near) => {
                    format!("Did you mean `{near}`? To start one, use `caf-lint engagement init`.")
                }
                None => "To start one, use `caf-lint engagement init`.".to_owned(),
            };
            Error::new(format!("there is no engagement in {}", folder.display())).help(help)
        };
        // A first look without the lock, so that a workspace we cannot read gets no file of ours.
        let about = read_manifest(&folder)?.ok_or_else(not_found)?.fields.engagement;
        if !folder.ends_with(client)
            && !is_same(&about.client, &one_line("a client's name", client)?)
        {
            return Err(taken(&folder, &about, client));
        }
        let folder = if folder.ends_with(client) { folder } else { latest(folder)? };
        self.open_folder(&folder, access)
    }

    pub(super) fn open_folder(&mut self, folder: &Path, access: Access) -> Result<Engagement> {
        let manifest = || {
            read_manifest(folder)?.ok_or_else(|| Error::io("open", folder, "its manifest has gone"))
        };
        let chosen =
            self.methods.choose(folder, manifest()?.fields.engagement.library.as_deref())?;
        Engagement::new(Workspace::open(folder, access)?, manifest()?, chosen)
    }
}

/// The last of the engagements that follow on from the one in `folder`.
pub(super) fn latest(mut folder: PathBuf) -> Result<PathBuf> {
    let mut seen = Vec::new();
    while let Some(next) = read_manifest(&folder)?.and_then(|it| it.fields.caf_lint.followed_by) {
        let next = folder_of(&next)?;
        if seen.contains(&next) || !next.join(MANIFEST).exists() {
            break;
        }
        seen.push(std::mem::replace(&mut folder, next));
    }
    Ok(folder)
}

/// The names of the folders that hold an engagement, in order.
pub(super) fn folders() -> Result<Vec<String>> {
    let entries = match fs::read_dir(home()?) {
        Err(error) if error.kind() == std::io::ErrorKind::NotFound => return Ok(Vec::new()),
        entries => entries.map_err(|error| Error::io("list", Path::new(HOME), error))?,
    };
    let held = entries.flatten().filter(|entry| entry.path().join(MANIFEST).exists());
    let mut names: Vec<String> =
        held.map(|entry| entry.file_name().to_string_lossy().into()).collect();
    names.sort();
    Ok(names)
}

/// A slug holds only letters, digits and hyphens, so no name can lead out of the home folder.
pub(super) fn folder_of(client: &str) -> Result<PathBuf> {
    let home = home()?;
    let is_one_name = Path::new(client).file_name().is_some_and(|name| name == client);
    let is_folder = is_one_name && home.join(client).join(MANIFEST).exists();
    let mut name = if is_folder { client.to_owned() } else { slug(client) };
    // A folder that is not named by the composed form of the name is found by its manifest.
    if !client.is_ascii() && !home.join(&name).join(MANIFEST).exists() {
        let is_theirs = |folder: &String| {
            let manifest = read_manifest(&home.join(folder)).ok().flatten();
            manifest.is_some_and(|it| is_same(&it.fields.engagement.client, client))
        };
        name = folders()?.into_iter().find(is_theirs).unwrap_or(name);
    }
    if name.is_empty() || name.len() > MAX_SLUG_BYTES {
        return Err(Error::new(format!("cannot name a folder after {client:?}")).help(format!(
            "A client's name needs a letter or a digit, and at most {MAX_SLUG_BYTES} bytes."
        )));
    }
    let folder = home.join(name);
    if folder.is_symlink() {
        return Err(Error::io("open", &folder, "it is a symbolic link")
            .help("Move the engagement's folder here."));
    }
    Ok(folder)
}

/// Neither letter case nor Unicode normalisation makes another client.
fn is_same(one: &str, other: &str) -> bool {
    composed(one).to_lowercase() == composed(other).to_lowercase()
}

/// A link here may have come with a library, and would lead every write elsewhere.
fn home() -> Result<&'static Path> {
    let home = Path::new(HOME);
    if home.is_symlink() {
        return Err(Error::io("use", home, "it is a symbolic link")
            .help("Run the command beside the real folder, and give the library with --library."));
    }
    Ok(home)
}

pub(super) fn read_manifest(folder: &Path) -> Result<Option<Manifest>> {
    file_inside(folder, MANIFEST)?.map(|path| Manifest::parse(&path, read_text(&path)?)).transpose()
}

pub(super) fn taken(folder: &Path, holder: &About, client: &str) -> Error {
    let slug = folder.file_name().unwrap_or_default().display();
    Error::new(format!("{client:?} would share {} with {:?}", folder.display(), holder.client))
        .help(format!("For that client, write `{slug}`. For another, add a word to its name."))
}
