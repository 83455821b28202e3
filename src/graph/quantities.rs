//! Numbers whose quantity, and so whose scale, is evident from the text or the configuration.

use std::cell::LazyCell;

use rustc_hash::FxHashMap;

use super::{Graph, SkillNumber};
use crate::english::quantities::{INHERENT, SCORE, SIGNED, USUAL, could_be_name, is_plural};
use crate::summary::quantities::{self, Comparison, Figure, heads, scales};
use crate::syntax::{Document, Span, Token, tokens};
use crate::wording::pattern;
use crate::workspace::{Config, File, Kind, Location};

pattern!(KNOWN = &format!("(?i-u){}", [INHERENT, USUAL].concat().join("|")));

/// How many bytes before a number its quantity may be named, unless a table's header names it.
const REACH: usize = 400;

#[derive(Debug, Clone)]
pub struct Quantity {
    pub span: Span,
    pub value: f64,
    /// In lower case: "confidence".
    pub name: String,
    /// The least and the greatest value of its scale.
    pub scale: [f64; 2],
    pub source: ScaleSource,
    pub comparison: Option<Comparison>,
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub enum ScaleSource {
    /// `[quantities]` in the configuration.
    Configured,
    /// Written at this range of the same file.
    Stated(Span),
    /// A confidence or a probability runs from 0 to 1 unless the text says otherwise.
    Inherent,
    /// A completeness or a precision usually does, but rubrics use the same words.
    Usual,
    /// Only the rest of the library can tell whether it does.
    Unknown,
}

impl Quantity {
    pub fn is_on_scale(&self) -> bool {
        (self.scale[0]..=self.scale[1]).contains(&self.value)
    }
}

pub(super) fn resolve(graph: &Graph, file: &File) -> Vec<Quantity> {
    let (doc, config) = (&*file.doc, &graph.library.config);
    let summary = graph.library.summary(file).quantities();
    let all = (!config.quantities.is_empty()).then(|| quantities::numbers(doc));
    let has_unit_scale = LazyCell::new(|| scales::may_state_unit(&doc.text));
    let mut found: Vec<Quantity> = Vec::new();
    for span in all.as_deref().unwrap_or_else(|| summary.decimals(doc)) {
        let Ok(value) = doc.slice(span).parse::<f64>() else { continue };
        // Any word will do if the file gives it a scale, which is worth asking only of a suspect.
        let may_be_stated = value > 1.0 && value < 10.0 && *has_unit_scale;
        let is_worth_reading = all.is_some() || may_be_stated || is_near_known(doc, span);
        let Some(figure) = is_worth_reading.then(|| Figure::at(doc, span)).flatten() else {
            continue;
        };
        let subjects = figure.subjects();
        let named = |is_it: &dyn Fn(&Token) -> bool| {
            let (word, comparison) = subjects.iter().find(|(word, _)| is_it(word))?;
            Some((word.text.to_lowercase(), *comparison))
        };
        let inherited = || {
            let previous =
                found.last().filter(|last| figure.continues() == Some(last.span.start))?;
            Some((previous.name.clone(), None))
        };
        let is_scaled = |word: &Token| {
            let mut stated = summary.scales(doc).iter().filter(|scale| scale.is_unit());
            // A plural after a number is its unit, whatever else in the file is measured in it.
            let is_unit = word.start > span.start && is_plural(word);
            (could_be_name(word) && !is_unit || word.is_any(SCORE))
                && (scales::is_beside(summary.scales(doc), &figure)
                    || stated.any(|scale| scale.names.iter().any(|name| word.is(name))))
        };
        let Some((name, comparison)) = named(&|word| known(config, word.text).is_some())
            .or_else(inherited)
            .or_else(|| named(&|word| may_be_stated && is_scaled(word)))
        else {
            continue;
        };
        let (scale, source) =
            match (scales::of(summary.scales(doc), &figure, &name), known(config, &name)) {
                (Some(stated), _) => (stated.range, ScaleSource::Stated(stated.span.clone())),
                (None, Some((scale, ScaleSource::Configured))) => (scale, ScaleSource::Configured),
                (None, Some((_, ScaleSource::Usual)))
                    if comparison.is_none() && figure.is_count() =>
                {
                    continue;
                }
                // Past ten it is a percentage without its sign.
                (None, Some(usual)) if value.abs() < 10.0 => usual,
                _ => continue,
            };
        let is_value = doc.slice(span).contains('.') || source == ScaleSource::Configured;
        if is_value && !(figure.may_be_owner(&name) && is_skill_id(graph, doc.slice(span))) {
            found.push(Quantity { span: span.clone(), value, name, scale, source, comparison });
        }
    }
    found
}

impl Graph<'_> {
    /// Whether it is worth asking for the quantities of `file` to find one off its scale.
    pub fn may_be_off_scale(&self, file: &File) -> bool {
        let doc = &*file.doc;
        let has_unit_scale = LazyCell::new(|| scales::may_state_unit(&doc.text));
        let is_suspect = |span: &Span| {
            doc.slice(span).parse().is_ok_and(|it: f64| !(0.0..=1.0).contains(&it) && it < 10.0)
                && (*has_unit_scale || is_near_known(doc, span))
        };
        !self.library.config.quantities.is_empty()
            || self.library.summary(file).quantities().decimals(doc).iter().any(is_suspect)
    }

