//! The pages and manifests that list nearly all of a group, and what they leave out.

use rustc_hash::{FxHashMap, FxHashSet};

use super::groups::{Owner, Thing};
use super::names::{Form, Reference};
use super::plugins::{holder, offers};
use super::{Certainty, Graph, Noun, Symbol, SymbolId};
use crate::english::counts::{is_continued, is_selection};
use crate::paths;
use crate::syntax::{BlockKind, Document, Node, Span};
use crate::wording::words;
use crate::workspace::{File, Kind};

/// A list of most of one group.
pub struct Roster {
    pub kind: Noun,
    /// How many the group has.
    pub size: usize,
    /// In order of symbol, each with its first entry.
    pub listed: Vec<(SymbolId, Span)>,
    /// The members that it does not name. Whether one belongs there is the rule's to judge.
    pub omitted: Vec<SymbolId>,
}

/// The first place where a name is an entry, and the kinds that the titles over its entries name.
type Entries<'a> = FxHashMap<&'a str, (Span, Vec<Noun>)>;

impl Graph<'_> {
    pub fn rosters(&self, file: &File) -> Vec<Roster> {
        match file.kind {
            Kind::Document => self.of_page(file),
            Kind::PluginManifest | Kind::Marketplace => self.of_manifest(file),
            _ => Vec::new(),
        }
    }

    fn of_page(&self, file: &File) -> Vec<Roster> {
        let (library, doc, references) = (self.library, &*file.doc, self.names(file));
        let mut entries = Entries::default();
        let mut named: FxHashSet<&str> = FxHashSet::default();
        let mut plugins: FxHashSet<&str> = FxHashSet::default();
        for reference in references {
            let (name, symbol) = (doc.slice(&reference.span), library.symbol(reference.to));
            let is_entry = is_entry(doc, reference);
            if is_entry {
                let (_, titles) =
                    entries.entry(name).or_insert((reference.span.clone(), Vec::new()));
                titles.extend(titled(doc, reference));
                plugins.insert(&symbol.home);
            }
            // A plain word in a sentence is not the name.
            if is_entry || reference.form != Form::Bare || name.contains('-') {
                named.insert(name);
            }
        }
        if entries.len() < 2 {
            return Vec::new();
        }
        // A name that another rule corrects stands for what it will lead to.
        named.extend(self.near_names(file).map(|(_, id)| library.symbol(id).name.as_str()));
        let page = self.groups().around(&file.path);
        let mut owners: Vec<Owner> =
            plugins.into_iter().map(|it| Owner::Folder(it.into())).collect();
        owners.retain(|owner| page == Owner::library() && *owner != page);
        owners.sort_by_key(Owner::title);
        let kinds = [Noun::Skill, Noun::Agent, Noun::Command, Noun::Plugin];
        let wanted = [page].into_iter().chain(owners).enumerate();
        let wanted =
            wanted.flat_map(|(at, owner)| kinds.map(|kind| (owner.clone(), kind, at == 0)));
        let roster = |(owner, kind, is_own): (Owner, Noun, bool)| {
            let group = self.groups().of(&owner, kind.into())?;
            let members = group.members.get(..).filter(|all| all.len() <= entries.len() * 2)?;
            let members = || members.iter().map(|id| (*id, library.symbol(*id)));
            let entry = |symbol: &Symbol| names(symbol).find_map(|name| entries.get(name));
            let listed: Vec<_> = members().filter_map(|(id, it)| Some((id, entry(it)?))).collect();
            type Listed<'a> = (SymbolId, &'a (Span, Vec<Noun>));
            let most = |test: &dyn Fn(&Listed) -> bool| {
                listed.iter().filter(|it| test(it)).count() * 3 >= listed.len() * 2
            };
            let is_titled = most(&|(_, (_, titles))| titles.contains(&kind));
            // Commands are often called as their skills are, and agents as their plugins.
            let is_borrowed = most(&|(id, _)| {
                let namesakes = library.symbols_named(&library.symbol(*id).name).iter();
                namesakes
                    .take(8)
                    .map(|other| library.symbol(*other).kind)
                    .any(|other| other != kind && (kind, other) != (Noun::Skill, Noun::Plugin))
            });
            let (size, all) = (listed.len(), group.members.len());
            let is_nearly_all =
                size >= 4 && size * 5 >= all * 4 && (is_titled || is_own && !is_borrowed)
                    || is_titled
                        && is_own
                        && (size >= 2 && size + 1 == all || size >= 6 && size * 4 >= all * 3);
            let last = listed.iter().map(|(_, (span, _))| span.end).max()?;
            let is_open = is_continued(doc.slice(&doc.line(doc.line_number(last) + 1)));
            let omitted = members().filter(|(_, it)| !names(it).any(|name| named.contains(name)));
            (is_nearly_all && !is_open).then(|| Roster {
                kind,
                size: all,
                listed: listed.iter().map(|(id, (span, _))| (*id, span.clone())).collect(),
                omitted: omitted.map(|(id, _)| id).collect(),
            })
        };
        wanted.filter_map(roster).collect()
    }

    /// The arrays that name most of the things in a folder one by one. What any array of the file
    /// or any other plugin has is not omitted.
    fn of_manifest(&self, file: &File) -> Vec<Roster> {
        let library = self.library;
        let Ok(root) = file.doc.json() else { return Vec::new() };
        let offers = offers(file, &library.listing);
        let offered = offers.iter().filter_map(|it| Some((it.entry, it.folder.as_deref()?)));
        let objects: Vec<(&Node, &str)> = offered.chain([(root, holder(file))]).collect();
        let mut rosters = Vec::new();
        for (kind, key) in
            [(Noun::Skill, "skills"), (Noun::Agent, "agents"), (Noun::Command, "commands")]
        {
            let array = |(object, home): &(&Node, &str)| -> FxHashMap<String, Span> {
                let items = object.get(key).map_or(&[][..], Node::items).iter();
                items
                    .filter_map(|it| Some((paths::join(home, it.text()?)?, it.inner_span())))
                    .collect()
            };
            let arrays: Vec<_> = objects.iter().map(array).collect();
            let mut taken: FxHashSet<&str> =
                arrays.iter().flat_map(|it| it.keys()).map(|it| &**it).collect();
            taken.extend(
                objects.iter().filter(|(it, _)| it.get(key).is_none()).map(|(_, home)| *home),
            );
            for (array, (_, home)) in
                arrays.iter().zip(&objects).filter(|(array, _)| array.len() > 1)
            {
                let group = self.groups().of(&Owner::Folder((*home).into()), Thing::from(kind));
                let Some(group) = group.filter(|it| it.members.len() * 2 <= array.len() * 3) else {
                    continue;
                };
                let mut roster = Roster {
                    kind,
                    size: group.members.len(),
                    listed: Vec::new(),
                    omitted: Vec::new(),
                };
                for &id in &group.members {
                    let path = library.file(library.symbol(id).sites[0]).path.as_str();
                    let ways = || {
                        [path].into_iter().chain(paths::ancestors(path).take_while(|it| it != home))
                    };
                    match ways().take(2).find_map(|it| array.get(it)) {
                        Some(span) => roster.listed.push((id, span.clone())),
                        None if ways().any(|it| taken.contains(it)) => {}
                        None => roster.omitted.push(id),
                    }
                }
                // A manifest that takes nothing from a folder leaves it out on purpose.
                let shelf = |id: SymbolId| {
                    let folder = paths::parent(&library.file(library.symbol(id).sites[0]).path);
                    if kind == Noun::Skill { paths::parent(folder) } else { folder }
                };
                let shelves: FxHashSet<&str> = roster.listed.iter().map(|it| shelf(it.0)).collect();
                roster.omitted.retain(|id| shelves.contains(shelf(*id)));
                rosters.extend((roster.listed.len() > 1).then_some(roster));
            }
        }
        rosters
    }
}

