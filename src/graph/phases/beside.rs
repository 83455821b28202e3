//! The name of a phase or of a skill beside a phase number.

use super::names::{Found, Named, label_after, link_label, stops};
use super::tokens::{Form, Token};
use super::{Basis, Proof, Reader, Strength};
use crate::syntax::sample::Record;
use crate::syntax::{Context, Row, Table};
use crate::wording::{bare, has_any, is_any, offset_in, words};

const NUMBER_TITLES: &[&str] =
    &["phase", "#", "no", "no.", "number", "phase #", "phase no.", "phase number"];
const MEMBER_TITLES: &[&str] = &["belongs to", "part of", "runs in", "in phase"];

impl Reader<'_> {
    pub(super) fn by_name(&self, position: usize) -> Option<Proof> {
        let token = &self.tokens[position];
        if self.shares_its_label(position) {
            return None;
        }
        self.name_after(token)
            .or_else(|| self.name_before(token))
            .or_else(|| self.name_in_row(token))
            .or_else(|| self.name_in_record(token))
            .or_else(|| self.shortened_name(token))
            .or_else(|| self.member_after(token))
            .or_else(|| self.listed_members(token))
            .or_else(|| self.counted_members(token))
    }

    /// The name in "Phases 2-3 (Planting)" is neither's, unlike those of "2 (Planting) and 3 (Harvest)".
    fn shares_its_label(&self, position: usize) -> bool {
        let is_joined =
            |next: usize| !self.between(&self.tokens[next - 1], &self.tokens[next]).contains(')');
        self.tokens[position].form == Form::Continued && position > 0 && is_joined(position)
            || self.is_continued(position) && is_joined(position + 1)
    }

    /// "Phase 2: Readiness", "Phase 2, Readiness", "Phase 2 Readiness".
    fn name_after(&self, token: &Token) -> Option<Proof> {
        let after = self.in_paragraph(token).1;
        let ends_cell = self.file.doc.markdown().cell_at(token.span.start).is_some()
            && after.trim_start_matches([' ', '*']).starts_with('|');
        let label = label_after(after).filter(|_| !ends_cell);
        let text = label
            .or_else(|| after.strip_prefix(", the "))
            .or_else(|| after.strip_prefix(", "))
            .or_else(|| after.strip_prefix(" / "))
            .or_else(|| {
                after.strip_prefix(' ').filter(|text| text.starts_with(char::is_alphabetic))
            })?;
        let found = self.index.names.starting(text.split(['|', '→']).next()?)?;
        let (is_phase, is_title) = (found.is_phase(), !text.starts_with(char::is_lowercase));
        let is_whole_label = label.is_some() && stops(found.beyond);
        let strength = match found.is_distinct {
            true if is_whole_label && (is_phase || self.names_own_skill(&found)) => {
                Strength::Certain
            }
            true if is_phase && is_title && stops(found.beyond) => Strength::Certain,
            _ if is_whole_label
                && (is_title || found.is_distinct)
                && (is_phase || !after.trim_start().starts_with(':')) =>
            {
                Strength::Likely
            }
            true if is_phase && is_title => Strength::Likely,
            _ if is_phase && is_title => Strength::Hint,
            _ => {
                let proof = self.name_proof(token, found.named, Strength::Hint);
                return proof.filter(|proof| proof.phase == token.number);
            }
        };
        self.name_proof(token, found.named, strength)
    }

    /// "Readiness (Phase 2)", "the Readiness phase (Phase 2)", "Readiness — Phase 2".
    fn name_before(&self, token: &Token) -> Option<Proof> {
        let (before, after) = self.in_paragraph(token);
        let before = before.trim_end_matches([' ', '*', '_']);
        let is_set_off = before.ends_with(['(', '—', '–']);
        let lead = before.strip_suffix(['(', '—', '–', ',']).or_else(|| {
            [
                ", which is", " is", ", i.e.", " (i.e.", ", that is", " (that is", " (that's",
                ", aka", ", our",
            ]
            .iter()
            .find_map(|joint| before.strip_suffix(joint))
        })?;
        let lead = link_label(lead.trim_end());
        let lead =
            [" phase", " Phase"].iter().find_map(|noun| lead.strip_suffix(noun)).unwrap_or(lead);
        let found =
            self.index.names.ending(lead.rsplit('|').next()?).filter(|_| {
                stops(after) || before.ends_with(" is") && after.starts_with(" and ")
            })?;
        let name = &lead[offset_in(lead, found.beyond) + found.beyond.len()..];
        let is_title = !name.starts_with(char::is_lowercase);
        let strength = match found.is_distinct {
            _ if !is_set_off => (found.is_distinct && is_title).then_some(Strength::Hint)?,
            false if ends_in_title(found.beyond) => return None,
            true if found.is_phase() && is_title => Strength::Certain,
            false if found.is_phase() && is_title && label_after(after).is_none() => {
                Strength::Likely
            }
            _ => Strength::Hint,
        };
        self.name_proof(token, found.named, strength)
    }

    /// A row of a table of phases or of skills.
    fn name_in_row(&self, token: &Token) -> Option<Proof> {
        let doc = &self.file.doc;
        let (table, row, column) = self.subject_cell(token)?;
        (0..row.cells.len()).filter(|other| *other != column).find_map(|other| {
            let title = bare(doc.slice(&table.header.cells[other]));
            let is_naming = has_any(title, &["name", "title"])
                || is_any(title, &["skill", "command", "folder", "phase", "stage"]);
            let found = self.index.names.exactly(doc.slice(&row.cells[other]));
            let found = found.filter(|_| is_naming || other <= 1)?;
            let strength = match found.is_phase() && found.is_distinct {
                true if is_naming || column == 0 => Strength::Certain,
                _ if is_naming => Strength::Likely,
                _ => Strength::Hint,
            };
            self.name_proof(token, found.named, strength)
        })
    }

    /// The token's cell, if it holds nothing else and says which phase its row is about.
    pub(super) fn subject_cell(&self, token: &Token) -> Option<(&Table, &Row, usize)> {
        let doc = &self.file.doc;
        let (table, row, column) = doc.markdown().cell_at(token.span.start)?;
        let title = bare(doc.slice(&table.header.cells[column]));
        let is_subject = is_any(title, NUMBER_TITLES)
            || is_any(title, MEMBER_TITLES)
            || column == 0 && !has_any(title, &["from", "to"]);
        let is_alone =
            bare(doc.slice(&row.cells[column])).len() <= token.whole.len() + "Phase ".len();
        (is_subject && is_alone).then_some((table, row, column))
    }

    /// `phase: 2` with `name: Readiness` in one record. A list of one-word names may be any plan.
    fn name_in_record(&self, token: &Token) -> Option<Proof> {
        let doc = &self.file.doc;
        let is_field = matches!(&token.form, Form::Key(key) if is_any(doc.slice(key), &["phase"]))
            && matches!(doc.context(token.span.start), Context::CodeBlock | Context::Frontmatter);
        let record = is_field.then(|| Record::at(doc, token.span.start))?;
        let name = record.fields.iter().find(|field| is_any(field.key, &["name", "phase_name"]))?;
        let found = self.index.names.exactly(name.value)?;
        (found.is_phase() && (found.is_distinct || !record.in_list))
            .then(|| self.name_proof(token, found.named, Strength::Hint))?
    }

    /// "Phase 6 (Execution)" for "Execution & Iteration".
    fn shortened_name(&self, token: &Token) -> Option<Proof> {
        let label = label_after(self.around(token).1)?;
        let label = label.split([')', '(', '.', ',', ':', '|', '*', '—', '–']).next()?;
        label
            .starts_with(char::is_uppercase)
            .then(|| self.name_proof(token, &self.index.names.shortened(label), Strength::Hint))?
    }

    fn names_own_skill(&self, found: &Found) -> bool {
        self.own_skill().is_some_and(|own| found.named == [Named::Skill(own)])
    }

    /// A name that several phases or skills share proves only a number that one of them has.
    pub(super) fn name_proof(
        &self,
        token: &Token,
        named: &[Named],
        strength: Strength,
    ) -> Option<Proof> {
        let proof = |named: &Named| match *named {
            Named::Skill(skill) => self.skill_proof(skill, Basis::SkillName, strength),
            Named::Phase(phase) => {
                let at = self.library.phases.get(phase)?.at.clone();
                Some(Proof { phase, skill: None, at, basis: Basis::PhaseName, strength })
            }
        };
        let mut proofs: Vec<Proof> = named.iter().take(50).filter_map(proof).collect();
        proofs.sort_by_key(|proof| proof.phase != token.number);
        let first = proofs.first()?;
        (first.phase == token.number || proofs.iter().all(|proof| proof.phase == first.phase))
            .then(|| first.clone())
    }
}

/// Whether a name that followed `text` would be the end of a longer title.
fn ends_in_title(text: &str) -> bool {
    words(text).next_back().is_some_and(|(at, word)| {
        !word.starts_with(char::is_lowercase)
            && text[at + word.len()..].trim_matches(' ').is_empty()
    })
}
