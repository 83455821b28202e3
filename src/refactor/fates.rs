//! What a migration's mapping makes of each path and name.

use super::{Edit, Fates, Mapping, Reason, Route, Source};
use crate::graph::links::{Base, LinkMention};
use crate::graph::names::{Form, Reference};
use crate::graph::{Certainty, Noun, SymbolId};
use crate::paths;
use crate::workspace::Kind;

impl Fates for Mapping<'_> {
    fn destination(&self, path: &str) -> String {
        self.changes.destination(path)
    }

    fn route(&self, source: &Source, link: &LinkMention) -> Route {
        // A link that is already broken keeps its aim, but a plain path to nothing has no known base.
        if link.span.is_empty()
            || !link.exists && !link.form.is_link()
            || self.is_twin_folder(source, link)
        {
            return Route::Stays;
        }
        if link.target.as_deref().is_some_and(|target| self.is_removed(target)) {
            return Route::Gone;
        }
        // No skill reaches its own folder as `../name`: that is a path in somebody's project.
        let own = || self.library.skill_holding(source.path).map(|skill| &skill.folder);
        let is_sibling =
            source.doc.slice(&link.span).strip_prefix("../").is_some_and(|it| !it.contains('/'));
        if is_sibling
            && !link.form.is_link()
            && link.target.is_some()
            && link.target.as_ref() == own()
        {
            return Route::Stays;
        }
        let target = link.target.as_deref().map(|target| self.target(source, link, target));
        let folder = self.base(source, link);
        match target == link.target && folder == link.folder {
            true => Route::Stays,
            false => Route::Leads { folder, target },
        }
    }

    fn name(&self, source: &Source, reference: &Reference) -> Option<Edit> {
        let (library, doc, span) = (self.library, source.doc, reference.span.clone());
        let old = doc.slice(&span);
        // Of namesakes that fit alike, the one that changes is worth a look.
        let changes = |id: &&SymbolId| {
            self.names.contains_key(&(**id, old))
                || library.skill_index(**id).is_some_and(|it| self.is_gone(it))
        };
        let twin = self.twin_named(source, reference);
        let namesakes =
            if reference.is_ambiguous { library.symbols_named(old) } else { twin.as_slice() };
        let reference = &Reference {
            to: *namesakes.iter().find(changes).unwrap_or(&reference.to),
            ..reference.clone()
        };
        let (skill, symbol) = (reference.skill(library), library.symbol(reference.to));
        if symbol.kind == Noun::Plugin
            && symbol.plugin.is_some_and(|it| self.gone_plugins.contains(&it))
        {
            return Some(Edit::remark(span, Reason::Reword));
        }
        let (new, holder) = match skill.and_then(|skill| self.gone.get(&skill)) {
            Some(None) => return Some(Edit::remark(span, Reason::Reword)),
            Some(&Some(heir)) => {
                if let Some(edit) = self.merged_name(source, reference) {
                    return Some(edit);
                }
                let name = &library.skills[heir].id;
                (self.skill_name(heir, name).unwrap_or(name), Some(heir))
            }
            None => (self.names.get(&(reference.to, old)).map_or(old, String::as_str), skill),
        };
        let old_plugin = symbol.plugin;
        let is_its_plugin = |prefix: &&_| {
            old_plugin.is_some_and(|it| library.plugins[it].name == doc.slice(prefix))
        };
        let plugin =
            holder.map_or(old_plugin, |holder| self.plugin(holder)).map(|it| self.plugin_name(it));
        let edit = match reference
            .prefix
            .as_ref()
            .filter(is_its_plugin)
            .filter(|it| plugin != Some(doc.slice(it)))
        {
            Some(prefix) => {
                let plugin = plugin.map(|plugin| format!("{plugin}:")).unwrap_or_default();
                Edit::sure(prefix.start..span.end, plugin + new)
            }
            None => (new != old).then(|| Edit::sure(span, new))?,
        };
        // What a page about the merged skill says of it is not true of the survivor.
        let is_about_it = holder != skill
            && paths::name(source.path).split('.').next() == Some(old)
            && self.holder(source.path).is_none();
        Some(if twin.is_some() {
            edit.doubted(Reason::Namesake)
        } else if is_about_it && reference.prefix.is_none() {
            edit.doubted(Reason::Unproven)
        } else {
            edit
        })
    }
}

