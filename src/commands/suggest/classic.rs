//! The prompt scoring of the sf-skills project's hook, exactly, quirks included.

use std::cmp::Reverse;

use super::{Answer, Suggestion};
use crate::graph::registry::{Entry, Haystack, Level, Registry};

const SHORTEST_PROMPT: usize = 5;
const MOST_SUGGESTIONS: usize = 3;
const MOST_KEYWORDS: usize = 3;
const KEYWORD_POINTS: u32 = 2;
const INTENT_POINTS: u32 = 3;
const FILE_POINTS: u32 = 2;
const CHAIN_POINTS: u32 = 10;

pub fn answer(registry: &Registry, prompt: &str, files: &[String]) -> Answer {
    if prompt.trim().chars().count() < SHORTEST_PROMPT || prompt.trim().starts_with('/') {
        return Answer::default();
    }
    let prompt = Haystack::new(prompt);
    let files: Vec<Haystack> = files.iter().map(|path| Haystack::new(path)).collect();
    let scored = registry.skills.iter().map(|(skill, entry)| score(skill, entry, &prompt, &files));
    let mut suggestions: Vec<Suggestion> = scored.filter(|found| found.score > 0).collect();
    suggestions
        .sort_by_key(|found| (Reverse(found.score), registry.skills[&found.skill].priority()));
    suggestions.truncate(MOST_SUGGESTIONS);
    let chain = registry
        .chains
        .iter()
        .find(|(_, chain)| chain.trigger_phrases.iter().any(|phrase| prompt.contains(phrase)));
    if let Some((name, chain)) = chain
        && let Some(first) = chain.order.first()
        && suggestions.iter().all(|found| found.skill != *first)
    {
        suggestions.insert(0, suggestion(first, CHAIN_POINTS, vec![format!("starts `{name}`")]));
        suggestions.truncate(MOST_SUGGESTIONS);
    }
    Answer { chain: chain.map(|(name, _)| name.clone()), suggestions }
}

fn score(skill: &str, entry: &Entry, prompt: &Haystack, files: &[Haystack]) -> Suggestion {
    let keywords = entry.keywords.iter().filter(|keyword| prompt.has_phrase(keyword));
    let intent = entry.intent_patterns.iter().find(|pattern| prompt.matches(pattern));
    let file = entry.file_pattern_for(files);
    let (points, reasons): (Vec<u32>, _) = keywords
        .take(MOST_KEYWORDS)
        .map(|keyword| (KEYWORD_POINTS, format!("keyword `{keyword}`")))
        .chain(intent.map(|pattern| (INTENT_POINTS, format!("intent pattern `{pattern}`"))))
        .chain(file.map(|pattern| (FILE_POINTS, format!("file pattern `{pattern}`"))))
        .unzip();
    suggestion(skill, points.iter().sum(), reasons)
}

fn suggestion(skill: &str, score: u32, reasons: Vec<String>) -> Suggestion {
    let level = match score {
        7.. => Level::Required,
        4.. => Level::Recommended,
        _ => Level::Optional,
    };
    Suggestion { skill: skill.to_owned(), score, level, reasons }
}
