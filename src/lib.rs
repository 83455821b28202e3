//! Checks a library of agent skills against itself, and repairs it.
//!
//! The command line is the interface; [`run`] is the only public item. `docs/architecture.md`
//! describes the layers.

mod change;
mod check;
mod cli;
mod client;
mod commands;
mod english;
mod error;
mod generated;
mod graph;
mod history;
#[cfg(any(test, fuzzing))]
pub mod invariants;
mod lsp;
mod paths;
mod refactor;
mod report;
mod rules;
mod summary;
mod syntax;
mod wording;
mod workspace;

pub use cli::run;
