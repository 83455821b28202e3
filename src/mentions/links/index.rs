//! Finds paths by their last name, to tell where a file has gone.

use rustc_hash::FxHashMap;

use crate::library::Library;
use crate::paths;

pub struct Index {
    by_name: FxHashMap<String, Vec<String>>,
}

impl Index {
    pub(in crate::mentions) fn new(library: &Library) -> Self {
        let mut by_name: FxHashMap<String, Vec<String>> = FxHashMap::default();
        for (path, _) in library.listing.iter() {
            by_name.entry(paths::name(path).to_lowercase()).or_default().push(path.to_owned());
        }
        by_name.values_mut().for_each(|paths| paths.sort_unstable());
        Self { by_name }
    }

    /// The files and folders called `name` in any letter case, in order.
    pub fn named(&self, name: &str) -> &[String] {
        self.by_name.get(&name.to_lowercase()).map_or(&[], Vec::as_slice)
    }
}
