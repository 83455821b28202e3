//! What a package holds beside the collapsed skills, and what it leaves out.

use std::collections::{BTreeMap, BTreeSet};

use super::{Cargo, Place, Relocation, within};
use crate::client::Client;
use crate::error::{Error, Result};
use crate::paths;
use crate::wording::list;
use crate::workspace::{CONFIG_FILE, Kind};

const LEGAL_FILES: &[&str] = &["LICENSE", "LICENCE", "COPYING", "NOTICE"];

impl Relocation<'_> {
    /// Takes along every plugin as it is, and the skills, commands, agents and hooks outside them.
    pub fn bring_everything(&mut self) -> Result<()> {
        let (library, layout) = (self.graph.library, self.layout);
        let mut settled = BTreeMap::new();
        for skill in &library.skills {
            let Some(home) = self.home(skill).filter(|home| !home.is_merged()).cloned() else {
                continue;
            };
            let first = *settled.entry(home.folder.clone()).or_insert(skill);
            if first.file == skill.file {
                self.bring_skill(skill, &home);
            } else if library.file(first.file).doc.text != library.file(skill.file).doc.text {
                let (first, second) = (&first.folder, &skill.folder);
                return Err(Error::new(format!(
                    "{first} and {second} would be one skill in the plugin"
                ))
                .help("Rename one, or name it under `exclude` in caf-lint.toml."));
            }
        }
        for path in layout.shelf.at("").filter(|path| layout.ships(path)) {
            let Some((unit, rest)) = layout.unit_of(path) else { continue };
            // A plugin that was one skill keeps its manifest, hooks and agents when that is merged.
            let is_plugins = library.skill_holding(path).is_none_or(|skill| {
                unit.from.as_ref().is_some_and(|from| paths::below(from, &skill.folder).is_some())
                    && rest != "SKILL.md"
            });
            if is_plugins {
                self.add(path, Place::in_plugin(&unit.to, within(&unit.to, rest)));
            }
        }
        self.bring_loose();
        self.bring_legal_files();
        Ok(())
    }

    /// Names what is not in the package. To be called once all is brought.
    pub fn note_the_rest(&mut self) {
        let shelf = &self.layout.shelf;
        let linked = self.taken.iter().flat_map(|path| shelf.at(path));
        let taken: BTreeSet<&str> = self.taken.iter().map(String::as_str).chain(linked).collect();
        let entered: BTreeSet<&str> = taken.iter().flat_map(|it| paths::ancestors(it)).collect();
        let outermost = |path: &str| {
            let folders = paths::ancestors(path).take_while(|folder| !entered.contains(folder));
            folders.last().map_or(path.to_owned(), |folder| format!("{folder}/"))
        };
        let library = self.graph.library;
        let is_rewritten =
            |path: &str| library.file_at(path).is_some_and(|it| it.kind == Kind::Marketplace);
        let rest = shelf.at("").filter(|path| !taken.contains(path) && !is_rewritten(path));
        let withheld = shelf.withheld.iter().filter(|path| {
            entered.contains(paths::parent(path))
                && !library.root.join(path).join(CONFIG_FILE).exists()
        });
        let groups: [(BTreeSet<String>, &str); 3] = [
            (rest.map(outermost).collect(), "no part of a plugin"),
            (shelf.excluded.iter().map(|path| outermost(path)).collect(), "excluded"),
            (withheld.cloned().collect(), "ignored by git, or installed"),
        ];
        let notes = groups.iter().filter(|(paths, _)| !paths.is_empty());
        self.notes.extend(notes.map(|(paths, why)| format!("Left out as {why}: {}", list(paths))));
    }

    fn bring_loose(&mut self) {
        let (library, plugin) = (self.graph.library, &self.layout.loose().to);
        for file in &library.files {
            let top = match file.kind {
                Kind::Command => "commands",
                Kind::Agent => "agents",
                Kind::Hooks if file.path == "hooks/hooks.json" => "hooks",
                _ => continue,
            };
            let rest = file.path.rsplit_once(&format!("{top}/")).map_or("", |(_, rest)| rest);
            if file.client == Client::Claude && self.layout.adopts(&file.path) {
                self.bring(&file.path, &Place::in_plugin(plugin, format!("{plugin}/{top}/{rest}")));
            }
        }
    }

    /// A plugin is installed without the repository around it.
    fn bring_legal_files(&mut self) {
        let is_legal = |path: &&str| {
            let name = path.to_uppercase();
            !name.contains('/') && LEGAL_FILES.iter().any(|stem| name.starts_with(stem))
        };
        let legal: Vec<&str> = self.layout.shelf.at("").filter(is_legal).collect();
        let homes = self.homes.values().map(|home| home.plugin.clone());
        let places = self.pending.values().map(|cargo| cargo.to.plugin.clone());
        for plugin in homes.chain(places).collect::<BTreeSet<_>>() {
            for name in &legal {
                self.add(name, Place::in_plugin(&plugin, within(&plugin, name)));
            }
        }
    }

    fn add(&mut self, from: &str, to: Place) {
        self.pending.entry(to.path.clone()).or_insert(Cargo { from: from.to_owned(), to });
    }
}
