//! A deliverable as one page that needs no other file, and prints well.

use super::blocks::{Block, Cell, Table};
use super::{DRAFT_NOTICE, Part, Report};
use crate::generated::catalog::escape::{html_text, printable};

const STYLE: &str = include_str!("../../../../templates/reports/page.css");
/// A cell up to this long is an id, a date or a word, and is not broken.
const SHORT: usize = 11;

impl Report {
    pub fn html(&self) -> String {
        let title = html_text(&format!("{}: {}", self.client, self.title));
        let about =
            self.about.iter().map(|it| format!("<p class=\"about\">{}</p>\n", html_text(it)));
        let notice = format!("<p class=\"notice\"><strong>Draft.</strong> {DRAFT_NOTICE}</p>\n");
        let (notice, mark) = if self.draft { (&*notice, "DRAFT") } else { ("", "") };
        let basis = format!("<footer>\n<h2>Basis</h2>\n{}\n</footer>\n", list(&self.basis));
        format!(
            "<!doctype html>\n<html lang=\"en\">\n<head>\n<meta charset=\"utf-8\">\n\
             <meta name=\"viewport\" content=\"width=device-width, initial-scale=1\">\n\
             <meta http-equiv=\"Content-Security-Policy\" content=\"default-src 'none'; style-src 'unsafe-inline'\">\n\
             <title>{title}</title>\n<style>\n{STYLE}\
             @page {{ @bottom-left {{ content: \"{running}\"; }} @top-right {{ content: \"{mark}\"; }} }}\n\
             </style>\n</head>\n<body>\n<header>\n<p class=\"byline\">{byline}</p>\n<h1>{heading}</h1>\n\
             {about}</header>\n{notice}{parts}{basis}</body>\n</html>\n",
            running = in_css(&format!("{} · {}", self.client, self.title)),
            byline = html_text(&self.byline()),
            heading = html_text(&self.title),
            about = about.collect::<String>(),
            parts = self.parts.iter().map(part).collect::<String>(),
            basis = if self.basis.is_empty() { "" } else { &basis },
        )
    }
}

fn part(part: &Part) -> String {
    let mark = if part.draft { " <span class=\"draft\">Draft</span>" } else { "" };
    let blocks: String = part.blocks.iter().map(|it| block(it) + "\n").collect();
    format!("<section>\n<h2>{}{mark}</h2>\n{blocks}</section>\n", html_text(&part.title))
}

fn block(block: &Block) -> String {
    let fact = |(label, cell): &(String, Cell)| {
        format!("<tr><th scope=\"row\">{}</th><td>{}</td></tr>\n", html_text(label), content(cell))
    };
    match block {
        Block::Heading(text) => format!("<h3>{}</h3>", html_text(text)),
        Block::Text(text) => format!("<p>{}</p>", html_text(text)),
        Block::List(items) => list(items),
        Block::Facts(facts) => {
            format!(
                "<table class=\"facts\">\n{}</table>",
                facts.iter().map(fact).collect::<String>()
            )
        }
        Block::Table(found) => table(found),
    }
}

fn table(table: &Table) -> String {
    let class = |column| {
        let mut lines = table
            .rows
            .iter()
            .flat_map(|row: &Vec<Cell>| &row[column..=column])
            .flat_map(|it| &it.lines);
        if table.is_numeric(column) {
            " class=\"number\""
        } else if lines.all(|line| line.chars().count() <= SHORT) {
            " class=\"short\""
        } else {
            ""
        }
    };
    let classes: Vec<&str> = (0..table.header.len()).map(class).collect();
    let row = |cells: &Vec<Cell>, kind: &str| {
        let cells = cells
            .iter()
            .zip(&classes)
            .map(|(it, class)| format!("<td{class}>{}</td>", content(it)));
        format!("<tr{kind}>{}</tr>\n", cells.collect::<String>())
    };
    let titles = table.header.iter().zip(&classes);
    let header: String = titles
        .map(|(title, class)| format!("<th scope=\"col\"{class}>{}</th>", html_text(title)))
        .collect();
    // A total in `tfoot` would be printed at the foot of every page.
    let total = table.total.iter().map(|cells| row(cells, " class=\"total\""));
    let body: String = table.rows.iter().map(|cells| row(cells, "")).chain(total).collect();
    format!(
        "<div class=\"table\"><table>\n<thead><tr>{header}</tr></thead>\n<tbody>\n{body}</tbody>\n</table></div>"
    )
}

fn content(cell: &Cell) -> String {
    if cell.lines.len() > 1 { list(&cell.lines) } else { html_text(&cell.lines.concat()) }
}

fn list(items: &[String]) -> String {
    format!(
        "<ul>{}</ul>",
        items.iter().map(|it| format!("<li>{}</li>", html_text(it))).collect::<String>()
    )
}

/// For a quoted string in the style sheet.
fn in_css(text: &str) -> String {
    let coded = |c: char| {
        if c.is_ascii_punctuation() { format!("\\{:x} ", u32::from(c)) } else { c.into() }
    };
    printable(text).chars().map(coded).collect()
}
