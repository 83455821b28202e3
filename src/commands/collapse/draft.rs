//! Builds the output in memory from the sources alone.

use super::carried::Carried;
use super::ledger::{Conflict, NewSkill};
use super::plan::Group;
use super::relocate::{Layout, Place, Relocation};
use super::{catalog, conflicts, render, settings};
use crate::change::NewFile;
use crate::error::Result;
use crate::graph::{Graph, Library, constraints};
use crate::workspace::bundle::Piece;

pub struct Draft {
    pub skills: Vec<Drafted>,
    /// The files inside the skills' folders, their SKILL.md included.
    pub files: Vec<Piece>,
    pub settings: NewFile,
    pub sizes: Vec<NewSkill>,
    pub conflicts: Vec<Conflict>,
    /// What was left out.
    pub notes: Vec<String>,
}

pub struct Drafted {
    pub name: String,
    pub path: String,
    pub text: String,
    pub constraints: Vec<Carried>,
}

impl Draft {
    pub fn new(library: &Library, groups: &[Group]) -> Result<Self> {
        let graph = Graph::new(library);
        let homes = groups.iter().flat_map(|group| group.homes(library));
        let mut relocation = Relocation::new(&graph, homes, Layout::Skills);
        let mut draft = |group: &Group<'_>| {
            let (text, constraints) = if group.is_merged() {
                render::skill(&graph, groups, group, &mut relocation)
            } else {
                kept(library, group, &mut relocation)
            };
            Drafted { name: group.name.clone(), path: group.path(), text, constraints }
        };
        let skills: Vec<Drafted> = groups.iter().map(&mut draft).collect();
        let settings = own_settings(library, groups, &relocation);

        let merged = groups.iter().zip(&skills).filter(|(group, _)| group.is_merged());
        let (mut files, notes) = relocation.finish()?;
        files.extend(merged.map(|(_, skill)| Piece::new(&skill.path, skill.text.clone())));
        Ok(Self {
            files,
            notes,
            settings,
            sizes: groups.iter().zip(&skills).map(|(it, skill)| size(library, it, skill)).collect(),
            conflicts: skills.iter().flat_map(|skill| conflicts::find(&graph, skill)).collect(),
            skills,
        })
    }
}

fn kept(library: &Library, group: &Group, relocation: &mut Relocation) -> (String, Vec<Carried>) {
    let skill = group.members[0];
    let file = library.file(skill.file);
    relocation.bring(&skill.folder, &Place::folder(&group.name));
    let rewrites = relocation.rewrites(file, &Place::skill_file(&group.name));
    let text = relocation.text(&rewrites, &(0..file.doc.text.len()));
    let carry = |found| Carried::new(file, found, None, &rewrites, relocation);
    (text, constraints::scan(&file.doc).into_iter().map(carry).collect())
}

fn own_settings(library: &Library, groups: &[Group], relocation: &Relocation) -> NewFile {
    let kept = groups.iter().filter(|group| !group.is_merged()).map(|group| group.members[0]);
    // The catalog names the old skills on purpose.
    let history = toml::Table::from_iter([("history".into(), vec![catalog::FILE].into())]);
    settings::file(library, kept.map(|skill| (skill, relocation.waits(skill))), history)
}

fn size(library: &Library, group: &Group, drafted: &Drafted) -> NewSkill {
    let words = |text: &str| text.split_whitespace().count();
    let sources = || group.members.iter();
    NewSkill {
        name: group.name.clone(),
        sources: sources().map(|skill| skill.id.clone()).collect(),
        words_before: sources().map(|skill| words(&library.file(skill.file).doc.text)).sum(),
        words_after: words(&drafted.text),
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::commands::collapse::audit::Auditor;
    use crate::commands::collapse::{Ledger, Scope, plan};

    const LINES: &[&str] = &[
        "",
        "",
        "",
        "Never:",
        "## Rules",
        "## Out of bounds",
        "### When é",
        "- ",
        "  - ",
        "1. ",
        "> ",
        "- Guessing",
        "Never guess.",
        "It must be ≥ 0.7!",
        "**Must",
        "stop.** Then",
        "> 0.5 is the cap 3",
        "| Limit | x |",
        "|---|---|",
        "| a \\| b | 3",
        "```",
        "```yaml",
        "min_x: 2",
        "<rules>",
        "</rules>",
        "<!-- no",
        "-->",
        "- [x] Always",
        "`a. B",
        "[never](../b/SKILL.md#x)",
        "(e.g. No",
        "❌ 1. x",
        "# Must not",
        "See `b`:",
        "\u{a0}",
        "---",
    ];

    /// However a source is marked up, each of its constraints is found again in the new skill.
    #[test]
    fn every_constraint_lands() {
        let mut random = fastrand::Rng::with_seed(4);
        for _ in 0..400 {
            let mut body = String::new();
            for _ in 0..14 {
                body += LINES[random.usize(..LINES.len())];
                body += ["\n", "\n", "\n\n", " ", "\r\n"][random.usize(..5)];
            }
            let library =
                Library::of(&[("skills/a/SKILL.md", &body), ("skills/b/SKILL.md", "Never guess.")]);
            let scope = Scope::Skills { name: "x".into(), skills: vec!["a".into(), "b".into()] };
            let draft = Draft::new(&library, &plan::groups(&library, &[scope]).unwrap()).unwrap();
            let (skill, ledger) = (&draft.skills[0], Ledger::default());
            let audit = Auditor::new(&library, &ledger).audit(skill, &skill.text);
            if let Some(missed) = audit.missed.first() {
                panic!("{missed}\n{body:?}\n{}", skill.text);
            }
        }
    }
}
