//! Whether a name that resolves to a symbol is surely meant as that, and why not.

use std::cell::{OnceCell, RefCell};

use rustc_hash::{FxHashMap, FxHashSet};

use super::{Reason, Source, settings};
use crate::english::{Stance, packages};
use crate::graph::names::{Form, Reference};
use crate::graph::plugins::one_or_many;
use crate::graph::{Certainty, Graph, Noun, SymbolId};
use crate::paths;
use crate::summary::names::{Written, is_compound, is_entry};
use crate::summary::trees::folder_at;
use crate::syntax::{BlockKind, Context, Node, Span};
use crate::workspace::Kind;

/// So many entries of a list show what it holds.
const MOST_ENTRIES: usize = 50;

pub(super) struct Judge<'a> {
    pub graph: &'a Graph<'a>,
    pub source: &'a Source<'a>,
    declared: OnceCell<FxHashSet<usize>>,
    /// Whether each skill is called after something else.
    pub topics: RefCell<FxHashMap<SymbolId, bool>>,
}

impl<'a> Judge<'a> {
    pub fn new(graph: &'a Graph, source: &'a Source) -> Self {
        Self { graph, source, declared: OnceCell::new(), topics: RefCell::default() }
    }

    pub fn doubt(&self, reference: &Reference) -> Option<Reason> {
        if self.is_declared(reference) {
            return None;
        }
        let Some(file) = self.source.file else {
            return self.by_form(reference).filter(|it| !it.is_doubt()).or(Some(Reason::Script));
        };
        let by_form = self.by_form(reference);
        if file.is_record() && by_form != Some(Reason::Word) {
            return Some(Reason::Record);
        }
        if by_form.is_some_and(|reason| !reason.is_doubt()) || reference.form == Form::Key {
            return by_form;
        }
        match file.is_markdown().then(|| self.graph.stance(file, &reference.span)) {
            Some(Stance::Past) => Some(Reason::Past),
            Some(Stance::Foreign) => Some(Reason::Foreign),
            _ if file.kind == Kind::Config && reference.form != Form::Path => {
                Some(Reason::Unproven)
            }
            _ => self.as_topic(file, reference).or(by_form),
        }
    }

    /// Whether a plain word is an entry of a list or a column in which most entries in code name
    /// nothing of the library's.
    fn is_among_others(&self, written: &Written) -> bool {
        let (doc, start) = (self.source.doc, written.span.start);
        if is_compound(doc.slice(&written.span))
            || !self.is_markdown()
            || !is_entry(&doc.text, written)
        {
            return false;
        }
        let markdown = doc.markdown();
        let item = markdown.paragraph_at(start).and_then(|it| it.item);
        let entries: Vec<&Span> = match (markdown.cell_at(start), item) {
            (Some((table, _, column)), _) => table
                .rows
                .iter()
                .take(MOST_ENTRIES)
                .filter_map(|row| row.cells.get(column))
                .collect(),
            (None, Some(item)) => {
                let near = markdown
                    .items
                    .iter()
                    .skip(item.saturating_sub(MOST_ENTRIES))
                    .take(2 * MOST_ENTRIES);
                near.filter(|it| it.list == markdown.items[item].list).map(|it| &it.span).collect()
            }
            _ => Vec::new(),
        };
        let is_ours = |entry: &Span| {
            let opening =
                doc.slice(entry).trim_start_matches(|c: char| c != '`' && !c.is_alphabetic());
            let code = doc.span_of(opening.strip_prefix('`')?.split('`').next()?);
            let names = self.source.names;
            let next = names.get(names.partition_point(|it| it.span.start < code.start));
            Some(next.is_some_and(|it| it.span.start < code.end))
        };
        let (ours, others): (Vec<bool>, Vec<bool>) =
            entries.into_iter().filter_map(is_ours).partition(|it| *it);
        others.len() > ours.len()
    }

