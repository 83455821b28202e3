//! Finds what is written as the name of a skill although no skill has it.

use super::entries::{lists, unparsed_entries};
use super::names::{form, is_called, is_name_character};
use super::{Form, Index};
use crate::graph::{Graph, Library, SkillNumber};
use crate::paths;
use crate::syntax::{Context, Document, Span};
use crate::wording::{is_any, words};
use crate::workspace::File;

#[derive(Debug, Clone)]
pub struct Unknown {
    pub span: Span,
    pub form: Form,
    pub sign: Sign,
}

/// What shows a word to be meant as a skill's name, strongest first.
#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Sign {
    /// A skill has the same name apart from its number.
    Renumbered,
    /// It follows the name of one of the library's plugins and a colon.
    Qualified,
    /// It is numbered or prefixed as the library's skills are.
    Styled,
    /// It stands in a list of skills, of which this range is one.
    Listed(Span),
    /// It is the end of a path such as `skills/x`.
    Folder,
    /// The text calls it a skill.
    Called,
}

/// In order. Not cached, and cheap enough for every file of a large library.
pub fn unknown(graph: &Graph, file: &File) -> Vec<Unknown> {
    let (library, index, doc) = (graph.library, graph.skill_index(), &*file.doc);
    let mut signs = Vec::new();
    if index.is_numbered() || index.family.is_some() {
        signs.extend(words_at(doc, b'-').filter_map(|span| styled(library, index, doc, span)));
    }
    if !library.plugins.is_empty() {
        signs.extend(qualified(library, doc));
    }
    if may_list_an_unknown(library, doc) {
        signs.extend(listed(library, doc));
    }
    signs.extend(beside_the_word_skill(doc));
    signs.sort_by_key(|(span, _)| span.start);
    signs.dedup_by_key(|(span, _)| span.start);
    let describe = |(span, sign): (Span, Sign)| {
        let name = doc.slice(&span);
        let exists =
            library.skills_named(name).next().is_some() || index.is_something_else(library, name);
        let (before, after) = doc.around(&span);
        (!exists).then(|| Unknown { form: form(before, after, span.start), span, sign })
    };
    signs.into_iter().filter_map(describe).collect()
}

/// The name around `offset`, without the dashes of an arrow or the underscores of emphasis.
fn word_at(doc: &Document, offset: usize) -> Span {
    let start = doc.text[..offset].trim_end_matches(is_name_character).len();
    let end = doc.text.len() - doc.text[offset..].trim_start_matches(is_name_character).len();
    let whole = doc.text[start..end].trim_end_matches(['-', '_']);
    let is_negative =
        whole.strip_prefix('-').is_some_and(|rest| rest.starts_with(char::is_numeric));
    doc.span_of(if is_negative { whole } else { whole.trim_start_matches(['-', '_']) })
}

/// The names that hold `byte`.
fn words_at(doc: &Document, byte: u8) -> impl Iterator<Item = Span> {
    let mut from = 0;
    std::iter::from_fn(move || {
        let hit = from + memchr::memchr(byte, &doc.text.as_bytes()[from..])?;
        from = doc.text.len() - doc.text[hit..].trim_start_matches(is_name_character).len();
        Some(word_at(doc, hit))
    })
}

fn styled(
    library: &Library,
    index: &Index,
    doc: &Document,
    mut span: Span,
) -> Option<(Span, Sign)> {
    // The dot in `2.7-mapper` ends a word elsewhere.
    if let Some(number) =
        doc.text[..span.start].strip_suffix('.').filter(|text| text.ends_with(char::is_numeric))
    {
        span.start = word_at(doc, number.len()).start.min(span.start);
    }
    let name = doc.slice(&span);
    if index.renumbered(library, name).next().is_some() {
        return Some((span, Sign::Renumbered));
    }
    let is_numbered = !library.phases.is_empty()
        && SkillNumber::of_folder(name).is_some_and(|(_, _, rest)| rest.contains('-'))
        && doc.text[..span.start].ends_with(['`', '/']);
    let is_kin = index.family.as_ref().is_some_and(|family| name.starts_with(family))
        && doc.text[..span.start]
            .strip_suffix('/')
            .is_some_and(|rest| rest.ends_with([' ', '`', '(', '\n']));
    (is_numbered || is_kin).then_some((span, Sign::Styled))
}

