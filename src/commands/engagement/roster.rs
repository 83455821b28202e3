//! A roster of clients: a name on each line, or a table as a spreadsheet saves it.

use std::path::Path;

use super::start::Client;
use crate::error::{Error, Result};
use crate::paths;
use crate::syntax::Document;
use crate::wording::{is_any, pattern, slug};

/// Column titles as slugs, the surest first.
const CLIENT: &[&str] = &[
    "client", "clients", "client-name", "customer", "customer-name", "company", "company-name",
    "organization", "organisation", "account", "account-name", "name",
];
const LEAD: &[&str] = &["account-lead", "account-owner", "account-manager", "lead", "owner"];
const SOURCE: &[&str] = &["framing-source", "source"];
/// How far below a title and notes the header may be.
const HEADER_REACH: usize = 20;
const MAX_CLIENTS: usize = 5000;

pattern!(BULLET = r"^(?:[-*•]|[0-9]+[.)])\s+");

/// The cells of a row that is not blank, and its line.
type Record = (usize, Vec<String>);

/// The clients, each with its line.
pub fn parse(path: &Path, text: &str) -> Result<Vec<(usize, Client)>> {
    let doc = Document::new(
        text.trim_start_matches('\u{feff}').replace("\r\n", "\n").replace('\r', "\n"),
    );
    let is_table =
        path.extension().is_some_and(|end| is_any(&end.to_string_lossy(), &["csv", "tsv"]));
    let readings = [b',', b';', b'\t', b'|'].map(|delimiter| records(&doc, delimiter));
    let headed = readings.iter().rev().filter_map(|records| from_header(records, is_table));
    let clients = match headed.max_by_key(|table| header_width(table)) {
        Some(table) if is_table || header_width(table) > 1 => from_table(table),
        _ if is_table => from_one_column(path, &readings)?,
        _ => from_list(&doc.text),
    };
    let shown = paths::display(path);
    // An open quotation mark swallows every row after it, and the reader does not object.
    if let Some((line, _)) = clients.last()
        && doc.text.matches('"').count() % 2 == 1
        && doc.line_number(doc.text.trim_end().len()) > *line
        && is_table
    {
        return Err(Error::new(format!("{shown}:{line}: a quotation mark is not closed"))
            .help("Close it, or save the file from a spreadsheet again."));
    }
    match clients.len() {
        0 => Err(Error::new(format!("{shown} names no client"))
            .help("Put one name on each line, or give a CSV file with a `client` column.")),
        1..=MAX_CLIENTS => Ok(clients),
        _ => {
            Err(Error::new(format!("{shown} names more than {MAX_CLIENTS} clients"))
                .help("Split it."))
        }
    }
}

fn records(doc: &Document, delimiter: u8) -> Vec<Record> {
    let mut reader = csv::ReaderBuilder::new();
    let reader = reader.delimiter(delimiter).has_headers(false).flexible(true);
    let record = |record: csv::StringRecord| {
        // A record's position is that of any empty lines before it.
        let rest = doc.text.get(record.position()?.byte() as usize..)?.trim_start_matches('\n');
        let cells: Vec<String> = record.iter().map(cell).collect();
        let is_blank = cells.iter().all(String::is_empty) || cells[0].starts_with("# ");
        (!is_blank).then(|| (doc.line_number(doc.text.len() - rest.len()), cells))
    };
    reader.from_reader(doc.text.as_bytes()).into_records().flatten().filter_map(record).collect()
}

fn cell(text: &str) -> String {
    let text = text.trim();
    let unquoted = text.strip_prefix('"').and_then(|text| text.strip_suffix('"'));
    unquoted.unwrap_or(text).trim().to_owned()
}

/// The records from the header on. Of a title that reads like one and the real header, the second
/// has more cells. Only a file named as a table may have a title.
fn from_header(records: &[Record], is_table: bool) -> Option<&[Record]> {
    let reach = if is_table { HEADER_REACH } else { 1 };
    let tables = (0..records.len().min(reach)).map(|start| &records[start..]);
    let mut headed = tables.filter(|table| column(&table[0].1, CLIENT).is_some());
    let first = headed.next()?;
    Some(headed.find(|later| header_width(first) == 1 && header_width(later) > 1).unwrap_or(first))
}

