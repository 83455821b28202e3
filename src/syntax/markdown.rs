//! The structure of a Markdown body, flattened into lists of ranges in document order.

use pulldown_cmark::{CodeBlockKind, Event, LinkType, Options, Parser, Tag, TagEnd};

use super::Span;
use super::tags::without_section_tags;
use crate::wording::offset_in;

#[derive(Debug, Default)]
pub struct Markdown {
    pub headings: Vec<Heading>,
    /// Running text: paragraphs and the text of list items, but not headings or table cells.
    pub paragraphs: Vec<Paragraph>,
    pub items: Vec<Item>,
    pub tables: Vec<Table>,
    pub code_blocks: Vec<CodeBlock>,
    /// The content of each inline code span, without its backticks.
    pub code_spans: Vec<Span>,
    /// Inline links, images and link definitions.
    pub links: Vec<Link>,
    /// Blocks of HTML and inline tags, comments included.
    pub html: Vec<Span>,
}

#[derive(Debug)]
pub struct Heading {
    pub level: usize,
    pub span: Span,
    pub text: Span,
    /// From this heading to the next of its level or above.
    pub section: Span,
    /// The index of the heading whose section holds this one.
    pub parent: Option<usize>,
}

#[derive(Debug)]
pub struct Paragraph {
    pub span: Span,
    /// The index of the innermost list item around it.
    pub item: Option<usize>,
}

#[derive(Debug)]
pub struct Item {
    /// From the marker to the end of any nested blocks.
    pub span: Span,
    /// Where its list starts; equal for items of one list.
    pub list: usize,
    pub ordered: bool,
    pub parent: Option<usize>,
}

#[derive(Debug, Default)]
pub struct Table {
    pub span: Span,
    pub header: Row,
    pub rows: Vec<Row>,
}

#[derive(Debug, Default)]
pub struct Row {
    pub span: Span,
    /// Trimmed; as many as the header has.
    pub cells: Vec<Span>,
}

#[derive(Debug)]
pub struct CodeBlock {
    /// With the fences.
    pub span: Span,
    pub content: Span,
    /// What follows the opening fence, such as `yaml`.
    pub info: String,
}

#[derive(Debug)]
pub struct Link {
    pub span: Span,
    pub label: Span,
    /// The destination as written, without angle brackets or title.
    pub target: Span,
    pub image: bool,
}

impl Markdown {
    pub(super) fn parse(text: &str, start: usize) -> Self {
        let options = Options::ENABLE_TABLES | Options::ENABLE_FOOTNOTES;
        let body = without_section_tags(&text[start..]);
        let mut events = Parser::new_ext(&body, options).into_offset_iter();
        let mut builder = Builder { text, ..Builder::default() };
        for (event, span) in events.by_ref() {
            builder.take(event, start + span.start..start + span.end);
        }
        let mut markdown = builder.markdown;
        for (_, definition) in events.reference_definitions().iter() {
            let span = start + definition.span.start..start + definition.span.end;
            markdown.links.extend(link(text, span.clone(), span.start, "]:", false));
        }
        markdown.links.sort_by_key(|link| link.target.start);
        nest(&mut markdown.headings, text.len());
        markdown
    }

    pub fn code_block_at(&self, offset: usize) -> Option<&CodeBlock> {
        containing(&self.code_blocks, offset, |block| &block.span)
    }

    pub fn code_span_at(&self, offset: usize) -> Option<&Span> {
        containing(&self.code_spans, offset, |span| span)
    }

    pub fn paragraph_at(&self, offset: usize) -> Option<&Paragraph> {
        containing(&self.paragraphs, offset, |paragraph| &paragraph.span)
    }

    /// The link whose destination holds `offset`.
    pub fn link_target_at(&self, offset: usize) -> Option<&Link> {
        containing(&self.links, offset, |link| &link.target)
    }

    /// The link in whose label `span` starts, if its destination comes after `span`.
    pub fn link_around(&self, span: &Span) -> Option<&Link> {
        let next = self.links.partition_point(|link| link.target.start < span.end);
        self.links.get(next).filter(|link| link.label.contains(&span.start))
    }

    /// The heading whose own line holds `offset`.
    pub fn heading_at(&self, offset: usize) -> Option<&Heading> {
        containing(&self.headings, offset, |heading| &heading.span)
    }

    /// The headings whose sections hold `offset`, innermost first.
    pub fn headings_over(&self, offset: usize) -> impl Iterator<Item = &Heading> {
        let last =
            self.headings.partition_point(|heading| heading.span.start <= offset).checked_sub(1);
        std::iter::successors(last, |&index| self.headings[index].parent)
            .map(|index| &self.headings[index])
    }

    /// The table, body row and column that hold `offset`.
    pub fn cell_at(&self, offset: usize) -> Option<(&Table, &Row, usize)> {
        let table = containing(&self.tables, offset, |table| &table.span)?;
        let row = containing(&table.rows, offset, |row| &row.span)?;
        Some((table, row, row.cells.iter().position(|cell| cell.contains(&offset))?))
    }
}

/// Finds the one of `sorted`, which must not overlap, that holds `offset`.
pub(super) fn containing<T>(sorted: &[T], offset: usize, span: impl Fn(&T) -> &Span) -> Option<&T> {
    let after = sorted.partition_point(|item| span(item).start <= offset);
    sorted[..after].last().filter(|item| offset < span(item).end)
}

