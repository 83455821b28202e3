//! Phase numbers, alone or inside a dotted skill id, and what the text around each shows it to mean.

mod beside;
mod cells;
mod chain;
mod contract;
mod foreign;
mod habits;
mod handoff;
mod ids;
mod itself;
mod members;
mod names;
mod numbered;
mod own_steps;
mod rosters;
mod shift;
mod speaker;
mod surroundings;
mod tokens;

pub use shift::Shift;
pub(super) use shift::shift;

use super::Graph;
use crate::graph::Library;
use crate::syntax::{Document, Span};
use crate::workspace::{File, Location};
use tokens::{Form, Token};

/// Enough of the skills or rows to learn a house style from, evenly spread.
fn sample<T>(all: &[T]) -> impl Iterator<Item = &T> {
    const MOST: usize = 40;
    all.iter().step_by(all.len() / MOST + 1)
}

/// A phase number in the text. Those in folder-style skill names and in paths belong to the skill
/// and link scanners. Declarations (frontmatter, taxonomy, contract headings) are included.
#[derive(Debug, Clone)]
pub struct PhaseMention {
    /// Only the number: the `4` of "Phase 4" or of "S4.1".
    pub span: Span,
    pub number: i32,
    /// The whole of a dotted id, if the number is part of one.
    pub id: Option<Span>,
    pub meaning: Meaning,
}

#[derive(Debug, Clone)]
pub enum Meaning {
    /// The text around it shows which of the library's phases is meant.
    Proven(Proof),
    /// Probably one of the library's phases, but nothing shows which.
    Bare,
    /// Not a phase of the library as it is: a skill's own step, a roadmap, or a former number.
    Foreign,
}

#[derive(Debug, Clone)]
pub struct Proof {
    /// The phase that is meant, which the mention may contradict.
    pub phase: i32,
    /// The index of the skill that shows it.
    pub skill: Option<usize>,
    /// The fact.
    pub at: Location,
    pub basis: Basis,
    pub strength: Strength,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Basis {
    /// The mention is the fact.
    Declaration,
    /// A skill speaks of itself.
    Itself,
    PhaseName,
    SkillName,
    /// An end of the contract with this number.
    Contract(i32),
    /// A contract's heading, placed by the contracts around it.
    Chain(i32),
}

/// How far a proof can be trusted over a number that contradicts it.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Strength {
    /// It may be a coincidence, unless the number is off by exactly a known shift.
    Hint,
    /// The two disagree, but either may be the wrong one.
    Disputed,
    Likely,
    Certain,
}

impl PhaseMention {
    /// The proof, if it names another phase than the number does.
    pub fn contradiction(&self) -> Option<&Proof> {
        match &self.meaning {
            Meaning::Proven(proof) if proof.phase != self.number => Some(proof),
            _ => None,
        }
    }
}

pub struct Index {
    names: names::Names,
    ids: numbered::Ids,
    chain: Vec<chain::Link>,
    habits: habits::Habits,
}

impl Index {
    pub(super) fn new(library: &Library) -> Self {
        let index = Self {
            names: names::Names::new(library),
            ids: numbered::Ids::new(library),
            chain: chain::settle(library),
            habits: habits::Habits::default(),
        };
        Self { habits: habits::Habits::new(library, &index), ..index }
    }
}

/// One file being read.
struct Reader<'a> {
    library: &'a Library,
    index: &'a Index,
    file: &'a File,
    tokens: &'a [Token],
}

pub(super) fn scan(graph: &Graph, file: &File) -> Vec<PhaseMention> {
    let library = graph.library;
    if library.phases.is_empty() {
        return Vec::new();
    }
    let index = graph.phase_index();
    let mut tokens = tokens::find(library, file, index);
    if tokens.iter().any(|token| token.id.is_some()) {
        let quantities = graph.quantities(file);
        tokens.retain(|token| {
            quantities
                .binary_search_by_key(&token.span.start, |quantity| quantity.span.start)
                .is_err()
        });
    }
    let reader = Reader { library, index, file, tokens: &tokens };
    let own_steps = reader.own_steps();
    let mention = |(position, token): (usize, &Token)| {
        let meaning = reader.meaning(position, &own_steps)?;
        let id = token.id.as_ref().map(|(_, span)| span.clone());
        Some(PhaseMention { span: token.span.clone(), number: token.number, id, meaning })
    };
    tokens.iter().enumerate().filter_map(mention).collect()
}

