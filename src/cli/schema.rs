use super::shared::{self, Outcome};
use crate::error::Result;
use crate::workspace::{CONFIG_FILE, Config};

/// Print the JSON Schema of caf-lint.toml, for editors
#[derive(clap::Args)]
#[command(after_help = "Example:\n  caf-lint schema > caf-lint.schema.json")]
pub struct Args {}

pub fn run(_: Args) -> Result<Outcome> {
    // Editors' TOML plug-ins know draft 7 best.
    let mut schema = schemars::generate::SchemaSettings::draft07()
        .into_generator()
        .into_root_schema_for::<Config>();
    schema.insert("title".into(), CONFIG_FILE.into());
    shared::print_json(&schema)?;
    Ok(Outcome::Done)
}
