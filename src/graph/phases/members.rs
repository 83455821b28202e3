//! A phase known by the skills that the text puts in it.

use super::names::{Found, Named};
use super::tokens::Token;
use super::{Proof, Reader, Strength};
use crate::graph::counts::starting_in;
use crate::wording::{bare, is_any, pattern, words};
use crate::workspace::Kind;

pattern!(SIZE = r"^[*_]*(?: has| holds| contains|:| [(—–-]) ?([0-9]{1,3}) skills?(?-u:\b)");

impl Reader<'_> {
    /// "the Phase 2 Row Planner", "Phase 2's Row Planner", "the Phase 2 skill `row-planner`".
    pub(super) fn member_after(&self, token: &Token) -> Option<Proof> {
        let (before, after) = self.in_paragraph(token);
        let has_article = words(before).next_back().is_some_and(|(_, word)| is_any(word, &["the"]));
        let name = ["'s ", "’s ", " skill "]
            .iter()
            .find_map(|joint| after.strip_prefix(joint))
            .or_else(|| after.strip_prefix(' ').filter(|_| has_article))?;
        let is_name = name.starts_with(|c: char| c.is_uppercase() || matches!(c, '`' | '[' | '*'));
        let found = self.skill_starting(name).filter(|_| is_name)?;
        self.name_proof(token, found.named, Strength::Hint)
    }

    /// In a root document, a heading over a list, or a row with a cell, of one phase's skills.
    pub(super) fn listed_members(&self, token: &Token) -> Option<Proof> {
        if self.file.kind != Kind::Document {
            return None;
        }
        let entries = self.items_below(token).or_else(|| self.skills_cell(token))?;
        let proof = |entry: &&str| {
            self.name_proof(token, self.skill_starting(entry)?.named, Strength::Hint)
        };
        let proofs: Vec<Proof> = entries.iter().map(proof).collect::<Option<_>>()?;
        let first = proofs.first()?;
        proofs.iter().all(|proof| proof.phase == first.phase).then(|| first.clone())
    }

    /// "Phase 2 has 4 skills", if it has. A count that disagrees is more likely the stale one.
    pub(super) fn counted_members(&self, token: &Token) -> Option<Proof> {
        let stated: usize = SIZE.captures(self.around(token).1)?[1].parse().ok()?;
        (self.library.skills_in(token.number).count() == stated)
            .then(|| self.name_proof(token, &[Named::Phase(token.number)], Strength::Hint))?
    }

    /// The list under "## Phase 2" or "## Phase 2 skills".
    fn items_below(&self, token: &Token) -> Option<Vec<&str>> {
        let (doc, markdown) = (&self.file.doc, self.file.doc.markdown());
        let heading = markdown.heading_at(token.span.start)?;
        let (before, after) = self.around(token);
        let is_plain = words(before).next().is_none()
            && words(after)
                .all(|(_, word)| is_any(word, &["skills"]) || word.parse::<u8>().is_ok());
        let items = starting_in(&markdown.items, &heading.section, |item| &item.span);
        let outer = items.iter().filter(|item| item.parent.is_none());
        is_plain.then(|| outer.map(|item| doc.slice(&item.span)).collect())
    }

    /// The entries of the row's cell under "Skills".
    fn skills_cell(&self, token: &Token) -> Option<Vec<&str>> {
        let doc = &self.file.doc;
        let (table, row, _) = self.subject_cell(token)?;
        let mut titles = table.header.cells.iter().map(|title| bare(doc.slice(title)));
        let column = titles.position(|title| is_any(title, &["skills", "members"]))?;
        Some(doc.slice(&row.cells[column]).split(',').collect())
    }

    fn skill_starting<'t>(&'t self, text: &'t str) -> Option<Found<'t>> {
        let found = self.index.names.starting(text)?;
        (found.is_distinct && matches!(found.named[0], Named::Skill(_))).then_some(found)
    }
}
