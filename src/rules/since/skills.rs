//! The name of a skill that was renamed or removed.

use rayon::prelude::*;
use rustc_hash::{FxHashMap, FxHashSet};

use crate::graph::skills::{Form, Names, Occurrence};
use crate::graph::{Graph, Library, Skill};
use crate::history::History;
use crate::paths;
use crate::rules::references::is_unreal;
use crate::rules::{Finding, Proof};
use crate::workspace::{File, Kind};

/// Each name that is gone, with the old skill and what that is now.
type Gone<'a> = FxHashMap<&'a str, (&'a Skill, Option<&'a Skill>)>;

pub(super) fn check(graph: &Graph, history: &History, findings: &mut Vec<Finding>) {
    let library = graph.library;
    let gone = gone(library, history);
    let names = Names::new(gone.keys());
    let files =
        library.files.par_iter().filter(|file| !gone.is_empty() && file.is_current_markdown());
    findings.par_extend(files.flat_map_iter(|file| {
        let found = names.in_file(library, file).into_iter();
        found.filter_map(|found| judge(history, &gone, file, &found)).collect::<Vec<_>>()
    }));
}

fn gone<'a>(library: &'a Library, history: &'a History) -> Gone<'a> {
    // A skill may live on as a command, an agent or a plugin of the same name.
    let others =
        library.files.iter().filter(|file| matches!(file.kind, Kind::Command | Kind::Agent));
    let mut taken: FxHashSet<&str> =
        others.filter_map(|file| Some(paths::name(&file.path).rsplit_once('.')?.0)).collect();
    taken.extend(library.plugins.iter().map(|plugin| plugin.name.as_str()));
    let mut gone = Gone::default();
    for skill in &history.old.skills {
        let heir = history.heir(skill, library);
        let is_merely_unread =
            heir.is_none() && library.listing.exists(&history.old.file(skill.file).path);
        for name in std::iter::once(&skill.id).chain(&skill.name).filter(|_| !is_merely_unread) {
            let is_its_alone = history.old.skills_named(name).count() == 1;
            if is_its_alone
                && library.skills_named(name).next().is_none()
                && !taken.contains(name.as_str())
            {
                gone.insert(name, (skill, heir));
            }
        }
    }
    gone
}

fn judge(history: &History, gone: &Gone, file: &File, found: &Occurrence) -> Option<Finding> {
    let name = file.doc.slice(&found.span);
    let &(old, heir) = gone.get(name)?;
    // Unmarked, "code-review" may be plain English. A path is broken-link's to judge.
    let is_marked = found.form != Form::Bare
        || old.number.is_some()
        || file.doc.around(&found.span).1.starts_with(" skill");
    let is_own_name = file.doc.field("name").is_some_and(|own| own.inner_span() == found.span);
    if !found.certain || found.form == Form::Path || is_own_name || is_unreal(file, &found.span) {
        return None;
    }
    let at = file.at(found.span.clone());
    let evidence = format!("at commit {} it was the skill in {}", history.commit(0)?, old.folder);
    let Some(heir) = heir else {
        let finding = Finding::warning(at.clone(), format!("the skill `{name}` was removed"))
            .evidence(at, evidence);
        return is_marked
            .then(|| finding.help("Name the skill that took its place, or remove the reference."));
    };
    let message = format!("the skill `{name}` is now called `{}`", heir.id);
    let finding = if is_marked {
        Finding::error(at.clone(), message)
    } else {
        Finding::warning(at.clone(), message)
    };
    Some(
        finding
            .evidence(at, evidence)
            .evidence(heir.at.clone(), "the skill today")
            .replace(&heir.id, Proof::History.when(is_marked)),
    )
}
