//! Which phases each contract joins. A heading says so, unless the chain around it shows otherwise:
//! without this, one damaged heading would have its whole section "repaired" to match.

use std::collections::BTreeMap;

use super::Strength;
use crate::graph::{Contract, Library};

/// The two ends of the contract at the same index in the library.
pub(super) struct Link {
    pub from: i32,
    pub to: i32,
    /// Whether its neighbours or the phases confirm each end.
    pub strength: [Strength; 2],
}

pub(super) fn settle(library: &Library) -> Vec<Link> {
    let contracts = &library.contracts;
    let exists = |phase: i32| library.phases.get(phase).is_some();
    let (first, last) = (
        library.phases.all.first().map(|phase| phase.number),
        library.phases.all.last().map(|phase| phase.number),
    );
    let (offset, is_all_stale) = offset(library);
    let link = |(index, contract): (usize, &Contract)| {
        let (from, to) = (contract.from.phase, contract.to.phase);
        let previous = index
            .checked_sub(1)
            .map(|index| &contracts[index])
            .filter(|previous| previous.number + 1 == contract.number);
        let next = contracts.get(index + 1).filter(|next| next.number == contract.number + 1);
        let joins = [
            previous.is_none_or(|previous| previous.to.phase == from),
            next.is_none_or(|next| next.from.phase == to),
        ];
        let sound = [exists(from) && joins[0], exists(to) && joins[1]];
        let Some(expected) =
            offset.map(|offset| contract.number + offset).filter(|from| exists(*from))
        else {
            return Link {
                from,
                to,
                strength: sound
                    .map(|sound| if sound { Strength::Certain } else { Strength::Disputed }),
            };
        };
        let closes_loop = Some(expected) == last;
        let expected_to = if closes_loop { first.unwrap_or(to) } else { expected + 1 };
        let is_broken = is_all_stale || !sound[0] || !sound[1];
        // The last contract may lead back to any phase, so nothing vouches for its end.
        let keeps_end = !is_broken || closes_loop && from == expected;
        let (from, to) =
            (if is_broken { expected } else { from }, if keeps_end { to } else { expected_to });
        Link {
            from,
            to,
            strength: [from == expected, to == expected_to]
                .map(|usual| if usual { Strength::Certain } else { Strength::Disputed }),
        }
    };
    contracts.iter().enumerate().map(link).collect()
}

/// The distance from a contract's number to the phase that writes it, if there is a rule to it, and
/// whether the headings as a whole were left behind by a renumbering.
fn offset(library: &Library) -> (Option<i32>, bool) {
    let (contracts, phases) = (&library.contracts, &library.phases);
    let mut votes: BTreeMap<i32, usize> = BTreeMap::new();
    for contract in contracts.iter().filter(|contract| contract.to.phase == contract.from.phase + 1)
    {
        *votes.entry(contract.from.phase - contract.number).or_default() += 1;
    }
    let stepwise: usize = votes.values().sum();
    let usual = votes
        .into_iter()
        .find(|(_, count)| *count >= 2 && count * 2 > stepwise)
        .map(|(offset, _)| offset);
    let is_complete = (phases.all.len().saturating_sub(1)..=phases.all.len())
        .contains(&contracts.len())
        && contracts.windows(2).all(|pair| pair[0].number + 1 == pair[1].number);
    let by_position = contracts
        .first()
        .zip(phases.all.first())
        .map(|(contract, phase)| phase.number - contract.number);
    let fits = |offset: i32| {
        contracts.iter().filter(|contract| phases.get(contract.number + offset).is_none()).count()
            <= usize::from(by_position == Some(offset + 1))
    };
    match usual {
        Some(offset) if fits(offset) => (usual, false),
        _ if is_complete && stepwise * 2 >= contracts.len() => (
            by_position,
            contracts.iter().any(|contract| phases.get(contract.from.phase).is_none())
                || usual.is_none(),
        ),
        _ => (None, false),
    }
}
