//! Each client's layouts, keys, names and limits, as tables. Reads no files.
//!
//! A table holds what was observed or what the maker documents. Where it is empty, the rules are
//! silent. `docs/clients.md` says how far each was confirmed.

pub mod claude;
mod codex;
mod copilot;
mod cursor;
mod gemini;
mod opencode;
pub mod schema;
pub mod shape;
pub mod specification;
mod validity;
pub mod wording;

use shape::Shape;
pub use validity::{Target, description_flaw, name_flaw, upload_flaw};

/// Where several would load a file, the earliest judges it.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Client {
    Claude,
    Codex,
    Copilot,
    Cursor,
    Gemini,
    OpenCode,
    /// Any other client of the Agent Skills specification.
    Specification,
}

pub struct Profile {
    pub name: &'static str,
    /// The release or the documentation that the table was checked against.
    pub checked: &'static str,
    /// Its folder in a project.
    pub folder: &'static str,
    /// What libraries call a folder that holds a port for it.
    pub ports: &'static [&'static str],
    /// The paths that make a folder one of its plugins or projects.
    pub marks: &'static [&'static str],
    pub skill: Part,
    pub agent: Part,
    pub command: Part,
}

/// How a client reads skills, agents or commands.
pub struct Part {
    /// The folders that hold them, in a plugin or the client's folder, each with how their files' names end.
    pub places: &'static [(&'static str, &'static str)],
    /// An ending that only this client gives such a file.
    pub ending: Option<&'static str>,
    pub keys: &'static [(&'static str, Takes)],
    pub required: &'static [&'static str],
    /// Whether a key that it does not know makes it refuse the file.
    pub is_closed: bool,
    /// The ones that come with the client.
    pub built_in: &'static [&'static str],
}

/// What a frontmatter key takes.
#[derive(Clone, Copy)]
pub enum Takes {
    /// Another rule judges the value, or its type is unconfirmed.
    Anything,
    Shapes(&'static [Shape]),
    /// A string, or a list of strings.
    Names,
    Switch,
    OneOf(&'static [&'static str]),
}

impl Takes {
    const TEXT: Self = Self::Shapes(&[Shape::Text]);
    const NUMBER: Self = Self::Shapes(&[Shape::Number]);
    const MAP: Self = Self::Shapes(&[Shape::Map]);
}

impl Part {
    const UNCONFIRMED: Self = Self {
        places: &[],
        ending: None,
        keys: &[],
        required: &[],
        is_closed: false,
        built_in: &[],
    };

    pub fn takes(&self, key: &str) -> Option<Takes> {
        self.keys.iter().find(|(known, _)| *known == key).map(|(_, takes)| *takes)
    }
}

impl Client {
    pub const ALL: [Self; 7] = [
        Self::Claude,
        Self::Codex,
        Self::Copilot,
        Self::Cursor,
        Self::Gemini,
        Self::OpenCode,
        Self::Specification,
    ];

    pub fn profile(self) -> &'static Profile {
        match self {
            Self::Claude => &claude::PROFILE,
            Self::Codex => &codex::PROFILE,
            Self::Copilot => &copilot::PROFILE,
            Self::Cursor => &cursor::PROFILE,
            Self::Gemini => &gemini::PROFILE,
            Self::OpenCode => &opencode::PROFILE,
            Self::Specification => &specification::PROFILE,
        }
    }
}

/// Whether any client comes with an agent of this name. A skill is often written for several.
pub fn is_built_in_agent(name: &str) -> bool {
    Client::ALL.iter().any(|client| client.profile().agent.built_in.contains(&name))
}

/// Whether any client comes with this skill or slash command, given without its slash.
pub fn is_built_in_command(name: &str) -> bool {
    let parts = Client::ALL.map(|client| [&client.profile().skill, &client.profile().command]);
    parts.iter().flatten().any(|part| part.built_in.contains(&name))
}

/// Whether any client reads this frontmatter key.
pub fn is_key(name: &str) -> bool {
    let parts = Client::ALL.map(Client::profile).map(|it| [&it.skill, &it.agent, &it.command]);
    parts.iter().flatten().any(|part| part.takes(name).is_some())
}

/// The name that an agent's or a command's file gives it. A dot may be part of that name.
pub fn stem(file_name: &str) -> &str {
    let stem = file_name.rsplit_once('.').map_or(file_name, |(stem, _)| stem);
    [".agent", ".prompt"].iter().find_map(|kind| stem.strip_suffix(kind)).unwrap_or(stem)
}
