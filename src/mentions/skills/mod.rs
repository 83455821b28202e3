//! Names of skills.

use super::Mentions;
use crate::library::{File, Library};

pub struct SkillMention {}

pub(super) fn scan(_mentions: &Mentions, _file: &File) -> Vec<SkillMention> {
    Vec::new()
}

pub struct Index {}

impl Index {
    pub(super) fn new(_library: &Library) -> Self {
        Self {}
    }
}
