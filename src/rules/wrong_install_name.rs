use super::{Check, Finding, Proof, Rule, Severity, rule};
use crate::english::Stance;
use crate::english::names::is_stand_in;
use crate::graph::names::Sign;
use crate::graph::{Graph, Library};
use crate::summary::installs::Install;
use crate::syntax::{Node, Span};
use crate::wording::{nearest, slug};
use crate::workspace::{File, Kind};

pub const RULE: Rule = rule!("wrong-install-name", Severity::Error, Check::Names(check));

/// How many plugins on either side of a wrong name, in order, may be suggested for it.
const NEIGHBOURS: usize = 100;

/// The library's own marketplace.
struct Market<'a> {
    file: &'a File,
    name: &'a Node,
    /// In order.
    plugins: Vec<&'a str>,
    /// The `owner/repository` of each address that its manifests give for themselves.
    repositories: Vec<String>,
}

fn check(graph: &Graph, findings: &mut Vec<Finding>) {
    let library = graph.library;
    for dead in graph.dead_names() {
        let (Sign::Misprefixed(id), Some(prefix)) = (&dead.sign, &dead.name.prefix) else {
            continue;
        };
        let (file, symbol) = (library.file(dead.at.file), library.symbol(*id));
        let Some(plugin) = symbol.plugin.map(|plugin| &library.plugins[plugin].name) else {
            continue;
        };
        let message =
            format!("`{}` belongs to `{plugin}`, not `{}`", symbol.name, file.doc.slice(prefix));
        let finding = Finding::new(dead.certainty.into(), file.at(prefix.clone()), message);
        findings
            .push(finding.evidence(symbol.at.clone(), "it is defined here").replace(plugin, None));
    }
    let Some(market) = Market::of(library) else { return };
    for file in
        library.files.iter().filter(|it| it.kind == Kind::Document && it.is_current_markdown())
    {
        let installs = library.summary(file).installs(file);
        let ours = market.source(file, installs);
        findings.extend(installs.iter().filter_map(|it| market.judge(file, it, ours)).map(
            |mut found| {
                if !matches!(
                    graph.stance(file, &found.at.span),
                    Stance::Asserted | Stance::Optional
                ) {
                    found.severity = Severity::Info;
                }
                found
            },
        ));
    }
}

impl<'a> Market<'a> {
    fn of(library: &'a Library) -> Option<Self> {
        let file = library.file_at(".claude-plugin/marketplace.json")?;
        let root = file.doc.json().ok()?;
        let entries = root.get("plugins")?.items();
        let manifests =
            library.plugins.iter().filter_map(|it| library.file(it.manifest?).doc.json().ok());
        let local = entries
            .iter()
            .filter(|entry| entry.get("source").is_some_and(|it| it.text().is_some()));
        let addresses =
            manifests.chain(local).flat_map(|it| [it.get("repository"), it.get("homepage")]);
        let mut plugins: Vec<&str> =
            entries.iter().filter_map(|entry| entry.get("name")?.text()).collect();
        plugins.sort_unstable();
        Some(Self {
            file,
            name: root.get("name")?,
            plugins,
            repositories: addresses.filter_map(|address| repository(address?.text()?)).collect(),
        })
    }

    /// The marketplace that a page adds, if the first installs from it are of this one's plugins.
    fn source<'i>(&self, file: &File, installs: &'i [Install]) -> Option<&'i Span> {
        let is_ours =
            |it: &Install| self.plugins.binary_search(&file.doc.slice(&it.plugin)).is_ok();
        let [first, second, ..] = installs else { return None };
        first
            .added
            .as_ref()
            .filter(|_| first.added == second.added && is_ours(first) && is_ours(second))
    }

    fn judge(&self, file: &File, install: &Install, ours: Option<&Span>) -> Option<Finding> {
        let (doc, own) = (&file.doc, self.name.text()?);
        let plugin = doc.slice(&install.plugin);
        let added = install.added.as_ref().and_then(|added| repository(doc.slice(added)));
        let adds_ours = added.as_ref().is_some_and(|added| self.repositories.contains(added));
        let given = install.marketplace.as_ref().map(|span| doc.slice(span));
        let declared = self.file.at(self.name.inner_span());
        if let Err(place) = self.plugins.binary_search(&plugin) {
            let is_ours = given
                .map_or(adds_ours || ours.is_some() && ours == install.added.as_ref(), |given| {
                    given == own
                });
            if !is_ours || is_stand_in(plugin) {
                return None;
            }
            let severity = if given.is_some() { Severity::Error } else { Severity::Warning };
            let message = format!("the marketplace `{own}` has no plugin `{plugin}`");
            let finding = Finding::new(severity, file.at(install.plugin.clone()), message)
                .evidence(declared, "the marketplace");
            let neighbours = self.plugins[place.saturating_sub(NEIGHBOURS)..].iter().copied();
            return Some(match nearest(plugin, neighbours.take(2 * NEIGHBOURS)) {
                Some(near) => finding.help(format!("Did you mean `{near}`?")),
                None => finding.help("Name a plugin that marketplace.json lists."),
            });
        }
        // Another marketplace may list the plugin too, so the name must be made from this one's address.
        let (given, added) = (given.filter(|given| *given != own)?, added?);
        let is_derived =
            slug(given) == slug(&added) || added.split('/').any(|part| slug(part) == slug(given));
        if !is_derived || !adds_ours && !self.repositories.is_empty() {
            return None;
        }
        let message = format!("this marketplace is called `{own}`, not `{given}`");
        let severity = if adds_ours { Severity::Error } else { Severity::Warning };
        let finding = Finding::new(severity, file.at(install.marketplace.clone()?), message);
        Some(
            finding.evidence(declared, "its name").replace(own, Proof::Declaration.when(adds_ours)),
        )
    }
}

/// The `owner/repository` of an address or of its short form.
fn repository(address: &str) -> Option<String> {
    let path = address
        .split_once("://")
        .map_or(Some(address), |(_, rest)| Some(rest.split_once('/')?.1))?;
    let mut parts =
        path.split('/').filter(|part| !part.starts_with(['.', '~']) && !part.is_empty());
    Some(format!("{}/{}", parts.next()?, parts.next()?.trim_end_matches(".git")).to_lowercase())
}
