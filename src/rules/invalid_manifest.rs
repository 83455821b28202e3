//! A manifest or a plugin's list of servers that the client refuses, in whole or in part.

mod marketplace;
mod plugin;
mod servers;

use super::loading::paths::Paths;
use super::loading::schema::validate;
use super::loading::{json_root, repeated_keys};
use super::{Check, Finding, Rule, Severity, rule};
use crate::client::schema::{Loss, Type};
use crate::graph::Graph;
use crate::graph::plugins::holder;
use crate::syntax::Node;
use crate::workspace::{File, Kind};

pub const RULE: Rule = rule!("invalid-manifest", Severity::Error, Check::Library(check));

fn check(graph: &Graph, findings: &mut Vec<Finding>) {
    let paths = Paths::new(graph.library);
    let parts = graph.library.plugin_parts();
    for file in &graph.library.files {
        let plugin = parts.get(&file.id);
        let loss = match file.kind {
            Kind::PluginManifest => Loss::Plugin,
            Kind::Marketplace => Loss::Marketplace,
            Kind::McpServers | Kind::LanguageServers | Kind::Monitors if plugin.is_some() => {
                Loss::Part("all that this file declares")
            }
            _ => continue,
        };
        let Some(root) = json_root(file, loss, findings) else { continue };
        repeated_keys(file, root, findings);
        let mut manifest = Manifest { paths: &paths, file, findings };
        match (file.kind, plugin) {
            (Kind::Marketplace, _) => manifest.marketplace(root),
            (Kind::PluginManifest, _) | (_, None) => manifest.plugin(root, holder(file)),
            (_, Some(plugin)) => manifest.servers(root, plugin, loss),
        }
    }
}

/// One file while it is checked.
struct Manifest<'a> {
    paths: &'a Paths<'a>,
    file: &'a File,
    findings: &'a mut Vec<Finding>,
}

impl Manifest<'_> {
    /// Reports how `value` departs from a type that holds no paths. True if it does not.
    fn has_type(&mut self, key: &str, value: &Node, of: &Type, loss: Loss) -> bool {
        let mut found = validate(self.file, key, value, of, loss).findings;
        let is_sound = found.is_empty();
        self.findings.append(&mut found);
        is_sound
    }
}
