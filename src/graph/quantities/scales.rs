//! Scales that a file states: "(0-1)", "out of 5", "on a five-point scale".

use std::cell::OnceCell;

use super::binding::{could_be_name, head};
use crate::graph::sample::Record;
use crate::syntax::{Context, Document, Span};
use crate::wording::{bare, has_any, is_any, pattern, words};

pattern!(
    RANGE = r"(?i)(-1|[01])(?:\.0)?(?: ?(?:-|–|—|\.\.+|, ?) ?|[ _-](?:to|and)[ _-])(100|10|[13-7])(?:\.0)?"
);
pattern!(
    MAXIMUM = r"(?i-u)(?:out[ _]of[ _]|/ ?|\.[0-9]+\** (?:of|from) (?:a (?:possible|maximum(?: of)?) )?)(100|10|[3-7])\b|\b(three|four|five|six|seven|ten|10|[3-7])[ -](?:point|star)\b|\b(likert)|\bscale of (three|four|five|six|seven|ten|100|10|[3-7])\b|\bmax(?:imum)?\x22?: *(100|10|[3-7])(?:[,}\s]|$)"
);
pattern!(SPELT = r"(?i-u)\b(?:zero|one) (?:to|and) (three|four|five|six|seven|ten)\b");
pattern!(UNIT_RANGE = r"0(?:\.0)?(?: ?(?:-|–|\.\.+|, ?) ?|[ _-](?:to|and)[ _-])1");

/// How many words may stand between a quantity and the scale that is stated for it.
const NEAR: usize = 5;
/// Words beside a scale that are not what it measures.
const PLAIN_WORDS: &[&str] = &[
    "a", "an", "the", "on", "of", "in", "is", "to", "from", "as", "and", "or", "for", "each",
    "with", "between", "scale", "range", "value", "values", "number", "float", "score", "scores",
    "it", "are", "be", "at", "by", "x", "y", "normalized", "normalised", "threshold", "rate",
    "rated", "scored", "runs", "run", "ranges", "lies", "falls", "goes", "measured", "expressed",
    "given", "always", "decimal", "which", "can", "only", "lie",
];
const AVERAGES: &[&str] =
    &["mean", "median", "average", "averages", "averaging", "rated", "rating"];

#[derive(Clone)]
pub(super) struct Scale {
    pub span: Span,
    pub range: [f64; 2],
}

/// The scales of one file, looked for only once a number needs them.
pub(super) struct Stated<'a> {
    doc: &'a Document,
    all: OnceCell<Vec<Scale>>,
    unit_words: OnceCell<Vec<(&'a str, Span)>>,
}

impl<'a> Stated<'a> {
    pub fn new(doc: &'a Document) -> Self {
        Self { doc, all: OnceCell::new(), unit_words: OnceCell::new() }
    }

    /// Whether the file puts `word` on a scale from 0 to 1.
    pub fn is_unit_scaled(&self, word: &str) -> bool {
        self.unit_scaled().iter().any(|(scaled, _)| scaled.eq_ignore_ascii_case(word))
    }

    /// Whether a scale from 0 to 1 directly follows the number, or opens its sentence.
    pub fn is_beside(&self, span: &Span) -> bool {
        let sentence = sentence(self.doc, span);
        UNIT_RANGE.find_iter(self.doc.slice(&sentence)).any(|found| {
            let scale = sentence.start + found.start()..sentence.start + found.end();
            let lead = if scale.start >= span.end {
                span.end..scale.start
            } else {
                sentence.start..scale.start
            };
            is_scale(self.doc, &scale)
                && words(self.doc.slice(&lead)).all(|(_, word)| is_any(word, PLAIN_WORDS))
        })
    }

