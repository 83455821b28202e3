//! Sentences in which a skill gives its own phase: "You are the Phase 2 analyst".

use regex::Regex;

use super::{Words, plain, spoken};
use crate::syntax::Token;
use crate::wording::{has_any, pattern, words};

/// How plainly a sentence gives its speaker's phase.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Claim {
    /// "You are the Phase 2 analyst".
    Role,
    /// "This skill belongs to Phase 2".
    Membership,
    /// "Act as the lead for Phase 2".
    Post,
    /// "A Phase 2 skill", which says something only at the top of a page.
    Summary,
}

pattern!(
    SPEAKER = r"(?i-u)(?:\byou(?: are|'re| act as| serve as| work as)|\b(?:act|acting|serve|serving|speak|working|write|here) as|\bi(?: am|'m)) (?:the|an?|our|its) (?:\w+'s |[a-z]{2,} )?$|(?:^|[.)>] )as (?:the|an?|our|this \w+'s) $"
);
pattern!(
    MEMBERSHIP = r"(?i-u)(?:\bthis (?:skill|agent|persona|step|leaf)|\byou) (?:is |are )?(?:belongs? to|sits? in|part of|lives in|operates? in|runs? (?:in|during)|work(?:s|ing)? in|the (?:first|last|final|\w+ing) \w+ (?:of|in)) $"
);
pattern!(
    /// These need a word for a skill after the number: "this is a Phase 2 step".
    KIND = r"(?i-u)\b(?:this (?:skill |agent )?is|it is) (?:an?|the) $"
);
pattern!(OWN_PHASE = r"(?i-u)\b(?:your|this|the current|the present) phase(?: is|,|:)? \(?$");
pattern!(
    /// "You are the sampling lead for Phase 2".
    POST = r"(?i-u)(?:(?:\byou (?:are|work as|serve as)|\bact as|\bthis skill is|(?:^|[.)>] )as) (?:the|an?|agent|skill)|\bthis is the \w+ (?:skill|step))((?: [\w.,'-]+){0,5})(?: for| in| of| during|,) $"
);
pattern!(
    /// "You are the orchard's Phase 2 lead", "You are the Row Planner, a Phase 2 agent".
    TITLE = r"(?i-u)(?:\byou are|\bact as)((?: [\w-]+){1,4})(?:'s|, an?|, the) $|\byour (?:role|post|part)(?::| is(?: that of)?(?: the)?| as) $|(?:^|[.)>] )(?:play|tak(?:e|ing) the (?:part|role) of) the $"
);
pattern!(
    /// What the skill does for, or where it stands in, a phase.
    DUTY = r"(?i-u)(?:\bthis (?:skill|agent|step) (?:opens|closes|ends|starts|begins|completes|concludes|runs (?:first|second|third|last) in)|(?:^|\. )(?:it )?(?:closes|concludes|runs in|sits in|(?:(?:(?:this )?is |as )the )?(?:first|second|third|last|final|only) (?:skill|step) (?:of|in))|\byour (?:role|job|task) in|(?:^|[.>] )you (?:serve|run|lead)) $"
);

/// Words by which a role is about another phase: "you are the check on the Phase 4 agents".
const RELATIONS: Words = Words(
    "on|to|from|before|after|between|with|by|into|than|not|check|reader|reading|reviewer|reviewing|\
     auditor|consumer|bridge|link|input|gate|gatekeeper|successor|who|that|used|needed|read|consumed|\
     required|called|preparing|prerequisite|ahead|given|handed",
);
/// "You are the Phase 2 auditor" may be said by a later skill that audits phase 2.
const ONLOOKERS: Words =
    Words("reviewer|auditor|consumer|liaison|output|outputs|notes|results|findings|team");
const KINDS: Words = Words("skill|agent|leaf|step|persona|synthesizer|critic");
/// Words before which "Phase 2" is a noun, and does not describe one as in "Phase 2 readers".
const PHRASE_ENDS: Words = Words("|of|and|as|is|after|by|with|who|for");
const UNREAL: Words = Words("not|never|t|if|unless|cannot");

/// What the tokens around a phase claim for the skill called `name`, in a library that has `nouns`
/// of its own for a skill.
pub fn speaker(before: &[Token], after: &[Token], name: &str, nouns: &[String]) -> Option<Claim> {
    let clause = before.rsplit(|token| token.is_any(&[".", ",", ";", ":"])).next()?;
    // "You are Phase 2's only source", "never act as the Phase 2 agent", "as a Phase 2 agent would".
    let is_possessive = spoken(after).take(2).any(|word| word == "s");
    if is_possessive || UNREAL.among(clause) || spoken(after).take(3).any(|word| word == "would") {
        return None;
    }
    let lead =
        nouns.iter().fold(plain(before), |text, it| text.replace(&format!(" {it} "), " skill "));
    let next = spoken(&after[..after.len().min(1)]).next().unwrap_or_default();
    let is_onlooker = ONLOOKERS.is(next);
    if SPEAKER.is_match(&lead) {
        return Some(if is_onlooker { Claim::Post } else { Claim::Role });
    }
    let article = spoken(before).next_back().unwrap_or_default();
    let is_kind = KINDS.is(next) || nouns.iter().any(|noun| next.eq_ignore_ascii_case(noun));
    // A word of the skill's own title is no relation.
    let is_relation = |word: &str| {
        RELATIONS.is(word) && !(word.starts_with(char::is_uppercase) && has_any(name, &[word]))
    };
    let describes_role = |wording: &Regex| {
        let role =
            wording.captures(&lead).map(|found| found.get(1).map_or("", |role| role.as_str()));
        role.is_some_and(|role| !role.contains(". ") && !words(role).any(|(_, it)| is_relation(it)))
    };
    if is_kind && Words("this").is(article) || OWN_PHASE.is_match(&lead) {
        Some(Claim::Role)
    } else if MEMBERSHIP.is_match(&lead) && !is_onlooker || is_kind && KIND.is_match(&lead) {
        Some(Claim::Membership)
    } else if PHRASE_ENDS.is(next) && (describes_role(&POST) || DUTY.is_match(&lead))
        || !is_onlooker && describes_role(&TITLE)
    {
        Some(Claim::Post)
    } else {
        (is_kind && spoken(before).count() <= 1 && Words("|a").is(article))
            .then_some(Claim::Summary)
    }
}

/// "This skill (1.1)", "You are skill 1.1".
pub fn introduces_itself(before: &[Token]) -> bool {
    let before = Words("\"|'").ending(before).unwrap_or(before);
    let ways = ["this skill (", "you are skill|agent", "this is skill|agent"];
    ways.iter().any(|way| crate::english::ends_with(before, way))
}
