//! Paths that work in the author's checkout, and not where a client installs the skill.

use std::cell::LazyCell;

use memchr::memmem;
use rustc_hash::FxHashSet;

use super::plain::is_in_data;
use super::{Base, LinkMention};
use crate::english::paths::{self as english, Usage};
use crate::english::{Page, Scope, Stance};
use crate::graph::{Certainty, Graph, Plugin};
use crate::paths;
use crate::summary::commands;
use crate::summary::names::NAME;
use crate::syntax::Span;
use crate::workspace::{File, Kind};

pub struct Unportable {
    pub span: Span,
    pub cause: Cause,
    pub certainty: Certainty,
    /// What works everywhere.
    pub better: Option<String>,
}

#[derive(Clone, Copy)]
pub enum Cause {
    /// It lies in one person's home folder.
    Home,
    /// It looks for a plugin's skill where only loose skills are installed.
    LooseInstall,
    /// It runs a script from the plugin's folder or the checkout, and commands run in the project.
    Checkout,
    /// It leads out of the plugin, which is installed alone.
    OutsidePlugin,
}

const PLUGIN_ROOT: &str = "${CLAUDE_PLUGIN_ROOT}";
const LOOSE_SKILLS: &str = ".claude/skills/";

impl Graph<'_> {
    pub fn unportable_paths(&self, file: &File) -> Vec<Unportable> {
        let library = self.library;
        let written = library.summary(file).paths(file).iter().map(|written| &written.span);
        let remote = LazyCell::new(|| remote_accounts(&file.doc.text));
        let mut found: Vec<Unportable> = written
            .clone()
            .filter_map(|span| in_home(file, span, |account| remote.contains(account)))
            .chain(in_windows_home(file))
            .collect();
        // What lies in a hidden folder is loaded from the checkout, and installed nowhere.
        let is_shipped = |plugin: &&Plugin| {
            paths::below(&file.path, &plugin.folder).is_some_and(|rest| !rest.starts_with('.'))
        };
        if let Some(plugin) = library.plugin_of(&file.path).filter(is_shipped) {
            found.extend(written.filter_map(|span| self.in_loose_install(file, plugin, span)));
            found.extend(
                self.claims(file)
                    .iter()
                    .filter(|link| link.exists)
                    .filter_map(|link| from_checkout(file, plugin, link)),
            );
        }
        for path in &mut found {
            let is_meant = || {
                self.reading(file, &path.span).is_none_or(|reading| {
                    let is_usage =
                        reading.stance == Stance::Example && reading.scope > Scope::Fence;
                    is_usage && !matches!(path.cause, Cause::Home) && reading.scope != Scope::Page
                })
            };
            let is_loaded = matches!(file.kind, Kind::Skill | Kind::Command | Kind::Agent);
            if path.certainty > Certainty::Possible
                && (!is_loaded || file.page() == Page::Foreign || !is_meant())
            {
                path.certainty = Certainty::Possible;
            }
        }
        found
    }

    fn in_loose_install(&self, file: &File, plugin: &Plugin, span: &Span) -> Option<Unportable> {
        let (home, rest) = file.doc.slice(span).split_once(LOOSE_SKILLS)?;
        let (name, inner) =
            rest.split_once('/').filter(|_| matches!(home, "~/" | "$HOME/" | "${HOME}/"))?;
        let skill = self
            .library
            .skills_named(name)
            .find(|skill| paths::below(&skill.folder, &plugin.folder).is_some())?;
        let target =
            paths::join(&skill.folder, inner).filter(|_| super::extension(inner).is_some())?;
        self.library.listing.get(&target)?;
        let better = match self.library.skill_of(file).is_some_and(|own| own.file == skill.file) {
            true => format!("${{CLAUDE_SKILL_DIR}}/{inner}"),
            false => format!("{PLUGIN_ROOT}/{}", paths::relative(&plugin.folder, &target)),
        };
        // A page that knows the variables gives this path for those who install by hand.
        let is_fallback = ["CLAUDE_PLUGIN_ROOT", "CLAUDE_SKILL_DIR", ".claude/plugins"]
            .iter()
            .any(|it| file.doc.text.contains(it))
            // So does a library whose README tells how to install it there.
            || (self.library.file_at("README.md")).is_some_and(|it| it.doc.text.contains(LOOSE_SKILLS) && plugin.folder.is_empty());
        let is_used =
            commands::is_run(&file.doc, span) || english::usage(&file.doc, span) == Usage::Read;
        Some(found(span, Cause::LooseInstall, is_used && !is_fallback, Some(better)))
    }
}

