//! Contracts and manifests as values.

use std::path::Path;

use granit_parser::{Event, Parser};
use rustc_hash::FxHashMap;
use serde::Serialize;
use serde::de::DeserializeOwned;

use crate::error::{Error, Result};
use crate::paths;
use crate::syntax::{Document, SyntaxError};

const MAX_DEPTH: usize = 64;
/// What aliases may add to a file.
const MAX_REPEATED_MIB: usize = 1;

/// Reads YAML, with an error that points at the line.
pub fn from_yaml<T: DeserializeOwned>(path: &Path, text: &str) -> Result<T> {
    let text = text.trim_start_matches('\u{feff}');
    let read = require_bounded(text).and_then(|()| {
        serde_yaml::from_str(text).map_err(|error| SyntaxError {
            offset: error.location().map_or(0, |at| at.index()),
            message: error.to_string(),
        })
    });
    read.map_err(|SyntaxError { offset, message }| {
        let offset = text.floor_char_boundary(offset);
        let line = Document::new(text).line_number(offset);
        Error::new(format!("{}:{line}: {message}", paths::display(path)))
            .at(path, text, offset..offset)
            .help("Correct the file and run the command again. Nothing was changed.")
    })
}

pub fn to_yaml(value: &impl Serialize) -> Result<String> {
    serde_yaml::to_string(value).map_err(|error| Error::new(format!("cannot write YAML: {error}")))
}

/// serde_yaml copies a value for each alias to it, and takes quadratic time over nested brackets.
/// So the text is measured first, by a parser that does neither.
fn require_bounded(text: &str) -> Result<(), SyntaxError> {
    let options = granit_parser::options! {
        flow_nesting_limit: MAX_DEPTH,
        block_nesting_limit: MAX_DEPTH,
        strict_indentation: false,
    };
    // Sizes and starts count bytes as if each alias were written out.
    let (mut sizes, mut open, mut repeated) = (FxHashMap::default(), Vec::new(), 0);
    for event in Parser::new_from_str_with_options(text, options) {
        let (event, span) = event.map_err(|error| SyntaxError {
            offset: error.marker().byte_offset().unwrap_or(0),
            message: match error.info() {
                info if info.contains("recursion limit") || info.contains("nesting") => {
                    format!("it nests past the limit of {MAX_DEPTH} levels")
                }
                info => info,
            },
        })?;
        let span = span.byte_range().unwrap_or_default();
        let refuse = |message| Err(SyntaxError { offset: span.start, message });
        match event {
            Event::Scalar { anchor_id, .. } => drop(sizes.insert(anchor_id, span.len())),
            Event::SequenceStart { anchor_id, .. } | Event::MappingStart { anchor_id, .. } => {
                open.push((anchor_id, span.start + repeated));
            }
            Event::SequenceEnd { .. } | Event::MappingEnd { .. } => {
                let (anchor_id, start) = open.pop().unwrap_or_default();
                sizes.insert(anchor_id, (span.end + repeated).saturating_sub(start));
            }
            Event::Alias { anchor_id, .. } => match sizes.get(&anchor_id) {
                Some(size) => repeated += size,
                None => return refuse("an alias is inside the value that it names".into()),
            },
            _ => {}
        }
        if repeated > MAX_REPEATED_MIB << 20 {
            return refuse(format!("its aliases expand past the limit of {MAX_REPEATED_MIB} MiB"));
        }
    }
    Ok(())
}
