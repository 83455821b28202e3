use std::cell::LazyCell;

use super::references::{
    Repair, covers, generated_parts, is_illustration, is_placeholder, is_template, is_unreal,
    repair, tangles,
};
use super::{Check, Finding, Proof, Rule, Severity, references, rule};
use crate::graph::links::{self, Base, Form, LinkMention};
use crate::graph::{Graph, Library};
use crate::paths;
use crate::wording::{has_any, is_any};
use crate::workspace::{Entry, File, Kind};

pub const RULE: Rule = rule!("broken-link", Severity::Error, Check::File(check));

/// Folders that a skill ships, and that a user's project may have as well.
const BUNDLE_FOLDERS: &[&str] = &["scripts", "assets", "templates", "examples", "resources"];
const REFERENCE_FOLDERS: &[&str] = &["references", "reference"];
/// Words that show a path to be an output or an illustration.
const NOT_SHIPPED: &[&str] = &[
    "create", "creates", "created", "write", "writes", "written", "save", "saves", "saved",
    "generate", "generates", "generated", "output", "outputs", "add", "put", "move", "store", "e",
    "example", "like", "such", "if", "optional", "your", "project", "repo", "repository",
    "upstream",
];

/// A path in a code span is judged only if one of its folders, which `text` ends with, is among these.
fn is_telling(text: &str) -> bool {
    let others = ["skills", "..", "root", "dir", "path", "root}", "dir}", "path}"];
    [BUNDLE_FOLDERS, REFERENCE_FOLDERS, &others].into_iter().flatten().any(|folder| {
        let end = &text.as_bytes()[text.len().saturating_sub(folder.len())..];
        end.eq_ignore_ascii_case(folder.as_bytes())
    })
}

fn check(graph: &Graph, file: &File, findings: &mut Vec<Finding>) {
    if !file.is_checked_markdown() {
        return;
    }
    let marked;
    let found = if needs_every_path(graph, file) {
        graph.links(file)
    } else {
        let headings = LazyCell::new(|| links::unparsed_anchors(&file.doc.text));
        let matters = |link: &LinkMention| match (link.exists, link.form.is_link()) {
            (true, is_link) => {
                is_link
                    && link.anchor.as_ref().is_some_and(|anchor| {
                        !link.span.is_empty()
                            || !headings.contains(&links::loose(file.doc.slice(anchor)))
                    })
            }
            (false, is_link) => is_link || is_ours(graph.library, file, link),
        };
        marked = links::marked(graph.library, file, is_telling, matters);
        &marked
    };
    if found.is_empty() {
        return;
    }
    let generated = generated_parts(file);
    let tangles = LazyCell::new(|| tangles(&file.doc));

    for link in found.iter().filter(|link| !covers(&generated, link.span.start)) {
        let finding = match (link.exists, link.form.is_link()) {
            (true, true) => references::dead_anchor(graph, file, link),
            (true, false) => None,
            (false, true) => dead_link(graph, file, link),
            (false, false) => dead_path(graph, file, link),
        };
        // After a tangle of fences, only a link that can be repaired is surely not part of a sample.
        let is_sample = |finding: &Finding| match finding.fix {
            Some(_) => covers(&tangles, link.span.start),
            None => tangles.first().is_some_and(|tangle| tangle.start < link.span.start),
        };
        findings.extend(finding.filter(|finding| !is_sample(finding)));
    }
}

/// A path in prose or in a code block proves something only by a root variable or a skill's number.
fn needs_every_path(graph: &Graph, file: &File) -> bool {
    graph.is_numbered() || links::has_root_variable(&file.doc.text)
}

