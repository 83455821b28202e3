//! Whether a web address is that of the library's own repository.

use super::Graph;
use crate::syntax::Node;
use crate::wording::is_any;
use crate::workspace::Kind;

impl Graph<'_> {
    /// Whether `text` holds an `owner/repository` that a manifest gives as its home, or whose
    /// repository is called as the library's folder or marketplace is.
    pub fn is_own_address(&self, text: &str) -> bool {
        let library = self.library;
        let manifests = library
            .files
            .iter()
            .filter(|file| matches!(file.kind, Kind::PluginManifest | Kind::Marketplace));
        let roots = manifests.filter_map(|file| Some((file.kind, file.doc.json().ok()?)));
        let mut names: Vec<&str> =
            library.root.file_name().and_then(|name| name.to_str()).into_iter().collect();
        let mut homes = Vec::new();
        for (kind, root) in roots {
            names.extend(
                root.get("name").and_then(Node::text).filter(|_| kind == Kind::Marketplace),
            );
            let entries = root.get("plugins").map_or(&[][..], Node::items).iter();
            let local =
                entries.filter(|entry| entry.get("source").is_some_and(|it| it.text().is_some()));
            let given = local
                .chain([root])
                .flat_map(|it| [it.get("repository"), it.get("homepage")])
                .flatten();
            homes.extend(
                given.filter_map(|home| repository(home.get("url").unwrap_or(home).text()?)),
            );
        }
        let words = text.split(|c: char| c.is_whitespace() || "()<>\"'`".contains(c));
        words.filter_map(repository).any(|(owner, name)| match homes.is_empty() {
            true => name != "skills" && is_any(name, &names),
            false => homes.iter().any(|home| is_any(owner, &[home.0]) && is_any(name, &[home.1])),
        })
    }
}

/// The first two parts of an address after any host.
fn repository(address: &str) -> Option<(&str, &str)> {
    let mut parts =
        address.split('/').skip_while(|part| part.is_empty() || part.contains(['.', ':']));
    Some((parts.next()?, parts.next()?.split(['@', '#']).next()?.trim_end_matches(".git")))
}
