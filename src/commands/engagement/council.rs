//! What the council and the gate skills ruled in their files, and overruling them.

use serde::{Deserialize, Serialize};
use serde_json::json;
use serde_yaml::Value;

use super::Stop;
use super::contract::{choice, inline, scalar, text_under};
use super::method::{Declared, Member, Stage};
use super::progress::Progress;
use super::state::{Engagement, one_line};
use super::yaml::from_yaml;
use crate::graph::{Information, Role};
use crate::wording::{is_any, list, slug};

/// How many maps and lists may stand around a ruling.
const MAX_DEPTH: usize = 3;
/// What every step's file says of itself.
const ENVELOPE: &[&str] = &["skill_id", "skill", "phase", "confidence"];

#[derive(Clone, Serialize, Deserialize)]
pub struct Ruling {
    pub skill: String,
    pub ruling: String,
    pub reason: Option<String>,
    /// Whether it stands against approval. One that cannot be understood does.
    pub stops: bool,
    pub overruled_by: Option<String>,
    /// From the engagement's folder.
    pub file: String,
    pub sha256: String,
}

/// A ruling as a file words it.
struct Said {
    word: String,
    reason: Option<String>,
    stops: bool,
}

impl Ruling {
    pub fn stands(&self) -> bool {
        self.stops && self.overruled_by.is_none()
    }

    pub fn describe(&self) -> String {
        let reason = self.reason.as_ref().map(|reason| format!(": {reason}")).unwrap_or_default();
        let end = self.overruled_by.as_ref().map(|by| format!(" (overruled by {by})"));
        format!("{} ruled \"{}\"{reason}{}", self.skill, self.ruling, end.unwrap_or_default())
    }
}

impl Engagement {
    /// Sets aside, on record, what `skill` has ruled against the current phase.
    pub fn overrule(&mut self, skill: &str, by: &str, reason: &str) -> Result<String, Stop> {
        let (by, reason) = (self.person("--by", by)?, one_line("--reason", reason)?);
        self.refuse_if_closed()?;
        let method = self.method.clone();
        let stage = &method.stages[Progress::of(self).index];
        let mut rulings = self.rulings(stage);
        rulings.retain(Ruling::stands);
        let record = self.fields().contract_validation.get(&stage.contract_key());
        let veto = record.and_then(|record| Some(record.veto.as_ref()?.by.clone()));
        let mut names: Vec<String> = rulings.iter().map(|it| it.skill.clone()).collect();
        let mut barring = self.vetoes();
        barring.retain(|it| {
            it.phase == stage.phase && it.sha256.is_some() && it.overruled_by.is_none()
        });
        names.extend(barring.into_iter().map(|it| it.by).chain(veto.clone()));
        names.sort();
        names.dedup();

        let is_meant =
            |name: &&String| format!("{}-", slug(name)).starts_with(&(slug(skill) + "-"));
        let [name] = names.iter().filter(is_meant).collect::<Vec<_>>()[..] else {
            let remedy = match &names[..] {
                [] => format!("Nothing does. See `{}`.", self.command("next", "")),
                _ => format!("Name one of {}.", list(&names)),
            };
            let reason =
                format!("no single ruling of {skill} stands against phase {}", stage.phase);
            return Err(Stop::refused(reason, remedy));
        };
        rulings.retain(|ruling| ruling.skill == *name);
        let ends_veto = veto.as_ref() == Some(name) || rulings.is_empty();
        if veto.as_ref() == Some(name) {
            self.manifest.unset(&["contract_validation", &stage.contract_key()], "veto");
        }
        let details = json!({
            "phase": stage.phase, "skill": name, "by": by, "reason": reason,
            "rulings": rulings, "ends_veto": ends_veto,
        });
        self.save("overrule", details)?;
        Ok(format!("Overruled {name}."))
    }

    pub(super) fn rulings(&self, stage: &Stage) -> Vec<Ruling> {
        let ruling = |member: &Member| {
            // Removing a file withdraws nothing that was against the contract at its submission.
            let mut ruling = self.ruling_in_file(stage, member).or_else(|| {
                let submitted = self.log.iter().rfind(|it| it.is("submit", stage.phase))?;
                submitted.rulings.iter().find(|it| it.skill == member.id && it.stops).cloned()
            })?;
            let is_same =
                |other: &Ruling| other.file == ruling.file && other.sha256 == ruling.sha256;
            let overruled = self
                .log
                .iter()
                .rfind(|it| it.event == "overrule" && it.rulings.iter().any(is_same));
            ruling.overruled_by = overruled.and_then(|event| event.by.clone());
            Some(ruling)
        };
        self.judges(stage).filter_map(ruling).collect()
    }