    /// Whether a drawn tree shows the plugin's folder here, under the one that holds it.
    fn is_drawn_plugin(&self, reference: &Reference) -> bool {
        let symbol = self.graph.library.symbol(reference.to);
        let is_wanted =
            symbol.kind == Noun::Plugin && symbol.home.contains('/') && self.is_markdown();
        let drawn = is_wanted.then(|| folder_at(self.source.doc, reference.span.start)).flatten();
        drawn.is_some_and(|it| format!("/{}", it.join("/")).ends_with(&format!("/{}", symbol.home)))
    }

    pub(super) fn by_form(&self, reference: &Reference) -> Option<Reason> {
        let (doc, span) = (self.source.doc, &reference.span);
        let (written, kind) =
            (Written::at(&doc.text, span.clone()), self.graph.library.symbol(reference.to).kind);
        let (before, after) = (&doc.text[..span.start], &doc.text[span.end..]);
        let is_marketplace =
            before.strip_suffix('@').is_some_and(|it| it.ends_with(char::is_alphanumeric));
        let is_plain = !is_compound(doc.slice(span)) && reference.certainty == Certainty::Possible;
        let is_open = written.expects.is_none()
            && matches!(reference.form, Form::Bare | Form::Code | Form::Address);
        let is_prefix = after
            .strip_prefix(':')
            .is_some_and(|it| it.starts_with(|c: char| c.is_alphanumeric() || "*<{".contains(c)))
            && !after.starts_with(":**")
            && self.graph.library.plugins.iter().any(|plugin| plugin.name == doc.slice(span));
        match reference.form {
            _ if is_prefix => (kind != Noun::Plugin).then_some(Reason::OtherThing),
            _ if kind == Noun::Plugin
                && !reference.is_ambiguous
                && packages::takes_plugin(before, after) =>
            {
                None
            }
            Form::Path if self.is_drawn_plugin(reference) => None,
            Form::Bare if is_plain && !self.stands_apart(&written) => Some(Reason::Word),
            _ if is_open && self.is_package(reference) => Some(Reason::Package),
            Form::Address if reference.certainty == Certainty::Possible => {
                self.by_address(reference)
            }
            _ if is_marketplace && kind == Noun::Plugin => Some(Reason::OtherThing),
            _ if is_marketplace => Some(Reason::Address),
            _ if reference.is_ambiguous => Some(Reason::Namesake),
            Form::Path
                if reference.certainty == Certainty::Possible || before.ends_with(['.', '@']) =>
            {
                Some(Reason::OtherThing)
            }
            Form::Qualified if reference.certainty == Certainty::Possible => Some(Reason::Foreign),
            Form::Bare
                if after.starts_with("\":")
                    || after.starts_with(": ") && self.is_key(reference) =>
            {
                Some(Reason::Field)
            }
            // A plugin is often called after its repository, which keeps its name.
            _ if kind == Noun::Plugin && written.expects.is_none() => Some(Reason::Unproven),
            Form::Declaration if doc.data_at(span.start).is_some() => Some(Reason::Unproven),
            Form::Code if written.expects.is_none() && self.is_among_others(&written) => {
                Some(Reason::Namesake)
            }
            _ => (reference.certainty == Certainty::Possible).then_some(Reason::Unproven),
        }
    }

    /// Whether a word is set apart as a name would be: in quotes, alone in a cell, or after "see".
    fn stands_apart(&self, written: &Written) -> bool {
        let (doc, span) = (self.source.doc, &written.span);
        let (before, after) = (&doc.text[..span.start], &doc.text[span.end..]);
        let is_last = !after.trim_start_matches(' ').starts_with(char::is_alphanumeric);
        let is_prose = self.is_markdown() && doc.context(span.start) == Context::Prose;
        match is_prose || self.is_markdown() && doc.context(span.start) == Context::Frontmatter {
            true => {
                is_last && written.is_invoked(&doc.text) || doc.block_at(span.start).span == *span
            }
            false => is_last && !before.trim_end_matches(' ').ends_with(char::is_alphanumeric),
        }
    }

    fn is_markdown(&self) -> bool {
        self.source.file.is_some_and(|file| file.is_markdown())
    }

