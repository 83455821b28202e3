//! Finds and parses registries.

use std::path::Path;

use super::{FORMAT, REGISTRY_FILE, Registry};
use crate::error::{Error, Result};
use crate::graph::Library;
use crate::syntax::{Document, Node};
use crate::workspace::walk::MAX_FILE_SIZE;
use crate::workspace::{File, Kind, read_file};

/// Why a text is not a registry that this release can use.
#[derive(Debug)]
pub struct Fault {
    pub offset: usize,
    pub message: String,
    pub help: &'static str,
}

impl Registry {
    pub fn load(path: &Path) -> Result<Self> {
        Self::parse_at(path, &Self::document(path)?)
    }

    pub fn document(path: &Path) -> Result<Document> {
        read_file(path, MAX_FILE_SIZE).map(Document::new)
    }

    /// Parses `doc`, which was read from `path`.
    pub fn parse_at(path: &Path, doc: &Document) -> Result<Self> {
        Self::parse(doc).map_err(|Fault { offset, message, help }| {
            Error::io("use", path, message).help(help).at(path, &doc.text, offset..offset)
        })
    }

    pub fn parse(doc: &Document) -> Result<Self, Fault> {
        match serde_json::from_str::<Self>(&doc.text[doc.start()..]) {
            Ok(registry) if registry.mark.as_ref().is_none_or(|mark| mark.format <= FORMAT) => {
                Ok(registry)
            }
            Ok(_) => Err(too_new(0)),
            // A later format may have any shape, so its number is looked for first.
            Err(error) => Err(newer_format(doc).map_or_else(|| malformed(doc, &error), too_new)),
        }
    }
}

impl File {
    /// Whether this is meant as a registry. Other tools keep plain lists under the same name.
    pub fn is_registry(&self) -> bool {
        let has_skills =
            |root: &Node| root.get("skills").is_some_and(|all| !all.entries().is_empty());
        self.kind == Kind::Registry
            && (is_generated(&self.doc) || self.doc.json().map_or(true, has_skills))
    }
}

impl Library {
    /// The registry in the root, else the one nearest to it that is not part of a package.
    pub fn registry_file(&self) -> Option<&File> {
        let usable = |file: &&File| file.path == REGISTRY_FILE || !is_generated(&file.doc);
        let registries = self.files.iter().filter(|file| file.is_registry()).filter(usable);
        registries.min_by_key(|file| file.path.split('/').count())
    }

    /// The registry in `file`, one of this library's.
    pub fn registry_in(&self, file: &File) -> Result<Registry> {
        let path = self.root.join(&file.path);
        if file.unreadable.is_some() {
            return Err(Error::io("read", &path, "it must be a UTF-8 file of at most 16 MiB"));
        }
        Registry::parse_at(&path, &file.doc)
    }
}

fn is_generated(doc: &Document) -> bool {
    doc.json().is_ok_and(|root| root.get("caf-lint").is_some())
}

fn newer_format(doc: &Document) -> Option<usize> {
    let format = doc.json().ok()?.get("caf-lint")?.get("format")?;
    (format.text()?.parse::<u64>().ok()? > FORMAT).then_some(format.span.start)
}

fn too_new(offset: usize) -> Fault {
    let message = format!("the registry's format is newer than {FORMAT}, the last that is known");
    Fault { offset, message, help: "Upgrade caf-lint." }
}

fn malformed(doc: &Document, error: &serde_json::Error) -> Fault {
    let offset = doc.line(error.line()).start + error.column().saturating_sub(1);
    let message = error.to_string();
    Fault {
        offset: doc.text.floor_char_boundary(offset),
        message: format!("not a registry: {}", message.split(" at line ").next().unwrap_or("")),
        help: "Correct the JSON or, if it was generated, delete it and run `caf-lint registry`.",
    }
}
