//! Sentences that tell their reader to do something.

use super::{ends_with, find, opens_with};
use crate::syntax::{Token, TokenKind};

/// What may stand before the verb of an order.
const LEADS: &str = ":|,|—|–|-|.|)|then|and|first|always|must|should|now|finally|also|please";
/// A sentence with one of these forbids the act, leaves it open, or gives it to someone else.
const HEDGES: &[&str] = &[
    "not|never|no|don't|don’t|cannot|can't|without|avoid|instead|❌|unavailable|available",
    "assistant|orchestrator|caller|parent|coordinator|lead|main|user|users|they|it'll|suggest|recommend",
    "if you have",
    "you via|with|using",
    "is|are|was|been dispatched|invoked|called|launched|spawned|set",
];

/// Whether the clause that ends in `before` is an order with one of `verbs`, within `reach` tokens.
fn is_order(before: &[Token], verbs: &str, reach: usize) -> bool {
    (before.len().saturating_sub(reach)..before.len()).any(|at| {
        let lead = &before[..at];
        opens_with(&before[at..], verbs)
            && (!lead.iter().any(Token::is_word) || ends_with(lead, LEADS))
    })
}

fn is_hedged(before: &[Token], after: &[Token]) -> bool {
    find(before, HEDGES).is_some()
        || find(after, &["if|when|where available|possible", "is|are not"]).is_some()
}

/// Whether the clause that ends in `before` says when or why, and so orders nothing.
fn is_circumstance(before: &[Token]) -> bool {
    let clause = before.rsplit(|token| token.is_any(&[",", ":"])).next().unwrap_or_default();
    opens_with(clause, "when|whenever|if|because|since|while")
}

/// "Use the X tool", "Save it with the X tool", "Call `X` to ...".
pub fn uses_tool(before: &[Token], tool: &Token, after: &[Token]) -> bool {
    let lead = &before[..before.len() - usize::from(ends_with(before, "the"))];
    let is_called_tool = opens_with(after, "tool");
    let is_name = tool.kind == TokenKind::Code || tool.text[1..].contains(char::is_uppercase);
    let is_used = is_order(lead, "use|call|invoke", 1)
        && (is_called_tool || is_name || opens_with(after, "to"))
        || is_called_tool && ends_with(lead, "with|using|via") && !is_circumstance(lead);
    is_used
        && !opens_with(after, "or|/")
        && find(after, &["or"]).is_none_or(|at| at > 2)
        && !is_hedged(before, after)
}

/// "Save the list to" and a path.
pub fn saves_to(before: &[Token], after: &[Token]) -> bool {
    let lead = &before[..before.len() - usize::from(ends_with(before, ":"))];
    let is_saved = ends_with(lead, "to|into") && is_order(lead, "save|write|append", 9);
    is_saved && !is_hedged(before, after)
}

/// "Run" and a command.
pub fn runs(before: &[Token], after: &[Token]) -> bool {
    is_order(before, "run|execute", 1) && !is_hedged(before, after)
}
