//! The folder of all engagements: from a client's name to its workspace and its method.

use std::fs;
use std::path::{Path, PathBuf};
use std::rc::Rc;

use rustc_hash::FxHashMap;
use serde_json::json;

use super::manifest::{About, FORMAT_VERSION, MANIFEST, Manifest};
use super::method::Method;
use super::state::{Engagement, one_line};
use super::workspace::{Access, Workspace, file_inside, read_text};
use crate::error::{Error, Result};
use crate::graph::Library;
use crate::wording::{nearest, slug};
use crate::workspace::find_root;

const HOME: &str = "engagements";
const MAX_SLUG_BYTES: usize = 100;

pub struct Portfolio {
    /// The library named on the command line.
    library: Option<PathBuf>,
    /// By root, so that a batch reads its library once.
    methods: FxHashMap<PathBuf, Rc<Method>>,
}

/// What is known of a client at the start.
pub struct Client {
    pub name: String,
    pub account_lead: Option<String>,
    pub framing_source: Option<String>,
}

impl Portfolio {
    pub fn new(library: Option<PathBuf>) -> Self {
        Self { library, methods: FxHashMap::default() }
    }

    /// Opens the engagement of `client`, which is its name or the name of its folder.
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
            && about.client.to_lowercase() != one_line("a client's name", client)?.to_lowercase()
        {
            return Err(taken(&folder, &about, client));
        }
        let method = self.method(about.library.as_deref())?;
        let workspace = Workspace::open(&folder, access)?;
        Engagement::new(workspace, read_manifest(&folder)?.ok_or_else(not_found)?, method)
    }

    /// Opens the engagement of `client`, starting it if need be. Also says whether it did.
    pub fn init(&mut self, client: &Client) -> Result<(Engagement, bool)> {
        let name = one_line("a client's name", &client.name)?;
        let folder = folder_of(&name)?;
        let found = read_manifest(&folder)?.map(|manifest| manifest.fields.engagement);
        let method = self.method(found.as_ref().and_then(|about| about.library.as_deref()))?;
        let optional = |what, text: &Option<String>| {
            text.as_ref().map(|text| one_line(what, text)).transpose()
        };
        let about = About {
            client: name,
            account_lead: optional("the account lead", &client.account_lead)?,
            framing_source: optional("the framing source", &client.framing_source)?,
            caf_version: method.version().map(String::from),
            library: None,
            created: None,
            last_updated: None,
        };
        let workspace = Workspace::open(&folder, Access::Write)?;
        match read_manifest(&folder)? {
            None => Ok((start(workspace, method, &about)?, true)),
            Some(manifest) if manifest.fields.engagement.client == about.client => {
                Ok((Engagement::new(workspace, manifest, method)?, false))
            }
            Some(manifest) => Err(taken(&folder, &manifest.fields.engagement, &about.client)),
        }
    }

    /// The library on the command line, else the one last used if it is still there, else the one
    /// around the current folder.
    fn method(&mut self, last_used: Option<&str>) -> Result<Rc<Method>> {
        let last_used = last_used.map(Path::new).filter(|path| path.is_dir());
        let named = self.library.as_deref().or(last_used);
        let root = find_root(named.unwrap_or(Path::new(".")))?;
        // The orchestrators may write in an engagement, and must not be able to set their own bar.
        if Path::new(HOME).canonicalize().is_ok_and(|home| root.starts_with(home)) {
            return Err(Error::io("use", &root, "it is inside engagements/")
                .help("Give a library from elsewhere with --library."));
        }
        if let Some(method) = self.methods.get(&root) {
            return Ok(method.clone());
        }
        let library = Library::load(&root).map_err(|error| match named {
            Some(_) => error,
            None => error.help("Give the skill library, or its plugin, with --library."),
        })?;
        let method = Rc::new(Method::new(library)?);
        self.methods.insert(root, method.clone());
        Ok(method)
    }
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
    let name = if is_folder { client.to_owned() } else { slug(client) };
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

/// A link here may have come with a library, and would lead every write elsewhere.
fn home() -> Result<&'static Path> {
    let home = Path::new(HOME);
    if home.is_symlink() {
        return Err(Error::io("use", home, "it is a symbolic link")
            .help("Run the command beside the real folder, and give the library with --library."));
    }
    Ok(home)
}

fn read_manifest(folder: &Path) -> Result<Option<Manifest>> {
    file_inside(folder, MANIFEST)?.map(|path| Manifest::parse(&path, read_text(&path)?)).transpose()
}

fn taken(folder: &Path, holder: &About, client: &str) -> Error {
    let slug = folder.file_name().unwrap_or_default().display();
    Error::new(format!("{client:?} would share {} with {:?}", folder.display(), holder.client))
        .help(format!("For that client, write `{slug}`. For another, add a word to its name."))
}

fn start(workspace: Workspace, method: Rc<Method>, about: &About) -> Result<Engagement> {
    let skeleton = format!(
        "version: {FORMAT_VERSION}\nengagement:\n  client: new\n\ncurrent_phase:\nstatus:\n\n\
         artifacts: {{}}\n\ncontract_validation: {{}}\n\nopen_blockers: []\n\nhitl_approvals: []\n\n\
         meta_council:\n  active_halt: false\n  last_review_phase: null\n  notes: null\n"
    );
    let manifest = Manifest::parse(&workspace.folder().join(MANIFEST), skeleton)?;
    let mut engagement = Engagement::new(workspace, manifest, method)?;
    engagement.manifest.merge(&["engagement"], about);
    engagement.manifest.set(&["engagement", "created"], &engagement.now);
    // Git keeps no empty folder, and the workspace should look the same after a clone.
    for folder in ["contracts", "assets"] {
        if !engagement.workspace.has(folder) {
            engagement.workspace.put(&format!("{folder}/.gitkeep"), "")?;
        }
    }
    engagement.save("init", json!({"client": about.client}))?;
    Ok(engagement)
}
