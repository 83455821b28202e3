//! A house style's own ways of giving a phase, learned from their recurring: wording that in every
//! skill leads to that skill's phase, and columns that in every row give the phase of that row.

use std::collections::{BTreeMap, BTreeSet};

use super::number::{self, Number};
use super::numbered::has_own_place;
use super::{Basis, Index, Proof, Reader, Strength, sample};
use crate::english::phases::{RELATIONS, spoken};
use crate::graph::{Library, Skill, phase_label};
use crate::summary::phases::Form;
use crate::syntax::Row;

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

/// The first words of the number's clause and its last, since a role's name may stand between.
fn wording(number: &Number) -> Option<String> {
    let clause = number.since(&[".", ";", "·", "|"]);
    let lead: Vec<&str> = spoken(clause)
        .filter(|word| word.starts_with(char::is_alphabetic))
        .skip_while(|word| word.len() == 1 && *word != "I")
        .collect();
    let is_plain = matches!(number.form, Form::Word | Form::Decimal) && !RELATIONS.among(clause);
    let (opening, last) = (&lead[..lead.len().min(3)], lead.last().filter(|_| is_plain)?);
    Some(format!("{} {last} {}", opening.join(" "), number.id.is_some()).to_lowercase())
}

fn could_be_own(skill: &Skill, number: &Number) -> bool {
    number.id.is_none() || has_own_place(skill, number)
}

impl Habits {
    pub fn new(library: &Library, index: &Index) -> Self {
        let mut uses: BTreeMap<String, Vec<Use>> = BTreeMap::new();
        let mut others = BTreeSet::new();
        let skills = sample(&library.skills);
        for (skill, phase) in skills.filter_map(|skill| Some((skill, skill.phase_number()?))) {
            let file = library.file(skill.file);
            for number in number::find(library, file, index) {
                match wording(&number) {
                    Some(wording) if could_be_own(skill, &number) => {
                        uses.entry(wording).or_default().push((phase, number.number));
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
    pub(super) fn by_habit(&self, number: &Number) -> Option<Proof> {
        let own =
            self.own_skill().filter(|own| could_be_own(&self.library.skills[*own], number))?;
        self.index.habits.0.get(&wording(number)?)?;
        self.skill_proof(own, Basis::Itself, Strength::Hint)
    }

    /// A cell under any title, such as "When", in a table of phases or of skills.
    pub(super) fn by_column(&self, number: &Number) -> Option<Proof> {
        let doc = &self.file.doc;
        let (table, row, column) = doc.markdown().cell_at(number.span.start)?;
        let read = |row: &Row| {
            let label = phase_label(doc.slice(&row.cells[column]));
            let (written, ..) = label.filter(|(.., rest)| rest.is_empty())?;
            let mut cells = row.cells.iter().take(3);
            let found = cells.find_map(|cell| self.index.names.exactly(doc.slice(cell)))?;
            Some((self.hint(number, found.named)?, written))
        };
        let (proof, _) =
            read(row).filter(|_| !RELATIONS.in_text(doc.slice(&table.header.cells[column])))?;
        let rows = sample(&table.rows).filter_map(read);
        let uses: Vec<Use> = rows.map(|(proof, written)| (proof.phase, written)).collect();
        is_habit(&uses).then_some(proof)
    }
}
