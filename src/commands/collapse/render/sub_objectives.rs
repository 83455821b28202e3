//! The sub-objectives, a line each, the critics, and the lanes that a router sends work to.

use super::calls::Calls;
use super::parts::Part;
use super::{Page, inert, keys, pages};
use crate::commands::collapse::carried::Carrier;
use crate::commands::collapse::draft::Drafted;
use crate::commands::collapse::plan::{Group, Shape};
use crate::commands::collapse::relocate::{Relocation, reference};
use crate::english::prose::{series, stopped};
use crate::graph::Role;
use crate::wording::{count, list};

/// What the client puts into a skill's body and not into a page that is read.
const VARIABLES: &[&str] = &[
    "CLAUDE_SKILL_DIR", "CLAUDE_PLUGIN_ROOT", "CLAUDE_PLUGIN_DATA", "CLAUDE_PROJECT_DIR",
    "CLAUDE_SESSION_ID",
];

pub fn section(page: &Page, texts: &[Drafted], carrier: &mut Carrier) -> String {
    if page.parts.is_empty() {
        return String::new();
    }
    let unread =
        list(page.parts.iter().filter(|it| pages::is_unread(page, it)).map(|it| &it.skill.id));
    if !unread.is_empty() {
        carrier.relocation.notes.insert(format!(
            "Few constraints were recognised in {unread}, and only English wording can be. The \
             pages keep every word, and {} says to read them first.",
            page.group.name
        ));
    }
    let opening = match page.group.shape {
        Shape::Chosen => {
            "Take those that the task calls for. Each is a page here and no skill to call: read it \
             before you do its part."
        }
        _ => {
            "Choose your own steps, and any order that is not given here. Read a page before \
             you work out a figure, class or score that is not defined here."
        }
    };
    let writers = page.parts.iter().filter(|part| part.skill.role == Role::Synthesizer).count();
    let lines = page.parts.iter().map(|part| line(page, part, writers == 1, &carrier.relocation));
    let shapes = if page.parts.iter().any(|part| part.flow.shape().is_some()) {
        " Shapes are samples: add keys and adapt units. Write one YAML mapping, with each page's \
         findings under its folder's name."
    } else {
        ""
    };
    format!(
        "## Sub-objectives\n\n{opening}{shapes}\n\n{}{}",
        lines.collect::<String>(),
        on_pages(page, texts)
    )
}

pub fn critics(page: &Page) -> String {
    if page.critics.is_empty() {
        return String::new();
    }
    let line = |part: &Part| stopped(&format!("- **{}**{}", part.link(), what(part))) + "\n";
    format!(
        "## Critics\n\nNever be your own critic. Once the analyses are written down, a subagent or \
         another session that took no part in them reads them and follows the page. If you cannot \
         start one, stop there and ask your caller to. Add each objection and your answer to \
         your findings, under `objections`.\n\n{}",
        page.critics.iter().map(line).collect::<String>()
    )
}

pub fn lanes(page: &Page) -> String {
    if page.lanes.is_empty() {
        return String::new();
    }
    let is_by_class = page.lanes.iter().any(|lane| lane.work_class().is_some());
    let row = |lane: &&Group| {
        let takes = match (lane.work_class(), lane.shape) {
            (Some(class), _) => format!("{class} items"),
            (None, Shape::Lane(_, name)) if !is_by_class => {
                format!("Items for lane {}", name.to_uppercase())
            }
            (None, _) => "Every item, whatever its class".into(),
        };
        format!(
            "| {} | [{name}](../{name}/SKILL.md) |\n",
            takes.replace('|', "\\|"),
            name = lane.name
        )
    };
    format!(
        "## Lanes\n\nSend each work item to every lane below that takes it, and bring the lanes' \
         results together here.\n\n| Work | Skill |\n|---|---|\n{}",
        page.lanes.iter().map(row).collect::<String>()
    )
}

fn what(part: &Part) -> String {
    let shape = part.flow.shape().map(|shape| format!(", as `{shape}`")).unwrap_or_default();
    match part.purpose() {
        _ if !part.products.is_empty() => format!(" produces {}{shape}", series(&part.products)),
        Some(purpose) if shape.is_empty() => format!(": {}", inert(&purpose)),
        Some(purpose) => format!(": {} It answers{}", stopped(&inert(&purpose)), &shape[1..]),
        None => shape,
    }
}

fn line(page: &Page, part: &Part, has_one_writer: bool, relocation: &Relocation) -> String {
    let mut sentences = vec![format!("- **{}**{}", part.link(), what(part))];
    let is_last = has_one_writer && part.skill.role == Role::Synthesizer && page.parts.len() > 1;
    if !is_last && !part.flow.reads.is_empty() {
        sentences.push(format!(
            "It reads {}",
            list(part.flow.reads.iter().map(|key| format!("`{key}`")))
        ));
    }
    sentences.extend(
        part.flow
            .model
            .as_ref()
            .map(|heading| format!("Its page gives the shape, under \"{heading}\"")),
    );
    sentences.extend(order(page, part, is_last, relocation));
    sentences.extend(keys::subagent(page, part));
    if part.is_bound_on_page {
        sentences
            .push(format!("Its page has {} to keep", count(part.constraints.len(), "constraint")));
    } else if pages::is_unread(page, part) {
        sentences.push("Read its page first, for the rules that it states".into());
    }
    sentences.iter().map(|sentence| stopped(sentence)).collect::<Vec<_>>().join(" ") + "\n"
}

fn order(page: &Page, part: &Part, is_last: bool, relocation: &Relocation) -> Option<String> {
    let awaited = part.skill.waits_for.iter().filter_map(|(name, _)| {
        let other = page.library.skills_named(name).next()?;
        Some(reference(other, relocation.home(other), &page.home.folder))
    });
    let awaited: Vec<String> = awaited.collect();
    match part.skill.role {
        _ if is_last && matches!(page.group.shape, Shape::Phase(_)) => {
            Some("It comes last, and reads all the other findings".into())
        }
        _ if !awaited.is_empty() => Some(format!("It follows {}", list(awaited))),
        Role::Router if !page.lanes.is_empty() => Some("It comes first".into()),
        _ => None,
    }
}

/// How to read what was written for a skill's body, which the client fills in and a page is not.
fn on_pages(page: &Page, texts: &[Drafted]) -> String {
    let has = |mark: &str| texts.iter().any(|it| it.text.contains(mark));
    let used = VARIABLES.iter().filter(|name| has(name));
    let mut hints: Vec<String> = used.map(|name| format!("`{name}` is `${{{name}}}`")).collect();
    if page.sources().any(|part| part.has_files) {
        hints.insert(0, "a relative path starts from the page's folder".into());
    }
    if has("{baseDir}") {
        hints.push("`baseDir` is the folder of this file".into());
    }
    if has("$ARGUMENTS") || page.sources().any(|part| part.front.field("arguments").is_some()) {
        hints.push("an argument's placeholder stands for what you were called with".into());
    }
    let calls = Calls::of(page);
    if texts.iter().any(|it| calls.are_in(&it.text)) {
        hints.push("a slash command that names a page stands for that page".into());
    }
    if has(" !`") || has("\n!`") {
        hints.push("a command marked with an exclamation mark is yours to run".into());
    }
    if hints.is_empty() { String::new() } else { format!("\nOn a page, {}.\n", list(hints)) }
}
