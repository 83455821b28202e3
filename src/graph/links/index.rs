//! Look-ups that only a dead link needs, each built when first asked for.

use std::sync::OnceLock;

use rustc_hash::FxHashMap;

use crate::graph::Library;
use crate::paths;
use crate::wording::composed;

type Table = OnceLock<FxHashMap<String, Vec<String>>>;

#[derive(Default)]
pub struct Index {
    by_name: Table,
    /// Every skill has a SKILL.md, so these are found by their folder too.
    by_ending: Table,
    symlinks: Table,
    manuals: OnceLock<Vec<OnceLock<bool>>>,
}

impl Index {
    /// The files and folders called `name` in any letter case, in order.
    pub fn named(&self, library: &Library, name: &str) -> &[String] {
        let by_name = self
            .by_name
            .get_or_init(|| table(library, |path| composed(paths::name(path)).to_lowercase()));
        by_name.get(&composed(name).to_lowercase()).map_or(&[], Vec::as_slice)
    }

    /// The paths below `folder` whose last names are `tail`.
    pub fn ending_in<'a>(
        &'a self,
        library: &Library,
        folder: &'a str,
        tail: &'a str,
    ) -> impl Iterator<Item = &'a str> + use<'a> {
        let found = match tail.contains('/') {
            true => {
                let by_ending =
                    self.by_ending.get_or_init(|| table(library, |path| ending(path).to_owned()));
                by_ending.get(ending(tail)).map_or(&[][..], Vec::as_slice)
            }
            false => self.named(library, tail),
        };
        let ends = move |path: &&str| {
            path.strip_suffix(tail).is_some_and(|base| base.is_empty() || base.ends_with('/'))
        };
        let later = found[found.partition_point(|path| **path < *folder)..].iter();
        let near = later.map(String::as_str).take_while(move |path| path.starts_with(folder));
        near.filter(move |path| ends(path) && paths::below(path, folder).is_some())
    }

    /// Where to keep whether a skill holds a copied manual.
    pub(super) fn manual(&self, library: &Library, skill: usize) -> &OnceLock<bool> {
        &self.manuals.get_or_init(|| library.skills.iter().map(|_| OnceLock::new()).collect())
            [skill]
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
}

fn table(library: &Library, key: impl Fn(&str) -> String) -> FxHashMap<String, Vec<String>> {
    let mut table: FxHashMap<String, Vec<String>> = FxHashMap::default();
    for (path, _) in library.listing.iter() {
        table.entry(key(path)).or_insert_with(|| Vec::with_capacity(1)).push(path.to_owned());
    }
    table.values_mut().for_each(|paths| paths.sort_unstable());
    table
}

/// The last two names of `path`.
fn ending(path: &str) -> &str {
    paths::below(path, paths::parent(paths::parent(path))).unwrap_or(path)
}
