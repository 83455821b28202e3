//! Numbers that mean nothing in one skill, and show their meaning by recurring: the phase in a folder
//! called `3-x`, and an id such as `3.1` in frontmatter.

use std::collections::BTreeSet;

use super::{Skill, SkillNumber, fact, prefixed_folder};
use crate::workspace::File;

const ID_KEYS: &[&str] = &["skill-id", "skill-number", "id", "ref", "number", "code"];

pub(super) fn adopt(skills: &mut [Skill], files: &[File]) {
    adopt_prefixes(skills);
    for key in ID_KEYS {
        adopt_ids(skills, files, key);
    }
}

/// The phase of a skill whose folder has no full number.
fn unnumbered_phase(skill: &Skill) -> Option<i32> {
    skill.phase_number().filter(|_| skill.number.is_none())
}

fn adopt_prefixes(skills: &mut [Skill]) {
    let written = |skill: &Skill| Some((prefixed_folder(&skill.id)?.0, unnumbered_phase(skill)?));
    let pairs: Vec<(i32, i32)> = skills.iter().filter_map(written).collect();
    // Prefixes that never repeat may only put the folders in order.
    let prefixes: BTreeSet<i32> = pairs.iter().map(|(prefix, _)| *prefix).collect();
    let is_exact = pairs.iter().all(|(prefix, phase)| prefix == phase);
    if !is_habit(&pairs) || prefixes.len() == pairs.len() && !is_exact {
        return;
    }
    for skill in skills.iter_mut().filter(|skill| unnumbered_phase(skill).is_some()) {
        if let Some((prefix, _, rest)) = prefixed_folder(&skill.id) {
            (skill.prefix, skill.slug) = (Some(prefix), rest.to_owned());
        }
    }
}

fn adopt_ids(skills: &mut [Skill], files: &[File], key: &'static str) {
    let written = |skill: &Skill| {
        let phase = unnumbered_phase(skill)?;
        let text = fact(&files[skill.file.0], key)?.text()?;
        let (id, _, length) = SkillNumber::parse(text, b".")?;
        (length == text.len()).then_some((id, phase))
    };
    let pairs = skills.iter().filter_map(written);
    if !is_habit(&pairs.filter_map(|(id, phase)| Some((id.phase?, phase))).collect::<Vec<_>>()) {
        return;
    }
    for skill in skills {
        // Between an id and a phase that disagree, only the folder can decide.
        if let Some((id, phase)) = written(skill)
            && [id.phase, skill.prefix].contains(&Some(phase))
        {
            skill.number = Some(SkillNumber { phase: Some(phase), ..id });
            skill.number_key = Some(key);
        }
    }
}

/// Whether the numbers are mostly their skills' phases, in more than one phase.
fn is_habit(pairs: &[(i32, i32)]) -> bool {
    let agreeing = || pairs.iter().filter(|(number, phase)| number == phase);
    agreeing().count() * 4 >= pairs.len() * 3 && agreeing().collect::<BTreeSet<_>>().len() >= 2
}
