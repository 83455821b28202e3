mod args;
mod text;

use serde::Serialize;
use serde_json::json;

pub use args::Args;
use args::{Command, Format, Whose};

use super::shared::{self, Outcome};
use crate::commands::engagement::{Access, Client, Engagement, Portfolio, Row, Stop};
use crate::error::Result;

/// A result in both formats.
struct Answer {
    text: String,
    json: serde_json::Value,
    met: bool,
}

pub fn run(args: Args) -> Result<Outcome> {
    // A template is redirected into a file, and what it copies must arrive unchanged.
    let is_file = matches!(args.command, Command::Template(_));
    let answer = match answer(args.command, &mut Portfolio::new(args.library)) {
        Ok(answer) => answer,
        Err(Stop::Failed(error)) => return Err(error),
        Err(Stop::Refused { reason, remedy }) => Answer {
            text: text::lines([format!("Refused: {reason}."), remedy.clone()]),
            json: json!({"refused": reason, "remedy": remedy}),
            met: false,
        },
    };
    match args.format {
        Format::Text if is_file => shared::print_exact(&answer.text)?,
        Format::Text => shared::print(answer.text)?,
        Format::Json => shared::print_json(&Versioned { version: 1, body: answer.json })?,
    }
    Ok(Outcome::met(answer.met))
}

#[derive(Serialize)]
struct Versioned {
    version: u32,
    #[serde(flatten)]
    body: serde_json::Value,
}

fn answer(command: Command, portfolio: &mut Portfolio) -> Result<Answer, Stop> {
    let mut open = |whose: Whose, access| portfolio.open(&whose.client, access);
    match command {
        Command::Init { client, account_lead, framing_source } => {
            let client = Client { name: client, account_lead, framing_source };
            let (engagement, created) = portfolio.init(&client)?;
            let did =
                if created { "Started the engagement." } else { "The engagement exists already." };
            Ok(changed(&engagement, did, json!({"created": created})))
        }
        Command::Status { client: None } => Ok(table(&portfolio.rows()?)),
        Command::Batch { roster } => Ok(table(&portfolio.batch(&roster)?)),
        Command::Status { client: Some(client) } => {
            let status = open(Whose { client }, Access::Read)?.status()?;
            Ok(Answer { text: text::status(&status), json: json!(status), met: true })
        }
        Command::Next(whose) => {
            let next = open(whose, Access::Read)?.next()?;
            Ok(Answer { text: text::next(&next), json: json!(next), met: true })
        }
        Command::Template(whose) => {
            let template = open(whose, Access::Read)?.template()?;
            Ok(Answer { json: json!({"template": template}), text: template, met: true })
        }
        Command::Submit { whose, file } => {
            let mut engagement = open(whose, Access::Write)?;
            let submitted = engagement.submit(&file)?;
            let answer = changed(&engagement, &text::submitted(&submitted), json!(submitted));
            Ok(Answer { met: submitted.verdict.passed, ..answer })
        }
        Command::Approve { whose, by, phase, note } => {
            let mut engagement = open(whose, Access::Write)?;
            let approved = engagement.approve(&by, phase, note.as_deref())?;
            let did = format!("Approved contract {}.", approved.contract);
            Ok(changed(&engagement, &did, json!(approved)))
        }
        Command::Block { whose, issue, owner } => {
            hold(open(whose, Access::Write)?, |open| Ok(open.block(&issue, &owner)?))
        }
        Command::Unblock { whose, issue, all, by } => hold(open(whose, Access::Write)?, |open| {
            open.unblock(issue.as_deref(), all, by.as_deref())
        }),
        Command::Halt { whose, by, reason, veto: true, phase } => {
            hold(open(whose, Access::Write)?, |open| open.veto(&by, &reason, phase))
        }
        Command::Halt { whose, by, reason, .. } => {
            hold(open(whose, Access::Write)?, |open| Ok(open.halt(&by, &reason)?))
        }
        Command::Lift { whose, by } => hold(open(whose, Access::Write)?, |open| open.lift(&by)),
    }
}

/// Runs a command that puts a hold on the engagement or takes one off.
fn hold(
    mut engagement: Engagement,
    change: impl FnOnce(&mut Engagement) -> Result<String, Stop>,
) -> Result<Answer, Stop> {
    let did = change(&mut engagement)?;
    Ok(changed(&engagement, &did, json!({"message": did})))
}

/// What a command did, followed by what comes next.
fn changed(engagement: &Engagement, did: &str, mut json: serde_json::Value) -> Answer {
    let next = engagement.next_in_brief();
    json["next"] = json!(next);
    Answer { text: text::lines([did.to_owned()]) + &text::next(&next), json, met: true }
}

fn table(rows: &[Row]) -> Answer {
    let met = rows.iter().all(|row| row.error.is_none());
    Answer { text: text::portfolio(rows), json: json!({"engagements": rows}), met }
}
