//! The client's material: taking it in, and noticing that a phase lacks it.

use std::path::PathBuf;

use indexmap::IndexMap;
use serde::Serialize;
use serde_json::json;

use super::Stop;
use super::method::Stage;
use super::state::Engagement;
use super::workspace::read_asset;
use crate::error::{Error, Result};
use crate::graph::Information;
use crate::wording::{list, nearest};

/// A kind of material that a phase reads.
#[derive(Serialize)]
pub struct Reading {
    pub kind: String,
    pub holds: String,
    /// From the current folder.
    pub files: Vec<String>,
    /// Whether it has no files, and a row that the contract asks for is written from it.
    pub missing: bool,
    pub command: String,
}

impl Engagement {
    /// Copies `files` in as material of `kind`, and returns where they are.
    pub fn add(&mut self, files: &[PathBuf], kind: &str) -> Result<Vec<String>, Stop> {
        self.refuse_if_closed()?;
        let (kind, mut added) = (self.kind_of_material(kind)?, IndexMap::new());
        for file in files {
            let (bytes, name) =
                (read_asset(file)?, file.file_name().unwrap_or_default().to_string_lossy());
            let path = format!("assets/{kind}/{name}");
            let fault = if bytes.trim_ascii().is_empty() {
                "it is empty"
            } else if name.starts_with('.') || name.contains(char::is_control) {
                "its name starts with a dot or holds a control code"
            } else if added.contains_key(&path) {
                "another of the files has the same name"
            } else {
                self.workspace.supersede(&path, &bytes)?;
                added.insert(path.clone(), self.workspace.digest(&path));
                continue;
            };
            return Err(Error::io("add", file, fault).help("Nothing was added.").into());
        }
        self.save("add", json!({"kind": kind, "files": added}))?;
        Ok(added.keys().map(|path| self.workspace.shown(path)).collect())
    }

    pub(super) fn readings(&self, stage: &Stage) -> Vec<Reading> {
        let materials = self.method.declared.materials.iter().enumerate();
        let readings = materials.filter_map(|(index, (kind, material))| {
            let fed: Vec<_> = material.feeds.iter().filter_map(|key| stage.row(key)).collect();
            let mut files = self.workspace.files_in(&format!("assets/{kind}"));
            // Material may also lie loose in assets/, where it is taken for the first kind.
            if index == 0 {
                files.extend(self.workspace.files_in("assets"));
            }
            let is_needed = fed.iter().any(|row| row.rules.is_asked_under(self.revision()));
            (!fed.is_empty()).then(|| Reading {
                kind: kind.clone(),
                holds: material.holds.clone(),
                missing: is_needed && files.is_empty(),
                files: files.iter().map(|path| self.workspace.shown(path)).collect(),
                command: self.command("add", &format!("FILE... --as {kind}")),
            })
        });
        readings.collect()
    }

    /// In a library that declares no kinds, any word is one.
    fn kind_of_material(&self, given: &str) -> Result<String> {
        let (kind, known) = (Information::key_of(given), &self.method.declared.materials);
        if known.contains_key(&kind) || known.is_empty() && !kind.is_empty() {
            return Ok(kind);
        }
        let help = match nearest(&kind, known.keys().map(String::as_str)) {
            Some(near) => format!("Did you mean `{near}`?"),
            None if known.is_empty() => "Give a word, such as `notes`.".into(),
            None => format!("The kinds are {}.", list(known.keys())),
        };
        Err(Error::new(format!("the method has no material called {given:?}")).help(help))
    }
}