fn dead_link(graph: &Graph, file: &File, link: &LinkMention) -> Option<Finding> {
    let library = graph.library;
    let path = link.path(&file.doc.text);
    let aliases = graph.link_index().aliases(library, &file.path);
    let mut from_aliases =
        aliases.iter().filter_map(|alias| paths::join(paths::parent(alias), &path));
    if is_placeholder(&path)
        || is_page_address(library, file, link)
        || from_aliases.any(|target| library.listing.exists(&target))
    {
        return None;
    }
    let repair = repair(graph, file, link);
    let is_proven = repair.as_ref().is_some_and(|repair| repair.names_skill);
    let is_word = !path.contains('/')
        && (links::extension(&path).is_none() && path != "LICENSE" || path.starts_with('.'));
    let is_route = repair.is_none() && is_route(library, file, link, &path);
    let (before, after) = file.doc.around(&link.span);
    let is_form_letter = repair.is_none()
        && [before, after].iter().any(|side| side.contains("${") || side.contains("{{"));
    let may_be_outside = link.target.is_none() && !overshoots(library, link, &path, &repair);
    if !is_proven && (is_form_letter || may_be_outside || is_word || is_route || is_template(file))
    {
        return None;
    }
    // The model reads a skill's paths from its folder, so only a person who clicks is let down.
    let from_skill = library.skill_of(file).and_then(|skill| paths::join(&skill.folder, &path));
    let severity = match from_skill {
        Some(target) if library.listing.get(&target).is_some() => Severity::Info,
        _ if file.is_history && repair.is_none() => Severity::Warning,
        _ => Severity::Error,
    };
    Some(report(library, file, link, severity, repair))
}

/// Whether a link climbs out of the library to nothing, and would be right with fewer `../`.
fn overshoots(library: &Library, link: &LinkMention, path: &str, repair: &Option<Repair>) -> bool {
    let tail = path.trim_start_matches("../");
    repair.as_ref().is_some_and(|repair| repair.safe && repair.target == tail)
        && tail.contains('/')
        && !tail.contains("..")
        && !library.listing.exists(&format!("./{}/{path}", link.folder))
}

/// Whether it reads as a page of a web site and starts with no folder of the library.
fn is_route(library: &Library, file: &File, link: &LinkMention, path: &str) -> bool {
    let first = path.split_once('/').and_then(|(first, _)| paths::join(&link.folder, first));
    let is_page = links::extension(path).is_none() || file.doc.slice(&link.span).starts_with('/');
    is_page && first.map_or(link.base != Base::File, |first| library.listing.get(&first).is_none())
}

/// Whether a site generator would resolve it: `page.html` or `page` for `page.md`.
fn is_page_address(library: &Library, file: &File, link: &LinkMention) -> bool {
    let Some(target) = link.target.as_ref().filter(|_| file.kind == Kind::Document) else {
        return false;
    };
    library.listing.get(&format!("{}.md", target.trim_end_matches(".html"))).is_some()
}

fn dead_path(graph: &Graph, file: &File, link: &LinkMention) -> Option<Finding> {
    let library = graph.library;
    let path = link.path(&file.doc.text);
    let is_rooted = matches!(link.base, Base::Variable(_));
    let is_bundled = link.form == Form::Code && is_bundled(library, file, &path);
    let is_numbered = || {
        (is_inward(&path) || path.ends_with("/SKILL.md"))
            && path.split('/').any(|part| graph.renumbered(part).next().is_some())
    };
    if !(is_ours(library, file, link) || is_numbered())
        || file.is_history
        || file.doc.text[link.span.end..].trim_start_matches(['`', '*']).starts_with("](")
            && !is_numbered()
        || is_placeholder(&path)
        || file.doc.text[link.span.end..].starts_with(['<', '*', '['])
        || link.target.as_ref().is_some_and(|target| library.listing.exists(target))
        || is_unreal(file, &link.span)
        || is_illustration(file, &link.span) && !is_numbered()
    {
        return None;
    }
    let repair = repair(graph, file, link);
    if repair.as_ref().is_some_and(|repair| repair.names_skill) {
        // A hidden folder is where the user installs the skill.
        let is_installed = path.split('/').any(|part| part.starts_with('.') && part.len() > 2);
        return (!is_installed).then(|| report(library, file, link, Severity::Error, repair));
    }
    let (before, after) = file.doc.around(&link.span);
    let is_excused =
        has_any(before, NOT_SHIPPED) || has_any(after, &["skill", "if", "optional", "generated"]);
    let is_borrowed = !is_rooted && is_in_a_named_skill(graph, file, &path);
    // A document's code shows readers how to write plugins of their own.
    let is_lesson = file.kind == Kind::Document && link.in_code_block;
    let is_shipped = (is_rooted && !is_lesson || is_bundled) && links::extension(&path).is_some();
    (is_shipped && !is_excused && !is_borrowed && !is_template(file) && link.target.is_some())
        .then(|| report(library, file, link, Severity::Warning, repair))
}

