//! Works out where a dead link was meant to lead, and whether anything proves it.

use super::{Base, LinkMention};
use crate::english::paths::is_common_name;
use crate::graph::{Graph, Library, Skill};
use crate::paths;
use crate::summary::paths::decoded;
use crate::wording::composed;
use crate::workspace::File;

/// The only path that fits.
pub struct Repair {
    pub target: String,
    /// Whether what is written can mean nothing else. A lone file of the same name proves nothing.
    pub is_proven: bool,
    /// Whether the written path names the skill that holds the target.
    pub names_skill: bool,
}

/// Among more namesakes than this, one that fits does so by chance.
const MOST_NAMESAKES: usize = 200;

impl Repair {
    pub(super) fn stays_in(&self, skill: Option<&Skill>) -> bool {
        skill.is_some_and(|skill| paths::below(&self.target, &skill.folder).is_some())
    }
}

pub fn repair(graph: &Graph, file: &File, link: &LinkMention) -> Option<Repair> {
    let mut repair = best_fit(graph, file, link)?;
    // Nobody sends a reader to where the reader is, so something else was meant.
    repair.is_proven &= paths::below(&file.path, &repair.target).is_none();
    // Outside the skills, a page without the heading that the link names may be another page.
    let page = graph.library.file_at(&repair.target).filter(|page| page.skill.is_none());
    if let Some((anchor, page)) = link.anchor.as_ref().zip(page) {
        let (anchor, summary) = (decoded(file.doc.slice(anchor)), graph.library.summary(page));
        repair.is_proven &= !page.is_markdown()
            || summary.anchors(page).has(&page.doc, &anchor)
            || !summary.anchors(page).but_for_numbers(&page.doc, &anchor).is_empty();
    }
    let leaves_root = matches!(link.base, Base::Variable(2..))
        && paths::below(&repair.target, &link.folder).is_none();
    (!leaves_root).then_some(repair)
}

fn best_fit(graph: &Graph, file: &File, link: &LinkMention) -> Option<Repair> {
    let library = graph.library;
    let written = link.path(&file.doc.text);
    let parts: Vec<&str> =
        written.split('/').filter(|part| !matches!(*part, "" | "." | "..")).collect();
    let name = *parts.last()?;
    if let Some(target) = in_named_skill(graph, file, &parts) {
        let is_proven = keeps_its_aim(library, file, link, &parts, &target)
            && !(file.skill.is_some() && is_as_installed(library, &written));
        return Some(Repair { target, is_proven, names_skill: true });
    }
    let found = |target: &String, is_proven| Repair {
        target: target.clone(),
        is_proven,
        names_skill: false,
    };
    let namesakes =
        Some(graph.link_index().named(library, name)).filter(|all| all.len() <= MOST_NAMESAKES)?;
    let namesakes = || namesakes.iter().filter(|path| **path != file.path);
    let but_for_case = |path: &&String| {
        link.target
            .as_ref()
            .is_some_and(|target| composed(target).eq_ignore_ascii_case(&composed(path)))
    };
    if let Some(target) = only(namesakes().filter(but_for_case)) {
        return Some(found(target, true));
    }
    let is_common = is_common_name(name);
    if is_common && parts.len() == 1 && (name == "SKILL.md" || !written.starts_with("..")) {
        return None;
    }
    let tail = parts.join("/");
    let from_above = |path: &&String| {
        paths::ancestors(&file.path).any(|folder| paths::below(path, folder) == Some(&tail))
    };
    if namesakes().any(|path| from_above(&path)) {
        let target = only(namesakes().filter(from_above))?;
        // Any folder on the way may have a README, and only the root's is known by that name alone.
        let is_chance = is_common && parts.len() == 1 && target.contains('/');
        return Some(found(target, !is_chance && has_wrong_start(file, link, &written, target)));
    }
    let own = library.skill_of(file);
    let is_own =
        |path: &&String| own.is_some_and(|skill| paths::below(path, &skill.folder).is_some());
    let target =
        only(namesakes().filter(is_own)).or_else(|| only(namesakes())).filter(|_| !is_common)?;
    // Outside its own skill, the file must have to do with the place, or the names agree by chance.
    let plugin = |path| library.plugin_of(path).map(|plugin| &plugin.folder);
    let is_by_chance = match library.skill_holding(target) {
        _ if is_own(&target) => false,
        Some(holder) => {
            let main = own.map_or(file, |skill| library.file(skill.file));
            !main.doc.text.contains(&holder.id)
                && (own.is_some() || plugin(target) != plugin(&file.path))
        }
        None => !link.form.is_link() && own.is_some(),
    };
    (!is_by_chance).then(|| found(target, false))
}

/// Whether the path is true of skills that were installed side by side, out of their groups' folders.
pub(super) fn is_as_installed(library: &Library, path: &str) -> bool {
    let rest = path.strip_prefix("skills/").or_else(|| path.strip_prefix("../"));
    rest.and_then(|rest| library.skills_named(rest.split('/').next()?).next()).is_some()
}

/// Whether the path is right but for where it starts: it climbs too far or not far enough, or it
/// has folders and was written from one above.
fn has_wrong_start(file: &File, link: &LinkMention, written: &str, target: &str) -> bool {
    let climbs = |path: &str| path.split('/').filter(|part| *part == "..").count();
    let has_folders = written.trim_start_matches(['.', '/']).trim_end_matches('/').contains('/');
    let right = climbs(&paths::relative(paths::parent(&file.path), target));
    match climbs(written) {
        _ if link.base != Base::File || file.is_record() && !has_folders => false,
        0 => link.form.is_link() && has_folders && !written.starts_with("./"),
        wrong => {
            has_folders
                || link.form.is_link() && link.target.is_some() && wrong.abs_diff(right) == 1
        }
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
    if written.starts_with('/') && !written.ends_with(".md") {
        return false;
    }
    if link.form.is_link() || written.starts_with("../") {
        return true;
    }
    // A plain path does not say where it starts, so both its ends must survive the repair.
    let new = link.respell(library, file, target);
    let shared = target.rsplit('/').zip(parts.iter().rev()).take_while(|(a, b)| a == *b).count();
    let is_skill_first = parts.len() - shared == 1 && new.split('/').count() == parts.len();
    (is_skill_first || new.split('/').next() == written.split('/').next())
        && new.trim_end_matches('/').ends_with(&parts[parts.len() - shared..].join("/"))
}

/// Follows a path that runs through a skill's folder, wherever that is now and whatever its number.
fn in_named_skill(graph: &Graph, file: &File, parts: &[&str]) -> Option<String> {
    let library = graph.library;
    parts.iter().enumerate().rev().find_map(|(index, part)| {
        let rest = parts[index + 1..].join("/");
        let is_plain_word = !part.contains('-') && rest != "SKILL.md";
        if is_plain_word && (index == 0 || parts[index - 1] != "skills") {
            return None;
        }
        let mut skills: Vec<&Skill> = library.skills_named(part).take(MOST_NAMESAKES + 1).collect();
        if skills.len() > MOST_NAMESAKES {
            return None;
        }
        if skills.is_empty() {
            skills = graph.renumbered(part).collect();
        }
        let targets = skills.iter().filter_map(|skill| paths::join(&skill.folder, &rest));
        let target = only(targets.filter(|target| library.listing.get(target).is_some()))?;
        // A lone name that leads to the file itself was meant for something else.
        (target != file.path || parts.len() > 1).then_some(target)
    })
}

/// The item, if there is exactly one.
pub(in crate::graph) fn only<T>(mut items: impl Iterator<Item = T>) -> Option<T> {
    items.next().filter(|_| items.next().is_none())
}
