//! The name of a phase or of a skill beside a phase number.

use super::names::{Named, label_after, stops};
use super::number::{Number, is_capitalized};
use super::{Basis, Proof, Reader, Strength};
use crate::english::phases as say;
use crate::summary::phases::Form;
use crate::syntax::sample::Record;
use crate::syntax::{Context, Row, Table, Token};
use crate::wording::bare;

impl Reader<'_> {
    pub(super) fn by_name(&self, position: usize) -> Option<Proof> {
        let number = &self.numbers[position];
        // The name in "Phases 2-3 (Planting)" is neither's, unlike those of "2 (Planting) and 3 (Harvest)".
        let is_joined = |next: usize| {
            let gap = || self.numbers[next - 1].whole.end..self.numbers[next].whole.start;
            next > 0
                && self.is_continued(next - 1)
                && !self.file.doc.text.get(gap()).is_some_and(|it| it.contains(')'))
        };
        if is_joined(position) || is_joined(position + 1) {
            return None;
        }
        self.name_after(number)
            .or_else(|| self.name_before(number))
            .or_else(|| self.name_in_row(number))
            .or_else(|| self.name_in_record(number))
            .or_else(|| self.shortened_name(number))
            .or_else(|| self.member_after(number))
            .or_else(|| self.listed_members(number))
            .or_else(|| self.counted_members(number))
    }

    /// "Phase 2: Readiness", "Phase 2, Readiness", "Phase 2 Readiness".
    fn name_after(&self, number: &Number) -> Option<Proof> {
        let (after, next) = (number.after(), number.after().first()?);
        let ends_cell =
            next.is("|") && self.file.doc.markdown().cell_at(number.span.start).is_some();
        let label = label_after(after).filter(|_| !ends_cell);
        let text =
            label.or_else(|| say::APPOSED.opening(after)).or(next.is_word().then_some(after))?;
        let found = self.index.names.starting(text.split(|it| it.is_any(&["|", "→"])).next()?)?;
        let (is_phase, is_title) = (found.is_phase(), is_capitalized(text));
        let is_whole_label = label.is_some() && stops(found.beyond);
        let is_own = self.own_skill().is_some_and(|own| found.named == [Named::Skill(own)]);
        let strength = match found.is_distinct {
            true if is_whole_label && (is_phase || is_own) => Strength::Certain,
            true if is_phase && is_title && stops(found.beyond) => Strength::Certain,
            _ if is_whole_label
                && (is_title || found.is_distinct)
                && (is_phase || !next.is(":")) =>
            {
                Strength::Likely
            }
            true if is_phase && is_title => Strength::Likely,
            _ if is_phase && is_title => Strength::Hint,
            _ => {
                return self.hint(number, found.named).filter(|proof| proof.phase == number.number);
            }
        };
        self.name_proof(number, found.named, strength)
    }

    /// "Readiness (Phase 2)", "the Readiness phase (Phase 2)", "Readiness — Phase 2".
    fn name_before(&self, number: &Number) -> Option<Proof> {
        let (before, after) = (number.since(&["|"]), number.after());
        let (joint, rest) = before.split_last()?;
        let is_set_off = joint.is_any(&["(", "—", "–"]);
        let lead = if is_set_off { rest } else { say::EQUATED.ending(before)? };
        let lead = say::PHASE.ending(lead).unwrap_or(lead);
        let is_closed = stops(after) || joint.is_word() && say::AND.opening(after).is_some();
        let found = self.index.names.ending(lead).filter(|_| is_closed)?;
        let is_title = is_capitalized(&lead[found.beyond.len()..]);
        let ends_longer_title = found.beyond.last().is_some_and(|last| is_capitalized(&[*last]));
        let strength = match found.is_distinct {
            _ if !is_set_off => (found.is_distinct && is_title).then_some(Strength::Hint)?,
            false if ends_longer_title => return None,
            true if found.is_phase() && is_title => Strength::Certain,
            false if found.is_phase() && is_title && label_after(after).is_none() => {
                Strength::Likely
            }
            _ => Strength::Hint,
        };
        self.name_proof(number, found.named, strength)
    }

    /// A row of a table of phases or of skills.
    fn name_in_row(&self, number: &Number) -> Option<Proof> {
        let doc = &self.file.doc;
        let (table, row, column) = self.subject_cell(number)?;
        (0..row.cells.len()).filter(|other| *other != column).find_map(|other| {
            let title = bare(doc.slice(&table.header.cells[other]));
            let is_naming = say::NAMING.in_text(title) || say::NAMED_COLUMNS.is(title);
            let found = self.index.names.exactly(doc.slice(&row.cells[other]));
            let found = found.filter(|_| is_naming || other <= 1)?;
            let strength = match found.is_phase() && found.is_distinct {
                true if is_naming || column == 0 => Strength::Certain,
                _ if is_naming => Strength::Likely,
                _ => Strength::Hint,
            };
            self.name_proof(number, found.named, strength)
        })
    }

    /// The number's cell, if it holds nothing else and says which phase its row is about.
    pub(super) fn subject_cell(&self, number: &Number) -> Option<(&Table, &Row, usize)> {
        let doc = &self.file.doc;
        let (table, row, column) = doc.markdown().cell_at(number.span.start)?;
        let title = bare(doc.slice(&table.header.cells[column]));
        let is_subject =
            say::PHASE_COLUMNS.is(title) || column == 0 && !say::END_COLUMNS.in_text(title);
        let is_alone =
            bare(doc.slice(&row.cells[column])).len() <= number.whole.len() + "Phase ".len();
        (is_subject && is_alone).then_some((table, row, column))
    }

    /// `phase: 2` with `name: Readiness` in one record. A list of one-word names may be any plan.
    fn name_in_record(&self, number: &Number) -> Option<Proof> {
        let doc = &self.file.doc;
        let is_field = matches!(&number.form, Form::Key(key) if say::PHASE.is(doc.slice(key)))
            && matches!(doc.context(number.span.start), Context::CodeBlock | Context::Frontmatter);
        let record = is_field.then(|| Record::at(doc, number.span.start))?;
        let name = record.fields.iter().find(|field| say::NAME_KEYS.is(field.key))?;
        let found = self.index.names.exactly(name.value)?;
        (found.is_phase() && (found.is_distinct || !record.in_list))
            .then(|| self.hint(number, found.named))?
    }

    /// "Phase 6 (Execution)" for "Execution & Iteration".
    fn shortened_name(&self, number: &Number) -> Option<Proof> {
        let is_end = |token: &Token| token.is_any(&[")", "(", ".", ",", ":", "|", "—", "–"]);
        let label = label_after(number.after())?.split(is_end).next()?;
        let is_emphasized =
            |end: &usize| self.file.doc.text[label[*end].span().end..].starts_with('*');
        let label =
            &label[..(0..label.len()).find(is_emphasized).map_or(label.len(), |end| end + 1)];
        is_capitalized(label).then(|| self.hint(number, &self.index.names.shortened(label)))?
    }

    pub(super) fn hint(&self, number: &Number, named: &[Named]) -> Option<Proof> {
        self.name_proof(number, named, Strength::Hint)
    }

    /// A name that several phases or skills share proves only a number that one of them has.
    fn name_proof(&self, number: &Number, named: &[Named], strength: Strength) -> Option<Proof> {
        let proof = |named: &Named| match *named {
            Named::Skill(skill) => self.skill_proof(skill, Basis::SkillName, strength),
            Named::Phase(phase) => {
                let at = self.library.phases.get(phase)?.at.clone();
                Some(Proof { phase, skill: None, at, basis: Basis::PhaseName, strength })
            }
        };
        let mut proofs: Vec<Proof> = named.iter().take(50).filter_map(proof).collect();
        proofs.sort_by_key(|proof| proof.phase != number.number);
        let first = proofs.first()?;
        (first.phase == number.number || proofs.iter().all(|proof| proof.phase == first.phase))
            .then(|| first.clone())
    }
}
