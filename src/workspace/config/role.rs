//! The parts that a skill can play in its phase.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
pub enum Role {
    Leaf,
    Critic,
    Synthesizer,
    Router,
    Gate,
    Council,
}

impl Role {
    pub const ALL: [(&str, Role); 6] = [
        ("leaf", Role::Leaf),
        ("critic", Role::Critic),
        ("synthesizer", Role::Synthesizer),
        ("router", Role::Router),
        ("gate", Role::Gate),
        ("council", Role::Council),
    ];
}
