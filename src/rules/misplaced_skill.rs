//! A skill in a place where the client does not look.

use rustc_hash::FxHashSet;

use super::loading::skills::{loadable, skills_folder};
use super::{Check, Finding, Rule, Severity, rule};
use crate::client::{Client, Target};
use crate::english::{self, Page};
use crate::graph::{Graph, Library, Plugin, Skill};
use crate::paths;
use crate::wording::count;
use crate::workspace::kind::is_misnamed_skill;
use crate::workspace::{Entry, File, Kind};

pub const RULE: Rule = rule!("misplaced-skill", Severity::Error, Check::Library(check));

fn check(graph: &Graph, findings: &mut Vec<Finding>) {
    let library = graph.library;
    let plugins = library.plugins.iter().map(|plugin| plugin.folder.as_str());
    let scanned: FxHashSet<String> =
        plugins.chain([".claude"]).filter_map(|folder| paths::join(folder, "skills")).collect();
    let beside_skills = library.skills.iter().map(|skill| paths::parent(&skill.folder));
    let homes: FxHashSet<&str> =
        beside_skills.chain(scanned.iter().map(String::as_str)).chain(["skills"]).collect();
    let outside_skills = library
        .files
        .iter()
        .filter(|file| file.skill.is_none() && matches!(file.kind, Kind::Document | Kind::Other));
    findings.extend(outside_skills.filter_map(|file| wrong_file(library, file, &homes)));
    if library.config.target == Target::ClaudeCode {
        wrong_folders(library, &scanned, findings);
        findings.extend(library.plugins.iter().filter_map(|plugin| hiding_file(library, plugin)));
    }
}

/// A plugin's `skills/SKILL.md` makes `skills/` its only skill.
fn hiding_file(library: &Library, plugin: &Plugin) -> Option<Finding> {
    let folder = paths::join(&plugin.folder, "skills")?;
    let file = library.file_at(&format!("{folder}/SKILL.md"))?;
    let sharers = || library.plugins.iter().filter(|other| other.folder == plugin.folder);
    let is_named = |skill: &Skill| sharers().any(|it| it.skill_paths.contains(&skill.folder));
    let beside = library.skills.iter().filter(|skill| paths::parent(&skill.folder) == folder);
    let lost = beside.filter(|skill| !is_named(skill)).count();
    let is_first = sharers().next().is_some_and(|first| std::ptr::eq(first, plugin));
    (lost > 0 && is_first).then(|| {
        let message = format!(
            "the client loads this file as the plugin's only skill, which hides {} beside it",
            count(lost, "skill")
        );
        Finding::error(file.at(file.doc.line(1)), message)
            .help("Move it into a folder of its own, or call it README.md.")
    })
}

/// `homes` are the folders that hold skills' folders.
fn wrong_file(library: &Library, file: &File, homes: &FxHashSet<&str>) -> Option<Finding> {
    let (folder, name) = (paths::parent(&file.path), paths::name(&file.path));
    let has_field = |key| file.doc.field(key).is_some();
    let finding = |message| Finding::error(file.at(file.doc.line(1)), message);
    if is_misnamed_skill(name) {
        let is_meant_as_one = (homes.contains(paths::parent(folder)) || library.skills.is_empty())
            && file.page() != Page::Sample
            && library.listing.get(&paths::join(folder, "SKILL.md")?).is_none()
            && (has_field("name") || paths::name(paths::parent(folder)) == "skills");
        return is_meant_as_one.then(|| {
            finding(format!("`{name}` is not loaded: the file must be called `SKILL.md`"))
                .help("Rename it with `git mv`, which also works where letter case is ignored.")
        });
    }
    let stem = name.rsplit_once('.')?.0;
    let is_loose = paths::name(folder) == "skills"
        && file.is_markdown()
        && name != "SKILL.md"
        && homes.contains(folder)
        && !english::is_about_its_folder(stem)
        && !stem.starts_with('_')
        && has_field("name")
        && has_field("description");
    is_loose.then(|| {
        finding(format!("`{name}` is not loaded: a skill needs a folder of its own"))
            .help(format!("Move it to `{folder}/{stem}/SKILL.md`."))
    })
}

/// One finding for each folder of skills that the client does not scan.
fn wrong_folders(library: &Library, scanned: &FxHashSet<String>, findings: &mut Vec<Finding>) {
    let declared: FxHashSet<&str> =
        library.plugins.iter().flat_map(|plugin| &plugin.skill_paths).map(String::as_str).collect();
    // Where a manifest names skills one by one, it leaves the others out on purpose.
    let named = library.skills.iter().filter(|skill| declared.contains(skill.folder.as_str()));
    let hand_picked: FxHashSet<&str> = named.filter_map(skills_folder).collect();
    let mut reported = FxHashSet::default();
    for (skill, _) in loadable(library) {
        let (group, Some(top)) = (paths::parent(&skill.folder), skills_folder(skill)) else {
            continue;
        };
        if library.file(skill.file).client != Client::Claude {
            continue;
        }
        let is_linked = library.listing.get(&format!("{top}/{}", skill.id)) == Some(Entry::Symlink);
        // A client without commands is given them as skills, where this one does not look.
        let command = paths::join(paths::parent(top), &format!("commands/{}.md", skill.id));
        let is_port = command.is_some_and(|path| library.file_at(&path).is_some());
        if is_linked
            || is_port
            || declared.contains(group)
            || declared.contains(skill.folder.as_str())
        {
            continue;
        }
        let (message, help) = if paths::name(paths::parent(top)) == ".claude-plugin" {
            ("the client does not look inside `.claude-plugin/`", "Move `skills/` up beside it.")
        } else if group != top && scanned.contains(top) && !hand_picked.contains(top) {
            (
                "the client looks only one level below `skills/`",
                "Move each skill up, or in a plugin name this folder under `skills` in plugin.json.",
            )
        } else {
            continue;
        };
        if reported.insert(group) {
            let message = format!("the skills in `{group}` are not loaded: {message}");
            findings.push(Finding::error(skill.at.clone(), message).help(help));
        }
    }
}
