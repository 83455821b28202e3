//! The lines that introduce a list, a table or a block, such as "Never:".

use rustc_hash::FxHashMap;

use super::statements::{sentences, unticked};
use crate::english::constraints as language;
use crate::syntax::{Document, Span};
use crate::wording::unclosed;

/// Deeper than any real outline, and keeps a run of lines that all end in a colon linear.
const MAX_LEADS: usize = 12;

#[derive(Default)]
pub(super) struct Leads {
    /// Each lead-in with the range that it introduces and the index of the lead-in around that,
    /// in order.
    all: Vec<(Span, Span, Option<usize>)>,
    pub by_paragraph: FxHashMap<usize, Span>,
}

impl Leads {
    pub fn find(doc: &Document) -> Self {
        let markdown = doc.markdown();
        let list_ends: FxHashMap<usize, usize> =
            markdown.items.iter().map(|item| (item.list, item.span.end)).collect();
        let lists = list_ends.iter().map(|(start, end)| (*start..*end, true));
        let tables = markdown.tables.iter().map(|table| (table.span.clone(), true));
        let code = markdown.code_blocks.iter().map(|block| (block.span.clone(), false));
        let prose = markdown.paragraphs.iter().map(|paragraph| (paragraph.span.clone(), false));
        let mut followers: Vec<(Span, bool)> =
            lists.chain(tables).chain(code).chain(prose).collect();
        followers.sort_by_key(|(span, _)| span.start);

        let mut leads = Self::default();
        for paragraph in &markdown.paragraphs {
            let end = paragraph.span.end;
            let next = followers.partition_point(|(span, _)| span.start < end);
            let Some((led, is_list)) = followers.get(next) else { continue };
            let gap = &doc.text[end..led.start];
            let is_adjacent = gap.chars().all(|c| c.is_whitespace() || c == '>')
                && paragraph.item.is_none_or(|item| led.end <= markdown.items[item].span.end);
            let lead = lead_in(doc.slice(&paragraph.span), *is_list).filter(|_| is_adjacent);
            if let Some(lead) = lead.map(|lead| doc.span_of(lead)) {
                let around = leads.innermost(paragraph.span.start);
                leads.by_paragraph.insert(paragraph.span.start, lead.clone());
                leads.all.push((lead, led.clone(), around));
            }
        }
        leads
    }

    pub fn over(&self, offset: usize) -> Vec<Span> {
        let chain = std::iter::successors(self.innermost(offset), |&index| self.all[index].2);
        let mut leads: Vec<Span> =
            chain.take(MAX_LEADS).map(|index| self.all[index].0.clone()).collect();
        leads.reverse();
        leads
    }

    fn innermost(&self, offset: usize) -> Option<usize> {
        let last = self.all.partition_point(|(_, led, _)| led.start <= offset).checked_sub(1);
        let around = std::iter::successors(last, |&index| self.all[index].2);
        around.take(MAX_LEADS).find(|&index| self.all[index].1.contains(&offset))
    }
}

/// The last sentence of `paragraph`, if it introduces the next block.
fn lead_in(paragraph: &str, before_list: bool) -> Option<&str> {
    let last = sentences(unticked(paragraph), false).pop()?;
    let end = unclosed(last);
    let is_label =
        !end.ends_with(['.', '!', '?']) || last.starts_with("**") && last.ends_with("**");
    let introduces_list = is_label || language::points_ahead(last) && language::of_lead(last);
    (end.ends_with(':') || before_list && introduces_list).then_some(last)
}
