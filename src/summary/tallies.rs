//! Numbers that a page's own lists, tables and headings can be held against.

use crate::english::counts::{announced, bracketed, is_sum_header, is_total_label};
use crate::english::numbers;
use crate::syntax::{Document, Heading, Item, Span, Table, Token, starting_in};
use crate::wording::{bare, has_any, words};

/// A number that announces entries, or sums up a column.
#[derive(Debug, Clone)]
pub struct Tally {
    pub span: Span,
    pub value: usize,
    pub entries: Entries,
}

#[derive(Debug, Clone)]
pub struct Entries {
    /// For a message: "the list below has".
    pub title: &'static str,
    /// How many there are, by each fair way of counting. The first is the plainest.
    pub sizes: Vec<usize>,
    pub last: Span,
    /// Whether they surely are what was counted: one list of named or numbered entries under a title.
    pub is_regular: bool,
}

pub(super) fn read(doc: &Document) -> Vec<Tally> {
    let markdown = doc.markdown();
    let has_number = |span: &Span| {
        let text = doc.slice(span);
        words(text).any(|(_, word)| word.len() < 9 && numbers::parse(word).is_some_and(|it| it > 1))
    };
    let tally = |number: Token, entries: Option<Entries>| {
        Some(Tally { span: number.span(), value: numbers::parse(number.text)?, entries: entries? })
    };
    let titles = markdown.headings.iter().filter(|it| doc.slice(&it.text).ends_with(')'));
    let titles = titles.filter_map(|heading| {
        let (number, noun) = bracketed(&doc.tokens(&heading.text))?;
        let run = noun.and_then(|noun| titled_run(doc, &heading.section, noun.text));
        tally(number, run.or_else(|| under(doc, heading)))
    });
    let leads = markdown.paragraphs.iter().map(|paragraph| &paragraph.span);
    let is_open = |lead: &Span| doc.slice(lead).trim_end_matches('*').ends_with(':');
    let leads = leads.filter(|lead| {
        is_open(lead) || doc.text.as_bytes()[lead.end..].trim_ascii_start().first() == Some(&b'|')
    });
    let leads = leads.filter(|lead| has_number(lead)).filter_map(|lead| {
        let sentence = doc.sentence_at(doc.text.floor_char_boundary(lead.end - 1));
        let (number, noun) = announced(&sentence.tokens)?;
        let heading = markdown.headings_over(lead.start).next();
        // Without a colon, only its heading shows that a sentence is about the table.
        let is_about =
            is_open(lead) || heading.is_some_and(|it| has_any(doc.slice(&it.text), &[noun.text]));
        let run = || titled_run(doc, &(lead.end..heading?.section.end), noun.text);
        // A sentence is often followed by a list of something else, or by one with a remark added.
        let entries = after(doc, lead).or_else(run).map(|it| Entries { is_regular: false, ..it });
        tally(number, entries.filter(|_| is_about))
    });
    let totals = markdown.tables.iter().flat_map(|table| totals(doc, table));
    let mut found: Vec<Tally> = titles.chain(leads).chain(totals).collect();
    found.sort_by_key(|tally| tally.span.start);
    found
}

/// The list or table that follows the paragraph `lead` at once.
pub fn after(doc: &Document, lead: &Span) -> Option<Entries> {
    let markdown = doc.markdown();
    let rest = &doc.text[lead.end..];
    let gap = lead.end..doc.text.len() - rest.trim_start().len() + 1;
    if let Some(table) = starting_in(&markdown.tables, &gap, |table| &table.span).first() {
        return of_tables(doc, std::slice::from_ref(table));
    }
    let next = markdown.headings.partition_point(|heading| heading.span.start < lead.end);
    let end = markdown.headings.get(next).map_or(doc.text.len(), |heading| heading.span.start);
    let items = starting_in(&markdown.items, &(lead.end..end), |item| &item.span);
    let first = items.first().filter(|it| gap.contains(&it.list) && it.list == it.span.start)?;
    // A numbered list goes on after a code block or a paragraph that is not indented.
    let (mut list, mut reached, mut size) = (first.list, first.span.end, 0);
    let own = items.iter().take_while(|item| {
        if item.parent != first.parent {
            return item.span.start < reached;
        }
        size += 1;
        let goes_on = item.list == list
            || item.ordered && doc.slice(&item.span).trim_start().starts_with(&size.to_string());
        (list, reached) = (item.list, item.span.end);
        goes_on
    });
    of_items(doc, &items[..own.count()])
}

/// The entries of a section that holds lists or tables, and not both.
pub fn under(doc: &Document, heading: &Heading) -> Option<Entries> {
    let (markdown, section) = (doc.markdown(), &heading.section);
    let items = starting_in(&markdown.items, section, |item| &item.span);
    let tables = starting_in(&markdown.tables, section, |table| &table.span);
    let inner = &starting_in(&markdown.headings, section, |heading| &heading.span)[1..];
    let mut entries = of_tables(doc, tables).or_else(|| of_items(doc, items))?;
    let is_one = tables.len() == 1 && items.is_empty()
        || tables.is_empty()
            && items.iter().all(|it| it.parent.is_some() || it.list == items[0].list);
    entries.is_regular &= is_one && inner.is_empty();
    // Markdown takes "8." under a bold label for part of that label.
    let is_numbered =
        |line: &&str| line.split_once(". ").is_some_and(|it| it.0.parse::<u16>().is_ok());
    entries.sizes.push(doc.slice(section).lines().filter(is_numbered).count());
    Some(entries)
}

