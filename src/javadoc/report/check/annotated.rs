//! What `@SuppressWarnings` says of a finding.

use serde::Deserialize;
use serde::de::IntoDeserializer;
use serde::de::value::Error;

use crate::javadoc::search::Rule;

const TOOL: &str = "docoracle";

/// Whether one of the `names` in `@SuppressWarnings` is the tool's, or that of a rule which the finding is under.
pub fn covers(names: &[String], is_under: impl Fn(Rule) -> bool) -> bool {
    names.iter().any(|name| name == TOOL || rule_in(name).is_some_and(|rule| rule.is_ok_and(&is_under)))
}

/// A name that is meant for docoracle and is no rule would leave its finding unexplained.
pub fn unknown(names: &[String]) -> Option<String> {
    let name = names.iter().find(|name| rule_in(name).is_some_and(|rule| rule.is_err()))?;
    Some(format!("@SuppressWarnings(\"{name}\") names no rule, and suppresses nothing"))
}

fn rule_in(name: &str) -> Option<Result<Rule, Error>> {
    let rule = name.strip_prefix(TOOL)?.strip_prefix([':', '.'])?;
    Some(Rule::deserialize(rule.into_deserializer()))
}
