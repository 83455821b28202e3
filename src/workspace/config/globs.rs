//! Lists of path patterns in the configuration.

use globset::{GlobBuilder, GlobSet};
use schemars::JsonSchema;
use serde::{Deserialize, Deserializer, de};

/// Patterns for paths from the library's root. `*` stays within a name and `**` crosses folders. A
/// pattern that matches a folder matches everything in it.
#[derive(Debug, Default, Deserialize, JsonSchema)]
#[serde(try_from = "Vec<String>")]
#[schemars(with = "Vec<String>")]
pub struct Globs(GlobSet);

impl Globs {
    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub fn matches(&self, path: &str) -> bool {
        !self.is_empty()
            && (self.0.is_match(path)
                || crate::paths::ancestors(path)
                    .any(|folder| !folder.is_empty() && self.0.is_match(folder)))
    }
}

impl TryFrom<Vec<String>> for Globs {
    type Error = globset::Error;

    fn try_from(patterns: Vec<String>) -> Result<Self, Self::Error> {
        let mut set = GlobSet::builder();
        for pattern in patterns {
            let pattern = pattern.replace('\\', "/");
            set.add(
                GlobBuilder::new(pattern.trim_start_matches("./").trim_matches('/'))
                    .literal_separator(true)
                    .build()?,
            );
        }
        set.build().map(Self)
    }
}

/// Reads a table whose keys are patterns.
pub(super) fn keyed<'de, D: Deserializer<'de>, T: Deserialize<'de>>(
    table: D,
) -> Result<Vec<(Globs, T)>, D::Error> {
    let entries = indexmap::IndexMap::<String, T>::deserialize(table)?.into_iter();
    entries
        .map(|(pattern, value)| {
            Ok((Globs::try_from(vec![pattern]).map_err(de::Error::custom)?, value))
        })
        .collect()
}
