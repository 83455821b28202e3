//! A list of nearly all the skills, agents, commands or plugins that omits one.

use std::cell::LazyCell;

use rustc_hash::FxHashSet;

use super::{Check, Finding, Rule, Severity, rule};
use crate::english::counts::is_index_name;
use crate::english::{Page, Stance, is_sample_name};
use crate::generated::catalog;
use crate::graph::lists::Roster;
use crate::graph::{Graph, Library, Noun, Symbol, SymbolId};
use crate::paths;
use crate::workspace::File;

pub const RULE: Rule = rule!("unlisted-skill", Severity::Warning, Check::File(check));

fn check(graph: &Graph, file: &File, findings: &mut Vec<Finding>) {
    if file.page() != Page::Current {
        return;
    }
    let (library, rosters) = (graph.library, graph.rosters(file));
    if rosters.is_empty() || catalog::regions(&file.doc).is_ok_and(|it| !it.is_empty()) {
        return;
    }
    let text = LazyCell::new(|| file.doc.text.to_lowercase());
    let mut reported: FxHashSet<&str> = FxHashSet::default();
    for roster in &rosters {
        let company = Company::of(graph, roster);
        for &id in &roster.omitted {
            let symbol = library.symbol(id);
            let is_blank = is_sample_name(paths::name(&symbol.home));
            let is_excused = library.is_retired(symbol)
                || is_blank
                // An entry without a folder is invalid-manifest's to report.
                || !library.listing.exists(&symbol.home)
                || symbol.kind == Noun::Agent
                    && library.file(symbol.sites[0]).doc.field("description").is_none()
                || !company.admits(graph, id)
                || file.is_markdown()
                    && (!library.is_user_facing(symbol)
                        || company.is_covered(library, symbol, &text));
            if is_excused || !reported.insert(&symbol.name) {
                continue;
            }
            // Its neighbour in the library shows best where it belongs.
            let (_, at) = &roster.listed
                [roster.listed.partition_point(|(other, _)| *other < id).saturating_sub(1)];
            let (kind, listed) = (roster.kind.word(), roster.listed.len());
            let message = format!(
                "`{}` is missing from a {} that lists {listed} of {} {kind}s",
                symbol.name,
                if file.is_markdown() { "document" } else { "manifest" },
                roster.size,
            );
            let is_asserted = matches!(graph.stance(file, at), Stance::Asserted | Stance::Optional);
            let severity = if is_asserted && is_index(graph, file) {
                Severity::Warning
            } else {
                Severity::Info
            };
            let finding = Finding::new(severity, file.at(at.clone()), message);
            findings.push(
                finding
                    .evidence(symbol.at.clone(), format!("the {kind}"))
                    .help("Add it to the list."),
            );
        }
    }
}

/// Whether a page is there to list the library. One with a subject of its own lists what suits that.
fn is_index(graph: &Graph, file: &File) -> bool {
    let is_named = is_index_name(crate::client::stem(paths::name(&file.path)));
    !graph.groups().is_shelved(&file.path) && (is_named || !file.is_markdown())
}

/// What the listed ones have in common, by which one of another sort is told.
struct Company<'a> {
    shelves: FxHashSet<&'a str>,
    homes: FxHashSet<&'a str>,
    is_sequence: bool,
}

impl<'a> Company<'a> {
    fn of(graph: &Graph<'a>, roster: &Roster) -> Self {
        let listed = || roster.listed.iter().map(|(id, _)| graph.library.symbol(*id));
        Self {
            shelves: listed().map(|symbol| shelf(graph.library, symbol)).collect(),
            homes: listed().map(|symbol| symbol.home.as_str()).collect(),
            is_sequence: roster.listed.iter().all(|(id, _)| is_in_sequence(graph, *id)),
        }
    }

    /// A list of the numbered skills alone shows the sequence, to which the others do not belong.
    fn admits(&self, graph: &Graph, id: SymbolId) -> bool {
        let symbol = graph.library.symbol(id);
        let is_of_new_plugin = symbol.kind != Noun::Plugin && !self.homes.contains(&*symbol.home);
        (is_of_new_plugin && symbol.plugin.is_some()
            || self.shelves.contains(shelf(graph.library, symbol)))
            && (!self.is_sequence || is_in_sequence(graph, id))
    }

    /// Whether `text`, in lower case, has it by its title, by a pattern such as `review-*`, or through
    /// a plugin of which it lists nothing.
    fn is_covered(&self, library: &Library, symbol: &Symbol, text: &str) -> bool {
        let skill =
            library.skill_of(library.file(symbol.sites[0])).filter(|_| symbol.kind == Noun::Skill);
        let name = skill.map_or(&symbol.name, |skill| &skill.slug).to_lowercase();
        let plugin = symbol.plugin.filter(|_| {
            symbol.kind != Noun::Plugin
                && !symbol.home.is_empty()
                && !self.homes.contains(&*symbol.home)
        });
        let folder = (symbol.kind == Noun::Plugin)
            .then(|| format!("/{}", paths::name(&symbol.home).to_lowercase()));
        let is_linked =
            |folder: String| [")", "/"].iter().any(|end| text.contains(&(folder.clone() + end)));
        let is_marked =
            |at: usize| text[..at].trim_end_matches(' ').ends_with(['|', '*', '[', '#', '-', '`']);
        let title = name.replace(['-', '_'], " ");
        occurrences(text, &title).any(|at| title.contains(' ') || is_marked(at))
            || name.match_indices('-').any(|(at, _)| text.contains(&format!("`{}*", &name[..=at])))
            || folder.is_some_and(is_linked)
            || plugin
                .is_some_and(|it| occurrences(text, &library.plugins[it].name).next().is_some())
    }
}

/// The folder that holds it and its like, from its plugin's top.
fn shelf<'a>(library: &'a Library, symbol: &'a Symbol) -> &'a str {
    let folder = paths::parent(&library.file(symbol.sites[0]).path);
    match symbol.kind {
        Noun::Plugin => paths::parent(&symbol.home),
        Noun::Skill => {
            let above = paths::below(paths::parent(folder), &symbol.home).unwrap_or_default();
            // `x/skills/x` is laid out as a plugin, though no manifest may say so yet.
            let own = above.strip_prefix(&*symbol.name).and_then(|rest| rest.strip_prefix('/'));
            let above = own.unwrap_or(above);
            above
                .split('/')
                .next()
                .filter(|top| *top == "skills" && !library.is_nested(symbol))
                .unwrap_or(above)
        }
        _ => paths::below(folder, &symbol.home).unwrap_or(folder),
    }
}

fn is_in_sequence(graph: &Graph, id: SymbolId) -> bool {
    let skill = graph.library.skill_index(id).map(|index| &graph.library.skills[index]);
    skill.is_some_and(|skill| skill.phase.is_some() || graph.renumbered(&skill.id).next().is_some())
}

fn occurrences<'a>(text: &'a str, phrase: &'a str) -> impl Iterator<Item = usize> {
    let joins = |c: char| c.is_alphanumeric() || c == '-';
    let found = text.match_indices(phrase).map(|(at, _)| at);
    found.filter(move |at| {
        !text[..*at].ends_with(joins) && !text[at + phrase.len()..].starts_with(joins)
    })
}
