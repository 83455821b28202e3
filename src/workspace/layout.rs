//! Which client loads a file, and whether it is an agent or a command there.

use rustc_hash::{FxHashMap, FxHashSet};

use super::{Kind, Listing};
use crate::client::{self, Client, Part};
use crate::paths;
use crate::syntax::Document;

/// The folders that belong to one client: its own in a project, its plugins, and ports for it.
pub(super) struct Homes<'a> {
    owners: FxHashMap<&'a str, Client>,
    /// Those that hold only a marketplace of Claude Code's, and are a plugin of another client.
    shared: FxHashSet<&'a str>,
}

impl<'a> Homes<'a> {
    pub fn new(listing: &'a Listing) -> Self {
        let mut homes: FxHashMap<&str, Client> = FxHashMap::default();
        for (folder, client) in listing.iter().filter_map(|(path, _)| home_shown_by(path)) {
            homes.entry(folder).and_modify(|known| *known = client.min(*known)).or_insert(client);
        }
        let is_shared = |folder: &&str| {
            let manifest = paths::join(folder, ".claude-plugin/plugin.json");
            manifest.is_none_or(|it| listing.get(&it).is_none())
                && listing.serves_another_client(folder)
        };
        let claudes = homes.iter().filter(|(_, client)| **client == Client::Claude);
        let shared = claudes.map(|(folder, _)| *folder).filter(is_shared).collect();
        Self { owners: homes, shared }
    }

    pub fn contains(&self, folder: &str) -> bool {
        self.owners.contains_key(folder)
    }

    /// The client that judges a file. Where nothing says otherwise, that is Claude Code.
    pub fn client(&self, path: &str, kind: Kind, doc: &Document) -> Client {
        let home = self.nearest(path);
        let is_open = || {
            let folder = paths::ancestors(path).find(|folder| self.contains(folder));
            folder.is_none_or(|folder| self.shared.contains(folder))
        };
        match kind {
            Kind::PluginManifest | Kind::Marketplace => Client::Claude,
            Kind::Agent if is_open() && has_foreign_key(doc) => Client::Specification,
            Kind::Agent | Kind::Command => {
                let mut clients =
                    paths::ancestors(path).map(|folder| self.reader(path, folder, kind));
                clients.find_map(|client| client).unwrap_or(Client::Specification)
            }
            _ => home.unwrap_or(Client::Claude),
        }
    }

    /// The client that reads `path` as an agent or a command because it lies below `folder`.
    pub fn reader(&self, path: &str, folder: &str, kind: Kind) -> Option<Client> {
        let finds = |client: &Client| {
            let mut places = client.part(kind).into_iter().flat_map(|part| part.places);
            places.any(|(name, ending)| *name == paths::name(folder) && ends_with(path, ending))
        };
        let owns_ending = |client: &Client| {
            client.part(kind).and_then(|part| part.ending).is_some_and(|it| ends_with(path, it))
        };
        let home = self.nearest(folder).unwrap_or(Client::Claude);
        // One plugin may serve several clients, each with a format of its own.
        let others = [Client::Specification, Client::Codex, Client::Gemini];
        Client::ALL.into_iter().filter(owns_ending).chain([home]).chain(others).find(finds)
    }

    fn nearest(&self, path: &str) -> Option<Client> {
        paths::ancestors(path).find_map(|folder| self.owners.get(folder).copied())
    }
}

impl Listing {
    /// Whether `folder` is also a plugin of a client other than Claude Code.
    pub fn serves_another_client(&self, folder: &str) -> bool {
        let others = Client::ALL.into_iter().filter(|client| *client != Client::Claude);
        let marks = others.flat_map(|client| client.profile().marks);
        marks.filter_map(|mark| paths::join(folder, mark)).any(|path| self.get(&path).is_some())
    }
}

impl Client {
    /// How it reads a skill, an agent or a command.
    pub fn part(self, kind: Kind) -> Option<&'static Part> {
        match kind {
            Kind::Skill => Some(&self.profile().skill),
            Kind::Agent => Some(&self.profile().agent),
            Kind::Command => Some(&self.profile().command),
            _ => None,
        }
    }
}

/// The folder that `path` shows to be a client's.
fn home_shown_by(path: &str) -> Option<(&str, Client)> {
    let (folder, name) = (paths::parent(path), paths::name(path));
    let holds_parts = matches!(name, "skills" | "agents" | "commands")
        && paths::name(paths::parent(folder)) != "skills";
    let known = Client::ALL.into_iter().find_map(|client| {
        let profile = client.profile();
        let marked = |mark: &&str| match path.strip_suffix(mark)? {
            "" => Some(""),
            above => above.strip_suffix('/'),
        };
        let is_port = holds_parts && profile.ports.contains(&paths::name(folder));
        let own = (name == profile.folder).then_some(path).or(is_port.then_some(folder));
        Some((own.or_else(|| profile.marks.iter().find_map(marked))?, client))
    });
    let is_unknown =
        holds_parts && paths::name(folder).starts_with('.') && !is_manifest_folder(folder);
    known.or(is_unknown.then_some((folder, Client::Specification)))
}

/// `.claude-plugin` and its like, whose `plugin.json` speaks for the folder above.
fn is_manifest_folder(folder: &str) -> bool {
    let mut marks = Client::ALL.iter().flat_map(|client| client.profile().marks);
    marks.any(|mark| paths::name(folder) == *mark)
}

fn has_foreign_key(doc: &Document) -> bool {
    let claude = Client::Claude.profile();
    let is_own = |key| claude.agent.takes(key).or(claude.skill.takes(key)).is_some();
    let mut keys = doc.frontmatter().root.entries().iter().filter_map(|(key, _)| key.text());
    keys.any(|key| client::is_key(key) && !is_own(key))
}

fn ends_with(path: &str, ending: &str) -> bool {
    let start = path.len().saturating_sub(ending.len());
    path.get(start..).is_some_and(|end| end.eq_ignore_ascii_case(ending))
}
