//! The frontmatter of a merged skill, with its facts under `metadata` as strings.

use super::objective::Objective;
use super::{Page, description, keys};
use crate::commands::collapse::carried::Carrier;
use crate::commands::collapse::plan::Shape;
use crate::commands::collapse::relocate::Relocation;
use crate::error::Result;
use crate::wording::is_any;

pub fn section(page: &Page, objective: &Objective, carrier: &mut Carrier) -> Result<String> {
    let chosen = carrier.choices.descriptions.get(&page.group.name).cloned();
    let description = chosen.unwrap_or_else(|| description::of(page, objective));
    let (carried, notes) = keys::merged(page, &description)?;
    carrier.relocation.notes.extend(notes);
    let mut text = String::from("---\n");
    text += &line("name", &page.group.name);
    text += &line("description", &description);
    text += &keys::yaml(&carried);
    text += "metadata:\n";
    for (key, value) in facts(page, &carrier.relocation).iter().filter(|(_, it)| !it.is_empty()) {
        text += &format!("  {}", line(key, value));
    }
    Ok(text + "---")
}

fn facts(page: &Page, relocation: &Relocation) -> [(&'static str, String); 7] {
    let group = page.group;
    let (role, lane, class) = match group.shape {
        Shape::Phase(_) if page.lanes.is_empty() => ("synthesizer", "", None),
        Shape::Phase(_) => ("router", "", None),
        Shape::Lane(_, lane) => ("leaf", lane, group.work_class()),
        Shape::Chosen | Shape::Kept => ("", "", None),
    };
    // The router runs both before and after its lanes, which its role says and a wait cannot.
    let is_lane = |name: &&str| page.lanes.iter().any(|lane| lane.name == *name);
    let mut waits: Vec<&str> = group.members.iter().flat_map(|it| relocation.waits(it)).collect();
    waits.retain(|name| !is_lane(name));
    waits.sort_unstable();
    waits.dedup();
    let ids: Vec<&str> = page.parts.iter().map(|part| part.skill.id.as_str()).collect();
    let critics: Vec<&str> = page.critics.iter().map(|part| part.page.as_str()).collect();
    [
        ("phase", group.phase_number().map(|number| number.to_string()).unwrap_or_default()),
        ("role", role.into()),
        ("lane", lane.into()),
        ("work-class", class.unwrap_or_default().into()),
        ("waits-for", waits.join(" ")),
        ("sub-objectives", ids.join(" ")),
        ("critics", critics.join(" ")),
    ]
}

/// A JSON string is a YAML string, so anything but plain words is written as one.
fn line(key: &str, value: &str) -> String {
    let is_plain = value.contains(|c: char| c.is_ascii_alphabetic())
        && value.starts_with(|c: char| c.is_ascii_alphanumeric())
        && value.chars().all(|c| c.is_ascii_alphanumeric() || matches!(c, ' ' | '-'))
        && value.parse::<f64>().is_err()
        && !is_any(value, &["true", "false", "yes", "no", "on", "off", "null"]);
    let quoted = serde_json::Value::from(value).to_string();
    format!("{key}: {}\n", if is_plain { value } else { &quoted })
}
