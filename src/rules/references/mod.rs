//! What the rules about links, names, counts and steps share.

mod anchor;
mod repair;
mod setting;

pub use anchor::dead_anchor;
pub use repair::{Repair, relabel, repair, respell};
pub use setting::{
    covers, generated_parts, is_illustration, is_placeholder, is_template, is_unreal, tangles,
};

/// The item, if there is exactly one.
pub fn only<T>(mut items: impl Iterator<Item = T>) -> Option<T> {
    items.next().filter(|_| items.next().is_none())
}

#[cfg(test)]
mod tests;
