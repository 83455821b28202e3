//! What people have decided about the output, which the ledger keeps from run to run.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::carried::{Carried, Wording};
use super::draft::Draft;
use super::ledger::Line;
use crate::error::{Error, Result};
use crate::graph::Library;

#[derive(Clone, Default, Serialize, Deserialize)]
#[serde(default)]
pub struct Choices {
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub waivers: Vec<Waiver>,
    /// By the name of the new skill.
    #[serde(skip_serializing_if = "BTreeMap::is_empty")]
    pub descriptions: BTreeMap<String, String>,
}

/// A constraint that was given up. It is known by its words, so its line may move.
#[derive(Clone, Serialize, Deserialize)]
pub struct Waiver {
    pub source: Line,
    #[serde(flatten)]
    pub wording: Wording,
    pub reason: String,
}

impl Choices {
    pub fn waiver(&self, path: &str, wording: &Wording) -> Option<&Waiver> {
        self.waivers.iter().find(|it| it.source.path == path && it.wording.key() == wording.key())
    }

    /// Gives up what `draft` carries from `place`, which is `PATH:LINE` or `PATH:LINE:COLUMN`.
    pub fn waive(
        &mut self,
        library: &Library,
        draft: &Draft,
        place: &str,
        reason: &str,
    ) -> Result<()> {
        if reason.trim().is_empty() {
            return Err(
                Error::new("a waiver needs a reason").help("Say with --reason why it goes.")
            );
        }
        let numbered = |text: &'_ str| {
            let (rest, number) = text.rsplit_once(':')?;
            Some((rest.replace('\\', "/"), number.parse::<usize>().ok()?))
        };
        let Some((rest, last)) = numbered(place) else {
            return Err(Error::new(format!("`{place}` names no line"))
                .help("Give PATH:LINE of the source, as `collapse --check` prints it."));
        };
        let (path, line, column) =
            numbered(&rest).map_or((rest, last, None), |(path, line)| (path, line, Some(last)));
        let real = std::path::Path::new(&path).canonicalize().ok();
        let start = |it: &Carried| library.file(it.at.file).doc.position(it.at.span.start);
        let is_there = |it: &&Carried| {
            let file = library.file(it.at.file);
            let lines = start(it).0..=file.doc.line_number(it.at.span.end.saturating_sub(1));
            (file.path == path || real.as_ref() == Some(&library.root.join(&file.path)))
                && column.map_or(lines.contains(&line), |column| start(it) == (line, column))
        };
        let all = draft.pages.iter().flat_map(|page| &page.constraints).chain(&draft.waived);
        let found: Vec<&Carried> = all.filter(is_there).collect();
        let Some(first) = found.first() else {
            return Err(Error::new(format!("the ledger traces nothing from {place}")).help(
                "Give the `source` of an entry of ledger.json, or what `collapse --check` prints.",
            ));
        };
        if found.iter().any(|other| start(other) != start(first)) {
            let choice =
                |it: &&Carried| format!("\n{path}:{}:{}: {}", start(it).0, start(it).1, it.source);
            let choices: String = found.iter().map(choice).collect();
            return Err(Error::new(format!("{place} holds several constraints{choices}"))
                .help("Give the column too, as above."));
        }
        for carried in found {
            let (source, wording) = (Line::of(library, &carried.at), carried.source.clone());
            self.waivers
                .retain(|it| it.source.path != source.path || it.wording.key() != wording.key());
            self.waivers.push(Waiver { source, wording, reason: reason.trim().to_owned() });
        }
        Ok(())
    }

    /// Brings the waivers' lines up to date, and drops those whose constraint is gone. Returns a note
    /// on each of these.
    pub fn refresh(&mut self, library: &Library, draft: &Draft) -> Vec<String> {
        let mut notes = Vec::new();
        self.waivers.retain_mut(|waiver| {
            let lines = draft.waived.iter().filter(|it| it.source.key() == waiver.wording.key());
            let mut lines = lines.map(|it| Line::of(library, &it.at));
            let Some(line) = lines.find(|line| line.path == waiver.source.path) else {
                let Waiver { source, wording, .. } = waiver;
                notes.push(format!(
                    "Dropped the waiver of \"{wording}\", which {} no longer states.",
                    source.path
                ));
                return false;
            };
            waiver.source = line;
            true
        });
        self.descriptions.retain(|name, _| draft.homes.contains_key(name));
        notes
    }
}
