use super::shared::{self, Outcome};
use crate::error::{Error, Result};
use crate::rules::{RULES, Rule};
use crate::wording::nearest;

/// Print a rule's page, or list the rules
#[derive(clap::Args)]
pub struct Args {
    rule: Option<String>,
}

pub fn run(args: Args) -> Result<Outcome> {
    let Some(id) = args.rule else {
        let lines = RULES
            .iter()
            .map(|rule| format!("{:<21}{:<9}{}\n", rule.id, rule.severity.name(), rule.summary()));
        shared::print(lines.collect::<String>())?;
        return Ok(Outcome::Done);
    };
    let rule = Rule::named(&id).ok_or_else(|| {
        let near = nearest(&id, RULES.iter().map(|rule| rule.id));
        Error::new(format!("unknown rule `{id}`")).help(
            near.map_or("`caf-lint explain` lists the rules.".into(), |near| {
                format!("Did you mean `{near}`?")
            }),
        )
    })?;
    shared::print(rule.page)?;
    Ok(Outcome::Done)
}
