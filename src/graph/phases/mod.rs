//! Phase numbers, alone or inside a dotted skill id, and what the text around each shows it to mean.

mod beside;
mod chain;
mod contract;
mod habits;
mod handoff;
mod ids;
mod itself;
mod members;
mod names;
mod number;
mod numbered;
mod output;
mod own_steps;
mod owner;
mod rosters;
mod shift;

pub(super) use shift::shift;
pub use shift::{Shift, unshifted};

use super::Graph;
use crate::graph::Library;
use crate::summary::phases::{Form, Written, worded};
use crate::syntax::{Document, Span};
use crate::workspace::{File, Location};
use number::Number;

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
    written: Written,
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
    fn new(written: Written, meaning: Meaning) -> Self {
        let id = written.id.as_ref().map(|(_, span)| span.clone());
        Self { span: written.span.clone(), number: written.number, id, meaning, written }
    }

    /// The proof, if it names another phase than the number does.
    pub fn contradiction(&self) -> Option<&Proof> {
        match &self.meaning {
            Meaning::Proven(proof) if proof.phase != self.number => Some(proof),
            _ => None,
        }
    }
}

impl Proof {
    pub fn is_of_contract(&self) -> bool {
        matches!(self.basis, Basis::Contract(_) | Basis::Chain(_))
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
    numbers: &'a [Number<'a>],
}

impl Graph<'_> {
    /// The phase numbers of a file, in order of position.
    pub fn phases(&self, file: &File) -> &[PhaseMention] {
        self.scanned(file).phases.get_or_init(|| {
            let mut all = self.phase_claims(file).to_vec();
            for mention in all.iter_mut().filter(|mention| self.is_disowned(file, mention)) {
                mention.meaning = Meaning::Foreign;
            }
            all.retain(|it| {
                it.written.form != Form::Initial || matches!(it.meaning, Meaning::Proven(_))
            });
            all.into()
        })
    }

    /// As [`Self::phases`], before the stance of each is read.
    pub fn phase_claims(&self, file: &File) -> &[PhaseMention] {
        let is_wanted = !self.library.phases.is_empty();
        self.scanned(file)
            .phase_claims
            .get_or_init(|| if is_wanted { claims(self, file).into() } else { Box::default() })
    }
}

fn claims(graph: &Graph, file: &File) -> Vec<PhaseMention> {
    let library = graph.library;
    let index = graph.known.phase_index.get_or_init(|| Index::new(library));
    let mut numbers = number::find(library, file, index);
    if numbers.iter().any(|number| number.id.is_some()) {
        let quantities = graph.quantities(file);
        numbers.retain(|it| {
            quantities.binary_search_by_key(&it.span.start, |other| other.span.start).is_err()
        });
    }
    let reader = Reader { library, index, file, numbers: &numbers };
    let own_steps = reader.own_steps();
    let mention = |(position, number): (usize, &Number)| {
        let meaning = reader.meaning(position, &own_steps)?;
        Some(PhaseMention::new(Written::clone(number), meaning))
    };
    numbers.iter().enumerate().filter_map(mention).collect()
}

/// The phases in a text that is not Markdown, such as a script. Nothing there proves one.
pub fn in_text(doc: &Document) -> Vec<PhaseMention> {
    worded(doc).into_iter().map(|written| PhaseMention::new(written, Meaning::Bare)).collect()
}

impl Reader<'_> {
    /// `None` for a decimal that nothing marks as an id, or a "P3" without its phase's name.
    fn meaning(&self, position: usize, own_steps: &own_steps::OwnSteps) -> Option<Meaning> {
        let number = &self.numbers[position];
        if let Some(proof) = self.declaration(number) {
            return Some(Meaning::Proven(proof));
        }
        let is_named =
            |proof: &Proof| (proof.basis, proof.strength) == (Basis::PhaseName, Strength::Certain);
        match number.form {
            Form::Decimal => return self.id_meaning(position),
            Form::Initial => return self.by_name(position).filter(is_named).map(Meaning::Proven),
            Form::Roster(phase) => {
                return self.hint(number, &[names::Named::Phase(phase)]).map(Meaning::Proven);
            }
            _ if own_steps.defines(position) => return Some(Meaning::Foreign),
            _ => {}
        }
        let proof = self.proof(position);
        let is_own = own_steps.may_mean(self, number);
        Some(match proof {
            Some(proof) if !is_own || proof.strength == Strength::Certain => Meaning::Proven(proof),
            _ if is_own && !own_steps.is_ambiguous(self, number) => Meaning::Foreign,
            Some(proof) if proof.phase == number.number => Meaning::Proven(proof),
            _ => Meaning::Bare,
        })
    }

    /// The strongest proof. One that agrees with the number wins a tie, and puts a stronger one in
    /// dispute if it is more than a hint.
    fn proof(&self, position: usize) -> Option<Proof> {
        let number = &self.numbers[position];
        let found = [
            self.by_contract(position),
            self.by_itself(position),
            self.by_name(position),
            self.by_id(position),
        ];
        let found: Vec<Proof> = found.into_iter().flatten().collect();
        if found.is_empty() {
            return self.by_habit(number).or_else(|| self.by_column(number));
        }
        let mut best = found
            .iter()
            .rev()
            .max_by_key(|proof| (proof.strength, proof.phase == number.number))?
            .clone();
        let rivals =
            |other: &Proof| other.phase != best.phase && other.strength == Strength::Certain;
        if best.phase != number.number && found.iter().any(rivals) {
            best.strength = Strength::Disputed;
        }
        Some(best)
    }

    fn declaration(&self, number: &Number) -> Option<Proof> {
        let at = self.file.at(number.span.clone());
        let placed = self.own_skill().and_then(|skill| self.library.skills[skill].phase.as_ref());
        let declared = placed.is_some_and(|placed| placed.at == at)
            || self.library.phases.all.iter().any(|phase| phase.at == at);
        declared.then_some(Proof {
            phase: number.number,
            skill: None,
            at,
            basis: Basis::Declaration,
            strength: Strength::Certain,
        })
    }

    /// Whether the number opens, or is inside, a list such as "Phases 2, 3 and 4".
    fn is_continued(&self, position: usize) -> bool {
        self.numbers.get(position + 1).is_some_and(|next| next.form == Form::Continued)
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
