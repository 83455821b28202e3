//! A phase known by the skills that the text puts in it.

use super::names::Named;
use super::number::{Number, is_capitalized};
use super::{Proof, Reader};
use crate::english::phases::{self as say, spoken};
use crate::syntax::starting_in;
use crate::syntax::{Span, Token};
use crate::wording::bare;
use crate::workspace::Kind;

impl Reader<'_> {
    /// "the Phase 2 Row Planner", "Phase 2's Row Planner", "the Phase 2 skill `row-planner`".
    pub(super) fn member_after(&self, number: &Number) -> Option<Proof> {
        let name = say::MEMBER_JOINTS.opening(number.after());
        let name = name.or_else(|| say::THE.ending(number.before()).map(|_| number.after()))?;
        let first = name.first().filter(|first| !first.is_mark())?;
        let is_marked = self.file.doc.text.as_bytes()[..first.start]
            .last()
            .is_some_and(|it| b"`[*".contains(it));
        (is_marked || is_capitalized(name)).then(|| self.member(number, name))?
    }

    /// In a root document, a heading over a list, or a row with a cell, of one phase's skills.
    pub(super) fn listed_members(&self, number: &Number) -> Option<Proof> {
        let entries = (self.file.kind == Kind::Document)
            .then(|| self.items_below(number).or_else(|| self.skills_cell(number)))??;
        let proof = |entry: &Span| {
            self.member(number, &super::number::opened(&self.file.doc, entry.clone()))
        };
        let proofs: Vec<Proof> = entries.iter().map(proof).collect::<Option<_>>()?;
        let first = proofs.first()?;
        proofs.iter().all(|proof| proof.phase == first.phase).then(|| first.clone())
    }

    /// "Phase 2 has 4 skills", if it has. A count that disagrees is more likely the stale one.
    pub(super) fn counted_members(&self, number: &Number) -> Option<Proof> {
        let [count, noun, ..] = say::HOLDS.opening(number.after())? else { return None };
        let is_true = say::SKILL.is(noun.text.trim_end_matches('s'))
            && count.text.parse() == Ok(self.library.skills_in(number.number).count());
        is_true.then(|| self.hint(number, &[Named::Phase(number.number)]))?
    }

    /// The list under "## Phase 2" or "## Phase 2 skills".
    fn items_below(&self, number: &Number) -> Option<Vec<Span>> {
        let markdown = self.file.doc.markdown();
        let heading = markdown.heading_at(number.span.start)?;
        let is_plain = spoken(number.before()).next().is_none()
            && spoken(number.after())
                .all(|word| say::SKILLS.is(word) || word.parse::<u8>().is_ok());
        let items = starting_in(&markdown.items, &heading.section, |item| &item.span);
        is_plain.then(|| {
            items
                .iter()
                .filter(|item| item.parent.is_none())
                .map(|item| item.span.clone())
                .collect()
        })
    }

    /// The entries of the row's cell under "Skills".
    fn skills_cell(&self, number: &Number) -> Option<Vec<Span>> {
        let (doc, (table, row, _)) = (&self.file.doc, self.subject_cell(number)?);
        let column =
            table.header.cells.iter().position(|title| say::SKILLS.is(bare(doc.slice(title))))?;
        Some(doc.slice(&row.cells[column]).split(',').map(|entry| doc.span_of(entry)).collect())
    }

    fn member(&self, number: &Number, name: &[Token]) -> Option<Proof> {
        let found = self.index.names.starting(name)?;
        (found.is_distinct && !found.is_phase()).then(|| self.hint(number, found.named))?
    }
}
