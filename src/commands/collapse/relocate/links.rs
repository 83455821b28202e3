//! Where links and paths lead after the move.

use super::{Cargo, Home, Place, Relocation, Sequel, within};
use crate::graph::Skill;
use crate::graph::links::{Base, LinkMention};
use crate::paths;
use crate::refactor::{Edit, Route};
use crate::workspace::{File, Kind};

/// The folders in which a client would load whatever we put there.
const LOADED_FOLDERS: &[&str] = &["", "skills", "commands", "agents", ".claude-plugin"];

enum Fate {
    /// It is written anyway, at this path.
    At(String),
    Copied(Place),
    LeftBehind,
}

impl Relocation<'_> {
    pub(super) fn route(
        &self,
        file: &File,
        link: &LinkMention,
        to: &Place,
    ) -> (Route, Option<Sequel>) {
        let Some(target) = link.target.as_deref().filter(|_| link.exists) else {
            return (Route::Stays, None);
        };
        let holder = |path: &str| self.graph.library.skill_holding(&format!("{path}/"));
        // A skill's own linked folder becomes a copy. Any other link is only a way to its target.
        let real = self.layout.shelf.resolve(target).ok().filter(|real| {
            let is_merged = holder(real).and_then(|it| self.home(it)).is_some_and(Home::is_merged);
            is_merged || holder(target).is_none() && !self.layout.ships(target)
        });
        let target = real.as_deref().unwrap_or(target);
        let (owner, written) = (holder(target), file.doc.slice(&link.span));
        // A plain `README.md` or `src/` is far more often in the reader's project than in ours.
        let is_ours = link.form.is_link()
            || matches!(link.base, Base::Variable(_))
            || written.starts_with("../")
            || owner.is_some() && written != "SKILL.md";
        if !is_ours {
            return (Route::Stays, None);
        }
        let leads = |path| Route::Leads { folder: self.base(file, link, to), target: Some(path) };
        match self.fate(file, link, target, owner, to) {
            Fate::At(path) => (leads(path), None),
            Fate::Copied(place) => {
                let route = leads(place.path.clone());
                (route, Some(Sequel::Brings(Cargo { from: target.to_owned(), to: place })))
            }
            Fate::LeftBehind => {
                let is_ignored = self.graph.library.listing.is_ignored(target);
                let why = if is_ignored { "git ignores it" } else { "it stays behind" };
                let (path, line) = (&file.path, file.doc.line_number(link.span.start));
                let note = format!("{path}:{line}: dropped the link to {target}, since {why}.");
                (Route::Gone, link.form.is_link().then_some(Sequel::Note(note)))
            }
        }
    }

    /// A path for a link that had none, as `#steps` has, or that started from the top of the sources.
    pub(super) fn rootless(&self, file: &File, link: &LinkMention, to: &Place) -> Option<Edit> {
        let is_rootless = link.span.is_empty() || file.doc.slice(&link.span).starts_with('/');
        let Route::Leads { target: Some(target), .. } =
            is_rootless.then(|| self.route(file, link, to).0)?
        else {
            return None;
        };
        let path = paths::relative(paths::parent(&to.path), &target).replace(' ', "%20");
        (target != to.path || !link.span.is_empty()).then(|| Edit::sure(link.span.clone(), path))
    }

    fn fate(
        &self,
        file: &File,
        link: &LinkMention,
        target: &str,
        owner: Option<&Skill>,
        to: &Place,
    ) -> Fate {
        let layout = self.layout;
        let inside = owner.and_then(|it| Some((self.home(it), paths::below(target, &it.folder)?)));
        match inside {
            Some((Some(home @ Home { merged: Some(merged), .. }), "SKILL.md")) => {
                let wants_text =
                    home.folder == to.home || link.anchor.is_some() || !link.form.is_link();
                return Fate::At(if wants_text {
                    merged.page.clone()
                } else {
                    home.skill_file().path
                });
            }
            Some((Some(home), rest @ ("" | "SKILL.md"))) => {
                return Fate::At(within(home.own_folder(), rest));
            }
            Some((None, "" | "SKILL.md")) => return Fate::LeftBehind,
            _ if !layout.shelf.reaches(target) => return Fate::LeftBehind,
            Some((Some(home), rest)) => {
                return Fate::Copied(home.at(&within(home.own_folder(), rest)));
            }
            _ => {}
        }
        let has_moved = layout.unit_of(&file.path).is_none_or(|(unit, _)| unit.to != to.plugin);
        let unit = layout.unit_of(target).filter(|(unit, _)| unit.to == to.plugin || !has_moved);
        let is_manifest = target.ends_with(".claude-plugin/marketplace.json");
        match unit {
            _ if is_manifest => Fate::At(".claude-plugin/marketplace.json".into()),
            Some((unit, rest)) if layout.ships(target) && self.holds_skills(target) => {
                Fate::At(within(&unit.to, rest))
            }
            _ if self.holds_skills(target) => Fate::LeftBehind,
            Some((unit, rest)) => Fate::Copied(Place::in_plugin(&unit.to, within(&unit.to, rest))),
            // The documents about a library lead on to all of it, so the trail stops at the first.
            None if file.kind == Kind::Document && !layout.ships(&file.path) => Fate::LeftBehind,
            None => {
                let rest = layout.unit_of(target).map_or(target, |(_, rest)| rest);
                let top = rest.split_once('/').map_or("", |(top, _)| top);
                let is_rooted = is_plugin_root(file, link);
                if to.is_collapsed && !is_rooted {
                    let rest = rest.trim_start_matches("shared/");
                    return Fate::Copied(to.with(format!("{}/shared/{rest}", to.home)));
                }
                let is_guest = layout.ships(&file.path) || LOADED_FOLDERS.contains(&top);
                let folder = if is_guest { "shared/" } else { "" };
                Fate::Copied(Place::in_plugin(&to.plugin, format!("{}/{folder}{rest}", to.plugin)))
            }
        }
    }

    /// The folder that the base of `link` stands for afterwards.
    fn base(&self, file: &File, link: &LinkMention, to: &Place) -> String {
        let library = self.graph.library;
        let home = |skill: Option<&Skill>| self.home(skill?);
        let named = || library.skill_holding(&format!("{}/", link.target.as_ref()?));
        match link.base {
            Base::File => paths::parent(&to.path).into(),
            Base::Variable(_) if is_plugin_root(file, link) => to.plugin.clone(),
            Base::Variable(_) => to.home.clone(),
            Base::Skill => home(library.skill_of(file)).map_or(&*to.home, Home::own_folder).into(),
            Base::Siblings => paths::parent(home(named()).map_or(&to.home, |it| &it.folder)).into(),
            Base::Plugin | Base::Root => match self.layout.place(&link.folder) {
                Some(root) => root,
                // Several plugins keep the places that they had.
                None if !self.layout.is_single => link.folder.clone(),
                None => to.plugin.clone(),
            },
        }
    }
}

fn is_plugin_root(file: &File, link: &LinkMention) -> bool {
    let Base::Variable(length) = link.base else { return false };
    file.doc.slice(&link.span)[..length].to_lowercase().contains("plugin")
}
