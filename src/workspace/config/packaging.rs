//! The `[package]` table.

use schemars::JsonSchema;
use serde::Deserialize;

#[derive(Debug, Default, Clone, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields, rename_all = "kebab-case")]
pub struct PackageConfig {
    /// The plugin's name, in lower case with hyphens.
    pub name: Option<String>,
    /// The marketplace's name. By default, the plugin's with `-marketplace`.
    pub marketplace: Option<String>,
    /// The plugin's version. Clients update only when it changes.
    pub version: Option<String>,
    /// The team that maintains the plugin.
    pub owner: Option<String>,
    /// One sentence about the plugin.
    pub description: Option<String>,
    /// The git URL that the marketplace is pushed to, for the install command in its README.
    pub repository: Option<String>,
}
