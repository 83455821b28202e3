//! Which source skills become which new skill.

use std::collections::{BTreeMap, BTreeSet};

use serde::{Deserialize, Serialize};

use super::relocate::{Home, Layout, Merged};
use crate::error::{Error, Result};
use crate::graph::{Library, Phase, Role, Skill};
use crate::wording::{list, nearest, slug};
use crate::workspace::bundle;

const MAX_NAME: usize = 64;

/// What a run was asked to collapse.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Scope {
    All,
    Phase(i32),
    Skills { name: String, skills: Vec<String> },
}

/// One skill of the output.
pub struct Group<'a> {
    pub name: String,
    pub shape: Shape<'a>,
    /// In working order.
    pub members: Vec<&'a Skill>,
}

#[derive(Clone, Copy)]
pub enum Shape<'a> {
    /// A phase, or what is left of it beside its lanes.
    Phase(&'a Phase),
    Lane(&'a Phase, &'a str),
    /// Skills named on the command line.
    Chosen,
    /// One skill that stays as it is.
    Kept,
}

impl Scope {
    /// Whether a run with this scope makes an earlier one needless.
    pub fn replaces(&self, earlier: &Self) -> bool {
        match (self, earlier) {
            (Self::Skills { name, .. }, Self::Skills { name: other, .. }) => name == other,
            (Self::All, Self::Phase(_)) => true,
            _ => self == earlier,
        }
    }

    pub fn groups<'a>(&self, library: &'a Library) -> Result<Vec<Group<'a>>> {
        if !matches!(self, Self::Skills { .. }) {
            if library.phases.is_empty() {
                return Err(Error::new("this library has no phases").help(
                    "Merge related skills with `caf-lint collapse --skills A,B --name X`, or \
                     package them as they are with `caf-lint package --no-collapse`.",
                ));
            }
            // A skill that cannot be read may belong to any phase.
            bundle::require_all_inside(library)?;
        }
        match self {
            Self::All => {
                let phases = library.phases.all.iter().flat_map(|phase| of_phase(library, phase));
                let outside = library.skills.iter().filter(|skill| {
                    skill.phase_number().is_none_or(|number| library.phases.get(number).is_none())
                });
                Ok(phases
                    .chain(outside.filter(|skill| is_original(library, skill)).map(kept))
                    .collect())
            }
            Self::Phase(number) => {
                let groups = library.phases.get(*number).map(|phase| of_phase(library, phase));
                groups.filter(|groups| !groups.is_empty()).ok_or_else(|| no_phase(library, *number))
            }
            Self::Skills { name, skills } => Ok(vec![chosen(library, name, skills)?]),
        }
    }
}

impl<'a> Group<'a> {
    pub fn is_merged(&self) -> bool {
        !matches!(self.shape, Shape::Kept)
    }

    pub fn path(&self) -> String {
        format!("{}/SKILL.md", self.name)
    }

    pub fn phase_number(&self) -> Option<i32> {
        match self.shape {
            Shape::Phase(phase) | Shape::Lane(phase, _) => Some(phase.number),
            Shape::Kept => self.members[0].phase_number(),
            Shape::Chosen => None,
        }
    }

    /// The class of work item that a lane takes.
    pub fn work_class(&self) -> Option<&'a str> {
        self.members.iter().find_map(|skill| skill.work_class.as_deref())
    }

    /// Whether `skill`, a member, judges the others' work.
    pub fn is_critic(&self, skill: &Skill) -> bool {
        skill.role == Role::Critic && self.members.iter().any(|other| other.role != Role::Critic)
    }

    pub fn home(&self, layout: &Layout) -> Home {
        // A phase whose skills are all in lanes has no member of its own.
        let phase =
            self.phase_number().and_then(|number| layout.library().skills_in(number).next());
        let first = self.members.first().copied().or(phase);
        Home { is_collapsed: true, ..layout.new_home(first, &self.name) }
    }

    /// The place of each member in `home`.
    pub fn homes(&self, layout: &Layout, home: &Home) -> Vec<(&'a Skill, Home)> {
        let titles: Vec<String> =
            self.members.iter().map(|it| title(layout.library(), it)).collect();
        let mut uses: BTreeMap<String, usize> = BTreeMap::new();
        titles.iter().for_each(|title| *uses.entry(title.to_lowercase()).or_default() += 1);
        let own = |(skill, title): (&&'a Skill, &String)| {
            let title = if uses[&title.to_lowercase()] > 1 { &skill.id } else { title };
            let (folder, id) = (format!("{}/{}", home.folder, skill.id), &skill.id);
            let is_taken = layout.shelf.reaches(&format!("{}/{id}.md", skill.folder));
            let page = format!("{folder}/{id}{}.md", if is_taken { ".skill" } else { "" });
            let merged =
                self.is_merged().then(|| Merged { title: title.replace(',', ""), folder, page });
            (*skill, Home { merged, ..home.clone() })
        };
        self.members.iter().zip(&titles).map(own).collect()
    }
}

