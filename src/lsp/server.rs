//! The libraries that the editor has files of, and what each message does to them.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::sync::mpsc::Sender;

use lsp_server::Notification;
use notify::RecommendedWatcher;
use serde_json::{Value, json};

use super::diagnostics::Published;
use super::project::{Buffer, Buffers, Project, View};
use super::transport::{self, Event};
use super::{actions, completion, explained, navigation, positions, rename};
use crate::error::Result;
use crate::workspace::{CONFIG_FILE, find_root, outer_root, watch};

/// A folder with none of these is not searched for skills.
const SIGNS: &[&str] = &[CONFIG_FILE, ".claude-plugin", ".claude", ".git", "skills", "SKILL.md"];

pub(super) struct Server {
    events: Sender<Event>,
    abilities: Value,
    folders: Vec<PathBuf>,
    buffers: Buffers,
    roots: BTreeMap<PathBuf, Root>,
}

struct Root {
    /// `None` while the folder is no library, or cannot be loaded.
    project: Option<Project>,
    published: Published,
    /// Whether the disk has changed since it was loaded.
    is_stale: bool,
    /// Whether the editor has yet to hear of a whole check.
    is_untold: bool,
    _watcher: Option<RecommendedWatcher>,
}

impl Server {
    pub fn new(events: Sender<Event>) -> Self {
        let (folders, buffers, roots) = Default::default();
        Self { events, abilities: Value::Null, folders, buffers, roots }
    }

    pub fn is_settled(&self) -> bool {
        self.roots.values().all(|root| !root.is_stale && !root.is_untold)
    }

    /// Reads again what changed on disk, and checks whole what was edited.
    pub fn settle(&mut self) {
        let unsettled = self.roots.iter().filter(|(_, root)| root.is_stale || root.is_untold);
        for path in unsettled.map(|(path, _)| path.clone()).collect::<Vec<_>>() {
            self.refresh(&path);
            let told = self.publish(&path, None, true);
            self.report(told);
        }
    }

    pub fn disk_changed(&mut self, paths: &[PathBuf]) {
        for (folder, root) in &mut self.roots {
            // The editor's own save brings nothing new.
            let is_known = |path: &PathBuf| {
                let is_read =
                    root.project.as_ref().is_some_and(|project| project.file(path).is_some());
                is_read && self.buffers.contains_key(path) && path.exists()
            };
            root.is_stale |=
                paths.is_empty() || paths.iter().any(|it| it.starts_with(folder) && !is_known(it));
        }
    }

    pub fn notified(&mut self, method: &str, params: &Value) {
        let document = &params["textDocument"];
        let Some(path) = positions::path(&document["uri"]) else { return };
        let text = match method {
            "textDocument/didOpen" => &document["text"],
            "textDocument/didChange" => params["contentChanges"]
                .as_array()
                .and_then(|it| it.last())
                .map_or(&Value::Null, |it| &it["text"]),
            "textDocument/didClose" => {
                self.buffers.remove(&path);
                return self.disk_changed(&[path]);
            }
            _ => return,
        };
        let (Some(uri), Some(text)) = (document["uri"].as_str(), text.as_str()) else { return };
        let buffer =
            Buffer { uri: uri.into(), version: document["version"].clone(), text: text.into() };
        self.buffers.insert(path.clone(), buffer);
        let Some(root) = self.open(&path) else { return };
        let mut projects = self.roots.get_mut(&root).and_then(|root| root.project.as_mut());
        let laid = projects.take().map_or(Ok(()), |project| project.overlay(&path, text));
        let told = laid.and_then(|()| self.publish(&root, Some(&path), false));
        self.report(told);
    }

    /// `None` for a method that the server does not have.
    pub fn answer(&mut self, method: &str, params: &Value) -> Option<Result<Value>> {
        match method {
            "initialize" => Some(Ok(self.initialize(params))),
            "shutdown" => Some(Ok(Value::Null)),
            "workspace/symbol" => {
                self.folders.clone().iter().for_each(|folder| drop(self.open(folder)));
                let projects = self.roots.values().filter_map(|root| root.project.as_ref());
                let views =
                    projects.map(|it| View { library: &it.library, buffers: &self.buffers });
                let query = params["query"].as_str().unwrap_or_default();
                Some(Ok(views.flat_map(|view| navigation::symbols(view, query)).collect()))
            }
            _ => {
                let known = [
                    "codeAction", "definition", "references", "hover", "completion",
                    "prepareRename", "rename",
                ];
                let method =
                    method.strip_prefix("textDocument/").filter(|it| known.contains(it))?;
                Some(self.about_a_file(method, params).unwrap_or(Ok(Value::Null)))
            }
        }
    }

