//! Decides from its path what each file is to the library.

use rayon::prelude::*;
use rustc_hash::{FxHashMap, FxHashSet};

use super::layout::Homes;
use super::{CONFIG_FILE, Config, File, FileId, Listing, Loaded};
use crate::client::specification::ASSET_FOLDERS;
use crate::english;
use crate::paths;
use crate::wording::is_any;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Kind {
    /// A skill's SKILL.md.
    Skill,
    /// Other Markdown in a skill's folder.
    Bundled,
    /// Markdown, or TOML for Gemini CLI.
    Command,
    /// Markdown, or TOML for Codex.
    Agent,
    /// Markdown about the library: in the root, in `docs/`, or at the top of a plugin.
    Document,
    PluginManifest,
    Marketplace,
    Hooks,
    McpServers,
    LanguageServers,
    Monitors,
    Registry,
    Config,
    /// Read so that links into it resolve and renames reach it, but not checked.
    Other,
}

/// Folders whose skills are samples. They neither load nor count.
const SAMPLE_FOLDERS: &[&str] = &[
    "fixtures", "__fixtures__", "test", "tests", "testdata", "evals", "examples", "templates",
    "drafts", "docs",
];
const DOCUMENT_FOLDERS: &[&str] = &["docs", "doc", "documentation"];
impl File {
    pub fn is_markdown(&self) -> bool {
        is_markdown(&self.path)
    }
}

/// Whether the file at `path` is read when a library is loaded.
pub fn is_read(path: &str) -> bool {
    let holds_parts = |folder| matches!(paths::name(folder), "agents" | "commands");
    is_markdown(path)
        || data_kind(path).is_some()
        || is_misnamed_skill(path)
        || declares_version(path)
        || path.ends_with(".toml") && paths::ancestors(path).any(holds_parts)
}

/// The manifests of a plugin for other clients, from its folder. They are read only for its version.
pub const PORT_MANIFESTS: &[&str] = &[
    "plugin.json",
    ".codex-plugin/plugin.json",
    ".cursor-plugin/plugin.json",
    ".factory-plugin/plugin.json",
    ".github/plugin/plugin.json",
    "gemini-extension.json",
];

fn declares_version(path: &str) -> bool {
    let name = paths::name(path);
    name == "package.json" || PORT_MANIFESTS.contains(&name)
}

/// Whether `path` is a SKILL.md as an editor, a download or a slip of the hand names one.
pub fn is_misnamed_skill(path: &str) -> bool {
    let names =
        ["skill.md", "skills.md", "skill.md.txt", "skill.md.md", "skill.txt", "skill.markdown"];
    paths::name(path) != "SKILL.md" && is_any(paths::name(path), &names)
}

pub(super) fn is_markdown(path: &str) -> bool {
    matches!(path.as_bytes(), [.., b'.', b'm' | b'M', b'd' | b'D'])
}

fn data_kind(path: &str) -> Option<Kind> {
    match (paths::name(paths::parent(path)), paths::name(path)) {
        (".claude-plugin", "plugin.json") => Some(Kind::PluginManifest),
        (".claude-plugin", "marketplace.json") => Some(Kind::Marketplace),
        ("hooks", "hooks.json") => Some(Kind::Hooks),
        ("monitors", "monitors.json") => Some(Kind::Monitors),
        (_, ".mcp.json") => Some(Kind::McpServers),
        (_, ".lsp.json") => Some(Kind::LanguageServers),
        (_, "skills-registry.json") => Some(Kind::Registry),
        _ => (path == CONFIG_FILE).then_some(Kind::Config),
    }
}

/// `loaded` must be in order of path.
pub(super) fn classify(loaded: Vec<Loaded>, config: &Config, listing: &Listing) -> Vec<File> {
    let (skill_files, blanks) = without_blanks(skill_files(&loaded), &loaded);
    let (homes, parts) = (Homes::new(listing), super::parts::of_all(&loaded));
    let skills: FxHashMap<&str, usize> =
        skill_files.iter().enumerate().map(|(index, path)| (paths::parent(path), index)).collect();
    let shelves: FxHashSet<&str> = skills.keys().flat_map(|it| paths::ancestors(it)).collect();
    let plugins: FxHashSet<&str> = listing
        .iter()
        .filter(|(path, _)| {
            // Deeper in a client's own folder, `skills` may be any page's subject.
            let is_subject = || {
                paths::ancestors(paths::parent(path))
                    .any(|it| homes.contains(it) && paths::name(it).starts_with('.'))
            };
            let holds_none = || !shelves.contains(path);
            let name = paths::name(path);
            (name == ".claude-plugin" || name == "skills" && !(is_subject() && holds_none()))
                && !is_sample(path)
        })
        .map(|(path, _)| paths::parent(path))
        .chain([""])
        .collect();
    let file = |(index, Loaded { path, doc, unreadable }): (usize, Loaded)| {
        let skill = paths::ancestors(&path).find_map(|folder| skills.get(folder)).copied();
        let kind = match data_kind(&path).or_else(|| parts.get(&path).copied()) {
            Some(_) if is_sample(&path) => Kind::Other,
            Some(kind) => kind,
            None if skill.is_some_and(|index| skill_files[index] == path) => Kind::Skill,
            None if paths::ancestors(&path).any(|folder| blanks.contains(folder)) => Kind::Other,
            None if blanks.contains(&path) => Kind::Other,
            None => text_kind(&path, skill.is_some(), &plugins, &homes, config),
        };
        let page = super::page::of(&path, kind, &doc, config);
        let client = homes.client(&path, kind, &doc);
        File { id: FileId(index), path, doc, unreadable, kind, client, page, skill }
    };
    loaded.into_par_iter().enumerate().map(file).collect()
}

