//! Works out where a dead link was meant to lead.

use super::only;
use crate::graph::links::{Base, LinkMention};
use crate::graph::{Graph, Library, Skill};
use crate::paths;
use crate::rules::Finding;
use crate::wording::{bare, is_any};
use crate::workspace::File;

/// The only path that fits.
pub struct Repair {
    pub target: String,
    pub safe: bool,
    /// Whether the written path names the skill that holds the target.
    pub names_skill: bool,
}

/// Names that many folders have a file of, so that finding one elsewhere proves nothing.
const COMMON_NAMES: &[&str] = &[
    "skill", "readme", "index", "license", "changelog", "contributing", "claude", "agents",
    "security", "main", "config",
];
/// With more namesakes than this, only a skill's name can single one out.
const MOST_NAMESAKES: usize = 200;

pub fn repair(graph: &Graph, file: &File, link: &LinkMention) -> Option<Repair> {
    let library = graph.library;
    let written = link.path(&file.doc.text);
    let parts: Vec<&str> =
        written.split('/').filter(|part| !matches!(*part, "" | "." | "..")).collect();
    let name = *parts.last()?;
    if let Some(repair) = in_named_skill(graph, file, &parts) {
        let safe = keeps_its_aim(library, file, link, &parts, &repair.target);
        return Some(Repair { safe, ..repair });
    }
    let found = |target: &String, safe| Repair { target: target.clone(), safe, names_skill: false };
    let namesakes =
        Some(graph.link_index().named(library, name)).filter(|all| all.len() <= MOST_NAMESAKES)?;
    let namesakes = || namesakes.iter().filter(|path| **path != file.path);
    let but_for_case = |path: &&String| {
        link.target.as_ref().is_some_and(|target| target.eq_ignore_ascii_case(path))
    };
    if let Some(target) = only(namesakes().filter(but_for_case)) {
        return Some(found(target, true));
    }
    let is_common = is_any(name.split('.').next()?, COMMON_NAMES) || !name.contains(['.', '-']);
    if is_common && parts.len() == 1 && (name == "SKILL.md" || !written.starts_with("..")) {
        return None;
    }
    let tail = parts.join("/");
    let from_above = |path: &&String| {
        paths::ancestors(&file.path).any(|folder| paths::below(path, folder) == Some(&tail))
    };
    if namesakes().any(|path| from_above(&path)) {
        let target = only(namesakes().filter(from_above))?;
        return Some(found(target, has_wrong_start(file, link, &written, target)));
    }
    if is_common {
        return None;
    }
    let own = library.skill_of(file);
    let is_own =
        |path: &&String| own.is_some_and(|skill| paths::below(path, &skill.folder).is_some());
    let aims_at = link.target.as_deref().and_then(|target| library.skill_holding(target));
    let aims_at_own = aims_at.zip(own).is_some_and(|(aim, own)| aim.file == own.file);
    if aims_at_own && namesakes().any(|path| is_own(&path)) {
        return only(namesakes().filter(is_own)).map(|target| found(target, false));
    }
    let target = only(namesakes())?;
    match library.skill_holding(target) {
        _ if is_own(&target) => Some(found(target, false)),
        Some(holder) => {
            let is_same_place =
                paths::below(target, &holder.folder) == Some(&tail) && parts.len() > 1;
            (is_same_place && is_related(library, file, holder)).then(|| found(target, false))
        }
        None => {
            let is_checked =
                library.file_at(target).is_none_or(|target| target.is_checked_markdown());
            is_checked.then(|| found(target, false))
        }
    }
}

/// Whether the path is right but for where it starts: it climbs too far or not far enough, or it
/// has folders and was written from one above.
fn has_wrong_start(file: &File, link: &LinkMention, written: &str, target: &str) -> bool {
    let climbs = |path: &str| path.split('/').filter(|part| *part == "..").count();
    let has_folders = written.trim_start_matches(['.', '/']).contains('/');
    let right = climbs(&paths::relative(paths::parent(&file.path), target));
    match climbs(written) {
        _ if link.base != Base::File || file.is_history && !has_folders => false,
        0 => link.form.is_link() && has_folders && !written.starts_with("./"),
        wrong => has_folders || wrong.abs_diff(right) == 1,
    }
}

