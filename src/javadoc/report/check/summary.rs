//! What a run of `check` found and reached, in numbers.

use std::collections::{BTreeMap, BTreeSet};
use std::io::{self, Write};

use serde::Serialize;

use super::detail::Detail;
use super::laws::LawSummary;
use super::marks::Tally;
use super::results::{Results, Standing};
use crate::javadoc::oracle::Excuse;
use crate::javadoc::search::{Level, Reach, Rule};
use crate::system::wording::{INCOMPLETE, counted};

#[derive(Serialize)]
pub struct Summary {
    findings: ByLevel,
    groups: ByLevel,
    rules: BTreeMap<Rule, usize>,
    oracles: Oracles,
    excused: Excuses,
    laws: LawSummary,
    members: usize,
    /// Witnesses that did not survive their replay.
    dropped: usize,
    complete: bool,
    #[serde(skip)]
    notes: BTreeMap<Rule, usize>,
    #[serde(skip)]
    sentences: Tally,
}

#[derive(Serialize)]
struct ByLevel {
    error: usize,
    note: usize,
}

#[derive(Serialize)]
struct Oracles {
    total: usize,
    exercised: usize,
    unreached: usize,
    reasons: BTreeMap<Reach, usize>,
}

/// Oracles are counted, and not calls, which vary from run to run where the code under test does.
#[derive(Serialize)]
struct Excuses {
    /// Those with an excused failure.
    oracles: usize,
    /// One oracle can have several.
    excuses: BTreeMap<Excuse, usize>,
}

impl Excuses {
    fn of(results: &Results) -> Self {
        let all = || {
            let members = results.members().enumerate();
            members.flat_map(|(member, own)| {
                own.excused.iter().filter_map(move |own| Some(((member, own.position?), own.excuse)))
            })
        };
        Self { oracles: count(all().map(|own| own.0)).len(), excuses: count(all().map(|own| own.1)) }
    }
}

fn count<K: Ord>(keys: impl Iterator<Item = K>) -> BTreeMap<K, usize> {
    let mut counts = BTreeMap::new();
    keys.for_each(|key| *counts.entry(key).or_default() += 1);
    counts
}

impl Summary {
    pub fn of(results: &Results) -> Self {
        let at = |level| results.findings(Standing::New).filter(move |finding| finding.level == level);
        let causes = |level| at(level).map(|finding| &finding.group).collect::<BTreeSet<_>>().len();
        let mut reasons = count(results.oracles().map(|(.., tried)| tried.reach));
        let (total, exercised) = (results.oracles().count(), reasons.remove(&Reach::Exercised).unwrap_or(0));
        Self {
            findings: ByLevel { error: at(Level::Error).count(), note: at(Level::Note).count() },
            groups: ByLevel { error: causes(Level::Error), note: causes(Level::Note) },
            rules: count(results.findings(Standing::New).map(|finding| finding.rule)),
            oracles: Oracles { total, exercised, unreached: total - exercised, reasons },
            excused: Excuses::of(results),
            laws: LawSummary::of(results.laws().map(|(_, laws)| laws)),
            members: results.searched,
            dropped: results.members().map(|member| member.dropped.len()).sum(),
            complete: results.is_complete,
            notes: count(at(Level::Note).map(|finding| finding.rule)),
            sentences: Tally::of(results.members()),
        }
    }

    /// It says how to see what `detail` has folded.
    pub fn write_text(&self, out: &mut impl Write, detail: Detail) -> io::Result<()> {
        match self.findings.error {
            0 => writeln!(out, "no errors")?,
            errors => {
                writeln!(out, "{} with {}", counted(errors, "error"), counted(self.groups.error, "cause"))?
            }
        }
        if self.findings.note > 0 {
            let kinds: Vec<_> = self.notes.iter().map(|(rule, count)| format!("{count} {rule}")).collect();
            let hint = if detail.notes { "" } else { "; --notes shows them" };
            writeln!(out, "{}: {}{hint}", counted(self.findings.note, "note"), kinds.join(", "))?;
        }
        self.sentences.write_gaps(out)?;
        let Oracles { total, exercised, unreached, reasons } = &self.oracles;
        let hint = if detail.unreached || *unreached == 0 { "" } else { "; --unreached lists the rest" };
        let (total, members) = (counted(*total, "oracle"), counted(self.members, "member"));
        writeln!(out, "exercised {exercised} of {total} on {members}{hint}")?;
        reasons
            .iter()
            .try_for_each(|(reach, count)| writeln!(out, "  {count} unreached, as {}", why(*reach)))?;
        let Excuses { oracles, excuses } = &self.excused;
        if *oracles > 0 {
            let kinds: Vec<_> = excuses.iter().map(|(excuse, count)| format!("{count} {excuse}")).collect();
            let hint = if detail.excused { "" } else { "; --excused lists them" };
            writeln!(out, "excused failures of {}: {}{hint}", counted(*oracles, "oracle"), kinds.join(", "))?;
        }
        self.laws.write_text(out, detail)?;
        if !self.complete {
            writeln!(out, "{INCOMPLETE}")?;
        }
        Ok(())
    }
}

pub fn why(reach: Reach) -> &'static str {
    match reach {
        Reach::Exercised => "it was exercised",
        Reach::GuardNeverTrue => "no call that could be judged made the guard true",
        Reach::NoValidCall => "no valid call was found (see `factories` in docoracle.toml)",
        Reach::NoReceiver => "no receiver could be built (see `factories` in docoracle.toml)",
        Reach::NotCallable => "a test cannot call the member",
        Reach::NotRun => "the member had to be stopped",
        Reach::NotOnClasspath => "the member, or a class that it needs, is not on the classpath",
        Reach::DoesNotCompile => "the oracle does not compile",
        Reach::Vacuous => "it holds even when the result and the effect of the member are falsified",
        Reach::OutOfTime => "the budget ran out",
    }
}
