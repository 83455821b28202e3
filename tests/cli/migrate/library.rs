//! A library of seven phases, written out with any first number, flat or in `phaseN` folders.

use crate::support::Sandbox;

const PHASES: [(&str, &str, &str); 7] = [
    ("Clay Sourcing", "clay-picker", "Clay Picker"),
    ("Body Preparation", "wedge-checker", "Wedge Checker"),
    ("Form Making", "wheel-planner", "Wheel Planner"),
    ("Slow Drying", "shelf-watcher", "Shelf Watcher"),
    ("Bisque Firing", "kiln-loader", "Kiln Loader"),
    ("Surface Work", "glaze-mixer", "Glaze Mixer"),
    ("Market Day", "stall-pricer", "Stall Pricer"),
];

pub struct Library {
    first: i32,
    is_nested: bool,
}

impl Library {
    pub fn flat(first: i32) -> Self {
        Self { first, is_nested: false }
    }

    pub fn nested(first: i32) -> Self {
        Self { first, is_nested: true }
    }

    pub fn sandbox(&self) -> Sandbox {
        let sandbox = Sandbox::new(&[]);
        let (mut taxonomy, mut index) = (String::new(), String::new());
        for (position, (phase, _, title)) in PHASES.iter().enumerate() {
            let (number, folder) = (self.number(position), self.folder(position));
            sandbox.write(&format!("skills/{folder}/SKILL.md"), self.skill(position));
            taxonomy += &format!("| {number} | {phase} |\n");
            index +=
                &format!("## Phase {number}: {phase}\n\n[{title}](skills/{folder}/SKILL.md)\n\n");
        }
        sandbox.write(
            "docs/phases.md",
            format!("# Phases\n\n| Phase | Name |\n|---|---|\n{taxonomy}"),
        );
        let bare = self.number(2);
        sandbox.write(
            "README.md",
            format!("# Pottery\n\nBeginners often stop after Phase {bare}.\n\n{index}"),
        );
        sandbox
    }

    fn number(&self, position: usize) -> i32 {
        self.first + position as i32
    }

    fn name(&self, position: usize) -> String {
        format!("{}-1-{}", self.number(position), PHASES[position].1)
    }

    fn folder(&self, position: usize) -> String {
        let group =
            if self.is_nested { format!("phase{}/", self.number(position)) } else { String::new() };
        group + &self.name(position)
    }

    fn skill(&self, position: usize) -> String {
        let (number, name, title) =
            (self.number(position), self.name(position), PHASES[position].2);
        let next = (position + 1) % PHASES.len();
        let (next_number, next_name, (next_phase, _, next_title)) =
            (self.number(next), self.name(next), PHASES[next]);
        let link =
            format!("{}{}", if self.is_nested { "../../" } else { "../" }, self.folder(next));
        let bare = self.number((position + 3) % PHASES.len());
        format!(
            "---
name: {name}
description: Acts as the studio's {title}.
metadata:
  phase: {number}
---

# {number}.1 {title}

Phase {number} ({number}.1)

> You are the Phase {number} agent.

Ask the potter when confidence is below 0.7. Order 1.5x the estimate.
The ware is looked at again in Phase {bare}, after 0.5 days.

## Steps

1. Hand over to Phase {next_number} ({next_phase}).
2. Tell {next_number}.1 {next_title}, which is `{next_name}`.
3. Read [its page]({link}/SKILL.md#steps).
"
        )
    }
}
