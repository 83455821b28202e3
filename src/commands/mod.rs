//! A folder per command. Each returns values and changes, and prints nothing.

pub mod collapse;
pub mod engagement;
pub mod gate;
pub mod overlaps;
pub mod package;
pub mod refs;
pub mod stats;
pub mod suggest;