fn names(symbol: &Symbol) -> impl Iterator<Item = &str> {
    std::iter::once(&symbol.name).chain(&symbol.alias).map(String::as_str)
}

/// Whether the name opens an item, a cell, a heading or a branch, or stands in a run of names.
fn is_entry(doc: &Document, reference: &Reference) -> bool {
    let span = &reference.span;
    let is_word = reference.form == Form::Bare && !doc.slice(span).contains('-');
    if reference.form == Form::Path
        && reference.certainty == Certainty::Possible
        && !reference.is_ambiguous
    {
        return false;
    }
    let (markdown, sentence) = (doc.markdown(), doc.sentence_at(span.start));
    let (before, after) = (sentence.before(span), sentence.after(span));
    let earlier = before.iter().filter(|token| token.is_word()).count();
    let is_in_item = markdown.paragraph_at(span.start).is_some_and(|it| it.item.is_some());
    let is_set_off = earlier == 0 && after.first().is_none_or(|next| !next.is_word());
    let is_joint =
        |token: Option<&crate::syntax::Token>| token.is_some_and(|it| it.is_any(&[",", "·", "|"]));
    let is_in_run = is_joint(before.iter().rfind(|it| !it.is("/"))) || is_joint(after.first());
    let is_placed = match sentence.block.kind {
        BlockKind::Paragraph if is_word => is_set_off && is_in_item,
        _ if is_word => is_set_off || is_in_run && earlier * 2 <= before.len() + 2,
        BlockKind::Paragraph => {
            is_in_run
                || is_set_off
                || is_in_item && earlier <= 4 && sentence.span.start == sentence.block.span.start
        }
        BlockKind::Heading | BlockKind::Cell | BlockKind::Line => is_in_run || earlier <= 3,
        BlockKind::Scalar => false,
    };
    let nearest = markdown.headings_over(span.start).filter(|it| it.level > 1).take(2);
    let mut titles =
        nearest.filter(|it| !it.span.contains(&span.start)).map(|it| doc.slice(&it.text));
    is_placed && !titles.any(is_selection)
}

/// The kinds that the column's header, the lead-in or the nearest headings name.
fn titled(doc: &Document, reference: &Reference) -> Vec<Noun> {
    let offset = reference.span.start;
    let headings = doc.markdown().headings_over(offset).filter(|it| it.level > 1).take(2);
    let lead = doc.lead_in(offset).filter(|lead| lead.len() <= 40);
    let titles = doc
        .column_header(offset)
        .cloned()
        .into_iter()
        .chain(lead)
        .chain(headings.map(|it| it.text.clone()));
    let kinds = |title: Span| -> Vec<Noun> {
        words(doc.slice(&title))
            .filter_map(|(_, it)| Noun::of(it).or(Noun::of_plural(it)))
            .collect()
    };
    titles.map(kinds).find(|kinds| !kinds.is_empty()).unwrap_or_default()
}
