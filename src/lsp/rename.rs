//! A rename as the change that `migrate --rename` makes.

use serde_json::{Value, json};

use super::positions;
use super::project::View;
use crate::error::{Error, Result};
use crate::graph::{Graph, Noun, Symbol};
use crate::paths;
use crate::refactor::{self, Edit, Reason, Request};
use crate::syntax::Span;
use crate::workspace::File;

pub(super) fn prepare(view: View, file: &File, offset: usize) -> Result<Value> {
    Ok(positions::range(&file.doc, &named(view, file, offset)?.0))
}

/// `abilities` is what the editor says of workspace edits.
pub(super) fn to(
    view: View,
    file: &File,
    offset: usize,
    new: &str,
    abilities: &Value,
) -> Result<Value> {
    let (library, (_, symbol)) = (view.library, named(view, file, offset)?);
    let path = &library.file(symbol.sites[0]).path;
    let old = match symbol.kind {
        Noun::Skill if !paths::parent(path).is_empty() => paths::parent(path).to_owned(),
        Noun::Agent | Noun::Command => path.clone(),
        kind => format!("{}:{}", kind.word(), symbol.name),
    };
    let request = Request { renames: vec![(old.clone(), new.to_owned())], ..Request::default() };
    let migration = refactor::plan(library, &request)?;
    let can_move =
        abilities["resourceOperations"].as_array().is_some_and(|it| it.contains(&json!("rename")));
    let refuse = |why: &str| {
        Err(Error::new(why).help(format!("Run `caf-lint migrate --rename {old}={new}`.")))
    };
    if !can_move && !migration.changes.moves.is_empty() {
        return refuse("this editor cannot rename files for a server");
    }
    if migration.changes.repoints() {
        return refuse("a symbolic link has to follow, and an editor cannot change one");
    }
    let can_ask = abilities["changeAnnotationSupport"].is_object();
    let is_offered =
        |edit: &&Edit| edit.is_made || can_ask && edit.reason.is_some_and(Reason::is_doubt);
    let mut changes = Vec::new();
    for draft in &migration.drafts {
        let mut reached = 0;
        let made: Vec<&Span> = draft.made().map(|edit| &edit.span).collect();
        let edits: Vec<Value> = (draft.edits.iter().filter(is_offered))
            .filter_map(|edit| {
                let next = made.get(made.partition_point(|span| span.end <= edit.span.start));
                let is_free =
                    edit.span.start >= reached && next.is_none_or(|it| it.start >= edit.span.end);
                let text = edit.text.as_ref().filter(|_| edit.is_made || is_free)?;
                let mut told =
                    json!({"range": positions::range(&draft.doc, &edit.span), "newText": text});
                if !edit.is_made {
                    told["annotationId"] = json!("doubtful");
                }
                reached = edit.span.end;
                Some(told)
            })
            .collect();
        if !edits.is_empty() {
            let version = view.buffer(&draft.path).map(|buffer| &buffer.version);
            changes.push(json!({"textDocument": {"uri": view.uri(&draft.path), "version": version}, "edits": edits}));
        }
    }
    // A file that is renamed inside a folder that moves goes first, while the folder is still there.
    for (from, to) in migration.changes.moves.iter().rev() {
        let is_carried = migration.changes.destination(paths::parent(from)) == paths::parent(to);
        let beside = paths::join(paths::parent(from), paths::name(to)).filter(|_| is_carried);
        changes.push(json!({"kind": "rename", "oldUri": view.uri(from), "newUri": view.uri(beside.as_ref().unwrap_or(to))}));
    }
    let mut edit = json!({"documentChanges": changes});
    if can_ask {
        let doubtful = json!({"label": "May not be this name", "needsConfirmation": true});
        edit["changeAnnotations"] = json!({"doubtful": doubtful});
    }
    Ok(edit)
}

fn named<'a>(view: View<'a>, file: &File, offset: usize) -> Result<(Span, &'a Symbol)> {
    let graph = Graph::new(view.library);
    let name =
        graph.names(file).iter().find(|name| (name.span.start..=name.span.end).contains(&offset));
    let name =
        name.ok_or_else(|| Error::new("no skill, agent, command or plugin is named here"))?;
    Ok((name.span.clone(), view.library.symbol(name.to)))
}
