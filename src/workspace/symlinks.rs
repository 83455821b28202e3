//! Where the symbolic links of a library lead.

use super::{Entry, Listing};
use crate::paths;

impl Listing {
    /// Each symbolic link that leads to something inside the library, with that path.
    pub fn symlinks(&self) -> Vec<(String, String)> {
        let Some(root) = &self.disk else { return Vec::new() };
        let links = self.iter().filter(|(_, entry)| *entry == Entry::Symlink);
        let follow = |(path, _): (&str, Entry)| {
            let real = root.join(path).canonicalize().ok()?;
            Some((path.to_owned(), paths::slashed(real.strip_prefix(root).ok()?)))
        };
        links.filter_map(follow).collect()
    }
}
