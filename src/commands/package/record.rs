//! caf-lint-package.json: what we wrote last time, and under which versions.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::{Identity, Offered};
use crate::commands::collapse::output::{Digests, Output};
use crate::error::{Error, Result};
use crate::paths;

pub const FILE: &str = "caf-lint-package.json";
const VERSION: u64 = 1;

#[derive(Default, Serialize, Deserialize)]
pub struct Record {
    version: u64,
    plugin: String,
    plugin_version: String,
    /// If there are several plugins, the version of each that has one, by its folder.
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    plugins: BTreeMap<String, String>,
    pub files: Digests,
}

impl Record {
    pub fn read(output: &Output) -> Result<Self> {
        Ok(output.record(FILE, VERSION)?.unwrap_or_default())
    }

    pub fn new(identity: &Identity, plugins: &[Offered], files: Digests) -> Self {
        let mut record = Self { version: VERSION, files, ..Self::default() };
        if identity.is_single {
            (record.plugin, record.plugin_version) =
                (identity.name.clone(), identity.version.clone());
        } else {
            record.plugins.extend(
                plugins.iter().filter_map(|it| Some((it.folder.clone(), it.version.clone()?))),
            );
        }
        record
    }

    /// Refuses a change to a plugin whose version is what it was.
    pub fn require_new_versions(
        &self,
        previous: &Self,
        is_changed: impl Fn(&str) -> bool,
    ) -> Result<()> {
        let (now, before) = (self.versions(), previous.versions());
        let stale = |path: &String| {
            let (folder, version) = paths::ancestors(path).find_map(|it| now.get_key_value(it))?;
            (before.get(folder) == Some(version) && is_changed(path))
                .then(|| format!("{path} has changed, but the version is still {version}"))
        };
        let Some(message) = self.files.keys().chain(previous.files.keys()).find_map(stale) else {
            return Ok(());
        };
        Err(Error::new(message).help(
            "Clients fetch a plugin only when its version changes. Raise `version` in its manifest \
             or under [package] in caf-lint.toml, or pass --plugin-version.",
        ))
    }

    fn versions(&self) -> BTreeMap<String, &str> {
        let several = self.plugins.iter().map(|(folder, version)| (folder.clone(), &**version));
        several.chain([(format!("plugins/{}", self.plugin), &*self.plugin_version)]).collect()
    }
}
