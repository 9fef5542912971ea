//! A run's results, held against the baseline and the coverage threshold.

use std::io::{self, Write};

use serde::Serialize;

use super::baseline::Entry;
use super::detail::Detail;
use super::gaps::Gaps;
use super::idleness::{idle_properties, idleness};
use super::marks::Tally;
use super::results::{Results, Standing};
use super::summary::Summary;
use crate::javadoc::search::{Level, Reach};
use crate::system::records::{with_field, write_record};
use crate::system::wording::{INCOMPLETE, counted};

pub struct Verdict {
    pub results: Results,
    pub stale: Vec<Entry>,
    /// A percentage.
    pub min_coverage: Option<f64>,
}

#[derive(Serialize)]
struct SummaryRecord<'a> {
    #[serde(flatten)]
    summary: Summary,
    sentences: Tally,
    coverage: Option<f64>,
    min_coverage: Option<f64>,
    baselined: usize,
    suppressed: usize,
    stale: usize,
    repeated: usize,
    odd: usize,
    #[serde(flatten)]
    gaps: &'a Gaps,
}

fn has_errors(results: &Results) -> bool {
    results.findings(Standing::New).any(|own| own.level == Level::Error)
}

/// Why the run did not do its job, if it did not: it left out code that the project ships, or it tested nothing
/// or not every property.
pub fn flaw(results: &Results) -> Option<String> {
    results
        .scope
        .gaps
        .loss()
        .or_else(|| idle_properties(results).or_else(|| idleness(results)).filter(|_| !has_errors(results)))
}

impl Verdict {
    pub fn passes(&self) -> bool {
        self.shortfall().is_none() && !has_errors(&self.results)
    }

    /// Says by how much the coverage is too low, if it is.
    pub fn shortfall(&self) -> Option<String> {
        let (least, tally) = (self.min_coverage?, Tally::of(self.results.members()));
        let scope = &self.results.scope;
        // A minimum that was set for all the modules asks nothing of one that has nothing to try.
        let is_idle = || self.results.oracles().all(|(.., tried)| tried.reach != Reach::Exercised);
        if scope.may_be_idle && (tally.coverage().is_none() || scope.shares_settings && is_idle()) {
            return None;
        }
        let coverage = tally.coverage().unwrap_or(0.0);
        (coverage < least)
            .then(|| format!("coverage is {coverage}%, below the minimum of {least}%: {}", tally.describe()))
    }

    /// What needs attention but fails nothing.
    pub fn warnings(&self) -> impl Iterator<Item = String> {
        let stale = self.stale.iter().map(|entry| format!("stale in the baseline: {}", entry.describe()));
        stale
            .chain(self.results.scope.gaps.failures())
            .chain((!self.results.is_complete).then(|| INCOMPLETE.into()))
    }

    /// What follows the summary of the new findings.
    fn write_remarks(&self, out: &mut impl Write) -> io::Result<()> {
        self.results.scope.gaps.write_text(out)?;
        for (standing, how) in
            [(Standing::Baselined, "in the baseline"), (Standing::Suppressed, "suppressed")]
        {
            match self.results.findings(standing).count() {
                0 => {}
                count => writeln!(out, "not shown: {} {how}", counted(count, "finding"))?,
            }
        }
        for (standing, why) in [
            (Standing::Repeated, "with the same cause as another"),
            (Standing::Odd, "that only odd objects show (see `undocumented-misuse`)"),
        ] {
            match self.results.findings(standing).count() {
                0 => {}
                count => writeln!(out, "not counted above: {} {why}", counted(count, "note"))?,
            }
        }
        let tally = Tally::of(self.results.members());
        match (self.shortfall(), self.min_coverage.and(tally.coverage())) {
            (Some(shortfall), _) => writeln!(out, "{shortfall}"),
            (None, Some(coverage)) => writeln!(out, "coverage is {coverage}%: {}", tally.describe()),
            (None, None) => Ok(()),
        }
    }

    /// For the formats that show no summary of their own.
    pub fn write_summary(&self, out: &mut impl Write, detail: Detail) -> io::Result<()> {
        Summary::of(&self.results).write_text(out, detail)?;
        self.write_remarks(out)
    }

    pub fn write_text(&self, out: &mut impl Write, detail: Detail) -> io::Result<()> {
        super::findings::write_text(out, &self.results, detail)?;
        self.write_remarks(out)?;
        if !self.stale.is_empty() {
            writeln!(out, "stale in the baseline, until --prune-baseline removes them:")?;
        }
        self.stale.iter().try_for_each(|entry| writeln!(out, "  {}", entry.describe()))
    }

    pub fn write_records(&self, out: &mut impl Write, detail: Detail) -> io::Result<()> {
        let results = &self.results;
        for finding in results.groups().concat() {
            match finding.repeats.is_empty() {
                true => writeln!(out, "{}", finding.record)?,
                false => writeln!(out, "{}", with_field(&finding.record, "repeats", &finding.repeats))?,
            }
        }
        if detail.unreached {
            let mut records = results.oracles().filter_map(|(.., tried)| tried.record.as_ref());
            records.try_for_each(|record| writeln!(out, "{record}"))?;
        }
        if detail.excused {
            let mut excused = results.members().flat_map(|member| &member.excused);
            excused.try_for_each(|own| writeln!(out, "{}", own.record))?;
        }
        results.laws().try_for_each(|(class, laws)| laws.write_records(out, &class, detail))?;
        self.stale.iter().try_for_each(|entry| write_record(out, "stale", entry))?;
        let sentences = Tally::of(results.members());
        let summary = SummaryRecord {
            summary: Summary::of(results),
            sentences,
            coverage: sentences.coverage(),
            min_coverage: self.min_coverage,
            baselined: results.findings(Standing::Baselined).count(),
            suppressed: results.findings(Standing::Suppressed).count(),
            stale: self.stale.len(),
            repeated: results.findings(Standing::Repeated).count(),
            odd: results.findings(Standing::Odd).count(),
            gaps: &results.scope.gaps,
        };
        write_record(out, "summary", summary)
    }
}
