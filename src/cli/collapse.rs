use std::path::PathBuf;

use super::shared::{self, LibraryArg, Outcome};
use crate::commands::collapse::output::Output;
use crate::commands::collapse::{self, Checked, Collapsed, Request, Scope};
use crate::error::Result;
use crate::paths;
use crate::wording::count;

/// Merge skills into a few objective ones, and trace every constraint
#[derive(clap::Args)]
#[command(group(
    clap::ArgGroup::new("task").args(["phase", "all", "skills", "check", "waive"]).required(true).multiple(true)
))]
pub struct Args {
    /// Collapse one phase
    #[arg(long, value_name = "N", allow_negative_numbers = true, conflicts_with_all = ["all", "skills"])]
    phase: Option<i32>,
    /// Collapse every phase, and copy the skills that stay separate
    #[arg(long, conflicts_with = "skills")]
    all: bool,
    /// Merge these skills into one
    #[arg(long, value_name = "A,B", value_delimiter = ',', requires = "name")]
    skills: Vec<String>,
    /// The name of the skill that --skills makes
    #[arg(long, requires = "skills")]
    name: Option<String>,
    /// The description of the skill that --skills or --phase makes
    #[arg(long, value_name = "TEXT", conflicts_with_all = ["all", "check", "waive"])]
    description: Option<String>,
    /// Give up the constraint on this line of a source, on record
    #[arg(long, value_name = "PATH:LINE", requires = "reason", conflicts_with = "check")]
    waive: Option<String>,
    /// Why it is given up
    #[arg(long, value_name = "TEXT", requires = "waive")]
    reason: Option<String>,
    /// The folder to write [default: collapsed, in the library]
    #[arg(long, value_name = "DIR")]
    out: Option<PathBuf>,
    /// Fail if the output has lost or altered a constraint, or the sources have gained one
    #[arg(long, conflicts_with_all = ["diff", "force"])]
    check: bool,
    /// Print the changes as a patch and write nothing
    #[arg(long)]
    diff: bool,
    /// Overwrite files that were edited in the output folder
    #[arg(long)]
    force: bool,
    #[command(flatten)]
    library: LibraryArg,
}

pub fn run(args: Args) -> Result<Outcome> {
    let writes = !args.diff && !args.check;
    let root = args.library.root()?;
    let out = Output::locate(&root, args.out.as_deref(), collapse::DEFAULT_OUT)?;
    // Half an output folder would be read as part of the library.
    shared::recover(&out, writes)?;
    let library = args.library.load_whole(writes)?;
    let output = Output::open(&library, out)?;
    let chosen = args.name.map(|name| Scope::Skills { name, skills: args.skills });
    let scope = chosen.or(args.phase.map(Scope::Phase)).or(args.all.then_some(Scope::All));
    if args.check {
        return report_check(&output, &collapse::check(&library, &output, scope)?);
    }
    let (description, waive) = (args.description, args.waive.zip(args.reason));
    let request = Request { scope, force: args.force, description, waive };
    let collapsed = collapse::collapse(&library, &output, request)?;
    collapsed.notes.iter().for_each(shared::note);
    for path in &collapsed.polished {
        shared::note(format_args!("Left {path} as it was edited. --force overwrites it."));
    }
    if args.diff {
        shared::print_exact(&collapsed.changes.diff())?;
        return Ok(Outcome::met(collapsed.changes.is_empty()));
    }
    collapsed.changes.apply()?;
    report(&output, &collapsed)
}

fn report(output: &Output, collapsed: &Collapsed) -> Result<Outcome> {
    let mut text = String::new();
    for conflict in &collapsed.ledger.conflicts {
        text += &format!("{} keeps different limits for {}:\n", conflict.skill, conflict.quantity);
        text.extend(conflict.limits.iter().map(|it| format!("  {}: {}\n", it.source, it.text)));
    }
    let summary = collapse::summary(&collapsed.ledger);
    shared::print(format_args!("{text}Wrote {}. {summary}\n", paths::display(&output.root)))?;
    Ok(Outcome::Done)
}

fn report_check(output: &Output, checked: &Checked) -> Result<Outcome> {
    let (folder, all) = (paths::display(&output.root), count(checked.constraints, "constraint"));
    if checked.problems.is_empty() {
        shared::print(format_args!(
            "{folder} holds {all}, counting terms and rows of DONE, and none is lost or altered.\n"
        ))?;
        return Ok(Outcome::Done);
    }
    let lines: String = checked.problems.iter().map(|it| format!("{folder}/{it}\n")).collect();
    shared::print(format_args!(
        "{lines}Found {} among {all}. Put each into the output word for word, or give it up with \
         --waive, then run `caf-lint collapse` without --check to bring the ledger up to date.\n",
        count(checked.problems.len(), "problem")
    ))?;
    Ok(Outcome::NotMet)
}
