//! How far the laws got with each class, in a form that can be saved, and in sum. Their violations are findings
//! like any other.

use std::collections::{BTreeMap, BTreeSet};
use std::io::{self, Write};

use serde::{Deserialize, Serialize};

use super::detail::Detail;
use crate::javadoc::oracle::Excuse;
use crate::javadoc::search::{LawOutcome, Reach};
use crate::system::records::write_record;
use crate::system::terminal::printable;
use crate::system::wording::counted;

#[derive(Deserialize, Serialize)]
pub struct ClassLaws {
    pub reach: Reach,
    /// The names of the laws that held or were broken.
    exercised: BTreeSet<String>,
    excused: Vec<ExcusedLaw>,
}

/// The failures of one law that have one excuse.
#[derive(Deserialize, Serialize)]
struct ExcusedLaw {
    law: String,
    excuse: Excuse,
    count: usize,
}

#[derive(Serialize)]
struct OfClass<'a, T> {
    class: &'a str,
    #[serde(flatten)]
    content: T,
}

#[derive(Serialize)]
struct Unreached {
    reason: Reach,
}

impl ClassLaws {
    pub fn new(outcome: &LawOutcome) -> Self {
        let excused = outcome.excused.iter().map(|((law, excuse), count)| ExcusedLaw {
            law: law.clone(),
            excuse: *excuse,
            count: *count,
        });
        Self { reach: outcome.reach, exercised: outcome.exercised.clone(), excused: excused.collect() }
    }

    /// Whether the law was tried in a way that would have shown a violation of it.
    pub fn has_cleared(&self, law: &str) -> bool {
        use Excuse::{AlreadyBroken, DoesNotCompile, NotRepeated, Stopped, UnfitObject, Unsteady};
        let hides = |own: &ExcusedLaw| {
            own.law == law
                && matches!(
                    own.excuse,
                    AlreadyBroken | DoesNotCompile | NotRepeated | Stopped | UnfitObject | Unsteady
                )
        };
        let is_refused = |own: &ExcusedLaw| own.law == law && own.excuse == Excuse::Unsupported;
        (self.exercised.contains(law) || self.excused.iter().any(is_refused))
            && !self.excused.iter().any(hides)
    }

    pub fn write_records(&self, out: &mut impl Write, class: &str, detail: Detail) -> io::Result<()> {
        if detail.unreached && self.reach != Reach::Exercised {
            write_record(
                out,
                "unreached-class",
                OfClass { class, content: Unreached { reason: self.reach } },
            )?;
        }
        let mut excused = self.excused.iter().filter(|_| detail.excused);
        excused.try_for_each(|content| write_record(out, "excused-law", OfClass { class, content }))
    }
}

/// A law counts once for each class.
#[derive(Default, Serialize)]
pub struct LawSummary {
    classes: usize,
    exercised: usize,
    /// Classes that were held to none.
    unreached: BTreeMap<Reach, usize>,
    excused: BTreeMap<Excuse, usize>,
}

impl LawSummary {
    pub fn of<'a>(classes: impl Iterator<Item = &'a ClassLaws>) -> Self {
        let mut summary = Self::default();
        for laws in classes {
            match laws.reach {
                Reach::Exercised => summary.classes += 1,
                why => *summary.unreached.entry(why).or_default() += 1,
            }
            summary.exercised += laws.exercised.len();
            laws.excused.iter().for_each(|own| *summary.excused.entry(own.excuse).or_default() += 1);
        }
        summary
    }

    /// Nothing, if no law is about any class.
    pub fn write_text(&self, out: &mut impl Write, detail: Detail) -> io::Result<()> {
        let all = self.classes + self.unreached.values().sum::<usize>();
        if all == 0 {
            return Ok(());
        }
        let hint = if detail.unreached || all == self.classes { "" } else { "; --unreached lists the rest" };
        let classes = counted(all, "class");
        writeln!(out, "exercised {} on {} of {classes}{hint}", counted(self.exercised, "law"), self.classes)?;
        self.unreached
            .iter()
            .try_for_each(|(reach, count)| writeln!(out, "  {count} unreached, as {}", why(*reach)))?;
        if !self.excused.is_empty() {
            let kinds: Vec<_> =
                self.excused.iter().map(|(excuse, count)| format!("{count} {excuse}")).collect();
            let hint = if detail.excused { "" } else { "; --excused lists them" };
            writeln!(out, "excused failures of laws: {}{hint}", kinds.join(", "))?;
        }
        Ok(())
    }
}

fn why(reach: Reach) -> &'static str {
    match reach {
        Reach::NoReceiver => "no object could be built (see `factories` in docoracle.toml)",
        Reach::NotOnClasspath => "the class, or one that it needs, is not on the classpath",
        Reach::NotRun => "the search of the class had to be stopped",
        Reach::OutOfTime => "the budget ran out",
        _ => "no object that was built met the assumptions of a law",
    }
}

pub fn write_unreached<'a>(
    out: &mut impl Write,
    classes: impl Iterator<Item = (String, &'a ClassLaws)>,
) -> io::Result<()> {
    let lines =
        classes.filter(|(_, laws)| laws.reach != Reach::Exercised).map(|(class, laws)| (laws.reach, class));
    write_by_reason(out, lines, |reach| format!("held to no law, as {}:", why(reach)))
}

pub fn write_excused<'a>(
    out: &mut impl Write,
    classes: impl Iterator<Item = (String, &'a ClassLaws)>,
) -> io::Result<()> {
    let lines = classes.flat_map(|(class, laws)| {
        laws.excused
            .iter()
            .map(move |own| (own.excuse, format!("{class}: {}, {}", own.law, counted(own.count, "time"))))
    });
    write_by_reason(out, lines, |excuse| format!("laws excused as {excuse}:"))
}

fn write_by_reason<R: Ord>(
    out: &mut impl Write,
    lines: impl Iterator<Item = (R, String)>,
    heading: impl Fn(R) -> String,
) -> io::Result<()> {
    let mut by_reason = BTreeMap::<_, Vec<_>>::new();
    lines.for_each(|(reason, line)| by_reason.entry(reason).or_default().push(printable(&line)));
    by_reason
        .into_iter()
        .try_for_each(|(reason, lines)| writeln!(out, "{}\n  {}\n", heading(reason), lines.join("\n  ")))
}
