//! A house style's own ways of giving a phase, learned from their recurring: wording that in every
//! skill leads to that skill's phase, and columns that in every row give the phase of that row.

use std::collections::{BTreeMap, BTreeSet};

use super::numbered::is_same_place;
use super::tokens::{self, Form, Token};
use super::{Basis, Index, Proof, Reader, Strength, sample};
use crate::graph::{Library, Skill, phase_label};
use crate::syntax::{Document, Row};
use crate::wording::{has_any, words};

/// Words by which a number is another's, however often it happens to be the speaker's too.
const RELATIONS: &[&str] = &[
    "from", "to", "before", "after", "next", "previous", "input", "inputs", "source", "target",
    "feeds", "reads", "consumed", "used", "needs", "until", "see", "upstream", "downstream",
];

/// The wordings by which skills give their own phase.
#[derive(Default)]
pub(super) struct Habits(BTreeSet<String>);

/// A phase, and the number that is written where it might be meant.
type Use = (i32, i32);

/// Whether the numbers are those phases, apart from what one renumbering would leave. Numbers that
/// are off by 1, or all off in one direction, are as likely those of neighbours.
fn is_habit(uses: &[Use]) -> bool {
    let phases: BTreeSet<i32> = uses.iter().map(|(phase, _)| *phase).collect();
    let gaps: BTreeSet<i32> = uses.iter().map(|(phase, written)| written - phase).collect();
    let sizes: BTreeSet<i32> = gaps.iter().map(|gap| gap.abs()).filter(|size| *size > 0).collect();
    uses.len() >= 3
        && phases.len() >= 2
        && sizes.len() <= 1
        && !sizes.contains(&1)
        && (gaps.contains(&0) || gaps.len() == 2)
}

/// The first words of the token's clause and its last, since a role's name may stand between.
fn wording(doc: &Document, token: &Token) -> Option<String> {
    let clause = doc.around(&token.whole).0.rsplit(['.', ';', '·', '|']).next()?;
    let lead: Vec<&str> = words(clause)
        .map(|(_, word)| word)
        .filter(|word| word.starts_with(char::is_alphabetic))
        .skip_while(|word| word.len() == 1 && *word != "I")
        .collect();
    let is_plain = matches!(token.form, Form::Word | Form::Decimal) && !has_any(clause, RELATIONS);
    let (opening, last) = (&lead[..lead.len().min(3)], lead.last().filter(|_| is_plain)?);
    Some(format!("{} {last} {}", opening.join(" "), token.id.is_some()).to_lowercase())
}

fn could_be_own(skill: &Skill, token: &Token) -> bool {
    let own = skill.number.as_ref();
    token.id.as_ref().is_none_or(|(id, _)| own.is_some_and(|own| is_same_place(own, id)))
}

impl Habits {
    pub fn new(library: &Library, index: &Index) -> Self {
        let mut uses: BTreeMap<String, Vec<Use>> = BTreeMap::new();
        let mut others = BTreeSet::new();
        let skills = sample(&library.skills);
        for (skill, phase) in skills.filter_map(|skill| Some((skill, skill.phase_number()?))) {
            let file = library.file(skill.file);
            for token in tokens::find(library, file, index) {
                match wording(&file.doc, &token) {
                    Some(wording) if could_be_own(skill, &token) => {
                        uses.entry(wording).or_default().push((phase, token.number));
                    }
                    wording => others.extend(wording),
                }
            }
        }
        uses.retain(|wording, uses| !others.contains(wording) && is_habit(uses));
        Self(uses.into_keys().collect())
    }
}

impl Reader<'_> {
    pub(super) fn by_habit(&self, token: &Token) -> Option<Proof> {
        let own = self.own_skill().filter(|own| could_be_own(&self.library.skills[*own], token))?;
        self.index.habits.0.get(&wording(&self.file.doc, token)?)?;
        self.skill_proof(own, Basis::Itself, Strength::Hint)
    }

    /// A cell under any title, such as "When", in a table of phases or of skills.
    pub(super) fn by_column(&self, token: &Token) -> Option<Proof> {
        let doc = &self.file.doc;
        let (table, row, column) = doc.markdown().cell_at(token.span.start)?;
        let read = |row: &Row| {
            let label = phase_label(doc.slice(&row.cells[column]));
            let (written, ..) = label.filter(|(.., rest)| rest.is_empty())?;
            let mut cells = row.cells.iter().take(3);
            let found = cells.find_map(|cell| self.index.names.exactly(doc.slice(cell)))?;
            Some((self.name_proof(token, found.named, Strength::Hint)?, written))
        };
        let (proof, _) =
            read(row).filter(|_| !has_any(doc.slice(&table.header.cells[column]), RELATIONS))?;
        let rows = sample(&table.rows).filter_map(read);
        let uses: Vec<Use> = rows.map(|(proof, written)| (proof.phase, written)).collect();
        is_habit(&uses).then_some(proof)
    }
}
