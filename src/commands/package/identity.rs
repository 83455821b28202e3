//! The names, version and owner of the package.

use serde_json::{Map, Value, json};

use super::manifests::source_marketplace;
use crate::client::claude::{is_reserved_marketplace, is_reserved_plugin};
use crate::commands::collapse::relocate::Layout;
use crate::error::{Error, Result};
use crate::graph::{Library, plugins};
use crate::syntax::Node;
use crate::wording::slug;
use crate::workspace::config::packaging::PackageConfig;

pub struct Identity {
    /// Whether the package is one plugin. If not, each keeps what its own manifest says.
    pub is_single: bool,
    pub name: String,
    pub marketplace: String,
    pub version: String,
    pub owner: String,
    pub description: String,
    /// What a flag or the `[package]` table says.
    pub stated: PackageConfig,
}

impl Identity {
    /// Takes each value from `given`, else the `[package]` table, else the library's own manifests,
    /// else a default.
    pub fn new(library: &Library, given: &PackageConfig) -> Result<Self> {
        let pick = |key: fn(&PackageConfig) -> &Option<String>| {
            let mut values =
                [given, &library.config.package].into_iter().filter_map(|it| key(it).as_deref());
            let value = values.find(|value| !value.trim().is_empty())?;
            Some(value.split_whitespace().collect::<Vec<_>>().join(" "))
        };
        let stated = PackageConfig {
            name: pick(|layer| &layer.name),
            marketplace: pick(|layer| &layer.marketplace),
            version: pick(|layer| &layer.version),
            owner: pick(|layer| &layer.owner),
            description: pick(|layer| &layer.description),
            repository: pick(|layer| &layer.repository),
        };
        let (is_single, sole) = (!Layout::is_several(library), Layout::sole(library));
        let source = source_marketplace(library);
        let offers = source.map(|file| plugins::offers(file, &library.listing)).unwrap_or_default();
        let entry = offers
            .iter()
            .find(|it| sole.is_some_and(|sole| it.folder.as_ref() == Some(&sole.folder)));
        let manifest = sole.and_then(|plugin| library.file(plugin.manifest?).doc.json().ok());
        let text = |node: Option<&Node>, keys: &[&str]| {
            keys.iter().try_fold(node?, |node, key| node.get(key))?.text().map(String::from)
        };
        let own =
            |keys: &[&str]| text(manifest, keys).or_else(|| text(entry.map(|it| it.entry), keys));
        let shop = source.and_then(|file| file.doc.json().ok());
        let shop_name = text(shop, &["name"])
            .filter(|it| !is_single && fault(it, is_reserved_marketplace).is_none());

        let folder = library.root.file_name().unwrap_or_default().to_string_lossy();
        let name = stated
            .name
            .clone()
            .or_else(|| own(&["name"]))
            .or(shop_name.clone())
            .unwrap_or_else(|| slug(&folder));
        let owner = stated
            .owner
            .clone()
            .or_else(|| own(&["author", "name"]))
            .or_else(|| text(shop, &["owner", "name"]));
        let identity = Self {
            is_single,
            marketplace: stated
                .marketplace
                .clone()
                .or(shop_name)
                .unwrap_or(format!("{name}-marketplace")),
            version: stated.version.clone().or_else(|| own(&["version"])).unwrap_or("0.1.0".into()),
            owner: owner.unwrap_or(format!("The {name} maintainers")),
            description: stated
                .description
                .clone()
                .or_else(|| own(&["description"]))
                .unwrap_or(format!("The {name} skills.")),
            name,
            stated,
        };
        // Among several plugins the name may be no more than a folder's.
        require("plugin", "name", &identity.name, |name| is_single && is_reserved_plugin(name))?;
        require("marketplace", "marketplace", &identity.marketplace, is_reserved_marketplace)?;
        Ok(identity)
    }

    /// Writes into a manifest what was stated, and for the plugin that `is_ours` to name, the rest.
    pub fn complete(&self, manifest: &mut Map<String, Value>, is_ours: bool) -> Result<()> {
        if is_ours {
            require("plugin", "name", &self.name, is_reserved_plugin)?;
            manifest.insert("name".into(), self.name.clone().into());
        }
        if is_ours || self.stated.version.is_some() {
            manifest.insert("version".into(), self.version.clone().into());
        }
        if is_ours && (self.stated.description.is_some() || !manifest.contains_key("description")) {
            manifest.insert("description".into(), self.description.clone().into());
        }
        let author = manifest.get("author").and_then(|author| author.get("name"));
        if is_ours && author.is_none_or(|name| *name != *self.owner) {
            manifest.insert("author".into(), json!({"name": self.owner}));
        }
        Ok(())
    }
}

fn require(what: &str, key: &str, name: &str, is_reserved: impl Fn(&str) -> bool) -> Result<()> {
    let Some(fault) = fault(name, is_reserved) else { return Ok(()) };
    Err(Error::new(format!("`{name}` cannot be the {what}'s name: {fault}"))
        .help(format!("Set `{key}` under [package] in caf-lint.toml, or pass --{key}.")))
}

fn fault(name: &str, is_reserved: impl Fn(&str) -> bool) -> Option<&'static str> {
    if name.is_empty() || !name.is_ascii() || slug(name) != name {
        Some("it must be lower-case letters and digits, joined by hyphens")
    } else {
        is_reserved(name).then_some("Claude Code reserves it")
    }
}
