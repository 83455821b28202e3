//! A number that is one end of a contract: in the contract's own section, or beside its number.

use super::number::Number;
use super::{Basis, Proof, Reader, Strength};
use crate::english::phases::{self as say, plain};
use crate::summary::phases::Form;
use crate::syntax::starting_in;
use crate::syntax::{Context, Token, TokenKind};

impl Reader<'_> {
    pub(super) fn by_contract(&self, position: usize) -> Option<Proof> {
        let number = &self.numbers[position];
        let (contracts, at) = (&self.library.contracts, self.file.at(number.span.clone()));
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
        self.labelled_end(number)
            .or_else(|| self.paired_end(position))
            .or_else(|| self.described_end(number))
    }

    /// "Written by Phase 3 and read by Phase 4", in the contract's section.
    fn described_end(&self, number: &Number) -> Option<Proof> {
        let index = self.section_contract(number)?;
        let side = say::described_side(number.since(&[".", ";"]), number.after())?;
        Some(self.end(index, side, Strength::Likely))
    }

    /// `from_phase: 3`, "**To:** Phase 4", or a cell under "From".
    fn labelled_end(&self, number: &Number) -> Option<Proof> {
        let index = match self.file.doc.context(number.span.start) {
            Context::CodeBlock | Context::Frontmatter => self.record_contract(number),
            _ => self.row_contract(number),
        };
        let index = index.or_else(|| self.section_contract(number))?;
        Some(self.end(index, self.labelled_side(number)?, Strength::Certain))
    }

    /// The side that the number's key or label gives. A cell has two: its column's and its row's.
    fn labelled_side(&self, number: &Number) -> Option<usize> {
        let doc = &self.file.doc;
        let before = match (&number.form, doc.markdown().cell_at(number.span.start)) {
            (Form::Key(key), _) if !say::PHASE.is(doc.slice(key)) => {
                return say::side(doc.slice(key));
            }
            (Form::Key(_), _) => number.before(),
            (_, Some((table, row, column))) => {
                let labels = [&table.header.cells[column], &row.cells[0]];
                return labels.into_iter().find_map(|label| say::side(doc.slice(label)));
            }
            _ => {
                let end = number.before().iter().rposition(|token| !token.is("\""));
                &number.before()[..end.filter(|end| number.before()[*end].is(":"))?]
            }
        };
        let is_start = |token: &Token| {
            token.kind == TokenKind::Number || token.is_any(&[".", ",", "|", "·", "{", ")"])
        };
        say::side(&plain(before.rsplit(is_start).next()?))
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
        let pair = [&self.numbers[first], &self.numbers[first + 1]];
        let (index, strength) = self
            .numbered_pair(pair)
            .or_else(|| self.pair_in_sentence(pair))
            .or_else(|| self.pair_in_section(pair))?;
        Some(self.end(index, side, strength))
    }

    fn opens_pair(&self, first: usize) -> bool {
        let Some([start, end]) = self.numbers.get(first..first + 2) else { return false };
        let is_joint = |gap: Vec<Token>| {
            let (is_joined, is_handed) = say::leads_on(&gap);
            is_joined
                || is_handed
                || matches!(gap[..], [only] if say::AND.is(only.text))
                    && say::BETWEEN.ending(start.before()).is_some()
        };
        [start, end].iter().all(|it| it.form != Form::Decimal)
            && start.until(end).is_some_and(is_joint)
    }

    /// The contract whose number stands beside the pair or opens its row.
    fn numbered_pair(&self, [start, end]: [&Number; 2]) -> Option<(usize, Strength)> {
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
    fn pair_in_sentence(&self, [start, end]: [&Number; 2]) -> Option<(usize, Strength)> {
        let index = self.clause_contract(start)?;
        self.is_evenly_off(index, [start, end]).then_some((index, Strength::Hint))
    }

    /// Whether both numbers differ from the contract's ends by the same amount.
    fn is_evenly_off(&self, index: usize, [start, end]: [&Number; 2]) -> bool {
        let link = &self.index.chain[index];
        link.from - start.number == link.to - end.number
    }

    /// The contract in whose section the pair stands. Unless the wording says that the pair is that
    /// contract's, both ends must be off by the same amount.
    fn pair_in_section(&self, [start, end]: [&Number; 2]) -> Option<(usize, Strength)> {
        let index = self.section_contract(start)?;
        let (clause, gap) = (start.since(&[".", ";"]), start.until(end)?);
        if say::leads_on(&gap).0 && say::introduces_own_pair(clause) {
            return Some((index, Strength::Certain));
        }
        let is_other_time = say::OTHER_TIMES.among(clause) || say::OTHER_TIMES.among(&gap);
        // What a section says of its own ends, it says first.
        let body = self.library.contracts[index].heading.end..start.span.start;
        let earlier =
            starting_in(self.numbers, &(body.start.min(body.end)..body.end), |number| &number.span);
        let is_first = earlier.iter().all(|number| number.form == Form::Decimal);
        let is_about_it = is_first || say::CONTRACT.among(clause);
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
