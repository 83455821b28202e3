//! Sends each work item into the one lane that takes its class.

use serde::Serialize;
use serde_yaml::Value;

use super::contract::{Handover, scalar};
use crate::graph::{Information, Library, Skill};
use crate::wording::{is_any, slug};

#[derive(Serialize)]
pub struct Lane {
    pub lane: String,
    /// `None` for a lane that cuts across all items.
    pub class: Option<String>,
    pub items: Vec<String>,
}

pub struct WorkItem {
    id: String,
    class: Option<String>,
}

const CLASS_KEYS: &[&str] = &["class", "classification", "work_class"];

/// The first list in `contract` whose members have classes.
pub fn work_items(contract: &Handover) -> Option<Vec<WorkItem>> {
    let item = |(index, value): (usize, &Value)| WorkItem {
        id: field(value, &["id"])
            .or_else(|| field(value, &["name", "item", "title"]))
            .unwrap_or_else(|| format!("item {}", index + 1)),
        class: field(value, CLASS_KEYS),
    };
    let named = contract.get("work_items").into_iter();
    named
        .chain(contract.values())
        .filter_map(Value::as_sequence)
        .map(|items| items.iter().enumerate().map(item).collect::<Vec<_>>())
        .find(|items| items.iter().any(|item| item.class.is_some()))
}

/// The lanes of `phase`, each with the items that it takes.
pub fn lanes(library: &Library, phase: i32, items: &[WorkItem]) -> Vec<Lane> {
    let mut lanes: Vec<Lane> = Vec::new();
    for skill in library.skills_in(phase) {
        let Some(name) = lane_name(skill) else { continue };
        let class = skill.work_class.clone();
        match lanes.iter_mut().find(|lane| lane.lane == *name) {
            Some(lane) => lane.class = lane.class.take().or(class),
            None => lanes.push(Lane { lane: name.clone(), class, items: Vec::new() }),
        }
    }
    for lane in &mut lanes {
        let taken = items.iter().filter(|item| lane.class.is_none() || lane.is_for(item));
        lane.items = taken.map(|item| item.id.clone()).collect();
    }
    lanes
}

/// A skill that names a class and no lane is in a lane called after the class.
pub fn lane_name(skill: &Skill) -> Option<&String> {
    skill.lane.as_ref().or(skill.work_class.as_ref())
}

pub fn classes(lanes: &[Lane]) -> Vec<&str> {
    lanes.iter().filter_map(|lane| lane.class.as_deref()).collect()
}

/// A problem for each item that would not end up in exactly one lane.
pub fn unroutable(lanes: &[Lane], items: &[WorkItem]) -> Vec<String> {
    let classes = classes(lanes).join(", ");
    let mut seen = rustc_hash::FxHashSet::default();
    let problem = |item: &WorkItem| {
        if !seen.insert(item.id.clone()) {
            return Some(format!("work item {} is listed twice", item.id));
        }
        (!lanes.iter().any(|lane| lane.is_for(item))).then(|| {
            format!("no lane takes work item {}: its class must be one of {classes}", item.id)
        })
    };
    items.iter().filter(|_| !classes.is_empty()).filter_map(problem).collect()
}

impl Lane {
    /// `AI-First`, `ai_first` and `AIFirst` are one class.
    fn is_for(&self, item: &WorkItem) -> bool {
        let letters = |class: &Option<String>| Some(slug(class.as_ref()?).replace('-', ""));
        self.class.is_some() && letters(&self.class) == letters(&item.class)
    }
}

fn field(item: &Value, keys: &[&str]) -> Option<String> {
    let is_wanted =
        |key: &Value| key.as_str().is_some_and(|key| is_any(&Information::key_of(key), keys));
    scalar(item.as_mapping()?.iter().find(|(key, _)| is_wanted(key))?.1)
}
