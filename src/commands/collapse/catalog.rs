//! The output's CATALOG.md: old skill to new skill, and size before and after.

use super::carried::Traced;
use super::ledger::{Conflict, Ledger, NewSkill};
use crate::change::NewFile;
use crate::generated::catalog::escape;
use crate::wording::count;

pub const FILE: &str = "CATALOG.md";

pub fn file(ledger: &Ledger) -> NewFile {
    let mut text = format!("# Collapsed skills\n\n{}\n\n", summary(ledger));
    text += "| New skill | Old skills | Words before | Words after | Tokens before | Tokens after | Tokens on pages |\n";
    text += "|---|---|--:|--:|--:|--:|--:|\n";
    text.extend(ledger.skills.iter().map(row));
    if !ledger.choices.waivers.is_empty() {
        text += "\n## Waived\n\n| Source | Constraint | Reason |\n|---|---|---|\n";
        text.extend(ledger.choices.waivers.iter().map(|it| {
            let cells = [it.source.to_string(), it.wording.to_string(), it.reason.clone()];
            format!("| {} |\n", cells.map(|cell| escape::markdown(&cell)).join(" | "))
        }));
    }
    if !ledger.conflicts.is_empty() {
        text += "\n## Limits that differ\n\nAll of these were kept. Check that they are meant to differ.\n";
        text.extend(ledger.conflicts.iter().map(conflict));
    }
    NewFile::new(FILE, text)
}

pub fn summary(ledger: &Ledger) -> String {
    let sum = |size: fn(&NewSkill) -> usize| ledger.skills.iter().map(size).sum::<usize>();
    let traced = |kind| ledger.constraints.iter().filter(|entry| entry.kind == kind).count();
    let (before, after) = (sum(|it| it.words_before), sum(|it| it.words_after));
    let waived = match ledger.choices.waivers.len() {
        0 => String::new(),
        number => format!(", and records {}", count(number, "waiver")),
    };
    format!(
        "{} became {}, and {before} words became {after} ({}%). Where about {} tokens loaded with \
         the skills, {} do, and {} are on pages that are opened when needed. The ledger traces {}, \
         {} and {} of DONE{waived}.",
        count(sum(|it| it.sources.len()), "skill"),
        ledger.skills.len(),
        (after * 100).div_ceil(before.max(1)),
        sum(|it| it.tokens_before),
        sum(|it| it.tokens_after),
        sum(|it| it.tokens_on_pages),
        count(traced(Traced::Constraint), "constraint"),
        count(traced(Traced::Term), "term"),
        count(traced(Traced::Done), "row"),
    )
}

fn row(skill: &NewSkill) -> String {
    let new = escape::link(&skill.name, &format!("{}/SKILL.md", skill.name));
    let old: Vec<String> = skill.sources.iter().map(|id| escape::markdown(id)).collect();
    let sizes = [
        skill.words_before, skill.words_after, skill.tokens_before, skill.tokens_after,
        skill.tokens_on_pages,
    ];
    format!("| {new} | {} | {} |\n", old.join(", "), sizes.map(|size| size.to_string()).join(" | "))
}

fn conflict(conflict: &Conflict) -> String {
    let limits = conflict.limits.iter().map(|limit| format!("{}: {}\n", limit.source, limit.text));
    let Conflict { skill, quantity, .. } = conflict;
    format!("\n`{skill}`, {quantity}:\n\n```text\n{}```\n", limits.collect::<String>())
}
