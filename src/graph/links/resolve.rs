//! From what is written to a path in the library.

use super::{Base, LinkMention, extension};
use crate::graph::Library;
use crate::paths;
use crate::summary::paths::{Written, decoded};
use crate::wording::{is_any, slug};

/// The folders that the paths in one file may start from.
pub(in crate::graph) struct Bases<'a> {
    library: &'a Library,
    path: &'a str,
    skill: Option<&'a str>,
    plugin: Option<&'a str>,
}

impl<'a> Bases<'a> {
    pub fn of_path(library: &'a Library, path: &'a str) -> Self {
        let skill = library.skill_holding(path).map(|skill| skill.folder.as_str());
        let above_skills = || {
            paths::ancestors(path).find(|folder| paths::name(folder) == "skills").map(paths::parent)
        };
        let plugin = library.plugin_of(path).map(|plugin| plugin.folder.as_str());
        Self { library, path, skill, plugin: plugin.or_else(above_skills) }
    }

    pub fn in_plugin(self, folder: Option<&'a str>) -> Self {
        Self { plugin: folder.or(self.plugin), ..self }
    }

    pub fn resolve(&self, text: &str, written: Written) -> Option<LinkMention> {
        let Written { span, form, in_code_block } = written;
        let whole = &text[span.clone()];
        // The `#` of an entity such as `&#45;` opens no anchor.
        let hash =
            whole.match_indices('#').map(|(at, _)| at).find(|at| !whole[..*at].ends_with('&'));
        let path = whole[..hash.unwrap_or(whole.len())].split('?').next()?;
        let anchor = hash.map(|at| span.start + at + 1..span.end);
        if is_elsewhere(path) || path.is_empty() && (anchor.is_none() || !form.is_link()) {
            return None;
        }
        let candidates = self.candidates(path, form.is_link())?;
        let lead = |(base, folder): (Base, &str)| match base {
            _ if path.is_empty() => Some(self.path.to_owned()),
            Base::Variable(length) => paths::join(folder, &decoded(&path[length..])),
            _ => paths::join(folder, &decoded(path)),
        };
        // Only a link is worth a question to the disk about git-ignored and linked paths.
        let listing = &self.library.listing;
        let is_there = |target: &String| {
            if form.is_link() { listing.exists(target) } else { listing.get(target).is_some() }
        };
        let found = candidates.iter().find_map(|&from| Some((from, lead(from).filter(is_there)?)));
        let exists = found.is_some();
        if !(form.is_link() || exists && path != "/" || looks_like_a_path(path)) {
            return None;
        }
        let ((base, folder), target) = match found {
            Some((from, target)) => (from, Some(target)),
            None => (candidates[0], lead(candidates[0])),
        };
        let (span, folder) = (span.start..span.start + path.len(), folder.to_owned());
        Some(LinkMention { span, anchor, form, in_code_block, base, folder, target, exists })
    }

    /// The bases to try, nearest first. `None` if the path starts from somewhere unknown.
    fn candidates(&self, path: &str, is_link: bool) -> Option<Vec<(Base, &'a str)>> {
        let own = (Base::File, paths::parent(self.path));
        let (first, _) = path.split_once('/').unwrap_or((path, ""));
        if path.starts_with('/') {
            return is_link.then(|| vec![(Base::Variable(1), "")]);
        }
        if first.starts_with(['$', '{']) {
            let base = Base::Variable((first.len() + 1).min(path.len()));
            let folders = self.variable(first).into_iter().flatten().filter(|_| first != path);
            let bases: Vec<_> = folders.map(|folder| (base, folder)).collect();
            return (!bases.is_empty()).then_some(bases);
        }
        if is_link {
            return Some(vec![own]);
        }
        let named = self.library.skills_named(first).next().filter(|_| first != path);
        let siblings = named.map(|skill| paths::parent(&skill.folder));
        let others = [
            (Base::Skill, self.skill),
            (Base::Plugin, self.plugin),
            (Base::Root, Some("")),
            (Base::Siblings, siblings),
        ];
        let others = others.into_iter().filter_map(|(base, folder)| Some((base, folder?)));
        let mut bases: Vec<_> = std::iter::once(own).chain(others).collect();
        bases.dedup_by_key(|(_, folder)| *folder);
        Some(bases)
    }

    /// The folders that a variable may stand for.
    fn variable(&self, written: &str) -> [Option<&'a str>; 2] {
        let name = slug(written).replace('-', "");
        // Without a manifest, each skill may be installed as a plugin of its own.
        let alone = self.skill.filter(|_| self.library.plugin_of(self.path).is_none());
        match name.strip_prefix("claude").unwrap_or(&name) {
            "pluginroot" => [Some(self.plugin.unwrap_or("")), alone],
            // `$BASE_DIR` is a shell's variable, and may stand for anything.
            "basedir" if written.contains('_') => [None, None],
            "basedir" | "skilldir" | "skillroot" | "skillpath" => [self.skill, None],
            _ => [None, None],
        }
    }
}

/// Whether it is an address with a scheme or a host, or starts in a home folder.
fn is_elsewhere(path: &str) -> bool {
    let first = path.split('/').next().unwrap_or_default();
    path.starts_with("//")
        || path.starts_with('~')
        || first.contains(':')
        || first.starts_with("www.")
}

/// Whether a word that leads nowhere was meant as a path, unlike "and/or" or "e.g".
fn looks_like_a_path(path: &str) -> bool {
    let extension = extension(path);
    if path.contains('/') {
        path.starts_with(['.', '$', '{'])
            || path.ends_with('/')
            || extension.is_some()
            || path.starts_with("skills/") && paths::name(path).contains('-')
    } else {
        extension.is_some_and(|extension| is_any(extension, &["md"]))
    }
}
