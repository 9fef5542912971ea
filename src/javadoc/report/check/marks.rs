//! What became of each sentence, and how many fared each way.

use std::io::{self, Write};

use serde::Serialize;

use super::results::{MemberResult, Sentence};
use crate::javadoc::search::{Reach, Rule};
use crate::system::wording::counted;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Mark {
    Broken,
    /// All of it was read, each of its oracles was exercised, and none ever failed.
    Held,
    /// It was exercised and is not known to be broken, and yet it has not held.
    Inconclusive(Gap),
    Unreached,
    Untranslated,
    /// It demands nothing, so it counts neither way.
    Descriptive,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Gap {
    /// A call failed, and that was excused, did not repeat, or is a note with a reason to doubt it.
    Failure,
    /// The sentence says more than its oracles do.
    Partial,
}

/// Sentences by their marks.
#[derive(Clone, Copy, Default, Serialize)]
pub struct Tally {
    pub held: usize,
    pub broken: usize,
    pub inconclusive: usize,
    pub unreached: usize,
    pub untranslated: usize,
    pub descriptive: usize,
    /// Of the inconclusive ones.
    #[serde(skip)]
    partial: usize,
}

impl Mark {
    /// Of the member's sentence at this position.
    pub fn of(member: &MemberResult, position: usize) -> Self {
        let sentence = &member.sentences[position];
        let mut findings = member.findings.iter().filter(|finding| finding.sentence == Some(position));
        let is_exercised = sentence.oracles.iter().all(|tried| tried.reach == Reach::Exercised);
        let has_failed = findings.clone().next().is_some()
            || member.excused.iter().any(|own| own.casts_doubt_on(position));
        match sentence.skipped {
            Some(reason) if !reason.is_loss() => Self::Descriptive,
            Some(_) => Self::Untranslated,
            None if sentence.is_suggested => Self::Descriptive,
            None if findings.any(|finding| !finding.is_doubtful) => Self::Broken,
            None if has_failed => Self::Inconclusive(Gap::Failure),
            None if sentence.oracles.is_empty() || !is_exercised => Self::Unreached,
            None if sentence.is_partial => Self::Inconclusive(Gap::Partial),
            None => Self::Held,
        }
    }
}

/// Whether the search ran its course on the member, and this sentence is gone, demands nothing or was judged.
pub fn was_judged(member: &MemberResult, text: &str) -> bool {
    use Reach::{DoesNotCompile, Exercised, NoReceiver, NotOnClasspath, NotRun, OutOfTime};
    let is_missed = |(position, sentence): (usize, &Sentence)| {
        let reaches = || sentence.oracles.iter().map(|tried| tried.reach);
        let is_open = || match Mark::of(member, position) {
            Mark::Inconclusive(_) | Mark::Untranslated => true,
            Mark::Unreached => sentence.is_partial || reaches().all(|reach| reach != Exercised),
            // It may have a second error, under another rule, whose failure was lost.
            Mark::Broken => {
                sentence.is_partial || member.excused.iter().any(|own| own.casts_doubt_on(position))
            }
            Mark::Held | Mark::Descriptive => false,
        };
        // A sample that cannot run says nothing of how the member's search went.
        let searched = sentence.oracles.iter().filter(|tried| tried.cause.is_none());
        searched
            .map(|tried| tried.reach)
            .any(|reach| matches!(reach, NotRun | NotOnClasspath | NoReceiver | DoesNotCompile | OutOfTime))
            || sentence.text == text && is_open()
    };
    !member.sentences.iter().enumerate().any(is_missed)
        && member.findings.iter().all(|finding| finding.rule.former() != Rule::NotRun)
}

impl Tally {
    pub fn of<'a>(members: impl IntoIterator<Item = &'a MemberResult>) -> Self {
        let mut tally = Self::default();
        let marks = |own: &'a MemberResult| (0..own.sentences.len()).map(|position| Mark::of(own, position));
        for mark in members.into_iter().flat_map(marks) {
            tally.partial += usize::from(mark == Mark::Inconclusive(Gap::Partial));
            *match mark {
                Mark::Broken => &mut tally.broken,
                Mark::Held => &mut tally.held,
                Mark::Inconclusive(_) => &mut tally.inconclusive,
                Mark::Unreached => &mut tally.unreached,
                Mark::Untranslated => &mut tally.untranslated,
                Mark::Descriptive => &mut tally.descriptive,
            } += 1;
        }
        tally
    }

    pub fn claims(&self) -> usize {
        self.held + self.broken + self.inconclusive + self.unreached + self.untranslated
    }

    /// The percentage of the claims that were tested, rounded down to a tenth. None if there is no claim.
    pub fn coverage(&self) -> Option<f64> {
        ((self.held + self.broken) * 1000).checked_div(self.claims()).map(|tenths| tenths as f64 / 10.0)
    }

    pub fn describe(&self) -> String {
        let claims = counted(self.claims(), "sentence");
        format!("tested {} of the {claims} with a claim", self.held + self.broken)
    }

    /// One line on the sentences of which the run says nothing sure, if there are any.
    pub fn write_gaps(&self, out: &mut impl Write) -> io::Result<()> {
        let gaps = [
            (self.untranslated, "could not be read"),
            (self.partial, "read only in part"),
            (self.inconclusive - self.partial, "with a failure that was excused, dropped or doubted"),
            (self.unreached, "unreached"),
        ];
        let gaps: Vec<_> =
            gaps.iter().filter(|gap| gap.0 > 0).map(|(count, why)| format!("{count} {why}")).collect();
        if gaps.is_empty() {
            return Ok(());
        }
        let (open, claims) = (self.claims() - self.held - self.broken, counted(self.claims(), "sentence"));
        writeln!(out, "no verdict on {open} of {claims} with a claim: {}", gaps.join(", "))
    }
}