#[derive(Default)]
struct Builder<'a> {
    text: &'a str,
    markdown: Markdown,
    /// The inline content since the last block boundary.
    inline: Option<Span>,
    /// Where the last finished inline element ends, which is where a link's label does.
    reached: usize,
    open_links: Vec<bool>,
    open_lists: Vec<(usize, bool)>,
    open_items: Vec<usize>,
    cells: Vec<Span>,
}

impl Builder<'_> {
    fn take(&mut self, event: Event, span: Span) {
        match event {
            Event::Start(Tag::Link { link_type, .. } | Tag::Image { link_type, .. }) => {
                self.open_links.push(link_type == LinkType::Inline);
                self.extend(&span);
                self.reached = span.start;
            }
            Event::End(end @ (TagEnd::Link | TagEnd::Image)) => {
                if self.open_links.pop() == Some(true) {
                    let found =
                        link(self.text, span.clone(), self.reached, "](", end == TagEnd::Image);
                    self.markdown.links.extend(found);
                }
                self.extend(&span);
            }
            Event::Start(Tag::Emphasis | Tag::Strong)
            | Event::End(TagEnd::Emphasis | TagEnd::Strong) => self.extend(&span),
            Event::Start(tag) => self.open(tag, span),
            Event::End(tag) => self.close(tag, span),
            Event::Rule => self.end_paragraph(),
            Event::Html(_) => {}
            Event::Code(_) => {
                let code = self.text[span.clone()].trim_matches('`').trim();
                self.markdown.code_spans.push(self.span_of(code));
                self.extend(&span);
            }
            Event::InlineHtml(_) => {
                self.extend(&span);
                self.markdown.html.push(span);
            }
            _ => self.extend(&span),
        }
    }

    fn open(&mut self, tag: Tag, span: Span) {
        self.end_paragraph();
        match tag {
            Tag::HtmlBlock => self.markdown.html.push(span),
            Tag::Table(_) => self.markdown.tables.push(Table { span, ..Table::default() }),
            Tag::List(first) => self.open_lists.push((span.start, first.is_some())),
            Tag::Item => {
                let (list, ordered) = self.open_lists.last().copied().unwrap_or_default();
                let parent = self.open_items.last().copied();
                self.open_items.push(self.markdown.items.len());
                self.markdown.items.push(Item { span, list, ordered, parent });
            }
            Tag::CodeBlock(kind) => {
                let info = if let CodeBlockKind::Fenced(info) = kind {
                    info.into_string()
                } else {
                    String::new()
                };
                self.markdown.code_blocks.push(CodeBlock {
                    content: span.end..span.end,
                    span,
                    info,
                });
            }
            _ => {}
        }
    }

    fn close(&mut self, tag: TagEnd, span: Span) {
        match tag {
            TagEnd::Heading(level) => {
                let text = self.inline.take().unwrap_or(span.start..span.start);
                let section = span.clone();
                self.markdown.headings.push(Heading {
                    level: level as usize,
                    span,
                    text,
                    section,
                    parent: None,
                });
            }
            TagEnd::CodeBlock => {
                if let (Some(content), Some(block)) =
                    (self.inline.take(), self.markdown.code_blocks.last_mut())
                {
                    block.content = content;
                }
            }
            TagEnd::TableCell => {
                self.inline = None;
                self.cells.push(self.span_of(self.text[span].trim()));
            }
            TagEnd::TableHead | TagEnd::TableRow => {
                let row = Row { span, cells: self.cells.clone() };
                self.cells.clear();
                match self.markdown.tables.last_mut() {
                    Some(table) if tag == TagEnd::TableHead => table.header = row,
                    Some(table) => table.rows.push(row),
                    None => {}
                }
            }
            TagEnd::HtmlBlock => self.inline = None,
            _ => self.end_paragraph(),
        }
        match tag {
            TagEnd::List(_) => drop(self.open_lists.pop()),
            TagEnd::Item => drop(self.open_items.pop()),
            _ => {}
        }
    }

    fn extend(&mut self, span: &Span) {
        let inline = self.inline.get_or_insert_with(|| span.clone());
        inline.end = inline.end.max(span.end);
        self.reached = span.end;
    }

    fn end_paragraph(&mut self) {
        if let Some(span) = self.inline.take() {
            let item = self.open_items.last().copied();
            self.markdown.paragraphs.push(Paragraph { span, item });
        }
    }

    fn span_of(&self, part: &str) -> Span {
        let start = offset_in(self.text, part);
        start..start + part.len()
    }
}

/// Locates a link's destination, which the parser gives only as text. It follows the first `joint`
/// at or after `label_end`.
fn link(text: &str, span: Span, label_end: usize, joint: &str, image: bool) -> Option<Link> {
    let label_end = label_end + text.get(label_end..span.end)?.find(joint)?;
    let rest = &text[label_end + joint.len()..span.end];
    let rest = if joint == "](" { rest.strip_suffix(')')? } else { rest }.trim_start();
    let target = match rest.strip_prefix('<') {
        Some(bracketed) => bracketed.split('>').next()?,
        None => rest.split(|c: char| c.is_ascii_whitespace()).next()?,
    };
    let start = offset_in(text, target);
    let label = (span.start + 1 + usize::from(image)).min(label_end)..label_end;
    Some(Link { span, label, target: start..start + target.len(), image })
}

fn nest(headings: &mut [Heading], end: usize) {
    let mut open: Vec<usize> = Vec::new();
    for index in 0..headings.len() {
        let (level, start) = (headings[index].level, headings[index].span.start);
        while let Some(closed) = open.pop_if(|last| headings[*last].level >= level) {
            headings[closed].section.end = start;
        }
        headings[index].parent = open.last().copied();
        headings[index].section.end = end;
        open.push(index);
    }
}
