mod args;
mod known;
mod progress;
mod watch;

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

pub use args::Args;
use known::Known;
use progress::Progress;

use super::shared::{self, Outcome};
use crate::check::{self, Selection};
use crate::commands::gate;
use crate::error::{Error, Result};
use crate::paths;
use crate::report::{Format, Report};
use crate::workspace::find_root;

/// The root of each library, with the given paths that lie in it.
type Libraries = BTreeMap<PathBuf, Vec<String>>;

pub fn run(args: Args) -> Result<Outcome> {
    let libraries = by_library(&args.paths)?;
    if libraries.len() > 1 && args.baseline_file().flatten().is_some() {
        return Err(Error::new("one baseline cannot serve several libraries")
            .help("Leave out the file's name, and each library uses its own."));
    }
    for path in args.named_outputs() {
        shared::recover(&gate::locate(path)?.0.root, !args.diff)?;
    }
    if args.watch {
        return watch::run(libraries.keys(), || once(&args, &libraries));
    }
    once(&args, &libraries)
}

fn once(args: &Args, libraries: &Libraries) -> Result<Outcome> {
    let formats = args.reports.iter().map(|(format, _)| *format).chain([args.format]);
    let (mut report, mut patch) = (Report::new(args.strict, formats), String::new());
    let progress = Progress::start(libraries.len() * STAGES);
    for (root, scope) in libraries {
        patch += &check(args, root, scope, &progress, &mut report)?;
    }
    drop(progress);
    if args.diff {
        shared::print_exact(&patch)?;
        shared::note(report.forecast());
        return Ok(Outcome::met(patch.is_empty()));
    }
    if args.statistics {
        shared::output(|out| report.write_statistics(out))?;
    } else {
        shared::output(|out| report.write(args.format, shared::wants_colour(), out))?;
    }
    for (format, path) in &args.reports {
        report.saved(*format, path, false)?.apply()?;
    }
    let job_summary = std::env::var_os("GITHUB_STEP_SUMMARY").filter(|path| !path.is_empty());
    if let Some(path) = job_summary.filter(|_| args.format == Format::Github) {
        report.saved(Format::Markdown, path.as_ref(), true)?.apply()?;
    }
    Ok(Outcome::met(report.passes()))
}

/// How many stages `check` goes through.
const STAGES: usize = 3;

/// Adds one library to `report`, and returns its patch if one was asked for.
fn check(
    args: &Args,
    root: &Path,
    scope: &[String],
    progress: &Progress,
    report: &mut Report,
) -> Result<String> {
    progress.stage("Reading");
    let mut library = shared::load(root, (args.fix || args.changes_baseline()) && !args.diff)?;
    let history = args.since.as_ref().map(|revision| library.history(revision)).transpose()?;
    let mut selection =
        Selection::new(&library, &args.select, &args.ignore)?.within(&library, scope.to_vec());
    selection.gone = history.iter().flat_map(|history| history.gone.clone()).collect();
    selection.history = history.map(Into::into);
    selection.show_info = args.show_info;

    progress.stage("Reading known findings");
    let known = Known::read(args, &library, &mut selection)?;

    progress.stage("Checking");
    let mut patch = String::new();
    let (library, findings, applied) = if args.fix || args.diff {
        shared::require_whole(&library)?;
        let fixed = check::fix(library, &selection, args.unsafe_fixes)?;
        if args.diff {
            patch = fixed.changes.diff();
        } else {
            fixed.changes.apply()?;
        }
        (fixed.library, fixed.remaining, fixed.applied)
    } else {
        let findings = check::check_once(&mut library, &selection);
        (library, findings, Vec::new())
    };
    let findings = known.take_out(args, &library, &selection, findings, report)?;
    report.add(&library, &selection, findings, applied);
    if !args.watch {
        // Freeing every document one by one takes longer than the exit that follows.
        std::mem::forget(library);
    }
    Ok(patch)
}

fn by_library(given: &[PathBuf]) -> Result<Libraries> {
    let mut libraries = Libraries::new();
    for path in given {
        let root = find_root(path)?;
        let real = path.canonicalize().map_err(|error| Error::io("open", path, error))?;
        let within = paths::slashed(real.strip_prefix(&root).unwrap_or(&real));
        libraries.entry(root).or_default().push(within);
    }
    Ok(libraries)
}
