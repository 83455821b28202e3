//! Holds a contract's rows to their gate rules.

use rustc_hash::FxHashSet;
use serde_yaml::Value;

use super::content::{inline, scalar};
use super::entries::{Entry, choice, entries, items, letters, under};
use super::{Earlier, Handover};
use crate::commands::engagement::method::Stage;
use crate::graph::{Clause, Information};
use crate::wording::list;

/// A row with content, and the contracts in which its rules look for other rows.
struct Row<'a> {
    kind: &'a Information,
    value: &'a Value,
    contract: &'a Handover,
    earlier: &'a [Earlier<'a>],
}

/// A problem for each rule that `contract` breaks. `revision` is the one that the engagement began
/// under.
pub fn broken(
    contract: &Handover,
    stage: &Stage,
    earlier: &[Earlier],
    revision: u32,
) -> Vec<String> {
    let of_row = |kind: &Information| match contract.content(kind) {
        Some(value) => Row { kind, value, contract, earlier }.problems(),
        None if kind.rules.is_required() && kind.rules.is_asked_under(revision) => {
            vec![format!("{} is required, and has no content", kind.key)]
        }
        None => Vec::new(),
    };
    stage.information.iter().flat_map(of_row).collect()
}

/// What in `contract` parks the engagement once it is approved.
pub fn parking(contract: &Handover, stage: &Stage) -> Option<String> {
    stage.information.iter().find_map(|kind| {
        let row = Row { kind, value: contract.content(kind)?, contract, earlier: &[] };
        kind.rules.clauses.iter().find_map(|clause| match clause {
            Clause::Parks(word) if !row.saying(word).is_empty() => {
                Some(format!("{} is {word}", kind.key))
            }
            _ => None,
        })
    })
}

impl<'a> Row<'a> {
    fn problems(&self) -> Vec<String> {
        let key = &self.kind.key;
        let of_clause = |clause: &Clause| match clause {
            Clause::Covers(row) => self.uncovered(row),
            Clause::OneOf { fields, values } => self.outside(fields, values),
            Clause::Excludes { value, other, row } => {
                let there =
                    self.other(row).map(|it| entries(it, &self.knower())).unwrap_or_default();
                let barred = there.iter().filter(|entry| says(entry.value, other));
                let barred: FxHashSet<String> = barred.map(|entry| letters(&entry.id)).collect();
                let both =
                    self.saying(value).into_iter().filter(|id| barred.contains(&letters(id)));
                both.map(|id| format!("{key} marks {id} {value}, but {row} marks it {other}"))
                    .collect()
            }
            Clause::Needs { value, row }
                if self.other(row).is_none() && !self.saying(value).is_empty() =>
            {
                vec![format!("{key} marks something {value}, but {row} has no content")]
            }
            _ => Vec::new(),
        };
        self.kind.rules.clauses.iter().flat_map(of_clause).collect()
    }

    fn uncovered(&self, row: &str) -> Vec<String> {
        let (key, wanted) = (&self.kind.key, self.other(row).map(items).unwrap_or_default());
        let (is_known, given) = (self.knower(), self.parts());
        if wanted.is_empty() {
            return Vec::new();
        }
        if given.is_empty() {
            return vec![format!(
                "{key} could not be understood item by item: give a list with an `item` in each \
                 entry, or a map by the ids in {row}"
            )];
        }
        let filled = given.iter().filter(|entry| entry.is_filled);
        let filled: FxHashSet<String> = filled.map(|entry| letters(&entry.id)).collect();
        let lacking =
            list(wanted.iter().map(|it| &it.id).filter(|id| !filled.contains(&letters(id))));
        let unknown = list(given.iter().map(|it| &it.id).filter(|id| !is_known(id)));
        let lacks = (!lacking.is_empty())
            .then(|| format!("{key} must cover each of {row}, and has nothing for {lacking}"));
        let invents = (!unknown.is_empty())
            .then(|| format!("{key} names {unknown}, which {row} does not have"));
        lacks.into_iter().chain(invents).collect()
    }

    fn outside(&self, fields: &[String], values: &[String]) -> Vec<String> {
        let (key, allowed) = (&self.kind.key, values.join(", "));
        let field = fields.first().map_or("value", String::as_str);
        let problem = |Entry { id, value, .. }| {
            let of = if id.is_empty() { key.clone() } else { format!("{id} in {key}") };
            let said = under(value, fields).unwrap_or(value);
            match scalar(said) {
                Some(text) if choice(&text, values).is_some() => None,
                Some(text) => {
                    Some(format!("the {field} of {of} is \"{text}\", not one of {allowed}"))
                }
                None => Some(format!("{of} has no {field}: give one of {allowed}")),
            }
        };
        self.parts().into_iter().filter_map(problem).collect()
    }

    /// The ids of the parts that are `word`.
    fn saying(&self, word: &str) -> Vec<String> {
        self.parts().into_iter().filter(|it| says(it.value, word)).map(|it| it.id).collect()
    }

    /// What a rule on values applies to: each entry if it has entries, or else the row as a whole.
    fn parts(&self) -> Vec<Entry<'a>> {
        let part = |id, value| Entry { id, value, is_filled: true };
        match self.value {
            _ if self.covers().is_some() => entries(self.value, &self.knower()),
            Value::Sequence(list) => {
                let named = items(self.value);
                let numbered =
                    (1..).zip(list).map(|(number, it)| part(format!("entry {number}"), it));
                if named.len() == list.len() { named } else { numbered.collect() }
            }
            Value::Mapping(map) if map.values().all(Value::is_mapping) => {
                map.iter().map(|(key, value)| part(inline(key), value)).collect()
            }
            whole => vec![part(String::new(), whole)],
        }
    }

    fn covers(&self) -> Option<&'a str> {
        self.kind.rules.clauses.iter().find(|it| matches!(it, Clause::Covers(_)))?.row()
    }

    /// Tells the ids of the row that this one covers.
    fn knower(&self) -> impl Fn(&str) -> bool + use<> {
        let known = self.covers().and_then(|row| self.other(row)).map(items).unwrap_or_default();
        let known: FxHashSet<String> = known.iter().map(|item| letters(&item.id)).collect();
        move |id| known.contains(&letters(id))
    }

    /// The latest statement of `row`.
    fn other(&self, row: &str) -> Option<&'a Value> {
        self.contract.get(row).or_else(|| self.earlier.iter().rev().find_map(|it| it.1.get(row)))
    }
}

/// Whether `value`, or one of its own fields, is `word`.
fn says(value: &Value, word: &str) -> bool {
    let fields = value.as_mapping().into_iter().flat_map(|map| map.values());
    fields.chain([value]).filter_map(scalar).any(|text| choice(&text, &[word.into()]).is_some())
}
