//! The Agent Skills specification, which also stands for the clients that have no table.

use super::Takes::{self, Anything};
use super::{Part, Profile};

pub const MAX_NAME: usize = 64;
pub const MAX_DESCRIPTION: usize = 1024;
pub const MAX_COMPATIBILITY: usize = 500;

/// The folders of a skill that hold files to copy or run, and no further skills.
pub const ASSET_FOLDERS: &[&str] = &["assets", "scripts"];

pub const SKILL: Part = Part {
    keys: &[
        ("name", Anything),
        ("description", Anything),
        ("license", Takes::TEXT),
        ("compatibility", Takes::TEXT),
        ("metadata", Takes::MAP),
        ("allowed-tools", Takes::Names),
    ],
    required: &["name", "description"],
    ..Part::UNCONFIRMED
};

pub(super) const PROFILE: Profile = Profile {
    name: "the Agent Skills specification",
    checked: "August 2026",
    folder: ".agents",
    ports: &[],
    marks: &[],
    skill: SKILL,
    agent: Part { places: &[("agents", ".md")], ..Part::UNCONFIRMED },
    command: Part { places: &[("commands", ".md")], ..Part::UNCONFIRMED },
};
