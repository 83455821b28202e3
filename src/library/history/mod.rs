//! The library as it was at an earlier commit.

use super::Library;
use crate::error::{Error, Result};

pub struct History {}

impl Library {
    /// Adds what git remembers of the library at `revision`.
    pub fn with_history(self, _revision: &str) -> Result<Self> {
        Err(Error::new("--since is not built yet"))
    }
}
