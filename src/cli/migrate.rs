use std::fmt::Display;
use std::str::FromStr;

use super::shared::{self, LibraryArg, Outcome};
use crate::error::Result;
use crate::paths;
use crate::refactor::{self, Migration, Request, Unproven};
use crate::wording::{count, list};

#[derive(clap::Args)]
#[command(group = clap::ArgGroup::new("what").required(true).multiple(true))]
pub struct Args {
    /// Add N to every phase number
    #[arg(
        long,
        value_name = "N",
        group = "what",
        allow_negative_numbers = true,
        conflicts_with = "map"
    )]
    shift: Option<i32>,
    /// Give phases new numbers, all at once: 3=4,4=3 swaps two
    #[arg(long, value_name = "OLD=NEW", group = "what", value_delimiter = ',', allow_hyphen_values = true, value_parser = pair::<i32>)]
    map: Vec<(i32, i32)>,
    /// Rename a skill (repeatable)
    #[arg(long, value_name = "OLD=NEW", group = "what", allow_hyphen_values = true, value_parser = pair::<String>)]
    rename: Vec<(String, String)>,
    /// Move skills out of group folders such as skills/phase2/, where the client does not load them
    #[arg(long, group = "what")]
    flatten: bool,
    /// Also rewrite the mentions that cannot be proven
    #[arg(long)]
    unsafe_fixes: bool,
    /// Print the migration as a patch and write nothing
    #[arg(long)]
    diff: bool,
    #[command(flatten)]
    library: LibraryArg,
}

pub fn run(args: Args) -> Result<Outcome> {
    let library = args.library.load_whole(!args.diff)?;
    let Args { shift, map, rename: renames, flatten, unsafe_fixes: unsafe_too, diff, .. } = args;
    let migration =
        refactor::plan(&library, &Request { shift, map, renames, flatten, unsafe_too })?;
    let changes = &migration.changes;
    for file in library.files.iter().filter(|file| file.unreadable.is_some()) {
        let path = paths::display(&library.root.join(&file.path));
        shared::note(format_args!("Cannot read {path}, so its mentions stay as they are."));
    }
    if diff {
        shared::print_exact(&changes.diff())?;
        for_review(&migration, unsafe_too, str::to_owned).iter().for_each(shared::note);
        return Ok(Outcome::met(changes.is_empty()));
    }
    changes.apply()?;
    let mut lines = for_review(&migration, unsafe_too, |path| changes.destination(path));
    let (moved, edited) = (count(changes.moves.len(), "path"), count(changes.files.len(), "file"));
    lines.push(match changes.is_empty() {
        true => "Nothing to change.".into(),
        false => format!("Moved {moved} and edited {edited}."),
    });
    shared::print(lines.join("\n") + "\n")?;
    Ok(Outcome::Done)
}

/// The mentions for a person to read, each at the path that `place` gives.
fn for_review(
    migration: &Migration,
    rewritten: bool,
    place: impl Fn(&str) -> String,
) -> Vec<String> {
    let shown = |path: &str| paths::display(&migration.changes.root.join(place(path)));
    let mut lines = Vec::new();
    if !migration.passed_over.is_empty() {
        lines.push("Left alone, as a file's own steps, someone else's phases or the past:".into());
    }
    for (path, numbers) in &migration.passed_over {
        let noun = if numbers.len() == 1 { "line" } else { "lines" };
        lines.push(format!("  {}: {noun} {}", shown(path), list(numbers)));
    }
    if !migration.unproven.is_empty() {
        let mentions = count(migration.unproven.len(), "mention");
        lines.push(match rewritten {
            true => format!("Rewritten without proof, {mentions}:"),
            false => format!("Not proven and left for you, {mentions} (see --unsafe-fixes):"),
        });
    }
    for Unproven { path, line, excerpt, was, becomes } in &migration.unproven {
        lines.push(format!("  {}:{line}: {was} -> {becomes}: {excerpt}", shown(path)));
    }
    lines
}

fn pair<T: FromStr<Err: Display>>(text: &str) -> Result<(T, T), String> {
    let (old, new) = text.split_once('=').ok_or("expected OLD=NEW")?;
    let parse = |part: &str| part.trim().parse().map_err(|error| format!("`{part}`: {error}"));
    Ok((parse(old)?, parse(new)?))
}
