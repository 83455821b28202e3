use std::collections::BTreeMap;
use std::path::PathBuf;

use super::shared::{self, Outcome};
use crate::error::{Error, Result};
use crate::library::find_root;
use crate::paths;
use crate::report::{Format, Report};
use crate::rules::{self, Selection, Severity};

/// Check a library against itself (the default command)
#[derive(clap::Args)]
pub struct Args {
    /// Libraries, or folders and files in them
    #[arg(default_value = ".", value_name = "PATH")]
    paths: Vec<PathBuf>,
    /// Make the repairs that have one provable answer
    #[arg(long)]
    fix: bool,
    /// With --fix or --diff, also make the likely repairs
    #[arg(long)]
    unsafe_fixes: bool,
    /// Print the repairs as a patch and write nothing
    #[arg(long)]
    diff: bool,
    /// Run only these rules
    #[arg(long, value_name = "RULES", value_delimiter = ',')]
    select: Vec<String>,
    /// Do not run these rules
    #[arg(long, value_name = "RULES", value_delimiter = ',')]
    ignore: Vec<String>,
    /// Fail on warnings too
    #[arg(long)]
    strict: bool,
    /// Show advice as well as errors and warnings
    #[arg(long)]
    show_info: bool,
    /// Compare with a commit from before a renumbering
    #[arg(long, value_name = "REV", allow_hyphen_values = true)]
    since: Option<String>,
    /// How to print the findings
    #[arg(long, value_enum, default_value = "full")]
    format: Format,
}

pub fn run(args: Args) -> Result<Outcome> {
    let mut report = Report::default();
    let mut patch = String::new();
    for (root, scope) in by_library(&args.paths)? {
        let mut library = shared::load(&root, args.fix && !args.diff)?;
        if let Some(revision) = &args.since {
            library = library.with_history(revision)?;
        }
        let mut selection =
            Selection::new(&library, &args.select, &args.ignore)?.within(&library, scope);
        selection.show_info = args.show_info;
        if args.fix || args.diff {
            let fixed = rules::fix(library, &selection, args.unsafe_fixes)?;
            if args.diff {
                patch += &fixed.changes.diff();
            } else {
                fixed.changes.apply()?;
            }
            report.add(&fixed.library, &selection, fixed.remaining, fixed.applied);
        } else {
            report.add(&library, &selection, rules::check(&library, &selection), Vec::new());
        }
    }
    if args.diff {
        shared::print_exact(&patch)?;
        shared::note(report.forecast());
        return Ok(Outcome::met(patch.is_empty()));
    }
    shared::output(|out| report.write(args.format, shared::wants_colour(), out))?;
    Ok(Outcome::met(
        report.count(Severity::Error) == 0
            && (!args.strict || report.count(Severity::Warning) == 0),
    ))
}

/// Groups the given paths by the root of their library, each relative to that root.
fn by_library(given: &[PathBuf]) -> Result<BTreeMap<PathBuf, Vec<String>>> {
    let mut libraries: BTreeMap<PathBuf, Vec<String>> = BTreeMap::new();
    for path in given {
        let root = find_root(path)?;
        let real = path.canonicalize().map_err(|error| Error::io("open", path, error))?;
        let within = paths::slashed(real.strip_prefix(&root).unwrap_or(&real));
        libraries.entry(root).or_default().push(within);
    }
    Ok(libraries)
}
