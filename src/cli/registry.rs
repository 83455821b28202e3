use std::path::{Path, PathBuf};

use super::shared::{self, LibraryArg, Outcome};
use crate::change::ChangeSet;
use crate::check::{self, Selection};
use crate::commands::suggest::registry::{generate, import};
use crate::error::Result;
use crate::graph::Library;
use crate::graph::registry::REGISTRY_FILE;
use crate::paths;
use crate::report::{Format, Report};
use crate::rules::Severity;
use crate::wording::list;

/// Write skills-registry.json from the skills and caf-lint.toml
#[derive(clap::Args)]
pub struct Args {
    #[command(subcommand)]
    action: Option<Action>,
    /// Write nothing, and fail if the registry is missing or out of date
    #[arg(long, global = true, conflicts_with = "diff")]
    check: bool,
    /// Print the changes as a patch and write nothing
    #[arg(long, global = true)]
    diff: bool,
    #[command(flatten)]
    library: LibraryArg,
}

#[derive(clap::Subcommand)]
enum Action {
    /// Move a hand-kept registry's data into the skills and caf-lint.toml
    Import {
        /// The hand-kept registry
        file: PathBuf,
    },
}

pub fn run(args: Args) -> Result<Outcome> {
    let writes = !args.check && !args.diff;
    let library = args.library.load_whole(writes)?;
    let changes = match &args.action {
        Some(Action::Import { file }) => imported(&library, file)?,
        None => generate(&library)?,
    };
    if args.diff || writes && args.action.is_some() {
        shared::print_exact(&changes.diff())?;
    }
    let path = paths::display(&library.root.join(REGISTRY_FILE));
    if changes.is_empty() {
        shared::note(format_args!("{path} is up to date."));
    } else if writes {
        changes.apply()?;
        shared::note(format_args!("Wrote {path}."));
    } else {
        shared::note(format_args!("{path} is missing or out of date."));
        return Ok(Outcome::NotMet);
    }
    if args.diff { Ok(Outcome::Done) } else { report_faults(&library.after(&changes)?) }
}

fn imported(library: &Library, file: &Path) -> Result<ChangeSet> {
    let import = import(library, file)?;
    if !import.left.is_empty() {
        let (keys, file) = (list(&import.left), paths::display(file));
        shared::note(format_args!("Not imported, and still only in {file}: {keys}."));
    }
    Ok(import.changes)
}

/// A mistake in a hint shows in the registry, and is best heard of at once.
fn report_faults(library: &Library) -> Result<Outcome> {
    let scope = [REGISTRY_FILE, crate::workspace::CONFIG_FILE].map(String::from).into();
    let selection =
        Selection::new(library, &["invalid-registry".into()], &[])?.within(library, scope);
    let findings = check::check(library, &selection);
    if findings.is_empty() {
        return Ok(Outcome::Done);
    }
    let mut report = Report::default();
    report.add(library, &selection, findings, Vec::new());
    shared::output(|out| report.write(Format::Full, shared::wants_colour(), out))?;
    Ok(Outcome::met(report.count(Severity::Error) == 0))
}
