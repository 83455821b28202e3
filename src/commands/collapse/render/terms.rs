//! The Terms section: the definitions, scales and classes that the constraints and DONE use.

use indexmap::IndexMap;
use rustc_hash::FxHashSet;

use super::vocabulary::Vocabulary;
use super::{Method, Page, constraints};
use crate::commands::collapse::carried::{Carried, Carrier, Traced};
use crate::commands::collapse::plan::Shape;
use crate::graph::{Library, Role};
use crate::summary::constraints::{Constraint, Form, passages, sentences};
use crate::summary::definitions::{self, Defines, Definition};
use crate::workspace::{File, FileId};

/// The definitions of each of some files.
pub type Glossary<'a> = Vec<(&'a File, Vec<Definition>)>;

/// Chooses among the definitions of one file after another.
struct Chooser<'a> {
    used: Vocabulary,
    /// Every set of classes that any of the files states.
    scales: Vec<&'a [String]>,
    /// What an earlier file has defined, and the scales whose classes it has explained.
    defined: FxHashSet<&'a Defines>,
    explained: FxHashSet<&'a str>,
}

/// The section, and what the ledger traces of it. `carried` is all else that the skill states.
pub fn section<'a>(
    method: &Method,
    page: &Page,
    carried: impl Iterator<Item = &'a Carried>,
    carrier: &mut Carrier,
) -> (String, Vec<Carried>) {
    let products = page.parts.iter().flat_map(|part| &part.products).cloned();
    let class = page.group.work_class().map(|class| format!("`{class}`"));
    let keys = page.parts.iter().flat_map(|part| part.flow.assurances()).map(String::from);
    let texts = carried.map(|it| it.output.text.clone());
    let used = Vocabulary::of(texts.chain(products).chain(class).chain(keys));

    let parts = page.parts.iter().filter(|part| !part.is_bound_on_page);
    let own = scanned(page.library, parts.clone().map(|part| part.skill.file));
    let stated: IndexMap<FileId, &[Constraint]> =
        parts.map(|it| (it.skill.file, &*it.constraints)).collect();
    let shared = match page.group.shape {
        Shape::Chosen => &[][..],
        _ => method.glossary.get_or_init(|| glossary(method.library)),
    };
    // A later phase's scale is not yet in use.
    let is_earlier = |file: &File| {
        page.library.skill_of(file).is_none_or(|it| it.phase_number() <= page.group.phase_number())
    };
    let sources = || {
        own.iter().chain(
            shared.iter().filter(|(file, _)| !stated.contains_key(&file.id) && is_earlier(file)),
        )
    };
    let scales = sources().flat_map(|(_, found)| found).filter_map(Definition::classes).collect();
    let mut chooser = Chooser { used, scales, defined: <_>::default(), explained: <_>::default() };

    let mut terms = Vec::new();
    for (file, found) in sources() {
        let stated = stated.get(&file.id).copied();
        let mut chosen = chooser.choose(file, found, stated);
        if let Some(stated) = stated {
            let rows = on_rows(page, file).into_iter();
            let rows = rows.filter(|it| !overlaps(stated, it) && !overlaps(&chosen, it));
            chosen.extend(rows.collect::<Vec<_>>());
        }
        let mut chosen = carrier.carry(file, chosen, Traced::Term, None, &page.home.skill_file());
        // "Grade it as ..." needs its subject.
        if let Some(skill) = page.library.skill_of(file) {
            let merged = carrier.relocation.home(skill).and_then(|home| home.merged.as_ref());
            let title = merged.map_or_else(|| skill.title(), |merged| merged.title.clone());
            chosen.iter_mut().for_each(|it| it.output.lead = format!("From {title}:"));
        }
        terms.extend(chosen);
    }
    let blocks = constraints::blocks(terms.iter().collect());
    (if terms.is_empty() { String::new() } else { format!("## Terms\n{blocks}") }, terms)
}

