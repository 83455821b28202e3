//! Links and paths.

use super::Mentions;
use crate::library::{File, Library};

pub struct LinkMention {}

pub(super) fn scan(_mentions: &Mentions, _file: &File) -> Vec<LinkMention> {
    Vec::new()
}

pub struct Index {}

impl Index {
    pub(super) fn new(_library: &Library) -> Self {
        Self {}
    }
}
