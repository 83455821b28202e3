//! Step headings and references to them.

use super::Mentions;
use crate::library::{File, Library};

pub struct StepMention {}

pub(super) fn scan(_mentions: &Mentions, _file: &File) -> Vec<StepMention> {
    Vec::new()
}
