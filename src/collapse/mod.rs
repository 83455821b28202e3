//! Collapses many prescriptive skills into a few objective ones.

pub mod bundle;
pub mod output;
pub mod relocate;
pub mod settings;
