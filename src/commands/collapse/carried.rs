//! A constraint on its way from a source to the output.

use serde::{Deserialize, Serialize};

use super::relocate::{Relocation, Rewrites};
use crate::graph::constraints::{Constraint, Form, unwrap};
use crate::syntax::Span;
use crate::wording::pattern;
use crate::workspace::{File, Location};

pub struct Carried {
    pub at: Location,
    pub form: Form,
    /// Where its paragraph starts.
    pub block: usize,
    /// The title of the sub-objective that it binds. `None` binds the whole skill.
    pub binds: Option<String>,
    pub source: Wording,
    /// With its references rewritten.
    pub output: Wording,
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
pattern!(OWN_SUBJECT = r"(?i)^(\**)this skill (?:is )?([a-z*])");

impl Carried {
    pub fn new(
        file: &File,
        found: Constraint,
        binds: Option<String>,
        rewrites: &Rewrites,
        relocation: &mut Relocation,
    ) -> Self {
        let source = Wording::of(file, &found, |span| file.doc.slice(span).to_owned());
        let mut output = Wording::of(file, &found, |span| relocation.text(rewrites, span));
        if binds.is_some() {
            // Under a sub-objective, "This skill is prohibited from" would seem to bind them all.
            let headless = |found: &regex::Captures| found[1].to_owned() + &found[2].to_uppercase();
            output.lead = OWN_SUBJECT.replace(&output.lead, headless).into_owned();
        }
        let Constraint { span, form, block, .. } = found;
        Self { at: file.at(span), form, block, binds, source, output }
    }
}

impl Wording {
    pub fn plain(text: impl Into<String>) -> Self {
        Self { text: text.into(), ..Self::default() }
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
