//! Skill suggestions.

use crate::change::NewFile;
use crate::error::Result;
use crate::library::Library;

/// What this adds to the plugin called `plugin`, with paths from the plugin's root. `packaged`
/// holds the plugin's skills under `skills/`, and `source` is the library they came from.
pub fn plugin_files(_source: &Library, _packaged: &Library, _plugin: &str) -> Result<Vec<NewFile>> {
    Ok(Vec::new())
}
