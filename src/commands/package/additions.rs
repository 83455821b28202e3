//! What caf-lint puts into a package beside the library's own files.

use serde_json::Value;

use super::{Files, Identity, Offered, readme};
use crate::commands::collapse::Draft;
use crate::commands::collapse::output::json_file;
use crate::commands::collapse::relocate::{Layout, within};
use crate::commands::{engagement, suggest};
use crate::error::{Error, Result};
use crate::graph::Library;
use crate::paths;
use crate::workspace::bundle::Piece;

const HOOKS_FILE: &str = "hooks/hooks.json";

pub fn add(
    layout: &Layout,
    identity: &Identity,
    plugins: &[Offered],
    draft: &Draft,
    files: &mut Files,
    notes: &mut Vec<String>,
) -> Result<()> {
    let library = layout.library();
    // Among several plugins, hooks in each would all run on every prompt.
    let with_phases =
        library.skills.iter().filter(|it| it.phase.is_some() && !library.contracts.is_empty());
    let method = with_phases.filter_map(|skill| layout.home(skill)).next().map(|home| home.plugin);
    let host = plugins.iter().find(|it| identity.is_single || method.as_ref() == Some(&it.folder));
    let Some(Offered { name, folder, .. }) = host else {
        files.extend([readme::for_root(identity, plugins, false)]);
        return Ok(());
    };
    let own =
        files.below(folder).filter_map(|it| Some((paths::below(&it.path, folder)?, it.held())));
    let settings = [(&*draft.settings.path, &*draft.settings.bytes)];
    let packaged = Library::in_memory(library.root.join(folder), own.chain(settings))?;
    let mut added = Files::default();
    added.extend(engagement::plugin_files(library, &packaged, name)?);
    let runs_engagements = added.holds("commands");
    added.extend(suggest::plugin_files(library, &packaged, name)?);
    added.extend([readme::for_plugin(identity, name, &packaged, &added)]);
    files.extend([readme::for_root(identity, plugins, runs_engagements)]);

    for file in added.0.into_values() {
        let path = within(folder, &file.path);
        match files.0.get(&path) {
            Some(own) if file.path == HOOKS_FILE => {
                files.extend([with_hooks(library, own, &file)?])
            }
            Some(_) if file.path == "README.md" => {}
            Some(_) if file.path.starts_with("commands/") => {
                notes.push(format!("Kept the library's own {} in place of caf-lint's.", file.path));
            }
            own => {
                notes.extend(
                    own.map(|_| format!("Wrote {} anew, for the packaged skills.", file.path)),
                );
                files.extend([file.under(folder)]);
            }
        }
    }
    Ok(())
}

/// The library's hooks, and after them those of ours that it does not have.
fn with_hooks(library: &Library, own: &Piece, ours: &Piece) -> Result<Piece> {
    let parse = |file: &Piece| {
        let text = String::from_utf8_lossy(file.held());
        serde_json::from_str::<Value>(text.trim_start_matches('\u{feff}')).ok()
    };
    let merged = || {
        let mut all = parse(own)?;
        let events = all.as_object_mut()?.entry("hooks").or_insert(serde_json::json!({}));
        for (event, groups) in parse(ours)?.get("hooks")?.as_object()? {
            let known = events.as_object_mut()?.entry(event).or_insert(Value::Array(Vec::new()));
            let known = known.as_array_mut()?;
            for group in groups.as_array()? {
                known.extend((!known.contains(group)).then(|| group.clone()));
            }
        }
        Some(all)
    };
    let all = merged().ok_or_else(|| {
        Error::io("read", &library.root.join(HOOKS_FILE), "it does not hold a list for each event")
            .help("`caf-lint check` shows what is wrong in it.")
    })?;
    Ok(json_file(&own.path, &all)?.into())
}
