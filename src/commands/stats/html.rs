//! The costs and the map as one page, without scripts or other files.

use std::fmt::Write;

use super::table::Table;
use super::{Stats, map};
use crate::generated::catalog::escape::html_text;
use crate::wording::thousands;

const STYLE: &str = include_str!("../../../templates/stats/page.css");
/// A longer list of neighbours is folded away.
const MOST_UNFOLDED: usize = 3;

pub fn html(stats: &Stats, title: &str) -> String {
    let title = format!("What {} costs", html_text(title));
    let mut page = format!(
        "<!DOCTYPE html>\n<html lang=\"en\">\n<head>\n<meta charset=\"utf-8\">\n\
         <meta name=\"viewport\" content=\"width=device-width, initial-scale=1\">\n\
         <title>{title}</title>\n<style>\n{STYLE}</style>\n</head>\n<body>\n<h1>{title}</h1>\n{}",
        headline(stats)
    );
    page.extend(stats.warnings().iter().map(|text| format!("<p class=\"notice\">{text}</p>\n")));
    let _ = writeln!(page, "<p class=\"about\">{}</p>", stats.legend().join(" "));
    if let Some(change) = &stats.since {
        let heading = format!("Since {}", html_text(&change.revision));
        page += &section(&heading, &stats.table_of_changes(change), &|_| Default::default());
    }
    let _ = write!(page, "<h2>Which uses which</h2>\n{}", map::figure(stats));
    if stats.plugins.len() > 1 {
        page += &section("Plugins", &stats.table_of_plugins(), &|_| Default::default());
    }
    page + &parts(stats) + "</body>\n</html>\n"
}

fn headline(stats: &Stats) -> String {
    let [listed, loaded, bundled] = stats.total.tokens.figures().map(thousands);
    let figures = [
        (stats.total.parts.to_string(), "skills, agents and commands"),
        (listed, "tokens always listed"),
        (stats.share(stats.total.characters), "of the listing's budget"),
        (loaded, "tokens loaded on use"),
        (bundled, "tokens bundled"),
    ];
    let shown = figures.iter().filter(|(figure, _)| !figure.is_empty());
    let items: String =
        shown.map(|(figure, of)| format!("<li><b>{figure}</b> {of}</li>")).collect();
    format!("<ul class=\"headline\">{items}</ul>\n")
}

fn parts(stats: &Stats) -> String {
    let ids = stats.dearest_first();
    let mut table = stats.table_of_parts(&ids);
    if stats.parts.iter().all(|part| part.cut.is_none()) {
        table.header.pop();
        table.rows.iter_mut().for_each(|row| row.truncate(table.header.len()));
    }
    table.header.extend(["Uses", "Used by"]);
    let links = |ids: &[usize]| {
        let link =
            |id: &usize| format!("<a href=\"#p{id}\">{}</a>", html_text(&stats.parts[*id].name));
        let links = ids.iter().map(link).collect::<Vec<_>>().join(" ");
        match ids.len() {
            ..=MOST_UNFOLDED => format!("<td>{links}</td>"),
            many => format!("<td><details><summary>{many} others</summary>{links}</details></td>"),
        }
    };
    let longest = ids.first().map_or(1, |id| stats.parts[*id].tokens.listed.max(1));
    section("Skills", &table, &|row| {
        let part = &stats.parts[ids[row]];
        let bar = 100 * part.tokens.listed / longest;
        let attributes = format!(" id=\"p{}\" style=\"--bar:{bar}%\"", ids[row]);
        (attributes, links(&part.uses) + &links(&part.used_by))
    })
}

/// `more` gives a row's attributes and its further cells, as HTML.
fn section(heading: &str, table: &Table, more: &dyn Fn(usize) -> (String, String)) -> String {
    let cell = |tag: &str, column: usize, text: &str| {
        let class = if column < table.figures { " class=\"figure\"" } else { "" };
        format!("<{tag}{class}>{}</{tag}>", html_text(text))
    };
    let header: String = table.header.iter().zip(0..).map(|(it, at)| cell("th", at, it)).collect();
    let mut rows = String::new();
    for (number, row) in table.rows.iter().enumerate() {
        let (attributes, further) = more(number);
        let cells: String = row.iter().zip(0..).map(|(it, at)| cell("td", at, it)).collect();
        let _ = writeln!(rows, "<tr{attributes}>{cells}{further}</tr>");
    }
    format!(
        "<h2>{heading}</h2>\n<div class=\"table\"><table>\n<thead><tr>{header}</tr></thead>\n\
         <tbody>\n{rows}</tbody>\n</table></div>\n"
    )
}
