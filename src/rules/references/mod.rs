//! What the rules about names, counts and steps share.

mod setting;

pub use setting::{
    covers, generated_parts, is_illustration, is_placeholder, is_template, is_unreal,
};

/// The item, if there is exactly one.
pub fn only<T>(mut items: impl Iterator<Item = T>) -> Option<T> {
    items.next().filter(|_| items.next().is_none())
}

#[cfg(test)]
mod tests;
