use super::{Check, Rule, Severity, rule};

pub const RULE: Rule = rule!("unused-suppression", Severity::Warning, Check::Engine);
