//! The default scoring: ranks the skills for a prompt, then decides whether to speak at all.

mod index;
mod passages;
mod precedents;
mod query;
mod senses;
mod terms;
mod weights;

use std::cmp::Ordering;

use serde::Serialize;

pub use index::Index;
pub use passages::claim;
use precedents::Precedents;
pub use precedents::gist;
use query::Query;
pub use terms::{Term, of as terms_of};

use super::{Answer, Progress, Router, Suggestion, Vector};
use crate::graph::registry::{Chain, Haystack, Level};

/// What a pattern of the registry adds: about as much as a word of the skill's name.
const PATTERN_SCORE: f64 = 0.5;
/// How much of its lead over the runner-up counts towards the best skill's confidence.
const MARGIN_WEIGHT: f64 = 0.2;
/// A skill with this share of the best score is a rival, and is named too.
const RIVAL: f64 = 0.75;
/// The confidence that a prompt gains by being one of a skill's examples.
const EXAMPLE_CONFIDENCE: f64 = 1.0;
/// From this nearness, an example is given as a reason.
const NEAR: f64 = 0.3;
const MOST_WORDS_SHOWN: usize = 5;

/// How a skill fared with a prompt, whether or not it was suggested.
#[derive(Serialize)]
pub struct Standing {
    pub skill: String,
    /// The confidence in hundredths.
    pub score: u32,
    pub reasons: Vec<String>,
}

#[derive(Clone)]
struct Candidate<'a> {
    skill: &'a str,
    score: f64,
    /// The prompt's words that speak for it, with what each adds.
    words: Vec<(f64, &'a str)>,
    reasons: Vec<String>,
}

impl Router {
    /// `meaning` is that of the prompt, by the model that embedded the skills.
    pub fn answer(
        &self,
        prompt: &str,
        meaning: Option<&Vector>,
        files: &[String],
        progress: &Progress,
    ) -> Answer {
        if prompt.trim_start().starts_with('/') {
            return Answer::default();
        }
        let query = Query::new(&Precedents::of(&self.index, None), prompt, meaning);
        let prompt = Haystack::new(prompt);
        let suggestions = self.decide(self.ranked(&query, &prompt, files, progress), &query);
        let chain = self.chains_for(&prompt).find(|(_, chain)| {
            suggestions.first().is_some_and(|best| chain.order.contains(&best.skill))
        });
        Answer { chain: chain.map(|(name, _)| name.clone()), suggestions }
    }

    /// The first suggestion for `prompt` and the standing of `skill`, as if no example were that
    /// prompt. `None` if there is no such skill.
    pub(super) fn try_unseen(
        &self,
        prompt: &str,
        meaning: Option<&Vector>,
        skill: &str,
    ) -> Option<(Option<Standing>, Standing)> {
        let query = Query::new(&Precedents::of(&self.index, Some(&gist(prompt))), prompt, meaning);
        let ranked = self.ranked(&query, &Haystack::new(prompt), &[], &Progress::default());
        let own = ranked.iter().find(|found| found.skill == skill)?.clone();
        let confidence = own.score / query.chance();
        let own = own.suggested(confidence, Level::Optional).into();
        Some((self.decide(ranked, &query).into_iter().next().map(Standing::from), own))
    }

    fn chains_for(&self, prompt: &Haystack) -> impl Iterator<Item = (&String, &Chain)> {
        let chains = self.registry.chains.iter();
        chains.filter(|(_, chain)| chain.trigger_phrases.iter().any(|it| prompt.has_phrase(it)))
    }

    /// Every skill, best first.
    fn ranked<'a>(
        &'a self,
        query: &'a Query,
        prompt: &Haystack,
        files: &[String],
        progress: &Progress,
    ) -> Vec<Candidate<'a>> {
        let mut candidates = self.by_words(query);
        self.add_patterns(&mut candidates, prompt, files);
        add_meaning(&mut candidates, query);
        add_examples(&mut candidates, query);
        let expected = progress.expected(&self.registry);
        for next in candidates.iter_mut().filter(|found| expected.contains(&found.skill)) {
            next.score *= self.settings.workflow_boost;
            next.reasons.push("comes next in the workflow".into());
        }
        let priority = |found: &Candidate| {
            self.registry.skills.get(found.skill).map(|entry| entry.priority()).unwrap_or_default()
        };
        candidates.sort_by(|a, b| {
            let tie =
                || if a.score > 0.0 { priority(a).cmp(&priority(b)) } else { Ordering::Equal };
            b.score.total_cmp(&a.score).then_with(tie)
        });
        candidates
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

    fn add_patterns(&self, candidates: &mut [Candidate], prompt: &Haystack, files: &[String]) {
        let files: Vec<String> = files.iter().map(|path| path.replace('\\', "/")).collect();
        let files: Vec<Haystack> = files.iter().map(|path| Haystack::new(path)).collect();
        // One word, such as "debug", is too weak a sign that a whole workflow is wanted.
        let asked = self.registry.chains.iter().find(|(_, chain)| {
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

    /// Confidence is the score against what chance would give.
    fn decide(&self, ranked: Vec<Candidate>, query: &Query) -> Vec<Suggestion> {
        let settings = &self.settings;
        let score = |place: usize| ranked.get(place).map_or(0.0, |found| found.score);
        let (best, second, chance) = (score(0), score(1), query.chance());
        let mut suggestions = Vec::new();
        for (place, candidate) in ranked.into_iter().take(settings.max_suggestions).enumerate() {
            let margin = if place == 0 { best - second } else { 0.0 };
            let confidence = (candidate.score + MARGIN_WEIGHT * margin) / chance;
            let reaches = |multiple: f64| confidence >= multiple * settings.min_confidence;
            if candidate.score <= 0.0 || !reaches(1.0) || candidate.score < RIVAL * best {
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

fn add_meaning(candidates: &mut [Candidate], query: &Query) {
    for (candidate, sense) in candidates.iter_mut().zip(&query.senses) {
        candidate.score = (candidate.score + sense * query.chance()).max(0.0);
        if *sense > 0.0 {
            candidate.reasons.push(format!("meaning: +{:.0}", 100.0 * sense));
        }
    }
}

/// A prompt that is one of a skill's examples goes where the example says. The pull falls off
/// steeply, since the examples that should not reach a skill are often near misses.
fn add_examples(candidates: &mut [Candidate], query: &Query) {
    let top = candidates.iter().map(|found| found.score).fold(0.0, f64::max);
    let pull = top.max(EXAMPLE_CONFIDENCE * query.chance());
    for (candidate, near) in candidates.iter_mut().zip(&query.nearness) {
        candidate.score *= 1.0 - near.unwanted.powi(2);
        candidate.score += pull * near.wanted.powi(2);
        let reasons = [
            (near.wanted, "like one of its examples"),
            (near.unwanted, "like an example that should not reach it"),
        ];
        let reasons = reasons.into_iter().filter(|(nearness, _)| *nearness >= NEAR);
        candidate.reasons.extend(reasons.map(|(_, reason)| reason.to_owned()));
    }
}

impl From<Suggestion> for Standing {
    fn from(Suggestion { skill, score, reasons, .. }: Suggestion) -> Self {
        Self { skill, score, reasons }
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
