//! Stated numbers of skills and phases.

use super::Mentions;
use crate::library::{File, Library};

pub struct CountMention {}

pub(super) fn scan(_mentions: &Mentions, _file: &File) -> Vec<CountMention> {
    Vec::new()
}
