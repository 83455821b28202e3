//! Finds the symbol that a request names.

use crate::error::{Error, Result};
use crate::graph::{Library, Noun, SymbolId};
use crate::paths;
use crate::wording::{list, nearest};

/// The skill called `given`, or kept in that folder, as an index into the library's skills.
pub(super) fn skill(library: &Library, given: &str) -> Result<usize> {
    let (id, _) = symbol(library, given)?;
    let at_folder = copies(library, id)
        .find(|skill| Some(&library.skills[*skill].folder) == paths::join("", given).as_ref());
    at_folder.or(library.skill_index(id)).ok_or_else(|| {
        Error::new(format!(
            "`{given}` is no skill, but one of the library's {}s",
            library.symbol(id).kind.word()
        ))
        .help("Only --rename takes agents, commands and plugins.")
    })
}

/// The indexes of a skill and of its copies.
pub(super) fn copies(library: &Library, id: SymbolId) -> impl Iterator<Item = usize> {
    let symbol = library.symbol(id);
    symbol
        .sites
        .iter()
        .filter_map(|site| library.file(*site).skill)
        .filter(|_| symbol.kind == Noun::Skill)
}

/// The symbol that `given` means, and which of its names. It may be a path, or start with the kind
/// or the plugin, as in `agent:x`. Of several kinds, the skill is meant.
pub(super) fn symbol<'a>(library: &Library, given: &'a str) -> Result<(SymbolId, &'a str)> {
    let path = paths::join("", given).filter(|_| given.contains('/'));
    let last = paths::name(given.trim_end_matches("/SKILL.md").trim_end_matches('/'));
    let (prefix, name) =
        last.rsplit_once(':').map_or((None, last), |(prefix, name)| (Some(prefix), name));
    let name = if name.ends_with(".md") { crate::client::stem(name) } else { name };
    let is_meant = |id: &SymbolId| {
        let symbol = library.symbol(*id);
        let plugin = symbol.plugin.map(|plugin| library.plugins[plugin].name.as_str());
        let mut files = symbol.sites.iter().map(|site| library.file(*site).path.as_str());
        prefix.is_none_or(|prefix| Noun::of(prefix) == Some(symbol.kind) || plugin == Some(prefix))
            && path.as_deref().is_none_or(|path| match symbol.kind {
                Noun::Plugin => symbol.home == path,
                _ => files.any(|file| file == path || paths::parent(file) == path),
            })
    };
    let mut found: Vec<SymbolId> =
        library.symbols_named(name).iter().copied().filter(is_meant).collect();
    if found.iter().any(|id| library.symbol(*id).kind == Noun::Skill) {
        found.retain(|id| library.symbol(*id).kind == Noun::Skill);
    }
    match found[..] {
        [id] => Ok((id, name)),
        [] => Err(unknown(library, given, name)),
        _ => {
            let place = |id: &SymbolId| match library.symbol(*id) {
                symbol if symbol.kind == Noun::Plugin => format!("`plugin:{name}`"),
                symbol => format!(
                    "`{}`",
                    library.file(symbol.sites[0]).path.trim_end_matches("/SKILL.md")
                ),
            };
            Err(Error::new(format!("{} things are called `{given}`", found.len()))
                .help(format!("Give one of {}.", list(found.iter().take(8).map(place)))))
        }
    }
}

fn unknown(library: &Library, given: &str, name: &str) -> Error {
    let names = library.symbols.iter().map(|symbol| symbol.name.as_str());
    let near = nearest(name, names).map(|near| format!("Did you mean `{near}`?"));
    let pages =
        library.listing.iter().map(|(path, _)| path).filter(|path| paths::name(path) == "SKILL.md");
    let is_skill = |path: &&str| {
        library
            .file_at(path)
            .is_some_and(|file| library.skill_of(file).is_some_and(|it| it.file == file.id))
    };
    let page =
        pages.filter(|path| paths::name(paths::parent(path)) == name && !is_skill(path)).min();
    let why = page.map(|page| match library.file_at(page) {
        Some(_) => format!(
            "{page} is taken for a sample, since it lies in {}, which is a place for tests, examples, templates or documents.",
            paths::parent(paths::parent(page))
        ),
        None => format!("{page} is excluded, or belongs to another library."),
    });
    let help = why.into_iter().chain(near).collect::<Vec<_>>().join(" ");
    Error::new(format!("no skill is called `{given}`")).help(if help.is_empty() {
        "Give the name of a skill's folder.".into()
    } else {
        help
    })
}
