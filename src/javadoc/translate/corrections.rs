//! A user's corrections of single statements.

use std::sync::atomic::{AtomicBool, Ordering};

use serde::Deserialize;

use crate::javadoc::java::{Member, MemberGlob};

/// A `[[correction]]` in the settings.
#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields, rename_all = "kebab-case")]
pub struct Correction {
    member: MemberGlob,
    /// The statement as `compile` prints it.
    text: String,
    /// What to read in its place, with Java in backticks. Without it, the statement is silenced.
    read_as: Option<String>,
}

/// Each with whether it has been used.
pub struct Corrections(Vec<(Correction, AtomicBool)>);

impl Corrections {
    pub fn new(corrections: &[Correction]) -> Corrections {
        Corrections(
            corrections.iter().map(|correction| (correction.clone(), AtomicBool::new(false))).collect(),
        )
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// The text to read in place of this one, or Some(None) for silence.
    pub fn find(&self, member: &Member, text: &str) -> Option<Option<&str>> {
        let is_meant = |(correction, _): &&(Correction, AtomicBool)| {
            correction.text.split_whitespace().eq(text.split_whitespace())
                && correction.member.matches(&member.id())
        };
        let (correction, is_used) = self.0.iter().find(is_meant)?;
        is_used.store(true, Ordering::Relaxed);
        Some(correction.read_as.as_deref())
    }

    /// The corrections that name one of these members and yet matched no statement.
    pub fn unused<'a>(
        &'a self,
        members: impl Iterator<Item = &'a Member> + Clone,
    ) -> impl Iterator<Item = String> {
        let unused = self.0.iter().filter(move |(correction, is_used)| {
            !is_used.load(Ordering::Relaxed)
                && members.clone().any(|member| correction.member.matches(&member.id()))
        });
        unused.map(|(correction, ..)| {
            format!(
                "the correction for {} matches nothing: no statement there reads \"{}\"",
                correction.member.text, correction.text
            )
        })
    }
}