/// The groups of all `scopes`, each once.
pub fn groups<'a>(library: &'a Library, scopes: &[Scope]) -> Result<Vec<Group<'a>>> {
    let mut all: Vec<Group> = Vec::new();
    let mut sources = BTreeMap::new();
    for scope in scopes {
        for group in scope.groups(library)? {
            let files: Vec<_> = group.members.iter().map(|skill| skill.file).collect();
            match sources.insert(group.name.clone(), files.clone()) {
                None => all.push(group),
                Some(first) if first == files => {}
                Some(_) => {
                    return Err(Error::new(format!("two skills would be called `{}`", group.name))
                        .help("Rename one of them, or use another --name or --out."));
                }
            }
        }
    }
    // A skill that was merged by name is not also copied.
    let merged = all.iter().filter(|group| group.is_merged()).flat_map(|group| &group.members);
    let mut seen = BTreeSet::new();
    if let Some(twice) = merged.into_iter().find(|skill| !seen.insert(skill.file)) {
        return Err(Error::new(format!("`{}` would be merged into two skills", twice.id))
            .help("Leave it out of --skills, or use another --out."));
    }
    all.retain(|group| group.is_merged() || !seen.contains(&group.members[0].file));
    Ok(all)
}

fn of_phase<'a>(library: &'a Library, phase: &'a Phase) -> Vec<Group<'a>> {
    let all = library.skills_in(phase.number).filter(|skill| is_original(library, skill));
    let (separate, mut merged): (Vec<&Skill>, Vec<&Skill>) = all.partition(|skill| skill.keep);
    merged.sort_by_key(|skill| position(skill));
    let in_lane = |lane: Option<&str>| {
        in_working_order(merged.iter().copied().filter(|it| it.lane.as_deref() == lane).collect())
    };
    let mut groups = Vec::new();
    if !merged.is_empty() {
        let name = name(phase, phase.name.as_deref().unwrap_or_default());
        groups.push(Group { name, shape: Shape::Phase(phase), members: in_lane(None) });
    }
    let mut seen = BTreeSet::new();
    for lane in merged.iter().filter_map(|it| it.lane.as_deref()).filter(|it| seen.insert(*it)) {
        let label = if lane.len() == 1 { format!("lane {lane}") } else { lane.to_owned() };
        let (name, members) = (name(phase, &label), in_lane(Some(lane)));
        groups.push(Group { name, shape: Shape::Lane(phase, lane), members });
    }
    groups.extend(separate.into_iter().map(kept));
    groups
}

/// What a skill is called as a sub-objective: its own heading if that is a short name, as
/// "Query Tuning" is in "# db-tune: Query Tuning", and else the words of its folder.
fn title(library: &Library, skill: &Skill) -> String {
    let doc = &library.file(skill.file).doc;
    let heading = doc.markdown().headings.first().filter(|heading| heading.level == 1);
    let name = heading.and_then(|heading| doc.slice(&heading.text).rsplit(": ").next());
    let is_short_name = |name: &&str| {
        skill.number.is_none()
            && name.starts_with(char::is_uppercase)
            && name.split(' ').count() <= 5
            && name.chars().all(|c| c.is_alphabetic() || " -&/()".contains(c))
    };
    let name = name.map(|name| name.strip_suffix(" Skill").unwrap_or(name));
    name.filter(is_short_name).map_or_else(|| skill.title(), String::from)
}

/// Whether it is not merely a copy for another client.
fn is_original(library: &Library, skill: &Skill) -> bool {
    library.original(library.file(skill.file)).is_none()
}

fn kept(skill: &Skill) -> Group<'_> {
    Group { name: skill.id.clone(), shape: Shape::Kept, members: vec![skill] }
}