    /// Writes to the editor's log, or with level 1 shows an error.
    pub fn tell(&self, level: u8, message: &str) {
        let params = json!({"type": level, "message": format!("caf-lint: {message}")});
        let method = if level == 1 { "window/showMessage" } else { "window/logMessage" };
        transport::send(Notification::new(method.into(), params));
    }

    fn initialize(&mut self, params: &Value) -> Value {
        let folders =
            params["workspaceFolders"].as_array().into_iter().flatten().map(|it| &it["uri"]);
        self.folders = folders.chain([&params["rootUri"]]).filter_map(positions::path).collect();
        self.abilities = params["capabilities"]["workspace"]["workspaceEdit"].clone();
        json!({
            "serverInfo": {"name": "caf-lint", "version": env!("CARGO_PKG_VERSION")},
            "capabilities": {
                "positionEncoding": "utf-16",
                "textDocumentSync": {"openClose": true, "change": 1},
                "codeActionProvider": {"codeActionKinds": ["quickfix", actions::FIX_ALL]},
                "definitionProvider": true,
                "referencesProvider": true,
                "hoverProvider": true,
                "completionProvider": {"triggerCharacters": ["`", "/", ":", "#", "("]},
                "renameProvider": {"prepareProvider": true},
                "workspaceSymbolProvider": true,
            },
        })
    }

    fn about_a_file(&mut self, method: &str, params: &Value) -> Option<Result<Value>> {
        let path = positions::path(&params["textDocument"]["uri"])?;
        let root = self.open(&path)?;
        let project = self.roots.get_mut(&root)?.project.as_mut()?;
        let (id, buffers) = (project.file(&path)?.id, &self.buffers);
        if method == "codeAction" {
            let checked = project.checked();
            return Some(checked.and_then(|(library, findings)| {
                actions::at(View { library, buffers }, findings, library.file(id), params)
            }));
        }
        let (view, file) = (View { library: &project.library, buffers }, project.library.file(id));
        let offset = positions::offset(&file.doc, &params["position"])?;
        Some(match method {
            "definition" => Ok(navigation::definition(view, file, offset)),
            "references" => Ok(navigation::references(
                view,
                file,
                offset,
                params["context"]["includeDeclaration"] == true,
            )),
            "hover" => Ok(navigation::hover(view, file, offset)),
            "completion" => Ok(completion::at(view.library, file, offset)),
            "prepareRename" => rename::prepare(view, file, offset),
            _ => rename::to(view, file, offset, params["newName"].as_str()?, &self.abilities),
        })
    }

    /// The root of the library that holds `path`, loaded and current.
    fn open(&mut self, path: &Path) -> Option<PathBuf> {
        let folder = path.ancestors().find_map(|part| find_root(part).ok())?;
        let folder = outer_root(&folder).unwrap_or(&folder).to_owned();
        SIGNS.iter().find(|sign| folder.join(sign).exists())?;
        if !self.roots.contains_key(&folder) {
            let events = self.events.clone();
            let watcher = watch([&folder], move |paths| drop(events.send(Event::Disk(paths))));
            let _watcher = watcher.inspect_err(|error| self.tell(2, &explained(error))).ok();
            let root = Root {
                project: None,
                published: Published::default(),
                is_stale: true,
                is_untold: false,
                _watcher,
            };
            self.roots.insert(folder.clone(), root);
        }
        self.refresh(&folder);
        Some(folder)
    }

    fn refresh(&mut self, folder: &Path) {
        let Some(root) = self.roots.get_mut(folder).filter(|root| root.is_stale) else { return };
        (root.is_stale, root.is_untold) = (false, true);
        let loaded = Project::load(folder, &self.buffers).map(|project| root.project = project);
        if folder.join(CONFIG_FILE).exists() {
            self.report(loaded);
        }
    }

    /// Unless `is_whole`, a large library gets only a glance at the edited file now.
    fn publish(&mut self, folder: &Path, edited: Option<&Path>, is_whole: bool) -> Result<()> {
        let Some(root) = self.roots.get_mut(folder) else { return Ok(()) };
        root.is_untold = false;
        let Some(project) = &mut root.project else { return Ok(()) };
        let (file, buffers) = (edited.and_then(|path| project.file(path)), &self.buffers);
        if let Some(file) = file.filter(|_| !is_whole && !project.is_quick()) {
            root.is_untold = true;
            let (findings, selection) = project.glance(file)?;
            root.published.some(
                View { library: &project.library, buffers },
                &file.path,
                &findings,
                &selection,
            );
            return Ok(());
        }
        let edited = file.map(|file| file.path.clone());
        let (library, findings) = project.checked()?;
        root.published.all(View { library, buffers }, findings, edited.as_deref());
        Ok(())
    }

    fn report(&self, outcome: Result<()>) {
        if let Err(error) = outcome {
            self.tell(1, &explained(&error));
        }
    }
}