fn header_width(table: &[Record]) -> usize {
    table[0].1.iter().filter(|title| !title.is_empty()).count()
}

fn column(header: &[String], titles: &[&str]) -> Option<usize> {
    let letters = |title: &str| slug(title).replace('-', "");
    titles.iter().find_map(|title| header.iter().position(|cell| letters(cell) == letters(title)))
}

fn from_table(table: &[Record]) -> Vec<(usize, Client)> {
    let header = &table[0].1;
    let [names, leads, sources] = [CLIENT, LEAD, SOURCE].map(|titles| column(header, titles));
    let mut clients = Vec::new();
    for (line, cells) in table.iter().filter(|(_, cells)| cells != header) {
        let value =
            |column: Option<usize>| cells.get(column?).filter(|cell| !cell.is_empty()).cloned();
        let name = value(names).unwrap_or_default();
        if is_any(&name, &["total", "totals", "grand total"]) {
            continue;
        }
        clients.push((
            *line,
            Client { name, account_lead: value(leads), framing_source: value(sources) },
        ));
    }
    clients
}

/// Without a header there is no telling which of several columns holds the clients.
fn from_one_column(path: &Path, readings: &[Vec<Record>]) -> Result<Vec<(usize, Client)>> {
    let has_columns = |(_, cells): &&Record| cells[1..].iter().any(|cell| !cell.is_empty());
    if let Some((line, _)) = readings.iter().flatten().find(has_columns) {
        let place = format!("{}:{line}", paths::display(path));
        return Err(Error::new(format!(
            "{place}: there are several columns, and none is headed `client`"
        ))
        .help("Add a header row that calls one column `client`."));
    }
    Ok(readings[0].iter().map(|(line, cells)| (*line, named(cells[0].clone()))).collect())
}

fn from_list(text: &str) -> Vec<(usize, Client)> {
    let lines = (1..).zip(text.lines().map(str::trim));
    let names = lines.filter(|(_, line)| !line.is_empty() && !line.starts_with('#'));
    let names = names.map(|(number, line)| (number, cell(&BULLET.replace(line, ""))));
    let names = names.skip_while(|(_, name)| name == "---" || is_any(&slug(name), CLIENT));
    names.map(|(number, name)| (number, named(name))).collect()
}

fn named(name: String) -> Client {
    Client { name, account_lead: None, framing_source: None }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn names(file: &str, text: &str) -> Result<Vec<(usize, String)>> {
        let clients = parse(Path::new(file), text)?;
        Ok(clients.into_iter().map(|(line, client)| (line, client.name)).collect())
    }

    #[test]
    fn every_form_gives_the_same_clients() {
        let forms = [
            ("a.txt", "# Spring\n\nOak, Ltd\nElm\n"),
            ("a.yaml", "---\nclients:\n  - \"Oak, Ltd\"\n  - Elm"),
            ("a.csv", "\n\n\"Oak, Ltd\"\nElm\n"),
            (
                "a.csv",
                "\u{feff}sep=;\r\nRegion;Client Name\r\nNorth;Oak, Ltd\r\nSouth;Elm\r\n;\r\n",
            ),
            ("a.csv", "Clients,,\nNo,Name,CLIENT\n1,Lead,\"Oak, Ltd\"\n2,Lead, Elm \n,,Total\n"),
            ("a.txt", "\nclient\tlead\nOak, Ltd\tLead\nElm\t\n"),
        ];
        for (file, text) in forms {
            assert_eq!(
                names(file, text).unwrap(),
                [(3, "Oak, Ltd".into()), (4, "Elm".into())],
                "{text}"
            );
        }
    }

    #[test]
    fn an_open_quotation_mark_does_not_hide_clients() {
        let error = names("a.csv", "client,lead\nOak,\"North\nElm,South\n").unwrap_err();
        assert_eq!(error.message, "a.csv:2: a quotation mark is not closed");
    }

    #[test]
    fn columns_without_a_header_are_not_guessed_at() {
        let error = names("a.csv", "North,Oak\nSouth,Elm\n").unwrap_err();
        assert_eq!(
            error.message,
            "a.csv:1: there are several columns, and none is headed `client`"
        );
    }
}
