use super::shared::{self, LibraryArg, Outcome};
use crate::commands::gate::init::{self, Service};
use crate::error::Result;
use crate::paths;

/// Show what the library holds and write a short caf-lint.toml; never overwrites
#[derive(clap::Args)]
#[command(after_help = "Examples:\n  caf-lint init\n  caf-lint init --ci bitbucket")]
pub struct Args {
    /// Also write a pipeline that checks pull requests
    #[arg(long, value_enum, value_name = "SERVICE")]
    ci: Option<Service>,
    #[command(flatten)]
    library: LibraryArg,
}

pub fn run(args: Args) -> Result<Outcome> {
    shared::recover(init::top(&args.library.root()?, args.ci), true)?;
    let setup = init::plan(&args.library.load(true)?, args.ci)?;
    setup.changes.apply()?;
    let shown = |path: &String| paths::display(&setup.changes.root.join(path));
    let mut text = setup.survey + "\n";
    text.extend(setup.changes.files.keys().map(|path| format!("Wrote {}.\n", shown(path))));
    text.extend(
        setup.kept.iter().map(|path| format!("Kept {}, which was there already.\n", shown(path))),
    );
    if let Some(pipeline) = &setup.to_merge {
        text += &format!("\nAdd this to your pipeline by hand:\n\n{pipeline}\n");
    }
    text += args.ci.map_or("Run `caf-lint` to check the library.", Service::next_step);
    shared::print(text + "\n")?;
    Ok(Outcome::met(setup.to_merge.is_none()))
}
