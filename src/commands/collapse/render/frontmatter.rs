//! The frontmatter of a merged skill, with its facts under `metadata` as strings.

use super::Page;
use super::objective::Objective;
use crate::commands::collapse::plan::Shape;
use crate::commands::collapse::relocate::Relocation;
use crate::graph::Skill;
use crate::syntax::Node;
use crate::wording::is_any;

pub fn section(page: &Page, objective: &Objective, relocation: &Relocation) -> String {
    let mut text = String::from("---\n");
    text += &line("name", &page.group.name);
    text += &line("description", &objective.description);
    // A grant that only some of the merged skills had would now serve them all.
    for key in ["license", "allowed-tools"] {
        text.extend(shared(page, key).map(|value| line(key, &value)));
    }
    let is_manual = |skill: &&Skill| {
        let value = field(page, skill, "disable-model-invocation").and_then(Node::text);
        value.is_some_and(|value| is_any(value, &["true", "yes", "on", "1"]))
    };
    if page.group.members.iter().any(is_manual) {
        text += "disable-model-invocation: true\n";
    }
    text += "metadata:\n";
    for (key, value) in facts(page, relocation).iter().filter(|(_, value)| !value.is_empty()) {
        text += &format!("  {}", line(key, value));
    }
    text + "---"
}

fn facts(page: &Page, relocation: &Relocation) -> [(&'static str, String); 6] {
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
    let ids: Vec<&str> = group.members.iter().map(|skill| skill.id.as_str()).collect();
    [
        ("phase", group.phase_number().map(|number| number.to_string()).unwrap_or_default()),
        ("role", role.into()),
        ("lane", lane.into()),
        ("work-class", class.unwrap_or_default().into()),
        ("waits-for", waits.join(" ")),
        ("sub-objectives", ids.join(" ")),
    ]
}

/// The value of `key`, if every merged skill has the same.
fn shared(page: &Page, key: &str) -> Option<String> {
    let value = |skill: &&Skill| {
        let node = field(page, skill, key)?;
        let items: Vec<&str> = node.items().iter().filter_map(Node::text).collect();
        Some(node.text().map_or_else(|| items.join(", "), String::from))
    };
    let mut values = page.group.members.iter().map(value);
    let first = values.next()??;
    (!first.is_empty() && values.all(|other| other.as_ref() == Some(&first))).then_some(first)
}

fn field<'a>(page: &Page<'a>, skill: &Skill, key: &str) -> Option<&'a Node> {
    page.library.file(skill.file).doc.field(key)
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
