//! The skills that compete for the same prompts, or repeat each other's text.

mod claims;
mod groups;
mod holders;
mod repeats;

use indexmap::IndexMap;
use rustc_hash::{FxHashMap, FxHashSet};
use serde::Serialize;

use super::refs;
use super::stats::{self, Cost};
use super::suggest::Model;
use crate::error::Result;
use crate::graph::{Certainty, Graph, Library, Skill, SymbolId};
use crate::rules::loading::skills::loadable;
use crate::syntax::Document;
use claims::Claims;
use holders::Pair;

/// The likeness of two claims from which the skills compete.
const COMPETING: f32 = 0.55;
/// From this likeness they also compete if they mean the same. Meaning alone would bring together
/// the steps of any one workflow.
const NEARLY_COMPETING: f32 = 0.4;
const SAME_MEANING: f32 = 0.8;
/// The share of the shorter body from which one skill repeats another.
const REPEATING: f32 = 0.5;
const MOST_WORDS_SHOWN: usize = 6;

#[derive(Serialize)]
pub struct Overlap {
    /// The one to keep comes first: the most named, and then the longest.
    pub skills: Vec<Member>,
    /// For each skill, its closest pair within the group.
    pub evidence: Vec<Evidence>,
    pub saves: Savings,
    /// The arguments of the `caf-lint` command that shows the merge.
    pub command: Vec<String>,
}

#[derive(Serialize)]
pub struct Member {
    /// Its folder, if it has a namesake.
    pub name: String,
    pub path: String,
}

#[derive(Serialize)]
pub struct Evidence {
    pub skills: [String; 2],
    pub prompts: Option<Competition>,
    pub text: Option<Repetition>,
}

#[derive(Serialize)]
pub struct Competition {
    /// Of the words of their names and descriptions, in hundredths.
    pub likeness: u32,
    pub words: Vec<String>,
    /// The likeness of their meanings, in hundredths, if there is a model.
    pub meaning: Option<u32>,
}

#[derive(Serialize)]
pub struct Repetition {
    /// Of the shorter body, in hundredths.
    pub share: u32,
    /// Where the longest shared passage starts in each, as `path:line`.
    pub places: Vec<String>,
}

/// In estimated tokens.
#[derive(Serialize)]
pub struct Savings {
    pub listed: i64,
    pub repeated: i64,
}

#[derive(Clone, Copy)]
struct Closeness {
    likeness: f32,
    meaning: Option<f32>,
    competes: bool,
    repeated: f32,
}

struct Finder<'a> {
    graph: Graph<'a>,
    ids: Vec<SymbolId>,
    skills: Vec<&'a Skill>,
    claims: Claims,
    costs: Vec<Cost>,
}

/// The closest first.
pub fn find(library: &Library, model: Option<&Model>) -> Result<Vec<Overlap>> {
    let finder = Finder::new(library);
    let close = finder.close_pairs(model)?;
    let mut named: FxHashMap<SymbolId, usize> = FxHashMap::default();
    if !close.is_empty() {
        refs::uses(&finder.graph).iter().for_each(|(_, to)| *named.entry(*to).or_default() += 1);
    }
    let overlap = |mut group: Vec<usize>| {
        group.sort_by_key(|skill| {
            let id = finder.ids[*skill];
            (std::cmp::Reverse((named.get(&id), finder.costs[id.0].loaded)), *skill)
        });
        finder.overlap(&group, &close)
    };
    Ok(groups::of(&close.keys().copied().collect::<Vec<_>>()).into_iter().map(overlap).collect())
}

impl<'a> Finder<'a> {
    /// Copies for other clients are one skill, and a SKILL.md inside another skill is none.
    fn new(library: &'a Library) -> Self {
        let loadable: FxHashSet<_> = loadable(library).iter().map(|(it, _)| it.file).collect();
        let ids = (0..library.symbols.len()).map(SymbolId);
        let (ids, skills): (Vec<SymbolId>, Vec<&Skill>) = ids
            .filter_map(|id| Some((id, &library.skills[library.skill_index(id)?])))
            .filter(|(_, skill)| loadable.contains(&skill.file))
            .unzip();
        let (claims, costs) = (Claims::new(library, &skills), stats::costs(library));
        Self { graph: Graph::new(library), ids, skills, claims, costs }
    }

