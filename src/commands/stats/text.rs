//! The costs for a terminal. The totals come last, where they stay in sight.

use super::Stats;
use super::table::Table;
use crate::generated::catalog::escape::printable;

/// A longer name pushes only its own row's last column aside.
const WIDEST: usize = 60;

pub fn text(stats: &Stats) -> String {
    let first = match &stats.since {
        Some(change) => {
            format!("Since {}:\n{}", change.revision, aligned(stats.table_of_changes(change)))
        }
        None => aligned(stats.table_of_parts(&stats.dearest_first())),
    };
    let remarks = stats.legend().into_iter().chain(stats.warnings());
    let remarks: String = remarks.map(|remark| remark + "\n").collect();
    format!("{first}\n{}\n{remarks}", aligned(stats.table_of_plugins()))
}

fn aligned(Table { mut header, figures, rows }: Table) -> String {
    if rows.iter().all(|row| row[header.len() - 1].is_empty()) {
        header.pop();
    }
    let header: Vec<String> = header.into_iter().map(String::from).collect();
    let rows = || std::iter::once(&header).chain(&rows);
    let width = |column: usize| rows().map(|row| row[column].chars().count().min(WIDEST)).max();
    let widths: Vec<usize> = (0..header.len()).filter_map(width).collect();
    let line = |row: &Vec<String>| {
        let cells = row.iter().zip(&widths).enumerate().map(|(column, (cell, &width))| {
            let cell = printable(cell);
            if column < figures { format!("{cell:>width$}  ") } else { format!("{cell:width$}  ") }
        });
        cells.collect::<String>().trim_end().to_owned() + "\n"
    };
    rows().map(line).collect()
}