impl<'a> Chooser<'a> {
    /// `stated` are the constraints of `file`, if it is one of the skill's own sources.
    fn choose(
        &mut self,
        file: &File,
        found: &'a [Definition],
        stated: Option<&[Constraint]>,
    ) -> Vec<Constraint> {
        let (is_own, is_method) = (stated.is_some(), file.skill.is_none());
        let explained = self.explained_classes(file, found, is_own);
        let explains =
            |it: &Definition| it.term().is_some_and(|term| explained.contains(&(it.group, term)));
        // One label is more often a file or a step. Several in a list are a vocabulary.
        let is_named = |it: &Definition| matches!(&it.defines, Defines::Label(term) if self.used.names(term) && !term.contains(['.', '/', '#']));
        let mut labels: IndexMap<usize, usize> = IndexMap::new();
        found
            .iter()
            .filter(|it| is_named(it))
            .for_each(|it| *labels.entry(it.group).or_default() += 1);
        let is_used = |it: &&Definition| match &it.defines {
            _ if explains(it) => true,
            Defines::Classes(classes) if !is_method && !it.is_row() => {
                self.is_in_use(file, classes, is_own) && !self.used.lists(classes)
            }
            Defines::Range(words) => {
                (is_own || is_method) && words.iter().any(|it| self.used.has(it))
            }
            Defines::Meaning(term) => (is_own || is_method) && self.used.has(term),
            Defines::Label(_) => is_own && is_named(it) && labels[&it.group] > 1,
            Defines::Classes(_) | Defines::Subject(_) => false,
        };
        let is_constraint = |it: &Definition| overlaps(stated.unwrap_or_default(), &it.found);
        let mut chosen: Vec<&Definition> = found.iter().filter(is_used).collect();
        chosen
            .retain(|it| !is_constraint(it) && (self.defined.insert(&it.defines) || explains(it)));
        chosen.dedup_by_key(|it| it.found.span.start);
        chosen.into_iter().map(|it| it.found.clone()).collect()
    }

    /// Several classes of one scale that each open a sentence or a row of one block are being
    /// explained there. Gives each with its block, if the scale is used and not yet explained.
    fn explained_classes(
        &mut self,
        file: &File,
        found: &'a [Definition],
        is_own: bool,
    ) -> FxHashSet<(usize, &'a str)> {
        let mut blocks: IndexMap<usize, FxHashSet<&str>> = IndexMap::new();
        found.iter().for_each(|it| blocks.entry(it.group).or_default().extend(it.term()));
        let mut all = FxHashSet::default();
        for (block, terms) in blocks.into_iter().filter(|(_, terms)| terms.len() > 1) {
            let here = |scale: &'a [String]| -> FxHashSet<&'a str> {
                scale.iter().map(String::as_str).filter(|it| terms.contains(it)).collect()
            };
            // A source means its own thing by a scale that it states, whoever else has those words.
            let mut stated = found.iter().filter(|it| is_own && !it.is_row());
            let own = stated.find_map(|it| {
                it.classes().filter(|it| here(it).len() > 1 && self.is_in_use(file, it, true))
            });
            let new = |scale| &here(scale) - &self.explained;
            let mut scales = self.scales.iter().copied();
            let classes = own.map(here).or_else(|| {
                scales.find(|it| new(it).len() > 1 && self.used.means(it, is_own)).map(new)
            });
            for class in classes.unwrap_or_default() {
                self.explained.insert(class);
                all.insert((block, class));
            }
        }
        all
    }

    /// Whether the skill speaks of a scale that `file` states, or gives one of its classes as a result.
    fn is_in_use(&self, file: &File, classes: &[String], is_own: bool) -> bool {
        is_own && definitions::is_sampled(&file.doc, classes) || self.used.means(classes, is_own)
    }
}

/// The sentences in which a synthesizer says what goes into a row of its contract.
fn on_rows(page: &Page, file: &File) -> Vec<Constraint> {
    let is_writer = page.library.skill_of(file).is_some_and(|it| it.role == Role::Synthesizer);
    let Some(contract) = page.contract.filter(|_| is_writer) else { return Vec::new() };
    let rows: Vec<String> =
        contract.requires.information.iter().map(|row| format!("`{}`", row.key)).collect();
    let mut found = Vec::new();
    for passage in passages(&file.doc).iter().filter(|it| it.form == Form::Text && !it.is_persona) {
        let all = sentences(file.doc.slice(&passage.span), passage.by_line);
        found.extend(all.into_iter().filter(|it| rows.iter().any(|row| it.contains(row))).map(
            |it| {
                let (span, block) = (file.doc.span_of(it), passage.span.start);
                Constraint { span, leads: Vec::new(), form: Form::Text, block }
            },
        ));
    }
    found
}

/// `all` are in order.
fn overlaps(all: &[Constraint], one: &Constraint) -> bool {
    let next = all.get(all.partition_point(|other| other.span.end <= one.span.start));
    next.is_some_and(|other| other.span.start < one.span.end)
}

/// The definitions of the document that holds the contracts, and of the skills in any phase.
fn glossary(library: &Library) -> Glossary<'_> {
    let skills = library.skills.iter().filter(|it| it.phase.is_some()).map(|skill| skill.file);
    let mut documents: Vec<FileId> = library.contracts.iter().map(|it| it.file).collect();
    documents.dedup();
    scanned(library, documents.into_iter().chain(skills))
}

fn scanned(library: &Library, files: impl Iterator<Item = FileId>) -> Glossary<'_> {
    files.map(|id| library.file(id)).map(|file| (file, definitions::scan(&file.doc))).collect()
}