    /// The critics that left no findings, and the members of the council that are not among `rulings`.
    pub(super) fn missing_reviews(&self, stage: &Stage, rulings: &[Ruling]) -> Vec<String> {
        let council = self.judges(stage).filter(|member| member.role == Role::Council);
        let silent = council.filter(|member| rulings.iter().all(|it| it.skill != member.id));
        let critics = self.method.members_in(stage.phase).filter(|member| {
            !self.method.declared.rulings.is_empty()
                && member.role == Role::Critic
                && member.lane.is_none()
                && !self.workspace.has(&self.method.findings_of(stage, member))
        });
        critics.chain(silent).map(|member| member.id.clone()).collect()
    }

    /// The skills that may rule on `stage`. None does in a library that declares no rulings.
    fn judges(&self, stage: &Stage) -> impl Iterator<Item = &Member> {
        self.method.members.iter().filter(|member| {
            !self.method.declared.rulings.is_empty()
                && matches!(member.role, Role::Council | Role::Gate)
                && member.phase.is_none_or(|phase| phase == stage.phase)
        })
    }

    fn ruling_in_file(&self, stage: &Stage, member: &Member) -> Option<Ruling> {
        let file = self.method.findings_of(stage, member);
        let text = self.workspace.text(&file).transpose()?;
        let said =
            match text.and_then(|text| from_yaml(&self.workspace.folder().join(&file), &text)) {
                Ok(value) => {
                    let all = said_in(&value, &self.method.declared, MAX_DEPTH);
                    all.into_iter().min_by_key(|said| !said.stops)?
                }
                Err(error) => {
                    Said { word: "unreadable".into(), reason: Some(error.message), stops: true }
                }
            };
        let Said { word: ruling, reason, stops } = said;
        let sha256 = self.workspace.digest(&file).unwrap_or_default();
        Some(Ruling {
            skill: member.id.clone(),
            ruling,
            reason,
            stops,
            overruled_by: None,
            file,
            sha256,
        })
    }
}

/// The rulings in `value`. The declared key `ruling` also stands for `integrity_ruling`.
fn said_in(value: &Value, declared: &Declared, depth: usize) -> Vec<Said> {
    let below = |inner| if depth == 0 { Vec::new() } else { said_in(inner, declared, depth - 1) };
    let read = |(name, inner): (&Value, _)| {
        let key = format!("_{}", Information::key_of(&inline(name)));
        let words =
            declared.rulings.iter().find(|(ending, _)| key.ends_with(&format!("_{ending}")));
        let found = below(inner);
        let Some((_, words)) = words else { return found };
        if !found.is_empty() || inner.is_null() {
            return found;
        }
        let word = inline(inner);
        let (stops, reason) = (choice(&word, &words.passes).is_none(), reason_beside(name, value));
        let reason = if stops && choice(&word, &words.stops).is_none() {
            let known = words.passes.iter().chain(&words.stops).cloned().collect::<Vec<_>>();
            Some(format!("that could not be understood as one of {}", known.join(", ")))
        } else {
            reason
        };
        vec![Said { word, reason, stops }]
    };
    match value {
        Value::Mapping(map) => map.iter().flat_map(read).collect(),
        Value::Sequence(items) => items.iter().flat_map(below).collect(),
        _ => Vec::new(),
    }
}

/// The `reason` in `map`, or else the words that stand there beside the key `ruling`.
fn reason_beside(ruling: &Value, map: &Value) -> Option<String> {
    text_under(map, &["reason"]).or_else(|| {
        let is_wording = |value: &Value| match value {
            Value::Sequence(items) => items.iter().all(Value::is_string),
            _ => scalar(value).is_some(),
        };
        let others = map.as_mapping()?.iter().filter(|(key, value)| {
            *key != ruling && !is_any(&inline(key), ENVELOPE) && is_wording(value)
        });
        let others: serde_yaml::Mapping = others.map(|(k, v)| (k.clone(), v.clone())).collect();
        (!others.is_empty()).then(|| inline(&others.into()))
    })
}
