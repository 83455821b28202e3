use super::{Check, Finding, Rule, Severity, rule};
use crate::library::File;
use crate::mentions::Mentions;

pub const RULE: Rule = rule!("stale-registry", Severity::Error, Check::File(check));

fn check(_mentions: &Mentions, _file: &File, _findings: &mut Vec<Finding>) {}
