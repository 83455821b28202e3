//! An open engagement, and the one way in which a change to it is saved.

use std::rc::Rc;

use serde_json::{Value, json};

use super::manifest::{FORMAT_VERSION, Fields, MANIFEST, Manifest};
use super::method::Method;
use super::progress::Progress;
use super::workspace::Workspace;
use crate::error::{Error, Result};
use crate::graph::phase_folder;
use crate::paths;

pub const DECISION_LOG: &str = "hitl/decisions.jsonl";

pub struct Engagement {
    pub(super) workspace: Workspace,
    pub(super) manifest: Manifest,
    pub(super) method: Rc<Method>,
    /// The time of this command, taken once the lock is held.
    pub(super) now: String,
    /// The manifest's text on disk; `None` until it is first saved.
    stored: Option<String>,
}

impl Engagement {
    pub(super) fn new(
        workspace: Workspace,
        manifest: Manifest,
        method: Rc<Method>,
    ) -> Result<Self> {
        for (phase, ..) in manifest.fields.status.keys().filter_map(|key| phase_folder(key)) {
            method.index_of(phase).map_err(|error| {
                Error::new(format!("{} does not fit: {error}", workspace.shown(MANIFEST)))
                    .help("Give the library that the engagement was run with, using --library.")
            })?;
        }
        let stored = workspace.has(MANIFEST).then(|| manifest.text().to_owned());
        let now = jiff::Timestamp::now().strftime("%Y-%m-%dT%H:%M:%SZ").to_string();
        Ok(Self { workspace, manifest, method, now, stored })
    }

    pub(super) fn fields(&self) -> &Fields {
        &self.manifest.fields
    }

    /// A command line for this engagement, for a remedy.
    pub(super) fn command(&self, name: &str, rest: &str) -> String {
        let line = format!("caf-lint engagement {name} {} {rest}", self.workspace.slug());
        line.trim_end().to_owned()
    }

    /// Writes the pending changes, the manifest and a line of the decision log together.
    pub(super) fn save(&mut self, event: &str, details: Value) -> Result<()> {
        let mut kept_layout = self.manifest.settle()?;
        self.record_progress();
        kept_layout &= self.manifest.settle()?;
        if let Some(stored) = self.stored.as_ref().filter(|_| !kept_layout) {
            self.workspace.archive(MANIFEST, stored.as_bytes())?;
        }
        self.workspace.replace(MANIFEST, self.stored.as_deref(), self.manifest.text());

        let mut line = json!({"version": FORMAT_VERSION, "at": self.now, "event": event});
        for (key, value) in details.as_object().into_iter().flatten() {
            line[key] = value.clone();
        }
        self.workspace.append(DECISION_LOG, &line.to_string())?;
        self.workspace.commit()?;
        self.stored = Some(self.manifest.text().to_owned());
        Ok(())
    }

    /// Brings the keys that summarize the engagement into line with its gates.
    fn record_progress(&mut self) {
        let progress = Progress::of(self);
        let statuses = progress.statuses(self);
        for (stage, status) in self.method.stages.iter().zip(statuses) {
            self.manifest.set(&["status", &stage.phase_key()], status);
        }
        self.manifest.set(&["current_phase"], self.method.stages[progress.index].phase);
        self.manifest.set(&["engagement", "last_updated"], &self.now);
        self.manifest.set(&["engagement", "library"], self.library_path());
    }

    /// Relative where the library and the engagements are likely to move together.
    fn library_path(&self) -> String {
        let root = &self.method.library.root;
        let relative = paths::display(root);
        let climbs = relative.split('/').filter(|part| *part == "..").count();
        if climbs <= 1 { relative } else { root.display().to_string() }
    }
}

/// Something that a person typed, as one line. `what` names it for the error.
pub fn one_line(what: &str, text: &str) -> Result<String> {
    let line = text.split_whitespace().collect::<Vec<_>>().join(" ");
    if line.is_empty() || line.contains(char::is_control) || line.len() > 4000 {
        return Err(Error::new(format!(
            "{what} must be text of 1 to 4000 bytes, without control codes"
        )));
    }
    Ok(line)
}
