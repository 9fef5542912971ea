//! The report for a terminal: what needs action, then the scores.

use std::io::{self, Write};

use super::{Entry, FateRecord, Report, Tally, percent, test_name};
use crate::mutate::unread::{SHOWN, by_reason};
use crate::mutate::{Standing, Status};
use crate::system::shards::Shard;
use crate::system::terminal::printable;
use crate::system::wording::counted;

/// Of one diff, unless all is asked for.
const DIFF_LINES: usize = 30;

fn indented(out: &mut dyn Write, text: &str, limit: usize) -> io::Result<()> {
    for line in text.lines().take(limit) {
        writeln!(out, "    {}", printable(&line.replace('\t', "    ")).trim_end())?;
    }
    match text.lines().count().saturating_sub(limit) {
        0 => Ok(()),
        left => writeln!(out, "    ... {} more; --verbose shows them", counted(left, "line")),
    }
}

impl Report {
    pub fn write_text(&self, out: &mut dyn Write, is_verbose: bool) -> io::Result<()> {
        for entry in &self.mutants {
            let Entry { id, file, line, description, .. } = entry;
            let heading = printable(&format!("{id}  {file}:{line}  {description}"));
            let limit = if is_verbose { usize::MAX } else { DIFF_LINES };
            match &entry.fate {
                None if is_verbose => {
                    writeln!(out, "{heading}").and_then(|()| indented(out, &entry.diff, limit))?
                }
                None => writeln!(out, "{heading}")?,
                Some(fate)
                    if is_verbose
                        || !matches!(fate.status, Status::Killed | Status::Invalid | Status::Untested) =>
                {
                    writeln!(out, "{}: {heading}", fate.word())?;
                    indented(out, &entry.diff, limit)?;
                    fate.remarks().iter().try_for_each(|remark| writeln!(out, "  {}", printable(remark)))?;
                    if let Some(test) = fate.new_test.as_ref().filter(|_| is_verbose) {
                        indented(out, &test.text, limit)?;
                    }
                    writeln!(out)?;
                }
                Some(_) => {}
            }
        }
        if self.run.runner.is_none() {
            let counts: Vec<_> =
                self.by_operator().iter().map(|(name, _, own)| format!("{name} {}", own.mutants)).collect();
            return writeln!(
                out,
                "\n{}: {}",
                counted(self.mutants.len(), "mutant"),
                printable(&counts.join(", "))
            );
        }
        let width = self.operators.iter().map(|(name, _)| name.len()).fold("operator".len(), usize::max);
        let has_untested = self.tally(None).untested > 0;
        let last =
            |cell: &dyn std::fmt::Display| if has_untested { format!("  {cell:>8}") } else { String::new() };
        let untested = last(&"untested");
        writeln!(
            out,
            "{:width$}  mutants  killed  survived  invalid  timed out  flaky{untested}   score",
            "operator"
        )?;
        for (name, _, tally) in self.by_operator().into_iter().chain([("all", "", self.tally(None))]) {
            let Tally { mutants, killed, survived, invalid, timed_out, flaky, .. } = tally;
            let (name, untested, score) = (printable(name), last(&tally.untested), percent(tally.score));
            writeln!(
                out,
                "{name:width$}  {mutants:7}  {killed:6}  {survived:8}  {invalid:7}  {timed_out:9}  {flaky:5}{untested}  {score:>6}"
            )?;
        }
        writeln!(out)?;
        self.conclusion().iter().try_for_each(|sentence| writeln!(out, "{}", printable(sentence)))?;
        let unread = by_reason(&self.run.unread, if is_verbose { usize::MAX } else { SHOWN });
        unread.iter().try_for_each(|line| writeln!(out, "  {}", printable(line)))
    }

    pub(super) fn conclusion(&self) -> Vec<String> {
        let (tally, runner) = (self.tally(None), self.run.runner.as_deref().unwrap_or(""));
        let kind = if self.run.simulated { "Simulated score" } else { "Score" };
        let shard = if self.run.shard == Shard::WHOLE {
            String::new()
        } else {
            format!(" of shard {}", self.run.shard)
        };
        let partial = if self.run.unread.is_empty() { "" } else { " (partial)" };
        let mut sentences = vec![format!(
            "{kind}{shard}: {}{partial}. The tests killed {} of {}, under {runner}.",
            percent(tally.score),
            tally.killed,
            counted(tally.valid, "valid mutant")
        )];
        if self.tests.is_empty() {
            sentences.push("No tests were found, so the new ones are a first suite.".to_owned());
        }
        if tally.untested > 0 {
            let mutants = counted(tally.untested, "mutant");
            sentences.push(format!("Untested: {mutants} of the CALM flows, which this runner cannot run."));
        }
        if tally.probably_equivalent > 0 {
            sentences.push(format!(
                "Probably equivalent: {}. Without them the score is {}.",
                counted(tally.probably_equivalent, "survivor"),
                percent(tally.score_without_equivalents)
            ));
        }
        if tally.survivors_with_new_test > 0 {
            let (tests, survivors) =
                (counted(self.new_tests().len(), "new test"), counted(tally.survived, "survivor"));
            sentences
                .push(format!("{tests} would kill {} of the {survivors}.", tally.survivors_with_new_test));
        }
        let (failed, flaky) = (self.tests_that(Standing::Failed), self.tests_that(Standing::Flaky));
        if failed + flaky > 0 {
            let flaky = if flaky > 0 { format!(" and {flaky} wavered") } else { String::new() };
            let all = counted(self.tests.len(), "test");
            sentences
                .push(format!("Of {all}, {failed} failed{flaky} on the original; those can kill nothing."));
        }
        if self.run.simulated {
            sentences.push("The simulator only imitates the platform, which may judge otherwise.".to_owned());
        }
        if !self.run.unread.is_empty() {
            sentences.push("The score leaves out what was not read or not run:".to_owned());
        }
        sentences
    }
}

impl FateRecord {
    pub(super) fn remarks(&self) -> Vec<String> {
        let killer = self.killed_by.first().map(|test| {
            let others = match self.killed_by.len() - 1 {
                0 => String::new(),
                count => format!(", and by {}", counted(count, "other")),
            };
            let failure = test.failure.iter().filter(|own| !own.is_empty()).map(|own| format!(" ({own})"));
            format!("killed by {}{}{others}", test_name(test), failure.collect::<String>())
        });
        let test = self.new_test.as_ref().map(|test| format!("a new test kills it: {}", test.file));
        let fall = self.confidence_fall.map(|fall| format!("the greatest fall in confidence is {fall:.3}"));
        killer.into_iter().chain(self.reason.clone()).chain(fall).chain(test).collect()
    }
}