    fn close_pairs(&self, model: Option<&Model>) -> Result<IndexMap<Pair, Closeness>> {
        let docs: Vec<&Document> = (0..self.skills.len()).map(|skill| self.doc(skill)).collect();
        let shares = repeats::shares(&docs);
        let pairs: FxHashSet<Pair> =
            self.claims.candidates().chain(shares.keys().copied()).collect();
        let near = pairs.iter().copied().filter(|it| self.claims.likeness(*it) >= NEARLY_COMPETING);
        let meanings = model.map(|model| self.claims.meanings(&near.collect::<Vec<_>>(), model));
        let meanings = meanings.transpose()?.unwrap_or_default();
        let judged = pairs.into_iter().map(|pair| {
            let likeness = self.claims.likeness(pair);
            let meaning = meanings.get(&pair).copied();
            let competes = (likeness >= COMPETING || meaning >= Some(SAME_MEANING))
                && !self.claims.differ_in_subject(pair)
                && !self.are_told_apart(pair);
            let repeated = shares.get(&pair).copied().unwrap_or(0.0);
            (pair, Closeness { likeness, meaning, competes, repeated })
        });
        let mut close: Vec<_> =
            judged.filter(|(_, it)| it.competes || it.repeated >= REPEATING).collect();
        close.sort_by(|a, b| b.1.rank().total_cmp(&a.1.rank()).then(a.0.cmp(&b.0)));
        Ok(close.into_iter().collect())
    }

    /// Whether the frontmatter of one names the other, as in "for invoices, use billing-run".
    fn are_told_apart(&self, (one, other): Pair) -> bool {
        let library = self.graph.library;
        let names = |(from, to): Pair| {
            let (file, to) = (library.file(self.skills[from].file), self.ids[to]);
            let names = self.graph.names(file).iter();
            let mut names =
                names.take_while(|it| it.span.start < file.doc.frontmatter().body_start);
            let is_compound = library.symbol(to).name.contains('-');
            names.any(|it| it.to == to && (is_compound || it.certainty > Certainty::Possible))
        };
        names((one, other)) || names((other, one))
    }

    fn overlap(&self, group: &[usize], close: &IndexMap<Pair, Closeness>) -> Overlap {
        let cost = |skill: &usize| self.costs[self.ids[*skill].0];
        let ties = |skill: usize, others: &[usize]| -> Vec<usize> {
            let pairs = others.iter().map(|&other| (skill.min(other), skill.max(other)));
            pairs.filter_map(|pair| close.get_index_of(&pair)).collect()
        };
        let mut closest: Vec<usize> =
            group.iter().filter_map(|skill| ties(*skill, group).into_iter().min()).collect();
        closest.sort_unstable();
        closest.dedup();
        let repeated = group.iter().enumerate().filter_map(|(place, skill)| {
            let earlier = ties(*skill, &group[..place]).into_iter();
            let earlier = earlier.filter_map(|tie| close.get_index(tie)).map(|((a, b), it)| {
                (it.repeated * cost(a).loaded.min(cost(b).loaded) as f32) as i64
            });
            earlier.max()
        });
        let evidence = closest.into_iter().filter_map(|tie| close.get_index(tie));
        let merge = |skill: &usize| {
            ["--merge".to_owned(), format!("{}={}", self.name(*skill), self.name(group[0]))]
        };
        let merges = group[1..].iter().flat_map(merge);
        let member =
            |&skill: &usize| Member { name: self.name(skill), path: self.path(skill).into() };
        Overlap {
            skills: group.iter().map(member).collect(),
            evidence: evidence.map(|(pair, closeness)| self.evidence(*pair, *closeness)).collect(),
            saves: Savings {
                listed: group[1..].iter().map(|skill| cost(skill).listed).sum(),
                repeated: repeated.sum(),
            },
            command: ["migrate".into()]
                .into_iter()
                .chain(merges)
                .chain(["--diff".into()])
                .collect(),
        }
    }

    fn evidence(&self, pair: Pair, closeness: Closeness) -> Evidence {
        let prompts = closeness.competes.then(|| {
            let words = self.claims.words(pair).into_iter().take(MOST_WORDS_SHOWN);
            let likeness = hundredths(closeness.likeness);
            Competition {
                likeness,
                meaning: closeness.meaning.map(hundredths),
                words: words.map(String::from).collect(),
            }
        });
        let text = (closeness.repeated > 0.0).then(|| {
            let lines = repeats::longest(self.doc(pair.0), self.doc(pair.1)).into_iter().flatten();
            let places = [pair.0, pair.1].into_iter().zip(lines);
            let places = places.map(|(skill, line)| format!("{}:{line}", self.path(skill)));
            Repetition { share: hundredths(closeness.repeated), places: places.collect() }
        });
        Evidence { skills: [self.name(pair.0), self.name(pair.1)], prompts, text }
    }

    /// As `migrate` takes it.
    fn name(&self, skill: usize) -> String {
        let skill = self.skills[skill];
        let symbols = self.graph.library.symbols_named(&skill.id).iter();
        let mut namesakes = symbols.filter_map(|id| self.graph.library.skill_index(*id));
        if namesakes.nth(1).is_some() { skill.folder.clone() } else { skill.id.clone() }
    }

    fn path(&self, skill: usize) -> &'a str {
        &self.graph.library.file(self.skills[skill].file).path
    }

    fn doc(&self, skill: usize) -> &'a Document {
        &self.graph.library.file(self.skills[skill].file).doc
    }
}

impl Closeness {
    fn rank(self) -> f32 {
        self.likeness + self.repeated
    }
}

fn hundredths(share: f32) -> u32 {
    (share * 100.0).round() as u32
}
