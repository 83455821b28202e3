//! Holds a value against its type in a client's table.

use super::{misspelling_of, opening, quote};
use crate::client::schema::{Leads, Loss, Object, Type};
use crate::client::shape::{Shape, mismatch};
use crate::rules::{Finding, Proof, Severity};
use crate::syntax::Node;
use crate::workspace::{File, Location};

pub struct Validator<'a> {
    file: &'a File,
    loss: Loss,
    pub findings: Vec<Finding>,
    /// The paths that it met, for whoever knows where they start.
    pub paths: Vec<(&'a Node, Leads)>,
}

/// What is wrong with `value`, which stands under `key`.
pub fn validate<'a>(
    file: &'a File,
    key: &str,
    value: &'a Node,
    of: &Type,
    loss: Loss,
) -> Validator<'a> {
    let mut validator = Validator { file, loss, findings: Vec::new(), paths: Vec::new() };
    validator.value(&format!("`{key}`"), value, of);
    validator
}

/// A finding that says what the user would see. What the client forgives is a warning.
pub fn fault(at: Location, what: &str, loss: Loss) -> Finding {
    let severity = if loss == Loss::Validation { Severity::Warning } else { Severity::Error };
    Finding::new(severity, at, format!("{what}, {}", loss.effect()))
}

impl<'a> Validator<'a> {
    fn value(&mut self, label: &str, value: &'a Node, of: &Type) {
        let Some(shape) = Shape::of(value) else { return };
        let fits = |of: &&Type| matches!(of, Type::Any) || of.shapes().contains(&shape);
        let choices =
            if let Type::Either(choices) = of { choices } else { std::slice::from_ref(of) };
        let Some(of) = choices.iter().find(fits) else { return self.misshapen(label, value, of) };
        let text = value.text().unwrap_or_default();
        match of {
            Type::Matching(wanted, test) if !test(text) => {
                self.report(value, &format!("{label} must be {wanted}"))
            }
            Type::Number(wanted, test) if text.parse().is_ok_and(|number| !test(number)) => {
                self.report(value, &format!("{label} must be {wanted}"));
            }
            Type::OneOf(choices) if !choices.contains(&text) => self.unknown(label, value, choices),
            Type::Path(leads) => self.paths.push((value, *leads)),
            Type::List(item) => {
                let label = format!("an item of {label}");
                value.items().iter().for_each(|node| self.value(&label, node, item));
            }
            Type::Map(keys, values) => {
                for (key, value) in value.entries() {
                    self.value(&format!("a key of {label}"), key, keys);
                    self.value(&format!("`{}`", key.text().unwrap_or_default()), value, values);
                }
            }
            Type::Object(object) => self.object(value, object),
            Type::Tagged(tag, forms) => self.tagged(label, value, tag, forms),
            _ => {}
        }
    }

    fn tagged(&mut self, label: &str, value: &'a Node, tag: &str, forms: &[(&str, &Object)]) {
        let written = value.get(tag);
        let name = written.map_or(Some(""), |node| node.text().filter(|text| !text.is_empty()));
        let names: Vec<&str> =
            forms.iter().map(|form| form.0).filter(|it| !it.is_empty()).collect();
        match (forms.iter().find(|form| Some(form.0) == name), written) {
            (Some((_, form)), _) => self.object(value, form),
            (None, Some(written)) => self.unknown(&format!("`{tag}`"), written, &names),
            (None, None) => {
                let finding = self.fault(value, &format!("{label} has no `{tag}`"));
                self.findings.push(finding.help(format!("Add one of: {}.", names.join(", "))));
            }
        }
    }

    fn object(&mut self, node: &'a Node, object: &Object) {
        let before = self.findings.len();
        let known = || object.keys().map(|(name, _)| *name);
        for (key, value) in node.entries() {
            let name = key.text().unwrap_or_default();
            match object.keys().find(|(known, _)| *known == name) {
                Some((_, of)) => self.value(&format!("`{name}`"), value, of),
                None if object.is_closed => {
                    let finding = fault(
                        self.file.at(key.inner_span()),
                        &format!("{} may not have `{name}`", object.name),
                        self.loss,
                    );
                    self.findings.push(match misspelling_of(name, known()) {
                        Some(known) => finding.replace(known, None),
                        None => finding.help(format!(
                            "Its keys are: {}.",
                            known().collect::<Vec<_>>().join(", ")
                        )),
                    });
                }
                None => {}
            }
        }
        let absent = object.required.iter().filter(|(key, _)| node.get(key).is_none());
        let absent: Vec<String> = absent.map(|(key, _)| format!("`{key}`")).collect();
        if !absent.is_empty() {
            self.report(node, &format!("{} has no {}", object.name, absent.join(" or ")));
        } else if let Some(flaw) = (object.flaw)(node).filter(|_| self.findings.len() == before) {
            self.report(node, flaw);
        }
    }

    fn misshapen(&mut self, label: &str, value: &Node, of: &Type) {
        let problem = mismatch("", value, &of.shapes()).unwrap_or_default();
        let finding = self.fault(value, &problem.replacen("``", label, 1));
        let (source, text) = (self.file.doc.slice(&value.span), value.text().unwrap_or_default());
        let is_json = !self.file.is_markdown();
        self.findings.push(match (of, Shape::of(value)) {
            (Type::Text, Some(Shape::Number)) => quote(finding, text, true),
            // A person who is given by name alone.
            (Type::Object(Object { required: [("name", _)], .. }), Some(Shape::Text))
                if is_json && !text.is_empty() && !text.contains(['<', '@', '(']) =>
            {
                finding.replace(format!("{{\"name\": {source}}}"), Proof::Syntax)
            }
            _ => finding,
        });
    }

    fn unknown(&mut self, label: &str, value: &Node, choices: &[&str]) {
        let what = format!("{label} must be one of {}", choices.join(", "));
        let near = value.text().and_then(|text| misspelling_of(text, choices.iter().copied()));
        self.findings.push(match near {
            Some(choice) => {
                fault(self.file.at(value.inner_span()), &what, self.loss).replace(choice, None)
            }
            None => self.fault(value, &what),
        });
    }

    fn report(&mut self, node: &Node, what: &str) {
        self.findings.push(self.fault(node, what));
    }

    fn fault(&self, node: &Node, what: &str) -> Finding {
        fault(opening(self.file, node), what, self.loss)
    }
}
