//! Code actions: each fix, all the safe ones of a file, and a comment that ignores a finding.

use serde_json::{Map, Value, json};

use super::diagnostics::diagnostic;
use super::positions;
use super::project::View;
use crate::check::{self, Selection};
use crate::error::Result;
use crate::graph::Library;
use crate::rules::Finding;
use crate::syntax::Span;
use crate::workspace::{File, Location};

pub(super) const FIX_ALL: &str = "source.fixAll.caf-lint";
const MOST: usize = 20;

pub(super) fn at(view: View, findings: &[Finding], file: &File, params: &Value) -> Result<Value> {
    let offset = |end: &str| positions::offset(&file.doc, &params["range"][end]).unwrap_or(0);
    let only = params["context"]["only"].as_array();
    let is_wanted = |kind: &str| {
        only.is_none_or(|only| only.iter().filter_map(Value::as_str).any(|it| kind.starts_with(it)))
    };
    let own = || findings.iter().filter(|finding| finding.at.file == file.id);
    let here =
        own().filter(|it| it.at.span.start <= offset("end") && offset("start") <= it.at.span.end);
    let mut actions = Vec::new();
    for finding in here.take(MOST).filter(|_| is_wanted("quickfix")) {
        let action = |title: String, edits: &[(Location, String)], is_preferred: bool| {
            json!({
                "title": title,
                "kind": "quickfix",
                "diagnostics": [diagnostic(view, finding)],
                "isPreferred": is_preferred,
                "edit": edit(view, edits),
            })
        };
        actions.extend(finding.fix.iter().map(|fix| {
            let mark = if fix.safe { "Fix" } else { "Unsafe fix" };
            action(format!("{mark}: {}", fix.description), &fix.edits, fix.safe)
        }));
        actions.extend(
            check::ignoring(file, finding)
                .map(|comment| action(format!("Ignore {} here", finding.rule), &[comment], false)),
        );
    }
    if is_wanted(FIX_ALL) && own().any(|it| it.fix.as_ref().is_some_and(|fix| fix.safe)) {
        let edit = edit(view, &fixed(view.library, file)?);
        actions.push(
            json!({"title": "Make all safe fixes in this file", "kind": FIX_ALL, "edit": edit}),
        );
    }
    Ok(actions.into())
}

/// What `--fix` makes of `file`, as one edit between the parts that stay.
fn fixed(library: &Library, file: &File) -> Result<Vec<(Location, String)>> {
    let selection = Selection::configured(library)?.within(library, vec![file.path.clone()]);
    let copy = library.after(&crate::change::ChangeSet::new(&library.root))?;
    let after = check::fix(copy, &selection, false)?.library;
    let (old, new) = (&file.doc.text, &after.file(file.id).doc.text);
    let lines = |text| str::split_inclusive(text, '\n');
    let same = |(a, b): (&str, &str)| (a == b).then_some(a.len());
    let start: usize = lines(old).zip(lines(new)).map_while(same).sum();
    let end: usize =
        lines(&old[start..]).rev().zip(lines(&new[start..]).rev()).map_while(same).sum();
    let span: Span = start..old.len() - end;
    Ok(vec![(file.at(span), new[start..new.len() - end].to_owned())])
}

fn edit(view: View, edits: &[(Location, String)]) -> Value {
    let mut changes = Map::new();
    for (at, text) in edits {
        let file = view.library.file(at.file);
        if let Value::Array(own) = changes.entry(view.uri(&file.path)).or_insert(json!([])) {
            own.push(json!({"range": positions::range(&file.doc, &at.span), "newText": text}));
        }
    }
    json!({"changes": changes})
}
