//! The advice for a prompt.

use super::state::Conversation;
use super::{Event, Payload, Source};
use crate::error::Result;

/// Slash commands arrive unexpanded, and the end of a background task arrives as a prompt.
const NOT_REQUESTS: &[&str] = &["/", "<task-notification>"];

pub(super) fn advise(source: &Source, payload: &Payload) -> Result<Vec<String>> {
    let prompt = payload.prompt.as_deref().unwrap_or_default().trim();
    if prompt.is_empty() || NOT_REQUESTS.iter().any(|start| prompt.starts_with(start)) {
        return Ok(Vec::new());
    }
    let (router, model) = source.open(Event::Prompt, payload)?;
    let mut conversation = Conversation::open(source, payload, &router.settings);
    let meaning = model.and_then(|model| model.embed(&[prompt]).ok()?.pop());
    let answer = router.answer(prompt, meaning.as_ref(), &[], conversation.progress());
    let mut lines = Vec::new();
    // Once the best skill has been named, its rivals alone would mislead.
    let topic = answer.suggestions.first().map(|best| format!("prompt {}", best.skill));
    if topic.is_some_and(|topic| conversation.is_news(&topic)) {
        lines.push("Skills that may help with this request; invoke one if it fits:".into());
        lines.extend(answer.suggestions.iter().map(|found| {
            let entry = router.registry.skills.get(&found.skill);
            let description = entry.map_or("", |entry| &entry.description);
            router.item(found.level, &router.invocable(&found.skill), description)
        }));
    }
    if let Some(name) = answer.chain {
        if conversation.is_news(&format!("chain {name}")) {
            let order = router.registry.chains[&name].order.iter();
            let steps: Vec<String> = order.map(|skill| router.invocable(skill)).collect();
            lines.push(format!("Workflow {name}: {}", steps.join(", then ")));
        }
        conversation.progress().chain = Some(name);
    }
    conversation.save();
    Ok(lines)
}
