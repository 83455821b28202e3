//! A constraint on its way from a source to the output.

use serde::{Deserialize, Serialize};

use super::choices::Choices;
use super::relocate::{Place, Relocation};
use super::verify::tokens;
use crate::english::prose::without_own_subject;
use crate::graph::Library;
use crate::summary::constraints::{Constraint, Form};
use crate::syntax::Span;
use crate::wording::{pattern, unwrap};
use crate::workspace::{File, Location};

/// Takes text from the sources to its new place, less what has been waived.
pub struct Carrier<'a> {
    pub library: &'a Library,
    pub relocation: Relocation<'a>,
    pub choices: &'a Choices,
    pub waived: Vec<Carried>,
}

pub struct Carried {
    pub at: Location,
    pub kind: Traced,
    pub form: Form,
    /// Where its paragraph starts.
    pub block: usize,
    /// The title of the sub-objective that it binds. `None` binds the whole skill.
    pub binds: Option<String>,
    pub source: Wording,
    /// With its references rewritten.
    pub output: Wording,
}

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Traced {
    #[default]
    Constraint,
    Term,
    /// A row of DONE that is no limit.
    Done,
}

#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Wording {
    /// What negates it or says when it applies.
    #[serde(default, skip_serializing_if = "String::is_empty")]
    pub lead: String,
    /// The header of its table.
    #[serde(default, skip_serializing_if = "String::is_empty")]
    pub header: String,
    pub text: String,
}

pattern!(BOLD = r"^\*\*([^*]+)\*\*:?$");
pattern!(MARGIN = r"^[\s>#]*(?:(?:[-+*]|[0-9]+[.)]) +(?:\[[ xX]\] )?)?$");

impl Carrier<'_> {
    pub fn constraints(
        &mut self,
        file: &File,
        found: Vec<Constraint>,
        binds: Option<&str>,
        to: &Place,
    ) -> Vec<Carried> {
        self.carry(file, found, Traced::Constraint, binds, to)
    }

    pub fn carry(
        &mut self,
        file: &File,
        found: Vec<Constraint>,
        kind: Traced,
        binds: Option<&str>,
        to: &Place,
    ) -> Vec<Carried> {
        if found.is_empty() {
            return Vec::new();
        }
        let rewrites = self.relocation.rewrites(file, to);
        let carry = |found: Constraint| {
            let source = Wording::of(file, &found, |span| file.doc.slice(span).to_owned());
            let mut output =
                Wording::of(file, &found, |span| self.relocation.text(&rewrites, span));
            if binds.is_some() {
                // Under a sub-objective, "This skill is prohibited from" would seem to bind them all.
                output.lead = without_own_subject(&output.lead);
            }
            let (Constraint { span, form, block, .. }, binds) = (found, binds.map(String::from));
            Carried { at: file.at(span), kind, form, block, binds, source, output }
        };
        let all = found.into_iter().map(carry).collect();
        self.unwaived(all)
    }

    pub fn unwaived(&mut self, all: Vec<Carried>) -> Vec<Carried> {
        let (library, choices) = (self.library, self.choices);
        let is_waived =
            |it: &Carried| choices.waiver(&library.file(it.at.file).path, &it.source).is_some();
        let (waived, kept): (Vec<_>, _) = all.into_iter().partition(is_waived);
        self.waived.extend(waived);
        kept
    }

    /// A part of `file` as it reads at `to`, without the constraints that were waived so far.
    pub fn text(&mut self, file: &File, span: &Span, to: &Place) -> String {
        let doc = &file.doc;
        let waived =
            self.waived.iter().filter(|it| it.at.file == file.id && it.kind == Traced::Constraint);
        let cuts = waived
            .map(|it| &it.at.span)
            .filter(|it| it.start >= doc.frontmatter().body_start)
            .map(|it| {
                let (first, last) = (doc.line_at(it.start), doc.line_number(it.end));
                let is_alone = MARGIN.is_match(&doc.text[first.start..it.start])
                    && doc.text[it.end.min(doc.line(last).end)..doc.line(last).end]
                        .trim()
                        .is_empty();
                if is_alone { first.start..doc.line(last + 1).start } else { it.clone() }
            });
        let rewrites = self.relocation.rewrites(file, to).without(cuts);
        self.relocation.text(&rewrites, span)
    }
}

impl Carried {
    /// Something that we word ourselves, from what stands at `at`.
    pub fn stated(at: Location, kind: Traced, wording: Wording) -> Self {
        let (block, source) = (at.span.start, wording.clone());
        Self { at, kind, form: Form::Text, block, binds: None, source, output: wording }
    }
}

impl Traced {
    pub fn is_constraint(&self) -> bool {
        *self == Self::Constraint
    }
}

impl Wording {
    pub fn plain(text: impl Into<String>) -> Self {
        Self { text: text.into(), ..Self::default() }
    }

    /// What has to stay the same for it to be the same constraint.
    pub fn key(&self) -> Vec<String> {
        tokens(&format!("{} {} {}", self.lead, self.header, self.text))
    }

    fn of(file: &File, found: &Constraint, mut read: impl FnMut(&Span) -> String) -> Self {
        let leads: Vec<String> = found.leads.iter().map(|lead| as_lead(&read(lead))).collect();
        let header = match &found.form {
            Form::Row(header) => read(header),
            _ => String::new(),
        };
        let text = match found.form {
            Form::Code(_) => {
                let margin = file.doc.position(found.span.start).1 - 1;
                dedent(&read(&found.span), margin)
            }
            _ => unwrap(&read(&found.span)),
        };
        Self { lead: leads.join(" "), header, text }
    }
}

impl std::fmt::Display for Wording {
    fn fmt(&self, formatter: &mut std::fmt::Formatter) -> std::fmt::Result {
        formatter.write_str(format!("{} {}", self.lead, unwrap(&self.text)).trim_start())
    }
}

/// A heading or lead-in as one line that ends in a colon.
fn as_lead(text: &str) -> String {
    let text = unwrap(text);
    let bold = BOLD.captures(&text).and_then(|found| found.get(1));
    let text = bold.map_or(&*text, |inner| inner.as_str());
    if text.ends_with(":**") {
        return text.to_owned();
    }
    format!("{}:", text.trim_end_matches([':', '.', '!', '?', ' ']))
}

/// Takes the margin of a list item from each line after the first, which starts past it.
fn dedent(code: &str, margin: usize) -> String {
    let lines = code.trim_end().lines().enumerate().map(|(index, line)| {
        let indent = line.len() - line.trim_start_matches([' ', '>']).len();
        if index == 0 { line } else { &line[indent.min(margin)..] }
    });
    lines.collect::<Vec<_>>().join("\n")
}
