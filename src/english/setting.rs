//! The stance that a place takes from its table, its code block, its lead-in or its headings.

use super::stance::{COMING, ELSEWHERE, GONE, is_release};
use super::{Reading, Scope, Stance, find, opens_with};
use crate::syntax::{Document, Span, Token, TokenKind};

/// What a title, a header or a lead-in may be about.
const TOPICS: &[(Stance, &[&str])] = &[
    (Stance::Past, &[GONE, "changelog|history|milestones|migrating|upgrading|old|previous|was"]),
    (Stance::Past, &["what's|what’s new", "release notes", "recent|breaking changes|updates"]),
    (Stance::Planned, &[COMING, "roadmap|backlog|wishlist", "coming soon|next", "not yet"]),
    (Stance::Example, &["example|examples|sample|samples|bad|wrong|anti-pattern|anti-patterns"]),
    (
        Stance::Foreign,
        &[ELSEWHERE, "upstream|credits|acknowledgements|acknowledgments|attribution"],
    ),
    (Stance::Optional, &["optional"]),
];
/// Words that a title can have beside its topic without being about something else, as "Query
/// history" and "Legacy importer" are.
const NEUTRAL: &[&str] = &[
    "skill", "skills", "agent", "agents", "command", "commands", "plugin", "plugins", "name",
    "names", "phase", "phases", "path", "paths", "file", "files", "location", "number", "numbers",
    "version", "versions", "release", "change", "changes", "revision", "work", "features",
    "enhancements", "improvements", "additions", "plans", "ideas", "notes", "guide", "output",
    "usage", "session", "source", "sources", "dependencies", "integrations", "resources", "and",
    "or", "from", "to", "in", "the", "an", "a", "of", "what's", "what’s", "new", "recent",
    "breaking", "updates", "coming", "soon", "next", "not", "yet", "implemented",
];

pub(super) fn around(doc: &Document, span: &Span) -> Option<Reading> {
    if doc.data_at(span.start).is_some() {
        return None;
    }
    let reading = |scope| move |(stance, cue)| Reading { stance, scope, cue };
    (in_table(doc, span.start).map(reading(Scope::Table)))
        .or_else(|| in_fence(doc, span.start).map(reading(Scope::Fence)))
        .or_else(|| led_in(doc, span.start).map(reading(Scope::LeadIn)))
        .or_else(|| in_details(doc, span.start).map(reading(Scope::Heading)))
        .or_else(|| under_heading(doc, span.start).map(reading(Scope::Heading)))
}

/// The stance of a title that is about one of the topics and nothing else. What follows a colon or
/// a dash is the title's own business.
fn titled(tokens: &[Token]) -> Option<Stance> {
    let is_break = |token: &Token| token.is_any(&[":", "—", "–", "-", "(", ")"]);
    let parts: Vec<&[Token]> = tokens.split(is_break).filter(|part| !part.is_empty()).collect();
    let remark = parts.last().filter(|_| tokens.last().is_some_and(|last| last.is(")")));
    parts.first().into_iter().chain(remark).find_map(|part| {
        let (stance, _) = TOPICS.iter().find(|(_, cues)| find(part, cues).is_some())?;
        let is_neutral = |at: usize| {
            let word = &part[at..=at];
            word[0].is_mark()
                || word[0].kind == TokenKind::Number
                || word[0].is_any(NEUTRAL)
                || is_release(word)
                || TOPICS.iter().any(|(_, cues)| find(word, cues).is_some())
        };
        (0..part.len()).all(is_neutral).then_some(*stance)
    })
}

fn in_table(doc: &Document, offset: usize) -> Option<(Stance, Span)> {
    let (table, row, column) = doc.markdown().cell_at(offset)?;
    let header = table.header.cells.get(column)?;
    let title = doc.tokens(header);
    let is_earlier = title.len() <= 3 && (is_release(&title) || opens_with(&title, "before"));
    let is_last = column + 1 == row.cells.len();
    if let Some(stance) = titled(&title).or((is_earlier && !is_last).then_some(Stance::Past)) {
        return Some((stance, header.clone()));
    }
    let others = row.cells.iter().zip(&table.header.cells).enumerate();
    others.filter(|(at, (cell, _))| *at != column && cell.len() <= 40).find_map(
        |(at, (cell, header))| {
            let words = doc.tokens(cell);
            let is_timeline = at == 0 || opens_with(&doc.tokens(header), "tag|release|date|when");
            let status = titled(&words).filter(|stance| *stance != Stance::Example);
            let stance = status.or((is_timeline && is_release(&words)).then_some(Stance::Past))?;
            Some((stance, cell.clone()))
        },
    )
}

