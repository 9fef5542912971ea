//! A user's corrections of single statements.

use std::sync::atomic::{AtomicBool, Ordering};

use anyhow::{Context, Result};
use globset::{Glob, GlobMatcher};
use serde::Deserialize;

use crate::java::Member;

/// A `[[correction]]` in the settings.
#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields, rename_all = "kebab-case")]
pub struct Correction {
    /// A glob over `a.b.Class#member`.
    member: String,
    /// The statement as `compile` prints it.
    text: String,
    /// What to read in its place, with Java in backticks. Without it, the statement is silenced.
    read_as: Option<String>,
}

pub struct Corrections(Vec<(Correction, GlobMatcher, AtomicBool)>);

impl Corrections {
    pub fn new(corrections: &[Correction]) -> Result<Corrections> {
        let compiled = corrections.iter().map(|correction| {
            let glob = Glob::new(&correction.member)
                .with_context(|| format!("the correction for `{}` has a bad glob", correction.member))?;
            Ok((correction.clone(), glob.compile_matcher(), AtomicBool::new(false)))
        });
        compiled.collect::<Result<_>>().map(Corrections)
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// The text to read in place of this one, or Some(None) for silence.
    pub fn find(&self, member: &Member, text: &str) -> Option<Option<&str>> {
        let is_meant = |(correction, glob, _): &&(Correction, GlobMatcher, AtomicBool)| {
            correction.text.split_whitespace().eq(text.split_whitespace())
                && glob.is_match(format!("{}#{}", member.class.name, member.name))
        };
        let (correction, _, is_used) = self.0.iter().find(is_meant)?;
        is_used.store(true, Ordering::Relaxed);
        Some(correction.read_as.as_deref())
    }

    /// The corrections that name one of these members and yet matched no statement.
    pub fn unused<'a>(
        &'a self,
        members: impl Iterator<Item = &'a Member> + Clone,
    ) -> impl Iterator<Item = String> {
        let unused = self.0.iter().filter(move |(_, glob, is_used)| {
            !is_used.load(Ordering::Relaxed)
                && members
                    .clone()
                    .any(|member| glob.is_match(format!("{}#{}", member.class.name, member.name)))
        });
        unused.map(|(correction, ..)| {
            format!(
                "the correction for {} matches nothing: no statement there reads \"{}\"",
                correction.member, correction.text
            )
        })
    }
}
