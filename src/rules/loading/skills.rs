//! The skills that load together, and the names that they answer to.

use rustc_hash::FxHashSet;

use super::quoted;
use crate::client::name_flaw;
use crate::client::shape::Shape;
use crate::graph::{Library, Skill};
use crate::paths;
use crate::rules::Finding;
use crate::syntax::{Style, Value, yaml};

/// Skills that are installed together: a plugin's name, and the folder that holds `skills/`.
pub type Namespace<'a> = (Option<&'a str>, &'a str);

/// The skills that the client can be made to load, each with its namespace. A SKILL.md inside
/// another skill is a page that the outer one links to.
pub fn loadable(library: &Library) -> Vec<(&Skill, Namespace<'_>)> {
    let folders: FxHashSet<&str> =
        library.skills.iter().map(|skill| skill.folder.as_str()).collect();
    let skills = library.skills.iter().zip(library.plugins_of_skills());
    skills
        .filter(|(skill, _)| !paths::ancestors(&skill.folder).any(|above| folders.contains(above)))
        .map(|(skill, plugin)| {
            let holder = paths::parent(skills_folder(skill).unwrap_or(&skill.folder));
            (skill, (plugin.map(|plugin| plugin.name.as_str()), holder))
        })
        .collect()
}

/// The nearest folder called `skills` above a skill.
pub fn skills_folder(skill: &Skill) -> Option<&str> {
    paths::ancestors(&skill.folder).find(|folder| paths::name(folder) == "skills")
}

/// A valid name as a YAML scalar, in quotes if it would else be a number or a keyword.
pub fn as_yaml(name: &str) -> String {
    let is_text =
        yaml::parse(name, 0..name.len()).is_ok_and(|node| Shape::of(&node) == Some(Shape::Text));
    if is_text { name.to_owned() } else { quoted(name) }
}

/// Offers the folder's name in place of a skill's `name`. That changes what users may type, so it
/// is never safe.
pub fn use_folder(finding: Finding, library: &Library, skill: &Skill) -> Finding {
    let value = library.file(skill.file).doc.field("name");
    let can_serve =
        !skill.folder.is_empty() && name_flaw(&skill.id, library.config.target).is_none();
    match value.map(|node| &node.value).filter(|_| can_serve) {
        Some(Value::Scalar(_, Style::Plain)) => finding.replace(as_yaml(&skill.id), None),
        Some(Value::Scalar(_, Style::Quoted)) => finding.replace(&skill.id, None),
        _ => finding.help("Give the folder and `name` the same name, such as `sort-mail`."),
    }
}

/// What a skill answers to: its folder's name, and its `name` if that differs.
pub fn of(skill: &Skill) -> impl Iterator<Item = &str> {
    let alias = skill.name.as_deref().filter(|name| *name != skill.id && !name.is_empty());
    [skill.id.as_str()].into_iter().chain(alias)
}