/// The headings in `range` that call themselves by `plural`: "Agent A", "Agent B".
fn titled_run(doc: &Document, range: &Span, plural: &str) -> Option<Entries> {
    let singular = plural.strip_suffix(['s', 'S'])?;
    let headings = starting_in(&doc.markdown().headings, range, |heading| &heading.span);
    let ordinal = |heading: &Heading| {
        let mut words = words(doc.slice(&heading.text)).map(|(_, word)| word);
        words.next().filter(|word| word.eq_ignore_ascii_case(singular))?;
        words.next().filter(|word| word.len() <= 2)
    };
    let level = headings.iter().find(|heading| ordinal(heading).is_some())?.level;
    let run: Vec<_> =
        headings.iter().filter(|it| it.level == level && ordinal(it).is_some()).collect();
    let mut ordinals: Vec<&str> = run.iter().filter_map(|heading| ordinal(heading)).collect();
    ordinals.dedup();
    // A step 0 or 2b is often left out of the count.
    let whole = ordinals.iter().filter(|it| it.parse::<u8>().is_ok_and(|it| it > 0)).count();
    let sizes = vec![run.len(), ordinals.len(), whole];
    Some(Entries {
        title: "the headings below name",
        sizes,
        last: run.last()?.text.clone(),
        is_regular: true,
    })
}

fn of_items(doc: &Document, all: &[Item]) -> Option<Entries> {
    let top = || all.iter().filter(|item| item.parent == all[0].parent);
    let text =
        |item: &Item| doc.slice(&item.span).trim_start().split_once(' ').map_or("", |it| it.1);
    let last = doc.line_at(top().next_back()?.span.start);
    let mut entries = of_texts("the list below has", top().map(text), last);
    entries.sizes.extend([all.len(), all.len() - top().count()]);
    entries.is_regular &= top().all(|it| it.ordered || text(it).starts_with(['*', '`', '[']));
    Some(entries)
}

fn of_tables(doc: &Document, tables: &[Table]) -> Option<Entries> {
    let rows = tables.iter().flat_map(|table| &table.rows);
    let firsts = rows.filter_map(|row| row.cells.first());
    let firsts = firsts.filter(|cell| !is_total_label(doc.slice(cell)));
    let last = firsts.clone().next_back()?.clone();
    let mut entries = of_texts("the table below has", firsts.clone().map(|it| doc.slice(it)), last);
    let mut names: Vec<&str> =
        firsts.map(|cell| doc.slice(cell)).filter(|it| !it.is_empty()).collect();
    names.dedup();
    // What is compared may head the columns.
    let columns = tables[0].header.cells.len();
    entries.sizes.extend([names.len(), columns.saturating_sub(1)]);
    Some(entries)
}

fn of_texts<'a>(title: &'static str, texts: impl Iterator<Item = &'a str>, last: Span) -> Entries {
    let (mut all, mut named, mut zeroth, mut is_regular) = (0, 0, 0, true);
    for text in texts {
        let opening = words(text).take(2).map(|(_, it)| it.trim_start_matches(char::is_alphabetic));
        zeroth += usize::from(all == 0 && opening.into_iter().any(|number| number == "0"));
        let name = text.split([':', '—', '–', '(', '\n']).next().unwrap_or_default();
        let name = name.split(" - ").next().unwrap_or_default();
        // One entry may name two: "`a` / `b`".
        let joints: usize =
            [", ", " / ", " and ", " & ", " + "].iter().map(|it| name.matches(it).count()).sum();
        (all, named) = (all + 1, named + 1 + joints);
        is_regular &= !bare(text).starts_with(['…', '.']);
    }
    Entries { title, sizes: vec![all, named, all - zeroth], last, is_regular }
}

/// The cells of a last row that is headed "Total", over columns of whole numbers.
fn totals(doc: &Document, table: &Table) -> Vec<Tally> {
    let is_total = |cells: &[Span]| cells.first().is_some_and(|it| is_total_label(doc.slice(it)));
    let Some((total, rows)) = table.rows.split_last().filter(|(last, _)| is_total(&last.cells))
    else {
        return Vec::new();
    };
    let tally = |column: usize| {
        let text = |cells: &[Span]| Some(bare(doc.slice(cells.get(column)?)));
        let number =
            text(&total.cells).filter(|_| is_sum_header(doc.slice(&table.header.cells[column])))?;
        let parts = rows.iter().map(|row| numbers::parse(text(&row.cells)?));
        let entries = Entries {
            title: "the column adds up to",
            sizes: vec![parts.sum::<Option<usize>>()?],
            last: rows.last()?.cells[column].clone(),
            is_regular: rows.len() > 1,
        };
        Some(Tally { value: numbers::parse(number)?, span: doc.span_of(number), entries })
    };
    (1..table.header.cells.len()).filter_map(tally).collect()
}
