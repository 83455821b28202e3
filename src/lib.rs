//! Checks a library of agent skills against itself, and repairs it.
//!
//! The command line is the interface; [`run`] is the only public item. `docs/architecture.md`
//! describes the layers.

mod change;
mod cli;
mod collapse;
mod document;
mod engagement;
mod error;
mod gate;
mod generated;
#[cfg(any(test, fuzzing))]
pub mod invariants;
mod library;
mod mentions;
mod migrate;
mod package;
mod paths;
mod report;
mod rules;
mod suggest;
mod wording;

pub use cli::run;
