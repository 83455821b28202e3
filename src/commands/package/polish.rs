//! Lays what people have edited or added in the collapsed folder over a collapse of the sources.

use std::collections::BTreeSet;
use std::path::PathBuf;

use crate::commands::collapse::output::Output;
use crate::commands::collapse::relocate::Layout;
use crate::commands::collapse::{self, Draft, Ledger};
use crate::error::{Error, Result};
use crate::paths;
use crate::workspace::bundle::{Piece, Shelf};

/// The draft that `folder` asks for, and the files of `folder` that take the place of its own.
pub fn over_sources(layout: &Layout, folder: PathBuf) -> Result<(Draft, Vec<Piece>)> {
    let library = layout.library();
    let output = Output::open(library, folder)?;
    let Some(ledger) = Ledger::read(&output)? else {
        return Ok((collapse::afresh_for_package(layout)?, Vec::new()));
    };
    let place = paths::display(&output.root);
    if let Some(first) = collapse::check(library, &output, None)?.problems.first() {
        let instead = if library.phases.is_empty() { "--no-collapse" } else { "--fresh" };
        return Err(Error::new(format!("{place} fails `collapse --check`: {first}")).help(
            format!(
                "Nothing was written. Mend it, or pass {instead} to package without the polish."
            ),
        ));
    }
    let mut draft = collapse::for_package(layout, &ledger)?;
    let (shelf, edited) = (Shelf::of_folder(&output.root, library), output.edited(&ledger.files)?);
    let fresh: BTreeSet<&str> = draft.files.iter().map(|file| &*file.path).collect();
    let new_path = |path: &str| {
        let (name, rest) =
            path.split_once('/').filter(|(name, _)| output.has(&format!("{name}/SKILL.md")))?;
        let added = || format!("{}/skills/{name}", layout.loose().to);
        Some(format!("{}/{rest}", draft.homes.get(name).cloned().unwrap_or_else(added)))
    };
    let (mut polished, mut notes) = (Vec::new(), vec![format!("Took the skills in {place}.")]);
    // An edit is taken even where git ignores the file, since the sources put it there.
    let ignored_edits = edited.iter().copied().filter(|path| !shelf.reaches(path));
    for path in ignored_edits.filter(|path| new_path(path).is_some_and(|new| fresh.contains(&*new)))
    {
        polished.extend(
            new_path(path).zip(output.read(path)?).map(|(new, bytes)| Piece::new(new, bytes)),
        );
    }
    for path in shelf.at("") {
        let is_ours = ledger.files.contains_key(path);
        let Some(new) = new_path(path) else {
            let is_stray = !is_ours && path != collapse::LEDGER_FILE;
            notes.extend(
                is_stray.then(|| format!("Left out {place}/{path}, which is in no skill.")),
            );
            continue;
        };
        // An edited skill may link to a file that an earlier collapse brought.
        let is_needed = || {
            let name = path.split('/').next().unwrap_or(path);
            edited.contains(&*format!("{name}/SKILL.md")) && !fresh.contains(&*new)
        };
        if !is_ours || edited.contains(path) || is_needed() {
            polished.extend(shelf.copy(path, &new)?);
        }
    }
    let ignored =
        shelf.withheld.iter().filter(|it| new_path(it).is_some_and(|new| !fresh.contains(&*new)));
    notes.extend(ignored.map(|path| format!("Left out {place}/{path}, which git ignores.")));
    draft.notes.extend(notes);
    Ok((draft, polished))
}
