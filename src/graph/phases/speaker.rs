//! Sentences in which a skill gives its own phase: "You are the Phase 2 analyst".

use regex::Regex;

use super::tokens::Token;
use super::{Reader, Strength};
use crate::wording::{has_any, is_any, pattern, words};

pattern!(
    SPEAKER = r"(?i-u)(?:\byou(?: are|'re| act as| serve as| work as)|\b(?:act|acting|serve|serving|speak|working|write|here) as|\bi(?: am|'m)) (?:the|an?|our|its) (?:\w+'s |[a-z]{2,} )?[*_]*$|(?:^|[.)>] *)as (?:the|an?|our|this \w+'s) [*_]*$"
);
pattern!(
    MEMBERSHIP = r"(?i-u)(?:\bthis (?:skill|agent|persona|step|leaf)|\byou) (?:is |are )?(?:belongs? to|sits? in|part of|lives in|operates? in|runs? (?:in|during)|work(?:s|ing)? in|the (?:first|last|final|\w+ing) \w+ (?:of|in)) [*_]*$"
);
pattern!(
    /// These need a word for a skill after the number: "this is a Phase 2 step".
    KIND = r"(?i-u)\b(?:this (?:skill |agent )?is|it is) (?:an?|the) [*_]*$"
);
pattern!(OWN_PHASE = r"(?i-u)\b(?:your|this|the current|the present) phase(?: is|,|:)? \(?$");
pattern!(
    /// "You are the sampling lead for Phase 2".
    POST = r"(?i-u)(?:(?:\byou (?:are|work as|serve as)|\bact as|\bthis skill is|(?:^|[.)>] )as) (?:the|an?|agent|skill)|\bthis is the \w+ (?:skill|step))((?: [\w.,'-]+){0,5})(?: for| in| of| during|,) [*_]*$"
);
pattern!(
    /// "You are the orchard's Phase 2 lead", "You are the Row Planner, a Phase 2 agent".
    TITLE = r"(?i-u)(?:\byou are|\bact as)((?: [\w-]+){1,4})(?:'s|, an?|, the) [*_]*$|\byour (?:role|post|part)(?:[*:]+| is(?: that of)?(?: the)?| as) [*_]*$|(?:^|[.)>] *)(?:play|tak(?:e|ing) the (?:part|role) of) the [*_]*$"
);
pattern!(
    /// What the skill does for, or where it stands in, a phase.
    DUTY = r"(?i-u)(?:\bthis (?:skill|agent|step) (?:opens|closes|ends|starts|begins|completes|concludes|runs (?:first|second|third|last) in)|(?:^|\. )(?:it )?(?:closes|concludes|runs in|sits in|(?:(?:(?:this )?is |as )the )?(?:first|second|third|last|final|only) (?:skill|step) (?:of|in))|\byour (?:role|job|task) in|(?:^|[.>] *)you (?:serve|run|lead)) [*_]*$"
);
pattern!(INTRODUCTION = r#"(?i-u)\b(?:this skill \(|(?:you are|this is) (?:skill|agent) )["']?$"#);

/// Words by which a role is about another phase: "you are the check on the Phase 4 agents".
const RELATIONS: &[&str] = &[
    "on", "to", "from", "before", "after", "between", "with", "by", "into", "than", "not", "check",
    "reader", "reading", "reviewer", "reviewing", "auditor", "consumer", "bridge", "link", "input",
    "gate", "gatekeeper", "successor", "who", "that", "used", "needed", "read", "consumed",
    "required", "called", "preparing", "prerequisite", "ahead", "given", "handed",
];
/// "You are the Phase 2 auditor" may be said by a later skill that audits phase 2.
const ONLOOKERS: &[&str] = &[
    "reviewer", "auditor", "consumer", "liaison", "output", "outputs", "notes", "results",
    "findings", "team",
];
const KINDS: &[&str] = &["skill", "agent", "leaf", "step", "persona", "synthesizer", "critic"];
/// Words before which "Phase 2" is a noun, and does not describe one as in "Phase 2 readers".
const PHRASE_ENDS: &[&str] = &["", "of", "and", "as", "is", "after", "by", "with", "who", "for"];
const UNREAL: &[&str] = &["not", "never", "t", "if", "unless", "cannot"];

impl Reader<'_> {
    /// How surely the sentence gives the phase of the skill that says it.
    pub(super) fn speaker(&self, token: &Token) -> Option<Strength> {
        let before = self.index.ids.in_usual_words(self.unwrapped_before(token));
        let after = self.around(token).1;
        let next = after.trim_start_matches([' ', '*', '_']);
        let next = next.split(|c: char| !c.is_alphanumeric()).next().unwrap_or_default();
        // "You are Phase 2's only source", "the Phase 2 team's only source".
        let is_possessive = words(after).take(2).any(|(_, word)| word == "s");
        if is_possessive || is_supposed(&before, after) {
            return None;
        }
        let is_onlooker = is_any(next, ONLOOKERS);
        if SPEAKER.is_match(&before) {
            return Some(if is_onlooker { Strength::Hint } else { Strength::Certain });
        }
        let article = words(&before).next_back().map_or("", |(_, word)| word);
        let is_kind = is_any(next, KINDS) || self.index.ids.is_noun(next);
        if is_kind && is_any(article, &["this"]) || OWN_PHASE.is_match(&before) {
            return Some(Strength::Certain);
        }
        if MEMBERSHIP.is_match(&before) && !is_onlooker || is_kind && KIND.is_match(&before) {
            return Some(Strength::Likely);
        }
        let is_summary = is_kind
            && words(&before).count() <= 1
            && is_any(article, &["a", ""])
            && self.sections_before(token) <= 1;
        let has_post = is_any(next, PHRASE_ENDS)
            && (self.describes_role(&POST, &before) || DUTY.is_match(&before));
        let has_title = !is_onlooker && self.describes_role(&TITLE, &before);
        (is_summary || has_post || has_title).then_some(Strength::Hint)
    }

    /// "This skill (1.1)", "You are skill 1.1".
    pub(super) fn introduces_itself(&self, token: &Token) -> bool {
        INTRODUCTION.is_match(&self.unwrapped_before(token))
    }

    /// Whether `wording` fits, with no relation in it. A word of the skill's own title is none.
    fn describes_role(&self, wording: &Regex, before: &str) -> bool {
        let name = self.library.skill_of(self.file).map_or("", |skill| &skill.slug);
        let is_relation = |word: &str| {
            is_any(word, RELATIONS)
                && !(word.starts_with(char::is_uppercase) && has_any(name, &[word]))
        };
        wording.captures(before).is_some_and(|found| {
            let role = found.get(1).map_or("", |role| role.as_str());
            !role.contains(". ") && !words(role).any(|(_, word)| is_relation(word))
        })
    }
}

/// "Never act as the Phase 2 agent", "if you are a Phase 2 skill", "as a Phase 2 agent would".
fn is_supposed(before: &str, after: &str) -> bool {
    let clause = before.rsplit(['.', ',', ';', ':']).next().unwrap_or_default();
    has_any(clause, UNREAL) || words(after).take(3).any(|(_, word)| word == "would")
}
