//! What the library's names have in common, for telling a name that is not among them.

use std::sync::OnceLock;

use rustc_hash::{FxHashMap, FxHashSet};

use super::Names;
use crate::graph::{Library, Skill, SkillNumber};
use crate::paths;
use crate::workspace::{Entry, Kind};

pub struct Index {
    names: OnceLock<Names>,
    others: OnceLock<FxHashSet<String>>,
    /// The skills by their names without numbers. Empty unless the library numbers its skills.
    unnumbered: FxHashMap<String, Vec<usize>>,
    /// The first word of most skills' names, with its hyphen: `kit-`.
    pub(super) family: Option<String>,
}

impl Index {
    pub(in crate::graph) fn new(library: &Library) -> Self {
        let mut unnumbered: FxHashMap<String, Vec<usize>> = FxHashMap::default();
        let mut first_words: FxHashMap<&str, usize> = FxHashMap::default();
        for (index, skill) in library.skills.iter().enumerate() {
            if let Some(rest) = without_number(&skill.id) {
                unnumbered.entry(rest).or_default().push(index);
            }
            if let Some((word, _)) = skill.id.split_once('-') {
                *first_words.entry(word).or_default() += 1;
            }
        }
        if unnumbered.values().map(Vec::len).sum::<usize>() * 20 < library.skills.len() {
            unnumbered.clear();
        }
        let family = first_words.into_iter().find(|(word, skills)| {
            *skills >= 3
                && skills * 2 > library.skills.len()
                && word.len() > 1
                && !is_number(word)
                && *word != "phase"
        });
        let family = family.map(|(word, _)| format!("{word}-"));
        Self { names: OnceLock::new(), others: OnceLock::new(), unnumbered, family }
    }

    pub fn is_numbered(&self) -> bool {
        !self.unnumbered.is_empty()
    }

    /// The skills that have `name` apart from its number, which may also be the same.
    pub fn renumbered<'a>(
        &'a self,
        library: &'a Library,
        name: &str,
    ) -> impl Iterator<Item = &'a Skill> + use<'a> {
        let rest = self.is_numbered().then(|| without_number(name)).flatten();
        let found = rest.and_then(|rest| self.unnumbered.get(&rest));
        found.into_iter().flatten().map(|&index| &library.skills[index])
    }

    pub(super) fn names(&self, library: &Library) -> &Names {
        self.names.get_or_init(|| {
            let skills = library.skills.iter();
            Names::new(skills.flat_map(|skill| std::iter::once(&skill.id).chain(&skill.name)))
        })
    }

    /// Whether a command, an agent, a plugin, a file or a folder is called `name`.
    pub(super) fn is_something_else(&self, library: &Library, name: &str) -> bool {
        let others = self.others.get_or_init(|| {
            let stems = library.listing.iter().map(|(path, entry)| match entry {
                Entry::Folder => paths::name(path),
                _ => paths::name(path).split('.').next().unwrap_or_default(),
            });
            let callable = library
                .files
                .iter()
                .filter(|file| matches!(file.kind, Kind::Agent | Kind::Command));
            let declared = callable.filter_map(|file| file.doc.field("name")?.text());
            let plugins = library.plugins.iter().map(|plugin| plugin.name.as_str());
            let root = library.root.file_name().and_then(|name| name.to_str());
            stems.chain(declared).chain(plugins).chain(root).map(String::from).collect()
        });
        others.contains(name)
    }
}

/// `mapper` for `2-m-mapper` or `-1-3-mapper`, `kit-tasks` for `kit-05-tasks`. `None` without a number.
fn without_number(name: &str) -> Option<String> {
    if !name.contains(|c: char| c.is_ascii_digit()) {
        return None;
    }
    if let Some((_, _, rest)) = SkillNumber::of_folder(name) {
        return Some(rest.to_owned());
    }
    let parts: Vec<&str> = name.split(['-', '_', '.']).filter(|part| !part.is_empty()).collect();
    let at = parts.iter().take(2).position(|part| is_number(part.trim_start_matches("phase")))?;
    let rest = parts[at + 1..].iter().skip_while(|part| is_number(part) || part.len() == 1);
    let mut kept: Vec<&str> = rest.copied().collect();
    if kept.is_empty() {
        return None;
    }
    let prefix = parts[..at].iter().filter(|part| !matches!(**part, "neg1" | "minus1"));
    let word = parts[at].starts_with("phase").then_some("phase");
    kept.splice(..0, prefix.copied().chain(word));
    Some(kept.join("-"))
}

fn is_number(part: &str) -> bool {
    (1..=3).contains(&part.len()) && part.bytes().all(|byte| byte.is_ascii_digit())
}