    /// Where a document first puts each name on a scale from 0 to 1.
    pub fn stated_scales(&self) -> &FxHashMap<String, Location> {
        self.known.stated_scales.get_or_init(|| {
            let mut stated = FxHashMap::default();
            let files = self.library.files.iter().filter(|file| file.is_current_markdown());
            for file in files.filter(|file| file.kind == Kind::Document) {
                let scales = self.library.summary(file).quantities().scales(&file.doc);
                for scale in scales.iter().filter(|scale| scale.is_unit()) {
                    for name in &scale.names {
                        stated.entry(name.clone()).or_insert(file.at(scale.span.clone()));
                    }
                }
            }
            stated
        })
    }

    /// The decimals of quantities that are not among [`Self::quantities`], as if each ran from 0 to 1.
    /// "Fit score of 0.7" is given twice, as a fit and as a score.
    pub fn unknown_quantities(&self, file: &File) -> &[Quantity] {
        self.known.unknown_quantities[file.id.0].get_or_init(|| unknown(self, file).into())
    }
}

fn unknown(graph: &Graph, file: &File) -> Vec<Quantity> {
    // A word with a stated scale goes before a nearer one.
    let is_stated = |word: &str| graph.stated_scales().contains_key(&word.to_lowercase());
    let (doc, known) = (&*file.doc, graph.quantities(file));
    let summary = graph.library.summary(file).quantities();
    let is_unknown =
        |span: &&Span| known.binary_search_by_key(&span.start, |it| it.span.start).is_err();
    let mut found = Vec::new();
    for figure in
        summary.decimals(doc).iter().filter(is_unknown).filter_map(|span| Figure::at(doc, span))
    {
        let subjects = figure.subjects();
        let names = subjects.iter().filter(|(word, _)| could_be_name(word));
        let named = names.min_by_key(|(word, _)| !is_stated(word.text));
        for (word, comparison) in
            named.into_iter().chain(subjects.iter().find(|it| it.0.is_any(SCORE)))
        {
            let name = if word.is_any(SCORE) { SCORE[0] } else { word.text }.to_lowercase();
            let scale =
                scales::of(summary.scales(doc), &figure, &name).map_or([0.0, 1.0], |it| it.range);
            let (span, value) = (figure.number.span(), figure.number.value().unwrap_or_default());
            let source = ScaleSource::Unknown;
            found.push(Quantity { span, value, name, scale, source, comparison: *comparison });
        }
    }
    found
}

/// Spares most numbers the cutting of their sentence.
fn is_near_known(doc: &Document, span: &Span) -> bool {
    let start = doc.text.ceil_char_boundary(span.start.saturating_sub(REACH));
    KNOWN.is_match(&doc.text[start..doc.text.floor_char_boundary(span.end + 60)])
        || doc.column_header(span.start).is_some_and(|header| KNOWN.is_match(doc.slice(header)))
}

/// A configured name of several words goes by its last one that is not "score" or the like.
fn known(config: &Config, word: &str) -> Option<([f64; 2], ScaleSource)> {
    let is_named = |name: &str| {
        let name = name.replace(['_', '-'], " ");
        let label: Vec<Token> = tokens(&name, 0..name.len()).collect();
        heads(&label).first().is_some_and(|head| head.is(word))
    };
    if let Some((_, scale)) = config.quantities.iter().find(|(name, _)| is_named(name)) {
        return Some((*scale, ScaleSource::Configured));
    }
    let is = |list| crate::wording::is_any(word, list);
    let source = if is(INHERENT) {
        ScaleSource::Inherent
    } else {
        is(USUAL).then_some(ScaleSource::Usual)?
    };
    Some(([if is(SIGNED) { -1.0 } else { 0.0 }, 1.0], source))
}

/// Whether the library numbers its skills as `text` is written.
fn is_skill_id(graph: &Graph, text: &str) -> bool {
    let mut numbers = graph.library.skills.iter().filter_map(|skill| skill.number.as_ref());
    SkillNumber::parse(text, b".")
        .is_some_and(|(id, ..)| numbers.any(|number| number.index == id.index))
}
