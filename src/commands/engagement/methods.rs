//! Which method a command uses: a library's, or the copy in the engagement's folder.

use std::path::{Path, PathBuf};
use std::rc::Rc;

use rustc_hash::FxHashMap;
use serde_json::{Value, json};

use super::method::{METHOD_FILE, Method};
use super::portfolio::HOME;
use super::state::Engagement;
use super::workspace::{file_inside, read_text};
use crate::error::{Error, Result};
use crate::graph::Library;
use crate::workspace::find_root;

pub struct Methods {
    /// The library named on the command line.
    named: Option<PathBuf>,
    /// By root, so that a batch reads its library once.
    loaded: FxHashMap<PathBuf, Rc<Method>>,
    /// By text, since most engagements carry the same copy.
    carried: FxHashMap<String, Rc<Method>>,
}

pub struct Chosen {
    pub method: Rc<Method>,
    /// The library's root, for the commands of its checks.
    pub spelt: String,
    pub notes: Vec<String>,
}

impl Methods {
    pub fn new(named: Option<PathBuf>) -> Self {
        Self { named, loaded: FxHashMap::default(), carried: FxHashMap::default() }
    }

    /// The library on the command line, else the one last used if it is still there, else the copy
    /// in `folder`, else the library around the current folder.
    pub fn choose(&mut self, folder: &Path, last_used: Option<&str>) -> Result<Chosen> {
        let carried = self.carried(folder)?;
        let last_used = last_used.map(Path::new).filter(|path| path.is_dir());
        let carried = match (self.named.clone(), carried) {
            (None, Some(carried)) => carried,
            (named, _) => return self.load(named.as_deref().or(last_used)),
        };
        // On a colleague's machine, the same path may hold another library or none.
        let cause = match last_used.map(|path| self.load(Some(path))) {
            Some(Ok(chosen)) if chosen.method.name == carried.name => return Ok(chosen),
            Some(Err(error)) => error.message,
            _ => "its library is not here".into(),
        };
        let note = format!("the engagement's own copy of the method is in use, since {cause}");
        Ok(Chosen { method: carried, spelt: "{library}".into(), notes: vec![note] })
    }

    fn carried(&mut self, folder: &Path) -> Result<Option<Rc<Method>>> {
        let Some(path) = file_inside(folder, METHOD_FILE)? else { return Ok(None) };
        let text = read_text(&path)?;
        if !self.carried.contains_key(&text) {
            self.carried.insert(text.clone(), Rc::new(Method::parse(&path, &text)?));
        }
        Ok(self.carried.get(&text).cloned())
    }

    fn load(&mut self, named: Option<&Path>) -> Result<Chosen> {
        let root = find_root(named.unwrap_or(Path::new(".")))?;
        // The orchestrators may write in an engagement, and must not be able to set their own bar.
        if Path::new(HOME).canonicalize().is_ok_and(|home| root.starts_with(home)) {
            return Err(Error::io("use", &root, "it is inside engagements/")
                .help("Give a library from elsewhere with --library."));
        }
        if !self.loaded.contains_key(&root) {
            let library = Library::load(&root).map_err(|error| match named {
                Some(_) => error,
                None => error.help("Give the skill library, or its plugin, with --library."),
            })?;
            self.loaded.insert(root.clone(), Rc::new(Method::new(&library)?));
        }
        // A check's grant spells the plugin's root as the client does, links and all.
        let is_root =
            |path: &&Path| path.is_absolute() && path.canonicalize().is_ok_and(|it| it == root);
        let spelt = named.filter(is_root).unwrap_or(&root).display().to_string();
        Ok(Chosen { method: self.loaded[&root].clone(), spelt, notes: Vec::new() })
    }
}

impl Engagement {
    /// The library's method as text, unless the folder has it already.
    pub(super) fn new_method_text(&self) -> Result<Option<String>> {
        let Some(text) = self.method.root.as_ref().map(|_| self.method.text()).transpose()? else {
            return Ok(None);
        };
        let carried = self.workspace.text(METHOD_FILE)?.unwrap_or_default();
        Ok((!carried.trim_start_matches('\u{feff}').lines().eq(text.lines()))
            .then(|| text.to_owned()))
    }

    /// Puts the method into the folder. Returns what to log, if that is a change of method.
    pub(super) fn carry_method(&mut self) -> Result<Option<Value>> {
        let Some(text) = self.new_method_text()? else { return Ok(None) };
        let (from, to) =
            (self.fields().engagement.caf_version.clone(), self.method.version.clone());
        let earlier = self.workspace.bytes(METHOD_FILE)?;
        let copy = earlier.map(|bytes| self.workspace.archive(METHOD_FILE, &bytes)).transpose()?;
        self.workspace.put(METHOD_FILE, text)?;
        if to.is_some() {
            self.manifest.set(&["engagement", "caf_version"], &to);
        }
        let is_change = copy.is_some() || from.is_some() && to.is_some() && from != to;
        let (name, revision) = (&self.method.name, self.method.declared.revision);
        Ok(is_change.then(|| json!({"name": name, "from": from, "to": to, "revision": revision, "replaced": copy})))
    }
}
