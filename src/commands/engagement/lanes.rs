//! Sends each work item into the one lane that takes its class.

use serde::Serialize;
use serde_yaml::Value;

use super::contract::{Handover, letters, scalar, text_under};
use super::method::Method;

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

/// The first list in `contract` whose members have classes. `work_items` may also be a map by id.
pub fn work_items(contract: &Handover) -> Option<Vec<WorkItem>> {
    let item = |id, value| WorkItem { id, class: text_under(value, CLASS_KEYS) };
    let listed = |(index, value): (usize, &Value)| WorkItem {
        id: text_under(value, &["id", "name", "item", "title"])
            .unwrap_or_else(|| format!("item {}", index + 1)),
        class: text_under(value, CLASS_KEYS),
    };
    let named = contract.get("work_items");
    let keyed = named.and_then(Value::as_mapping).map(|map| {
        map.iter().filter_map(|(id, value)| Some(item(scalar(id)?, value))).collect::<Vec<_>>()
    });
    let lists = named.into_iter().chain(contract.values()).filter_map(Value::as_sequence);
    let lists = lists.map(|items| items.iter().enumerate().map(listed).collect());
    keyed.into_iter().chain(lists).find(|items| items.iter().any(|item| item.class.is_some()))
}

/// The lanes of `phase`, each with the items that it takes.
pub fn lanes(method: &Method, phase: i32, items: &[WorkItem]) -> Vec<Lane> {
    let mut lanes: Vec<Lane> = Vec::new();
    for skill in method.members_in(phase) {
        let Some(name) = &skill.lane else { continue };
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
    fn is_for(&self, item: &WorkItem) -> bool {
        self.class.is_some()
            && self.class.as_deref().map(letters) == item.class.as_deref().map(letters)
    }
}
