//! Skills whose switches shut out the one who is meant to invoke them.

use aho_corasick::AhoCorasick;
use memchr::memmem;
use rustc_hash::{FxHashMap, FxHashSet};

use crate::client::Client;
use crate::client::shape::{is_on, is_switch};
use crate::english::{self, Stance};
use crate::graph::plugins::one_or_many;
use crate::graph::{Graph, Library, Skill};
use crate::rules::loading::{key_of, sound_frontmatter};
use crate::rules::{Finding, Severity};
use crate::syntax::{Span, Token};
use crate::wording::pattern;
use crate::workspace::{File, Kind, Location};

const CLOSES: &str = "disable-model-invocation";

pattern!(
    /// The tool, by its name or as a call.
    TOOL = r"^Skill(?:\(|[`*]*\s+tool)"
);

pub fn check(graph: &Graph, findings: &mut Vec<Finding>) {
    let library = graph.library;
    let closed: Vec<&Skill> =
        library.skills.iter().filter(|it| switch(library, it).is_some()).collect();
    findings.extend(closed_to_all(library, closed));
}

pub fn in_file(graph: &Graph, file: &File, findings: &mut Vec<Finding>) {
    if file.client == Client::Claude && file.is_current_markdown() && file.kind != Kind::Document {
        findings.extend(preloads(graph.library, file).chain(calls(graph, file)));
    }
}

/// The key that closes `skill` to the model.
fn switch(library: &Library, skill: &Skill) -> Option<Location> {
    let file = Some(library.file(skill.file)).filter(|file| file.client == Client::Claude)?;
    let root = sound_frontmatter(file).filter(|root| root.get(CLOSES).is_some_and(is_on))?;
    Some(file.at(key_of(root, CLOSES)?.span.clone()))
}

fn closed_to_all(library: &Library, mut skills: Vec<&Skill>) -> Vec<Finding> {
    skills.retain(|skill| {
        let value = library.file(skill.file).doc.field("user-invocable");
        value.is_some_and(|value| is_switch(value) && !is_on(value))
    });
    // Other skills may still read it as a page.
    let readers = readers(library, &skills);
    let report = |skill: &Skill| {
        let own = library.file(skill.file).skill;
        let is_read = readers.get(&*skill.id).is_some_and(|all| all.iter().any(|it| *it != own));
        let severity = if is_read { Severity::Info } else { Severity::Warning };
        let message = format!("neither the user nor the model can invoke `{}`", skill.id);
        let finding = Finding::new(severity, switch(library, skill)?, message);
        Some(finding.help(format!("Remove `{CLOSES}` or `user-invocable`.")))
    };
    skills.into_iter().filter_map(report).collect()
}

/// For the folder's name of each of `skills`, the skills of the files that have it in a path.
fn readers<'a>(
    library: &'a Library,
    skills: &[&Skill],
) -> FxHashMap<&'a str, FxHashSet<Option<usize>>> {
    let ids: FxHashSet<&str> = skills.iter().map(|skill| &*skill.id).collect();
    let mut readers: FxHashMap<&str, FxHashSet<_>> = FxHashMap::default();
    let Some(search) = (!ids.is_empty()).then(|| AhoCorasick::new(ids).ok()).flatten() else {
        return readers;
    };
    let files = library.files.iter().filter(|file| file.kind != Kind::Document);
    for file in files.filter(|file| file.is_current_markdown()) {
        let text = &file.doc.text;
        for found in search.find_overlapping_iter(text).filter(|found| !found.is_empty()) {
            if text[..found.start()].ends_with('/') || text[found.end()..].starts_with('/') {
                readers.entry(&text[found.range()]).or_default().insert(file.skill);
            }
        }
    }
    readers
}

/// The skills that an agent's `skills` names in vain.
fn preloads<'a>(library: &'a Library, file: &'a File) -> impl Iterator<Item = Finding> {
    let list = sound_frontmatter(file)
        .filter(|_| file.kind == Kind::Agent)
        .and_then(|root| root.get("skills"));
    let items = list.map_or(&[][..], one_or_many).iter();
    let names = items.flat_map(|item| file.doc.slice(&item.inner_span()).split([',', ' ']));
    names.filter_map(|name| {
        refused(library, file, file.doc.span_of(name), "the agent starts without it")
    })
}

/// The skills that `file` tells the model to give to the Skill tool, which refuses them.
fn calls(graph: &Graph, file: &File) -> Vec<Finding> {
    let doc = &file.doc;
    let mut findings: Vec<Finding> = Vec::new();
    let starts = memmem::find_iter(doc.body().as_bytes(), "Skill").map(|at| &doc.body()[at..]);
    for tool in starts.filter_map(|rest| TOOL.find(rest)).map(|it| doc.span_of(it.as_str())) {
        let sentence = doc.sentence_at(tool.start);
        // In a call, only the first argument is the name.
        let names: Vec<Span> = if doc.slice(&tool).ends_with('(') {
            let argument = doc.text[tool.end..].trim_start_matches(['{', ' ']);
            let argument = ["skill:", "skill="]
                .iter()
                .find_map(|key| argument.strip_prefix(key))
                .unwrap_or(argument);
            let name = argument
                .trim_start_matches([' ', '"', '\''])
                .split([' ', '"', '\'', ',', ')', '\n'])
                .next();
            name.map(|name| doc.span_of(name)).into_iter().collect()
        } else {
            english::given_to(&sentence, &tool).map(Token::span).collect()
        };
        let found = names
            .into_iter()
            .filter_map(|name| refused(graph.library, file, name, "the Skill tool refuses it"));
        for finding in found.filter(|_| !english::forbids(&sentence.tokens)) {
            let is_meant =
                matches!(graph.stance(file, &finding.at.span), Stance::Asserted | Stance::Optional);
            if is_meant && findings.last().is_none_or(|last| last.at != finding.at) {
                findings.push(finding);
            }
        }
    }
    findings
}

/// A finding if every skill that the name at `span` can mean is closed to the model.
fn refused(library: &Library, file: &File, span: Span, effect: &str) -> Option<Finding> {
    let written = file.doc.slice(&span).trim_start_matches('/');
    let (plugin, name) =
        written.split_once(':').map_or((None, written), |(plugin, name)| (Some(plugin), name));
    let is_meant = |skill: &&Skill| {
        let owner = library.plugin_of(&skill.folder).map(|it| it.name.as_str());
        library.file(skill.file).client == Client::Claude
            && plugin.is_none_or(|it| owner == Some(it))
    };
    let meant: Vec<&Skill> = library.skills_named(name).filter(is_meant).collect();
    let switches: Vec<Location> =
        meant.iter().map(|skill| switch(library, skill)).collect::<Option<_>>()?;
    let is_own =
        library.skill_of(file).is_some_and(|own| meant.iter().any(|it| it.file == own.file));
    let switch = switches.into_iter().next().filter(|_| !is_own)?;
    let message = format!("only the user may invoke `{name}`, so {effect}");
    Some(
        Finding::warning(file.at(span), message)
            .evidence(switch, "this closes it to the model")
            .help("Remove that key, or have the user run the skill."),
    )
}
