//! A document as a flat run of passages, each with the lead-ins and headings that apply to it.

use super::leads::Leads;
use super::samples;
use super::sections::Section;
use super::statements::unticked;
use crate::english::constraints::{self as language, Force, Mood};
use crate::syntax::{Document, Paragraph, Span, Table};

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
    pub list: Option<usize>,
    /// Its last sentence, if that is the lead-in of what follows.
    pub(super) introduces: Option<Span>,
    /// Whether it is a cell of a scoring table.
    pub is_scoring: bool,
    /// Whether it is an item of a numbered list.
    pub(super) is_step: bool,
    /// Whether it casts the reader in a role.
    pub is_persona: bool,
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

impl Passage {
    pub(super) fn is_descriptive(&self) -> bool {
        self.is_scoring || self.is_persona || self.section.mood == Mood::Descriptive
    }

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
    samples::lead_by_tags(doc, &mut all);
    all
}

/// The blocks of the Markdown itself, without their sections.
pub(super) fn blocks(doc: &Document) -> Vec<Passage> {
    let leads = Leads::find(doc);
    let markdown = doc.markdown();
    let text = |paragraph: &Paragraph| Passage {
        span: doc.span_of(unticked(doc.slice(&paragraph.span))),
        leads: leads.over(paragraph.span.start),
        list: paragraph.item.map(|item| markdown.items[item].list),
        is_step: paragraph.item.is_some_and(|item| markdown.items[item].ordered),
        is_persona: language::is_persona(doc.slice(&paragraph.span)),
        introduces: leads.by_paragraph.get(&paragraph.span.start).cloned(),
        ..Passage::default()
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
    if language::is_scoring(doc.slice(&table.header.span)) {
        return table.rows.iter().flat_map(|row| scoring_cells(doc, &row.cells)).collect();
    }
    let row = |span| Passage {
        span: trimmed(span),
        form: Form::Row(trimmed(&table.header.span)),
        leads: leads.clone(),
        list: Some(table.span.start),
        ..Passage::default()
    };
    table.rows.iter().map(|each| row(&each.span)).collect()
}

/// What earns points is no rule, but a cell may hold one. A bare limit needs its row's name.
fn scoring_cells(doc: &Document, cells: &[Span]) -> Vec<Passage> {
    let passage = |cell: &Span| {
        let is_bare = language::of(doc.slice(cell), true) != Force::Firm && *cell != cells[0];
        let leads = cells.iter().take(usize::from(is_bare)).cloned().collect();
        Passage { span: cell.clone(), leads, is_scoring: true, ..Passage::default() }
    };
    cells.iter().filter(|cell| !cell.is_empty()).map(passage).collect()
}
