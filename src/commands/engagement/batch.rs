//! Many engagements at once. A client that fails becomes a row like any other.

use std::path::Path;

use rustc_hash::FxHashMap;
use serde::Serialize;

use super::lifecycle::Terms;
use super::manifest::MANIFEST;
use super::next::Action;
use super::portfolio::{Portfolio, folder_of, folders};
use super::roster;
use super::start::Client;
use super::state::Engagement;
use super::workspace::{Access, read_text};
use crate::error::{Error, Result};

/// One client in the portfolio table. With an `error`, only `client` is set.
#[derive(Default, Serialize)]
pub struct Row {
    pub client: String,
    pub slug: Option<String>,
    pub created: bool,
    pub phase: Option<i32>,
    pub action: Option<Action>,
    pub summary: Option<String>,
    pub reasons: Vec<String>,
    pub account_lead: Option<String>,
    pub last_updated: Option<String>,
    pub error: Option<String>,
}

impl Portfolio {
    pub fn rows(&mut self) -> Result<Vec<Row>> {
        let folders = folders()?;
        let row =
            |name: &String| Row::new(name, self.open(name, Access::Read).map(|open| (open, false)));
        Ok(folders.iter().map(row).collect())
    }

    /// Starts the engagements of a roster that are missing, and gives a row for each client.
    pub fn batch(&mut self, roster: &Path) -> Result<Vec<Row>> {
        let (mut rows, mut first_with_folder) = (Vec::new(), FxHashMap::default());
        for (line, client) in roster::parse(roster, &read_text(roster)?)? {
            let opened = match folder_of(&client.name) {
                Err(error) => Err(error),
                Ok(folder) => match first_with_folder
                    .entry(folder.clone())
                    .or_insert((line, client.name.clone()))
                {
                    (first, _) if *first == line => self.open_or_start(&client, &folder),
                    (_, name) if *name == client.name => continue,
                    (first, name) => Err(Error::new(format!(
                        "it would share a folder with {name:?} on line {first}"
                    ))
                    .help("Remove one of them, or add a word to its name.")),
                },
            };
            let mut row = Row::new(&client.name, opened);
            row.error = row.error.map(|error| format!("line {line}: {error}"));
            rows.push(row);
        }
        Ok(rows)
    }

    fn open_or_start(&mut self, client: &Client, folder: &Path) -> Result<(Engagement, bool)> {
        if !folder.join(MANIFEST).exists() {
            return self.init(client, &Terms::default());
        }
        let engagement = self.open(&client.name, Access::Read)?;
        if client.account_lead.is_none() || engagement.fields().engagement.account_lead.is_some() {
            return Ok((engagement, false));
        }
        drop(engagement);
        let mut engagement = self.open(&client.name, Access::Write)?;
        engagement.fill_lead(client)?;
        Ok((engagement, false))
    }
}

impl Row {
    fn new(client: &str, opened: Result<(Engagement, bool)>) -> Self {
        let (engagement, created) = match opened {
            Ok(opened) => opened,
            Err(Error { message, help, .. }) => {
                let error = help.map_or(message.clone(), |help| format!("{message} ({help})"));
                return Self { client: client.to_owned(), error: Some(error), ..Self::default() };
            }
        };
        let next = engagement.next_in_brief();
        let about = engagement.fields().engagement.clone();
        Self {
            client: next.client,
            slug: Some(next.slug),
            created,
            phase: Some(next.phase),
            action: Some(next.action),
            summary: Some(next.summary),
            reasons: next.reasons,
            account_lead: about.account_lead,
            last_updated: about.last_updated,
            error: None,
        }
    }
}
