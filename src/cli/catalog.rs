//! `caf-lint catalog`.

use super::shared::{LibraryArg, Outcome, print, print_exact};
use crate::error::{Error, Result};
use crate::generated::catalog;
use crate::paths;
use crate::wording::count;

#[derive(clap::Args)]
pub struct Args {
    /// The Markdown file that holds the catalog, from the library's root
    #[arg(long, value_name = "FILE", default_value = catalog::DEFAULT_FILE)]
    file: std::path::PathBuf,
    /// Write nothing, and exit 1 if the catalog is missing or out of date
    #[arg(long)]
    check: bool,
    /// Write nothing, and print the change as a diff
    #[arg(long)]
    diff: bool,
    #[command(flatten)]
    library: LibraryArg,
}

pub fn run(args: Args) -> Result<Outcome> {
    let writes = !args.check && !args.diff;
    let library = args.library.load_whole(writes)?;
    let relative = args.file.strip_prefix(&library.root).unwrap_or(&args.file);
    let path = paths::join("", &paths::slashed(relative)).filter(|_| relative.is_relative());
    let path = path.ok_or_else(|| {
        Error::io("write the catalog into", &args.file, "it is outside the library")
            .help("Give a path from the library's root, such as README.md.")
    })?;
    let changes = catalog::write(&library, &path)?;
    let shown = paths::display(&library.root.join(&path));
    if args.diff {
        print_exact(&changes.diff())?;
    } else if changes.is_empty() {
        print(format_args!("{shown} is up to date.\n"))?;
    } else if args.check {
        let state = if library.listing.exists(&path) { "out of date" } else { "missing" };
        print(format_args!("{shown} is {state}. Run this command without --check.\n"))?;
    } else {
        changes.apply()?;
        print(format_args!("Wrote {} to {shown}.\n", count(library.skills.len(), "skill")))?;
    }
    Ok(Outcome::met(writes || changes.is_empty()))
}
