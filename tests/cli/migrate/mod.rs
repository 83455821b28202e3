//! `caf-lint migrate`.

mod library;
mod listing;
mod merging;
mod moving;
mod releasing;
mod removing;
mod renaming;
mod renumbering;
mod series;
pub mod shop;
mod steps;

use std::collections::BTreeMap;

pub use library::Library;

use crate::support::Sandbox;

pub fn texts(sandbox: &Sandbox) -> BTreeMap<String, String> {
    let files = sandbox.contents().into_iter();
    files.map(|(path, bytes)| (path, String::from_utf8(bytes).unwrap())).collect()
}

#[track_caller]
fn assert_refused(sandbox: &Sandbox, args: &[&str], reason: &str) {
    let before = sandbox.contents();
    sandbox.run(&[&["migrate"], args].concat()).exits(2).says(reason);
    assert_eq!(sandbox.contents(), before);
}
