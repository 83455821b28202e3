use rustc_hash::FxHashSet;

use super::{Check, Finding, Rule, Severity, rule};
use crate::graph::registry::{Registry, compile, is_suggestible};
use crate::graph::{Graph, Library};
use crate::paths;
use crate::syntax::Node;
use crate::wording::nearest;
use crate::workspace::config::routing::Priority;
use crate::workspace::{File, Kind, Location};

pub const RULE: Rule = rule!("invalid-registry", Severity::Error, Check::File(check));

fn check(graph: &Graph, file: &File, findings: &mut Vec<Finding>) {
    let library = graph.library;
    if file.kind == Kind::Config {
        let names = library.config.registry.skills.keys();
        let unknown = names.filter(|name| {
            library.skills_named(name.get_ref()).all(|skill| skill.id != *name.get_ref())
        });
        findings
            .extend(unknown.map(|name| no_skill(library, file.at(name.span()), name.get_ref())));
    }
    if !file.is_registry() {
        return;
    }
    let registry = match Registry::parse(&file.doc) {
        Ok(registry) => registry,
        Err(fault) => {
            let at = file.at(fault.offset..fault.offset);
            return findings.push(Finding::error(at, fault.message).help(fault.help));
        }
    };
    let Ok(root) = file.doc.json() else { return };
    let mut checker = Checker { library, file, findings: Vec::new() };
    checker.registry(root);
    if registry.mark.is_some() {
        for finding in &mut checker.findings {
            let help =
                "Correct the hint in the skill or caf-lint.toml, then run `caf-lint registry`.";
            finding.help = Some(help.into());
        }
    } else if let Some((key, _)) =
        root.entries().iter().find(|(key, _)| key.text() == Some("skills"))
    {
        checker.unlisted(&registry, key);
    }
    findings.append(&mut checker.findings);
}

fn no_skill(library: &Library, at: Location, name: &str) -> Finding {
    let finding = Finding::error(at, format!("the library has no skill `{name}`"));
    match nearest(name, library.skills.iter().map(|skill| skill.id.as_str())) {
        Some(near) => finding.help(format!("Did you mean `{near}`?")),
        None => finding,
    }
}

fn entries<'a>(node: &'a Node, key: &str) -> impl Iterator<Item = &'a (Node, Node)> + use<'a> {
    node.get(key).map_or(&[][..], Node::entries).iter()
}

fn items<'a>(node: &'a Node, key: &str) -> &'a [Node] {
    node.get(key).map_or(&[], Node::items)
}

struct Checker<'a> {
    library: &'a Library,
    file: &'a File,
    findings: Vec<Finding>,
}

impl Checker<'_> {
    fn registry(&mut self, root: &Node) {
        let mut seen = FxHashSet::default();
        for (name, entry) in entries(root, "skills") {
            if !seen.insert(name.text()) {
                self.report(name, "this skill is listed twice, and its first entry is lost".into());
            }
            self.skill(name);
            self.entry(entry);
        }
        for (_, chain) in entries(root, "chains") {
            items(chain, "order").iter().for_each(|step| self.skill(step));
        }
        entries(root, "confidence_levels").for_each(|(level, _)| self.level(level));
    }

    fn entry(&mut self, entry: &Node) {
        for key in ["intentPatterns", "filePatterns"] {
            items(entry, key).iter().for_each(|pattern| self.pattern(pattern));
        }
        for (pattern, trigger) in entries(entry, "contentTriggers") {
            self.pattern(pattern);
            self.link(trigger, "suggests");
        }
        for key in ["prerequisites", "next_steps", "commonly_with"] {
            let links = entry.get("orchestration").map_or(&[][..], |lists| items(lists, key));
            links.iter().for_each(|link| self.link(link, "skill"));
        }
        if let Some(priority) = entry.get("priority")
            && priority.text().and_then(Priority::named).is_none()
        {
            let message = "a priority is high, medium or low; this one counts as medium";
            self.findings.push(Finding::warning(self.file.at(priority.inner_span()), message));
        }
    }

    fn link(&mut self, link: &Node, target: &str) {
        for (key, value) in link.entries().iter().filter(|(_, value)| value.text().is_some()) {
            match key.text() {
                Some("condition" | "trigger") => self.pattern(value),
                Some("confidence") => self.level(value),
                key if key == Some(target) => self.skill(value),
                _ => {}
            }
        }
    }

    fn skill(&mut self, node: &Node) {
        let name = node.text().unwrap_or_default();
        // A name with a plugin's prefix may belong to another library.
        if !name.contains(':') && self.library.skills_named(name).next().is_none() {
            self.findings.push(no_skill(self.library, self.file.at(node.inner_span()), name));
        }
    }

    fn pattern(&mut self, node: &Node) {
        let pattern = node.text().unwrap_or_default();
        if pattern.is_empty() {
            self.report(node, "an empty pattern matches everything".into());
        } else if !is_plain(pattern)
            && let Err(error) = compile(pattern)
        {
            let error = error.to_string();
            let cause = error.lines().last().unwrap_or_default().trim_start_matches("error: ");
            self.report(
                node,
                format!("the pattern does not compile, so it never matches: {cause}"),
            );
        }
    }

    fn level(&mut self, node: &Node) {
        if let Some(level) = node.text().filter(|level| !matches!(*level, "1" | "2" | "3")) {
            self.report(node, format!("level {level} is outside 1-3"));
        }
    }

    /// A registry answers for the skills of its own plugin, or else for all.
    fn unlisted(&mut self, registry: &Registry, key: &Node) {
        let library = self.library;
        let scope = library.plugin_of(&self.file.path).map_or("", |plugin| &plugin.folder);
        for skill in &library.skills {
            let mut names = [&skill.id].into_iter().chain(&skill.name);
            if paths::below(&skill.folder, scope).is_some()
                && is_suggestible(library.file(skill.file))
                && !names.any(|name| registry.skills.contains_key(name))
            {
                let message = format!("the registry does not list `{}`", skill.id);
                let finding = Finding::warning(self.file.at(key.inner_span()), message)
                    .evidence(skill.at.clone(), "the skill")
                    .help("Add it, or stop keeping the file by hand: `caf-lint registry import`.");
                self.findings.push(finding);
            }
        }
    }

    fn report(&mut self, node: &Node, message: String) {
        self.findings.push(Finding::error(self.file.at(node.inner_span()), message));
    }
}

/// Whether `pattern` is a few words and `.*`, as most are, and so need not be compiled to be trusted.
fn is_plain(pattern: &str) -> bool {
    let is_literal = |c: char| c.is_alphanumeric() || " -_@|".contains(c);
    pattern.len() < 1000 && pattern.split(".*").all(|part| part.chars().all(is_literal))
}
