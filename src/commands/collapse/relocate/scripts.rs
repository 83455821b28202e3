//! Keeps a script, or the settings that call it, working in its new place.

use std::sync::Arc;

use aho_corasick::{AhoCorasick, MatchKind};

use super::{Place, Relocation, within};
use crate::change::splice;
use crate::error::{Error, Result};
use crate::paths;
use crate::wording::{is_any, pattern};
use crate::workspace::bundle::{Content, Piece};

const SCRIPTS: &[&str] = &["py", "sh", "bash", "js", "mjs", "cjs", "ts", "rb", "ps1", "cmd"];
const SETTINGS: &[&str] = &["json", "yaml", "yml", "toml"];
/// A larger file is data.
const MAX_SCRIPT: u64 = 1 << 20;

pattern!(
    /// A path that climbs out of a folder, or starts from the plugin's root.
    NEED = r#"(?-u)(?:((?:\.\./)+)|PLUGIN_ROOT\}?(?:\\?")?/)([\w@-][\w@./-]*)"#
);

/// The old paths of the merged skills, from their plugin's root, and the new.
pub(super) struct Mover {
    old: Option<AhoCorasick>,
    /// Each with its plugin.
    new: Vec<(String, String)>,
}

pub(super) fn is_script(path: &str) -> bool {
    has_extension(path, SCRIPTS)
}

impl Mover {
    pub fn new(relocation: &Relocation) -> Self {
        let (mut old, mut new) = (Vec::new(), Vec::new());
        for (folder, home) in &relocation.homes {
            let from = relocation.layout.unit_of(folder).map_or(*folder, |(_, rest)| rest);
            // A lone name may be anything.
            let Some(merged) = home.merged.as_ref().filter(|_| from.contains('/')) else {
                continue;
            };
            for (from, to) in
                [(within(from, "SKILL.md"), &merged.page), (from.into(), &merged.folder)]
            {
                old.push(from);
                new.push((home.plugin.clone(), paths::relative(&home.plugin, to)));
            }
        }
        let finder = AhoCorasick::builder().match_kind(MatchKind::LeftmostLongest).build(&old);
        Self { old: finder.ok().filter(|_| !old.is_empty()), new }
    }

    fn moved(&self, text: &str, plugin: &str) -> String {
        let is_name = |c: char| c.is_alphanumeric() || "-_".contains(c);
        let found = self.old.iter().flat_map(|old| old.find_iter(text)).filter(|found| {
            !text[..found.start()].ends_with(is_name)
                && !text[found.end()..].starts_with(is_name)
                && self.new[found.pattern()].0 == plugin
        });
        splice(text, found.map(|found| (found.range(), &*self.new[found.pattern()].1)))
    }
}

impl Relocation<'_> {
    /// Puts what `piece` reaches for where it will look, and points it at the merged skills' files.
    pub(super) fn settle_script(
        &mut self,
        mover: &Mover,
        from: &str,
        to: &Place,
        piece: &mut Piece,
    ) -> Result<()> {
        let is_text =
            is_script(from) || has_extension(from, SETTINGS) || !paths::name(from).contains('.');
        if !is_text
            || piece.size() > MAX_SCRIPT
            || paths::name(paths::parent(from)) == ".claude-plugin"
        {
            return Ok(());
        }
        let mut bytes = Vec::new();
        let source = self.graph.library.root.join(from);
        piece.write(&mut bytes).map_err(|error| Error::io("read", &source, error))?;
        let Ok(text) = String::from_utf8(bytes) else { return Ok(()) };
        let root = self.layout.unit_of(from).and_then(|(unit, _)| unit.from.clone());
        for found in NEED.captures_iter(&text) {
            let (old, new) = match found.get(1) {
                Some(_) => (paths::parent(from), paths::parent(&to.path)),
                None => (root.as_deref().unwrap_or_default(), &*to.plugin),
            };
            let path = [found.get(1).map_or("", |it| it.as_str()), found[2].trim_end_matches('.')]
                .concat();
            if let (Some(old), Some(new)) = (paths::join(old, &path), paths::join(new, &path)) {
                self.bring_need(&old, &new, to);
            }
        }
        let moved = mover.moved(&text, &to.plugin);
        if moved != text {
            self.notes.insert(format!("Pointed {from} at the new place of a merged skill."));
            let size = moved.len() as u64;
            piece.content = match piece.content {
                Content::Held(_) => Content::Held(moved.into()),
                _ => Content::Streamed(Arc::new(move |out| out.write_all(moved.as_bytes())), size),
            };
        }
        Ok(())
    }

    fn bring_need(&mut self, old: &str, new: &str, reader: &Place) {
        let owner = self.graph.library.skill_holding(old).and_then(|skill| self.home(skill));
        let is_pointed_at = owner.is_some_and(|home| home.is_merged()) && !reader.is_collapsed;
        if paths::below(new, &reader.plugin).is_none()
            || paths::name(old) == "SKILL.md"
            || is_pointed_at
            || self.holds_skills(old)
        {
            return;
        }
        let place = match paths::below(new, &reader.home).filter(|_| !reader.home.is_empty()) {
            Some(_) => reader.with(new.to_owned()),
            None => Place::in_plugin(&reader.plugin, new.to_owned()),
        };
        self.bring_with_neighbours(old, &place);
    }
}

fn has_extension(path: &str, extensions: &[&str]) -> bool {
    paths::name(path).rsplit_once('.').is_some_and(|(_, it)| is_any(it, extensions))
}
