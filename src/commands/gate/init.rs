//! Sets a library up: a short configuration, and a pipeline if one is asked for.

use std::fmt::Write;
use std::path::Path;

use crate::change::ChangeSet;
use crate::error::{Error, Result};
use crate::graph::{Graph, Library};
use crate::paths;
use crate::wording::count;
use crate::workspace::{CONFIG_FILE, Kind};

const CONFIG: &str = include_str!("../../../templates/ci/config.toml");
/// How many documents are named.
const NAMED: usize = 6;

#[derive(Clone, Copy, clap::ValueEnum)]
pub enum Service {
    Github,
    Bitbucket,
}

pub struct Setup {
    /// What was found in the library, a line each.
    pub survey: String,
    pub changes: ChangeSet,
    /// The files that were there already, from the root of `changes`.
    pub kept: Vec<String>,
    /// The pipeline, when the file that should hold it was there already without it.
    pub to_merge: Option<String>,
}

impl Service {
    /// What is left for a person to do, since caf-lint does not know where the team keeps it.
    pub fn next_step(self) -> &'static str {
        match self {
            Self::Github => {
                "In the workflow, replace OWNER/caf-lint@REF with your copy of caf-lint. To spare \
                 its build, set the repository variable CAF_LINT_PACKAGE to a wheel or binary."
            }
            Self::Bitbucket => {
                "Set the repository variable CAF_LINT_PACKAGE to a wheel or binary of caf-lint, or \
                 CAF_LINT_GIT to the URL of your copy of its source."
            }
        }
    }

    fn pipeline(self, library: &str) -> (&'static str, String) {
        let (path, template) = match self {
            Self::Github => {
                (".github/workflows/caf-lint.yml", include_str!("../../../templates/ci/github.yml"))
            }
            Self::Bitbucket => {
                ("bitbucket-pipelines.yml", include_str!("../../../templates/ci/bitbucket.yml"))
            }
        };
        (path, template.replace("{{library}}", library))
    }
}

/// The folder that holds all that is written for the library at `root`. A service looks for its
/// pipeline at the top of the repository, wherever the library is.
pub fn top(root: &Path, service: Option<Service>) -> &Path {
    let repository = root.ancestors().find(|folder| folder.join(".git").exists());
    repository.filter(|_| service.is_some()).unwrap_or(root)
}

pub fn plan(library: &Library, service: Option<Service>) -> Result<Setup> {
    let top = top(&library.root, service);
    let shift = Graph::new(library).shift().map(|shift| shift.by);
    let mut setup = Setup {
        survey: survey(library, shift),
        changes: ChangeSet::new(top),
        kept: Vec::new(),
        to_merge: None,
    };
    let within = library.root.strip_prefix(top).unwrap_or(&library.root);
    setup.add(&paths::slashed(&within.join(CONFIG_FILE)), &config(shift));
    if let Some(service) = service {
        let (path, pipeline) = service.pipeline(&folder(within)?);
        if !setup.add(path, &pipeline) {
            let there = setup.changes.current(path)?.unwrap_or_default();
            setup.to_merge =
                memchr::memmem::find(&there, b"caf-lint").is_none().then_some(pipeline);
        }
    }
    Ok(setup)
}

impl Setup {
    /// Whether `path` was free.
    fn add(&mut self, path: &str, text: &str) -> bool {
        let is_free = self.changes.root.join(path).symlink_metadata().is_err();
        if is_free {
            self.changes.replace(path, None, Some(text.as_bytes()));
        } else {
            self.kept.push(path.to_owned());
        }
        is_free
    }
}

/// The library's folder as a pipeline spells it, between quotes in both YAML and shell.
fn folder(within: &Path) -> Result<String> {
    let folder = paths::slashed(within);
    if !folder.chars().all(|c| c.is_alphanumeric() || " ._-/+@".contains(c)) {
        return Err(Error::new(format!("a pipeline cannot name the folder `{folder}`"))
            .help("Rename it, using letters, digits, spaces, dots and hyphens."));
    }
    Ok(if folder.is_empty() { ".".into() } else { format!("./{folder}") })
}

fn config(shift: Option<i32>) -> String {
    let note = "# Inferred from the text: an earlier renumbering added this to each phase number.";
    let migration = shift.map(|shift| format!("\n[migration]\n{note}\nshift = {shift}\n"));
    format!("{CONFIG}{}", migration.unwrap_or_default())
}

fn survey(library: &Library, shift: Option<i32>) -> String {
    let mut text = format!(
        "Library:   {}\nSkills:    {}\n",
        paths::display(&library.root),
        library.skills.len()
    );
    let _ = writeln!(text, "Phases:    {}", library.phases.all.len());
    for phase in &library.phases.all {
        let skills = library.skills_in(phase.number);
        let name = phase.name.as_deref().unwrap_or("unnamed");
        let _ = writeln!(text, "  {} {name} ({})", phase.number, count(skills.count(), "skill"));
    }
    let documents: Vec<_> =
        library.files.iter().filter(|file| file.kind == Kind::Document).collect();
    let _ = writeln!(text, "Documents: {}", documents.len());
    text.extend(documents.iter().take(NAMED).map(|file| format!("  {}\n", file.path)));
    if documents.len() > NAMED {
        let _ = writeln!(text, "  and {} more", documents.len() - NAMED);
    }
    let shift =
        shift.map_or("none found".into(), |by| format!("{by:+}, from an earlier renumbering"));
    format!("{text}Shift:     {shift}\n")
}
