//! The title and the one-sentence objective.

use super::{Page, inert};
use crate::commands::collapse::plan::Shape;
use crate::english::prose::{lowered, stopped, unmarked};
use crate::graph::Phase;
use crate::summary::constraints::sentences;
use crate::wording::list;

/// More than these make a sentence unreadable.
const MAX_TOPICS: usize = 12;

pub struct Objective {
    pub title: String,
    pub sentence: String,
    is_derived: bool,
}

impl Objective {
    pub fn of(page: &Page) -> Self {
        let stated = match page.group.shape {
            Shape::Phase(phase) => phase.objective.as_deref().and_then(stated),
            _ => None,
        };
        let is_derived = stated.is_none();
        Self { title: title(page), sentence: stated.unwrap_or_else(|| derived(page)), is_derived }
    }

    pub fn section(&self) -> String {
        let note = "\n\n*Derived from the merged skills, since the library states no objective.*";
        format!(
            "## Objective\n\n{}{}",
            inert(&self.sentence),
            if self.is_derived { note } else { "" }
        )
    }
}

fn title(page: &Page) -> String {
    match page.group.shape {
        Shape::Phase(Phase { number, name: Some(name), .. }) => format!("Phase {number}: {name}"),
        Shape::Phase(phase) => format!("Phase {}", phase.number),
        Shape::Lane(phase, lane) if lane.len() == 1 => {
            format!("Phase {}, lane {}", phase.number, lane.to_uppercase())
        }
        Shape::Lane(phase, lane) => {
            format!("Phase {}, {} lane", phase.number, page.group.work_class().unwrap_or(lane))
        }
        Shape::Chosen | Shape::Kept => {
            let words = page.group.name.replace('-', " ");
            words[..1].to_uppercase() + &words[1..]
        }
    }
}

fn stated(objective: &str) -> Option<String> {
    let first = unmarked(sentences(objective, false).first()?);
    Some(if first.ends_with('?') {
        format!("Answer one question: {}", lowered(&first))
    } else {
        stopped(&first)
    })
}

fn derived(page: &Page) -> String {
    let topics: Option<Vec<&String>> = page.parts.iter().map(|part| part.topic.as_ref()).collect();
    let work = match topics.filter(|it| !it.is_empty() && page.group.phase_number().is_some()) {
        Some(topics) => format!("Produce the {}", some_of(topics)),
        None if page.parts.len() == 1 => format!("Apply {} to the task", page.parts[0].title),
        None if page.parts.is_empty() => "Take each work item through its lane".into(),
        None => format!(
            "Apply {} wherever they bear on the task",
            some_of(page.parts.iter().map(|part| &part.title).collect())
        ),
    };
    match (page.group.shape, page.group.work_class()) {
        (Shape::Lane(_, lane), Some(class)) => {
            // A key such as `aifirst_value` spells the class as a folder name would.
            let is_named_for_class = class.replace('-', "").eq_ignore_ascii_case(lane);
            let name = if is_named_for_class { class } else { lane };
            let work = work.replace(&format!(" {lane} "), &format!(" {name} "));
            format!("{work} for the {class} work items.")
        }
        _ => format!("{work}."),
    }
}

fn some_of(mut names: Vec<&String>) -> String {
    let more = "more".to_owned();
    if names.len() > MAX_TOPICS {
        names.truncate(MAX_TOPICS - 1);
        return list(names.into_iter().chain([&more]));
    }
    list(names)
}
