//! How surely a path that is no link, and leads nowhere, was meant to lead into the library. Most
//! such paths are in the user's project, so its shape and its sentence must both say otherwise.

use super::dead::Context;
use super::repair::is_as_installed;
use super::{Base, Form, LinkMention, Repair, extension, repair};
use crate::english::paths::{self as english, Usage};
use crate::english::{Page, Scope, Stance, is_sample_folder};
use crate::graph::{Certainty, Graph};
use crate::paths;
use crate::summary::commands;
use crate::syntax::Span;
use crate::wording::is_any;
use crate::workspace::{Entry, File, Kind};

/// Folders that only a skill has.
const REFERENCE_FOLDERS: &[&str] = &["references", "reference"];
/// Folders that a skill ships, and that a user's project may have as well.
const BUNDLE_FOLDERS: &[&str] = &["scripts", "assets", "templates", "examples", "resources"];
/// Folders that are the project's more often than not, even if the skill has one too.
const PROJECT_FOLDERS: &[&str] = &[
    "src", "lib", "app", "docs", "test", "tests", "config", "data", "output", "bin", "agents",
    "commands", "hooks",
];

/// Of more paths with one ending, only those that have to do with the file are looked at.
const FEW_NAMESAKES: usize = 16;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Shape {
    /// After a variable that stands for the skill or the plugin.
    Rooted,
    /// Into a folder that only a skill would have.
    Own,
    /// Into a folder that the skill has, and a project may have too.
    Shared,
    /// Into a folder such as `scripts/`, which the skill lacks.
    Unshipped,
    /// From `skills/` or `../`, or through a skill's folder.
    Inward,
    /// Into a folder that is there, and that only this library would have.
    Deep,
    /// A page's name alone.
    Sibling,
}

impl Shape {
    pub fn is_bundled(self) -> bool {
        !matches!(self, Self::Inward | Self::Deep | Self::Sibling)
    }
}

/// A quick test, on the text alone, that lets through all that has a [`Shape`].
pub(super) fn may_be_ours(written: &str, form: Form) -> bool {
    let path = written.split('#').next().unwrap_or_default();
    let is_telling = |part: &str| is_any(part, REFERENCE_FOLDERS) || is_any(part, BUNDLE_FOLDERS);
    !path.starts_with(['/', '~'])
        && (path.starts_with(['$', '{'])
            || path.starts_with("skills/")
            || path.ends_with(".md")
            || form == Form::Code && (extension(path).is_some() || path.starts_with("../"))
            || extension(path).is_some() && path.split('/').any(is_telling))
}

pub(super) fn shape(graph: &Graph, file: &File, link: &LinkMention) -> Option<Shape> {
    let library = graph.library;
    let path = file.doc.slice(&link.span).trim_start_matches("./");
    let skill = library.skill_of(file);
    let Some((first, rest)) = path.split_once('/') else {
        return (file.kind == Kind::Bundled && path.contains('-')).then_some(Shape::Sibling);
    };
    let has_folder =
        skill.and_then(|skill| paths::join(&skill.folder, first)).is_some_and(|folder| {
            !first.starts_with('.') && library.listing.get(&folder) == Some(Entry::Folder)
        });
    let second = rest.split('/').next().unwrap_or_default();
    Some(match first {
        _ if matches!(link.base, Base::Variable(_)) => Shape::Rooted,
        // A document that shows `../x` speaks from somebody else's folder.
        ".." if file.kind == Kind::Document => return None,
        "skills" | ".." => Shape::Inward,
        _ if is_any(first, REFERENCE_FOLDERS)
            && (has_folder || !matches!(file.kind, Kind::Bundled | Kind::Document)) =>
        {
            Shape::Own
        }
        _ if has_folder && (is_any(first, BUNDLE_FOLDERS) || is_any(first, PROJECT_FOLDERS)) => {
            Shape::Shared
        }
        _ if has_folder => Shape::Own,
        _ if is_any(first, BUNDLE_FOLDERS) && file.kind == Kind::Skill => Shape::Unshipped,
        _ if !first.starts_with('.') && (second == "SKILL.md" || second == "references") => {
            Shape::Inward
        }
        _ if link.form == Form::Code && is_deep(graph, file, path) => Shape::Deep,
        _ => return None,
    })
}

fn is_deep(graph: &Graph, file: &File, path: &str) -> bool {
    let (library, folder) = (graph.library, paths::parent(path));
    let is_there = library.listing.get(folder) == Some(Entry::Folder);
    let in_plugin = || library.plugin_of(path).is_some_and(|plugin| !plugin.folder.is_empty());
    is_there
        && !path.starts_with('.')
        // A skill's `sales/plan.md` is its output, even if a plugin is called `sales`.
        && (file.kind == Kind::Document || folder.contains('/'))
        && (in_plugin()
            || library.skill_holding(path).is_some()
            || file.kind == Kind::Document && folder.contains('/') && path.ends_with(".md"))
}

