//! Routing tests: whether each example prompt reaches its skill.

use std::path::Path;

use rayon::prelude::*;
use rustc_hash::FxHashSet;
use serde::Serialize;

use super::examples::{Example, Examples};
use super::ranking::{Standing, gist};
use super::{Model, Router, Vector};
use crate::error::{Error, Result};
use crate::graph::Library;

#[derive(Serialize)]
pub struct Trial {
    version: u32,
    pub should_reach: Tally,
    pub should_not_reach: Tally,
    pub misses: Vec<Miss>,
}

#[derive(Default, Serialize)]
pub struct Tally {
    pub passed: usize,
    pub total: usize,
}

#[derive(Serialize)]
pub struct Miss {
    pub path: String,
    pub line: usize,
    pub prompt: String,
    pub should_reach: bool,
    /// The skill whose example it is.
    pub own: Standing,
    /// The skill that was suggested first, if any was.
    pub taken_by: Option<Standing>,
    /// Whether it passed with the earlier router. `None` without one.
    pub regressed: Option<bool>,
}

impl Trial {
    /// Runs today's examples, and with `since` also against the library as it was then.
    pub fn of(
        library: &Library,
        registry: Option<&Path>,
        since: Option<&str>,
        model: Option<&Model>,
    ) -> Result<Self> {
        let Examples { all, faults, .. } = Examples::of(library);
        faults.into_iter().next().map_or(Ok(()), Err)?;
        if all.is_empty() {
            return Err(Error::new("the library has no example prompts").help(
                r#"Give a skill an evals/triggers.json with a list of {"query": "...", "should_trigger": true}."#,
            ));
        }
        let earlier = |revision| -> Result<Router> {
            let then = library.at_branch_point(revision)?;
            let examples = Examples::at_branch_point(&then, library, revision)?;
            // A registry that is given may be one of the library's files, and have changed too.
            let given = registry.and_then(|path| path.canonicalize().ok());
            let own = given.and_then(|path| {
                then.file_at(&crate::paths::slashed(path.strip_prefix(&library.root).ok()?))
            });
            let registry =
                own.map_or_else(|| Router::registry_of(&then, registry), |it| then.registry_in(it));
            // An old mistake in it is nothing that the user can mend.
            let mut router = Router::new(&then, registry.unwrap_or_default(), &examples.all);
            router.understand(&then, model, &[])?;
            Ok(router)
        };
        let mut router = Router::new(library, Router::registry_of(library, registry)?, &all);
        let prompts: Vec<&str> = all.iter().map(|example| &*example.prompt).collect();
        let meanings = router.understand(library, model, &prompts)?;
        Ok(Self::run(&router, &all, &meanings, since.map(earlier).transpose()?.as_ref()))
    }

    fn run(
        router: &Router,
        examples: &[Example],
        meanings: &[Vector],
        earlier: Option<&Router>,
    ) -> Self {
        let wanted = examples.iter().filter(|example| example.should_reach);
        let claims: FxHashSet<(String, &str)> =
            wanted.map(|example| (gist(&example.prompt), &*example.skill)).collect();
        // Only one skill can come first, so a prompt that several claim may reach any of them.
        let passes = |example: &Example, first: &Option<Standing>| {
            let first = first.as_ref().map(|first| &*first.skill);
            match example.should_reach {
                true => first.is_some_and(|first| claims.contains(&(gist(&example.prompt), first))),
                false => first != Some(&example.skill),
            }
        };
        let miss = |(place, example): (usize, &Example)| {
            let meaning = meanings.get(place);
            let (taken_by, own) = router.try_unseen(&example.prompt, meaning, &example.skill)?;
            let passed_with = |earlier: &Router| {
                let then = earlier.try_unseen(&example.prompt, meaning, &example.skill);
                then.is_some_and(|(first, _)| passes(example, &first))
            };
            (!passes(example, &taken_by)).then(|| Miss {
                path: example.path.clone(),
                line: example.line,
                prompt: example.prompt.clone(),
                should_reach: example.should_reach,
                own,
                taken_by,
                regressed: earlier.map(passed_with),
            })
        };
        let misses: Vec<Miss> = examples.par_iter().enumerate().filter_map(miss).collect();
        let [should_reach, should_not_reach] = [true, false].map(|kind| {
            let total = examples.iter().filter(|it| it.should_reach == kind).count();
            let missed = misses.iter().filter(|it| it.should_reach == kind).count();
            Tally { passed: total - missed, total }
        });
        Self { version: 1, should_reach, should_not_reach, misses }
    }

    /// The misses that fail the run: beside an earlier router, only the new ones.
    pub fn failures(&self) -> impl Iterator<Item = &Miss> {
        self.misses.iter().filter(|miss| miss.regressed != Some(false))
    }
}
