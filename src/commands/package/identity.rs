//! The plugin's name, version and owner, and the manifests that state them.

use serde_json::json;

use crate::change::NewFile;
use crate::commands::collapse::output::json_file;
use crate::error::{Error, Result};
use crate::graph::Library;
use crate::wording::{has_any, slug};
use crate::workspace::config::packaging::PackageConfig;

const RESERVED_PLUGIN_PREFIXES: &[&str] = &["claude", "anthropic", "anthropics", "cc-plugin"];
const RESERVED_MARKETPLACES: &str = "claude-code-marketplace claude-code-plugins \
    claude-plugins-official anthropic-marketplace anthropic-plugins agent-skills \
    anthropic-agent-skills life-sciences knowledge-work-plugins claude-for-legal \
    claude-for-financial-services financial-services-plugins first-party-plugins \
    claude-tag-plugins claude-community claude-plugins-community healthcare \
    anthropic-plugin-directory claude-plugin-directory claude-plugin-test inline builtin \
    skills-dir synced npm pip uv cargo github gh";

pub struct Identity {
    pub name: String,
    pub marketplace: String,
    pub version: String,
    pub owner: String,
    pub description: String,
    pub repository: Option<String>,
}

impl Identity {
    /// Takes each value from `given`, else the `[package]` table, else the library's own
    /// plugin.json, else a default.
    pub fn new(library: &Library, given: &PackageConfig) -> Result<Self> {
        let layers = [given, &library.config.package, &from_manifest(library)];
        let pick = |key: fn(&PackageConfig) -> &Option<String>| {
            let mut values = layers.iter().filter_map(|layer| key(layer).as_deref());
            let value = values.find(|value| !value.trim().is_empty())?;
            Some(value.split_whitespace().collect::<Vec<_>>().join(" "))
        };
        let folder = library.root.file_name().unwrap_or_default().to_string_lossy();
        let name = pick(|layer| &layer.name).unwrap_or_else(|| slug(&folder));
        let identity = Self {
            marketplace: pick(|layer| &layer.marketplace).unwrap_or(format!("{name}-marketplace")),
            version: pick(|layer| &layer.version).unwrap_or("0.1.0".into()),
            owner: pick(|layer| &layer.owner).unwrap_or(format!("The {name} maintainers")),
            description: pick(|layer| &layer.description).unwrap_or(format!("The {name} skills.")),
            repository: pick(|layer| &layer.repository),
            name,
        };
        identity.validate()?;
        Ok(identity)
    }

    /// The plugin's folder in the marketplace.
    pub fn folder(&self) -> String {
        format!("plugins/{}", self.name)
    }

    pub fn plugin_manifest(&self) -> Result<NewFile> {
        let manifest = json!({
            "name": self.name,
            "version": self.version,
            "description": self.description,
            "author": {"name": self.owner},
        });
        json_file(".claude-plugin/plugin.json", &manifest)
    }

    pub fn marketplace_manifest(&self) -> Result<NewFile> {
        let source = format!("./{}", self.folder());
        let manifest = json!({
            "name": self.marketplace,
            "owner": {"name": self.owner},
            "description": format!("Distributes the {} plugin.", self.name),
            "plugins": [{"name": self.name, "source": source, "description": self.description}],
        });
        json_file(".claude-plugin/marketplace.json", &manifest)
    }

    fn validate(&self) -> Result<()> {
        let (plugin, marketplace) = (&self.name, &self.marketplace);
        let is_official =
            |name: &str| has_any(name, &["official"]) && has_any(name, &["claude", "anthropic"]);
        let has_prefix = |prefix: &&str| format!("{plugin}-").starts_with(&format!("{prefix}-"));
        let plugin_reserved = RESERVED_PLUGIN_PREFIXES.iter().any(has_prefix);
        let marketplace_reserved = marketplace.starts_with("claudeai-")
            || RESERVED_MARKETPLACES.split(' ').any(|name| name == marketplace);
        for (what, key, name, reserved) in [
            ("plugin", "name", plugin, plugin_reserved),
            ("marketplace", "marketplace", marketplace, marketplace_reserved),
        ] {
            let fault = if name.is_empty() || !name.is_ascii() || slug(name) != *name {
                "it must be lower-case letters and digits, joined by hyphens"
            } else if reserved || is_official(name) {
                "Claude Code reserves it"
            } else {
                continue;
            };
            return Err(Error::new(format!("`{name}` cannot be the {what}'s name: {fault}"))
                .help(format!("Set `{key}` under [package] in caf-lint.toml, or pass --{key}.")));
        }
        Ok(())
    }
}

/// What a library that is already one plugin says of itself.
fn from_manifest(library: &Library) -> PackageConfig {
    let [plugin] = &library.plugins[..] else { return PackageConfig::default() };
    let manifest = plugin.manifest.and_then(|id| library.file(id).doc.json().ok());
    let text = |keys: &[&str]| {
        keys.iter().try_fold(manifest?, |node, key| node.get(key))?.text().map(String::from)
    };
    PackageConfig {
        name: Some(plugin.name.clone()),
        version: text(&["version"]),
        owner: text(&["author", "name"]),
        description: text(&["description"]),
        ..PackageConfig::default()
    }
}
