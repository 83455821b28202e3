//! The order of work that a library declares: waits, and phases with the skill that closes each.
//! That skill owns the phase's draft contract in an engagement.

use std::collections::BTreeMap;

use crate::graph::registry::{ALWAYS, Chain, Level, Link, Registry};
use crate::graph::{Library, Role, Skill, fact};

/// The name of the chain with one step for each phase.
pub const PHASE_CHAIN: &str = "phases";

pub(super) fn add(library: &Library, skills: &[&Skill], registry: &mut Registry) {
    for skill in skills {
        let awaited = skill.waits_for.iter();
        for first in awaited.filter_map(|(name, _)| library.skills_named(name).next()) {
            let reason = format!("{} needs the output of {}", skill.id, first.id);
            connect(registry, skill, first, Side::Before, &reason);
            connect(registry, first, skill, Side::After, &reason);
        }
    }
    let leads = leads(library, skills);
    for skill in skills {
        let Some(phase) = skill.phase_number() else { continue };
        let lead = leads[&phase];
        if lead.id == skill.id {
            if let Some((_, next)) = leads.range(phase..).nth(1) {
                connect(
                    registry,
                    skill,
                    next,
                    Side::After,
                    "The next phase, once this one is accepted",
                );
            }
        } else if lead.role == Role::Synthesizer && skill.role != Role::Gate {
            connect(registry, skill, lead, Side::After, "It gathers the outputs of this phase");
        }
    }
    for (phase, lead) in leads.iter().filter(|_| !library.contracts.is_empty()) {
        let draft = format!(r"engagements/[^/]+/assets/phase-{phase}/[^/]+\.draft\.yaml$");
        registry.skills[&lead.id].file_patterns.push(draft);
    }
    if leads.len() > 1 {
        registry.chains.entry(PHASE_CHAIN.into()).or_insert_with(|| Chain {
            description: "The library's phases, in order".into(),
            trigger_phrases: vec!["all phases".into(), "every phase".into()],
            order: leads.values().map(|lead| lead.id.clone()).collect(),
        });
    }
}

#[derive(Clone, Copy)]
enum Side {
    Before,
    After,
}

/// Puts `other` on one side of `skill`, unless a hint has done so already.
fn connect(registry: &mut Registry, skill: &Skill, other: &Skill, side: Side, reason: &str) {
    let is_listed = registry.skills.contains_key(&other.id);
    let Some(entry) = registry.skills.get_mut(&skill.id).filter(|_| is_listed) else { return };
    let (links, level) = match side {
        Side::Before => (&mut entry.orchestration.prerequisites, Level::Required),
        Side::After => (&mut entry.orchestration.next_steps, Level::Recommended),
    };
    if links.iter().all(|link| link.skill != other.id) {
        links.push(Link {
            skill: other.id.clone(),
            condition: Some(ALWAYS.into()),
            trigger: None,
            message: reason.into(),
            confidence: Some(level as i64),
        });
    }
}

/// The skill that stands for each phase: a collapsed one or a synthesizer, outside any lane.
fn leads<'a>(library: &Library, skills: &[&'a Skill]) -> BTreeMap<i32, &'a Skill> {
    let standing = |skill: &Skill| {
        let is_collapsed = fact(library.file(skill.file), "sub-objectives").is_some();
        (skill.lane.is_none(), is_collapsed, skill.role == Role::Synthesizer, !skill.keep)
    };
    let mut leads = BTreeMap::new();
    for skill in skills {
        let Some(phase) = skill.phase_number() else { continue };
        let lead = leads.entry(phase).or_insert(*skill);
        if standing(skill) > standing(lead) {
            *lead = skill;
        }
    }
    leads
}
