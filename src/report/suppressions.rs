//! The findings that a team has chosen never to hear of.

use anyhow::{Context, Result};
use globset::{Glob, GlobMatcher};
use serde::Deserialize;

use super::results::{Results, Standing, class_of};
use crate::search::Rule;

/// A `[[suppress]]` in the settings.
#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Suppression {
    pub member: MemberGlob,
    /// None means every rule.
    rules: Option<Vec<Rule>>,
}

/// Over `a.b.Class`, `a.b.Class#member` or `a.b.Class#member(int, java.lang.String[])`.
#[derive(Debug, Deserialize)]
#[serde(try_from = "String")]
pub struct MemberGlob {
    pub text: String,
    matcher: GlobMatcher,
}

impl TryFrom<String> for MemberGlob {
    type Error = anyhow::Error;

    fn try_from(text: String) -> Result<Self> {
        // Empty brackets are an array type.
        let glob = Glob::new(&text.replace(' ', "").replace("[]", r"\[\]"))
            .with_context(|| format!("cannot read `{text}` as a glob, such as 'a.b.Class#get*'"))?;
        Ok(Self { matcher: glob.compile_matcher(), text })
    }
}

impl MemberGlob {
    fn matches(&self, member_id: &str) -> bool {
        let overloads = member_id.split('(').next().unwrap_or_default();
        [class_of(member_id), overloads, &member_id.replace(' ', "")]
            .iter()
            .any(|name| self.matcher.is_match(name))
    }
}

/// Marks the findings, and gives the suppressions that matched none.
pub fn apply<'a>(suppressions: &'a [Suppression], results: &mut Results) -> Vec<&'a Suppression> {
    let mut unused = Vec::new();
    for suppression in suppressions {
        let members = results.members_mut().filter(|member| !member.findings.is_empty());
        let findings =
            members.filter(|member| suppression.member.matches(&member.id)).flat_map(|m| &mut m.findings);
        let mut meant = findings
            .filter(|finding| suppression.rules.as_ref().is_none_or(|rules| rules.contains(&finding.rule)))
            .peekable();
        if meant.peek().is_none() {
            unused.push(suppression);
        }
        meant.for_each(|finding| finding.standing = Standing::Suppressed);
    }
    unused
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_glob_names_a_package_a_class_a_member_or_one_overload() {
        let matches =
            |glob: &str| MemberGlob::try_from(glob.to_owned()).unwrap().matches("a.b.C#get(int[], a.D)");
        for glob in ["a.*", "a.b.C", "a.b.C#get", "*#{get,set}", "a.b.C#get(int[], a.D)", "*.C#get(int[],*)"]
        {
            assert!(matches(glob), "{glob}");
        }
        for glob in ["a.b", "C", "a.b.C#ge", "a.b.C#get(int, a.D)", "a.b.C#get()", "a.b.C.*"] {
            assert!(!matches(glob), "{glob}");
        }
    }
}
