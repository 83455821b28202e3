//! Looks a name up from a file outwards: its skill, its plugin, the library.

use super::Certainty::{self, Certain, Likely, Possible};
use super::{Form, Reference, fits};
use crate::english::packages;
use crate::graph::{Library, Noun, SymbolId};
use crate::paths;
use crate::summary::names::{Written, is_compound, is_entry};
use crate::syntax::Document;
use crate::workspace::{File, Kind};

/// Past this many namesakes in other plugins, a name is ambiguous whatever they are.
const MOST_NAMESAKES: usize = 32;

pub(super) struct Scope<'a> {
    library: &'a Library,
    home: &'a str,
}

impl<'a> Scope<'a> {
    pub fn new(library: &'a Library, path: &str) -> Self {
        Self { library, home: library.plugin_of(path).map_or("", |plugin| &plugin.folder) }
    }

    /// The folder of the library's plugin that is called `prefix`.
    pub fn plugin(&self, prefix: &str) -> Option<&'a str> {
        let mut named =
            self.library.symbols_named(prefix).iter().map(|id| self.library.symbol(*id));
        named.find(|symbol| symbol.kind == Noun::Plugin).map(|symbol| symbol.home.as_str())
    }

    /// The nearest symbols of that name, of any kind. After the name of a plugin, only its own.
    pub fn namesakes(&self, doc: &Document, name: &Written) -> Vec<SymbolId> {
        let library = self.library;
        let all = library.symbols_named(doc.slice(&name.span));
        if all.is_empty() {
            return Vec::new();
        }
        let at = |home: &str| {
            let rest = &all[all.partition_point(|id| *library.symbol(*id).home < *home)..];
            &rest[..rest.partition_point(|id| library.symbol(*id).home == home)]
        };
        let plugin = name.prefix.as_ref().and_then(|prefix| self.plugin(doc.slice(prefix)));
        let found = match (plugin, at(plugin.unwrap_or(self.home))) {
            (Some(_), []) => at(""),
            (Some(_), own) => own,
            (None, own) if own.iter().any(|id| fits(name, library.symbol(*id).kind)) => own,
            (None, _) => all,
        };
        found.iter().take(MOST_NAMESAKES).copied().collect()
    }

    pub fn reference(
        &self,
        doc: &Document,
        file: Option<&File>,
        name: &Written,
    ) -> Option<Reference> {
        let library = self.library;
        let kind = |id: &SymbolId| library.symbol(*id).kind;
        let own = file.and_then(|file| library.symbol_of(file));
        let is_own_name = file.is_some_and(|file| file.kind != Kind::Bundled)
            && doc.field("name").is_some_and(|node| node.span.contains(&name.span.start));
        let is_manifest =
            file.is_some_and(|file| matches!(file.kind, Kind::PluginManifest | Kind::Marketplace));
        let mut found = self.namesakes(doc, name);
        let mut prefer = |keep: &dyn Fn(&SymbolId) -> bool| {
            let is_any = found.iter().any(keep);
            found.retain(|id| !is_any || keep(id));
            is_any
        };
        let is_declared = is_own_name && prefer(&|id| Some(*id) == own);
        let is_installed =
            packages::takes_plugin(&doc.text[..name.span.start], &doc.text[name.span.end..])
                && prefer(&|id| kind(id) == Noun::Plugin);
        let is_fitting = prefer(&|id| fits(name, kind(id)));
        prefer(&|id| Some(kind(id)) == name.expects);
        // A plugin is often called after its one skill, and named mostly by its manifests.
        prefer(&|id| (kind(id) == Noun::Plugin) == (is_manifest && name.form != Form::Path));
        let (&to, is_ambiguous) = (found.first()?, found.len() > 1);
        let (certainty, why) = match () {
            () if is_declared => (Certain, "it declares the name"),
            () if is_ambiguous => (Possible, "several things have this name"),
            () if is_installed => (Certain, "a command installs it"),
            () if !is_fitting && name.form == Form::Path => (Possible, "a path to a namesake"),
            () if !is_fitting && !is_compound(doc.slice(&name.span)) => {
                (Possible, "it is called something else")
            }
            () => self.by_form(doc, name, to),
        };
        let (span, prefix) = (name.span.clone(), name.prefix.clone());
        Some(Reference { span, prefix, form: name.form, to, is_ambiguous, certainty, why })
    }

    fn by_form(&self, doc: &Document, name: &Written, to: SymbolId) -> (Certainty, &'static str) {
        let (text, word) = (&doc.text, doc.slice(&name.span));
        if let Some(prefix) = name.prefix.as_ref().map(|prefix| doc.slice(prefix)) {
            let path = &self.library.file(self.library.symbol(to).sites[0]).path;
            let is_folder = paths::name(paths::parent(path)) == prefix;
            let is_declared = || {
                let at = &self.library.symbol(to).at;
                self.library.file(at.file).doc.slice(&at.span).starts_with(&format!("{prefix}:"))
            };
            return match () {
                () if self.plugin(prefix).is_some() => (Certain, "it follows its plugin's name"),
                () if is_folder || is_declared() || Noun::of(prefix).is_some() => {
                    (Certain, "it follows its prefix")
                }
                () if self.library.plugins.is_empty() && is_compound(word) => {
                    (Likely, "it follows a prefix that may be the library's")
                }
                () => (Possible, "it follows the name of another plugin"),
            };
        }
        match name.form {
            Form::Address if text[..name.span.start].ends_with(' ') && name.expects.is_some() => {
                (Certain, "a command installs it")
            }
            Form::Address => (Possible, "it is fetched from an address"),
            Form::Path if name.expects.is_some() => (Certain, "a path leads to it"),
            Form::Path => (Possible, "a path to a namesake"),
            Form::Key => (Certain, "a key or a call takes it"),
            Form::Slash => (Certain, "it is a slash command"),
            _ if name.expects.is_some() => (Certain, "the text says what it is"),
            Form::Bare | Form::Declaration if is_compound(word) => (Likely, "a compound name"),
            _ if is_compound(word) => (Certain, "a compound name, marked up"),
            Form::Label if is_own_label(&text[name.span.end..], word) => {
                (Certain, "it labels its link")
            }
            Form::Code if name.is_invoked(text) || is_entry(text, name) => {
                (Likely, "a word in code that is run or listed")
            }
            _ => (Possible, "it may be an ordinary word"),
        }
    }
}

/// `[review](../review/SKILL.md)`.
fn is_own_label(after: &str, name: &str) -> bool {
    let target = after.split_once("](").and_then(|(_, rest)| rest.split([')', '#']).next());
    let mut parts = target.unwrap_or_default().rsplit('/');
    let last = parts.find(|part| !matches!(*part, "" | "SKILL.md"));
    last.is_some_and(|last| last.strip_suffix(".md").unwrap_or(last) == name)
}
