//! One zip archive for each skill, in the form that claude.ai accepts.

use std::io::{self, Cursor, Write};
use std::sync::Arc;

use zip::write::SimpleFileOptions;
use zip::{DateTime, ZipWriter};

use crate::change::splice;
use crate::graph::{Library, Skill};
use crate::paths;
use crate::syntax::Document;
use crate::wording::has_any;
use crate::workspace::bundle::{Content, Piece};

const ACCEPTED_KEYS: &[&str] =
    &["name", "description", "license", "compatibility", "metadata", "allowed-tools"];
const MAX_FILES: usize = 200;
const MAX_BYTES: u64 = 30_000_000;
const MAX_DESCRIPTION: usize = 1024;

/// The archives of the skills in `packaged`, whose files are `files`. A skill that claude.ai would
/// refuse gets a note in place of an archive.
pub fn each_skill(packaged: &Library, files: &[Piece], notes: &mut Vec<String>) -> Vec<Piece> {
    let mut sorted: Vec<&Piece> = files.iter().collect();
    sorted.sort_by_key(|file| &file.path);
    let mut archives = Vec::new();
    for skill in &packaged.skills {
        let prefix = format!("{}/", skill.folder);
        let own = &sorted[sorted.partition_point(|file| file.path < prefix)..];
        let own = &own[..own.partition_point(|file| file.path.starts_with(&prefix))];
        if let Some(reason) = refusal(skill, own) {
            notes.push(format!("No archive for {}: {reason}.", skill.id));
            continue;
        }
        let path = format!("zips/{}.zip", skill.id);
        let main = packaged.file(skill.file);
        let accepted = |file: &&Piece| match file.path == main.path {
            true => Piece::new(&main.path, with_accepted_keys(&main.doc)),
            false => (*file).clone(),
        };
        let own: Vec<Piece> = own.iter().map(accepted).collect();
        let content = Content::Streamed(Arc::new(move |out| archive(&own, out)), 0);
        archives.push(Piece { path, content, executable: false });
    }
    archives
}

fn refusal(skill: &Skill, files: &[&Piece]) -> Option<&'static str> {
    let size: u64 = files.iter().map(|file| file.size()).sum();
    let description = skill.description.chars().count();
    if files.len() > MAX_FILES || size > MAX_BYTES {
        Some("claude.ai takes at most 200 files and 30 MB")
    } else if skill.name.is_none() {
        Some("claude.ai needs a name in the frontmatter")
    } else if skill.name.as_ref().is_some_and(|name| has_any(name, &["claude", "anthropic"])) {
        Some("claude.ai needs a name without \"claude\" or \"anthropic\"")
    } else if !(1..=MAX_DESCRIPTION).contains(&description) {
        Some("claude.ai needs a description of 1 to 1,024 characters")
    } else if skill.description.contains('<') && skill.description.contains('>') {
        Some("claude.ai allows no tags in a description")
    } else {
        None
    }
}

fn archive(files: &[Piece], out: &mut dyn Write) -> io::Result<()> {
    let mut zip = ZipWriter::new(Cursor::new(Vec::new()));
    for file in files {
        let options = SimpleFileOptions::default()
            .last_modified_time(DateTime::DEFAULT)
            .unix_permissions(if file.executable { 0o755 } else { 0o644 });
        zip.start_file(paths::below(&file.path, "skills").unwrap_or(&file.path), options)?;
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