pub(super) fn judge(
    context: &Context,
    link: &LinkMention,
    usage: Usage,
) -> Option<(Certainty, Option<Repair>)> {
    let Context { graph, file, .. } = *context;
    let (library, doc) = (graph.library, &file.doc);
    let shape = shape(graph, file, link)?;
    let path = link.path(&doc.text);
    let path = path.trim_start_matches("./");
    if english::is_placeholder(path)
        || doc.text[link.span.end..].starts_with(['<', '[', '('])
        || doc.text[link.span.end..].starts_with('*') && !doc.text[..link.span.start].ends_with('*')
        || link.target.as_ref().is_none_or(|target| library.listing.exists(target))
        || context.resolves_from_alias(path)
        || is_right_from_elsewhere(context, shape, path)
    {
        return None;
    }
    let mut repair = repair(graph, file, link);
    let is_moved = repair.as_ref().is_some_and(|repair| repair.names_skill);
    let is_renumbered = is_moved
        && path.split('/').any(|part| {
            library.skills_named(part).next().is_none() && graph.renumbered(part).next().is_some()
        });
    let is_habit = is_path_to_skill(context, link, path);
    if !is_moved && !is_habit && extension(path).is_none() || !is_renumbered && is_label(file, link)
    {
        return None;
    }
    let is_run = commands::is_run(doc, &link.span) && !commands::follows_cd(doc, &link.span);
    // A command starts from wherever it is run.
    repair.iter_mut().for_each(|repair| repair.is_proven &= is_renumbered || !is_run);
    let is_shipped = context.shipped.contains(paths::name(path));
    let is_pointer = is_shipped || matches!(usage, Usage::Read | Usage::Listed);
    let is_sent_to = english::sends_to(doc.sentence_at(link.span.start).before(&link.span));
    // Backticks round a whole phrase quote it.
    let is_alone = |code: &Span| !doc.slice(code).contains(' ') || is_run;
    let is_in_prose = match doc.markdown().code_span_at(link.span.start) {
        Some(code) => is_alone(code),
        None => is_sent_to || !link.in_code_block && is_pointer,
    };
    let is_page = extension(path) == Some("md");
    let is_claimed = match shape {
        _ if is_renumbered || is_habit => true,
        Shape::Rooted => {
            // A plugin may keep its state beside its files.
            let is_state = !is_page && !commands::is_script(path) && usage != Usage::Read;
            !is_state
                && (!link.in_code_block || file.kind != Kind::Document && !is_in_data(file, link))
        }
        Shape::Own if path.starts_with("ref") => is_in_prose || is_run,
        Shape::Own => {
            is_run || is_in_prose && (is_sent_to || is_pointer && file.kind == Kind::Skill)
        }
        Shape::Shared => {
            let is_project = is_any(path.split('/').next().unwrap_or_default(), PROJECT_FOLDERS);
            let is_told = is_shipped
                || !is_project && file.kind == Kind::Skill && (is_in_prose && is_pointer || is_run);
            is_told
                || is_in_prose
                    && repair.as_ref().is_some_and(|it| it.stays_in(library.skill_of(file)))
                    && !is_project
        }
        Shape::Unshipped => is_sent_to || is_shipped && (is_in_prose || is_run),
        Shape::Deep => is_in_prose && (is_page || commands::is_script(path)),
        Shape::Inward if is_moved => (is_in_prose || is_run) && !is_as_installed(library, path),
        Shape::Inward => {
            (is_in_prose && (is_page || is_pointer) || is_run)
                && is_aimed_inside(graph, link, path, is_sent_to || usage == Usage::Read)
        }
        Shape::Sibling => is_sent_to && is_lost_sibling(graph, file, path),
    };
    if !is_claimed && shape == Shape::Sibling {
        return None;
    }
    let is_asserted = || {
        graph.reading(file, &link.span).is_none_or(|reading| {
            let is_setting =
                matches!(reading.scope, Scope::LeadIn | Scope::Heading) && !context.is_lesson();
            reading.stance == Stance::Example
                && (is_renumbered || is_setting && (is_run || usage == Usage::Read))
        })
    };
    let is_taught =
        context.is_lesson() && (link.in_code_block || !is_pointer || context.is_mostly_dead);
    let is_disowned = usage == Usage::Quoted
        || context.disowned.contains(paths::name(path))
            && (!is_moved || matches!(usage, Usage::Made | Usage::Theirs));
    let is_sure = is_claimed
        && !commands::is_built(path)
        && matches!(context.page, Page::Current | Page::Generated)
        && !context.may_have_spilled(link, repair.as_ref())
        && (is_renumbered || !is_taught && !is_disowned)
        && is_asserted();
    let certainty = match is_sure {
        true if is_moved => Certainty::Certain,
        true => Certainty::Likely,
        false => Certainty::Possible,
    };
    Some((certainty, repair))
}