fn found(span: &Span, cause: Cause, is_sure: bool, better: Option<String>) -> Unportable {
    let certainty = if is_sure { Certainty::Likely } else { Certainty::Possible };
    Unportable { span: span.clone(), cause, certainty, better }
}

/// The accounts of `host:/home/account/`, which are on another machine wherever the page names them.
fn remote_accounts(text: &str) -> FxHashSet<&str> {
    const HOME: &str = ":/home/";
    let after_host = |at: &usize| text[..*at].ends_with(char::is_alphanumeric);
    let starts = memmem::find_iter(text.as_bytes(), HOME).filter(after_host);
    starts.map(|at| NAME.leading(&text[at + HOME.len()..])).collect()
}

fn in_home(file: &File, span: &Span, is_remote: impl Fn(&str) -> bool) -> Option<Unportable> {
    let (doc, path) = (&file.doc, file.doc.slice(span));
    let (account, rest) =
        path.strip_prefix("/Users/").or_else(|| path.strip_prefix("/home/"))?.split_once('/')?;
    let is_link = doc.markdown().link_target_at(span.start).is_some();
    let is_sample = english::is_anybody(account)
        || english::is_placeholder(rest) && !rest.contains(['<', '*', '{']);
    (!is_link && !rest.is_empty() && !is_sample && !is_remote(account)).then(|| {
        found(
            span,
            Cause::Home,
            is_instruction(file, span),
            (!doc.text[..span.start].ends_with(':')).then(|| format!("~/{rest}")),
        )
    })
}

fn in_windows_home(file: &File) -> impl Iterator<Item = Unportable> {
    const USERS: &str = r"C:\Users\";
    memmem::find_iter(file.doc.text.as_bytes(), USERS).filter_map(|at| {
        let rest = &file.doc.text[at + USERS.len()..];
        let account = rest.split(|c: char| !c.is_alphanumeric() && c != '.').next()?;
        let span = at..at + USERS.len() + account.len();
        (rest[account.len()..].starts_with('\\') && !english::is_anybody(account))
            .then(|| found(&span, Cause::Home, is_instruction(file, &span), None))
    })
}

/// Whether it stands in prose or in a shell's block, and not in sample output or data.
fn is_instruction(file: &File, span: &Span) -> bool {
    match file.doc.markdown().code_block_at(span.start) {
        Some(block) => {
            matches!(block.info.trim(), "bash" | "sh" | "shell" | "zsh" | "powershell")
                || commands::is_run(&file.doc, span)
        }
        None => english::usage(&file.doc, span) != Usage::Quoted,
    }
}

fn from_checkout(file: &File, plugin: &Plugin, link: &LinkMention) -> Option<Unportable> {
    let (doc, target) = (&file.doc, link.target.as_deref()?);
    let written = doc.slice(&link.span);
    let Some(inside) = paths::below(target, &plugin.folder) else {
        let is_needed =
            || commands::is_run(doc, &link.span) || english::is_ordered(doc, &link.whole(file));
        // In `PROJECT/../x` the first word stands for some other folder.
        return (written.contains("../") && written.starts_with(['.', '$', '{']))
            .then(|| found(&link.span, Cause::OutsidePlugin, is_needed(), None));
    };
    let is_from_above = matches!(link.base, Base::Plugin | Base::Root)
        && commands::is_run(doc, &link.span)
        && !commands::follows_cd(doc, &link.span);
    // Such a skill works on the library's own checkout, or has said where its paths start.
    let is_aware = || {
        doc.text.contains(&format!("{PLUGIN_ROOT}/{inside}")) || english::names_a_base(&doc.text)
    };
    // Where the plugin is the whole repository, most of its scripts are for its maintainers.
    let is_for_users = || {
        !plugin.folder.is_empty()
            || inside.starts_with("skills/")
            || english::speaks_of_shipping(doc.slice(
                &doc.lead_in(link.span.start).unwrap_or_else(|| doc.block_at(link.span.start).span),
            ))
    };
    is_from_above.then(|| {
        let is_sure = is_for_users() && !is_aware() && !is_in_data(file, link);
        found(&link.span, Cause::Checkout, is_sure, Some(format!("{PLUGIN_ROOT}/{inside}")))
    })
}
