//! The output's CATALOG.md: old skill to new skill, and size before and after.

use super::ledger::{Conflict, Ledger, NewSkill};
use crate::change::NewFile;
use crate::generated::catalog::escape;
use crate::wording::count;

pub const FILE: &str = "CATALOG.md";

pub fn file(ledger: &Ledger) -> NewFile {
    let mut text = format!("# Collapsed skills\n\n{}\n\n", summary(ledger));
    text += "| New skill | Old skills | Words before | Words after |\n|---|---|--:|--:|\n";
    text.extend(ledger.skills.iter().map(row));
    if !ledger.conflicts.is_empty() {
        text += "\n## Limits that differ\n\nAll of these were kept. Check that they are meant to differ.\n";
        text.extend(ledger.conflicts.iter().map(conflict));
    }
    NewFile::new(FILE, text)
}

pub fn summary(ledger: &Ledger) -> String {
    let (before, after) = ledger.words();
    let sources: usize = ledger.skills.iter().map(|skill| skill.sources.len()).sum();
    format!(
        "{} became {}, and {before} words became {after} ({}%). The ledger traces {}.",
        count(sources, "skill"),
        ledger.skills.len(),
        (after * 100).div_ceil(before.max(1)),
        count(ledger.constraints.len(), "constraint"),
    )
}

fn row(skill: &NewSkill) -> String {
    let NewSkill { name, sources, words_before, words_after } = skill;
    let new = escape::link(name, &format!("{name}/SKILL.md"));
    let old: Vec<String> = sources.iter().map(|id| escape::markdown(id)).collect();
    format!("| {new} | {} | {words_before} | {words_after} |\n", old.join(", "))
}

fn conflict(conflict: &Conflict) -> String {
    let limits = conflict.limits.iter().map(|limit| format!("{}: {}\n", limit.source, limit.text));
    let Conflict { skill, quantity, .. } = conflict;
    format!("\n`{skill}`, {quantity}:\n\n```text\n{}```\n", limits.collect::<String>())
}