/// Whether the path leads to something from a folder that the reader can be expected to know.
fn is_right_from_elsewhere(context: &Context, shape: Shape, path: &str) -> bool {
    let Context { graph, file, .. } = *context;
    let library = graph.library;
    let path = path.trim_end_matches('/');
    // A plain path does not say where it starts, and a page may speak for a folder above it.
    let skill = library.skill_of(file).filter(|_| path.starts_with("../"));
    let mut above = paths::ancestors(&file.path)
        .take_while(|folder| skill.is_some_and(|it| paths::below(folder, &it.folder).is_some()));
    if above.any(|folder| paths::join(folder, path).is_some_and(|it| library.listing.exists(&it))) {
        return true;
    }
    let is_right = |found: &str| match shape {
        Shape::Inward | Shape::Deep | Shape::Sibling => true,
        // The variable has no one meaning outside a plugin, or on a page about several.
        Shape::Rooted => file.kind == Kind::Document || library.plugin_of(&file.path).is_none(),
        _ => {
            let base = found[..found.len() - path.len()].trim_end_matches('/');
            let is_named =
                library.skill_holding(found).is_some_and(|skill| file.doc.text.contains(&skill.id));
            // An agent or a command reads the paths of the skills that come with it.
            let is_lent = file.skill.is_none()
                && library.plugin_of(found).map(|it| &it.folder)
                    == library.plugin_of(&file.path).map(|it| &it.folder);
            // It is true of the project that the skill's templates are copied to.
            let is_copied = library
                .skill_of(file)
                .and_then(|skill| paths::below(base, &skill.folder))
                .is_some_and(|inside| inside.split('/').any(is_sample_folder));
            is_named || is_lent || is_copied || paths::below(&file.path, base).is_some()
        }
    };
    let ending_in = |folder| graph.link_index().ending_in(library, folder, path);
    if ending_in("").nth(FEW_NAMESAKES).is_none() {
        return ending_in("").any(is_right);
    }
    let own = match library.skill_of(file) {
        Some(skill) => &skill.folder,
        None => library.plugin_of(&file.path).map_or("", |plugin| &plugin.folder),
    };
    let named = || context.named_skills().iter().map(|skill| skill.folder.as_str());
    ending_in("").take(1).any(is_right)
        || paths::ancestors(&file.path).any(|folder| {
            paths::join(folder, path)
                .is_some_and(|it| library.listing.get(&it).is_some() && is_right(&it))
        })
        || ending_in(own).any(is_right)
        || named().flat_map(ending_in).any(is_right)
}

/// Whether a path to a page that is nowhere runs through folders that are the library's.
fn is_aimed_inside(graph: &Graph, link: &LinkMention, path: &str, is_read: bool) -> bool {
    let library = graph.library;
    let mut folders = paths::parent(path).split('/');
    let is_through_skill = folders.any(|folder| library.skills_named(folder).next().is_some());
    let in_skill = path.split_once('/').map_or("", |(_, rest)| rest);
    let has_folder = link
        .target
        .as_deref()
        .is_some_and(|target| library.listing.get(paths::parent(target)).is_some());
    match path.split('/').next() {
        _ if is_through_skill => true,
        Some("..") => {
            has_folder && is_read || path.ends_with("/SKILL.md") || path.contains("/references/")
        }
        Some("skills") => is_read,
        _ => {
            in_skill != "SKILL.md"
                && graph.link_index().ending_in(library, "", in_skill).take(2).count() == 1
        }
    }
}

/// Whether it is a bare path such as `skills/group/name`, on a page that names live skills so.
fn is_path_to_skill(context: &Context, link: &LinkMention, path: &str) -> bool {
    let Context { graph, file, .. } = *context;
    let is_bare = |path: &str| {
        path.starts_with("skills/") && extension(path).is_none() && paths::name(path).contains('-')
    };
    let others = graph.claims(file).iter().take(200).map(|other| file.doc.slice(&other.span));
    let is_live = |path: &&str| graph.library.skills_named(paths::name(path)).next().is_some();
    is_bare(path)
        && !link.in_code_block
        && !is_as_installed(graph.library, path)
        && others.filter(|path| is_bare(path)).filter(is_live).count() >= 2
}

/// Whether a page is named as the pages beside this one are, and no file of the library is.
fn is_lost_sibling(graph: &Graph, file: &File, name: &str) -> bool {
    name.bytes().all(|byte| !byte.is_ascii_uppercase())
        && paths::ancestors(&file.path)
            .next()
            .is_some_and(|folder| is_any(paths::name(folder), REFERENCE_FOLDERS))
        && graph.link_index().named(graph.library, name).is_empty()
}

/// Whether it is the text of a link, whose destination is what counts.
fn is_label(file: &File, link: &LinkMention) -> bool {
    file.doc.markdown().link_around(&link.span).is_some()
}

/// Whether it stands in a block of configuration or of a program, which is a sample to copy.
pub(super) fn is_in_data(file: &File, link: &LinkMention) -> bool {
    let block = file.doc.markdown().code_block_at(link.span.start);
    block.is_some_and(|block| {
        ["json", "y", "toml"].iter().any(|info| block.info.starts_with(info))
            || file.doc.slice(&block.content).trim_start().starts_with('{')
    })
}
