//! One zip archive for each skill, in the form that claude.ai accepts.

use std::collections::BTreeSet;
use std::io::{self, Cursor, Write};
use std::sync::Arc;

use zip::write::SimpleFileOptions;
use zip::{DateTime, ZipWriter};

use super::Files;
use crate::change::splice;
use crate::client::upload_flaw;
use crate::graph::Library;
use crate::paths;
use crate::syntax::Document;
use crate::workspace::bundle::{Content, Piece};

const ACCEPTED_KEYS: &[&str] =
    &["name", "description", "license", "compatibility", "metadata", "allowed-tools"];

/// The archives of the skills in `packaged`, whose files are `files`. A skill that claude.ai would
/// refuse gets a note in place of an archive.
pub fn each_skill(packaged: &Library, files: &Files, notes: &mut Vec<String>) -> Vec<Piece> {
    let (mut archives, mut names) = (Vec::new(), BTreeSet::new());
    for skill in &packaged.skills {
        let (main, id) = (packaged.file(skill.file), &skill.id);
        let packed = |file: &Piece| {
            let path = format!("{id}{}", &file.path[skill.folder.len()..]);
            match file.path == main.path {
                true => Piece::new(path, with_accepted_keys(&main.doc)),
                false => Piece { path, ..file.clone() },
            }
        };
        let own: Vec<Piece> = files.below(&skill.folder).map(packed).collect();
        let size = usize::try_from(own.iter().map(Piece::size).sum::<u64>()).unwrap_or(usize::MAX);
        let flaw =
            upload_flaw(skill.name.as_deref(), &skill.description, own.len(), size).or_else(|| {
                let name = skill.name.as_ref().filter(|name| *name != id)?;
                Some(format!("its name `{name}` is not that of its folder"))
            });
        if let Some(flaw) =
            flaw.or_else(|| (!names.insert(id)).then(|| "another skill has its name".into()))
        {
            notes.push(format!("No archive for {}: {flaw}.", paths::name(&skill.folder)));
            continue;
        }
        let content = Content::Streamed(Arc::new(move |out| archive(&own, out)), 0);
        archives.push(Piece { path: format!("zips/{id}.zip"), content, executable: false });
    }
    archives
}

/// Holds one archive in memory, since its index is written by seeking.
fn archive(files: &[Piece], out: &mut dyn Write) -> io::Result<()> {
    let mut zip = ZipWriter::new(Cursor::new(Vec::new()));
    for file in files {
        let options = SimpleFileOptions::default()
            .last_modified_time(DateTime::DEFAULT)
            .unix_permissions(if file.executable { 0o755 } else { 0o644 });
        zip.start_file(&file.path, options)?;
        file.write(&mut zip)?;
    }
    out.write_all(zip.finish()?.get_ref())
}

/// The text without its byte-order mark and without the lines of any other frontmatter key.
fn with_accepted_keys(doc: &Document) -> String {
    let frontmatter = doc.frontmatter();
    let keys = frontmatter.root.entries().iter().map(|(key, _)| key);
    let starts = keys.clone().map(|key| doc.line_at(key.span.start).start);
    let ends = starts.clone().skip(1).chain([frontmatter.span.end]);
    let refused = keys
        .zip(starts.zip(ends))
        .filter(|(key, _)| key.text().is_none_or(|key| !ACCEPTED_KEYS.contains(&key)))
        .map(|(_, (start, end))| start..end);
    splice(&doc.text, std::iter::once(0..doc.start()).chain(refused).map(|span| (span, "")))
}
