//! What a skill declares about itself, with defaults from its name where it is silent.

use super::Role;
use super::{SkillNumber, phase_folder, phase_label};
use crate::paths;
use crate::syntax::{Node, Span};
use crate::wording::{has_any, is_any, words};
use crate::workspace::config::SkillConfig;
use crate::workspace::{CONFIG_FILE, Config, File, FileId, Location};

#[derive(Debug)]
pub struct Skill {
    pub file: FileId,
    /// The folder's path.
    pub folder: String,
    /// The folder's name, which is what the client calls the skill.
    pub id: String,
    /// `id` without its number.
    pub slug: String,
    pub number: Option<SkillNumber>,
    /// The frontmatter key that gives `number`, if the folder's name does not.
    pub number_key: Option<&'static str>,
    /// The 3 of `3-x`, in a library whose folders open with their phase.
    pub prefix: Option<i32>,
    pub name: Option<String>,
    pub description: String,
    /// `None` for the council and for skills outside any phase.
    pub phase: Option<Placement>,
    pub role: Role,
    pub lane: Option<String>,
    /// The class of work item that its lane takes. A lane without one cuts across all items.
    pub work_class: Option<String>,
    /// The names of the skills whose output it needs, and where each is written.
    pub waits_for: Vec<(String, Location)>,
    /// Whether collapse leaves it a skill of its own.
    pub keep: bool,
    /// Where its name is declared: the evidence that it exists.
    pub at: Location,
}

/// A skill's phase and what declares it.
#[derive(Debug, Clone)]
pub struct Placement {
    pub number: i32,
    /// A name given beside the number.
    pub name: Option<String>,
    pub source: Source,
    /// The number itself if it is written in the skill's frontmatter, else the nearest evidence.
    pub at: Location,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Source {
    Config,
    Frontmatter,
    Folder,
    Description,
    /// A folder such as `phase2/` above the skill's own.
    Group,
}

impl Skill {
    pub fn phase_number(&self) -> Option<i32> {
        self.phase.as_ref().map(|phase| phase.number)
    }

    /// The phase that the folder's name gives, which its frontmatter may contradict.
    pub fn folder_phase(&self) -> Option<i32> {
        let in_name = self.number.as_ref().filter(|_| self.number_key.is_none());
        self.prefix.or_else(|| in_name?.phase).or_else(|| Some(phase_folder(&self.id)?.0))
    }

    /// The slug in title case: "Input Shape Classifier".
    pub fn title(&self) -> String {
        let capitalized = words(&self.slug).map(|(_, word)| {
            let mut letters = word.chars();
            letters
                .next()
                .into_iter()
                .flat_map(char::to_uppercase)
                .chain(letters)
                .collect::<String>()
        });
        capitalized.collect::<Vec<_>>().join(" ")
    }

    pub(super) fn read(file: &File, root_name: &str, files: &[File], config: &Config) -> Self {
        let doc = &file.doc;
        let folder = paths::parent(&file.path);
        let id = if folder.is_empty() { root_name } else { paths::name(folder) };
        let at = file.at(doc.field("name").map_or_else(|| doc.line(1), Node::inner_span));
        let text =
            |node: Option<&Node>| node.and_then(Node::text).map(|text| text.trim().to_owned());
        let unset = SkillConfig::default();
        let (set, set_at) = match config.skills.get_key_value(id) {
            Some((key, set)) => {
                let config_file = files.iter().find(|file| file.path == CONFIG_FILE);
                (set, config_file.map_or(at.clone(), |file| file.at(key.span())))
            }
            None => (&unset, at.clone()),
        };
        let numbered = SkillNumber::of_folder(id);
        let slug = numbered
            .as_ref()
            .map(|found| found.2)
            .or_else(|| phase_folder(id).map(|found| found.2))
            .filter(|slug| !slug.is_empty())
            .unwrap_or(id);
        let number = numbered.map(|found| found.0);
        let declared_role = text(fact(file, "role"))
            .and_then(|role| Role::ALL.iter().find(|(name, _)| role.eq_ignore_ascii_case(name)));
        let role = set
            .role
            .or(declared_role.map(|found| found.1))
            .unwrap_or_else(|| default_role(file, number.as_ref(), slug));
        let phase = match set.phase {
            Some(number) => {
                Some(Placement { number, name: None, source: Source::Config, at: set_at.clone() })
            }
            None => placement(file, id, number.as_ref(), &at),
        };
        let kept = text(fact(file, "keep")).map(|keep| is_any(&keep, &["true", "yes", "on", "1"]));
        Self {
            file: file.id,
            folder: folder.to_owned(),
            id: id.to_owned(),
            slug: slug.to_owned(),
            name: text(doc.field("name")),
            description: text(doc.field("description")).unwrap_or_default(),
            phase,
            role,
            lane: set
                .lane
                .clone()
                .or_else(|| text(fact(file, "lane")))
                .or_else(|| number.as_ref()?.lane.map(String::from)),
            work_class: set.work_class.clone().or_else(|| text(fact(file, "work-class"))),
            waits_for: match &set.waits_for {
                Some(names) => names
                    .iter()
                    .map(|name| {
                        (name.get_ref().clone(), Location { file: set_at.file, span: name.span() })
                    })
                    .collect(),
                None => waits(file),
            },
            keep: set.keep.or(kept).unwrap_or(matches!(role, Role::Council | Role::Gate)),
            number,
            number_key: None,
            prefix: None,
            at,
        }
    }
}

/// A value under `metadata:` or at the top level, in any letter case and with `_` for `-`.
pub fn fact<'a>(file: &'a File, key: &str) -> Option<&'a Node> {
    let is_key = |written: &str| {
        written.len() == key.len() && written.replace('_', "-").eq_ignore_ascii_case(key)
    };
    let under = |map: &'a Node| {
        map.entries()
            .iter()
            .rfind(|(name, _)| name.text().is_some_and(is_key))
            .map(|(_, value)| value)
    };
    under(&file.doc.frontmatter().root).or_else(|| under(file.doc.field("metadata")?))
}