/// The phases in a text that is not Markdown, such as a script. Nothing there proves one.
pub fn in_text(doc: &Document) -> Vec<PhaseMention> {
    let bare = |token: Token| PhaseMention {
        span: token.span,
        number: token.number,
        id: token.id.map(|(_, span)| span),
        meaning: Meaning::Bare,
    };
    tokens::worded(doc).into_iter().map(bare).collect()
}

impl Reader<'_> {
    /// `None` for a decimal that nothing marks as an id, or a "P3" without its phase's name.
    fn meaning(&self, position: usize, own_steps: &own_steps::OwnSteps) -> Option<Meaning> {
        let token = &self.tokens[position];
        if let Some(proof) = self.declaration(token) {
            return Some(Meaning::Proven(proof));
        }
        if token.form == Form::Decimal {
            let meaning = self.id_meaning(position)?;
            return Some(if self.is_past(token) { Meaning::Foreign } else { meaning });
        }
        if token.form == Form::Initial {
            let proof = self.by_name(position).filter(|proof| {
                proof.basis == Basis::PhaseName && proof.strength == Strength::Certain
            });
            return proof.filter(|_| !self.is_past(token)).map(Meaning::Proven);
        }
        if let Form::Roster(phase) = token.form {
            let proof = self.name_proof(token, &[names::Named::Phase(phase)], Strength::Hint)?;
            return Some(if self.is_past(token) {
                Meaning::Foreign
            } else {
                Meaning::Proven(proof)
            });
        }
        if self.is_past(token) || self.is_someone_elses(token) || own_steps.defines(position) {
            return Some(Meaning::Foreign);
        }
        let proof = self.proof(position);
        let is_own = own_steps.may_mean(self, token);
        Some(match proof {
            Some(proof) if !is_own || proof.strength == Strength::Certain => Meaning::Proven(proof),
            _ if is_own && !own_steps.is_ambiguous(self, token) => Meaning::Foreign,
            Some(proof) if proof.phase == token.number => Meaning::Proven(proof),
            _ => Meaning::Bare,
        })
    }

    /// The strongest proof. One that agrees with the number wins a tie, and puts a stronger one in
    /// dispute if it is more than a hint.
    fn proof(&self, position: usize) -> Option<Proof> {
        let token = &self.tokens[position];
        let found = [
            self.by_contract(position),
            self.by_itself(position),
            self.by_name(position),
            self.by_id(position),
        ];
        let found: Vec<Proof> = found.into_iter().flatten().collect();
        if found.is_empty() {
            return self.by_habit(token).or_else(|| self.by_column(token));
        }
        let mut best = found
            .iter()
            .rev()
            .max_by_key(|proof| (proof.strength, proof.phase == token.number))?
            .clone();
        let rivals =
            |other: &Proof| other.phase != best.phase && other.strength == Strength::Certain;
        if best.phase != token.number && found.iter().any(rivals) {
            best.strength = Strength::Disputed;
        }
        Some(best)
    }

    fn declaration(&self, token: &Token) -> Option<Proof> {
        let at = self.file.at(token.span.clone());
        let placed = self.own_skill().and_then(|skill| self.library.skills[skill].phase.as_ref());
        let declared = placed.is_some_and(|placed| placed.at == at)
            || self.library.phases.all.iter().any(|phase| phase.at == at);
        declared.then_some(Proof {
            phase: token.number,
            skill: None,
            at,
            basis: Basis::Declaration,
            strength: Strength::Certain,
        })
    }

    /// The index of the skill whose SKILL.md this is.
    fn own_skill(&self) -> Option<usize> {
        self.file.skill.filter(|&skill| self.library.skills[skill].file == self.file.id)
    }

    /// A proof from a skill's phase, unless the skill itself is in two minds about it.
    fn skill_proof(&self, index: usize, basis: Basis, strength: Strength) -> Option<Proof> {
        let skill = &self.library.skills[index];
        let placed = skill
            .phase
            .as_ref()
            .filter(|placed| skill.folder_phase().is_none_or(|phase| phase == placed.number))?;
        Some(Proof {
            phase: placed.number,
            skill: Some(index),
            at: placed.at.clone(),
            basis,
            strength,
        })
    }
}
