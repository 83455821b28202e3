//! Builds the output in memory from the sources alone.

use std::collections::BTreeMap;

use super::carried::{Carried, Carrier};
use super::choices::Choices;
use super::ledger::{self, Conflict, NewSkill};
use super::plan::Group;
use super::relocate::{Home, Layout, Relocation};
use super::render::{self, Method};
use super::{catalog, conflicts, settings};
use crate::change::NewFile;
use crate::error::Result;
use crate::graph::{Graph, Library};
use crate::paths;
use crate::summary::constraints;
use crate::workspace::bundle::Piece;

/// How many bytes of Markdown make a token, roughly.
const TOKEN_BYTES: usize = 4;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Extent {
    /// The new skills, with paths from the output folder.
    Collapsed,
    /// All that a package holds of the library, with paths from the package's root.
    Package,
}

pub struct Draft {
    /// The files that the ledger traces into.
    pub pages: Vec<Drafted>,
    pub waived: Vec<Carried>,
    pub files: Vec<Piece>,
    /// The folder in the package of each new skill, by its name.
    pub homes: BTreeMap<String, String>,
    /// The same for each source that is merged or copied, by its folder.
    pub moves: BTreeMap<String, String>,
    pub settings: NewFile,
    pub sizes: Vec<NewSkill>,
    pub conflicts: Vec<Conflict>,
    pub notes: Vec<String>,
}

pub struct Drafted {
    /// The new skill that it is, or is a page of.
    pub name: String,
    /// From the output folder.
    pub path: String,
    pub text: String,
    pub constraints: Vec<Carried>,
}

impl Draft {
    pub fn new(
        layout: &Layout,
        groups: &[Group],
        choices: &Choices,
        extent: Extent,
    ) -> Result<Self> {
        let (library, graph) = (layout.library(), Graph::new(layout.library()));
        let homes: Vec<Home> = groups.iter().map(|group| group.home(layout)).collect();
        let moved =
            || groups.iter().zip(&homes).flat_map(|(group, home)| group.homes(layout, home));
        let relocation = Relocation::new(&graph, layout, moved());
        let mut carrier = Carrier { library, relocation, choices, waived: Vec::new() };
        let method = Method::new(library, groups);
        let (mut pages, mut written, mut sizes) = (Vec::new(), Vec::new(), Vec::new());
        for (group, home) in groups.iter().zip(&homes) {
            let drafted = match group.is_merged() {
                true => render::skill(&method, group, home, &mut carrier)?,
                false => vec![kept(group, home, &mut carrier)],
            };
            sizes.push(size(library, group, &drafted));
            let piece = |it: &Drafted| {
                Piece::new(&it.path, it.text.clone()).under(paths::parent(&home.folder))
            };
            written.extend(drafted.iter().map(piece));
            pages.extend(
                drafted.into_iter().filter(|it| it.is_skill_file() || !it.constraints.is_empty()),
            );
        }

        let Carrier { mut relocation, waived, .. } = carrier;
        let is_package = extent == Extent::Package;
        if is_package {
            relocation.bring_everything()?;
        }
        let (files, leads_out) = relocation.finish(|place| is_package || place.is_collapsed)?;
        if is_package {
            relocation.note_the_rest();
        }
        let files = files.into_iter().chain(written).map(|file| (file.path.clone(), file));
        let mut files: Vec<Piece> = files.collect::<BTreeMap<_, _>>().into_values().collect();
        if !is_package {
            files = collapsed_only(files, &homes);
        }
        Ok(Self {
            files,
            waived,
            homes: homes.iter().map(|home| (home.name().into(), home.folder.clone())).collect(),
            moves: moved().map(|(skill, home)| (skill.folder.clone(), home.folder)).collect(),
            settings: own_settings(library, &relocation, extent, leads_out),
            sizes,
            conflicts: pages.iter().flat_map(|page| conflicts::find(&graph, page)).collect(),
            pages,
            notes: relocation.notes.into_iter().collect(),
        })
    }
}

impl Drafted {
    pub fn is_skill_file(&self) -> bool {
        paths::below(&self.path, &self.name) == Some("SKILL.md")
    }
}

fn kept(group: &Group, home: &Home, carrier: &mut Carrier) -> Drafted {
    let (skill, to) = (group.members[0], home.skill_file());
    let file = carrier.library.file(skill.file);
    carrier.relocation.bring_skill(skill, home);
    let constraints = carrier.constraints(file, constraints::scan(&file.doc), None, &to);
    let text = carrier.text(file, &(0..file.doc.text.len()), &to);
    Drafted { name: group.name.clone(), path: group.path(), text, constraints }
}

/// Gives `files` their paths in the output folder.
fn collapsed_only(files: Vec<Piece>, homes: &[Home]) -> Vec<Piece> {
    let homes: BTreeMap<&str, &Home> = homes.iter().map(|home| (&*home.folder, home)).collect();
    let moved = |file: Piece| {
        let home = paths::ancestors(&file.path).find_map(|folder| homes.get(folder))?;
        Some(Piece { path: paths::below(&file.path, paths::parent(&home.folder))?.into(), ..file })
    };
    files.into_iter().filter_map(moved).collect()
}

fn own_settings(
    library: &Library,
    relocation: &Relocation,
    extent: Extent,
    leads_out: bool,
) -> NewFile {
    let is_here = |home: &Home| extent == Extent::Package || home.is_collapsed;
    let homes = || library.skills.iter().filter_map(|skill| Some((skill, relocation.home(skill)?)));
    let kept = homes().filter(|(_, home)| is_here(home) && !home.is_merged());
    let mut own = toml::Table::new();
    if extent == Extent::Collapsed {
        // The catalog names the old skills on purpose.
        own.insert("history".into(), vec![catalog::FILE].into());
        // What lies over its sources refers to them, and `package` checks that.
        if leads_out || !homes().all(|(_, home)| is_here(home)) {
            own.insert("ignore".into(), super::reference_rules().into());
        }
    }
    settings::file(library, kept.map(|(skill, _)| (skill, relocation.waits(skill))), own)
}

/// `drafted` opens with the SKILL.md.
fn size(library: &Library, group: &Group, drafted: &[Drafted]) -> NewSkill {
    let words = |text: &str| text.split_whitespace().count();
    let sources = || group.members.iter().map(|skill| &*library.file(skill.file).doc.text);
    NewSkill {
        name: group.name.clone(),
        sources: group.members.iter().map(|skill| skill.id.clone()).collect(),
        words_before: sources().map(words).sum(),
        words_after: words(&drafted[0].text),
        tokens_before: sources().map(str::len).sum::<usize>() / TOKEN_BYTES,
        tokens_after: drafted[0].text.len() / TOKEN_BYTES,
        tokens_on_pages: drafted[1..].iter().map(|page| page.text.len()).sum::<usize>()
            / TOKEN_BYTES,
        format: ledger::VERSION,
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
            let (layout, groups) =
                (Layout::new(&library, "x"), plan::groups(&library, &[scope]).unwrap());
            let draft =
                Draft::new(&layout, &groups, &Choices::default(), Extent::Collapsed).unwrap();
            let (skill, ledger) = (&draft.pages[0], Ledger::default());
            let audit = Auditor::new(&library, &ledger).audit(skill, &skill.text, false);
            if let Some(missed) = audit.missed.first() {
                panic!("{missed}\n{body:?}\n{}", skill.text);
            }
        }
    }
}
