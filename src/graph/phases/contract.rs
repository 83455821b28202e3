//! Which contract the text around a number is about.

use super::Reader;
use super::number::Number;
use crate::english::phases::{self as say, plain};
use crate::graph::integer;
use crate::syntax::sample::Record;
use crate::wording::{bare, pattern, words};

pattern!(CONTRACT_NUMBER = say::CONTRACT_NUMBER);
pattern!(RECORD_NUMBER = say::RECORD_NUMBER);

impl Reader<'_> {
    /// "Contract 1 (Phase 2 → Phase 3)", or "Phase 2 → Phase 3 (Contract 1)".
    pub(super) fn contract_beside(&self, start: &Number, end: &Number) -> Option<usize> {
        let (before, after) = (plain(start.since(&["."])), plain(end.after()));
        let leading = CONTRACT_NUMBER.captures_iter(&before).last().filter(|found| {
            words(&before[found.get_match().end()..]).all(|(_, word)| say::FILLER.is(word))
        });
        let trailing = CONTRACT_NUMBER.captures(&after).filter(|found| {
            let gap = after[..found.get_match().start()].strip_suffix('(').map(str::trim);
            gap.is_some_and(|noun| noun.is_empty() || say::CONTRACT.is(noun))
        });
        self.numbered(&leading.or(trailing)?[1])
    }

    /// The one contract that the number's clause names, unless it goes on to another thing that is
    /// handed over.
    pub(super) fn clause_contract(&self, number: &Number) -> Option<usize> {
        let clause = plain(number.since(&[".", ";"]));
        let mut named = CONTRACT_NUMBER.captures_iter(&clause);
        let only = named.next().filter(|_| named.next().is_none())?;
        let rest = &clause[only.get_match().end()..];
        self.numbered(&only[1])
            .filter(|_| words(rest).count() <= 6 && !say::DIGRESSIONS.in_text(rest))
    }

    fn numbered(&self, digits: &str) -> Option<usize> {
        let (number, _) = integer(digits)?;
        self.library.contracts.iter().position(|contract| contract.number == number)
    }

    pub(super) fn section_contract(&self, number: &Number) -> Option<usize> {
        let mut own =
            self.library.contracts.iter().enumerate().filter(|(_, it)| it.file == self.file.id);
        let holder =
            own.clone().find(|(_, contract)| contract.section.contains(&number.span.start));
        // A file with one contract is that contract, frontmatter and all.
        holder.or_else(|| own.next().filter(|_| own.next().is_none())).map(|(index, _)| index)
    }

    pub(super) fn row_contract(&self, number: &Number) -> Option<usize> {
        let doc = &self.file.doc;
        let (table, row, _) = doc.markdown().cell_at(number.span.start)?;
        let first = bare(doc.slice(&row.cells[0]));
        match CONTRACT_NUMBER.captures(first) {
            Some(found) => self.numbered(&found[1]),
            None if !say::CONTRACT.in_text(doc.slice(&table.header.cells[0])) => None,
            None => self.numbered(first.trim_start_matches('C')),
        }
    }

    /// The contract that a YAML or JSON record says it is.
    pub(super) fn record_contract(&self, number: &Number) -> Option<usize> {
        let record = Record::at(&self.file.doc, number.span.start);
        let is_under = |key: say::Words| record.parents.iter().any(|parent| key.in_text(parent));
        let is_about_contracts =
            self.library.declares_contracts(self.file) || is_under(say::CONTRACTS);
        let (before, after) = number.in_record();
        let fields = match before.rsplit_once('{') {
            Some((_, opened)) => vec![opened.to_owned(), after.split('}').next()?.to_owned()],
            None => record
                .fields
                .iter()
                .map(|field| format!("{}: {}", field.key, field.value))
                .collect(),
        };
        let mut declared = fields.iter().filter_map(|field| RECORD_NUMBER.captures(field));
        let found = (declared.find(|found| is_about_contracts || say::CONTRACT.in_text(&found[0])))
            .or_else(|| CONTRACT_NUMBER.captures(before))
            .or_else(|| CONTRACT_NUMBER.captures(record.parents.first()?))?;
        // In a skill's input, `source_phase` beside a contract may be where some part of it came from.
        self.numbered(&found[1]).filter(|_| !is_under(say::INPUTS))
    }
}
