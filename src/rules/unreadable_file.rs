//! A file or folder that could not be read.

use super::{Check, Finding, Rule, Severity, rule};
use crate::graph::Graph;
use crate::syntax::nesting::MAX_NESTING;
use crate::workspace::{Entry, Kind, Unreadable};

pub const RULE: Rule = rule!("unreadable-file", Severity::Error, Check::Library(check));

fn check(graph: &Graph, findings: &mut Vec<Finding>) {
    let library = graph.library;
    for file in &library.files {
        let Some(why) = &file.unreadable else { continue };
        let is_folder = library.listing.get(&file.path) == Some(Entry::Folder);
        if file.kind == Kind::Other && !is_folder && !matches!(why, Unreadable::LeadsOutside) {
            continue;
        }
        // The text that was read ends at the first bad byte.
        let at = file.at(file.doc.text.len()..file.doc.text.len());
        findings.push(match why {
            Unreadable::NotUtf8 => Finding::error(at, "the file is not UTF-8 from here on")
                .help("Save it as UTF-8. Nothing else in it is checked until then."),
            Unreadable::TooLarge { limit } => {
                Finding::error(at, format!("the file is larger than {} MiB", limit >> 20))
                    .help("Split it, or name it under `exclude` in caf-lint.toml.")
            }
            Unreadable::TooDeep => Finding::error(
                at,
                format!("quotes and lists nest past the limit of {MAX_NESTING} levels"),
            )
            .help("Flatten this line. Nothing else in the file is checked until then."),
            Unreadable::CarriageReturns => {
                Finding::error(at, "the lines end in a lone carriage return")
                    .help("Save it with LF or CRLF line ends. It is not checked until then.")
            }
            Unreadable::LeadsOutside => Finding::warning(
                at,
                "this link leads outside the library, so it was not checked",
            )
            .help(
                "Check its target on its own, and name the link under `exclude` in caf-lint.toml.",
            ),
            Unreadable::Io(cause) => {
                let what =
                    if is_folder { "folder cannot be listed" } else { "file cannot be read" };
                Finding::error(at, format!("the {what}: {cause}"))
                    .help("Make it readable, or name it under `exclude` in caf-lint.toml.")
            }
        });
    }
}