    pub fn unit_scaled(&self) -> &[(&'a str, Span)] {
        self.unit_words.get_or_init(|| {
            let scales = UNIT_RANGE.find_iter(&self.doc.text).map(|found| found.range());
            let subject = |scale: Span| {
                let before = self.doc.around(&scale).0.rsplit('.').next()?;
                let is_general =
                    has_any(before, &["all", "every"]) && has_any(before, &["score", "scores"]);
                let named = || self.subjects(&scale).next().or_else(|| self.row_subject(&scale));
                let nearest = if is_general { "score" } else { named()? };
                let all = std::iter::once(nearest).chain(enumerated(before, nearest));
                Some(all.map(move |word| (word, scale.clone())))
            };
            let scales = scales.filter(|scale| is_scale(self.doc, scale)).take(100);
            scales.filter_map(subject).flatten().collect()
        })
    }

    /// The scale of the value at `span`: the nearest in its sentence, else one in its record, its
    /// column's title or the lead-in of its block, else the one that the file gives to `name`, else
    /// for an average any in its paragraph.
    pub fn for_value(&self, span: &Span, name: &str) -> Option<Scale> {
        let (doc, all) = (self.doc, self.all.get_or_init(|| find(self.doc)));
        let within = |range: &Span| {
            &all[all.partition_point(|scale| scale.span.start < range.start)
                ..all.partition_point(|scale| scale.span.start < range.end)]
        };
        if all.is_empty() {
            return None;
        }
        let is_named =
            |scale: &&Scale| self.subjects(&scale.span).any(|word| word.eq_ignore_ascii_case(name));
        let is_for_all = |scale: &&Scale| {
            let (before, after) = doc.around(&scale.span);
            is_named(scale)
                || self
                    .subjects(&scale.span)
                    .next()
                    .is_none_or(|word| is_any(word, &["them", "themselves", "yourself", "itself"]))
                || [before, after]
                    .iter()
                    .any(|text| has_any(text, &["each", "all", "every", "ratings", "scores"]))
        };
        let in_sentence = within(&sentence(doc, span))
            .iter()
            .min_by_key(|scale| (!is_named(scale), scale.span.start.abs_diff(span.start)));
        let in_record = || {
            let is_code = doc.context(span.start) == Context::CodeBlock;
            let fields = is_code.then(|| Record::at(doc, span.start).fields)?;
            let most = fields.iter().find(|field| is_any(field.key, &["max", "maximum"]))?;
            within(&doc.span_of(most.key)).first()
        };
        let in_title = || {
            doc.markdown()
                .cell_at(span.start)
                .and_then(|(table, _, column)| within(&table.header.cells[column]).first())
        };
        // "Tasters rate the lot from 1 to 5. A mean confidence of 2.5 is usual."
        let behind_average = || {
            let is_average = has_any(doc.slice(&sentence(doc, span)), AVERAGES);
            let paragraph = doc.markdown().paragraph_at(span.start).filter(|_| is_average)?;
            within(&paragraph.span).iter().take(20).find(|scale| scale.range[1] > 1.0)
        };
        let in_lead = || {
            surroundings(doc, span.start)
                .iter()
                .find_map(|range| within(range).iter().take(20).find(is_for_all))
        };
        let in_file = || {
            all.iter().take(200).filter(is_named).max_by(|a, b| a.range[1].total_cmp(&b.range[1]))
        };
        in_sentence
            .or_else(in_record)
            .or_else(in_title)
            .or_else(in_lead)
            .or_else(in_file)
            .or_else(behind_average)
            .cloned()
    }

    /// What opens the row in which a scale has a cell to itself.
    fn row_subject(&self, span: &Span) -> Option<&'a str> {
        let (before, _) = self.doc.around(span);
        let label = before.strip_prefix('|')?.split('|').next()?;
        head(label, &could_be_name).filter(|_| before.trim_end().ends_with('|'))
    }

    /// The words that a scale may be stated for, nearest first.
    fn subjects(&self, span: &Span) -> impl Iterator<Item = &'a str> {
        let before = self.doc.around(span).0.rsplit(['.', ';', '|']).next().unwrap_or_default();
        words(before)
            .rev()
            .take(NEAR + 2)
            .map(|(_, word)| word)
            .filter(|word| word.starts_with(char::is_alphabetic) && !is_any(word, PLAIN_WORDS))
            .take(NEAR)
    }
}

/// "Body" and "aroma" of "Body, aroma and `last` run from".
fn enumerated<'a>(before: &'a str, last: &str) -> impl Iterator<Item = &'a str> + use<'a> {
    let list = before.rsplit_once(&format!(" and {last} ")).map_or("", |(list, _)| list);
    let items = list.rsplit(',').map(bare).filter(|item| !item.is_empty());
    items.take_while(|item| item.chars().all(char::is_alphabetic))
}

