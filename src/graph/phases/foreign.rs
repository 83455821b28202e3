//! Phases that are not the library's as it is: somebody's roadmap, or a former numbering.

use super::Reader;
use super::tokens::{Form, Token};
use crate::syntax::Context;
use crate::syntax::sample::{Record, inline_parents};
use crate::wording::{has_any, pattern, words};

pattern!(
    PAST = r"(?i-u)\b(?:formerly|previously|originally|used to be|old|former|legacy|ex|renamed from|renumbered from|moved from|known as|was|were)(?: (?:called|sold|listed|numbered|labell?ed|named|in|as|the|skill))*[ :*_(`]*$|\b(?:in|under|before|until|prior to) (?:v|version |edition |release )\d(?u:[^.;)])*$|\bv\d(?:'s)?[ :]+$"
);
pattern!(
    OWNER = r#"(?i)(?:(?-u:\b)(?:client|customer|vendor|sponsor|user|partner|supplier|company|team|project|program|programme)(?:['’]s|s['’])|(?-u:\b)(?:their|his|her))(?: [a-z]+)? ["“'*]*$"#
);
pattern!(
    OWNED = r"(?i)^(?: of (?:their|an?|the [a-z]+['’]s)| \(?(?:weeks?|months?|days?|Q[1-4])| (?:clinical|trials?|study|rollout|power))(?-u:\b)"
);

const OLD_COLUMNS: &[&str] = &["old", "was", "former", "formerly", "previous", "before", "legacy"];
const OLD_SOURCES: &[&str] =
    &["old", "older", "former", "formerly", "earlier", "legacy", "edition", "editions", "archived"];
const PLANS: &[&str] =
    &["roadmap", "rollout", "timeline", "client", "customer", "milestones", "programme", "program"];
/// Owners that a skill may itself belong to.
const EMPLOYERS: &[&str] = &["team", "project", "program", "programme"];

impl Reader<'_> {
    pub(super) fn is_past(&self, token: &Token) -> bool {
        self.file.is_history
            || self.column_title(token).is_some_and(is_old_column)
            || is_dated(self.around(token).1)
            || PAST.is_match(&self.unwrapped_before(token))
            || self.is_under_history(token)
            || self.is_old_quotation(token)
    }

    pub(super) fn is_someone_elses(&self, token: &Token) -> bool {
        let is_own_role = || self.speaker(token).is_some();
        let has_owner = OWNER
            .find(&self.unwrapped_before(token))
            .is_some_and(|owner| !(has_any(owner.as_str(), EMPLOYERS) && is_own_role()));
        has_owner
            || OWNED.is_match(self.around(token).1) && !is_own_role()
            || self.is_in_plan(token)
    }

    /// `Older offers say "Phase 3: Planting"`.
    fn is_old_quotation(&self, token: &Token) -> bool {
        has_any(self.in_paragraph(token).0, OLD_SOURCES) && self.file.doc.is_quoted(&token.span)
    }

    fn is_under_history(&self, token: &Token) -> bool {
        let doc = &self.file.doc;
        doc.markdown().headings_over(token.span.start).any(|heading| {
            let title = doc.slice(&heading.text);
            has_any(title, &["changelog"])
                || title.to_ascii_lowercase().ends_with("version history")
        })
    }

    /// A field of a sample, under a key such as `roadmap`.
    fn is_in_plan(&self, token: &Token) -> bool {
        let (doc, offset) = (&self.file.doc, token.span.start);
        matches!(token.form, Form::Key(_))
            && doc.context(offset) == Context::CodeBlock
            && (inline_parents(self.around(token).0).iter())
                .chain(&Record::at(doc, offset).parents)
                .any(|parent| has_any(parent, PLANS))
    }
}

fn is_old_column(title: &str) -> bool {
    has_any(title, OLD_COLUMNS) || words(title).any(|(_, word)| is_version(word))
}

/// "Phase 0 in v3".
fn is_dated(after: &str) -> bool {
    let clause = after.split(['.', ';', ',']).next().unwrap_or_default();
    let mut next = words(clause).map(|(_, word)| word);
    matches!(next.next(), Some("in" | "under")) && next.next().is_some_and(is_version)
}

fn is_version(word: &str) -> bool {
    word.strip_prefix(['v', 'V']).is_some_and(|rest| rest.parse::<u8>().is_ok())
}
