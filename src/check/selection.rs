//! Which rules run on which files, from the configuration and the command line.

use std::sync::Arc;

use crate::error::{Error, Result};
use crate::graph::Library;
use crate::graph::names::Tombstone;
use crate::history::{Branch, History};
use crate::paths;
use crate::rules::custom::Custom;
use crate::rules::{Check, RULES, Rule, Severity};
use crate::wording::nearest;
use crate::workspace::config::Level;
use crate::workspace::{File, Kind};

pub struct Selection {
    pub(super) custom: Custom,
    enabled: Vec<String>,
    /// Rules that were asked for by name, whose advice is therefore shown.
    pub(super) named: Vec<String>,
    /// Paths from the root. Empty means the whole library.
    scope: Vec<String>,
    with_root_documents: bool,
    /// Whether to show advice from every rule.
    pub show_info: bool,
    /// Present with `--since`.
    pub history: Option<Arc<History>>,
    /// Present with `--changed`.
    pub branch: Option<Arc<Branch>>,
    /// The names that `--since` or `--changed` shows to be gone.
    pub gone: Vec<Tombstone>,
}

impl Selection {
    /// The configured rules on the whole library.
    pub fn configured(library: &Library) -> Result<Self> {
        Self::new(library, &[], &[])
    }

    /// `select` replaces the configured choice of rules, and `ignore` takes away from it.
    pub fn new(library: &Library, select: &[String], ignore: &[String]) -> Result<Self> {
        let (config, custom) = (&library.config, Custom::new(library)?);
        let known: Vec<&str> = RULES.iter().map(|rule| rule.id).chain(custom.ids()).collect();
        let help = |id: &str| match nearest(id, known.iter().copied()) {
            Some(near) => format!("Did you mean `{near}`?"),
            None => "`caf-lint explain` lists the rules.".to_owned(),
        };
        let per_path = config.per_path_ignores.iter().flat_map(|(_, ids)| ids);
        let mut configured = config
            .select
            .iter()
            .chain(&config.ignore)
            .chain(config.severity.keys())
            .chain(per_path);
        if let Some(id) = configured.find(|id| !known.contains(&id.get_ref().as_str())) {
            return Err(config
                .error(&library.root, id.span(), format!("unknown rule `{id}`"))
                .help(help(id.get_ref())));
        }
        if let Some(id) = select.iter().chain(ignore).find(|id| !known.contains(&id.as_str())) {
            return Err(Error::new(format!("unknown rule `{id}`")).help(help(id)));
        }
        let named: Vec<String> = if select.is_empty() {
            config.select.iter().map(ToString::to_string).collect()
        } else {
            select.to_vec()
        };
        let is_off = |id: &str| {
            config.ignore.iter().any(|ignored| ignored.get_ref() == id)
                || config.severity.get(id) == Some(&Level::Off)
        };
        let enabled = known
            .iter()
            .map(|id| id.to_string())
            .filter(|id| {
                (named.is_empty() || named.contains(id))
                    && !ignore.contains(id)
                    && (!select.is_empty() || !is_off(id))
            })
            .collect();
        Ok(Self {
            custom,
            enabled,
            named,
            scope: Vec::new(),
            with_root_documents: false,
            show_info: false,
            history: None,
            branch: None,
            gone: Vec::new(),
        })
    }

    /// Limits findings and fixes to `scope`. A folder of skills brings the root documents along.
    pub fn within(mut self, library: &Library, scope: Vec<String>) -> Self {
        let holds_skills = |path: &String| {
            library
                .skills
                .iter()
                .any(|skill| paths::below(&skill.folder, path).is_some_and(|rest| !rest.is_empty()))
        };
        let is_skill = |path: &String| library.skills.iter().any(|skill| skill.folder == *path);
        self.with_root_documents = scope.iter().any(|path| holds_skills(path) && !is_skill(path));
        self.scope = scope;
        self
    }

    /// Leaves out the rules that go over the whole library.
    pub fn file_by_file(mut self) -> Self {
        let is_local = |rule: &Rule| matches!(rule.check, Check::File(_) | Check::Engine);
        self.enabled.retain(|id| Rule::named(id).is_none_or(is_local));
        self
    }

    pub fn covers(&self, file: &File) -> bool {
        let is_root_document = matches!(
            file.kind,
            Kind::Document
                | Kind::PluginManifest
                | Kind::Marketplace
                | Kind::Hooks
                | Kind::McpServers
                | Kind::LanguageServers
                | Kind::Monitors
                | Kind::Registry
                | Kind::Config
        );
        self.scope.is_empty()
            || self.with_root_documents && is_root_document
            || self.scope.iter().any(|path| paths::below(&file.path, path).is_some())
    }

    pub fn is_enabled(&self, rule: &str) -> bool {
        self.enabled.iter().any(|id| id == rule)
    }

    pub(super) fn applies(&self, library: &Library, rule: &str, file: &File) -> bool {
        let mut ignores = library.config.per_path_ignores.iter();
        self.is_enabled(rule)
            && self.covers(file)
            && !ignores.any(|(globs, ids)| {
                ids.iter().any(|id| id.get_ref() == rule) && globs.matches(&file.path)
            })
    }

    /// The severity to report a finding with, or `None` to hide it.
    pub(super) fn severity(
        &self,
        library: &Library,
        rule: &str,
        own: Severity,
    ) -> Option<Severity> {
        let severity = match library.config.severity.get(rule) {
            Some(Level::Error) => Severity::Error,
            Some(Level::Warning) => Severity::Warning,
            Some(Level::Info) => Severity::Info,
            Some(Level::Off) | None => own,
        };
        (severity > Severity::Info || self.show_info || self.named.iter().any(|id| id == rule))
            .then_some(severity)
    }
}
