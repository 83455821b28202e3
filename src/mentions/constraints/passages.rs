//! A document as a flat run of passages, each with the lead-ins and headings that apply to it.

use rustc_hash::FxHashMap;

use super::sections::Section;
use super::sentences::unclosed;
use super::{language, samples, sentences};
use crate::document::{Document, Paragraph, Span, Table};
use crate::wording::{has_any, pattern};

#[derive(Debug, Clone, Default)]
pub struct Passage {
    pub span: Span,
    pub form: Form,
    /// The lead-ins of the lists around it, outermost first.
    pub leads: Vec<Span>,
    pub section: Section,
    /// Whether each line may be a sentence of its own.
    pub by_line: bool,
    /// Where its list or table starts.
    pub(super) list: Option<usize>,
    /// Its last sentence, if that is the lead-in of what follows.
    pub(super) introduces: Option<Span>,
    pub(super) is_scoring: bool,
}

#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub enum Form {
    /// A paragraph, or the text of a list item.
    #[default]
    Text,
    Heading,
    /// A table's row, with the range of its header.
    Row(Span),
    /// The content of a code block, with its language.
    Code(String),
    /// A line of YAML, JSON or TOML.
    Setting,
}

const SCORING_COLUMNS: &[&str] = &["weight", "weights", "weighting", "points", "pts"];

pattern!(POINTS_AHEAD = r"(?i)(?-u:\b)(?:following|these|below)(?-u:\b)");
pattern!(CHECKBOX = r"^\[[ xX]\] +");

impl Passage {
    /// Its text without the lead-in that it ends with.
    pub(super) fn own_text(&self) -> Option<Span> {
        let end = self.introduces.as_ref().map_or(self.span.end, |lead| lead.start);
        (self.span.start < end).then_some(self.span.start..end)
    }
}

/// In order, with a code block before the passages inside it.
pub fn passages(doc: &Document) -> Vec<Passage> {
    let mut all = samples::in_frontmatter(doc);
    for mut passage in blocks(doc) {
        passage.section = Section::at(doc, passage.span.start);
        let inner = samples::in_code(doc, &passage);
        all.push(passage);
        all.extend(inner);
    }
    all.extend(samples::in_html(doc));
    all.sort_by_key(|passage| passage.span.start);
    all
}

/// The blocks of the Markdown itself, without their sections.
pub(super) fn blocks(doc: &Document) -> Vec<Passage> {
    let leads = Leads::find(doc);
    let markdown = doc.markdown();
    let text = |paragraph: &Paragraph| {
        let marker = CHECKBOX.find(doc.slice(&paragraph.span)).map_or(0, |found| found.end());
        Passage {
            span: paragraph.span.start + marker..paragraph.span.end,
            leads: leads.over(paragraph.span.start),
            list: paragraph.item.map(|item| markdown.items[item].list),
            introduces: leads.by_paragraph.get(&paragraph.span.start).cloned(),
            ..Passage::default()
        }
    };
    let headings = markdown.headings.iter().map(|heading| Passage {
        span: heading.text.clone(),
        form: Form::Heading,
        ..Passage::default()
    });
    let code = markdown.code_blocks.iter().map(|block| Passage {
        span: block.content.clone(),
        form: Form::Code(block.info.clone()),
        leads: leads.over(block.span.start),
        ..Passage::default()
    });
    let rows =
        markdown.tables.iter().flat_map(|table| rows(doc, table, leads.over(table.span.start)));
    markdown.paragraphs.iter().map(text).chain(headings).chain(code).chain(rows).collect()
}

fn rows(doc: &Document, table: &Table, leads: Vec<Span>) -> Vec<Passage> {
    let trimmed = |span: &Span| doc.span_of(doc.slice(span).trim());
    let row = |span| Passage {
        span: trimmed(span),
        form: Form::Row(trimmed(&table.header.span)),
        leads: leads.clone(),
        list: Some(table.span.start),
        is_scoring: has_any(doc.slice(&table.header.span), SCORING_COLUMNS),
        ..Passage::default()
    };
    table.rows.iter().map(|each| row(&each.span)).collect()
}

#[derive(Default)]
struct Leads {
    /// Each lead-in with the range that it introduces and the index of the lead-in around that,
    /// in order.
    all: Vec<(Span, Span, Option<usize>)>,
    by_paragraph: FxHashMap<usize, Span>,
}

impl Leads {
    fn find(doc: &Document) -> Self {
        let markdown = doc.markdown();
        let list_ends: FxHashMap<usize, usize> =
            markdown.items.iter().map(|item| (item.list, item.span.end)).collect();
        let lists = list_ends.iter().map(|(start, end)| (*start..*end, true));
        let tables = markdown.tables.iter().map(|table| (table.span.clone(), true));
        let code = markdown.code_blocks.iter().map(|block| (block.span.clone(), false));
        let prose = markdown.paragraphs.iter().map(|paragraph| (paragraph.span.clone(), false));
        let mut followers: Vec<(Span, bool)> =
            lists.chain(tables).chain(code).chain(prose).collect();
        followers.sort_by_key(|(span, _)| span.start);

        let mut leads = Self::default();
        for paragraph in &markdown.paragraphs {
            let end = paragraph.span.end;
            let next = followers.partition_point(|(span, _)| span.start < end);
            let Some((led, is_list)) = followers.get(next) else { continue };
            let gap = &doc.text[end..led.start];
            let is_adjacent = gap.chars().all(|c| c.is_whitespace() || c == '>')
                && paragraph.item.is_none_or(|item| led.end <= markdown.items[item].span.end);
            let lead = lead_in(doc.slice(&paragraph.span), *is_list).filter(|_| is_adjacent);
            if let Some(lead) = lead.map(|lead| doc.span_of(lead)) {
                let around = leads.innermost(paragraph.span.start);
                leads.by_paragraph.insert(paragraph.span.start, lead.clone());
                leads.all.push((lead, led.clone(), around));
            }
        }
        leads
    }

    fn over(&self, offset: usize) -> Vec<Span> {
        let chain = std::iter::successors(self.innermost(offset), |&index| self.all[index].2);
        let mut leads: Vec<Span> =
            chain.take(MAX_LEADS).map(|index| self.all[index].0.clone()).collect();
        leads.reverse();
        leads
    }

    fn innermost(&self, offset: usize) -> Option<usize> {
        let last = self.all.partition_point(|(_, led, _)| led.start <= offset).checked_sub(1);
        let around = std::iter::successors(last, |&index| self.all[index].2);
        around.take(MAX_LEADS).find(|&index| self.all[index].1.contains(&offset))
    }
}

/// Deeper than any real outline, and keeps a run of lines that all end in a colon linear.
const MAX_LEADS: usize = 12;

/// The last sentence of `paragraph`, if it introduces the next block.
fn lead_in(paragraph: &str, before_list: bool) -> Option<&str> {
    let last = sentences(paragraph, false).next_back()?;
    let last = &last[CHECKBOX.find(last).map_or(0, |found| found.end())..];
    let end = unclosed(last);
    let is_label =
        !end.ends_with(['.', '!', '?']) || last.starts_with("**") && last.ends_with("**");
    let introduces_list = is_label || POINTS_AHEAD.is_match(last) && language::of_lead(last);
    (end.ends_with(':') || before_list && introduces_list).then_some(last)
}
