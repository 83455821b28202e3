//! How surely a link that leads nowhere is a fault. A reader can click it, so it is one unless it is
//! written for another place: a web site, a sample, or a page that the skill produces.

use rustc_hash::FxHashSet;

use super::dead::Context;
use super::{Base, Form, LinkMention, Repair, extension, repair};
use crate::english::paths::{self as english, Usage};
use crate::english::{Page, Scope, Stance};
use crate::graph::{Certainty, Library};
use crate::paths;
use crate::workspace::{File, Kind};

const SITE_SETUPS: &[&str] = &[
    "mkdocs.yml", "mkdocs.yaml", "_config.yml", ".vitepress", ".vuepress", "docusaurus.config.js",
    "docusaurus.config.ts", "astro.config.mjs", "docs.json", "mint.json", "hugo.toml",
    "_sidebar.md",
];
/// How many of a plugin's files are searched for the names of what it produces.
const MOST_NEIGHBOURS: usize = 200;

pub(super) fn judge(
    context: &Context,
    link: &LinkMention,
    usage: Usage,
) -> Option<(Certainty, Option<Repair>)> {
    let Context { graph, file, .. } = *context;
    let library = graph.library;
    let path = link.path(&file.doc.text);
    if english::is_placeholder(&path)
        || is_site_address(library, file, link, &path)
        || context.resolves_from_alias(&path)
    {
        return None;
    }
    let mut repair = repair(graph, file, link);
    // A site has addresses of its own, and passes on as they are the links that are not to a page.
    let is_served =
        (link.form == Form::Html || extension(&path).is_none()) && is_on_site(library, file);
    repair.iter_mut().for_each(|repair| repair.is_proven &= !is_served);
    let is_proven = repair.as_ref().is_some_and(|repair| repair.is_proven);
    let is_word = !path.contains('/')
        && (extension(&path).is_none() && path != "LICENSE" || path.starts_with('.'));
    let may_be_outside = link.target.is_none()
        && (!is_proven || library.listing.exists(&format!("./{}/{path}", link.folder)));
    if may_be_outside || !is_proven && (is_word || is_route(library, link, &path)) {
        return None;
    }
    let name = paths::name(&path);
    let is_produced = || {
        let is_told = file.kind != Kind::Document
            && (context.disowned.contains(name) || is_output(context, &path));
        is_told
            || usage == Usage::Made
                && link.form == Form::Link
                && repair.is_none()
                && extension(name).is_some_and(|it| it != "md")
            || usage == Usage::Made
                && file.kind != Kind::Document
                && repair.as_ref().is_some_and(|it| !it.stays_in(library.skill_of(file)))
    };
    let is_doubtful = match context.page {
        // A changelog tells of parts that have since gone, but its guides are there to be read.
        Page::Record => {
            let is_guide = extension(&path) == Some("md") && !path.contains("skills/");
            repair.is_none() && !is_guide || !english::is_release_log(paths::name(&file.path))
        }
        Page::Foreign => true,
        Page::Sample => !is_proven || !path.trim_start_matches(['.', '/']).contains('/'),
        Page::Current | Page::Generated => false,
    } || is_served && repair.is_some()
        || context.may_have_spilled(link, repair.as_ref())
        || is_in_transcript(context, link)
        || !is_proven && (usage == Usage::Quoted || is_shown(context, link) || is_produced());
    let certainty = if is_doubtful {
        Certainty::Possible
    } else if resolves_from_skill(library, file, link) {
        // The model finds it, so it is a fault only where it is not the page's way of linking.
        if context.from_skill == 1 { Certainty::Likely } else { Certainty::Possible }
    } else if context.page == Page::Record && !is_proven {
        Certainty::Likely
    } else {
        Certainty::Certain
    };
    Some((certainty, repair))
}

pub(super) fn resolves_from_skill(library: &Library, file: &File, link: &LinkMention) -> bool {
    let target = library
        .skill_of(file)
        .and_then(|skill| paths::join(&skill.folder, &link.path(&file.doc.text)));
    target.is_some_and(|target| library.listing.get(&target).is_some())
}

/// Whether it stands in a quotation that is given as an example. What is said there is said in the
/// reader's project, even if the library happens to have such a file.
fn is_in_transcript(Context { graph, file, .. }: &Context, link: &LinkMention) -> bool {
    file.doc.slice(&file.doc.line_at(link.span.start)).trim_start().starts_with('>')
        && graph.stance(file, &link.whole(file)) == Stance::Example
}

