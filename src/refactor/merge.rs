//! What a surviving skill takes over: a link to the merged one's instructions, its triggers, its
//! tools and its hooks.

use super::{Draft, Edit, Mapping, Reason, unite};
use crate::english::triggers;
use crate::error::{Error, Result};
use crate::graph::Skill;
use crate::paths;
use crate::syntax::{Document, Node, sentences};
use crate::wording::{list, words};

/// They change how every line of a skill is run.
const EXCLUSIVE_KEYS: &[&str] = &["agent", "arguments", "context", "model"];
/// The survivor's value holds for both, which a person should know.
const KEPT_KEYS: &[&str] = &[
    "disable-model-invocation",
    "user-invocable",
    "disallowed-tools",
    "effort",
    "paths",
    "shell",
    "argument-hint",
    "license",
    "compatibility",
];
const MAX_DESCRIPTION: usize = 1024;

/// Refuses two skills that cannot run under one frontmatter.
pub(super) fn check(mapping: &Mapping, old: &Skill, heir: &Skill) -> Result<()> {
    let [from, to] = [old, heir].map(|skill| &*mapping.library.file(skill.file).doc);
    let keys = EXCLUSIVE_KEYS.iter().filter(|key| value(from, key) != value(to, key));
    let keys = list(keys.map(|key| format!("`{key}`")));
    if keys.is_empty() {
        return Ok(());
    }
    Err(Error::new(format!(
        "`{}` and `{}` differ in {keys}, which cannot be united",
        old.id, heir.id
    ))
    .help("Nothing was changed. Give both the same value, or neither, and merge them then."))
}

/// `drafts` has one for each of the library's files.
pub(super) fn take_over(mapping: &Mapping, drafts: &mut [Draft]) -> Result<()> {
    let skills = &mapping.library.skills;
    let mut merges: Vec<_> =
        mapping.gone.iter().filter_map(|(old, heir)| Some(((*heir)?, *old))).collect();
    merges.sort_unstable();
    for merges in merges.chunk_by(|a, b| a.0 == b.0) {
        let heir = &skills[merges[0].0];
        let doc = drafts[heir.file.0].doc.clone();
        let (head, newline) = (0..doc.frontmatter().body_start, doc.newline());
        let mut united = Document::new(drafts[heir.file.0].part(&head));
        let mut tail = String::from(if doc.text.ends_with('\n') { "" } else { newline });
        for old in merges.iter().map(|(_, old)| &skills[*old]) {
            let draft = &mut drafts[old.file.0];
            let from = Document::new(draft.part(&(0..draft.doc.frontmatter().body_start)));
            let kept = KEPT_KEYS.iter().filter(|key| value(&from, key) != value(&united, key));
            let mut remarks: Vec<_> = kept.map(|key| (*key, Reason::Setting)).collect();
            let has_all;
            (united, has_all) = with_triggers(united, &from, heir);
            remarks.extend((!has_all).then_some(("description", Reason::Trigger)));
            united = unite::tools(united, &from);
            united = unite::hooks(united, &from).ok_or_else(|| {
                Error::new(format!("the `hooks` of `{}` and `{}` cannot be united", old.id, heir.id))
                    .help("Nothing was changed. Write both with a line for each event and a `-` for each entry.")
            })?;
            let remark = |(key, reason)| {
                let start = draft.doc.field(key).map_or(draft.doc.start(), |node| node.span.start);
                Edit::remark(draft.doc.line_at(start), reason)
            };
            let remarks: Vec<Edit> = remarks.into_iter().map(remark).collect();
            draft.add(remarks);
            tail += &section(mapping, old, heir, &from).replace('\n', newline);
        }
        let draft = &mut drafts[heir.file.0];
        draft.edits.retain(|edit| !edit.is_made || edit.span.start >= head.end);
        let end = doc.text.len();
        draft.add([Edit::between(&doc, head, &united.text), Edit::sure(end..end, tail)]);
    }
    Ok(())
}

/// The words of a key's value, whatever their quotes and brackets.
fn value<'a>(doc: &'a Document, key: &str) -> Vec<&'a str> {
    let text = doc.field(key).map_or("", |node| doc.slice(&node.span));
    words(text).map(|(_, word)| word).collect()
}

/// Adds the sentences of `from` that say when to use it. Also tells whether all of them fit.
fn with_triggers(mut doc: Document, from: &Document, heir: &Skill) -> (Document, bool) {
    let old = from.field("description").and_then(Node::text).unwrap_or_default();
    let mut all = sentences(old);
    // "For other jobs, see x" would now send the reader to where they are.
    all.retain(|sentence| !sentence.tokens.iter().any(|token| token.text == heir.id));
    all.retain(|sentence| !triggers::is_refusal(&sentence.tokens));
    if all.iter().any(|sentence| triggers::is_trigger(&sentence.tokens)) {
        all.retain(|sentence| triggers::is_trigger(&sentence.tokens));
    }
    let mut has_all = true;
    for sentence in all {
        let sentence = old[sentence.span].split_whitespace().collect::<Vec<_>>().join(" ");
        let known = doc.field("description").and_then(Node::text).unwrap_or_default().trim_end();
        let joint = if known.ends_with(char::is_alphanumeric) { ". " } else { " " };
        let addition = format!("{joint}{sentence}");
        if !known.contains(&sentence) {
            let fits = known.chars().count() + addition.chars().count() < MAX_DESCRIPTION;
            match unite::append(&doc, "description", &addition).filter(|_| fits) {
                Some(longer) => doc = longer,
                None => has_all = false,
            }
        }
    }
    (doc, has_all)
}

fn section(mapping: &Mapping, old: &Skill, heir: &Skill, from: &Document) -> String {
    let page = mapping.destination(&mapping.library.file(old.file).path);
    let page = paths::relative(&mapping.destination(&heir.folder), &page).replace(' ', "%20");
    let description = from.field("description").and_then(Node::text).unwrap_or_default();
    let mut paragraph: Vec<&str> = description.split_whitespace().collect();
    let link = format!("For this, follow [{page}]({page}).");
    paragraph.push(&link);
    format!("\n## {}\n\n{}\n", old.title(), paragraph.join(" "))
}
