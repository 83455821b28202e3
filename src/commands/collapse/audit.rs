//! Compares the constraints of the sources with the ledger and with a skill of the output.

use std::fmt;

use rustc_hash::FxHashMap;

use super::carried::{Carried, Wording};
use super::draft::Drafted;
use super::ledger::{Entry, Ledger, Line};
use super::verify::{Haystack, Miss, tokens};
use crate::graph::Library;
use crate::syntax::Document;

pub struct Problem {
    /// The skill of the output.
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
    known: FxHashMap<Key, &'a Entry>,
}

/// What is known about the constraints of one skill.
#[derive(Default)]
pub struct Audit {
    pub entries: Vec<Entry>,
    pub missed: Vec<Problem>,
    pub gained: Vec<Problem>,
}

/// The skill of the output, the source file and the words. Line numbers shift too easily.
type Key = (String, String, Vec<String>);

impl<'a> Auditor<'a> {
    pub fn new(library: &'a Library, ledger: &'a Ledger) -> Self {
        let keyed = |it: &'a Entry| (key(&it.landed.path, &it.source.path, &it.wording), it);
        Self { library, known: ledger.constraints.iter().map(keyed).collect() }
    }

    /// Looks for each constraint of `drafted` in `text`, which may be a polished form of it.
    pub fn audit(&self, drafted: &Drafted, text: &str) -> Audit {
        let doc = Document::new(text);
        let haystack = Haystack::new(&doc);
        let mut audit = Audit::default();
        let problem = |fault| Problem { path: drafted.path.clone(), fault };
        for carried in &drafted.constraints {
            let source = Line::of(self.library, &carried.at);
            let known = self.known.get(&key(&drafted.path, &source.path, &carried.source));
            if known.is_none() {
                audit.gained.push(problem(Fault::Gained(source.clone(), carried.source.clone())));
            }
            match locate(&haystack, carried, known.copied()) {
                Ok((line, wording)) => audit.entries.push(Entry {
                    source,
                    wording: carried.source.clone(),
                    landed: Line { path: drafted.path.clone(), line },
                    sub_objective: carried.binds.clone(),
                    rewritten: (*wording != carried.source).then(|| wording.clone()),
                }),
                Err(miss) => {
                    audit.missed.push(problem(Fault::Missed(source, carried.output.clone(), miss)));
                }
            }
        }
        audit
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
    find(&carried.output).or_else(|miss| {
        let earlier = known.map(|entry| entry.rewritten.as_ref().unwrap_or(&entry.wording));
        earlier.and_then(|wording| find(wording).ok()).ok_or(miss)
    })
}

fn key(output: &str, source: &str, wording: &Wording) -> Key {
    let Wording { lead, header, text } = wording;
    (output.to_owned(), source.to_owned(), tokens(&format!("{lead} {header} {text}")))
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
