//! Shows or applies a migration, and tells what is left for a person.

use serde_json::{Map, Value, json};

use crate::cli::shared::{self, Format, Outcome};
use crate::error::Result;
use crate::paths;
use crate::refactor::{Listed, Migration};
use crate::wording::{count, list};
use crate::workspace::outer_root;

/// A longer list of places that are left alone gives only their lines.
const MOST_IN_FULL: usize = 60;

/// `more` is what the command has to add, as lines and as fields.
pub fn finish(
    migration: &Migration,
    diff: bool,
    format: Format,
    more: (Vec<String>, Map<String, Value>),
) -> Result<Outcome> {
    let changes = &migration.changes;
    if let Some(outer) = outer_root(&changes.root).map(paths::display) {
        shared::note(format_args!(
            "Only this plugin is read. To have the files around it follow, run the command in {outer} instead."
        ));
    }
    let print = |is_applied: bool| {
        if format == Format::Json {
            let mut report = json(migration, is_applied);
            report.extend(more.1.clone());
            report.extend(diff.then(|| ("diff".into(), changes.diff().into())));
            return shared::print_json(&report);
        }
        let mut lines = for_review(migration, is_applied);
        lines.extend(more.0.iter().cloned());
        if is_applied {
            lines.push(summary(migration));
            return shared::print(lines.join("\n") + "\n");
        }
        shared::print_exact(&changes.diff())?;
        lines.iter().for_each(shared::note);
        Ok(())
    };
    if diff {
        return print(false).map(|()| Outcome::met(changes.is_empty()));
    }
    changes.apply()?;
    // Exit code 2 would say that nothing changed, and a second run would do it all again.
    if let Err(error) = print(true) {
        shared::note(format_args!("{} But caf-lint {error}.", summary(migration)));
    }
    Ok(Outcome::Done)
}

/// Paths and positions are those before the change, from the library's root.
pub(super) fn json(migration: &Migration, is_applied: bool) -> Map<String, Value> {
    let changes = &migration.changes;
    let edits = migration.drafts.iter().flat_map(|draft| {
        draft.made().map(move |edit| {
            let (line, column) = draft.doc.position(edit.span.start);
            json!({"path": draft.path, "line": line, "column": column, "was": draft.doc.slice(&edit.span), "becomes": edit.text})
        })
    });
    let listed = migration.listed.iter().map(|it| {
        let (line, column) = it.position.unzip();
        json!({
            "path": it.path, "line": line, "column": column, "was": it.was, "becomes": it.becomes,
            "reason": it.reason, "message": it.reason.text(), "excerpt": it.excerpt, "rewritten": it.is_made,
        })
    });
    let fields = [
        ("version", json!(1)),
        ("applied", json!(is_applied)),
        ("moves", changes.moves.iter().map(|(from, to)| json!({"from": from, "to": to})).collect()),
        ("removed", changes.files.keys().filter(|path| changes.removes(path)).cloned().collect()),
        ("edits", edits.collect()),
        ("listed", listed.collect()),
    ];
    fields.into_iter().map(|(key, value)| (key.to_owned(), value)).collect()
}

fn summary(migration: &Migration) -> String {
    let changes = &migration.changes;
    let removed = changes.files.keys().filter(|path| changes.removes(path)).count();
    let (moved, edited) =
        (count(changes.moves.len(), "path"), count(changes.files.len() - removed, "file"));
    match (changes.moves.len(), removed) {
        _ if changes.is_empty() => "Nothing to change.".into(),
        (0, 0) => format!("Edited {edited}."),
        (0, _) => format!("Removed {} and edited {edited}.", count(removed, "file")),
        (_, 0) => format!("Moved {moved} and edited {edited}."),
        _ => format!("Moved {moved}, removed {} and edited {edited}.", count(removed, "file")),
    }
}

/// The places for a person to read, where they are now.
fn for_review(migration: &Migration, is_applied: bool) -> Vec<String> {
    let changes = &migration.changes;
    let path = |it: &Listed| {
        let path = if is_applied { changes.destination(&it.path) } else { it.path.clone() };
        paths::display(&changes.root.join(path))
    };
    let line =
        |it: &Listed| if is_applied { it.line_after } else { it.position.map(|(line, _)| line) };
    let mut all: Vec<&Listed> = migration.listed.iter().collect();
    all.sort_by_key(|it| (it.reason, it.is_made));
    let mut lines = Vec::new();
    for group in all.chunk_by(|a, b| (a.reason, a.is_made) == (b.reason, b.is_made)) {
        let (reason, places) = (group[0].reason, count(group.len(), "place"));
        lines.push(match group[0].is_made {
            true => format!("{}. Rewritten without proof, {places}:", reason.text()),
            false if reason.is_doubt() => format!(
                "{}. Left for you, {places} (see --unsafe-fixes and --plan):",
                reason.text()
            ),
            false => format!("{}, {places}:", reason.text()),
        });
        if group.len() > MOST_IN_FULL
            && !reason.is_doubt()
            && !reason.is_task()
            && line(group[0]).is_some()
        {
            for in_file in group.chunk_by(|a, b| a.path == b.path) {
                let mut numbers: Vec<usize> = in_file.iter().filter_map(|it| line(it)).collect();
                numbers.dedup();
                lines.push(format!("  {}:{}", path(in_file[0]), list(numbers)));
            }
            continue;
        }
        lines.extend(group.iter().map(|it| match line(it) {
            Some(line) => format!("  {}:{line}: {}", path(it), it.summary()),
            None => format!("  {}", path(it)),
        }));
    }
    lines.dedup();
    lines
}
