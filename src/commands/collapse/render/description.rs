//! The description of a merged skill, by which a request for any of its sources finds it.

use super::Page;
use super::calls::Calls;
use super::objective::Objective;
use super::parts::Part;
use crate::commands::collapse::plan::Shape;
use crate::english::prose::{self, stopped, unmarked};
use crate::graph::Role;
use crate::wording::list;

const MAX_DESCRIPTION: usize = 1024;

/// It may hold neither tags nor `---`.
pub fn of(page: &Page, objective: &Objective) -> String {
    let text = match page.group.shape {
        Shape::Chosen | Shape::Kept => of_each(page, &Calls::of(page)),
        _ => {
            let what =
                cut(&format!("{}. {}", objective.title, objective.sentence), MAX_DESCRIPTION / 2);
            format!("{what} {}", cut(&when_to_use(page), MAX_DESCRIPTION - what.len() - 1))
        }
    };
    unmarked(&text).replace('<', "‹").replace('>', "›").replace("---", "—")
}

/// Each source's own words, in a fair share of the room.
fn of_each(page: &Page, calls: &Calls) -> String {
    let mut order: Vec<(usize, &Part)> = page.sources().enumerate().collect();
    order.sort_by_key(|(_, part)| part.skill.description.len());
    let (mut room, mut cues) = (MAX_DESCRIPTION, vec![String::new(); order.len()]);
    for (done, (index, part)) in order.into_iter().enumerate() {
        cues[index] = cue(page, calls, part, (room / (cues.len() - done)).saturating_sub(1));
        room = room.saturating_sub(cues[index].len() + 1);
    }
    cues.join(" ").trim().to_owned()
}

/// What says when to use it comes before what only says what it does.
fn cue(page: &Page, calls: &Calls, part: &Part, room: usize) -> String {
    let mut sentences = part.description();
    let points_to_sibling = |sentence: &String| {
        let mut others = page.sources().filter(|other| other.skill.file != part.skill.file);
        !prose::is_trigger(sentence) && others.any(|other| sentence.contains(&other.skill.id))
    };
    sentences.retain(|sentence| !points_to_sibling(sentence));
    sentences.iter_mut().for_each(|sentence| *sentence = calls.titled(sentence));
    let whole = |sentences: &[String]| stopped(&format!("{}: {}", part.title, sentences.join(" ")));
    if whole(&sentences).len() > room {
        sentences.sort_by_key(|sentence| !prose::is_trigger(sentence));
    }
    while sentences.len() > 1 && whole(&sentences[..sentences.len() - 1]).len() + 40 > room {
        sentences.pop();
    }
    cut(&whole(&sentences), room)
}

fn when_to_use(page: &Page) -> String {
    match (page.group.shape, page.group.work_class()) {
        (Shape::Lane(..), Some(class)) => format!("Use when work items are classed {class}."),
        (Shape::Lane(..), None) => "Use when the phase's work items have been routed.".into(),
        _ => {
            let start =
                page.inbound().map(|it| format!("Contract {} has been handed over", it.number));
            let opener = || Some(prose::condition(&page.parts.first()?.trigger()?)?.to_owned());
            let start =
                start.or_else(opener).unwrap_or_else(|| "the work reaches this phase".into());
            format!("Use when {start}{}.", single_topics(page))
        }
    }
}

/// Names the phase's subjects, so that a request for one of them finds the skill.
fn single_topics(page: &Page) -> String {
    let is_own_subject = |part: &&Part| matches!(part.skill.role, Role::Leaf | Role::Critic);
    let topic = |part: &Part| part.topic.clone().unwrap_or_else(|| part.title.to_lowercase());
    let topics = list(page.sources().filter(is_own_subject).map(topic));
    let routing = ", to send work items to their lanes and to bring the results together";
    let routing = if page.lanes.is_empty() { "" } else { routing };
    if topics.is_empty() { routing.into() } else { format!("{routing}, or to work on {topics}") }
}

pub fn cut(text: &str, room: usize) -> String {
    if text.len() <= room {
        return text.to_owned();
    }
    let start = &text[..text.floor_char_boundary(room.saturating_sub(2))];
    let pause = start.rfind([';', ',', '—']).filter(|at| at * 2 > start.len());
    let start = &start[..pause.or(start.rfind(' ')).unwrap_or(start.len())];
    let closing = if start.matches('"').count() % 2 == 1 { "\"" } else { "" };
    if start.is_empty() {
        String::new()
    } else {
        format!("{}{closing}.", start.trim_end_matches(['.', ' ']))
    }
}
