use std::path::PathBuf;

use super::shared::{self, LibraryArg, Outcome};
use crate::commands::collapse::{self, output::Output};
use crate::commands::package::{self, Options};
use crate::error::Result;
use crate::paths;
use crate::wording::count;
use crate::workspace::config::packaging::PackageConfig;

/// Write a marketplace repository that holds the library as a Claude Code plugin
#[derive(clap::Args)]
pub struct Args {
    /// The folder to write [default: dist, in the library]
    #[arg(long, value_name = "DIR")]
    out: Option<PathBuf>,
    /// Where the polished skills are [default: collapsed, in the library]
    #[arg(long, value_name = "DIR", conflicts_with = "no_collapse")]
    collapsed: Option<PathBuf>,
    /// Package the skills as they are
    #[arg(long)]
    no_collapse: bool,
    /// Collapse every phase afresh, and leave the polished skills out
    #[arg(long, conflicts_with = "no_collapse")]
    fresh: bool,
    /// Also write an archive of each skill, for upload to claude.ai
    #[arg(long)]
    zip: bool,
    /// The plugin's name
    #[arg(long)]
    name: Option<String>,
    /// The marketplace's name
    #[arg(long, value_name = "NAME")]
    marketplace: Option<String>,
    /// The plugin's version
    #[arg(long, value_name = "VERSION", visible_alias = "version")]
    plugin_version: Option<String>,
    /// The team that maintains the plugin
    #[arg(long, value_name = "NAME")]
    owner: Option<String>,
    /// The git URL for the install command in the README
    #[arg(long, value_name = "URL")]
    repository: Option<String>,
    /// Overwrite files that were edited in the output folder
    #[arg(long)]
    force: bool,
    /// Print the changes as a patch and write nothing
    #[arg(long)]
    diff: bool,
    #[command(flatten)]
    library: LibraryArg,
}

pub fn run(args: Args) -> Result<Outcome> {
    let root = args.library.root()?;
    let out = Output::locate(&root, args.out.as_deref(), package::DEFAULT_OUT)?;
    let collapsed = (!args.no_collapse)
        .then(|| Output::locate(&root, args.collapsed.as_deref(), collapse::DEFAULT_OUT))
        .transpose()?;
    // Half an output folder would be read as part of the library.
    collapsed.iter().chain([&out]).try_for_each(|folder| shared::recover(folder, !args.diff))?;
    let library = args.library.load_whole(!args.diff)?;
    let settings = PackageConfig {
        name: args.name,
        marketplace: args.marketplace,
        version: args.plugin_version,
        owner: args.owner,
        repository: args.repository,
        description: None,
    };
    let options =
        Options { out, collapsed, settings, fresh: args.fresh, zip: args.zip, force: args.force };
    let package = package::package(&library, options)?;
    package.notes.iter().for_each(shared::note);
    if args.diff {
        shared::print_exact(&package.changes.diff())?;
        return Ok(Outcome::met(package.changes.is_empty()));
    }
    package.changes.apply()?;
    shared::print(format_args!(
        "Packaged {} {} with {} in {}.\n",
        package.identity.name,
        package.identity.version,
        count(package.skills, "skill"),
        paths::display(&package.changes.root)
    ))?;
    Ok(Outcome::Done)
}
