//! The title, the one-sentence objective and the description.

use super::Page;
use super::prose::{lowered, stopped, unmarked};
use crate::commands::collapse::plan::Shape;
use crate::graph::constraints::sentences;
use crate::graph::{Contract, Phase, Role};
use crate::wording::{list, pattern};

const MAX_DESCRIPTION: usize = 1024;
/// More than these make a sentence unreadable.
const MAX_TOPICS: usize = 12;

pub struct Objective {
    pub title: String,
    pub description: String,
    sentence: String,
    is_derived: bool,
}

pattern!(WHEN = r"(?i)^.*?(?-u:\b)when(?:ever)?:? ");

impl Objective {
    pub fn of(page: &Page) -> Self {
        let title = title(page);
        let stated = match page.group.shape {
            Shape::Phase(phase) => phase.objective.as_deref().and_then(stated),
            _ => None,
        };
        let is_derived = stated.is_none();
        let sentence = stated.unwrap_or_else(|| derived(page));
        let opening = match page.group.shape {
            Shape::Chosen => String::new(),
            _ => format!("{title}. "),
        };
        let description = fitted(&format!("{opening}{sentence}"), &when_to_use(page));
        Self { title, description, sentence, is_derived }
    }

    pub fn section(&self) -> String {
        let note = "\n\n*Derived from the merged skills, since the library states no objective.*";
        format!("## Objective\n\n{}{}", self.sentence, if self.is_derived { note } else { "" })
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
    let first = unmarked(sentences(objective, false).next()?);
    Some(if first.ends_with('?') {
        format!("Answer one question: {}", lowered(&first))
    } else {
        stopped(&first)
    })
}

fn derived(page: &Page) -> String {
    let topics: Option<Vec<&String>> = page.parts.iter().map(|part| part.topic.as_ref()).collect();
    let work = match topics.filter(|topics| !topics.is_empty()) {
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

fn when_to_use(page: &Page) -> String {
    let condition = |trigger: String| {
        let found = WHEN.find(&trigger)?;
        Some(trigger[found.end()..].trim_end_matches('.').to_owned())
    };
    let mut conditions = page.parts.iter().filter_map(|part| condition(part.trigger()?));
    match (page.group.shape, page.group.work_class()) {
        (Shape::Phase(phase), _) => {
            let is_inbound =
                |it: &&Contract| it.to.phase == phase.number && it.from.phase < phase.number;
            let inbound = page.library.contracts.iter().find(is_inbound);
            let start = inbound.map(|it| format!("Contract {} has been handed over", it.number));
            let opener = page.parts.first().and_then(|part| condition(part.trigger()?));
            let start = start.or(opener).unwrap_or_else(|| "the work reaches this phase".into());
            format!("Use when {start}{}.", single_topics(page))
        }
        (Shape::Lane(..), Some(class)) => format!("Use when work items are classed {class}."),
        (Shape::Lane(..), None) => "Use when the phase's work items have been routed.".into(),
        _ => match conditions.next() {
            Some(first) => {
                let others: String = conditions.map(|it| format!("; or when {it}")).collect();
                format!("Use when {first}{others}.")
            }
            None => "Use when a task calls for any of these.".into(),
        },
    }
}

/// Names the phase's subjects, so that a request for one of them finds the skill.
fn single_topics(page: &Page) -> String {
    if !page.lanes.is_empty() {
        return ", to send work items to their lanes and to bring the results together".into();
    }
    let leaves = page.parts.iter().filter(|part| part.skill.role == Role::Leaf);
    let topics: Vec<&String> = leaves.filter_map(|part| part.topic.as_ref()).collect();
    if topics.is_empty() { String::new() } else { format!(", or to work on {}", some_of(topics)) }
}

/// Both sentences within the limit of a description, which may hold neither tags nor `---`.
fn fitted(what: &str, when: &str) -> String {
    let cut = |text: &str, room: usize| {
        if text.len() <= room {
            return text.to_owned();
        }
        let start = &text[..text.floor_char_boundary(room - 1)];
        let end = start.rfind([';', ',']).or(start.rfind(' ')).unwrap_or(start.len());
        format!("{}.", &start[..end])
    };
    let what = cut(what, MAX_DESCRIPTION / 2);
    let text = format!("{what} {}", cut(when, MAX_DESCRIPTION - what.len() - 1));
    unmarked(&text).replace('<', "‹").replace('>', "›").replace("---", "—")
}
