//! How the settings name members. It reads their ids alone, so it also serves for those of a saved run.

use anyhow::{Context, Result};
use globset::{Glob, GlobMatcher};
use serde::Deserialize;

/// Over `a.b.Class`, `a.b.Class#member` or `a.b.Class#member(int, java.lang.String[])`.
#[derive(Clone, Debug, Deserialize)]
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
    /// `member_id` is as [`Member::id`](super::Member::id) gives it.
    pub fn matches(&self, member_id: &str) -> bool {
        let overloads = member_id.split('(').next().unwrap_or_default();
        [class_of(member_id), overloads, &member_id.replace(' ', "")]
            .iter()
            .any(|name| self.matcher.is_match(name))
    }
}

/// The qualified name of the class in a member's id.
pub fn class_of(member_id: &str) -> &str {
    member_id.split('#').next().unwrap_or_default()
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
