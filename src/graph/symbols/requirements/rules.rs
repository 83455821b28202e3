//! What the gate asks of one row beyond content: the cell under "Gate rule".

use std::fmt;

use serde::{Deserialize, Serialize};

use super::Information;
use crate::wording::slug;

/// Stored as it was written, so that the clauses can change shape without a new format.
#[derive(Debug, Clone, Default, Serialize, Deserialize)]
#[serde(from = "String", into = "String")]
pub struct RowRules {
    text: String,
    pub clauses: Vec<Clause>,
}

#[derive(Debug, Clone, PartialEq)]
pub enum Clause {
    Required,
    /// It does not count towards completeness.
    Optional,
    /// It is optional for an engagement that began under an earlier revision of the method.
    Since(u32),
    /// It has an entry for each item of that row, and for nothing else.
    Covers(String),
    /// The row, or each of its entries, holds one of `values` under the first of `fields` it has.
    OneOf {
        fields: Vec<String>,
        values: Vec<String>,
    },
    /// No item is `value` here and `other` in `row`.
    Excludes {
        value: String,
        other: String,
        row: String,
    },
    /// Nothing is `value` here while `row` has no content.
    Needs {
        value: String,
        row: String,
    },
    /// Approving this value closes the engagement as deferred.
    Parks(String),
    Unread(String),
}

impl RowRules {
    pub fn is_required(&self) -> bool {
        self.clauses.contains(&Clause::Required)
    }

    pub fn is_optional(&self) -> bool {
        self.clauses.contains(&Clause::Optional)
    }

    /// Whether an engagement that began under `revision` is asked for the row.
    pub fn is_asked_under(&self, revision: u32) -> bool {
        let is_later =
            |clause: &Clause| matches!(clause, Clause::Since(since) if *since > revision);
        !self.is_optional() && !self.clauses.iter().any(is_later)
    }
}

impl Clause {
    /// The other row that it speaks of.
    pub fn row(&self) -> Option<&str> {
        match self {
            Self::Covers(row) | Self::Excludes { row, .. } | Self::Needs { row, .. } => Some(row),
            _ => None,
        }
    }

    /// Names stand in backticks, and the words around them say what is asked.
    fn read(text: &str) -> Self {
        let parts: Vec<&str> = text.split('`').collect();
        let names: Vec<String> =
            parts.iter().skip(1).step_by(2).map(|it| it.trim().into()).collect();
        let wording = slug(&parts.iter().step_by(2).copied().collect::<Vec<_>>().join(" X "));
        let words: Vec<&str> = wording.split('-').filter(|word| *word != "or").collect();
        let key = |name: &String| Information::key_of(name);
        match (&words[..], &names[..]) {
            (["required"], []) => Self::Required,
            (["optional"], []) => Self::Optional,
            (["since", "revision", number], []) if let Ok(number) = number.parse() => {
                Self::Since(number)
            }
            (["covers", "x"], [row]) => Self::Covers(key(row)),
            (["x", "excludes", "x", "in", "x"], [value, other, row]) => {
                Self::Excludes { value: value.clone(), other: other.clone(), row: key(row) }
            }
            (["x", "needs", "x"], [value, row]) => {
                Self::Needs { value: value.clone(), row: key(row) }
            }
            (["x", "parks"], [value]) => Self::Parks(value.clone()),
            _ => {
                let fields = words.iter().take_while(|word| **word == "x").count();
                match (&words[fields..], names.split_at_checked(fields)) {
                    (
                        ["is", "one", "of", rest @ ..] | ["one", "of", rest @ ..],
                        Some((fields, values)),
                    ) if !values.is_empty() && rest.iter().all(|word| *word == "x") => {
                        Self::OneOf {
                            fields: fields.iter().map(key).collect(),
                            values: values.into(),
                        }
                    }
                    _ => Self::Unread(text.into()),
                }
            }
        }
    }
}

impl From<String> for RowRules {
    fn from(text: String) -> Self {
        let clauses = text.split(';').map(str::trim).filter(|clause| !slug(clause).is_empty());
        Self { clauses: clauses.map(Clause::read).collect(), text }
    }
}

impl From<RowRules> for String {
    fn from(rules: RowRules) -> Self {
        rules.text
    }
}

impl fmt::Display for RowRules {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.write_str(&self.text)
    }
}
