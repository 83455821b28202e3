//! The prompts that a library says should, and should not, reach each skill.

mod forms;

use indexmap::IndexMap;
use rustc_hash::FxHashMap;

use crate::error::{Error, Result};
use crate::graph::registry::is_suggestible;
use crate::graph::{Library, Skill};
use crate::paths;
use crate::syntax::{Document, Span};
use crate::workspace::{Entry, foreign_folders};

pub const FOLDER: &str = "evals";
/// Every form of example has this word in a key or a value.
const SIGN: &str = "trigger";
const REMEDY: &str = r#"Write a list of {"query": "...", "should_trigger": true}."#;

#[derive(Clone)]
pub struct Example {
    pub skill: String,
    pub prompt: String,
    pub should_reach: bool,
    pub path: String,
    pub line: usize,
}

#[derive(Default)]
pub struct Examples {
    /// Each once, however many copies its skill has.
    pub all: Vec<Example>,
    /// The files that were looked into.
    pub paths: Vec<String>,
    /// One for each file whose examples are missing from `all`.
    pub faults: Vec<Error>,
}

impl Examples {
    pub fn of(library: &Library) -> Self {
        Self::read(library, |path| library.read(path))
    }

    /// Those of `then`, which is `now` where the current branch left `revision`.
    pub fn at_branch_point(then: &Library, now: &Library, revision: &str) -> Result<Self> {
        let files = now.bytes_at_branch_point(revision, may_hold_examples)?;
        // The files of a submodule count as unchanged.
        Ok(Self::read(then, |path| files.get(path).cloned().map_or_else(|| now.read(path), Ok)))
    }

    fn read(library: &Library, bytes: impl Fn(&str) -> Result<Vec<u8>>) -> Self {
        let foreign = foreign_folders(&library.listing);
        let files = library.listing.iter().filter(|(path, entry)| {
            *entry == Entry::File
                && may_hold_examples(path)
                && !library.config.exclude.matches(path)
                && !paths::ancestors(path).any(|folder| foreign.contains(folder))
        });
        let folders = library.skills.iter().map(|skill| (&*skill.folder, skill)).collect();
        let mut found = Self::default();
        let mut distinct = IndexMap::new();
        for (path, _) in files {
            found.paths.push(path.to_owned());
            match bytes(path).and_then(|bytes| in_file(library, &folders, path, &bytes)) {
                Ok(examples) => examples.into_iter().for_each(|it| {
                    distinct
                        .entry((it.skill.clone(), it.prompt.clone(), it.should_reach))
                        .or_insert(it);
                }),
                Err(fault) => found.faults.push(fault),
            }
        }
        Self { all: distinct.into_values().collect(), ..found }
    }
}

fn may_hold_examples(path: &str) -> bool {
    let is_json = path.rsplit_once('.').is_some_and(|(_, end)| end.eq_ignore_ascii_case("json"));
    is_json
        && (paths::ancestors(path).take(2).any(|it| paths::name(it).eq_ignore_ascii_case(FOLDER))
            || paths::name(path).to_ascii_lowercase().contains(SIGN))
}

fn in_file(
    library: &Library,
    folders: &FxHashMap<&str, &Skill>,
    path: &str,
    bytes: &[u8],
) -> Result<Vec<Example>> {
    if memchr::memmem::find(bytes, SIGN.as_bytes()).is_none() {
        return Ok(Vec::new());
    }
    let doc = Document::new(String::from_utf8_lossy(bytes));
    let root = doc.json();
    let named = |name: &str| library.skills_named(name).next();
    let stem = paths::name(path).split('.').next().unwrap_or_default();
    // Deeper in a skill's folder lie the samples that it hands out.
    let skill = (paths::ancestors(path).take(2).find_map(|folder| folders.get(folder).copied()))
        .or_else(|| named(forms::subject(root.ok()?)?))
        .or_else(|| named(paths::name(paths::parent(path))))
        .or_else(|| named(stem));
    let Some(skill) = skill.filter(|skill| is_suggestible(library.file(skill.file))) else {
        return Ok(Vec::new());
    };
    let fault = |why: &str, span: Span| {
        let message = format!("cannot read the examples in {path}: {why}");
        Error::new(message).at(&library.root.join(path), &doc.text, span).help(REMEDY)
    };
    let root = root.map_err(|error| fault(&error.message, error.offset..error.offset))?;
    let written = forms::of(root).map_err(|flaw| fault(flaw.why, flaw.at.span.clone()))?;
    let example = |forms::Written { prompt, should_reach }| Example {
        skill: skill.id.clone(),
        prompt: prompt.text().unwrap_or_default().split_whitespace().collect::<Vec<_>>().join(" "),
        should_reach,
        path: path.to_owned(),
        line: doc.line_number(prompt.span.start),
    };
    Ok(written.into_iter().map(example).collect())
}
