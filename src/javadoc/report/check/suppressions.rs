//! The findings that a team has chosen never to hear of.

use serde::Deserialize;

use super::results::{Results, Standing};
use crate::javadoc::java::MemberGlob;
use crate::javadoc::search::Rule;

/// A `[[suppress]]` in the settings.
#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Suppression {
    pub member: MemberGlob,
    /// None means every rule.
    rules: Option<Vec<Rule>>,
    /// The page shows it beside each finding.
    reason: Option<String>,
}

/// Marks the findings that they or an annotation cover, and gives the suppressions that matched none.
pub fn apply<'a>(suppressions: &'a [Suppression], results: &mut Results) -> Vec<&'a Suppression> {
    let findings = results.members_mut().flat_map(|member| &mut member.findings);
    findings.filter(|own| own.is_annotated).for_each(|finding| finding.standing = Standing::Suppressed);
    let mut unused = Vec::new();
    for suppression in suppressions {
        let members = results.members_mut().filter(|member| !member.findings.is_empty());
        let findings =
            members.filter(|member| suppression.member.matches(&member.id)).flat_map(|m| &mut m.findings);
        let mut meant = findings
            .filter(|finding| {
                suppression
                    .rules
                    .as_ref()
                    .is_none_or(|rules| rules.iter().any(|rule| finding.is_under(*rule)))
            })
            .peekable();
        if meant.peek().is_none() {
            unused.push(suppression);
        }
        for finding in meant {
            finding.standing = Standing::Suppressed;
            finding
                .wording
                .facts
                .extend(suppression.reason.clone().map(|why| ("suppressed because".into(), why)));
        }
    }
    unused
}
