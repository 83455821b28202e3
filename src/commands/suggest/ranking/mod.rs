//! The default scoring: ranks the skills for a prompt, then decides whether to speak at all.

mod index;
mod passages;
mod query;
mod terms;
mod weights;

pub use index::Index;
pub use passages::claim;
use query::Query;
pub use terms::{Term, of as terms_of};

use super::{Answer, Progress, Router, Suggestion};
use crate::graph::registry::{Chain, Haystack, Level};

/// What a pattern of the registry adds: about as much as a word of the skill's name.
const PATTERN_SCORE: f64 = 0.5;
/// How much of its lead over the runner-up counts towards the best skill's confidence.
const MARGIN_WEIGHT: f64 = 0.2;
/// A skill with this share of the best score is a rival, and is named too.
const RIVAL: f64 = 0.75;
const MOST_WORDS_SHOWN: usize = 5;

struct Candidate<'a> {
    skill: &'a str,
    score: f64,
    /// The prompt's words that speak for it, with what each adds.
    words: Vec<(f64, &'a str)>,
    reasons: Vec<String>,
}

impl Router {
    pub fn answer(&self, prompt: &str, files: &[String], progress: &Progress) -> Answer {
        if prompt.trim_start().starts_with('/') {
            return Answer::default();
        }
        let query = Query::new(&self.index, prompt);
        let prompt = Haystack::new(prompt);
        let chains: Vec<(&String, &Chain)> = (self.registry.chains.iter())
            .filter(|(_, chain)| chain.trigger_phrases.iter().any(|words| prompt.has_phrase(words)))
            .collect();
        let mut candidates = self.by_words(&query);
        self.add_patterns(&mut candidates, &prompt, files, &chains);
        let expected = progress.expected(&self.registry);
        for next in candidates.iter_mut().filter(|found| expected.contains(&found.skill)) {
            next.score *= self.settings.workflow_boost;
            next.reasons.push("comes next in the workflow".into());
        }
        candidates.retain(|found| found.score > 0.0);
        let priority = |found: &Candidate| {
            self.registry.skills.get(found.skill).map(|entry| entry.priority()).unwrap_or_default()
        };
        candidates.sort_by(|a, b| {
            b.score.total_cmp(&a.score).then_with(|| priority(a).cmp(&priority(b)))
        });
        let suggestions = self.decide(candidates, query.mass);
        let chain = chains.into_iter().find(|(_, chain)| {
            suggestions.first().is_some_and(|best| chain.order.contains(&best.skill))
        });
        Answer { chain: chain.map(|(name, _)| name.clone()), suggestions }
    }

    fn by_words<'a>(&'a self, query: &'a Query) -> Vec<Candidate<'a>> {
        let mut candidates: Vec<Candidate> = (self.index.skills.iter())
            .map(|skill| Candidate { skill, score: 0.0, words: Vec::new(), reasons: Vec::new() })
            .collect();
        for clue in &query.clues {
            for &(skill, strength) in &clue.postings {
                candidates[skill].score += clue.weight * strength;
                candidates[skill].words.push((clue.weight * strength, &clue.wording));
            }
        }
        candidates
    }

    fn add_patterns(
        &self,
        candidates: &mut [Candidate],
        prompt: &Haystack,
        files: &[String],
        chains: &[(&String, &Chain)],
    ) {
        let files: Vec<String> = files.iter().map(|path| path.replace('\\', "/")).collect();
        let files: Vec<Haystack> = files.iter().map(|path| Haystack::new(path)).collect();
        // One word, such as "debug", is too weak a sign that a whole workflow is wanted.
        let asked = chains.iter().find(|(_, chain)| {
            chain
                .trigger_phrases
                .iter()
                .any(|words| words.contains(' ') && prompt.has_phrase(words))
        });
        for candidate in candidates {
            let Some(entry) = self.registry.skills.get(candidate.skill) else { continue };
            let intent =
                entry.intent_patterns.iter().find(|pattern| prompt.matches_from_word(pattern));
            let starts = asked.filter(|(_, chain)| {
                chain.order.first().is_some_and(|first| first == candidate.skill)
            });
            candidate.reasons.extend(intent.map(|pattern| format!("intent pattern `{pattern}`")));
            candidate.reasons.extend(
                entry.file_pattern_for(&files).map(|pattern| format!("file pattern `{pattern}`")),
            );
            candidate.reasons.extend(starts.map(|(name, _)| format!("starts `{name}`")));
            candidate.score += PATTERN_SCORE * candidate.reasons.len() as f64;
        }
    }

    /// Chance matches grow with the prompt, roughly as the root of its mass, so confidence is the
    /// score against that. One word is added, so that a lone word has to be a strong one.
    fn decide(&self, ranked: Vec<Candidate>, mass: f64) -> Vec<Suggestion> {
        let settings = &self.settings;
        let score = |place: usize| ranked.get(place).map_or(0.0, |found| found.score);
        let (best, second, chance) = (score(0), score(1), (mass + 1.0).sqrt());
        let mut suggestions = Vec::new();
        for (place, candidate) in ranked.into_iter().take(settings.max_suggestions).enumerate() {
            let margin = if place == 0 { best - second } else { 0.0 };
            let confidence = (candidate.score + MARGIN_WEIGHT * margin) / chance;
            let reaches = |multiple: f64| confidence >= multiple * settings.min_confidence;
            if !reaches(1.0) || candidate.score < RIVAL * best {
                break;
            }
            let level = if reaches(settings.required) && second < RIVAL * best {
                Level::Required
            } else if reaches(settings.recommended) {
                Level::Recommended
            } else {
                Level::Optional
            };
            suggestions.push(candidate.suggested(confidence, level));
        }
        suggestions
    }
}

impl Candidate<'_> {
    fn suggested(mut self, confidence: f64, level: Level) -> Suggestion {
        self.words.sort_by(|a, b| b.0.total_cmp(&a.0));
        let strongest = self.words.iter().take(MOST_WORDS_SHOWN).map(|(_, wording)| *wording);
        let strongest: Vec<&str> =
            strongest.collect::<indexmap::IndexSet<_>>().into_iter().collect();
        if !strongest.is_empty() {
            self.reasons.insert(0, format!("words: {}", strongest.join(", ")));
        }
        let score = (confidence * 100.0).round() as u32;
        Suggestion { skill: self.skill.to_owned(), score, level, reasons: self.reasons }
    }
}
