//! The catalog: a page about the skills, kept between two markers in any Markdown file.

mod diagram;
pub mod escape;
mod groups;
mod markers;
mod page;

pub use markers::{END, START, regions};

use crate::change::{ChangeSet, splice};
use crate::error::{Error, Result};
use crate::graph::Library;
use crate::paths;
use crate::syntax::{Document, Span};
use crate::workspace::{File, Location};

pub const DEFAULT_FILE: &str = "CATALOG.md";

/// The edits that bring every catalog in the library up to date.
pub fn refresh(library: &Library) -> Vec<(Location, String)> {
    let in_file = |file: &File| {
        let regions = regions(&file.doc).unwrap_or_default();
        let edits = edits(library, &file.path, &file.doc, regions);
        edits.into_iter().map(|(span, text)| (file.at(span), text)).collect::<Vec<_>>()
    };
    library.files.iter().filter(|file| can_hold_one(file)).flat_map(in_file).collect()
}

/// Whether markers in `file` are obeyed.
pub fn can_hold_one(file: &File) -> bool {
    file.unreadable.is_none() && file.is_markdown()
}

/// The edits that bring the `regions` of the document at `path` up to date.
pub fn edits(
    library: &Library,
    path: &str,
    doc: &Document,
    regions: Vec<Span>,
) -> Vec<(Span, String)> {
    let edit = |region: Span| {
        let above = doc.markdown().headings_over(region.start).next();
        let level = above.map_or(2, |heading| (heading.level + 1).min(6));
        let page = page::render(library, paths::parent(path), level);
        let is_stale = !substance(&page).eq(substance(doc.slice(&region)));
        is_stale.then(|| (region, format!("\n\n{page}\n\n").replace('\n', doc.newline())))
    };
    regions.into_iter().filter_map(edit).collect()
}

/// Brings the catalog in `path` up to date, or starts that file.
pub fn write(library: &Library, path: &str) -> Result<ChangeSet> {
    let on_disk = library.root.join(path);
    if !on_disk.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("md")) {
        return Err(Error::io("write the catalog into", &on_disk, "it is not a Markdown file")
            .help("Give a file whose name ends in `.md`."));
    }
    let before = library.listing.exists(path).then(|| library.read(path)).transpose()?;
    let text = str::from_utf8(before.as_deref().unwrap_or_default())
        .map_err(|error| Error::io("read", &on_disk, error).help("Save it as UTF-8."))?;
    let doc = match text.trim() {
        "" => Document::new(format!("# Catalog\n\n{START}{END}\n")),
        _ => Document::new(text),
    };
    let regions = regions(&doc).map_err(|stray| {
        Error::new(stray.message).help(stray.help()).at(&on_disk, &doc.text, stray.span)
    })?;
    if regions.is_empty() {
        return Err(Error::io("write the catalog into", &on_disk, "it has no markers").help(
            format!(
                "It was written by hand, so it is left alone. Put these two lines where the \
                 catalog belongs, or choose another file with --file:\n{START}\n{END}"
            ),
        ));
    }
    let edits = edits(library, path, &doc, regions);
    let after = splice(&doc.text, edits.iter().map(|(span, text)| (span.clone(), text.as_str())));
    let mut changes = ChangeSet::new(&library.root);
    changes.replace(path, before.as_deref(), Some(after.as_bytes()));
    Ok(changes)
}

/// What is left without spacing and table rules, which a Markdown formatter is free to change.
fn substance(text: &str) -> impl Iterator<Item = &str> {
    text.split_whitespace().filter(|word| !word.bytes().all(|byte| byte == b'-'))
}

#[cfg(test)]
mod tests;
