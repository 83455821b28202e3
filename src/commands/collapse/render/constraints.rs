//! The Constraints section: each constraint once, under the sub-objectives that it binds.

use indexmap::IndexMap;

use super::Page;
use crate::commands::collapse::carried::{Carried, Wording};
use crate::commands::collapse::verify::tokens;
use crate::english::prose::speaks_of_itself;
use crate::summary::constraints::Form;
use crate::wording::pattern;

pub const EVERY_SUB_OBJECTIVE: &str = "Every sub-objective";

pattern!(
    /// What would start a new block at the start of a line.
    MARKUP = r"^(?:[0-9]+([.)])(?: |$)|([-+*]) |(#|>|<|```|~~~|\[[^\]]*\]:|\[[ xX]\] ))"
);

pub fn section(page: &Page, carried: &[Carried]) -> String {
    if carried.is_empty() {
        return "## Constraints\n\nThose that the pages state.".into();
    }
    let mut text = String::from("## Constraints\n\nEach group binds only what its heading names");
    let has_self = carried.iter().any(|it| speaks_of_itself(&it.output.to_string()));
    text += if has_self { ", which is what \"this skill\" means there.\n" } else { ".\n" };
    for (titles, rules) in by_scope(carried) {
        let everyone = page.parts.iter().map(|part| part.title.as_str());
        let is_everyone = titles.len() > 1 && titles.iter().copied().eq(everyone);
        let heading = if is_everyone { EVERY_SUB_OBJECTIVE.into() } else { titles.join(", ") };
        text += &format!("\n### {heading}\n");
        text += &blocks(rules);
    }
    text
}

/// The lists, tables and code blocks that hold `rules`, each after an empty line.
pub fn blocks(rules: Vec<&Carried>) -> String {
    by_lead(rules).iter().map(|run| format!("\n{}\n", block(run))).collect()
}

/// Merges identical constraints, and groups them by whom they bind: the widest group first.
fn by_scope(carried: &[Carried]) -> IndexMap<Vec<&str>, Vec<&Carried>> {
    let mut merged: IndexMap<_, (Vec<&str>, &Carried)> = IndexMap::new();
    for rule in carried {
        let Wording { lead, header, text } = &rule.output;
        let key = [lead, header, text].map(|part| tokens(part));
        let (titles, _) = merged.entry(key).or_insert((Vec::new(), rule));
        titles.extend(rule.binds.as_deref());
        titles.dedup();
    }
    let mut scopes: IndexMap<Vec<&str>, Vec<&Carried>> = IndexMap::new();
    for (titles, rule) in merged.into_values() {
        scopes.entry(titles).or_default().push(rule);
    }
    scopes.sort_by(|a, _, b, _| b.len().cmp(&a.len()));
    scopes
}

/// The rules that share a list, a table or a code block. Those without a lead-in come first, so
/// that none of them can be read as part of the list above it.
fn by_lead(rules: Vec<&Carried>) -> Vec<Vec<&Carried>> {
    let mut runs: IndexMap<_, Vec<&Carried>> = IndexMap::new();
    for rule in rules {
        let own_block = matches!(rule.form, Form::Code(_)).then_some(rule.block);
        runs.entry((&rule.output.lead, &rule.output.header, own_block)).or_default().push(rule);
    }
    runs.sort_by(|(a, ..), _, (b, ..), _| b.is_empty().cmp(&a.is_empty()));
    runs.into_values().collect()
}

fn block(run: &[&Carried]) -> String {
    let Wording { lead, header, text } = &run[0].output;
    let body = match &run[0].form {
        Form::Row(_) => table(header, run),
        Form::Code(info) => {
            let longest = text.split(|c| c != '`').map(str::len).max().unwrap_or(0);
            let fence = "`".repeat(longest.max(2) + 1);
            format!("{fence}{}\n{text}\n{fence}", info.replace('`', ""))
        }
        Form::Text | Form::Heading | Form::Setting => bullets(run),
    };
    if lead.is_empty() { body } else { format!("{}\n\n{body}", escaped(lead)) }
}

/// Sentences of one paragraph stay on one line, since the later may depend on the earlier.
fn bullets(run: &[&Carried]) -> String {
    let continues = |a: &&Carried, b: &&Carried| {
        (a.at.file, a.block) == (b.at.file, b.block) && a.output.text.ends_with(['.', '!', '?'])
    };
    let text = |rule: &&Carried| match rule.form {
        Form::Setting if rule.output.lead.is_empty() => {
            format!("`{}`", rule.output.text.replace('`', ""))
        }
        _ => rule.output.text.clone(),
    };
    let bullet = |rules: &[&Carried]| {
        format!("- {}", escaped(&rules.iter().map(text).collect::<Vec<_>>().join(" ")))
    };
    run.chunk_by(continues).map(bullet).collect::<Vec<_>>().join("\n")
}

fn table(header: &str, rows: &[&Carried]) -> String {
    let fenced = |row: &str| {
        let open = if row.starts_with('|') { "" } else { "| " };
        let is_closed = row.ends_with('|') && !row.ends_with("\\|");
        format!("{open}{row}{}", if is_closed { "" } else { " |" })
    };
    let header = fenced(header);
    let columns = header.matches('|').count() - header.matches("\\|").count() - 1;
    let rows: String = rows.iter().map(|row| format!("\n{}", fenced(&row.output.text))).collect();
    format!("{header}\n|{}{rows}", "---|".repeat(columns))
}

fn escaped(line: &str) -> String {
    let mark = MARKUP.captures(line).and_then(|found| found.iter().skip(1).flatten().next());
    mark.map_or(line.to_owned(), |mark| {
        format!("{}\\{}", &line[..mark.start()], &line[mark.start()..])
    })
}
