//! From a path in the library back to text, in the style of what is written.

use super::{Base, LinkMention};
use crate::graph::Library;
use crate::paths;
use crate::syntax::Span;
use crate::wording::bare;
use crate::workspace::File;

impl LinkMention {
    /// The text for `span` that leads to `target`. `text` is the file's.
    pub fn spell(&self, text: &str, target: &str) -> String {
        self.spell_from(text, &self.folder, target)
    }

    /// As [`Self::spell`], for when the base itself moves to `folder`.
    pub fn spell_from(&self, text: &str, folder: &str, target: &str) -> String {
        let written = &text[self.span.clone()];
        let mut path = paths::relative(folder, target);
        let is_bracketed = text[..self.span.start].ends_with(['<', '"', '\'']);
        if written.contains('%') || self.form.is_link() && !is_bracketed {
            for (plain, escaped) in
                [("%", "%25"), (" ", "%20"), ("(", "%28"), (")", "%29"), ("#", "%23")]
            {
                path = path.replace(plain, escaped);
            }
        }
        let prefix = match self.base {
            Base::Variable(length) => &written[..length],
            _ if written.starts_with("./") && !path.starts_with("..") && path != "." => "./",
            _ => "",
        };
        format!("{prefix}{path}{}", if written.ends_with('/') { "/" } else { "" })
    }

    /// As [`Self::spell`], for a dead path, whose base has to be read from its first name.
    pub fn respell(&self, library: &Library, file: &File, target: &str) -> String {
        let text = &file.doc.text;
        let first = file.doc.slice(&self.span).split('/').next().unwrap_or_default();
        if self.is_in_home(&self.path(text)) {
            let relative = Self { base: Base::File, ..self.clone() };
            return relative.spell_from(text, paths::parent(&file.path), target);
        }
        if self.form.is_link() || self.base != Base::File || first.starts_with('.') {
            return self.spell(text, target);
        }
        let holds = |folder: &&str| paths::below(target, folder).is_some();
        let starts_there = |folder: &&str| {
            paths::join(folder, first).is_some_and(|path| library.listing.get(&path).is_some())
        };
        let above = || paths::ancestors(&file.path).filter(holds);
        let own = library.skill_of(file).map(|skill| skill.folder.as_str());
        let holder = library.skill_holding(&format!("{target}/"));
        if let Some(skill) = holder.filter(|skill| first.ends_with(&skill.slug)) {
            return self.spell_from(text, paths::parent(&skill.folder), target);
        }
        let folder = match own.filter(|_| first != "skills" && !target.ends_with("/SKILL.md")) {
            Some(own) => Some(own),
            None => above().find(starts_there).or(above().next()),
        };
        self.spell_from(text, folder.unwrap_or_default(), target)
    }

    /// The link's label, if it repeats the path, as in `[../a.md](../a.md)`, and is not true of `target`.
    pub fn echo(&self, file: &File, target: &str) -> Option<Span> {
        let label =
            bare(file.doc.slice(&file.doc.markdown().link_target_at(self.span.start)?.label));
        (label == file.doc.slice(&self.span) && label.contains('/') && !target.ends_with(label))
            .then(|| file.doc.span_of(label))
    }
}