fn find(doc: &Document) -> Vec<Scale> {
    let ranges = RANGE
        .captures_iter(&doc.text)
        .filter(|found| is_scale(doc, &found.get_match().range()))
        .filter_map(|found| {
            let range: [f64; 2] = [found[1].parse().ok()?, found[2].parse().ok()?];
            // "0.0 to 3.0" is more likely a damaged "0.0 to 1.0" than a scale.
            let is_round =
                !found[0].ends_with(".0") || [1.0, 4.0, 5.0, 10.0, 100.0].contains(&range[1]);
            (range[0] < range[1] && is_round)
                .then(|| Scale { span: found.get_match().range(), range })
        });
    let spelt =
        SPELT.captures_iter(&doc.text).filter(|found| is_scale(doc, &found.get_match().range()));
    let maxima = MAXIMUM.captures_iter(&doc.text).chain(spelt).filter_map(|found| {
        let written = found.iter().skip(1).flatten().next()?.as_str();
        let spelled = ["three", "four", "five", "six", "seven"]
            .iter()
            .position(|word| written.eq_ignore_ascii_case(word));
        let most = written.parse().unwrap_or(spelled.map_or(10.0, |index| index as f64 + 3.0));
        let is_path = found[0].starts_with('/')
            && !doc
                .around(&found.get_match().range())
                .0
                .ends_with(|c: char| c.is_ascii_digit() || c == ' ' || c == '(');
        (!is_path).then(|| Scale { span: found.get_match().range(), range: [0.0, most] })
    });
    let mut scales: Vec<Scale> = ranges.chain(maxima).collect();
    scales.sort_by_key(|scale| scale.span.start);
    scales
}

/// Whether a pair of numbers is a scale, and not part of a longer number or a count as in "1-3 days".
fn is_scale(doc: &Document, span: &Span) -> bool {
    let (before, after) = doc.around(span);
    let is_cut = before.ends_with(|c: char| c.is_alphanumeric() || matches!(c, '.' | '-'))
        || after
            .strip_prefix(['.', '-'])
            .unwrap_or(after)
            .starts_with(|c: char| c.is_ascii_digit())
        || after.starts_with(char::is_alphabetic);
    let next = after
        .strip_prefix(' ')
        .and_then(|rest| rest.split(|c: char| !c.is_alphabetic()).next())
        .unwrap_or_default();
    let is_count = !next.is_empty()
        && !is_any(
            next,
            &[
                "scale", "range", "score", "rating", "where", "for", "and", "with", "on", "per",
                "inclusive", "as", "in", "stars", "confidence", "using", "based", "unless",
                "except", "throughout", "everywhere",
            ],
        );
    let is_interval =
        !doc.slice(span).contains(',') || before.ends_with('[') && after.starts_with(']');
    let is_numbering = words(before).next_back().is_some_and(|(_, word)| {
        is_any(word, &["phase", "phases", "step", "steps", "contracts", "weeks", "days"])
    });
    !is_cut && !is_count && is_interval && !is_numbering
}

fn sentence(doc: &Document, span: &Span) -> Span {
    let (before, after) = doc.around(span);
    let start = before.rfind(". ").map_or(0, |at| at + 2);
    span.start - before.len() + start..span.end + after.find(". ").unwrap_or(after.len())
}

/// The paragraph around `offset`, the one that leads into its block, and its heading.
pub(super) fn surroundings(doc: &Document, offset: usize) -> Vec<Span> {
    let markdown = doc.markdown();
    let heading = markdown.headings_over(offset).next();
    let earlier = &markdown.paragraphs
        [..markdown.paragraphs.partition_point(|text| text.span.start <= offset)];
    let lead = earlier
        .iter()
        .rev()
        .take(30)
        .find(|text| text.item.is_none() && !text.span.contains(&offset));
    let lead =
        lead.filter(|text| heading.is_none_or(|heading| heading.span.start < text.span.start));
    let paragraphs =
        markdown.paragraph_at(offset).into_iter().chain(lead).map(|text| text.span.clone());
    paragraphs.chain(heading.map(|heading| heading.text.clone())).collect()
}
