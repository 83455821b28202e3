//! How the phases were renumbered, and whether a number's change follows that.

use std::collections::BTreeMap;

use crate::graph::{Library, Skill};

#[derive(Debug, Default)]
pub struct Renumbering {
    /// The new number of each old phase, as the facts show it. Empty if no phase moved.
    pub phases: BTreeMap<i32, i32>,
    /// What was added to every phase.
    pub shift: Option<i32>,
}

impl Renumbering {
    /// `kept` pairs each old skill with what it is now.
    pub(super) fn read(old: &Library, now: &Library, kept: &[(&Skill, &Skill)]) -> Self {
        let mut went_to: BTreeMap<i32, Vec<i32>> = BTreeMap::new();
        for (from, to) in
            kept.iter().filter_map(|(old, new)| old.phase_number().zip(new.phase_number()))
        {
            went_to.entry(from).or_default().push(to);
        }
        // A skill that changes its phase alone does not renumber that phase.
        let majority = |(from, mut to): (i32, Vec<i32>)| {
            to.sort_unstable();
            let median = to[to.len() / 2];
            (to.iter().filter(|to| **to == median).count() * 2 > to.len()).then_some((from, median))
        };
        let mut phases: BTreeMap<i32, i32> = went_to.into_iter().filter_map(majority).collect();
        let mut steps = phases.iter().map(|(from, to)| to - from);
        let first = steps.next().unwrap_or_default();
        let shift = steps.all(|step| step == first).then_some(first);
        if shift == Some(0) {
            let configured = now.config.migration.shift.as_ref().map(|by| i32::from(*by.get_ref()));
            return Self { phases: BTreeMap::new(), shift: configured.filter(|by| *by != 0) };
        }
        for phase in &old.phases.all {
            let namesake =
                now.phases.all.iter().find(|new| new.name.is_some() && new.name == phase.name);
            if let Some(to) = namesake.map(|new| new.number).or(shift.map(|by| phase.number + by)) {
                phases.entry(phase.number).or_insert(to);
            }
        }
        Self { phases, shift }
    }

    /// What a blind replacement makes of `number`.
    pub fn apply(&self, number: i32) -> i32 {
        match self.shift {
            Some(by) => number.saturating_add(by),
            None => self.phases.get(&number).copied().unwrap_or(number),
        }
    }

    /// Whether the renumbering, applied once or twice to some parts of `was`, gives `now`.
    pub fn explains(&self, was: &str, now: &str) -> bool {
        let (was, now) = (was.replace('−', "-"), now.replace('−', "-"));
        // A pattern that looks for digits does not see a sign.
        let unsigned = was.strip_prefix('-').zip(now.strip_prefix('-'));
        self.explains_parts(&was, &now)
            || unsigned.is_some_and(|(was, now)| self.explains_parts(was, now))
    }

    fn explains_parts(&self, was: &str, now: &str) -> bool {
        let parts = || was.split('.').zip(now.split('.'));
        let moved = |(was, now): (&str, &str)| match (was.parse(), now.parse::<i32>()) {
            (Ok(was), Ok(now)) => {
                was != now && [self.apply(was), self.apply(self.apply(was))].contains(&now)
            }
            _ => false,
        };
        // A last part never looks like a phase, so it moves only when everything does.
        let keeps_last = parts().last().is_some_and(|(was, now)| was == now);
        was.matches('.').count() == now.matches('.').count()
            && parts().any(moved)
            && parts().all(|(was, now)| moved((was, now)) || was == now && keeps_last)
    }
}
