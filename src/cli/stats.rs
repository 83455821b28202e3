use super::shared::{self, LibraryArg, Outcome};
use crate::commands::stats::{self, Change, Stats};
use crate::error::Result;
use crate::wording::thousands;

/// Show what each skill and plugin costs in tokens
#[derive(clap::Args)]
pub struct Args {
    /// Show the change since the current branch left this commit
    #[arg(long, value_name = "REV")]
    since: Option<String>,
    /// Exit 1 if more tokens than this are always listed
    #[arg(long, value_name = "N")]
    max_tokens: Option<u32>,
    /// How to print the answer
    #[arg(long, value_enum, default_value = "text")]
    format: Format,
    #[command(flatten)]
    library: LibraryArg,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum Format {
    Text,
    Json,
    /// One page, with a map of which skills use which
    Html,
}

pub fn run(args: Args) -> Result<Outcome> {
    let library = args.library.load_whole(false)?;
    let mut stats = Stats::of(&library);
    stats.since = args.since.map(|since| Change::since(&library, &stats, &since)).transpose()?;
    match args.format {
        Format::Text => shared::print(stats::text(&stats))?,
        Format::Json => shared::print_json(&stats)?,
        Format::Html => {
            let title = library.root.file_name().unwrap_or_default().to_string_lossy();
            shared::print(stats::html(&stats, &title))?;
        }
    }
    let listed = stats.total.tokens.listed;
    let exceeded = args.max_tokens.map(i64::from).filter(|most| listed > *most);
    if let Some(most) = exceeded {
        shared::note(format_args!(
            "About {} tokens are always listed, and --max-tokens allows {}. Shorten the longest descriptions, or see `caf-lint overlaps`.",
            thousands(listed),
            thousands(most)
        ));
    }
    Ok(Outcome::met(exceeded.is_none()))
}
