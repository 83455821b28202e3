//! A deliverable as Markdown.

use super::blocks::{Block, Cell, Table};
use super::{DRAFT_NOTICE, Report};
use crate::generated::catalog::escape::markdown as escaped;

impl Report {
    pub fn markdown(&self) -> String {
        let mut page = vec![format!("# {}", escaped(&self.title)), escaped(&self.byline())];
        page.extend(self.about.as_deref().map(escaped));
        page.extend(self.draft.then(|| format!("> **Draft.** {DRAFT_NOTICE}")));
        for part in &self.parts {
            let mark = if part.draft { " (draft)" } else { "" };
            page.push(format!("## {}{mark}", escaped(&part.title)));
            page.extend(part.blocks.iter().map(block));
        }
        if !self.basis.is_empty() {
            page.extend(["## Basis".to_owned(), bullets(&self.basis, "")]);
        }
        page.join("\n\n") + "\n"
    }
}

fn block(block: &Block) -> String {
    let fact = |(label, cell): &(String, Cell)| match &cell.lines[..] {
        [line] => format!("- **{}:** {}", escaped(label), escaped(line)),
        lines => format!("- **{}:**\n{}", escaped(label), bullets(lines, "  ")),
    };
    match block {
        Block::Heading(text) => format!("### {}", escaped(text)),
        Block::Text(text) => escaped(text),
        Block::List(items) => bullets(items, ""),
        Block::Facts(facts) => facts.iter().map(fact).collect::<Vec<_>>().join("\n"),
        Block::Table(found) => table(found),
    }
}

fn bullets(items: &[String], indent: &str) -> String {
    items.iter().map(|item| format!("{indent}- {}", escaped(item))).collect::<Vec<_>>().join("\n")
}

fn table(table: &Table) -> String {
    let line = |cells: Vec<String>| format!("| {} |", cells.join(" | "));
    let row = |cells: &Vec<Cell>, stress: &str| {
        let shown = |cell: &Cell| match escaped(&cell.lines.join("; ")) {
            text if text.is_empty() => text,
            text => format!("{stress}{text}{stress}"),
        };
        line(cells.iter().map(shown).collect())
    };
    let rules = (0..table.header.len()).map(|it| if table.is_numeric(it) { "--:" } else { "---" });
    let head =
        [table.header.iter().map(|it| escaped(it)).collect(), rules.map(String::from).collect()];
    let body =
        table.rows.iter().map(|it| row(it, "")).chain(table.total.iter().map(|it| row(it, "**")));
    head.map(line).into_iter().chain(body).collect::<Vec<_>>().join("\n")
}