fn qualified(library: &Library, doc: &Document) -> impl Iterator<Item = (Span, Sign)> {
    let bytes = doc.text.as_bytes();
    memchr::memchr_iter(b':', bytes).filter_map(move |colon| {
        bytes.get(colon + 1).filter(|next| next.is_ascii_lowercase() || next.is_ascii_digit())?;
        let plugin = word_at(doc, colon);
        let is_nested = doc.text[..plugin.start].ends_with([':', '.']);
        let name = doc.slice(&plugin);
        (!is_nested && library.plugins.iter().any(|plugin| plugin.name == name))
            .then(|| (word_at(doc, colon + 1), Sign::Qualified))
    })
}

/// Whether something like an entry that names no skill stands near one that does. Most documents
/// fail this, and need not be parsed.
fn may_list_an_unknown(library: &Library, doc: &Document) -> bool {
    const NEAR: usize = 3000;
    let mut last = [None; 2];
    unparsed_entries(doc.body()).any(|entry| {
        let (at, is_real) =
            (doc.span_of(entry).start, library.skills_named(entry).next().is_some());
        last[usize::from(is_real)] = Some(at);
        last[usize::from(!is_real)].is_some_and(|other| at - other < NEAR)
    })
}

fn listed(library: &Library, doc: &Document) -> Vec<(Span, Sign)> {
    let mut found = Vec::new();
    for list in lists(doc) {
        let is_real = |entry: &Span| library.skills_named(doc.slice(entry)).next().is_some();
        let real = list.iter().filter(|entry| is_real(entry)).count();
        let model = list.iter().find(|entry| is_real(entry) && is_compound(doc.slice(entry)));
        if let Some(model) = model.filter(|_| real * 3 >= list.len() * 2) {
            let others =
                list.iter().filter(|entry| !is_real(entry) && is_compound(doc.slice(entry)));
            found.extend(others.map(|entry| (entry.clone(), Sign::Listed(model.clone()))));
        }
    }
    found
}

/// "the `x` skill", "skill `x`", `Skill(x)` and `skills/group/x`.
fn beside_the_word_skill(doc: &Document) -> impl Iterator<Item = (Span, Sign)> {
    memchr::memmem::find_iter(doc.text.as_bytes(), "kill").filter_map(move |at| {
        let before = doc.text[..at].strip_suffix(['s', 'S'])?;
        let after = &doc.text[at + 4..];
        if before.ends_with(is_name_character) {
            return None;
        }
        if after.starts_with("s/") {
            return folder(doc, before, after);
        }
        let marked = ["` ", "** "].iter().find_map(|mark| before.strip_suffix(mark));
        let span = match marked.filter(|_| !after.starts_with(is_name_character)) {
            Some(name) => word_at(doc, name.len()),
            None => {
                let name = [" `", ": `", "(\"", "(skill=\""]
                    .iter()
                    .find_map(|mark| after.strip_prefix(mark))?;
                word_at(doc, doc.text.len() - name.len())
            }
        };
        let is_whole =
            doc.text[..span.start].trim_end_matches(['/', '@']).ends_with(['`', '*', '"'])
                && doc.text[span.end..].starts_with(['`', '*', '"']);
        let is_kind = words(doc.around(&span).0)
            .next_back()
            .is_some_and(|(_, word)| is_any(word, &["a", "an", "new", "any", "each"]));
        (is_whole && !is_kind && !span.is_empty()).then_some((span, Sign::Called))
    })
}

fn folder(doc: &Document, before: &str, after: &str) -> Option<(Span, Sign)> {
    if !before.ends_with([' ', '`', '@']) {
        return None;
    }
    let end = after.find(|c| !is_name_character(c) && c != '/').unwrap_or(after.len());
    let (path, rest) = after.split_at(end);
    let name = match path.strip_suffix("/SKILL") {
        Some(folder) => paths::name(folder),
        None if rest
            .strip_prefix('.')
            .is_some_and(|rest| rest.starts_with(char::is_alphanumeric)) =>
        {
            return None;
        }
        None => paths::name(path.trim_end_matches('/')),
    };
    let span = doc.span_of(name);

    let is_text = matches!(doc.context(span.start), Context::Prose | Context::CodeSpan);
    let is_pointer = path.trim_end_matches("/SKILL").trim_end_matches('/').matches('/').count() > 1
        || is_called(doc.around(&span).0.trim_end_matches("skills/"));
    (is_text && is_pointer && is_compound(name)).then_some((span, Sign::Folder))
}

fn is_compound(name: &str) -> bool {
    name.contains('-') && !name.ends_with('-')
}
