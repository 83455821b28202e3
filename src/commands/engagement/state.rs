//! An open engagement, and the one way in which a change to it is saved.

use std::rc::Rc;

use serde_json::{Value, json};

use super::Stop;
use super::log::{DECISION_LOG, Event};
use super::manifest::{FORMAT_VERSION, Fields, MANIFEST, Manifest};
use super::method::{METHOD_FILE, Member, Method};
use super::methods::Chosen;
use super::progress::Progress;
use super::workspace::Workspace;
use crate::error::{Error, Result};
use crate::graph::phase_folder;
use crate::paths;
use crate::wording::slug;

/// The words that stand for a value in the commands that we print.
const PLACEHOLDERS: &[&str] = &["name", "skill", "text", "client", "slug", "word", "file", "kind"];

pub struct Engagement {
    pub(super) workspace: Workspace,
    pub(super) manifest: Manifest,
    pub(super) method: Rc<Method>,
    pub(super) log: Vec<Event>,
    /// The library's root, as a check's command spells it.
    pub(super) library_in_commands: String,
    /// What to know of the method in use.
    pub(super) notes: Vec<String>,
    /// The time of this command, taken once the lock is held.
    pub(super) now: String,
    /// The manifest's text on disk; `None` until it is first saved.
    stored: Option<String>,
    /// Whether the changes so far have left the manifest's layout and comments.
    kept_layout: bool,
}

impl Engagement {
    pub(super) fn new(workspace: Workspace, manifest: Manifest, chosen: Chosen) -> Result<Self> {
        let Chosen { method, spelt: library_in_commands, notes } = chosen;
        for (phase, ..) in manifest.fields.status.keys().filter_map(|key| phase_folder(key)) {
            method.index_of(phase).map_err(|error| {
                Error::new(format!("{} does not fit: {error}", workspace.shown(MANIFEST)))
                    .help("Give the library that the engagement was run with, using --library.")
            })?;
        }
        let stored = workspace.has(MANIFEST).then(|| manifest.text().to_owned());
        let now = jiff::Timestamp::now().strftime("%Y-%m-%dT%H:%M:%SZ").to_string();
        let (log, kept_layout) = (Vec::new(), true);
        let mut engagement = Self {
            workspace,
            manifest,
            method,
            log,
            library_in_commands,
            notes,
            now,
            stored,
            kept_layout,
        };
        engagement.read_log()?;
        if engagement.workspace.has(METHOD_FILE) && engagement.new_method_text()?.is_some() {
            let note = "the library's method differs from the one last used here, and the next \
                command that writes will record the change";
            engagement.notes.push(note.into());
        }
        Ok(engagement)
    }

    pub(super) fn fields(&self) -> &Fields {
        &self.manifest.fields
    }

    /// The revision of the method under which it began.
    pub(super) fn revision(&self) -> u32 {
        self.fields().caf_lint.revision.unwrap_or(1)
    }

    /// A command line for this engagement, for a remedy.
    pub(super) fn command(&self, name: &str, rest: &str) -> String {
        let line = format!("caf-lint engagement {name} {} {rest}", self.workspace.slug());
        line.trim_end().to_owned()
    }

    /// The name given with `option`, for a decision that only a person may take.
    pub(super) fn person(&self, option: &str, name: &str) -> Result<String, Stop> {
        let name = one_line(option, name)?;
        let said = slug(name.rsplit(':').next().unwrap_or(&name));
        // `m-1` is how people shorten `m-1-strategist`.
        let is_short = said.contains(|c: char| c.is_ascii_digit());
        let is_meant =
            |id: &String| slug(id) == said || is_short && slug(id).starts_with(&format!("{said}-"));
        let what = if said.is_empty() || PLACEHOLDERS.contains(&&*said) {
            "a placeholder"
        } else if self.method.members.iter().flat_map(Member::names).any(is_meant) {
            "a skill"
        } else {
            return Ok(name);
        };
        let remedy = format!("Give the name of the person with {option}.");
        Err(Stop::refused(format!("{name} is {what}, and this takes a person"), remedy))
    }

    /// Makes the changes so far part of [`Self::fields`].
    pub(super) fn settle(&mut self) -> Result<()> {
        self.kept_layout &= self.manifest.settle()?;
        Ok(())
    }

    /// Writes the pending changes, the manifest and a line of the decision log together.
    pub(super) fn save(&mut self, event: &str, details: Value) -> Result<()> {
        let mut lines =
            Vec::from_iter(self.carry_method()?.map(|change| self.line("method", change)));
        lines.push(self.line(event, details));
        self.settle()?;
        self.record_progress();
        self.settle()?;
        if let Some(stored) = self.stored.as_ref().filter(|_| !self.kept_layout) {
            self.workspace.archive(MANIFEST, stored.as_bytes())?;
        }
        self.workspace.replace(MANIFEST, self.stored.as_deref(), self.manifest.text());
        self.workspace.append(DECISION_LOG, &lines.join("\n"))?;
        self.workspace.commit()?;
        (self.stored, self.kept_layout) = (Some(self.manifest.text().to_owned()), true);
        self.notes.clear();
        self.read_log()
    }

    fn line(&self, event: &str, details: Value) -> String {
        let mut line = json!({"version": FORMAT_VERSION, "at": self.now, "event": event});
        for (key, value) in details.as_object().into_iter().flatten() {
            line[key] = value.clone();
        }
        line.to_string()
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
        if let Some(path) = self.library_path() {
            self.manifest.set(&["engagement", "library"], path);
        }
    }

    /// Relative where the library and the engagements are likely to move together.
    fn library_path(&self) -> Option<String> {
        let root = self.method.root.as_ref()?;
        let relative = paths::display(root);
        let climbs = relative.split('/').filter(|part| *part == "..").count();
        Some(if climbs <= 1 { relative } else { root.display().to_string() })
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
