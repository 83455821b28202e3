use std::path::{Path, PathBuf};

use super::shared::{self, LibraryArg, Outcome};
use crate::commands::collapse::{self, output::Output};
use crate::commands::package::{self, Options, Skills};
use crate::error::Result;
use crate::graph::Library;
use crate::paths;
use crate::wording::{count, list};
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
    /// Write nothing, and list the old copies in DIR that the plugin replaces
    #[arg(long, value_name = "DIR", conflicts_with_all = ["out", "zip", "diff", "force"])]
    leftovers: Option<PathBuf>,
    /// Overwrite files that were edited in the output folder, and accept new dead references
    #[arg(long)]
    force: bool,
    /// Print the changes as a patch and write nothing
    #[arg(long)]
    diff: bool,
    #[command(flatten)]
    library: LibraryArg,
}

pub fn run(args: Args) -> Result<Outcome> {
    if let Some(folder) = &args.leftovers {
        return leftovers(&args.library.load_whole(false)?, folder);
    }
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
    let skills = match collapsed {
        Some(_) if args.fresh => Skills::Fresh,
        Some(folder) => Skills::Collapsed(folder),
        None => Skills::AsTheyAre,
    };
    let options = Options { out, skills, settings, zip: args.zip, force: args.force };
    let package = package::package(&library, options)?;
    package.notes.iter().for_each(shared::note);
    if args.diff {
        shared::print_exact(&package.changes.diff())?;
        return Ok(Outcome::met(package.changes.is_empty()));
    }
    package.changes.apply()?;
    let what = match &package.plugins[..] {
        [one] => format!("{} {}", one.name, one.version.as_deref().unwrap_or_default()),
        all => count(all.len(), "plugin"),
    };
    shared::print(format_args!(
        "Packaged {} with {} in {}.\n",
        what.trim_end(),
        count(package.skills, "skill"),
        paths::display(&package.changes.root)
    ))?;
    Ok(Outcome::Done)
}

fn leftovers(library: &Library, folder: &Path) -> Result<Outcome> {
    let found = package::leftovers(library, folder)?;
    let mut text = String::new();
    for copy in &found {
        let state = match copy.differences.is_empty() {
            true => "same as the library".into(),
            false => format!("edited, in {}", list(&copy.differences)),
        };
        text += &format!("{}: {state}\n", copy.path.display());
    }
    let edited = found.iter().filter(|copy| !copy.differences.is_empty()).count();
    let caveat =
        if edited == 0 { "" } else { " A copy of an earlier release also shows as edited." };
    shared::print(format_args!(
        "{text}The plugin replaces {} here, of which {edited} edited.{caveat} Nothing was deleted.\n",
        count(found.len(), "item")
    ))?;
    Ok(Outcome::Done)
}
