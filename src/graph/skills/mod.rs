//! Names of skills.

mod entries;
mod index;
mod names;
mod unknown;

pub use index::Index;
pub use names::{Names, Occurrence};
pub use unknown::{Sign, Unknown, unknown};

use super::Graph;
use crate::graph::Library;
use crate::syntax::Span;
use crate::workspace::File;

/// The folder name or `name` of a skill that exists. Its own `name:` is included.
#[derive(Debug, Clone)]
pub struct SkillMention {
    /// Only the name, without a slash or plugin before it.
    pub span: Span,
    /// An index into the library's skills. Of namesakes, the one in the named or nearest plugin.
    pub skill: usize,
    pub form: Form,
    /// False where it may be an ordinary word, another file's name or another plugin's skill.
    pub certain: bool,
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Form {
    /// `plugin:x` or `/plugin:x`, with the range of the plugin's name.
    Qualified(Span),
    /// `/x`.
    Slash,
    /// The whole of an inline code span.
    Code,
    /// A folder or a file's stem in a path or an address.
    Path,
    Bare,
}

/// The skills named in a text that is not Markdown, such as a script, kept at `path`.
pub fn in_text(graph: &Graph, path: &str, text: &str) -> Vec<SkillMention> {
    let library = graph.library;
    let found = graph.skill_index().names(library).in_text(library, text);
    found.into_iter().filter_map(|found| identify(library, path, text, found)).collect()
}

pub(super) fn scan(graph: &Graph, file: &File) -> Vec<SkillMention> {
    let library = graph.library;
    let found = graph.skill_index().names(library).in_file(library, file);
    found
        .into_iter()
        .filter_map(|found| identify(library, &file.path, &file.doc.text, found))
        .collect()
}

fn identify(library: &Library, path: &str, text: &str, found: Occurrence) -> Option<SkillMention> {
    let Occurrence { span, form, certain } = found;
    let mut namesakes: Vec<_> = library.skills_named(&text[span.clone()]).collect();
    if namesakes.len() > 1 {
        let plugin_name = |path| library.plugin_of(path).map(|plugin| plugin.name.as_str());
        let wanted = match &form {
            Form::Qualified(plugin) => Some(&text[plugin.clone()]),
            _ => plugin_name(path),
        };
        if namesakes.iter().any(|skill| plugin_name(&skill.folder) == wanted) {
            namesakes.retain(|skill| plugin_name(&skill.folder) == wanted);
        }
    }
    let skill = library.file(namesakes.first()?.file).skill?;
    Some(SkillMention { span, skill, form, certain: certain && namesakes.len() == 1 })
}
