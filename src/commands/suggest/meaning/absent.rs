//! Takes the place of the runtime in a build without the `semantic` feature.

use std::path::Path;

pub(super) enum Runtime {}

impl Runtime {
    pub(super) fn load(_weights: &Path, _tokenizer: &Path) -> Result<Self, &'static str> {
        Err("this caf-lint was built without `--features semantic`")
    }

    pub(super) fn run(&self, _texts: &[&str]) -> Result<Vec<Vec<f32>>, &'static str> {
        match *self {}
    }
}