impl Mapping<'_> {
    /// The places that a merge or a move leaves for a person, though they are rewritten.
    pub(super) fn consequences(&self, source: &Source) -> Vec<Edit> {
        let (library, own) = (self.library, self.holder(source.path));
        let survivor = own.map(|own| self.heir(own).unwrap_or(own));
        let is_itself = |name: &&Reference| {
            let named = name
                .skill(library)
                .filter(|named| own.is_some_and(|own| !self.is_same(own, *named)));
            let named = named.map(|named| self.heir(named).unwrap_or(named));
            name.certainty > Certainty::Possible
                && named.zip(survivor).is_some_and(|(a, b)| self.is_same(a, b))
        };
        let home =
            |path: &str| library.plugin_of(path).map(|plugin| self.destination(&plugin.folder));
        let new_home = |path: &str| match self.holder(path).map(|it| self.heir(it).unwrap_or(it)) {
            Some(skill) => {
                self.plugin(skill).map(|it| self.destination(&library.plugins[it].folder))
            }
            None => home(path),
        };
        let parts = |inside: &str| {
            home(source.path) == home(inside) && new_home(source.path) != new_home(inside)
        };
        let is_parted = |name: &&Reference| {
            let symbol = library.symbol(name.to);
            name.certainty > Certainty::Possible
                && name.prefix.is_none()
                && symbol.kind != Noun::Plugin
                && symbol.plugin.is_some()
                && !matches!(name.form, Form::Path | Form::Address | Form::Label)
                && parts(&library.file(symbol.sites[0]).path)
        };
        let leaves = |link: &&LinkMention| {
            let target =
                link.target.as_deref().filter(|target| link.exists && !self.is_removed(target));
            target.is_some_and(|target| parts(&format!("{target}/")))
        };
        let is_loaded =
            source.file.is_some_and(|file| !matches!(file.kind, Kind::Document | Kind::Other))
                && !super::is_manifest(source.path);
        let itself = source
            .names
            .iter()
            .filter(is_itself)
            .map(|it| Edit::remark(it.span.clone(), Reason::Itself));
        let leaving = source.links.iter().filter(|_| is_loaded).filter(leaves);
        let leaving = leaving.map(|link| Edit::remark(link.span.clone(), Reason::LeavesPlugin));
        let homes = source.names.iter().filter_map(|name| self.old_home_beside(source, name));
        let merged = source.names.iter().filter_map(|name| self.merged_remarks(source, name));
        let parted = source
            .names
            .iter()
            .filter(is_parted)
            .map(|it| Edit::remark(it.span.clone(), Reason::Parted));
        merged.chain(itself).chain(leaving).chain(homes).chain(parted).collect()
    }

    /// The name of the plugin that a moved skill leaves, where it stands on one line with the skill's.
    fn old_home_beside(&self, source: &Source, name: &Reference) -> Option<Edit> {
        let (library, doc) = (self.library, source.doc);
        let skill = name
            .skill(library)
            .filter(|skill| self.changes_plugin(*skill) && name.prefix.is_none())?;
        let (old, line) =
            (&library.plugins[library.symbol(name.to).plugin?].name, doc.line_at(name.span.start));
        let from = source.names.partition_point(|other| other.span.start < line.start);
        let mut beside = source.names[from..].iter().take_while(|other| other.span.end <= line.end);
        let home = beside.find(|other| {
            doc.slice(&other.span) == old && other.span != name.span && other.form != Form::Path
        })?;
        let text = self.plugin(skill).map(|plugin| self.plugin_name(plugin).to_owned());
        Some(Edit { text, ..Edit::remark(home.span.clone(), Reason::Unproven) })
    }

    /// The innermost skill that holds `path`.
    pub(super) fn holder(&self, path: &str) -> Option<usize> {
        self.library.file(self.library.skill_holding(path)?.file).skill
    }

    fn plugin_name(&self, plugin: usize) -> &str {
        let (library, name) = (self.library, self.library.plugins[plugin].name.as_str());
        let mut named = library.symbols_named(name).iter();
        let id = named.find(|id| {
            library.symbol(**id).kind == Noun::Plugin && library.symbol(**id).plugin == Some(plugin)
        });
        id.and_then(|id| self.names.get(&(*id, name))).map_or(name, String::as_str)
    }

    /// From outside, a merged skill as a whole is now its survivor.
    fn target(&self, source: &Source, link: &LinkMention, target: &str) -> String {
        let skills = &self.library.skills;
        let whole = self.gone.iter().find_map(|(old, heir)| {
            let (rest, heir) = (paths::below(target, &skills[*old].folder)?, &skills[(*heir)?]);
            let is_outside = [&skills[*old], heir]
                .iter()
                .all(|it| paths::below(source.path, &it.folder).is_none());
            (matches!(rest, "" | "SKILL.md") && link.anchor.is_none() && is_outside)
                .then(|| paths::join(&heir.folder, rest))?
        });
        self.destination(whole.as_deref().unwrap_or(target))
    }

    /// The folder that the base of `link` stands for afterwards.
    fn base(&self, source: &Source, link: &LinkMention) -> String {
        let (library, written) = (self.library, source.doc.slice(&link.span));
        let own = self.reshapes().then(|| self.holder(source.path)).flatten();
        let heir = own.and_then(|own| self.heir(own));
        // A plain path is read from the folder of the skill that is running.
        let is_from_skill = own.is_some_and(|own| library.skills[own].folder == link.folder)
            && !link.form.is_link()
            && written.contains('/')
            && !written.starts_with("../");
        let is_from_plugin =
            library.plugin_of(source.path).is_some_and(|plugin| plugin.folder == link.folder)
                && (matches!(link.base, Base::Variable(2..))
                    || link.base == Base::Plugin && !link.folder.is_empty());
        match (link.base, heir.or(own)) {
            (_, Some(skill)) if is_from_skill => self.destination(&library.skills[skill].folder),
            (_, Some(skill)) if is_from_plugin => self.destination(
                self.plugin(skill).map_or("", |plugin| &library.plugins[plugin].folder),
            ),
            (Base::File, _) => paths::parent(&source.new_path).to_owned(),
            (Base::Siblings, _) => {
                let named =
                    paths::join(&link.folder, written.split('/').next().unwrap_or_default());
                let named = named.unwrap_or_default();
                let heir = self.holder(&format!("{named}/")).and_then(|skill| self.heir(skill));
                let folder =
                    self.destination(heir.map_or(&named, |heir| &library.skills[heir].folder));
                paths::parent(&folder).to_owned()
            }
            _ => self.destination(&link.folder),
        }
    }
}
