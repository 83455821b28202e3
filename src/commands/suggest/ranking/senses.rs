//! What each skill means, as one vector in the index, and what that adds for a prompt.

use super::index::Index;
use super::passages;
use super::query::FEWEST_SKILLS;
use crate::commands::suggest::meaning::{Model, Vector};
use crate::error::Result;
use crate::graph::registry::Registry;
use crate::graph::{Library, Skill};
use crate::syntax::{Context, Document, Span};

/// The key of the lines: first the model's id, then a vector for each skill. It sorts before all others.
const KEY: &str = "#";
const MOST_SECTIONS: usize = 12;
/// The length of the opening that stands for a section. A shorter section says too little.
const OPENING_WORDS: usize = 32;
const FEWEST_WORDS: usize = 13;
/// How much it counts that a prompt is like the library's skills on the whole.
const TOPIC_WEIGHT: f64 = 2.0;
/// What a prompt that is about something else comes to, nearly at most.
const BY_CHANCE: f64 = 0.5;

impl Index {
    /// Adds the vectors of the skills, in place of any that it has.
    pub fn embed(&mut self, library: &Library, registry: &Registry, model: &Model) -> Result<()> {
        let skills = passages::candidates(library);
        let texts = |name: &String| {
            skills.get(&**name).map_or_else(Vec::new, |skill| texts(library, registry, skill))
        };
        let vectors = model.embed_groups(&self.skills.iter().map(texts).collect::<Vec<_>>())?;
        let values = [model.id.clone()].into_iter().chain(vectors.iter().map(Vector::text));
        self.replace_first(KEY, values);
        Ok(())
    }

    pub fn is_embedded_by(&self, model: &Model) -> bool {
        self.values(KEY).next() == Some(&model.id)
    }

    /// For each skill, the confidence that the meaning of a prompt adds or takes away.
    pub(super) fn senses(&self, prompt: &Vector) -> Vec<f64> {
        let likeness = |text| f64::from(Vector::parse(text).likeness(prompt));
        let all: Vec<f64> = self.values(KEY).skip(1).map(likeness).collect();
        let topic = all.iter().sum::<f64>() / all.len().max(FEWEST_SKILLS) as f64;
        let best = all.iter().copied().fold(0.0, f64::max);
        // The model knows neither jargon nor typos, so it takes nothing from the skill it likes best.
        let gain = (best + TOPIC_WEIGHT * topic - BY_CHANCE).max(0.0);
        all.into_iter().map(|own| gain - (best - own)).collect()
    }
}

/// Its claim, its keywords, and the opening of each of its first sections.
fn texts(library: &Library, registry: &Registry, skill: &Skill) -> Vec<String> {
    let keywords = passages::keywords(library, registry, skill).join(", ");
    let doc = &library.file(skill.file).doc;
    let headings = &doc.markdown().headings;
    let starts = [doc.frontmatter().body_start].into_iter();
    let starts: Vec<usize> =
        starts.chain(headings.iter().map(|it| it.span.start)).chain([doc.text.len()]).collect();
    let excluded: Vec<&Span> =
        headings.iter().filter(|it| passages::excludes(doc, it)).map(|it| &it.section).collect();
    let sections =
        starts.windows(2).filter(|ends| !excluded.iter().any(|it| it.contains(&ends[0])));
    let openings = sections.filter_map(|ends| opening(doc, ends[0]..ends[1])).take(MOST_SECTIONS);
    let keywords = Some(keywords).filter(|keywords| !keywords.is_empty());
    [passages::claim(library, skill)].into_iter().chain(keywords).chain(openings).collect()
}

/// Without code blocks and Markdown's marks.
fn opening(doc: &Document, section: Span) -> Option<String> {
    let parts = doc.text.get(section)?.split(|c: char| c.is_whitespace() || "*`|#>".contains(c));
    let is_said = |word: &&str| {
        word.chars().any(char::is_alphabetic)
            && matches!(doc.context(doc.span_of(word).start), Context::Prose | Context::CodeSpan)
    };
    let words: Vec<&str> = parts.filter(is_said).take(OPENING_WORDS).collect();
    (words.len() >= FEWEST_WORDS).then(|| words.join(" "))
}