fn chosen<'a>(library: &'a Library, name: &str, wanted: &[String]) -> Result<Group<'a>> {
    if name.is_empty() || name.len() > MAX_NAME || !name.is_ascii() || slug(name) != name {
        return Err(Error::new(format!("`{name}` cannot be a skill's name"))
            .help("Use at most 64 lower-case letters, digits and single hyphens."));
    }
    let mut members: Vec<&Skill> = Vec::new();
    for given in wanted {
        let skill = find(library, given.trim().trim_end_matches('/'))?;
        match members.iter().find(|member| member.id == skill.id) {
            None => members.push(skill),
            Some(first) if first.file == skill.file => {}
            Some(first) => {
                return Err(Error::new(format!(
                    "{} and {} have one name",
                    first.folder, skill.folder
                ))
                .help("Rename one with `caf-lint migrate` before you merge them."));
            }
        }
    }
    Ok(Group { name: name.to_owned(), shape: Shape::Chosen, members: in_working_order(members) })
}

/// The skill with this name or this folder.
fn find<'a>(library: &'a Library, given: &str) -> Result<&'a Skill> {
    let by_folder = library.skills.iter().find(|skill| skill.folder == given);
    let named: Vec<&Skill> =
        library.skills_named(given).filter(|it| is_original(library, it)).collect();
    match (by_folder, &named[..]) {
        (Some(skill), _) | (None, &[skill]) => Ok(skill),
        (None, []) => {
            let near = nearest(given, library.skills.iter().map(|skill| skill.id.as_str()));
            Err(Error::new(format!("no skill is called `{given}`")).help(match near {
                Some(near) => format!("Did you mean `{near}`?"),
                None => "Give the names of the skills' folders.".into(),
            }))
        }
        (None, _) => Err(Error::new(format!("several skills are called `{given}`")).help(format!(
            "Give the folder instead. They are {}.",
            list(named.iter().map(|skill| &skill.folder))
        ))),
    }
}

fn no_phase(library: &Library, number: i32) -> Error {
    let has_skills = |phase: &&Phase| library.skills_in(phase.number).next().is_some();
    let real = library.phases.all.iter().filter(has_skills).map(|phase| match &phase.name {
        Some(name) => format!("{} ({name})", phase.number),
        None => phase.number.to_string(),
    });
    Error::new(format!("no skill is in phase {number}"))
        .help(format!("The phases are {}.", list(real)))
}

/// `phase-N-` and as many words of `label` as a skill's name has room for.
fn name(phase: &Phase, label: &str) -> String {
    let mut name = format!("phase-{}", phase.number).replace("--", "-minus-");
    for word in slug(label).split('-').filter(|word| !["", "and"].contains(word) && word.is_ascii())
    {
        if name.len() + 1 + word.len() > MAX_NAME {
            break;
        }
        name = format!("{name}-{word}");
    }
    name
}

fn position(skill: &Skill) -> impl Ord + use<> {
    let stage = match skill.role {
        Role::Router => 0,
        Role::Critic => 2,
        Role::Synthesizer => 3,
        _ => 1,
    };
    let number = skill.number.as_ref();
    (stage, number.map(|it| (it.track, it.lane, it.index.len(), it.index.clone())))
}

/// Keeps the order, except that a skill comes after those it waits for.
fn in_working_order(skills: Vec<&Skill>) -> Vec<&Skill> {
    let index: BTreeMap<&str, usize> =
        skills.iter().enumerate().map(|(at, it)| (&*it.id, at)).collect();
    let (mut waits, mut followers) = (vec![0; skills.len()], vec![Vec::new(); skills.len()]);
    for (at, skill) in skills.iter().enumerate() {
        for &other in skill.waits_for.iter().filter_map(|(name, _)| index.get(&**name)) {
            waits[at] += 1;
            followers[other].push(at);
        }
    }
    // Those that wait for nothing come first. In a circle, the earliest does.
    let mut waiting: BTreeSet<(bool, usize)> =
        waits.iter().enumerate().map(|(at, it)| (*it > 0, at)).collect();
    let mut ordered = Vec::new();
    while let Some((_, next)) = waiting.pop_first() {
        ordered.push(skills[next]);
        for &follower in &followers[next] {
            waits[follower] -= 1;
            if waits[follower] == 0 && waiting.remove(&(true, follower)) {
                waiting.insert((false, follower));
            }
        }
    }
    ordered
}
