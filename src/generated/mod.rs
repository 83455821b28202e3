//! The text of the files that are derived from a library, for the commands that write them and the
//! rules that keep them current.

pub mod catalog;
pub mod registry;
