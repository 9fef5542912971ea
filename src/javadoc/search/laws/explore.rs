//! Shares the classes out among JVMs, and carries on when the code under test ends one.

use std::path::Path;
use std::sync::Arc;
use std::time::Instant;

use anyhow::{Context, Result, bail};

use super::outcome::LawOutcome;
use super::protocol::{FamilyPlan, LawPlan, LawReport, LawRequest, Text};
use crate::javadoc::java::{Class, Visibility};
use crate::javadoc::laws::{Family, assumption_lines, book};
use crate::javadoc::project::Project;
use crate::javadoc::search::jvm::{Jvm, Launcher};
use crate::javadoc::search::plan::test_package;
use crate::javadoc::search::protocol::{Reply, Stop};
use crate::javadoc::search::reach::Reach;
use crate::javadoc::search::rule::{Level, Levels};
use crate::javadoc::translate::is_unmodifiable;
use crate::system::threads::share_out;

/// How many JVMs one class may end. Each time, the member or the law that was running is left out.
const RESTARTS: usize = 4;

pub struct LawExplorer<'a> {
    pub launcher: &'a Launcher<'a>,
    pub project: &'a Project,
    pub plans_folder: &'a Path,
    pub deadline: Option<Instant>,
    /// Called once for each class that is done.
    pub tick: &'a (dyn Fn() + Sync),
}

impl LawExplorer<'_> {
    /// For each of the classes that some law is about, in their order, with cases that are yet to be replayed.
    pub fn explore(&self, classes: &[Arc<Class>], levels: &Levels, jvms: usize) -> Result<Vec<LawOutcome>> {
        self.write_plan(levels)?;
        let mut idle: Vec<Option<Jvm>> = classes.iter().take(jvms).map(|_| None).collect();
        let reports =
            share_out(&mut idle, classes, |jvm, class| self.search(jvm, class).inspect(|_| (self.tick)()))?;
        let outcome = |(class, report): (&Arc<Class>, _)| {
            LawOutcome::new(&class.name, report, levels, &self.project.symbols).transpose()
        };
        classes.iter().zip(reports).filter_map(outcome).collect()
    }

    fn write_plan(&self, levels: &Levels) -> Result<()> {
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
        let classes = self.project.all_classes();
        let own =
            classes.iter().filter(|class| class.name.outer().is_none()).map(|class| class.name.binary());
        let plan = LawPlan { families: book().families.iter().map(family).collect(), own: own.collect() };
        std::fs::write(self.plans_folder.join("laws.json"), serde_json::to_string(&plan)?)
            .with_context(|| format!("cannot write the search's plans in {}", self.plans_folder.display()))
    }

    fn search(&self, idle: &mut Option<Jvm>, class: &Class) -> Result<LawReport> {
        let unreached = |why| Ok(LawReport { reach: Some(why), ..LawReport::default() });
        let symbols = &self.project.symbols;
        let mut request = LawRequest {
            subject: class.name.binary(),
            test_package: (symbols.visibility(&class.name) < Visibility::Public)
                .then(|| test_package(&class.name)),
            is_unmodifiable: is_unmodifiable(class, symbols),
            banned: Vec::new(),
        };
        loop {
            if self.deadline.is_some_and(|deadline| Instant::now() >= deadline) {
                return unreached(Reach::OutOfTime);
            }
            let mut jvm = idle.take().map_or_else(|| self.launcher.law_searcher(self.plans_folder), Ok)?;
            jvm.send(&request);
            match jvm.receive(self.deadline)? {
                Reply::Tried(report) => {
                    *idle = Some(jvm);
                    return Ok(report);
                }
                Reply::Stopped(Stop::Spoiled | Stop::OutOfTime) => {}
                Reply::Stopped(_) => match jvm.callee() {
                    Some(callee) if request.banned.len() < RESTARTS => request.banned.push(callee),
                    _ => return unreached(Reach::NotRun),
                },
                Reply::Fault(trace) => {
                    let (reach, fault) = (Some(Reach::NotRun), Some(trace));
                    return Ok(LawReport { reach, fault, ..LawReport::default() });
                }
                other => bail!("the search's harness replied out of turn: {other:?}"),
            }
        }
    }
}
