mod args;
mod output;

use std::path::Path;

pub use args::Args;
pub(super) use output::finish;

use super::shared::{self, Format, Outcome};
use crate::change::{ChangeSet, NewFile};
use crate::error::{Error, Result};
use crate::graph::Library;
use crate::paths;
use crate::refactor::{self, Request};
use crate::wording::count;

pub fn run(args: Args) -> Result<Outcome> {
    let request = match &args.apply {
        Some(path) => {
            let text =
                std::fs::read_to_string(path).map_err(|error| Error::io("read", path, error))?;
            Request::from_plan(path, &text)?
        }
        None => args.request(),
    };
    let library = args.library.load_whole(!args.diff && args.plan.is_none())?;
    if let Some(path) = &args.plan {
        return write_plan(&library, &request, path, args.format);
    }
    let migration = refactor::plan(&library, &request)?;
    let outcome = finish(&migration, args.diff, args.format, Default::default());
    // Freeing every document one by one takes longer than the exit that follows.
    std::mem::forget((library, migration));
    outcome
}

fn write_plan(
    library: &Library,
    request: &Request,
    path: &Path,
    format: Format,
) -> Result<Outcome> {
    let migration = refactor::offer(library, request)?;
    if path.symlink_metadata().is_ok() {
        return Err(
            Error::io("write", path, "it exists").help("Delete it, or give the plan another name.")
        );
    }
    let folder =
        path.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."));
    let name = path.file_name().unwrap_or_default().to_string_lossy();
    let mut plan = ChangeSet::new(folder);
    plan.put(NewFile::new(name, request.to_plan(&migration.listed)))?;
    plan.apply()?;
    let offered = count(migration.listed.iter().filter(|it| it.becomes.is_some()).count(), "edit");
    let path = paths::display(path);
    match format {
        Format::Json => shared::print_json(&output::json(&migration, false))?,
        Format::Text => shared::print(format_args!(
            "Wrote {offered} to choose from. Go through {path}, and then run `caf-lint migrate --apply {path}`.\n"
        ))?,
    }
    Ok(Outcome::Done)
}
