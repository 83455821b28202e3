//! One library as the editor has it: the disk, with the unsaved texts over it.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use serde_json::{Value, json};

use super::positions;
use crate::change::ChangeSet;
use crate::check::{self, Selection};
use crate::commands::gate::{Baseline, baseline, identity};
use crate::error::Result;
use crate::graph::Library;
use crate::paths;
use crate::rules::Finding;
use crate::workspace::walk::MAX_FILE_SIZE;
use crate::workspace::{File, Location, kind};

/// A library that is checked whole within this time is so after every edit.
const AT_ONCE: Duration = Duration::from_millis(40);

pub(super) struct Buffer {
    pub uri: String,
    pub version: Value,
    pub text: String,
}

pub(super) type Buffers = BTreeMap<PathBuf, Buffer>;

pub(super) struct Project {
    pub library: Library,
    baseline: Baseline,
    /// Of the whole library as it is now. `None` after an edit.
    findings: Option<Vec<Finding>>,
    took: Duration,
}

/// A project with the addresses that the editor knows its files by.
#[derive(Clone, Copy)]
pub(super) struct View<'a> {
    pub library: &'a Library,
    pub buffers: &'a Buffers,
}

impl Project {
    /// `None` if the folder holds no skill, agent, command or plugin.
    pub fn load(root: &Path, buffers: &Buffers) -> Result<Option<Self>> {
        let library = Library::load(root)?;
        let baseline = Baseline::read(&root.join(baseline::FILE))?;
        let mut project = Self { library, baseline, findings: None, took: Duration::ZERO };
        for (path, buffer) in buffers {
            project.overlay(path, &buffer.text)?;
        }
        Ok((!project.library.symbols.is_empty()).then_some(project))
    }

    /// Takes the editor's text for a file of the library, or for one that is not saved yet.
    pub fn overlay(&mut self, real: &Path, text: &str) -> Result<()> {
        let Ok(path) = real.strip_prefix(&self.library.root).map(paths::slashed) else {
            return Ok(());
        };
        let before = self.library.file_at(&path).map(|file| file.doc.text.as_bytes());
        let is_ours = before.is_some() || kind::is_read(&path) && !real.exists();
        if is_ours && before != Some(text.as_bytes()) && text.len() as u64 <= MAX_FILE_SIZE {
            let mut changes = ChangeSet::new(&self.library.root);
            changes.replace(&path, before, Some(text.as_bytes()));
            let after = self.library.after(&changes)?;
            let earlier = std::mem::replace(&mut self.library, after);
            rayon::spawn(move || drop(earlier));
            self.findings = None;
        }
        Ok(())
    }

    pub fn file(&self, real: &Path) -> Option<&File> {
        self.library.file_at(&paths::slashed(real.strip_prefix(&self.library.root).ok()?))
    }

    pub fn is_checked(&self) -> bool {
        self.findings.is_some()
    }

    pub fn is_quick(&self) -> bool {
        self.is_checked() || self.took <= AT_ONCE
    }

    /// What a check with the baseline gives.
    pub fn checked(&mut self) -> Result<(&Library, &[Finding])> {
        if self.findings.is_none() {
            let start = Instant::now();
            self.findings = Some(self.unknown(&Selection::configured(&self.library)?));
            self.took = start.elapsed();
        }
        Ok((&self.library, self.findings.as_deref().unwrap_or_default()))
    }

    /// What the rules that take one file at a time find in `file`, and which rules those are.
    pub fn glance(&self, file: &File) -> Result<(Vec<Finding>, Selection)> {
        let selection = Selection::configured(&self.library)?;
        let selection = selection.within(&self.library, vec![file.path.clone()]).file_by_file();
        Ok((self.unknown(&selection), selection))
    }

    fn unknown(&self, selection: &Selection) -> Vec<Finding> {
        let mut findings = check::check(&self.library, selection);
        if self.baseline.exists() {
            let found = identity::of(&self.library, &findings);
            let mut known =
                self.baseline.compare(&self.library, selection, &found).is_known.into_iter();
            findings.retain(|_| known.next() != Some(true));
        }
        findings
    }
}

impl View<'_> {
    pub fn buffer(&self, path: &str) -> Option<&Buffer> {
        self.buffers.get(&self.library.root.join(path))
    }

    pub fn uri(&self, path: &str) -> String {
        let unopened = || positions::uri(&self.library.root.join(path));
        self.buffer(path).map_or_else(unopened, |buffer| buffer.uri.clone())
    }

    pub fn location(&self, at: &Location) -> Value {
        let file = self.library.file(at.file);
        json!({"uri": self.uri(&file.path), "range": positions::range(&file.doc, &at.span)})
    }
}
