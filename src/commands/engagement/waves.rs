//! The order in which the skills of a phase run.

use std::collections::{BTreeMap, BTreeSet};

use rustc_hash::FxHashMap;

use super::method::{Member, Method};
use crate::error::{Error, Result};
use crate::graph::Role;
use crate::wording::list;

/// Skills that run side by side.
pub struct Wave<'a> {
    pub skills: Vec<&'a Member>,
    /// Whether its one skill writes the contract.
    pub writes_contract: bool,
}

/// The waves of `members`, the skills of one phase, and then those of the council's review. After
/// a boundary, the reviewers that open a phase go first.
pub fn waves<'a>(
    method: &'a Method,
    members: &[&'a Member],
    is_after_boundary: bool,
) -> Result<Vec<Wave<'a>>> {
    let has_lanes = members.iter().any(|skill| skill.lane.is_some());
    let rank = |skill: &Member| match skill.role {
        Role::Router if has_lanes => 0,
        Role::Router | Role::Leaf | Role::Gate => 1,
        Role::Critic | Role::Council => 2,
        Role::Synthesizer => 3,
    };
    let mut work = in_order(members.to_vec(), rank)?;

    // A collapsed router carries its phase's synthesis, so it runs both first and last.
    let last_of = |role| work.iter().flatten().copied().rfind(|skill: &&Member| skill.role == role);
    let writer = last_of(Role::Synthesizer).or_else(|| last_of(Role::Router).filter(|_| has_lanes));
    if let Some((writer, last)) = writer.zip(work.last_mut()) {
        last.retain(|skill| skill.id != writer.id);
    }
    let reviewers = method.members.iter().filter(|skill| skill.is_reviewer());
    let (openers, reviewers): (Vec<_>, Vec<_>) = reviewers.partition(|skill| method.opens(skill));
    let review = in_order(reviewers, |skill| u8::from(skill.role == Role::Gate))?;
    if is_after_boundary {
        work.insert(0, openers);
    }

    let wave = |skills| Wave { skills, writes_contract: false };
    let work = work.into_iter().filter(|skills| !skills.is_empty()).map(wave);
    let writing = writer.map(|writer| Wave { skills: vec![writer], writes_contract: true });
    Ok(work.chain(writing).chain(review.into_iter().map(wave)).collect())
}

/// Each wave takes the skills of the lowest rank among those that wait for nothing. So a declared
/// wait always holds, and the roles decide the rest.
fn in_order(skills: Vec<&Member>, rank: impl Fn(&Member) -> u8) -> Result<Vec<Vec<&Member>>> {
    let mut followers: FxHashMap<&str, Vec<usize>> = FxHashMap::default();
    let mut namesakes: FxHashMap<&str, usize> = FxHashMap::default();
    skills.iter().for_each(|skill| *namesakes.entry(&skill.id).or_default() += 1);
    let (mut waits, mut ready) = (vec![0; skills.len()], BTreeMap::<u8, BTreeSet<usize>>::new());
    for (at, skill) in skills.iter().enumerate() {
        for other in skill.waits_for.iter().filter(|other| **other != skill.id) {
            waits[at] += namesakes.get(&**other).unwrap_or(&0);
            followers.entry(other).or_default().push(at);
        }
        if waits[at] == 0 {
            ready.entry(rank(skill)).or_default().insert(at);
        }
    }
    let mut waves = Vec::new();
    while let Some((_, wave)) = ready.pop_first() {
        for &follower in wave.iter().filter_map(|at| followers.get(&*skills[*at].id)).flatten() {
            waits[follower] -= 1;
            if waits[follower] == 0 {
                ready.entry(rank(skills[follower])).or_default().insert(follower);
            }
        }
        waves.push(wave.into_iter().map(|at| skills[at]).collect());
    }
    let stuck = list(skills.iter().zip(waits).filter(|it| it.1 > 0).map(|(skill, _)| &skill.id));
    if stuck.is_empty() {
        return Ok(waves);
    }
    Err(Error::new(format!("{stuck} cannot start: their waits form a circle"))
        .help("Remove one of the `waits-for` entries."))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::graph::Library;

    /// Each skill is a name and its other frontmatter. `*` marks the wave that writes the contract.
    fn order(skills: &[(&str, &str)]) -> Result<String> {
        let files = skills.iter().map(|(name, facts)| {
            (format!("skills/{name}/SKILL.md"), format!("---\n{{phase: 1, {facts}}}\n---\n"))
        });
        let contracts = ("CONTRACTS.md".into(), "# Contract 0: Phase 1 → Phase 1\n".into());
        let phases = ("caf-lint.toml".into(), "phases = [{number = 1, name = \"One\"}]".into());
        let method =
            Method::new(&Library::in_memory("/library", files.chain([contracts, phases]))?)?;
        let members: Vec<&Member> = method.members_in(1).collect();
        let names = |wave: &Wave| {
            let names: Vec<&str> = wave.skills.iter().map(|skill| skill.id.as_str()).collect();
            names.join(" ") + if wave.writes_contract { "*" } else { "" }
        };
        Ok(waves(&method, &members, false)?.iter().map(names).collect::<Vec<_>>().join(" | "))
    }

    #[test]
    fn waits_come_before_roles() {
        let skills = [
            ("a", "waits-for: c"),
            ("b", "role: synthesizer"),
            ("c", ""),
            ("d", "role: critic"),
            ("e", "waits-for: d gone"),
            ("f", "role: gate"),
        ];
        assert_eq!(order(&skills).unwrap(), "c f | a | d | e | b*");
    }

    #[test]
    fn a_router_without_a_synthesizer_opens_and_closes_the_phase() {
        let skills = [("a", "lane: x"), ("b", "lane: y"), ("r", "role: router")];
        assert_eq!(order(&skills).unwrap(), "r | a b | r*");
    }

    #[test]
    fn a_synthesizer_that_is_waited_for_runs_again_to_write() {
        let skills = [("g", "role: gate, waits-for: s"), ("s", "role: synthesizer")];
        assert_eq!(order(&skills).unwrap(), "s | g | s*");
    }

    #[test]
    fn a_circle_of_waits_is_an_error() {
        let error = order(&[("a", "waits-for: b"), ("b", "waits-for: a")]).unwrap_err();
        assert_eq!(error.message, "a and b cannot start: their waits form a circle");
    }
}
