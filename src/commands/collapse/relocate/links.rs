//! Where links and paths lead after the move.

use super::{Cargo, Edit, Layout, Place, Relocation};
use crate::graph::Skill;
use crate::graph::links::{Base, LinkMention};
use crate::paths;
use crate::workspace::{Entry, File, Kind};

/// The folders in which a client would load whatever we put there.
const LOADED_FOLDERS: &[&str] =
    &["", "skills", "commands", "agents", "hooks", "bin", ".claude-plugin"];

enum Fate {
    /// It is a skill's folder or SKILL.md, which is written anyway.
    Skill {
        path: String,
        merged: bool,
    },
    Copied(Place),
    LeftBehind,
}

impl Relocation<'_> {
    pub(super) fn link_edits(&self, file: &File, to: &Place) -> Vec<Edit> {
        let links = self.graph.links(file).iter().filter(|link| link.exists);
        links.flat_map(|link| self.follow(file, link, to)).collect()
    }

    fn follow(&self, file: &File, link: &LinkMention, to: &Place) -> Vec<Edit> {
        let Some(target) = link.target.as_deref() else { return Vec::new() };
        let holder = |path: &str| self.graph.library.skill_holding(&format!("{path}/"));
        // A skill's own linked folder becomes a copy. Any other link is only a way to its target.
        let real = self.shelf.resolve(target).ok().filter(|_| holder(target).is_none());
        let target = real.as_deref().unwrap_or(target);
        let owner = holder(target);
        // A plain `README.md` or `src/` is far more often in the reader's project than in ours.
        let is_ours = link.form.is_link()
            || matches!(link.base, Base::Variable(_))
            || file.doc.slice(&link.span).starts_with("../")
            || owner.is_some() && file.doc.slice(&link.span) != "SKILL.md";
        if !is_ours {
            return Vec::new();
        }
        let respell = |path: &str| Edit::new(link.span.clone(), self.spell(file, link, to, path));
        match self.fate(file, target, owner, to) {
            Fate::Skill { path, merged: true } if path == to.path && link.form.is_link() => {
                unlink(file, link)
            }
            _ if link.span.is_empty() => Vec::new(),
            Fate::Skill { path, merged } => {
                let mut edit = respell(&path);
                let lost_anchor = link.anchor.as_ref().filter(|_| merged);
                edit.span.end = lost_anchor.map_or(edit.span.end, |anchor| anchor.end);
                vec![edit]
            }
            Fate::Copied(place) => {
                let edit = respell(&place.path);
                vec![Edit { brings: Some(Cargo { from: target.to_owned(), to: place }), ..edit }]
            }
            Fate::LeftBehind => {
                let is_ignored = self.graph.library.listing.is_ignored(target);
                let why = if is_ignored { "git ignores it" } else { "it stays behind" };
                let (path, line) = (&file.path, file.doc.line_number(link.span.start));
                let note =
                    Some(format!("{path}:{line}: dropped the link to {target}, since {why}."));
                unlink(file, link).into_iter().map(|it| Edit { note: note.clone(), ..it }).collect()
            }
        }
    }

    fn fate(&self, file: &File, target: &str, owner: Option<&Skill>, to: &Place) -> Fate {
        let library = self.graph.library;
        let within = owner.and_then(|skill| Some((skill, paths::below(target, &skill.folder)?)));
        let joined = |folder: &str, rest| paths::join(folder, rest).unwrap_or_default();
        match within.map(|(skill, rest)| (skill, self.home(skill), rest)) {
            Some((_, Some(home), rest @ ("" | "SKILL.md"))) => {
                return Fate::Skill { path: joined(&home.folder, rest), merged: home.is_merged() };
            }
            Some((_, None, "" | "SKILL.md")) => return Fate::LeftBehind,
            _ if !self.can_bring(target) => return Fate::LeftBehind,
            Some((skill, Some(home), rest)) => {
                let own = if home.is_merged() { skill.id.as_str() } else { "" };
                let path = joined(&joined(&home.folder, own), rest);
                return Fate::Copied(Place { home: home.folder.clone(), path });
            }
            _ => {}
        }
        // The documents about a library lead on to all of it, so the trail stops at the first.
        let holds_skills = library.listing.get(target) == Some(Entry::Folder)
            && self.shelf.at(target).any(|path| paths::name(path) == "SKILL.md");
        if file.kind == Kind::Document || holds_skills {
            return Fate::LeftBehind;
        }
        let plugin = library.plugin_of(target).map_or("", |plugin| &plugin.folder);
        let rest = paths::below(target, plugin).unwrap_or(target);
        let top = rest.split_once('/').map_or("", |(top, _)| top);
        let path = match self.layout {
            Layout::Skills => format!("{}/shared/{}", to.home, rest.trim_start_matches("shared/")),
            Layout::Plugin(_) if LOADED_FOLDERS.contains(&top) => format!("shared/{rest}"),
            Layout::Plugin(_) => rest.to_owned(),
        };
        Fate::Copied(Place { home: to.home.clone(), path })
    }

    fn spell(&self, file: &File, link: &LinkMention, to: &Place, target: &str) -> String {
        let own = self.graph.library.skill_of(file).map(|skill| skill.folder.as_str());
        let folder = match (link.base, self.layout) {
            (Base::File, _) => paths::parent(&to.path),
            _ if own == Some(&link.folder) => &to.home,
            (Base::Siblings, Layout::Plugin(_)) => paths::parent(&to.home),
            (_, Layout::Plugin(_)) => "",
            // A folder of skills has no plugin root, so the path must start from the skill.
            (Base::Variable(_), Layout::Skills) => {
                return format!("${{CLAUDE_SKILL_DIR}}/{}", paths::relative(&to.home, target));
            }
            (_, Layout::Skills) => &to.home,
        };
        link.spell_from(&file.doc.text, folder, target)
    }
}

/// Leaves only the label of an inline link.
fn unlink(file: &File, mention: &LinkMention) -> Vec<Edit> {
    let link = file.doc.markdown().link_target_at(mention.span.start);
    let inline = link.filter(|link| file.doc.slice(&link.span).ends_with(')'));
    let marks =
        inline.map(|link| [link.span.start..link.label.start, link.label.end..link.span.end]);
    marks.into_iter().flatten().map(|span| Edit::new(span, "")).collect()
}