/// Whether a plain path can only mean something in the library, and not in a user's project.
fn is_ours(library: &Library, file: &File, link: &LinkMention) -> bool {
    let path = link.path(&file.doc.text);
    // A document that shows `../x` speaks from somebody else's folder.
    let is_pointer = is_inward(&path) && (file.skill.is_some() || !path.starts_with('.'));
    matches!(link.base, Base::Variable(_))
        || link.form == Form::Code && (is_pointer || is_bundled(library, file, &path))
}

fn is_inward(path: &str) -> bool {
    path.starts_with("skills/") || path.starts_with("../")
}

/// Whether `path` is written like that of a file in the skill's own folder.
fn is_bundled(library: &Library, file: &File, path: &str) -> bool {
    let Some(skill) = library.skill_of(file) else { return false };
    let Some((first, _)) = path.trim_start_matches("./").split_once('/') else { return false };
    let has_folder = || {
        paths::join(&skill.folder, first)
            .is_some_and(|folder| library.listing.get(&folder) == Some(Entry::Folder))
    };
    match file.kind {
        Kind::Skill => {
            is_any(first, REFERENCE_FOLDERS) || is_any(first, BUNDLE_FOLDERS) && has_folder()
        }
        _ => is_any(first, REFERENCE_FOLDERS) && has_folder(),
    }
}

/// Whether the file names another skill that has `path`: "see `references/x.md` of other-skill".
fn is_in_a_named_skill(graph: &Graph, file: &File, path: &str) -> bool {
    let library = graph.library;
    let holders = graph.link_index().named(library, paths::name(path)).iter();
    let mut holders = holders
        .filter(|found| found.ends_with(path))
        .filter_map(|found| library.skill_holding(found));
    holders.any(|skill| file.doc.text.contains(&skill.id))
}

fn report(
    library: &Library,
    file: &File,
    link: &LinkMention,
    severity: Severity,
    repair: Option<Repair>,
) -> Finding {
    let written = file.doc.slice(&link.span);
    let at = file.at(link.span.clone());
    let Some(Repair { target, safe, .. }) = repair else {
        let finding = Finding::new(severity, at, format!("`{written}` does not exist"));
        let wanted = link.target.as_deref().unwrap_or(written);
        return finding.help(format!("Add `{wanted}`, or correct or remove the reference."));
    };
    let mut finding =
        Finding::new(severity, at, format!("`{written}` does not exist, but `{target}` does"));
    if let Some(found) = library.file_at(&target).filter(|found| found.unreadable.is_none()) {
        let skill = library.skill_of(found).filter(|skill| skill.file == found.id);
        let at = skill.map_or_else(|| found.at(found.doc.line(1)), |skill| skill.at.clone());
        finding = finding.evidence(at, "the file that fits best");
    }
    let mut finding = finding.replace(
        references::respell(library, file, link, &target),
        if link.form.is_link() { Proof::Route } else { Proof::Spelling }.when(safe),
    );
    references::relabel(file, link, &mut finding);
    finding
}
