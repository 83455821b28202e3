//! A team's own rules from caf-lint.toml.

use super::Finding;
use crate::error::Result;
use crate::library::{File, Library};

/// The `[[custom]]` rules of one library, ready to run.
pub struct Custom {}

impl Custom {
    pub fn new(_library: &Library) -> Result<Self> {
        Ok(Self {})
    }

    pub fn ids(&self) -> impl Iterator<Item = &str> {
        std::iter::empty()
    }

    /// Adds findings that carry their own rule's id.
    pub(super) fn check(&self, _library: &Library, _file: &File, _findings: &mut Vec<Finding>) {}
}
