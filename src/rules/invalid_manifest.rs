//! A plugin.json or marketplace.json with the wrong shape, or a path to nothing.

mod marketplace;
mod plugin;

use super::loading::paths::Paths;
use super::loading::{json_object, opening, repeated_keys};
use super::{Check, Finding, Proof, Rule, Severity, rule};
use crate::client::shape::{Shape, mismatch};
use crate::graph::Graph;
use crate::graph::plugins::holder;
use crate::syntax::Node;
use crate::workspace::{File, Kind};

pub const RULE: Rule = rule!("invalid-manifest", Severity::Error, Check::Library(check));

fn check(graph: &Graph, findings: &mut Vec<Finding>) {
    let paths = Paths::new(graph.library);
    let is_manifest = |file: &&File| matches!(file.kind, Kind::PluginManifest | Kind::Marketplace);
    for file in graph.library.files.iter().filter(is_manifest) {
        let Some(root) = json_object(file, findings) else { continue };
        repeated_keys(file, root, findings);
        let mut manifest = Manifest { paths: &paths, file, findings };
        match file.kind {
            Kind::Marketplace => manifest.marketplace(root),
            _ => manifest.plugin(root, Some(holder(file))),
        }
    }
}

/// One manifest while it is checked.
struct Manifest<'a> {
    paths: &'a Paths<'a>,
    file: &'a File,
    findings: &'a mut Vec<Finding>,
}

impl Manifest<'_> {
    /// The value of a key that `object` must have, if it has one of the `allowed` shapes.
    fn required<'n>(&mut self, object: &'n Node, key: &str, allowed: &[Shape]) -> Option<&'n Node> {
        let Some(value) = object.get(key) else {
            self.findings.push(self.error(object, format!("`{key}` is missing")));
            return None;
        };
        let problem = mismatch(key, value, allowed).map(|message| self.error(value, message));
        let is_sound = problem.is_none();
        self.findings.extend(problem);
        is_sound.then_some(value)
    }

    /// An `author` or `owner`: an object with a `name`.
    fn person(&mut self, key: &str, value: &Node) {
        let Some(message) = mismatch(key, value, &[Shape::Map]) else {
            self.required(value, "name", &[Shape::Text]);
            return;
        };
        let finding = self.error(value, message);
        let is_only_a_name = Shape::of(value) == Some(Shape::Text)
            && value.text().is_some_and(|text| !text.is_empty() && !text.contains(['<', '@', '(']));
        self.findings.push(match is_only_a_name {
            true => finding.replace(
                format!("{{\"name\": {}}}", self.file.doc.slice(&value.span)),
                Proof::Syntax,
            ),
            false => finding.help("Write `{\"name\": ..., \"email\": ...}`."),
        });
    }

    /// The `name` of a plugin or marketplace, if it is well formed.
    fn name<'n>(&mut self, object: &'n Node) -> Option<(&'n Node, &'n str)> {
        let value = self.required(object, "name", &[Shape::Text])?;
        let name = value.text()?;
        if !is_well_formed(name) {
            let finding = self.error(value, "a name may not be empty or hold a space");
            self.findings.push(finding.help("Use lower-case words joined by hyphens."));
            return None;
        }
        Some((value, name))
    }

    /// A warning, since the maker of the client may use these names.
    fn reserved(&mut self, value: &Node, name: &str) {
        let finding =
            Finding::warning(opening(self.file, value), format!("the name `{name}` is reserved"));
        self.findings
            .push(finding.help("The client refuses it from anyone but its maker. Choose another."));
    }

    fn error(&self, node: &Node, message: impl Into<String>) -> Finding {
        Finding::error(opening(self.file, node), message)
    }
}

fn is_well_formed(name: &str) -> bool {
    !name.is_empty() && !name.contains(char::is_whitespace)
}
