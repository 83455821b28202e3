//! Whether words bind the reader. Every pattern here reads the ASCII form that `plain` gives.

mod headings;
mod joins;
mod keys;

pub use headings::{Mood, is_persona, is_rule_heading, mood, narrows, without_step};
pub use joins::{leans, points_ahead};
pub use keys::{is_prose_key, is_rule_key, is_sample_key, is_scoring, marks_limit, of_setting};

use crate::syntax::sentences;
use crate::wording::{has_any, pattern, unclosed, unwrap};

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Force {
    None,
    /// A limit, or wording that binds in an instruction and only describes in an overview.
    Soft,
    Firm,
}

pattern!(
    FIRM = r"(?x)
    \b(?: must(?:n't)? | shall | mandatory | non-negotiable | off[\ -]limits | out\ of\ bounds
        | (?:is|are|be|strictly|:)\ (?:prohibited|forbidden|disallowed|banned|barred|required)
        | (?:prohibited|forbidden|barred|banned)\ (?:from|to)
        | (?:not|never|n't)\ (?:be\ )?(?:allowed|permitted|acceptable)
        | may\ (?:not|only|never) | (?:is|are)\ (?:not|never)\ to | no\ exceptions
        | under\ no\ circumstances? | at\ no\ (?:point|time|stage) | on\ no\ account | in\ no\ case
        | should(?:n't|\ not|\ never|\ always|\ only) )\b
    | (?:^|[.;:,(]\ ?|\b(?:you|please|so|then)\ ) (?:do\ not|don't|never|always)\b
    | (?:^|[.;:]\ ) (?:avoid|refuse|refrain|prohibited|forbidden|banned|disallowed)\b
    | ^(?:no|nothing|none|nobody|neither)\ .*\b(?:may|until|unless)\b"
);
pattern!(
    SOFT = r"(?x)
    \b(?: never | do\ not | don't | cannot | can't | requires? | (?:has|have|needs?)\ to
        | only\ (?:if|when|where|after|with|once|at|from|on|for|in) | exactly\ (?:one|as)
        | unchanged | untouched | verbatim | word\ for\ word | out\ of\ scope | before\ (?:you|any|anything) )\b
    | ^(?:no|nothing|nobody|only|everyone|and\ every)\b
    | ^(?:[a-z]+\ only|(?:[a-z]+\ )?(?:use|make|give|add|leave|include|accept|take|write)\ (?:no|nothing))\b | \bonly[.!]?$
    | \b(?:and|but)\ (?:always|avoid|refuse)\b | ^(?:every|each|all|any)\ .*\bneeds?\b"
);
pattern!(
    ORDER = r"^(?:(?:if|when|unless) .*, )?(?:ensure|make sure|stop|halt|abort|reject|refuse|discard|escalate)\b"
);
pattern!(
    /// A clause that describes what is being looked for, as in "list the steps that cannot be undone".
    RELATIVE = r"(?x)
    \b(?:that|which|who|what|where|whether|how|why|whom|they|was|were|had|would)\ (?:[a-z'-]+\ ){0,3}?
      (?:never|do\ not|don't|cannot|can't|requires?|(?:has|have|needs?)\ to|only|unchanged|untouched)\b
    | \b(?:has|have)\ never\b | \b(?:whether|as\ though|as\ if)\ [^.;,]*"
);
pattern!(
    /// "never" said of the present or the future, unless `RELATIVE` took it.
    NEVER = r"\b(?:is|are|be|will|can|and|but|it|skill) never\b|\bnever [a-z]+s\b"
);
pattern!(
    LIMIT = r"(?x)
    \b(?: below | above | under | over | at\ (?:least|most) | [a-z]+er\ than | (?:more|less)\ than
        | exceed[a-z]* | within | up\ to | between | reach[a-z]* | tops | beyond | short\ of
        | equals? | exactly | (?:falls?|drops?|sinks?|rises?|climbs?)\ to )\ (?:[a-z]+\ )?\$?\.?[0-9]
    | \b(?: min | max | minimum | maximum | floor | ceiling | cap | caps | capped | thresholds?
        | limits? | limited | cut-?off | tolerance | quorum | timeout | pass\ mark )\b[^.;]{0,50}[0-9]
    | (?:^|[^-=a-z])[<>]=?\ ?\$?\.?[0-9] | [a-z](?:<|>=|<=)\ ?[0-9]
    | [0-9]%?\+?\ (?:[a-z]+\ ){0,3}
      (?: (?:or|and)\ (?:[a-z]+er|more|less|above|below|over|up) | at\ (?:most|least)
        | max | maximum | minimum | limit | threshold | floor | ceiling | cap )\b
    | \b0\.[0-9]*[1-9]0?\ ?(?:-|to)\ ?[01]\.[0-9] | [0-9]%?\ ?(?:-|to)\ ?[0-9]+%
    | \b(?:stop|halt|abort|escalate|give\ up)\b.*\bafter\ [0-9]"
);
pattern!(
    SPELT_LIMIT = r"(?x)
    \b(?: at\ (?:least|most) | (?:more|fewer|less|longer|older)\ than | up\ to | within | exceeds?
        | under | (?:minimum|maximum|limit|cap)\ (?:of|is) | limited\ to )\ (?:a\ )?
      (?:one|two|three|four|five|six|seven|eight|nine|ten|twelve|[a-z]+teen|[a-z]+ty|half|third|quarter|hundred|once|twice)\b
    | \bat\ most[.;,] | \b(?:two|three|four|five|six|seven|eight|nine|ten)\ (?:[a-z]+\ )?or\ (?:more|fewer|less)\b
    | \b(?: no\ (?:later|earlier|sooner)\ than | without\ delay | within\ (?:an?|the)\ (?:hour|day|week|month)
        | (?:the|that)\ same\ (?:working\ )?day | by\ (?:the\ )?(?:end|close)\ of )\b"
);
pattern!(
    /// In a step, a number that decides something or has a unit.
    STEP_LIMIT = r"(?x)
    [0-9]\ ?(?: % | percent | (?:[kmg]b|ms|px|sec|seconds?|minutes?|hours?|days?|weeks?|months?|lines|words
        | tokens|characters|chars|times|retries|attempts|rounds|iterations)\b )
    | \b(?:if|when|unless|until|once|after)\b[^.;]*\ \$?[0-9]+(?:\.[0-9]+)?\+?(?:\ [a-z]|[.,;]?$)
    | \b(?:if|when|unless|until)\b[^.;]*\ (?:two|three|four|five|six|seven|eight|nine|ten|twice)\b
    | \btop\ (?:[0-9]|three|five|ten)"
);
pattern!(SHARE = r"(?:^|[^0-9.])0?\.(?:[1-9]|0[1-9])|[0-9] ?(?:%|percent)");
pattern!(
    MEASURE = r"\b(?:if|when|unless|until|band|confidence|similarity|coverage|completeness|precision|recall|accuracy|probability|agreement|scor(?:e|es|ing))\b"
);
pattern!(
    BINDING_LABEL = r"(?x)
    \b(?: never | not | n't | don'?ts? | no | cannot | can't | won't | avoid[a-z]* | prohibit[a-z]* | forbid[a-z]*
        | banned | disallowed | refuse[a-z]* | refrain | exclu(?:ded|sions?) | off[\ -](?:limits|the\ table)
        | out\ of\ (?:bounds|scope) | (?:away|clear)\ (?:from|of) | red\ (?:lines?|flags?) | anti-?patterns?
        | hands\ off | non-goals? | taboos? | unacceptable | must | musts | always | required | mandatory | only )\b
    | ^(?:do|dos|do's)\W*$ | \b(?:stop|halt|abort|reject|escalate)\ (?:if|when)\b
    | \b(?:stop|halt|abort|reject|escalate|pause|block|fail)\b.*\b(?:if|when|whenever|unless|conditions?|criteria)\b[a-z\ ]{0,30}\W*$
    | ^when\ to\ (?:stop|halt|abort|reject|escalate|refuse)\b"
);
pattern!(
    RULES_LABEL = r"(?x)
    \b(?: constraints? | rules? | guard\ ?rails? | boundar(?:y|ies) | limits? | limitations | thresholds?
        | invariants? | non-negotiables? | restrictions? | requirements | obligations | safeguards
        | safety | polic(?:y|ies) | laws? | hard\ (?:stops?|gates?|lines?) | (?:pre)?conditions
        | standards | commitments | (?:quality|the)\ bar )
    \ ?(?:$|[:(,/&;]|and\ |of\ |for\ )"
);
pattern!(
    /// What opens a closed set, of which a part would mislead.
    CHOICE = r"\bone of(?: these| the following)?\W*$"
);
pattern!(DEED = r"^[A-Za-z][a-z-]*[aeiouy][a-z]*ing [^:]+$|^[AEIOU][a-z]+ing [^:]+$");
pattern!(BAND = r"\| ?(?:[<>]=? ?[0-9]|[0-9.]+%? ?(?:\+|(?:-|to) ?[0-9]))");
pattern!(
    /// The heading of a fault to be mended, as in "File not found".
    SYMPTOM = r"[a-z] not (?:found|working|available|installed|running|showing|loading)\b"
);
pattern!(QUOTATION = r#""[^"]*""#);
pattern!(
    /// A number that names something, and an address.
    NOT_A_QUANTITY = r"\b(?:phases?|steps?|contracts?|sections?|stages?|tiers?|version|v) ?[0-9][0-9.]*|\]\([^)]*\)|<[a-z/!][^<>]*>"
);

pub fn of(sentence: &str, is_descriptive: bool) -> Force {
    if unclosed(sentence).ends_with('?') {
        return Force::None;
    }
    let whole = plain(sentence);
    let unquoted = QUOTATION.replace_all(&whole, "it");
    let text = if unquoted.len() <= "it.".len() { whole.trim_matches('"') } else { &unquoted };
    let direct = RELATIVE.replace_all(text, "it");
    if FIRM.is_match(text) || NEVER.is_match(&direct) || has_binding_label(sentence) {
        return Force::Firm;
    }
    let is_share = SHARE.is_match(text) && MEASURE.is_match(text) && !text.contains("% confidence");
    let instructs = || SOFT.is_match(&direct) || SPELT_LIMIT.is_match(&direct);
    if LIMIT.is_match(text) || ORDER.is_match(text) || is_share || !is_descriptive && instructs() {
        return Force::Soft;
    }
    Force::None
}

/// Whether a plain step sets a threshold, as "Retry 3 times" does.
pub fn sets_threshold(step: &str) -> bool {
    STEP_LIMIT.is_match(&plain(step))
}

/// Whether a lead-in makes a constraint of whatever it introduces.
pub fn of_lead(lead: &str) -> bool {
    let text = plain(&lead.replace('_', " "));
    let is_label = text.split(' ').count() <= 8;
    let is_binding = of(lead, true) == Force::Firm || governs(lead) || CHOICE.is_match(&text);
    is_binding || is_label && RULES_LABEL.is_match(&text)
}

/// Whether a text opens as "Off the table: ..." or "Hard rule: ..." does.
pub fn has_binding_label(text: &str) -> bool {
    let label = text.split_once(':').filter(|(_, rest)| rest.contains(char::is_alphanumeric));
    label.is_some_and(|(label, _)| {
        label.split_whitespace().count() <= 5 && (governs(label) || announces_rules(label))
    })
}

/// Whether a heading or label forbids or requires what stands under it.
pub fn governs(label: &str) -> bool {
    // "Fix the cause, not the symptom" forbids nothing below it.
    let text = plain(&label.replace('_', " ")).replace(", not ", " ");
    BINDING_LABEL.is_match(&SYMPTOM.replace_all(&text, ""))
}

pub fn is_deed(item: &str) -> bool {
    DEED.is_match(item.trim_start_matches(['|', ' ']))
}

/// Whether a row has a cell such as "80-89" or "< 70".
pub fn has_band(row: &str) -> bool {
    BAND.is_match(&plain(&format!("x{row}|")))
}

/// Whether a heading announces rules, without saying which way they point.
fn announces_rules(heading: &str) -> bool {
    RULES_LABEL.is_match(&plain(heading))
}

/// Each cell is read alone and after its column's title.
pub fn of_row(header: &str, row: &str) -> Force {
    let cells = |line| str::split(line, '|').map(str::trim).filter(|cell| !cell.is_empty());
    let is_titled = |title: &str| {
        governs(title) && !title.contains('.')
            || has_any(title, &["allowed", "permitted"])
            || announces_rules(title) && !plain(title).starts_with("condition")
    };
    if cells(header).any(is_titled) || cells(row).next().is_some_and(is_titled_row) {
        return Force::Firm;
    }
    let sentences =
        cells(row).flat_map(|cell| sentences(cell).into_iter().map(|it| &cell[it.span]));
    let titled = |(title, cell)| of(&format!("{title} {cell}"), true);
    let together = cells(header).zip(cells(row)).map(titled);
    sentences.map(|sentence| of(sentence, true)).chain(together).fold(of(row, true), Force::max)
}

/// A first cell such as "Never" or "Hard limit", which does for its row what a header does.
fn is_titled_row(cell: &str) -> bool {
    cell.split_whitespace().count() <= 3 && (FIRM.is_match(&plain(cell)) || announces_rules(cell))
}

/// `text` in lower-case ASCII on one line, without emphasis.
fn plain(text: &str) -> String {
    let mut ascii = String::with_capacity(text.len());
    for c in unwrap(text).chars() {
        match c {
            '*' | '`' => {}
            '’' => ascii.push('\''),
            '“' | '”' => ascii.push('"'),
            '≥' => ascii.push_str(">="),
            '≤' => ascii.push_str("<="),
            '€' | '£' => ascii.push('$'),
            '—' => ascii.push_str("; "),
            '–' => ascii.push('-'),
            '❌' | '🚫' | '⛔' | '✗' | '✘' => ascii.push_str("; never "),
            _ if c.is_ascii() => ascii.push(c.to_ascii_lowercase()),
            _ => ascii.push(' '),
        }
    }
    let words = ascii.split_whitespace().map(|word| word.trim_matches('_'));
    let spaced = words.collect::<Vec<_>>().join(" ").replace(" - ", "; ");
    let text = NOT_A_QUANTITY.replace_all(&spaced, " x").replace("  ", " ");
    text.trim_start_matches(|c: char| c.is_ascii_punctuation() && !"\"<>$".contains(c))
        .trim()
        .into()
}
