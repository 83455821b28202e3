//! A skill as an engagement needs to know it.

use std::path::Path;

use serde::{Deserialize, Serialize};

use crate::graph::{Library, Role, Skill, fact};

#[derive(Clone, Serialize, Deserialize)]
pub struct Member {
    pub id: String,
    pub role: Role,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub phase: Option<i32>,
    /// A skill that names a class and no lane is in a lane called after the class.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub lane: Option<String>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub work_class: Option<String>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub waits_for: Vec<String>,
    /// The skills that were collapsed into it.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub sub_objectives: Vec<String>,
    /// For a critic that is a page of a collapsed skill, that page's path in the library.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub page: Option<String>,
}

impl Member {
    pub fn all_of(library: &Library) -> Vec<Self> {
        library.skills.iter().flat_map(|skill| Self::with_critics(library, skill)).collect()
    }

    /// Whether it stands outside the phases and looks at each contract.
    pub fn is_reviewer(&self) -> bool {
        self.phase.is_none() && matches!(self.role, Role::Council | Role::Gate)
    }

    /// Its own name, and those of the skills that were collapsed into it.
    pub fn names(&self) -> impl Iterator<Item = &String> {
        std::iter::once(&self.id).chain(&self.sub_objectives)
    }

    fn with_critics(library: &Library, skill: &Skill) -> Vec<Self> {
        let listed = |key| {
            let text = fact(library.file(skill.file), key).and_then(|node| node.text());
            text.unwrap_or_default().split_whitespace()
        };
        let critic = |page: &str| {
            Some(Self {
                id: Path::new(page).file_stem()?.to_string_lossy().into(),
                role: Role::Critic,
                phase: Some(skill.phase_number()?),
                lane: None,
                work_class: None,
                waits_for: vec![skill.id.clone()],
                sub_objectives: Vec::new(),
                page: Some(crate::paths::join(&skill.folder, page)?),
            })
        };
        let critics: Vec<Self> = listed("critics").filter_map(critic).collect();
        let awaited = skill.waits_for.iter().flat_map(|(name, _)| library.skills_named(name));
        let own = listed("sub-objectives").filter(|name| critics.iter().all(|it| it.id != *name));
        let member = Self {
            id: skill.id.clone(),
            role: skill.role,
            phase: skill.phase_number(),
            lane: skill.lane.clone().or(skill.work_class.clone()),
            work_class: skill.work_class.clone(),
            waits_for: awaited.map(|other| other.id.clone()).collect(),
            sub_objectives: own.map(String::from).collect(),
            page: None,
        };
        std::iter::once(member).chain(critics).collect()
    }
}
