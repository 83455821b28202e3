//! Cursor.

use super::Takes::{self, Anything, Switch};
use super::{Part, Profile, specification};

pub(super) const PROFILE: Profile = Profile {
    name: "Cursor",
    checked: "August 2026",
    folder: ".cursor",
    ports: &["cursor"],
    marks: &[".cursor-plugin"],
    skill: specification::SKILL,
    agent: Part {
        places: &[("agents", ".md")],
        keys: &[
            ("name", Anything),
            ("description", Anything),
            ("model", Takes::TEXT),
            ("readonly", Switch),
            ("is_background", Switch),
        ],
        required: &["name", "description"],
        built_in: &["bash", "browser", "explore", "generalPurpose", "shell"],
        ..Part::UNCONFIRMED
    },
    command: Part {
        places: &[("commands", ".md")],
        built_in: &["add-plugin", "summarize"],
        ..Part::UNCONFIRMED
    },
};