    fn is_package(&self, reference: &Reference) -> bool {
        let (doc, span) = (self.source.doc, &reference.span);
        let code = self.is_markdown().then(|| doc.markdown().code_span_at(span.start)).flatten();
        let from = code
            .filter(|code| *code != span)
            .map_or(doc.line_at(span.start).start, |code| code.start);
        let from = doc.text.ceil_char_boundary(from.max(span.start.saturating_sub(200)));
        let next = doc.text[span.end..].trim_start_matches(['`', '*']).split_whitespace().next();
        packages::is_package(&doc.text[from.min(span.start)..span.start], next.unwrap_or_default())
    }

    /// Whether it opens a line of YAML.
    fn is_key(&self, reference: &Reference) -> bool {
        let (doc, start) = (self.source.doc, reference.span.start);
        let is_yaml = |info: &str| matches!(info.trim(), "yaml" | "yml");
        let block = doc.block_at(start);
        block.kind == BlockKind::Scalar && block.span == reference.span
            || doc.markdown().code_block_at(start).is_some_and(|block| is_yaml(&block.info))
                && doc.text[block.span.start..start].trim().is_empty()
    }

    /// An address is of the skill if it leads to its folder, or installs it, from our own repository.
    fn by_address(&self, reference: &Reference) -> Option<Reason> {
        let (library, doc, span) = (self.graph.library, self.source.doc, &reference.span);
        let (symbol, line) = (library.symbol(reference.to), doc.line_at(span.start));
        let mut links = self.is_markdown().then(|| &doc.markdown().links).into_iter().flatten();
        let link =
            links.find(|link| link.span.end > span.start).filter(|it| it.span.start <= span.start);
        let address = doc.slice(link.map_or(&line, |link| &link.target));
        let place = |site| {
            let path = &library.file(site).path;
            format!("/{}", if symbol.kind == Noun::Skill { paths::parent(path) } else { path })
        };
        let leads_there = symbol.sites.iter().any(|site| address.contains(&place(*site)));
        let is_installed = doc.text[..span.start].ends_with(' ');
        match (leads_there || is_installed, self.graph.is_own_address(address)) {
            _ if symbol.kind == Noun::Plugin && !is_installed => Some(Reason::OtherThing),
            (true, true) => None,
            (false, true) => Some(Reason::Address),
            (true, false) if is_installed && !address.contains('/') => Some(Reason::Address),
            _ => Some(Reason::Foreign),
        }
    }

    /// Whether it stands where the file gives a name as a fact.
    fn is_declared(&self, reference: &Reference) -> bool {
        let (library, doc) = (self.graph.library, self.source.doc);
        let is_plugin = library.symbol(reference.to).kind == Noun::Plugin;
        let own = self.source.file.filter(|file| file.kind != Kind::Bundled);
        if own.and_then(|file| library.symbol_of(file)) == Some(reference.to)
            && doc.field("name").is_some_and(|name| name.span.contains(&reference.span.start))
        {
            return true;
        }
        let is_manifest = super::is_manifest(self.source.path);
        is_plugin == is_manifest
            && self.declared.get_or_init(|| self.declarations()).contains(&reference.span.start)
    }

    fn declarations(&self) -> FxHashSet<usize> {
        let library = self.graph.library;
        if super::is_manifest(self.source.path) {
            let Ok(root) = self.source.doc.json() else { return FxHashSet::default() };
            let plugins = root.get("plugins").map_or(std::slice::from_ref(root), Node::items);
            let needs = plugins
                .iter()
                .filter_map(|plugin| plugin.get("dependencies"))
                .flat_map(one_or_many);
            let names = plugins.iter().chain(needs).map(|node| node.get("name").unwrap_or(node));
            return names.map(|name| name.inner_span().start).collect();
        }
        let Some(file) = self.source.file else { return FxHashSet::default() };
        match library.skill_of(file).filter(|_| file.kind == Kind::Skill) {
            Some(skill) => {
                let places = skill.waits_for.iter().map(|(_, at)| at);
                places.filter(|at| at.file == file.id).map(|at| at.span.start).collect()
            }
            None => {
                settings::names(file).into_iter().map(|setting| setting.name_start(file)).collect()
            }
        }
    }
}
