//! Findings as diagnostics, and which files the editor must be told about.

use std::collections::BTreeMap;

use lsp_server::Notification;
use serde_json::{Value, json};

use super::project::View;
use super::{positions, transport};
use crate::check::Selection;
use crate::rules::{Finding, Severity};

/// More in one file help nobody, and editors slow down.
const MOST: usize = 1000;

/// The diagnostics of one library by path, as the editor has them or as they were when it loaded.
#[derive(Default)]
pub(super) struct Published(Option<BTreeMap<String, Vec<Value>>>);

impl Published {
    /// Tells of every file whose diagnostics changed, and of `edited` anyway. What was already wrong
    /// in a file that nobody opened stays untold, since an agent is shown only a few diagnostics.
    pub fn all(&mut self, view: View, findings: &[Finding], edited: Option<&str>) {
        let mut now: BTreeMap<String, Vec<Value>> = BTreeMap::new();
        for in_file in findings.chunk_by(|a, b| a.at.file == b.at.file) {
            let all = in_file.iter().take(MOST).map(|finding| diagnostic(view, finding));
            now.insert(view.library.file(in_file[0].at.file).path.clone(), all.collect());
        }
        let before = self.0.as_ref().unwrap_or(&now);
        let gone = before.keys().filter(|path| !now.contains_key(*path));
        let changed = now.keys().chain(gone).filter(|path| before.get(*path) != now.get(*path));
        for path in changed.map(String::as_str).filter(|path| Some(*path) != edited).chain(edited) {
            publish(view, path, now.get(path).map_or(&[], Vec::as_slice));
        }
        self.0 = Some(now);
    }

    /// Replaces in one file the diagnostics of the rules that `selection` ran.
    pub fn some(&mut self, view: View, path: &str, findings: &[Finding], selection: &Selection) {
        let known = self.0.get_or_insert_default().entry(path.to_owned()).or_default();
        known.retain(|it| it["code"].as_str().is_some_and(|rule| !selection.is_enabled(rule)));
        known.extend(findings.iter().take(MOST).map(|finding| diagnostic(view, finding)));
        publish(view, path, known);
    }
}

/// The message carries the evidence too, since some clients drop related information.
pub(super) fn diagnostic(view: View, finding: &Finding) -> Value {
    let mut message = finding.message.clone();
    for (at, fact) in &finding.evidence {
        let file = view.library.file(at.file);
        message += &format!("\nsee {}:{}: {fact}", file.path, file.doc.line_number(at.span.start));
    }
    message.extend(finding.help.iter().map(|help| format!("\nhelp: {help}")));
    message.extend(finding.fix.iter().map(|fix| format!("\nfix: {}", fix.description)));
    let related = finding.evidence.iter();
    let related = related.map(|(at, fact)| json!({"location": view.location(at), "message": fact}));
    json!({
        "range": positions::range(&view.library.file(finding.at.file).doc, &finding.at.span),
        "severity": match finding.severity {
            Severity::Error => 1,
            Severity::Warning => 2,
            Severity::Info => 3,
        },
        "code": finding.rule,
        "source": "caf-lint",
        "message": message,
        "relatedInformation": related.collect::<Vec<_>>(),
    })
}

fn publish(view: View, path: &str, diagnostics: &[Value]) {
    let mut params = json!({"uri": view.uri(path), "diagnostics": diagnostics});
    if let Some(buffer) = view.buffer(path).filter(|buffer| buffer.version.is_i64()) {
        params["version"] = buffer.version.clone();
    }
    transport::send(Notification::new("textDocument/publishDiagnostics".into(), params));
}
