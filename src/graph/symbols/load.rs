//! The ways to come by a library: from disk, from memory, or from another one and a change.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::Library;
use crate::change::ChangeSet;
use crate::error::Result;
use crate::wording::nearest;
use crate::workspace::Workspace;

impl Library {
    /// Reads the library whose canonical root is `root`.
    pub fn load(root: &Path) -> Result<Self> {
        let library = Self::new(Workspace::load(root)?);
        library.check_configured_skills()?;
        Ok(library)
    }

    /// A library that is not on disk, such as one about to be written to `root`.
    pub fn in_memory<P: AsRef<str>, B: AsRef<[u8]>>(
        root: impl Into<PathBuf>,
        files: impl IntoIterator<Item = (P, B)>,
    ) -> Result<Self> {
        Workspace::in_memory(root, files).map(Self::new)
    }

    /// This library as it would be after `changes`, which must have the same root. Unchanged files
    /// are neither parsed nor summarized again.
    pub fn after(&self, changes: &ChangeSet) -> Result<Self> {
        let mut after = Self::new(self.workspace.after(changes)?);
        for (file, summary) in after.workspace.files.iter().zip(&mut after.summaries) {
            let same = self.file_at(&file.path).filter(|was| was.kind == file.kind);
            if let Some(was) = same.filter(|was| Arc::ptr_eq(&was.doc, &file.doc)) {
                *summary = self.summaries[was.id.0].clone();
            }
        }
        Ok(after)
    }

    fn check_configured_skills(&self) -> Result<()> {
        let ids = || self.skills.iter().map(|skill| skill.id.as_str());
        match self
            .config
            .skills
            .keys()
            .find(|name| self.skills_named(name.get_ref()).all(|skill| skill.id != *name.get_ref()))
        {
            Some(name) => Err(self
                .config
                .error(&self.root, name.span(), format!("no skill's folder is called `{name}`"))
                .help(match nearest(name.get_ref(), ids()) {
                    Some(near) => format!("Did you mean `{near}`?"),
                    None => "Remove the entry.".into(),
                })),
            None => Ok(()),
        }
    }

    /// A library for a unit test.
    #[cfg(test)]
    pub fn of(files: &[(&str, &str)]) -> Self {
        Self::in_memory("/library", files.iter().copied()).unwrap()
    }
}
