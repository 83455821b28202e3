use serde_json::{Map, json};

use super::migrate::finish;
use super::shared::{Format, LibraryArg, Outcome};
use crate::error::Result;
use crate::refactor;
use crate::wording::list;

/// Set a plugin's version wherever it is declared
#[derive(clap::Args)]
pub struct Args {
    /// The new version, such as 1.4.0
    #[arg(id = "new_version", value_name = "VERSION")]
    version: String,
    /// The plugin to release, where several have versions of their own
    #[arg(long, value_name = "NAME")]
    plugin: Option<String>,
    /// Print the change as a patch and write nothing
    #[arg(long)]
    diff: bool,
    /// How to tell what changes and what is left
    #[arg(long, value_enum, default_value = "text")]
    format: Format,
    #[command(flatten)]
    library: LibraryArg,
}

pub fn run(args: Args) -> Result<Outcome> {
    let (library, plugin) = (args.library.load_whole(!args.diff)?, args.plugin.as_deref());
    let release = refactor::release(&library, &args.version, plugin)?;
    let since = library.since_last_tag(plugin);
    let lines = match &since {
        Ok(Some(since)) => {
            let renamed = list(since.renamed.iter().map(|(old, new)| format!("{old} to {new}")));
            let kinds = [
                ("Added", list(&since.added)),
                ("Removed", list(&since.removed)),
                ("Renamed", renamed),
            ];
            let line = |(kind, names): (&str, String)| {
                format!("  {kind}: {}", if names.is_empty() { "none" } else { &names })
            };
            std::iter::once(format!("Skills since {}:", since.tag)).chain(kinds.map(line)).collect()
        }
        Ok(None) => vec!["There is no tag to compare the skills with.".into()],
        Err(error) => vec![format!("The skills are not compared with the last tag: {error}.")],
    };
    let fields = Map::from_iter([("since".to_owned(), json!(since.ok().flatten()))]);
    finish(&release, args.diff, args.format, (lines, fields))
}
