//! A number that is one end of a contract: in the contract's own section, or beside its number.

use super::tokens::{Form, Token};
use super::{Basis, Proof, Reader, Strength};
use crate::graph::counts::starting_in;
use crate::syntax::Context;
use crate::wording::{has_any, is_any, pattern, words};

const FROM: &[&str] = &[
    "from", "source", "producer", "producing", "produced", "written", "writer", "sender", "origin",
    "sent", "upstream", "giver", "given", "provider", "provided", "issuer", "issued", "emitter",
    "emitted", "issuing", "sending",
];
const TO: &[&str] = &[
    "to", "target", "consumer", "consuming", "consumed", "read", "reader", "receiver",
    "destination", "recipient", "received", "downstream", "taker", "taken", "accepted",
    "receiving",
];
/// Words that may label a contract's own pair of phases.
const PAIR_LABELS: &[&str] =
    &["handoff", "hands", "transition", "direction", "boundary", "flow", "phases"];
const OTHER_TIMES: &[&str] = &["earlier", "previous", "later", "next", "then", "again"];

pattern!(
    JOINT = r"^[*`\s]*(?:\([^()\n]*\))?[*`\s]*(?:→|⟶|➜|➔|⇒|-+>|=>|(?:back |over |off |on |a?round )?(?:to|TO|into))[*`\s]*$"
);
pattern!(
    HANDING = r"(?-u)^[\w\s,*']*\b(?:hands?|pass|passes|delivers?|sends?|gives?|signs)\b[\w\s*']*\bto[\s*]+$"
);
pattern!(
    PASSIVE = r"(?i)^[ *>-]*(?:(?:it|this contract|the contract) is )?(?:[a-z]+ (?:by|in) phase\s[-−]?[0-9]+(?: \([^()]*\))?,? (?:and )?)?(produced|written|issued|sent|emitted|authored|consumed|read|received|accepted) (?:by|in) \**$"
);
pattern!(
    PARTY = r"(?i-u)\b(?:the|its) (sender|producer|author|recipient|receiver|consumer) is \**$"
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
        let verb = match PASSIVE.captures(sentence).or_else(|| PARTY.captures(sentence)) {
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
        let side = self.labels(token)?.into_iter().find_map(side)?;
        let index = match self.file.doc.context(token.span.start) {
            Context::CodeBlock | Context::Frontmatter => self.record_contract(token),
            _ => self.row_contract(token),
        };
        Some(self.end(index.or_else(|| self.section_contract(token))?, side, Strength::Certain))
    }

    /// The token's key or label. A cell has two: its column's and its row's.
    fn labels(&self, token: &Token) -> Option<[&str; 2]> {
        let (doc, before) = (&self.file.doc, self.around(token).0);
        Some(match (&token.form, doc.markdown().cell_at(token.span.start)) {
            (Form::Key(key), _) if !is_any(doc.slice(key), &["phase"]) => [doc.slice(key), ""],
            (Form::Key(_), _) => [before, ""],
            (_, Some((table, row, column))) => {
                [doc.slice(&table.header.cells[column]), doc.slice(&row.cells[0])]
            }
            // In a definition list, the term is on the line above.
            _ if before.trim() == ":" => {
                [doc.slice(&doc.line(doc.line_number(token.span.start) - 1)), ""]
            }
            _ => {
                let label = before.trim_end_matches([' ', '*', '"', '_']).strip_suffix(':')?;
                [label.rsplit(['.', ',', '|', '·', '{']).next()?, ""]
            }
        })
    }

    /// Either number of "Phase 3 → Phase 4", but none of a longer chain.
    fn paired_end(&self, position: usize) -> Option<Proof> {
        let opens_pair = |first: Option<usize>| first.is_some_and(|first| self.opens_pair(first));
        let side = usize::from(opens_pair(position.checked_sub(1)));
        let first = position - side;
        if !self.opens_pair(first) || self.opens_pair(first + 1) || opens_pair(first.checked_sub(1))
        {
            return None;
        }
        let pair = [&self.tokens[first], &self.tokens[first + 1]];
        let (index, strength) = self
            .numbered_pair(pair)
            .or_else(|| self.pair_in_sentence(pair))
            .or_else(|| self.pair_in_section(pair))?;
        Some(self.end(index, side, strength))
    }

    fn opens_pair(&self, first: usize) -> bool {
        let Some([start, end]) = self.tokens.get(first..first + 2) else { return false };
        let gap = self.between(start, end);
        let is_between = || {
            let previous = words(self.around(start).0).next_back();
            gap == " and " && previous.is_some_and(|(_, word)| is_any(word, &["between"]))
        };
        gap.len() < 120
            && gap.matches('\n').count() <= 1
            && [start, end].iter().all(|token| token.form != Form::Decimal)
            && (JOINT.is_match(gap) || HANDING.is_match(gap) || is_between())
    }

    /// The contract whose number stands beside the pair or opens its row.
    fn numbered_pair(&self, [start, end]: [&Token; 2]) -> Option<(usize, Strength)> {
        let index = self.contract_beside(start, end).or_else(|| self.row_contract(start))?;
        // If the phases are another contract's, it may be the contract's number that is wrong.
        let (chain, written) = (&self.index.chain, (start.number, end.number));
        let is_anothers = chain.iter().any(|other| (other.from, other.to) == written);
        let own_phase = self.library.skill_of(self.file).and_then(|skill| skill.phase_number());
        let is_party =
            own_phase.is_some_and(|own| own == chain[index].from || own == chain[index].to);
        Some((index, if is_anothers && !is_party { Strength::Likely } else { Strength::Certain }))
    }

    /// The contract that the pair's sentence names, if both ends are off by the same amount.
    fn pair_in_sentence(&self, [start, end]: [&Token; 2]) -> Option<(usize, Strength)> {
        let clause = self.in_paragraph(start).0.rsplit(['.', ';']).next()?;
        let index = self.contract_in(clause)?;
        self.is_evenly_off(index, [start, end]).then_some((index, Strength::Hint))
    }

    /// Whether both numbers differ from the contract's ends by the same amount.
    fn is_evenly_off(&self, index: usize, [start, end]: [&Token; 2]) -> bool {
        let link = &self.index.chain[index];
        link.from - start.number == link.to - end.number
    }

    /// The contract in whose section the pair stands. Unless the wording says that the pair is that
    /// contract's, both ends must be off by the same amount.
    fn pair_in_section(&self, [start, end]: [&Token; 2]) -> Option<(usize, Strength)> {
        let index = self.section_contract(start)?;
        let clause = self.around(start).0.rsplit(['.', ';']).next()?;
        let gap = self.between(start, end);
        if JOINT.is_match(gap) && introduces_own_pair(clause) {
            return Some((index, Strength::Certain));
        }
        let is_other_time = has_any(clause, OTHER_TIMES) || has_any(gap, OTHER_TIMES);
        // What a section says of its own ends, it says first.
        let body = self.library.contracts[index].heading.end..start.span.start;
        let earlier =
            starting_in(self.tokens, &(body.start.min(body.end)..body.end), |token| &token.span);
        let is_first = earlier.iter().all(|token| token.form == Form::Decimal);
        let is_about_it = is_first || has_any(clause, &["contract", "handoff"]);
        (self.is_evenly_off(index, [start, end]) && is_about_it && !is_other_time)
            .then_some((index, Strength::Hint))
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
}

/// Nothing, a label such as "Handoff:", or "This contract hands".
fn introduces_own_pair(clause: &str) -> bool {
    match words(clause).count() {
        0 => true,
        1..=2 if has_any(clause, PAIR_LABELS) => true,
        1..=6 => has_any(clause, &["this"]) && has_any(clause, &["contract", "handoff"]),
        _ => false,
    }
}

/// 0 for a label such as "From" or `from_phase`, 1 for "To".
pub(super) fn side(label: &str) -> Option<usize> {
    let mut telling =
        words(label).map(|(_, word)| word).filter(|word| !is_any(word, &["phase", "by", "in"]));
    let word = telling.next().filter(|_| telling.next().is_none())?;
    let word = word.strip_suffix("Phase").unwrap_or(word);
    [FROM, TO].iter().position(|side| is_any(word, side))
}
