//! Compares the constraints of the sources with the ledger and with a page of the output.

use std::fmt;

use rustc_hash::{FxHashMap, FxHashSet};

use super::carried::{Carried, Traced, Wording};
use super::draft::Drafted;
use super::ledger::{self, Entry, Ledger, Line};
use super::verify::{Haystack, Miss, tokens};
use crate::graph::Library;
use crate::syntax::Document;

pub struct Problem {
    /// The file of the output.
    pub path: String,
    pub fault: Fault,
}

pub enum Fault {
    /// The whole file is absent.
    Absent,
    /// A constraint of the sources that the ledger does not know.
    Gained(Line, Wording),
    Missed(Line, Wording, Miss),
}

pub struct Auditor<'a> {
    library: &'a Library,
    ledger: &'a Ledger,
    known: FxHashMap<Key, &'a Entry>,
}

/// What is known about the constraints of one page.
#[derive(Default)]
pub struct Audit {
    pub entries: Vec<Entry>,
    pub missed: Vec<Problem>,
    pub gained: Vec<Problem>,
}

/// The page of the output, the source file and the words. Line numbers shift too easily.
type Key = (String, String, Vec<String>);

impl<'a> Auditor<'a> {
    pub fn new(library: &'a Library, ledger: &'a Ledger) -> Self {
        Self {
            library,
            ledger,
            known: ledger.constraints.iter().map(|it| (key_of(it), it)).collect(),
        }
    }

    /// Whether the skill called `name` was written when less was traced.
    pub fn is_old(&self, name: &str) -> bool {
        self.ledger.skills.iter().any(|skill| skill.name == name && skill.format < ledger::VERSION)
    }

    /// Looks for each constraint of `drafted` in `text`, which may be a polished form of it. An old
    /// text is asked for what it held, and for what its sources have gained since.
    pub fn audit(&self, drafted: &Drafted, text: &str, is_old: bool) -> Audit {
        let doc = Document::new(text);
        let haystack = Haystack::new(&doc);
        let mut audit = Audit::default();
        let problem = |fault| Problem { path: drafted.path.clone(), fault };
        let (held, has_changed) =
            if is_old { self.held_apart(drafted) } else { (Vec::new(), true) };
        for carried in &drafted.constraints {
            let source = Line::of(self.library, &carried.at);
            let known = self.known.get(&key(&drafted.path, &source.path, &carried.source));
            if known.is_none() {
                let is_skills = self.library.file(carried.at.file).skill.is_some();
                let is_asked = carried.kind == Traced::Constraint && (has_changed || !is_skills);
                let is_held = |it: &&Entry| holds(&it.wording.text, &carried.source.text);
                if is_old && (!is_asked || held.iter().any(is_held)) {
                    continue;
                }
                audit.gained.push(problem(Fault::Gained(source.clone(), carried.source.clone())));
            }
            match locate(&haystack, carried, known.copied()) {
                Ok((line, wording)) => audit.entries.push(Entry {
                    source,
                    wording: carried.source.clone(),
                    landed: Line { path: drafted.path.clone(), line },
                    kind: carried.kind,
                    sub_objective: carried.binds.clone(),
                    rewritten: (*wording != carried.source).then(|| wording.clone()),
                }),
                Err(miss) => {
                    audit.missed.push(problem(Fault::Missed(source, carried.output.clone(), miss)));
                }
            }
        }
        for entry in held {
            match haystack.find(entry.as_written(), entry.sub_objective.as_deref()) {
                Ok(line) => {
                    let landed = Line { path: drafted.path.clone(), line };
                    audit.entries.push(Entry { landed, ..entry.clone() });
                }
                Err(miss) => {
                    let (source, wording) = (entry.source.clone(), entry.as_written().clone());
                    audit.missed.push(problem(Fault::Missed(source, wording, miss)));
                }
            }
        }
        audit
    }

    /// What an old skill held and its sources still state, though `drafted` has it otherwise or
    /// elsewhere. Also whether those sources have changed.
    fn held_apart(&self, drafted: &Drafted) -> (Vec<&'a Entry>, bool) {
        let path = |it: &Carried| &*self.library.file(it.at.file).path;
        let fresh: FxHashSet<Key> =
            drafted.constraints.iter().map(|it| key(&drafted.path, path(it), &it.source)).collect();
        let text = |path: &str| self.library.file_at(path).map_or("", |file| &file.doc.text);
        let apart = self.ledger.constraints.iter().filter(|it| {
            it.landed.path == drafted.path
                && !fresh.contains(&key_of(it))
                && self.ledger.choices.waiver(&it.source.path, &it.wording).is_none()
        });
        let (held, gone): (Vec<_>, Vec<_>) =
            apart.partition(|it| holds(text(&it.source.path), &it.wording.text));
        let is_resized = self.ledger.skills.iter().filter(|it| it.name == drafted.name).any(|it| {
            let sources = it.sources.iter().filter_map(|id| self.library.skills_named(id).next());
            let texts = sources.map(|skill| &self.library.file(skill.file).doc.text);
            texts.map(|text| text.split_whitespace().count()).sum::<usize>() != it.words_before
        });
        (held, is_resized || !gone.is_empty())
    }
}

/// A polished skill may still have a reference as an earlier run rewrote it.
fn locate<'a>(
    haystack: &Haystack,
    carried: &'a Carried,
    known: Option<&'a Entry>,
) -> Result<(usize, &'a Wording), Miss> {
    let find =
        |wording| haystack.find(wording, carried.binds.as_deref()).map(|line| (line, wording));
    find(&carried.output)
        .or_else(|miss| known.and_then(|entry| find(entry.as_written()).ok()).ok_or(miss))
}

fn holds(text: &str, part: &str) -> bool {
    let spaced = |text| format!(" {} ", tokens(text).join(" "));
    spaced(text).contains(&spaced(part))
}

fn key(output: &str, source: &str, wording: &Wording) -> Key {
    (output.to_owned(), source.to_owned(), wording.key())
}

fn key_of(entry: &Entry) -> Key {
    key(&entry.landed.path, &entry.source.path, &entry.wording)
}

impl Problem {
    /// The source line that it is about.
    pub fn source(&self) -> Option<&Line> {
        match &self.fault {
            Fault::Absent => None,
            Fault::Gained(source, _) | Fault::Missed(source, ..) => Some(source),
        }
    }
}

impl fmt::Display for Problem {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        let path = &self.path;
        let (source, wording, what) = match &self.fault {
            Fault::Absent => return write!(formatter, "{path}: the file is missing"),
            Fault::Gained(source, wording) => (source, wording, ": new in the sources".into()),
            Fault::Missed(source, wording, miss) => (
                source,
                wording,
                match miss {
                    Miss::Lost => ": lost".into(),
                    Miss::Altered(line) => format!(":{line}: altered"),
                    Miss::Lead(line) => format!(":{line}: its lead-in has changed"),
                    Miss::Scope(line) => format!(":{line}: no longer under its sub-objective"),
                },
            ),
        };
        write!(formatter, "{path}{what}: \"{wording}\" (from {source})")
    }
}
