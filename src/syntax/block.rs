//! The stretch of text that a place belongs to, and what introduces it.

use super::markdown::containing;
use super::{Document, Node, Span};

/// Text that is read as one, wherever its lines end.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Block {
    pub kind: BlockKind,
    pub span: Span,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum BlockKind {
    /// Also the text of a list item.
    Paragraph,
    Heading,
    Cell,
    /// A key or a value of frontmatter or JSON, without its quotes.
    Scalar,
    /// A line of code, of HTML or of nothing else.
    Line,
}

impl Document {
    pub fn block_at(&self, offset: usize) -> Block {
        let block = |kind, span: &Span| Block { kind, span: span.clone() };
        let found = match self.data_at(offset) {
            Some(root) => {
                root.scalar_at(offset).map(|at| block(BlockKind::Scalar, &at.inner_span()))
            }
            None => {
                let markdown = self.markdown();
                let cell = || {
                    let table = containing(&markdown.tables, offset, |table| &table.span)?;
                    let row = containing(&table.rows, offset, |row| &row.span);
                    row.unwrap_or(&table.header).cells.iter().find(|cell| cell.contains(&offset))
                };
                (markdown.paragraph_at(offset).map(|at| block(BlockKind::Paragraph, &at.span)))
                    .or_else(|| Some(block(BlockKind::Heading, &markdown.heading_at(offset)?.text)))
                    .or_else(|| Some(block(BlockKind::Cell, cell()?)))
            }
        };
        found
            .filter(|block| block.span.contains(&offset))
            .unwrap_or_else(|| block(BlockKind::Line, &self.line_at(offset)))
    }

    /// The frontmatter or the JSON that holds `offset`. `None` in Markdown.
    pub fn data_at(&self, offset: usize) -> Option<&Node> {
        if offset < self.frontmatter().body_start {
            return Some(&self.frontmatter().root);
        }
        self.text[self.start()..].starts_with('{').then(|| self.json().ok())?
    }

    /// The paragraph that introduces the list, table or code block at `offset`: the one just before
    /// it, or the text of the item that it is nested in.
    pub fn lead_in(&self, offset: usize) -> Option<Span> {
        if self.data_at(offset).is_some() {
            return None;
        }
        let markdown = self.markdown();
        let start = (markdown.code_block_at(offset).map(|block| block.span.start))
            .or_else(|| Some(containing(&markdown.tables, offset, |table| &table.span)?.span.start))
            .or_else(|| Some(markdown.items[markdown.paragraph_at(offset)?.item?].list))?;
        let earlier = markdown.paragraphs.partition_point(|before| before.span.end <= start);
        let before = &markdown.paragraphs[..earlier].last()?.span;
        let is_adjacent =
            self.text[before.end..start].chars().all(|c| c.is_whitespace() || c == '>');
        is_adjacent.then(|| before.clone())
    }

    /// The header of the table column that holds `offset`.
    pub fn column_header(&self, offset: usize) -> Option<&Span> {
        let (table, _, column) = self.markdown().cell_at(offset)?;
        table.header.cells.get(column)
    }
}

impl Node {
    /// The key or value that holds `offset`.
    pub fn scalar_at(&self, offset: usize) -> Option<&Node> {
        if self.text().is_some() {
            return self.span.contains(&offset).then_some(self);
        }
        let (entries, items) = (self.entries(), self.items());
        match entries[..entries.partition_point(|(key, _)| key.span.start <= offset)].last() {
            Some((key, value)) => key.scalar_at(offset).or_else(|| value.scalar_at(offset)),
            None => items[..items.partition_point(|item| item.span.start <= offset)]
                .last()?
                .scalar_at(offset),
        }
    }
}
