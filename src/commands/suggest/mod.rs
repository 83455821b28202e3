//! Skill suggestions: for a prompt, and after an edit.

pub mod classic;
mod edit;
mod examples;
pub mod hook;
mod meaning;
mod plugin;
mod ranking;
pub mod registry;
mod router;
mod store;
pub mod trial;
mod workflow;

use serde::Serialize;

pub use examples::Examples;
pub use meaning::{Model, Vector};
pub use plugin::plugin_files;
pub use ranking::{Standing, Term, claim, terms_of};
pub use router::Router;
pub use workflow::Progress;

use crate::graph::registry::Level;

/// What a prompt calls for, best first.
#[derive(Debug, Default, Serialize)]
pub struct Answer {
    pub chain: Option<String>,
    pub suggestions: Vec<Suggestion>,
}

#[derive(Debug, Serialize)]
pub struct Suggestion {
    pub skill: String,
    /// Points in classic scoring; else the confidence in hundredths.
    pub score: u32,
    pub level: Level,
    pub reasons: Vec<String>,
}