/// Whether the link is shown as a sample of one, or stands among the blanks of a form.
fn is_shown(context: &Context, link: &LinkMention) -> bool {
    let Context { graph, file, .. } = *context;
    let whole = link.whole(file);
    let sentence = file.doc.sentence_at(whole.start);
    let has_blank =
        sentence.tokens.windows(2).any(|pair| pair[1].is("{") && pair[0].is_any(&["$", "{"]));
    let has_folder =
        link.target.as_deref().map(paths::parent).is_some_and(|folder| {
            folder != link.folder && graph.library.listing.get(folder).is_some()
        });
    has_blank
        || graph.reading(file, &whole).is_some_and(|reading| match reading.stance {
            Stance::Example => context.is_lesson() || reading.scope < Scope::Heading && !has_folder,
            Stance::Planned => reading.scope <= Scope::Table,
            _ => false,
        })
}

/// Whether the instructions around the file speak of a file of this name that the library has
/// nowhere, and do not link to it: then it is one of the pages that they produce.
fn is_output(context: &Context, path: &str) -> bool {
    let Context { graph, file, .. } = *context;
    let library = graph.library;
    let name = path.trim_start_matches("./");
    if name.contains('/') || !graph.link_index().named(library, name).is_empty() {
        return false;
    }
    let names = context.output_names.get_or_init(|| {
        let skill = library.skill_of(file);
        let folder =
            skill.map_or_else(|| paths::parent(paths::parent(&file.path)), |skill| &skill.folder);
        let later = &library.files[library.files.partition_point(|other| *other.path < *folder)..];
        let inside =
            later.iter().take_while(|other| other.path.starts_with(folder)).take(MOST_NEIGHBOURS);
        let mut names = FxHashSet::default();
        for other in
            inside.filter(|other| matches!(other.kind, Kind::Skill | Kind::Agent | Kind::Command))
        {
            let dead =
                graph.links(other).iter().filter(|link| !link.exists && !link.form.is_link());
            let made = dead.filter(|link| english::usage(&other.doc, &link.span) == Usage::Made);
            names.extend(made.map(|link| paths::name(other.doc.slice(&link.span))));
        }
        names
    });
    names.contains(name)
}

/// Whether it reads as a page of a web site, and starts with no folder of the library.
fn is_route(library: &Library, link: &LinkMention, path: &str) -> bool {
    let first = path.split_once('/').and_then(|(first, _)| paths::join(&link.folder, first));
    let is_absolute = link.base == Base::Variable(1);
    if link.is_in_home(path) {
        return false;
    }
    let is_page = is_absolute || extension(path).is_none_or(|extension| extension == "html");
    let is_known = first.map(|first| library.listing.get(&first).is_some());
    is_page
        && is_known.map_or(link.base != Base::File, |is_known| {
            !is_known || is_absolute && extension(path).is_none()
        })
}

/// Whether a site generator is set up in or beside a folder above the document.
fn is_on_site(library: &Library, file: &File) -> bool {
    let has_setup = |folder: &str| {
        SITE_SETUPS
            .iter()
            .filter_map(|name| paths::join(folder, name))
            .any(|path| library.listing.get(&path).is_some())
    };
    file.kind == Kind::Document
        && file.path.contains('/')
        && paths::ancestors(&file.path).any(has_setup)
}

/// Whether a site generator would resolve it: `page.html` or `page/` for `page.md`, or `/page.md`
/// from the site's own root.
fn is_site_address(library: &Library, file: &File, link: &LinkMention, path: &str) -> bool {
    let is_page = |target: Option<String>| {
        target.is_some_and(|target| {
            let stem = target.trim_end_matches(".html");
            [&target, &format!("{stem}.md"), &format!("{stem}.mdx")]
                .iter()
                .any(|it| library.listing.get(it).is_some())
        })
    };
    // A page is served as a folder of its own.
    let as_folder = || {
        paths::join(file.path.trim_end_matches(".md"), path)
            .filter(|_| link.form == Form::Html || extension(path).is_none())
    };
    file.kind == Kind::Document
        && match link.base {
            Base::Variable(1) => {
                paths::ancestors(&file.path).any(|site| is_page(paths::join(site, path)))
            }
            _ => is_page(link.target.clone()) || is_page(as_folder()),
        }
}
