use std::fmt::Display;
use std::path::PathBuf;
use std::str::FromStr;

use crate::cli::shared::{Format, LibraryArg};
use crate::refactor::{Request, Take};

#[derive(clap::Args)]
#[command(group = clap::ArgGroup::new("what").required(true).multiple(true))]
pub struct Args {
    /// Add N to every phase number, or to the number in names such as 01-x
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
    /// Of several numbered series, renumber the one that has this skill
    #[arg(long, value_name = "NAME")]
    series: Option<String>,
    /// Rename a skill, an agent, a command or a plugin (repeatable)
    #[arg(long, value_name = "OLD=NEW", group = "what", allow_hyphen_values = true, value_parser = pair::<String>)]
    rename: Vec<(String, String)>,
    /// Move a skill to a new folder, in any group or plugin (repeatable)
    #[arg(long = "move", value_name = "NAME=FOLDER", group = "what", allow_hyphen_values = true, value_parser = pair::<String>)]
    moves: Vec<(String, String)>,
    /// Make a skill a part of another (repeatable)
    #[arg(long, value_name = "NAME=INTO", group = "what", allow_hyphen_values = true, value_parser = pair::<String>)]
    merge: Vec<(String, String)>,
    /// Delete a skill, with its entries in lists and manifests (repeatable)
    #[arg(long, value_name = "NAME", group = "what")]
    remove: Vec<String>,
    /// Remove it even if it is in use, and list the places
    #[arg(long, requires = "remove")]
    force: bool,
    /// Number a skill's steps without gaps or repeats (repeatable)
    #[arg(long, value_name = "NAME", group = "what")]
    steps: Vec<String>,
    /// Make room for a new step N
    #[arg(long, value_name = "N", requires = "steps")]
    insert: Option<u32>,
    /// Move skills out of group folders such as skills/phase2/, where the client does not load them
    #[arg(long, group = "what")]
    flatten: bool,
    /// Also rewrite the mentions that cannot be proven
    #[arg(long)]
    unsafe_fixes: bool,
    /// Write the doubtful edits to FILE to choose from, and change nothing
    #[arg(long, value_name = "FILE", conflicts_with_all = ["diff", "unsafe_fixes"])]
    pub(super) plan: Option<PathBuf>,
    /// Carry out a plan, with the edits that are left in it
    #[arg(long, value_name = "FILE", group = "what", conflicts_with_all = [
        "shift", "map", "series", "rename", "moves", "merge", "remove", "steps", "flatten", "unsafe_fixes", "plan",
    ])]
    pub(super) apply: Option<PathBuf>,
    /// Print the migration as a patch and write nothing
    #[arg(long)]
    pub(super) diff: bool,
    /// How to tell what changes and what is left
    #[arg(long, value_enum, default_value = "text")]
    pub(super) format: Format,
    #[command(flatten)]
    pub(super) library: LibraryArg,
}

impl Args {
    pub(super) fn request(&self) -> Request {
        Request {
            shift: self.shift,
            map: self.map.clone(),
            series: self.series.clone(),
            renames: self.rename.clone(),
            moves: self.moves.clone(),
            merges: self.merge.clone(),
            removals: self.remove.clone(),
            force: self.force,
            flatten: self.flatten,
            steps: self.steps.clone(),
            insert: self.insert,
            take: if self.unsafe_fixes { Take::Doubtful } else { Take::None },
        }
    }
}

fn pair<T: FromStr<Err: Display>>(text: &str) -> Result<(T, T), String> {
    let (old, new) = text.split_once('=').ok_or("expected OLD=NEW")?;
    let parse = |part: &str| part.trim().parse().map_err(|error| format!("`{part}`: {error}"));
    Ok((parse(old)?, parse(new)?))
}
