//! The manifests of the package: the sources' own, with what has changed, or else new ones.

use std::collections::BTreeMap;

use indexmap::IndexSet;
use serde_json::{Map, Value, json};

use super::{Files, Identity};
use crate::commands::collapse::Draft;
use crate::commands::collapse::output::json_file;
use crate::commands::collapse::relocate::{Layout, Unit, within};
use crate::error::{Error, Result};
use crate::graph::{Library, plugins};
use crate::paths;
use crate::workspace::{File, Kind};

const PLUGIN_FILE: &str = ".claude-plugin/plugin.json";
const MARKETPLACE_FILE: &str = ".claude-plugin/marketplace.json";

type Object = Map<String, Value>;

/// A plugin of the package.
pub struct Offered {
    pub name: String,
    pub version: Option<String>,
    pub folder: String,
}

/// The marketplace that the library is, if it is one.
pub fn source_marketplace(library: &Library) -> Option<&File> {
    library.files.iter().filter(|it| it.kind == Kind::Marketplace).min_by_key(|it| it.path.len())
}

pub fn write(
    layout: &Layout,
    identity: &Identity,
    draft: &Draft,
    files: &mut Files,
    notes: &mut Vec<String>,
) -> Result<Vec<Offered>> {
    let library = layout.library();
    let source = source_marketplace(library);
    let mut marketplace = source.map(|file| object(library, file)).transpose()?.unwrap_or_default();
    let listed = marketplace.get("plugins").and_then(Value::as_array).cloned().unwrap_or_default();
    let offers = source.map(|file| plugins::offers(file, &library.listing)).unwrap_or_default();
    // The entries of each folder. Those that are fetched from elsewhere stay as they are.
    let (mut by_folder, mut remote) = (BTreeMap::<String, Vec<Object>>::new(), Vec::new());
    for (offer, entry) in offers.into_iter().zip(listed) {
        match (offer.folder, entry) {
            (Some(folder), Value::Object(entry)) => {
                by_folder.entry(folder).or_default().push(entry)
            }
            (_, entry) => remote.push(entry),
        }
    }

    let (mut entries, mut offered) = (Vec::new(), Vec::new());
    for unit in &layout.units {
        let mut own =
            unit.from.as_ref().and_then(|from| by_folder.remove(from)).unwrap_or_default();
        let file = unit.from.as_ref().and_then(|from| library.file_at(&within(from, PLUGIN_FILE)));
        let mut manifest = file.map(|file| object(library, file)).transpose()?;
        if !files.holds(&unit.to) {
            continue;
        }
        // An entry that lists its skills takes the place of a manifest.
        let is_described =
            own.len() > 1 || own.iter().any(|it| it.get("strict") == Some(&false.into()));
        if manifest.is_none() && (own.is_empty() || identity.is_single && !is_described) {
            manifest = Some(Object::from_iter([("name".into(), unit.name.clone().into())]));
        }
        if let Some(manifest) = &mut manifest {
            identity.complete(manifest, identity.is_single || unit.from.is_none())?;
            relist(manifest, unit, draft, files);
            files.extend([json_file(&within(&unit.to, PLUGIN_FILE), manifest)?]);
        }
        let text = |object: &Object, key| object.get(key).and_then(Value::as_str).map(String::from);
        let version = manifest.as_ref().and_then(|it| text(it, "version"));
        if own.is_empty() {
            let stated = |key: &str| Some((key.to_owned(), manifest.as_ref()?.get(key)?.clone()));
            own.push(["name", "description"].into_iter().filter_map(stated).collect());
        }
        for mut entry in own {
            match &version {
                Some(version) if entry.contains_key("version") => {
                    entry["version"] = version.clone().into()
                }
                Some(_) => {}
                None => identity.complete(&mut entry, identity.is_single)?,
            }
            if identity.is_single {
                entry.insert("name".into(), identity.name.clone().into());
            }
            entry.insert("source".into(), format!("./{}", unit.to).into());
            relist(&mut entry, unit, draft, files);
            let (name, folder) = (text(&entry, "name").unwrap_or_default(), unit.to.clone());
            offered.push(Offered {
                name,
                version: version.clone().or(text(&entry, "version")),
                folder,
            });
            entries.push(Value::Object(entry));
        }
    }
    notes.extend(
        by_folder
            .keys()
            .map(|folder| format!("Left out the plugin in {folder}, which is not there.")),
    );

    entries.extend(remote);
    marketplace.insert("name".into(), identity.marketplace.clone().into());
    if identity.stated.owner.is_some() || !marketplace.contains_key("owner") {
        marketplace.insert("owner".into(), json!({"name": identity.owner}));
    }
    if source.is_none() {
        let what = if identity.is_single { "plugin" } else { "plugins" };
        marketplace.insert(
            "description".into(),
            format!("Distributes the {} {what}.", identity.name).into(),
        );
    }
    if let Some(Value::Object(metadata)) = marketplace.get_mut("metadata") {
        metadata.shift_remove("pluginRoot");
    }
    marketplace.insert("plugins".into(), entries.into());
    files.extend([json_file(MARKETPLACE_FILE, &marketplace)?]);
    Ok(offered)
}

/// Makes the `skills` of a manifest or an entry name the skills where they now are.
fn relist(object: &mut Object, unit: &Unit, draft: &Draft, files: &Files) {
    let (Some(listed), Some(from)) = (object.get_mut("skills"), &unit.from) else { return };
    let before: Vec<&str> = match &*listed {
        Value::Array(items) => items.iter().filter_map(Value::as_str).collect(),
        other => other.as_str().into_iter().collect(),
    };
    let mut after: IndexSet<String> = IndexSet::new();
    for written in &before {
        let (old, new) = (within(from, written), within(&unit.to, written));
        let moves = draft.moves.range(old.clone()..).take_while(|(it, _)| it.starts_with(&old));
        let homes: Vec<&String> =
            moves.filter(|(it, _)| paths::below(it, &old).is_some()).map(|(_, it)| it).collect();
        let stays =
            homes.is_empty() || files.below(&new).any(|it| paths::name(&it.path) == "SKILL.md");
        after.extend(stays.then(|| (*written).to_owned()));
        let unlisted = homes.iter().filter(|home| !stays || paths::parent(home) != new);
        after.extend(
            unlisted.filter_map(|home| Some(format!("./{}", paths::below(home, &unit.to)?))),
        );
    }
    if !after.iter().eq(before) {
        *listed = after.into_iter().collect();
    }
}

/// The JSON object that `file` holds.
pub fn object(library: &Library, file: &File) -> Result<Object> {
    serde_json::from_str(&file.doc.text[file.doc.start()..]).map_err(|error| {
        Error::io("read", &library.root.join(&file.path), error)
            .help("`caf-lint check` shows what is wrong in it.")
    })
}
