//! Which contract the text around a number is about.

use super::Reader;
use super::tokens::Token;
use crate::graph::integer;
use crate::syntax::sample::Record;
use crate::wording::{bare, has_any, is_any, pattern, words};

/// What may stand between "Contract 2" and its phases.
const FILLER: &[&str] = &[
    "from", "which", "that", "hands", "carries", "joins", "links", "connects", "covers", "passes",
    "takes", "goes", "runs", "is", "the", "handoff", "between", "for", "off", "over", "and", "by",
];

pattern!(CONTRACT_NUMBER = r"(?i-u)\b(?:contract|hand-?off)(?u:[ \t\xa0_-])?C?(\d{1,2})\b");
pattern!(
    RECORD_NUMBER =
        r#"(?i-u)\b(?:id|contract|number|contract_id)"?: *"?(?:contract[ _-]?|C)?(\d{1,2})\b"#
);

impl Reader<'_> {
    /// "Contract 1 (Phase 2 → Phase 3)", or "Phase 2 → Phase 3 (Contract 1)".
    pub(super) fn contract_beside(&self, start: &Token, end: &Token) -> Option<usize> {
        let (before, after) = (self.in_paragraph(start).0, self.around(end).1);
        let only_filler = |text: &str| {
            let linked = text.strip_prefix("](").and_then(|target| target.split_once(')'));
            let text = linked.map_or(text, |(_, rest)| rest);
            words(text).all(|(_, word)| is_any(word, FILLER)) && !text.contains('.')
        };
        let leading = CONTRACT_NUMBER.captures_iter(before).last();
        let leading = leading.filter(|found| only_filler(&before[found.get_match().end()..]));
        let trailing = CONTRACT_NUMBER.captures(after).filter(|found| {
            let gap = after[..found.get_match().start()].trim().strip_suffix('(');
            gap.is_some_and(|noun| is_any(noun.trim(), &["", "contract", "handoff"]))
        });
        self.numbered(&leading.or(trailing)?[1])
    }

    /// The one contract that `clause` names, unless it goes on to another thing that is handed over.
    pub(super) fn contract_in(&self, clause: &str) -> Option<usize> {
        let mut named = CONTRACT_NUMBER.captures_iter(clause);
        let only = named.next().filter(|_| named.next().is_none())?;
        let rest = &clause[only.get_match().end()..];
        let is_near = words(rest).count() <= 6
            && !has_any(rest, &["and", "but", "while", "phase", "earlier", "later", "again"]);
        self.numbered(&only[1]).filter(|_| is_near)
    }

    fn numbered(&self, digits: &str) -> Option<usize> {
        let (number, _) = integer(digits)?;
        self.library.contracts.iter().position(|contract| contract.number == number)
    }

    pub(super) fn section_contract(&self, token: &Token) -> Option<usize> {
        let mut own = self
            .library
            .contracts
            .iter()
            .enumerate()
            .filter(|(_, contract)| contract.file == self.file.id);
        let holder = own.clone().find(|(_, contract)| contract.section.contains(&token.span.start));
        // A file with one contract is that contract, frontmatter and all.
        holder.or_else(|| own.next().filter(|_| own.next().is_none())).map(|(index, _)| index)
    }

    pub(super) fn row_contract(&self, token: &Token) -> Option<usize> {
        let doc = &self.file.doc;
        let (table, row, _) = doc.markdown().cell_at(token.span.start)?;
        let first = bare(doc.slice(&row.cells[0]));
        match CONTRACT_NUMBER.captures(first) {
            Some(found) => self.numbered(&found[1]),
            None => has_any(doc.slice(&table.header.cells[0]), &["contract", "handoff"])
                .then(|| self.numbered(first.trim_start_matches('C')))?,
        }
    }

    /// The contract that a YAML or JSON record says it is.
    pub(super) fn record_contract(&self, token: &Token) -> Option<usize> {
        let doc = &self.file.doc;
        let record = Record::at(doc, token.span.start);
        let is_about_contracts =
            self.library.contracts.iter().any(|contract| contract.file == self.file.id)
                || record.parents.iter().any(|parent| has_any(parent, &["contract", "contracts"]));
        let (before, after) = self.around(token);
        let lines = match before.rsplit_once('{') {
            Some((_, opened)) => vec![opened.to_owned(), after.split('}').next()?.to_owned()],
            None => record
                .fields
                .iter()
                .map(|field| format!("{}: {}", field.key, field.value))
                .collect(),
        };
        let declared = lines
            .iter()
            .filter_map(|line| RECORD_NUMBER.captures(line))
            .find(|found| is_about_contracts || has_any(&found[0], &["contract"]));
        let found = declared
            .or_else(|| CONTRACT_NUMBER.captures(before))
            .or_else(|| CONTRACT_NUMBER.captures(record.parents.first()?))?;
        // In a skill's input, `source_phase` beside a contract may be where some part of it came from.
        let is_input = record.parents.iter().any(|parent| has_any(parent, &["input", "inputs"]));
        self.numbered(&found[1]).filter(|_| !is_input)
    }
}
