//! One name with two values, in two pages or in a page and a script.

use std::collections::BTreeMap;
use std::sync::OnceLock;

use rustc_hash::FxHashSet;

use super::{Subject, finding, is_asserted};
use crate::graph::{Graph, Library};
use crate::rules::{Finding, Severity};
use crate::summary::values::{Form, Setting, script};
use crate::syntax::Document;
use crate::workspace::{Entry, File, Kind};

/// A folder with more is a program, whose constants need not be the ones that its pages mean.
const MOST_SCRIPTS: usize = 60;

type Statement<'a> = (&'a File, &'a Setting);

type Script = (Document, Vec<Setting>);

/// The library's scripts, each read only if a page near it names a constant or an option.
pub(super) struct Scripts<'a> {
    library: &'a Library,
    /// In order of path.
    all: Vec<(&'a str, OnceLock<Script>)>,
}

impl<'a> Scripts<'a> {
    pub fn new(library: &'a Library) -> Self {
        let scripts = library
            .listing
            .iter()
            .filter(|(path, entry)| *entry == Entry::File && script::is_script(path));
        let mut all: Vec<_> = scripts.map(|(path, _)| (path, OnceLock::new())).collect();
        all.sort_unstable_by_key(|(path, _)| *path);
        Self { library, all }
    }

    /// Each script below `folder` that sets `name`.
    fn setting(&self, folder: &str, name: &str) -> Vec<(&str, &Document, &Setting)> {
        let prefix = if folder.is_empty() { String::new() } else { format!("{folder}/") };
        let later = &self.all[self.all.partition_point(|(path, _)| **path < *prefix)..];
        let below = &later[..later.partition_point(|(path, _)| path.starts_with(&prefix))];
        let scripts = below.iter().filter(|(path, _)| {
            below.len() <= MOST_SCRIPTS && !self.library.config.exclude.matches(path)
        });
        let found = scripts.flat_map(|(path, read)| {
            let (doc, settings) = read.get_or_init(|| {
                let text = String::from_utf8_lossy(&self.library.read(path).unwrap_or_default())
                    .into_owned();
                let mut settings = script::settings(&text);
                settings.sort_by(|a, b| a.name.cmp(&b.name));
                (Document::new(text), settings)
            });
            settings[settings.partition_point(|setting| *setting.name < *name)..]
                .iter()
                .take_while(|setting| setting.name == name)
                .map(move |setting| (*path, doc, setting))
        });
        found.collect()
    }
}

pub(super) fn check(graph: &Graph, subject: &Subject, scripts: &Scripts) -> Vec<Finding> {
    let mut by_name: BTreeMap<&str, Vec<Statement>> = BTreeMap::new();
    for file in &subject.files {
        for setting in graph.library.summary(file).values.settings(&file.doc) {
            by_name.entry(&setting.name).or_default().push((file, setting));
        }
    }
    let judge = |(name, statements): (&str, Vec<Statement>)| {
        let is_code = matches!(statements[0].1.form, Form::Constant | Form::Option);
        match if is_code { scripts.setting(subject.folder, name) } else { Vec::new() } {
            set if set.is_empty() => among_pages(graph, statements),
            set => statements
                .iter()
                .filter_map(|statement| against_script(graph, *statement, &set))
                .collect(),
        }
    };
    by_name.into_iter().flat_map(judge).collect()
}

fn against_script(
    graph: &Graph,
    (file, stated): Statement,
    set: &[(&str, &Document, &Setting)],
) -> Option<Finding> {
    let is_other = |(.., own): &(&str, &Document, &Setting)| {
        !own.amount.ends[0].is_nan() && own.amount.contradicts(&stated.amount)
    };
    let (path, script, own) = set
        .first()
        .filter(|_| set.iter().all(is_other) && is_asserted(graph, file, &stated.amount))?;
    let (written, line) =
        (file.doc.slice(&stated.amount.span), script.line_number(own.amount.span.start));
    let message = format!(
        "`{}` is {written} here, but {} in {path}:{line}",
        stated.name,
        script.slice(&own.amount.span)
    );
    Some(
        Finding::warning(file.at(stated.amount.span.clone()), message)
            .help("Check which of the two is out of date."),
    )
}

/// Three values or more are tiers, as are two in one table, list or paragraph.
fn among_pages(graph: &Graph, mut statements: Vec<Statement>) -> Vec<Finding> {
    let first = statements[0].1;
    // Without its script, `--limit` may be any program's.
    if first.form == Form::Option
        || !statements.iter().any(|(_, it)| it.amount.contradicts(&first.amount))
    {
        return Vec::new();
    }
    statements.retain(|(file, setting)| is_asserted(graph, file, &setting.amount));
    let Some(&(_, first)) = statements.first() else { return Vec::new() };
    let (mut odd, mut usual): (Vec<Statement>, Vec<Statement>) =
        statements.iter().partition(|(_, it)| it.amount.contradicts(&first.amount));
    let section = |(file, setting): &Statement| {
        (
            file.id,
            file.doc
                .markdown()
                .headings_over(setting.amount.span.start)
                .next()
                .map(|it| it.span.start),
        )
    };
    let sections: FxHashSet<_> = usual.iter().map(section).collect();
    if odd
        .iter()
        .any(|it| it.1.amount.contradicts(&odd[0].1.amount) || sections.contains(&section(it)))
    {
        return Vec::new();
    }
    if odd.len() > usual.len() {
        std::mem::swap(&mut odd, &mut usual);
    }
    if odd.is_empty() {
        return Vec::new();
    }
    let are_labels = statements.iter().all(|(_, setting)| setting.form == Form::Label);
    // Two reference pages that use one phrase may well describe two products.
    let is_apart = first.form != Form::Constant
        && statements.iter().all(|(file, _)| file.kind == Kind::Bundled)
        && odd[0].0.id != usual[0].0.id;
    let severity = if are_labels || is_apart { Severity::Info } else { Severity::Warning };
    let report = |(file, setting): &Statement| {
        finding(severity, &setting.name, (file, &setting.amount), (usual[0].0, &usual[0].1.amount))
    };
    odd.iter().map(report).collect()
}