fn in_fence(doc: &Document, offset: usize) -> Option<(Stance, Span)> {
    let block = doc.markdown().code_block_at(offset)?;
    let is_document = crate::wording::is_any(block.info.trim(), &["markdown", "md", "mdx", "diff"]);
    is_document.then(|| (Stance::Example, doc.line_at(block.span.start)))
}

/// A lead-in that is a title, or whose last sentence ends in a cue and a colon.
fn led_in(doc: &Document, offset: usize) -> Option<(Stance, Span)> {
    let leads = std::iter::successors(doc.lead_in(offset), |lead| doc.lead_in(lead.start));
    leads.take(3).find_map(|lead| {
        let sentence = doc.sentence_at(doc.text.floor_char_boundary(lead.end - 1));
        let tokens = &sentence.tokens;
        let is_open = tokens.last().is_some_and(|last| last.is(":"));
        let ending = &tokens[tokens.len().saturating_sub(6)..];
        let shows =
            ["example|examples|sample|e.g|instance", "such as", "like :", "look|looks like"];
        let stance = (titled(tokens).filter(|_| is_open || tokens.len() <= 4))
            .or((is_release(tokens) && tokens.len() <= 10).then_some(Stance::Past))
            .or(find(ending, &shows).filter(|_| is_open).map(|_| Stance::Example))
            .or_else(|| {
                let is_told = |cue| {
                    is_open
                        && find(ending, &[cue]).is_some_and(|at| {
                            at > 0 && ending[at - 1].is_any(&["are", "were", "was", "been"])
                        })
                };
                is_told(GONE).then_some(Stance::Past).or(is_told(COMING).then_some(Stance::Planned))
            })?;
        Some((stance, sentence.span))
    })
}

/// The summary of a folded part is its heading.
fn in_details(doc: &Document, offset: usize) -> Option<(Stance, Span)> {
    let html = &doc.markdown().html;
    let earlier = html[..html.partition_point(|tag| tag.end <= offset)].iter().rev().take(12);
    let nearest = earlier
        .map(|tag| doc.slice(tag))
        .find(|tag| tag.contains("details>") || tag.contains("<summary>"))?;
    let title = nearest.rsplit_once("<summary>")?.1;
    let title = title
        .split('<')
        .map(|part| part.rsplit('>').next().unwrap_or(part))
        .find(|part| !part.trim().is_empty());
    let span = doc.span_of(title.filter(|_| !nearest.trim_end().ends_with("</details>"))?);
    let tokens = doc.tokens(&span);
    Some((titled(&tokens).or(is_release(&tokens).then_some(Stance::Past))?, span))
}

fn under_heading(doc: &Document, offset: usize) -> Option<(Stance, Span)> {
    let markdown = doc.markdown();
    // The page's title names its subject, which may well be history or roadmaps.
    let is_title = |start| markdown.headings.first().is_some_and(|first| first.span.start == start);
    let headings = markdown.headings_over(offset);
    headings.filter(|heading| heading.level > 1 || !is_title(heading.span.start)).find_map(
        |heading| {
            let tokens = doc.tokens(&heading.text);
            let words = &tokens[tokens.iter().position(|token| !token.is_mark())?..];
            // Sections may be numbered 1.2.3 too, and are then followed by their title.
            let is_section =
                words[0].kind == TokenKind::Number && words.get(1).is_some_and(Token::is_word);
            let is_news = opens_with(words, "what's|what’s new")
                || opens_with(words, "new in")
                || opens_with(words, "migration|migrating|upgrade|upgrading from")
                    && is_release(&words[2..]);
            let is_past = is_release(words) && !is_section || is_news;
            Some((titled(words).or(is_past.then_some(Stance::Past))?, heading.text.clone()))
        },
    )
}
