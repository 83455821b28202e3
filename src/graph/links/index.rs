//! Look-ups that only a dead link or an anchor needs, each built when first asked for.

use std::sync::OnceLock;

use rustc_hash::FxHashMap;

use super::anchors::Anchors;
use crate::graph::Library;
use crate::paths;
use crate::workspace::File;

pub struct Index {
    by_name: OnceLock<FxHashMap<String, Vec<String>>>,
    symlinks: OnceLock<FxHashMap<String, Vec<String>>>,
    anchors: Vec<OnceLock<Anchors>>,
}

impl Index {
    pub(in crate::graph) fn new(library: &Library) -> Self {
        Self {
            by_name: OnceLock::new(),
            symlinks: OnceLock::new(),
            anchors: library.files.iter().map(|_| OnceLock::new()).collect(),
        }
    }

    /// The files and folders called `name` in any letter case, in no particular order.
    pub fn named(&self, library: &Library, name: &str) -> &[String] {
        let by_name = self.by_name.get_or_init(|| {
            let mut by_name: FxHashMap<String, Vec<String>> = FxHashMap::default();
            for (path, _) in library.listing.iter() {
                by_name.entry(paths::name(path).to_lowercase()).or_default().push(path.to_owned());
            }
            by_name
        });
        by_name.get(&name.to_lowercase()).map_or(&[], Vec::as_slice)
    }

    /// The other paths at which symbolic links show the file at `path`.
    pub fn aliases(&self, library: &Library, path: &str) -> Vec<String> {
        let symlinks = self.symlinks.get_or_init(|| {
            let mut others: FxHashMap<String, Vec<String>> = FxHashMap::default();
            for (link, real) in library.listing.symlinks() {
                others.entry(real.clone()).or_default().push(link.clone());
                others.entry(link).or_default().push(real);
            }
            others
        });
        let places = std::iter::once(path).chain(paths::ancestors(path));
        let linked =
            places.filter_map(|real| Some((symlinks.get(real)?, paths::below(path, real)?)));
        linked
            .flat_map(|(links, rest)| links.iter().filter_map(move |link| paths::join(link, rest)))
            .collect()
    }

    pub fn anchors(&self, file: &File) -> &Anchors {
        self.anchors[file.id.0].get_or_init(|| Anchors::of(&file.doc))
    }
}
