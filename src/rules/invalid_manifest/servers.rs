//! A plugin's files of MCP servers, language servers and monitors.

use super::Manifest;
use crate::client::claude::servers::{LANGUAGE_SERVER, MCP_SERVER, MONITORS};
use crate::client::schema::{ANY_MAP, Loss};
use crate::client::shape::Shape;
use crate::graph::Plugin;
use crate::rules::Finding;
use crate::rules::loading::schema::fault;
use crate::syntax::Node;
use crate::wording::pattern;
use crate::workspace::Kind;

const SERVER: Loss = Loss::Part("this server");

pattern!(OPTION = r"\$\{user_config\.([A-Za-z0-9_]+)\}");

impl Manifest<'_> {
    /// `loss` is that of the whole file.
    pub(super) fn servers(&mut self, root: &Node, plugin: &Plugin, loss: Loss) {
        let (servers, of) = match self.file.kind {
            Kind::McpServers => (root.get("mcpServers").unwrap_or(root), &MCP_SERVER),
            Kind::LanguageServers => (root, &LANGUAGE_SERVER),
            _ => {
                self.has_type("monitors", root, &MONITORS, loss);
                return;
            }
        };
        self.has_type("mcpServers", servers, &ANY_MAP, loss);
        for (key, server) in servers.entries() {
            let name = key.text().unwrap_or_default();
            let is_wrapper = matches!(name, "servers" | "lspServers" | "mcp_servers")
                && server.entries().iter().all(|(_, inner)| Shape::of(inner) == Some(Shape::Map));
            if is_wrapper {
                let what = format!("`{name}` is read as the name of a server");
                let finding =
                    fault(self.file.at(key.inner_span()), &what, Loss::Part("all under it"));
                self.findings.push(finding.help("Move the servers up, in its place."));
            } else {
                self.has_type(name, server, of, SERVER);
            }
        }
        if let Some(manifest) = plugin.manifest.filter(|_| self.file.kind == Kind::McpServers) {
            self.undeclared_options(servers, self.paths.library.file(manifest).doc.json().ok());
        }
    }

    /// Reports each `${user_config.x}` in `servers` that `manifest` does not declare.
    pub(super) fn undeclared_options(&mut self, servers: &Node, manifest: Option<&Node>) {
        let Some(manifest) = manifest else { return };
        let channels = manifest.get("channels").map_or(&[][..], Node::items);
        let is_declared = |name| {
            let mut options =
                channels.iter().chain([manifest]).filter_map(|it| it.get("userConfig"));
            options.any(|options| options.get(name).is_some())
        };
        let doc = &self.file.doc;
        for (whole, [name]) in OPTION.captures_iter(doc.slice(&servers.span)).map(|it| it.extract())
        {
            if !is_declared(name) {
                let message = format!(
                    "plugin.json has no option `{name}` under `userConfig`, so this never gets a value"
                );
                self.findings.push(Finding::error(self.file.at(doc.span_of(whole)), message));
            }
        }
    }
}
