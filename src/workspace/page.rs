//! Which pages speak of the library as it is, and which are records, samples or copies.

use rustc_hash::FxHashMap;

use super::{Config, File, Kind};
use crate::english::{self, Page};
use crate::paths;
use crate::syntax::Document;

pub(super) fn of(path: &str, kind: Kind, doc: &Document, config: &Config) -> Page {
    let name = paths::name(path);
    // The folder of a plugin or of a skill is named for what it does, and says nothing of the file.
    let is_named =
        |folder: &&str| matches!(paths::name(paths::parent(folder)), "skills" | "plugins");
    let shelves = || paths::ancestors(path).take_while(move |at| !is_named(at)).map(paths::name);
    let is_prose = super::kind::is_markdown(path);
    let is_put_away = (paths::ancestors(path).map(paths::name))
        .any(|name| name.starts_with(['.', '_']) && english::is_record_name(name))
        || is_archived(path);
    let (is_record, is_sample) = match kind {
        Kind::Bundled => (
            english::is_record_name(name) || is_put_away,
            english::is_sample_name(name) || shelves().take(2).any(english::is_sample_folder),
        ),
        Kind::Document | Kind::Other if is_prose => {
            // What the configuration lists as a document is meant to be kept true.
            let is_front = name.eq_ignore_ascii_case("README.md") && shelves().count() <= 1
                || config.documents.as_ref().is_some_and(|listed| listed.matches(path));
            let shelved: Vec<&str> = shelves().chain([name]).collect();
            (
                shelved.iter().any(|name| english::is_record_name(name))
                    || !is_front && english::shows_record(&shelved.join("/"), doc),
                english::is_sample_name(name) || shelves().any(english::is_sample_folder),
            )
        }
        Kind::Skill | Kind::Agent | Kind::Command => (is_put_away, false),
        _ => (false, false),
    };
    if is_record || config.history.matches(path) {
        Page::Record
    } else if is_sample {
        Page::Sample
    } else {
        is_prose.then(|| english::shows_origin(doc)).flatten().unwrap_or(Page::Current)
    }
}

/// Whether it lies in something that was moved whole into an archive at the top of the library. A
/// skill or a plugin that is itself called so has its parts higher up.
fn is_archived(path: &str) -> bool {
    let mut names = path.split('/');
    names.next().is_some_and(english::counts::is_attic)
        && names.skip(1).any(|name| matches!(name, "skills" | "agents" | "commands"))
}

/// A folder in which most documents are records holds working papers, and so the rest are too.
pub(super) fn follow_neighbours(files: &mut [File]) {
    let is_paper =
        |file: &File| file.kind == Kind::Document && paths::parent(&file.path).contains('/');
    let mut folders: FxHashMap<String, (usize, usize)> = FxHashMap::default();
    for file in files.iter().filter(|file| is_paper(file)) {
        let (records, all) = folders.entry(paths::parent(&file.path).to_owned()).or_default();
        (*records, *all) = (*records + usize::from(file.is_record()), *all + 1);
    }
    for file in files.iter_mut().filter(|file| is_paper(file) && file.page == Page::Current) {
        let (records, all) = folders[paths::parent(&file.path)];
        if records >= 2 && records * 2 >= all && !file.path.ends_with("README.md") {
            file.page = Page::Record;
        }
    }
}