fn skill_files(loaded: &[Loaded]) -> Vec<String> {
    let mut found: Vec<String> = loaded
        .iter()
        .filter(|file| paths::name(&file.path) == "SKILL.md")
        .map(|file| file.path.clone())
        .collect();
    if found.iter().any(|path| !is_sample(paths::parent(path))) {
        found.retain(|path| !is_sample(paths::parent(path)));
    }
    // Beside other skills, a SKILL.md in the root or in `skills/` itself is a page about them.
    let is_index = |path: &String| path == "SKILL.md" || path == "skills/SKILL.md";
    if !found.iter().all(is_index) {
        found.retain(|path| !is_index(path));
    }
    found
}

/// Takes out each SKILL.md that another skill bundles as a blank or a sample. Also gives the paths
/// that belong to those: the folder, or the file alone if it shares its folder.
fn without_blanks(mut skills: Vec<String>, loaded: &[Loaded]) -> (Vec<String>, FxHashSet<String>) {
    let folders: FxHashSet<&str> = skills.iter().map(|path| paths::parent(path)).collect();
    let blank = |path: &str| {
        let folder = paths::parent(path);
        let outer = paths::ancestors(folder).find(|above| folders.contains(above))?;
        let way = paths::below(folder, outer)?;
        let is_blank = way.split('/').any(|name| {
            is_any(name, ASSET_FOLDERS)
                || name.rsplit(['-', '_']).take(1).any(english::is_sample_folder)
        });
        is_blank.then(|| if is_any(way, ASSET_FOLDERS) { path } else { folder }.to_owned())
    };
    let skill_files = loaded.iter().filter(|file| paths::name(&file.path) == "SKILL.md");
    let blanks: FxHashSet<String> = skill_files.filter_map(|file| blank(&file.path)).collect();
    skills.retain(|path| !blanks.contains(path) && !blanks.contains(paths::parent(path)));
    (skills, blanks)
}

/// Whether a folder above `path` holds samples.
fn is_sample(path: &str) -> bool {
    shelves(path).any(|name| is_any(name, SAMPLE_FOLDERS))
}

fn text_kind(
    path: &str,
    in_skill: bool,
    plugins: &FxHashSet<&str>,
    homes: &Homes,
    config: &Config,
) -> Kind {
    let is_read_as = |kind| {
        paths::ancestors(path).any(|folder| {
            let holder = paths::parent(folder);
            let is_home = homes.contains(holder)
                && (!in_skill || paths::parent(holder).is_empty())
                && !is_sample(folder);
            (is_home || plugins.contains(holder)) && homes.reader(path, folder, kind).is_some()
        })
    };
    let under = |name: &str| {
        paths::ancestors(path).any(|folder| {
            let holder = paths::parent(folder);
            paths::name(folder) == name && (plugins.contains(holder) || holder == ".claude")
        })
    };
    let is_readme = paths::name(path).eq_ignore_ascii_case("README.md");
    let folder = paths::parent(path);
    let is_document = match &config.documents {
        Some(globs) => globs.matches(path),
        None if in_skill => false,
        None => {
            plugins.contains(folder)
                || paths::name(folder) == "skills"
                || is_readme && under("skills")
                || DOCUMENT_FOLDERS.iter().any(|name| under(name))
        }
    };
    if is_document && is_markdown(path)
        || [&config.taxonomy, &config.contracts].iter().any(|named| named.as_deref() == Some(path))
    {
        Kind::Document
    } else if !is_readme && is_read_as(Kind::Command) {
        Kind::Command
    } else if !is_readme && !in_skill && is_read_as(Kind::Agent) {
        Kind::Agent
    } else if in_skill && is_markdown(path) {
        Kind::Bundled
    } else {
        Kind::Other
    }
}

/// The names of the folders above `path`, without those of plugins and groups of skills, which say
/// what the skills do and nothing about the file.
fn shelves(path: &str) -> impl Iterator<Item = &str> {
    let is_group =
        |folder: &&str| matches!(paths::name(paths::parent(folder)), "skills" | "plugins");
    paths::ancestors(path).filter(move |folder| !is_group(folder)).map(paths::name)
}
