//! A number that is one end of a contract: in the contract's own section, or beside its number.

use super::tokens::{Form, Token};
use super::{Basis, Proof, Reader, Strength};
use crate::document::Context;
use crate::library::integer;
use crate::mentions::sample::Record;
use crate::wording::{bare, has_any, is_any, pattern, words};

const FROM: &[&str] = &[
    "from", "source", "producer", "producing", "produced", "written", "writer", "sender", "origin",
];
const TO: &[&str] = &[
    "to", "target", "consumer", "consuming", "consumed", "read", "reader", "receiver",
    "destination",
];
/// What may stand between "Contract 2" and its phases.
const FILLER: &[&str] = &[
    "from", "which", "that", "hands", "carries", "joins", "links", "connects", "covers", "passes",
    "takes", "goes", "runs", "is", "the", "handoff", "between", "for", "off", "over",
];

pattern!(CONTRACT_NUMBER = r"(?i-u)\b(?:contract|hand-?off)[ _-]?C?(\d{1,2})\b");
pattern!(
    RECORD_NUMBER =
        r#"(?i-u)\b(?:id|contract|number|contract_id)"?: *"?(?:contract[ _-]?|C)?(\d{1,2})\b"#
);
pattern!(
    JOINT = r"^[*` ]*(?:\([^()\n]*\))?[*` ]*(?:→|⟶|➜|➔|⇒|-+>|=>|(?:back |over |off |on )?(?:to|into))[*` ]*$"
);

pattern!(
    PASSIVE = r"(?i)^[ *>-]*(?:(?:it|this contract|the contract) is )?(?:[a-z]+ (?:by|in) phase [-−]?[0-9]+(?: \([^()]*\))?,? (?:and )?)?(produced|written|issued|sent|emitted|authored|consumed|read|received|accepted) (?:by|in) \**$"
);
pattern!(
    ACTIVE = r"(?i-u)^\** (produces|writes|issues|sends|emits|consumes|reads|receives|accepts) (?:it|this contract)\b"
);

