//! Holds one class to the laws, and carries on when the code under test ends a JVM.

use std::path::Path;
use std::time::Instant;

use anyhow::{Context, Result, bail};

use super::outcome::LawOutcome;
use super::protocol::{FamilyPlan, LawPlan, LawReport, LawRequest, Text};
use crate::javadoc::java::{Class, ClassName, Symbols, Visibility};
use crate::javadoc::laws::{Family, assumption_lines, book};
use crate::javadoc::project::Project;
use crate::javadoc::search::bench::{Bench, Recorded, Workshop};
use crate::javadoc::search::plan::test_package;
use crate::javadoc::search::protocol::{Reply, Stop};
use crate::javadoc::search::reach::Reach;
use crate::javadoc::search::rule::{Level, Levels};
use crate::javadoc::search::schedule::{Need, Side, Task, Turn};
use crate::javadoc::search::transcript::Transcript;
use crate::javadoc::translate::is_unmodifiable;
use crate::system::cache::Key;

/// How many JVMs one class may end. Each time, the member or the law that was running is left out.
const RESTARTS: usize = 4;

pub struct LawSearch<'a> {
    workshop: &'a Workshop<'a>,
    symbols: &'a Symbols,
    class: &'a Class,
    banned: Vec<String>,
    report: Option<LawReport>,
    transcript: Transcript,
}

impl<'a> LawSearch<'a> {
    pub fn new(workshop: &'a Workshop, symbols: &'a Symbols, class: &'a Class) -> Self {
        Self { workshop, symbols, class, banned: Vec::new(), report: None, transcript: Transcript::blank() }
    }

    /// None if no law is about the class. Its cases are yet to be replayed.
    pub fn outcome(self, levels: &Levels) -> Result<Option<LawOutcome>> {
        let report = self.report.unwrap_or_else(|| unreached(Reach::OutOfTime));
        LawOutcome::new(&self.class.name, report, levels, self.symbols)
    }

    fn request(&self) -> LawRequest {
        let name = &self.class.name;
        LawRequest {
            subject: name.binary(),
            test_package: (self.symbols.visibility(name) < Visibility::Public).then(|| test_package(name)),
            is_unmodifiable: is_unmodifiable(self.class, self.symbols),
            banned: self.banned.clone(),
        }
    }
}

impl Task<Bench> for LawSearch<'_> {
    fn side(&self) -> Side {
        Side::Laws
    }

    fn class(&self) -> &ClassName {
        &self.class.name
    }

    fn need(&self) -> Need {
        if self.report.is_some() { Need::Nothing } else { Need::Time }
    }

    fn advance(&mut self, bench: &mut Bench, turn: Option<Turn>) -> Result<()> {
        let start = Instant::now();
        while self.report.is_none() {
            match bench.ask(self.workshop, Side::Laws, &self.request(), turn, &mut self.transcript)? {
                (Reply::Tried(report), _) => self.report = Some(report),
                (Reply::Stopped(Stop::OutOfTime), _) => {
                    // With no ban, the next turn starts as the first did.
                    if self.banned.is_empty() {
                        self.transcript = Transcript::blank();
                    }
                    return Ok(());
                }
                (Reply::Stopped(Stop::Spoiled), _) => {}
                (Reply::Stopped(_), Some(callee)) if self.banned.len() < RESTARTS => {
                    self.banned.push(callee);
                    if turn.is_some_and(|turn| start.elapsed() > turn.length) {
                        return Ok(());
                    }
                }
                (Reply::Stopped(_), _) => self.report = Some(unreached(Reach::NotRun)),
                (Reply::Fault(trace), _) => {
                    self.report = Some(LawReport { fault: Some(trace), ..unreached(Reach::NotRun) });
                }
                (other, _) => bail!("the search's harness replied out of turn: {other:?}"),
            }
        }
        (self.workshop.tick)();
        Ok(())
    }
}

impl Recorded for LawSearch<'_> {
    fn key(&self) -> Key {
        let first = LawRequest { banned: Vec::new(), ..self.request() };
        let request = serde_json::to_vec(&first).expect("a request is plain data");
        Key::of([&b"laws"[..], &request[..], self.workshop.settings[Side::Laws as usize].as_ref()])
    }

    fn transcript(&mut self) -> &mut Transcript {
        &mut self.transcript
    }
}

fn unreached(why: Reach) -> LawReport {
    LawReport { reach: Some(why), ..LawReport::default() }
}

/// The binary names of the project's top-level classes.
pub fn own_classes(project: &Project) -> Vec<String> {
    let classes = project.all_classes();
    classes.iter().filter(|class| class.name.outer().is_none()).map(|class| class.name.binary()).collect()
}

/// Gives the digest of all in it but the `own` classes.
pub fn write_plan(own: &[String], levels: &Levels, plans_folder: &Path) -> Result<Key> {
    let family = |family: &'static Family| FamilyPlan {
        holder: family.holder.binary(),
        is_on: levels.of_family(family) != Level::Off,
        methods: family
            .properties()
            .map(|own| Text {
                method: &own.name,
                variables: &own.parameters,
                names: own.names.iter().map(String::as_str).collect(),
                assumptions: assumption_lines(own),
            })
            .collect(),
    };
    let plan = LawPlan { families: book().families.iter().map(family).collect(), own };
    std::fs::write(plans_folder.join("laws.json"), serde_json::to_string(&plan)?)
        .with_context(|| format!("cannot write the search's plans in {}", plans_folder.display()))?;
    Ok(Key::of([serde_json::to_string(&LawPlan { own: &[], ..plan })?]))
}
