//! Two skills, commands or agents that answer to one name.

use rustc_hash::FxHashMap;

use super::loading::{skills, sound_frontmatter};
use super::{Check, Finding, Rule, Severity, rule};
use crate::client::Client;
use crate::english;
use crate::graph::{Graph, Library, Skill};
use crate::paths;
use crate::wording::composed;
use crate::workspace::{File, Kind, Location};

pub const RULE: Rule = rule!("duplicate-name", Severity::Error, Check::Library(check));

fn check(graph: &Graph, findings: &mut Vec<Finding>) {
    skills(graph.library, findings);
    agents(graph.library, findings);
}

fn skills(library: &Library, findings: &mut Vec<Finding>) {
    let loadable = skills::loadable(library);
    // Folders claim their names first, so that the blame falls on a `name` that was copied.
    let folders = loadable.iter().map(|(skill, namespace)| (skill, namespace, skill.id.as_str()));
    let aliases = loadable
        .iter()
        .filter_map(|(skill, namespace)| Some((skill, namespace, skills::of(skill).nth(1)?)));
    let mut taken = FxHashMap::default();
    for (skill, namespace, name) in folders.chain(aliases) {
        let first = *taken.entry((namespace, composed(name))).or_insert(skill);
        if first.file == skill.file {
            continue;
        }
        // A skill that is published from `skills/` may have its source beside that folder.
        let symbol = |skill: &Skill| library.symbol_of(library.file(skill.file));
        let is_mirror = symbol(first) == symbol(skill)
            && skills::skills_folder(first).is_some() != skills::skills_folder(skill).is_some();
        // Outside a plugin, groups are installed apart, and their skills go by their `name`.
        let is_grouped = |it: &Skill| {
            skills::skills_folder(it).is_some_and(|top| top != paths::parent(&it.folder))
        };
        let is_apart = namespace.0.is_none()
            && (first.id == skill.id && first.name != skill.name)
            && (is_grouped(first) && is_grouped(skill));
        if is_mirror || is_apart {
            continue;
        }
        if name == skill.id && first.id != name && composed(&first.id) == composed(name) {
            let message = format!(
                "another folder is also called `{name}`, in a different Unicode normalisation"
            );
            findings.push(
                Finding::error(skill.at.clone(), message)
                    .evidence(first.at.clone(), "the other skill")
                    .help("They look alike, and macOS takes them for one. Remove or rename one."),
            );
        } else if name == skill.id {
            findings.push(
                clash("skill", name, &skill.at, &first.at).help("Rename one of the folders."),
            );
        } else if first.id != skill.id {
            findings.push(skills::use_folder(
                clash("skill", name, &skill.at, &first.at),
                library,
                skill,
            ));
        }
    }
    // The client looks only one level below `skills/`.
    let scanned =
        loadable.iter().filter(|(it, _)| paths::name(paths::parent(&it.folder)) == "skills");
    for (skill, (_, holder)) in scanned {
        let path = paths::join(holder, &format!("commands/{}.md", skill.id)).unwrap_or_default();
        if let Some(command) = library
            .file_at(&path)
            .filter(|file| file.kind == Kind::Command && file.client == Client::Claude)
        {
            let message =
                format!("this command hides the skill `{}`, which has the same name", skill.id);
            // A command that speaks of a skill was put in front of it on purpose.
            let is_meant = english::speaks_of_skills(&command.doc.text);
            let severity = if is_meant { Severity::Info } else { Severity::Warning };
            findings.push(
                Finding::new(severity, command.at(command.doc.line(1)), message)
                    .evidence(skill.at.clone(), "the hidden skill")
                    .help("Remove or rename the command. A skill is already a slash command."),
            );
        }
    }
}

fn agents(library: &Library, findings: &mut Vec<Finding>) {
    let mut taken = FxHashMap::default();
    // To Copilot and OpenCode an agent is its file, whatever its `name`.
    let goes_by_name = |file: &&File| {
        file.kind == Kind::Agent && matches!(file.client, Client::Claude | Client::Gemini)
    };
    for file in library.files.iter().filter(goes_by_name) {
        let Some(value) = sound_frontmatter(file).and_then(|root| root.get("name")) else {
            continue;
        };
        let Some(name) = value.text() else { continue };
        let at = file.at(value.inner_span());
        let first = taken.entry((paths::parent(&file.path), name)).or_insert_with(|| at.clone());
        if *first != at {
            findings
                .push(clash("agent", name, &at, first).help("Give one of them another `name`."));
        }
    }
}

fn clash(what: &str, name: &str, at: &Location, first: &Location) -> Finding {
    Finding::error(
        at.clone(),
        format!("another {what} is also called `{name}`, so only one answers to it"),
    )
    .evidence(first.clone(), format!("the other {what}"))
}