fn placement(
    file: &File,
    id: &str,
    number: Option<&SkillNumber>,
    at: &Location,
) -> Option<Placement> {
    let labelled = |node: &Node, source| {
        let (number, span, _) = phase_label(file.doc.slice(&node.inner_span()))?;
        let start = node.inner_span().start;
        let name = phase_label(node.text()?)
            .map(|(_, _, rest)| opening_name(rest))
            .filter(|name| !name.is_empty());
        Some(Placement {
            number,
            name: name.map(String::from),
            source,
            at: file.at(start + span.start..start + span.end),
        })
    };
    let named = |number, name: &str, source| Placement {
        number,
        name: (!name.is_empty()).then(|| name.replace(['-', '_'], " ")),
        source,
        at: at.clone(),
    };
    let description = || {
        let node = file.doc.field("description").filter(|node| {
            node.text()
                .is_some_and(|text| text.get(..5).is_some_and(|word| is_any(word, &["phase"])))
        })?;
        labelled(node, Source::Description)
    };
    let group = || {
        phase_folder(paths::name(paths::parent(paths::parent(&file.path))))
            .map(|(number, _, name)| named(number, name, Source::Group))
    };
    let mut placed = fact(file, "phase")
        .and_then(|node| labelled(node, Source::Frontmatter))
        .or_else(|| Some(named(number?.phase?, "", Source::Folder)))
        .or_else(|| phase_folder(id).map(|(number, _, name)| named(number, name, Source::Folder)))
        .or_else(description)
        .or_else(group)?;
    let field = fact(file, "phase-name").and_then(Node::text).map(|name| name.trim().to_owned());
    let of_group =
        group().filter(|group| group.number == placed.number).and_then(|group| group.name);
    placed.name = field.filter(|name| !name.is_empty()).or(placed.name).or(of_group);
    Some(placed)
}

/// The name at the start of "Code — write the tasks", or nothing if a sentence starts there.
pub(super) fn opening_name(text: &str) -> &str {
    let end = [" - ", "—", "–", ". ", ":", ";", "(", ")", "\n"]
        .iter()
        .filter_map(|stop| text.find(stop))
        .min();
    let name = text[..end.unwrap_or(text.len())].trim_end_matches(|c: char| !c.is_alphanumeric());
    if words(name).count() <= 7 && !name.starts_with(char::is_lowercase) { name } else { "" }
}

fn default_role(file: &File, number: Option<&SkillNumber>, slug: &str) -> Role {
    let outside = fact(file, "phase")
        .and_then(Node::text)
        .is_some_and(|phase| has_any(phase, &["meta", "council"]));
    if outside || number.is_some_and(|number| number.phase.is_none()) {
        Role::Council
    } else if number.is_some_and(|number| number.index == "m")
        || has_any(slug, &["critic", "skeptic", "sceptic"])
    {
        Role::Critic
    } else if has_any(slug, &["synthesizer", "synthesiser", "synthesis", "orchestrator"]) {
        Role::Synthesizer
    } else if has_any(slug, &["gate", "approval"]) {
        Role::Gate
    } else if has_any(slug, &["router"]) {
        Role::Router
    } else {
        Role::Leaf
    }
}

fn waits(file: &File) -> Vec<(String, Location)> {
    let Some(node) = fact(file, "waits-for") else { return Vec::new() };
    let scalars = if node.text().is_some() { std::slice::from_ref(node) } else { node.items() };
    let spans = scalars.iter().map(Node::inner_span).collect::<Vec<Span>>();
    let names = spans
        .iter()
        .flat_map(|span| file.doc.slice(span).split(|c: char| c.is_whitespace() || c == ','));
    names
        .filter(|name| !name.is_empty())
        .map(|name| (name.to_owned(), file.at(file.doc.span_of(name))))
        .collect()
}