/// Whether a path through a skill's folder can mean nothing but `target`.
fn keeps_its_aim(
    library: &Library,
    file: &File,
    link: &LinkMention,
    parts: &[&str],
    target: &str,
) -> bool {
    let written = file.doc.slice(&link.span);
    if target == file.path || written.starts_with('/') && !written.ends_with(".md") {
        return false;
    }
    if link.form.is_link() || written.starts_with("../") {
        return true;
    }
    // A plain path does not say where it starts, so both its ends must survive the repair.
    let new = respell(library, file, link, target);
    let shared = target.rsplit('/').zip(parts.iter().rev()).take_while(|(a, b)| a == *b).count();
    let starts_alike = new.split('/').next() == written.split('/').next()
        || paths::ancestors(target).chain([target]).all(|folder| paths::name(folder) != parts[0]);
    starts_alike
        && new.trim_end_matches('/').ends_with(&parts[parts.len() - shared..].join("/"))
        && !(matches!(link.base, Base::Variable(_)) && shared == parts.len())
}

/// Follows a path that runs through a skill's folder, wherever that is now and whatever its number.
fn in_named_skill(graph: &Graph, file: &File, parts: &[&str]) -> Option<Repair> {
    let library = graph.library;
    parts.iter().enumerate().rev().find_map(|(index, part)| {
        let rest = parts[index + 1..].join("/");
        let is_plain_word = !part.contains('-') && rest != "SKILL.md";
        if is_plain_word && (index == 0 || parts[index - 1] != "skills") {
            return None;
        }
        let mut skills: Vec<&Skill> = library.skills_named(part).collect();
        if skills.is_empty() {
            skills = graph.renumbered(part).collect();
        }
        let targets = skills.iter().filter_map(|skill| paths::join(&skill.folder, &rest));
        let target = only(targets.filter(|target| library.listing.get(target).is_some()))?;
        // A lone name that leads to the file itself was meant for something else.
        (target != file.path || parts.len() > 1).then_some(Repair {
            target,
            safe: true,
            names_skill: true,
        })
    })
}

/// Whether the file has to do with another skill, so that a file found there is no coincidence.
fn is_related(library: &Library, file: &File, holder: &Skill) -> bool {
    let main = library.skill_of(file).map_or(file, |skill| library.file(skill.file));
    holder.id.contains('-') && main.doc.text.contains(&holder.id)
}

/// The text that leads to `target`. A plain path that was written from the root stays so.
pub fn respell(library: &Library, file: &File, link: &LinkMention, target: &str) -> String {
    let text = &file.doc.text;
    let first = file.doc.slice(&link.span).split('/').next().unwrap_or_default();
    if link.form.is_link() || link.base != Base::File || first.starts_with('.') {
        return link.spell(text, target);
    }
    let holds = |folder: &&str| paths::below(target, folder).is_some();
    let starts_there = |folder: &&str| {
        paths::join(folder, first).is_some_and(|path| library.listing.get(&path).is_some())
    };
    let above = || paths::ancestors(&file.path).filter(holds);
    let own = library.skill_of(file).map(|skill| skill.folder.as_str());
    let holder = library.skill_holding(&format!("{target}/"));
    let opens_with_skill = holder.filter(|skill| first.ends_with(&skill.slug));
    if let Some(skill) = opens_with_skill {
        return link.spell_from(text, paths::parent(&skill.folder), target);
    }
    let folder = match own.filter(|_| first != "skills" && !target.ends_with("/SKILL.md")) {
        Some(own) => Some(own),
        None => above().find(starts_there).or(above().next()),
    };
    link.spell_from(text, folder.unwrap_or_default(), target)
}

/// Extends the fix to a label that only repeats the path, as in `[docs/a.md](docs/a.md)`.
pub fn relabel(file: &File, link: &LinkMention, finding: &mut Finding) {
    let whole = file.doc.markdown().link_target_at(link.span.start);
    let label = whole.map(|whole| bare(file.doc.slice(&whole.label)));
    if let Some((label, fix)) = label.zip(finding.fix.as_mut())
        && label == file.doc.slice(&link.span)
        && label.contains('/')
    {
        fix.edits.insert(0, (file.at(file.doc.span_of(label)), fix.edits[0].1.clone()));
    }
}
