//! The advice after a file was written.

use std::path::{Path, PathBuf};

use serde::Deserialize;

use super::state::Conversation;
use super::{Event, Payload, Source, findings};
use crate::commands::suggest::{Router, edit};
use crate::error::Result;
use crate::workspace::read_file;

/// A shorter change says too little, so the whole file is read instead.
const TELLING_LENGTH: usize = 100;
const MAX_CONTENT_SIZE: u64 = 1 << 20;

#[derive(Default, Deserialize)]
#[serde(default)]
pub(super) struct ToolInput {
    file_path: PathBuf,
    /// From Write.
    content: Option<String>,
    /// From Edit.
    new_string: Option<String>,
}

pub(super) fn advise(source: &Source, payload: &Payload) -> Result<Vec<String>> {
    let Some(input) = &payload.tool_input else { return Ok(Vec::new()) };
    let project = payload.project();
    let file = project.join(&input.file_path);
    let (router, _) = source.open(Event::Edit, payload)?;
    // Checking is slow, so it is done before the conversation is locked.
    let found = if router.settings.lint { findings::of(&file) } else { Vec::new() };
    // The names of the folders above the project must not decide who owns a file.
    let path = file.strip_prefix(&project).unwrap_or(&file).to_string_lossy().replace('\\', "/");
    let mut conversation = Conversation::open(source, payload, &router.settings);
    let mut lines = findings::news(found, &path, &mut conversation);
    lines.extend(related(&router, &path, || input.content(&file), &mut conversation));
    conversation.save();
    Ok(lines)
}

fn related(
    router: &Router,
    path: &str,
    content: impl FnOnce() -> String,
    conversation: &mut Conversation,
) -> Vec<String> {
    let Some((owner, entry)) = edit::owner(&router.registry, path) else { return Vec::new() };
    let mut lines = Vec::new();
    for advice in edit::advice(entry, path, &content()).iter().take(router.settings.max_suggestions)
    {
        let what = format!("{} {}", advice.relation.name(), router.invocable(advice.skill));
        let line = router.item(advice.level, &what, advice.message);
        if conversation.is_news(&format!("edit {owner} {line}")) {
            lines.push(line);
        }
    }
    if let Some(position) = conversation.progress().position(&router.registry, owner) {
        let (chain, step, total) = (position.chain, position.step, position.order.len());
        let next: Vec<String> = position.next().iter().map(|next| router.invocable(next)).collect();
        let next = if next.is_empty() {
            "the last".into()
        } else {
            format!("next {}", next.join(", then "))
        };
        let line = format!("Workflow {chain}: step {step} of {total}, {next}");
        if conversation.is_news(&line) {
            lines.push(line);
        }
    }
    conversation.progress().last_skill = Some(owner.clone());
    if conversation.is_news(&format!("owner {owner}")) || !lines.is_empty() {
        lines.insert(0, format!("Skill for {path}: {}", router.invocable(owner)));
    }
    lines
}

impl ToolInput {
    fn content(&self, file: &Path) -> String {
        let given = [&self.content, &self.new_string].into_iter().flatten();
        let given = given.map(String::as_str).find(|text| !text.is_empty()).unwrap_or_default();
        if given.chars().take(TELLING_LENGTH).count() < TELLING_LENGTH
            && let Ok(whole) = read_file(file, MAX_CONTENT_SIZE)
        {
            return whole;
        }
        given[..given.floor_char_boundary(MAX_CONTENT_SIZE as usize)].to_owned()
    }
}
