use super::shared::{LibraryArg, Outcome};
use crate::error::{Error, Result};

#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    library: LibraryArg,
}

pub fn run(_args: Args) -> Result<Outcome> {
    Err(Error::new("collapse is not built yet"))
}
