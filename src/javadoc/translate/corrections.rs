//! A user's corrections of single statements, and what became of each.

use std::collections::BTreeMap;
use std::sync::{Mutex, MutexGuard, PoisonError};

use serde::Deserialize;

use crate::javadoc::java::{Member, MemberGlob, Place};

/// A `[[correction]]` in the settings.
#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields, rename_all = "kebab-case")]
pub struct Correction {
    member: MemberGlob,
    /// The statement as `compile` prints it.
    text: String,
    /// What to read in its place: English, Java, or both. Without it, the statement is silenced.
    read_as: Option<String>,
}

pub struct Corrections(Vec<Applied>);

pub struct Applied {
    correction: Correction,
    /// By the member and place of each statement that it matched, why it gave no oracle there. A member may be
    /// read twice, and then the second reading counts.
    failures: Mutex<BTreeMap<(String, Place), Option<String>>>,
}

impl Applied {
    pub fn read_as(&self) -> Option<&str> {
        self.correction.read_as.as_deref()
    }

    pub fn record(&self, member: &Member, place: &Place, failure: Option<String>) {
        self.failures().insert((member.id(), place.clone()), failure);
    }

    fn failures(&self) -> MutexGuard<'_, BTreeMap<(String, Place), Option<String>>> {
        self.failures.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl Corrections {
    pub fn new(corrections: &[Correction]) -> Corrections {
        let applied =
            |correction: &Correction| Applied { correction: correction.clone(), failures: Mutex::default() };
        Corrections(corrections.iter().map(applied).collect())
    }

    /// For each text, one that reads it as the other in any member.
    pub fn trial<'a>(pairs: impl Iterator<Item = (&'a str, &'a str)>) -> Corrections {
        let member = MemberGlob::try_from("*".to_owned()).expect("the glob is valid");
        let correction = |(text, read_as): (&str, &str)| Correction {
            member: member.clone(),
            text: text.into(),
            read_as: Some(read_as.into()),
        };
        Corrections::new(&pairs.map(correction).collect::<Vec<_>>())
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub fn find(&self, member: &Member, text: &str) -> Option<&Applied> {
        self.0.iter().find(|Applied { correction, .. }| {
            correction.text.split_whitespace().eq(text.split_whitespace())
                && correction.member.matches(&member.id())
        })
    }

    /// The corrections that name one of these members and yet matched no statement.
    pub fn unused<'a>(
        &'a self,
        members: impl Iterator<Item = &'a Member> + Clone,
    ) -> impl Iterator<Item = String> {
        let unused = self.0.iter().filter(move |applied| {
            applied.failures().is_empty()
                && members.clone().any(|member| applied.correction.member.matches(&member.id()))
        });
        unused.map(|Applied { correction, .. }| {
            format!(
                "the correction for {} matches nothing: no statement there reads \"{}\"",
                correction.member.text, correction.text
            )
        })
    }

    /// For each correction that gave no oracle, the first statement where it gave none, and why.
    pub fn failed(&self) -> Vec<String> {
        let failure = |applied: &Applied| {
            let failures = applied.failures();
            let ((member, place), why) = failures.iter().find_map(|(key, why)| Some((key, why.as_ref()?)))?;
            Some(format!(
                "{}:{}: the correction of \"{}\" for {member} gives no oracle: {why}",
                place.file, place.line, applied.correction.text
            ))
        };
        self.0.iter().filter_map(failure).collect()
    }
}
