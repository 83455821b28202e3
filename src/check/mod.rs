//! Runs the rules. Sets severity and safety, applies suppression, and loops over the fixes.

mod engine;
mod fix;
mod safety;
mod selection;
mod suppression;
#[cfg(test)]
pub mod testing;

pub use engine::{check, check_graph, check_once};
pub use fix::{Applied, fix};
pub use selection::Selection;
pub use suppression::ignoring;