impl Reader<'_> {
    pub(super) fn by_contract(&self, position: usize) -> Option<Proof> {
        let token = &self.tokens[position];
        let (contracts, at) = (&self.library.contracts, self.file.at(token.span.clone()));
        if let Some(index) =
            contracts.iter().position(|contract| contract.from.at == at || contract.to.at == at)
        {
            let mut proof =
                self.end(index, usize::from(contracts[index].to.at == at), Strength::Certain);
            proof.at = self.library.phases.get(proof.phase).map_or(at, |phase| phase.at.clone());
            proof.basis = Basis::Chain(contracts[index].number);
            return Some(proof);
        }
        if contracts.is_empty() {
            return None;
        }
        self.labelled_end(token)
            .or_else(|| self.paired_end(position))
            .or_else(|| self.described_end(token))
    }

    /// "Written by Phase 3 and read by Phase 4", in the contract's section.
    fn described_end(&self, token: &Token) -> Option<Proof> {
        let index = self.section_contract(token)?;
        let (before, after) = self.around(token);
        let sentence = before.rsplit(['.', ';']).next()?;
        // With another subject, the sentence is about one part of the contract.
        let verb = match PASSIVE.captures(sentence) {
            Some(found) => found.get(1)?,
            None => ACTIVE
                .captures(after)
                .filter(|_| words(sentence).count() == 0 || has_any(sentence, &["it", "contract"]))?
                .get(1)?,
        };
        let is_written = ["produc", "writ", "issu", "sen", "emit", "author"]
            .iter()
            .any(|stem| verb.as_str().to_ascii_lowercase().starts_with(stem));
        Some(self.end(index, usize::from(!is_written), Strength::Likely))
    }

    /// `from_phase: 3`, "**To:** Phase 4", or a cell under "From".
    fn labelled_end(&self, token: &Token) -> Option<Proof> {
        let doc = &self.file.doc;
        let before = self.around(token).0;
        let cell = doc.markdown().cell_at(token.span.start);
        let labels = match (&token.form, cell) {
            (Form::Key(key), _) if !is_any(doc.slice(key), &["phase"]) => [doc.slice(key), ""],
            (Form::Key(_), _) => [before, ""],
            (_, Some((table, row, column))) => {
                [doc.slice(&table.header.cells[column]), doc.slice(&row.cells[0])]
            }
            _ => [
                before
                    .trim_end_matches([' ', '*', '"', '_'])
                    .strip_suffix(':')?
                    .rsplit(['.', ',', '|', '·', '{'])
                    .next()?,
                "",
            ],
        };
        let side = labels.into_iter().find_map(side)?;
        let index = match doc.context(token.span.start) {
            Context::CodeBlock | Context::Frontmatter => self.record_contract(token),
            _ => self.row_contract(token),
        };
        Some(self.end(index.or_else(|| self.section_contract(token))?, side, Strength::Certain))
    }

    /// Either number of "Phase 3 → Phase 4".
    fn paired_end(&self, position: usize) -> Option<Proof> {
        let is_pair = |first: usize| {
            self.tokens.get(first..first + 2).is_some_and(|pair| {
                let gap = self.between(&pair[0], &pair[1]);
                gap.len() < 120
                    && JOINT.is_match(gap)
                    && pair.iter().all(|token| token.form != Form::Decimal)
            })
        };
        let follows = position > 0 && is_pair(position - 1);
        let first =
            if follows { position - 1 } else { Some(position).filter(|first| is_pair(*first))? };
        if is_pair(first + 1) || first > 0 && is_pair(first - 1) {
            return None;
        }
        let (start, end, side) =
            (&self.tokens[first], &self.tokens[first + 1], usize::from(follows));
        let before = self.around(start).0;
        let only_filler =
            |text: &str| words(text).all(|(_, word)| is_any(word, FILLER)) && !text.contains('.');
        let named = CONTRACT_NUMBER
            .captures_iter(before)
            .last()
            .filter(|found| only_filler(&before[found.get_match().end()..]));
        let after = self.around(end).1;
        let named = named.or_else(|| {
            CONTRACT_NUMBER
                .captures(after)
                .filter(|found| after[..found.get_match().start()].trim() == "(")
        });
        if let Some(index) =
            named.and_then(|found| self.numbered(&found[1])).or_else(|| self.row_contract(start))
        {
            // If the phases are another contract's, it may be the contract's number that is wrong.
            let link = &self.index.chain[index];
            let is_anothers = self
                .index
                .chain
                .iter()
                .any(|other| (other.from, other.to) == (start.number, end.number));
            let own_phase = self.library.skill_of(self.file).and_then(|skill| skill.phase_number());
            let is_party = own_phase.is_some_and(|phase| phase == link.from || phase == link.to);
            return Some(self.end(
                index,
                side,
                if is_anothers && !is_party { Strength::Likely } else { Strength::Certain },
            ));
        }
        let index = self.section_contract(start)?;
        let clause = before.rsplit(['.', ';']).next()?;
        let is_own = has_any(clause, &["this"])
            && has_any(clause, &["contract", "handoff"])
            && words(clause).count() <= 6
            || words(clause).count() <= 2
                && (words(clause).count() == 0
                    || has_any(
                        clause,
                        &[
                            "handoff", "hands", "transition", "direction", "boundary", "flow",
                            "phases",
                        ],
                    ));
        let proof = self.end(index, side, if is_own { Strength::Certain } else { Strength::Hint });
        let link = &self.index.chain[index];
        // Any other pair is this contract's only if both ends are off by the same amount.
        (is_own
            || link.from - start.number == link.to - end.number
                && !has_any(clause, &["earlier", "previous", "later", "next"]))
        .then_some(proof)
    }

    fn end(&self, index: usize, side: usize, strength: Strength) -> Proof {
        let (contract, link) = (&self.library.contracts[index], &self.index.chain[index]);
        let (phase, written) =
            if side == 0 { (link.from, &contract.from) } else { (link.to, &contract.to) };
        let settled = self.library.phases.get(phase).filter(|_| written.phase != phase);
        let at = settled.map_or(&written.at, |phase| &phase.at).clone();
        Proof {
            phase,
            skill: None,
            at,
            basis: Basis::Contract(contract.number),
            strength: strength.min(link.strength[side]),
        }
    }

    fn numbered(&self, digits: &str) -> Option<usize> {
        let (number, _) = integer(digits)?;
        self.library.contracts.iter().position(|contract| contract.number == number)
    }

    fn section_contract(&self, token: &Token) -> Option<usize> {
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

    fn row_contract(&self, token: &Token) -> Option<usize> {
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
    fn record_contract(&self, token: &Token) -> Option<usize> {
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

/// 0 for a label such as "From" or `from_phase`, 1 for "To".
fn side(label: &str) -> Option<usize> {
    let mut telling =
        words(label).map(|(_, word)| word).filter(|word| !is_any(word, &["phase", "by", "in"]));
    let word = telling.next().filter(|_| telling.next().is_none())?;
    let word = word.strip_suffix("Phase").unwrap_or(word);
    [FROM, TO].iter().position(|side| is_any(word, side))
}
