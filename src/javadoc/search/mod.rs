//! Looks for calls that exercise oracles, in a sandboxed JVM. Knows no English.
//!
//! Contracts become plans and compiled terms; the harness in `harness/` searches each member and
//! replies with witnesses; each witness becomes the source of a test, which is replayed before it counts.

mod asm;
mod assertion;
mod bench;
mod case;
mod catalog;
mod code;
mod explore;
mod finding;
mod gauge;
mod harness;
mod harvest;
mod hints;
mod inference;
mod inputs;
mod javac;
mod jvm;
mod laws;
mod ledger;
mod leniency;
mod level;
mod outcome;
mod plan;
mod plan_folder;
mod proposed;
mod protocol;
mod reach;
mod replay;
mod rule;
mod rulings;
mod samples;
mod sandbox;
mod schedule;
mod set_up;
mod settings;
mod signature;
mod suite;
mod surroundings;
mod terms;
mod texts;
mod transcript;

use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::Instant;

use anyhow::{Result, ensure};

pub use self::asm::probe_asm;
use self::bench::{Recorded, Workshop};
pub use self::case::Case;
pub use self::code::{Code, unescaped};
use self::explore::Share;
pub use self::finding::{Finding, place};
use self::harvest::Harvest;
use self::inputs::{Inputs, Places};
use self::javac::Compiler;
use self::jvm::Launcher;
use self::laws::LawSearch;
pub use self::laws::{LawOutcome, Target, Violation};
use self::ledger::Ledger;
pub use self::leniency::Leniency;
pub use self::outcome::{Coverage, Dropped, Excused, Outcome};
pub use self::plan::{class_beside, test_package};
use self::plan_folder::write_plans;
pub use self::reach::{Obstacle, Reach};
use self::replay::Replayer;
pub use self::rule::{Extent, FamilyName, Level, Levels, Rule};
pub use self::sandbox::Sandbox;
use self::set_up::SetUp;
pub use self::set_up::{add_failure, describe_failure};
pub use self::settings::Settings;
pub use self::suite::{Check, Earlier, Goal, Kept, Rank, Test, Written};
pub use self::surroundings::{Property, Variable};
use crate::javadoc::java::Contents;
use crate::javadoc::oracle::Contract;
use crate::javadoc::project::Project;
use crate::system::cache::Key;
use crate::system::files::cache_folder;
use crate::system::platform::RealPath;
use crate::system::scratch::Scratch;
use crate::system::threads::lock;

/// `tick` is called once for each contract, and each class under the laws, that has been searched.
pub fn run<'a>(
    project: &Project,
    contracts: &'a [Contract],
    settings: &Settings,
    tick: &(dyn Fn() + Sync),
) -> Result<Outcome<'a>> {
    if settings.lawful.is_empty()
        && !contracts.iter().any(|contract| settings.searches(&contract.member.class.name))
    {
        return Ok(Outcome { is_complete: true, ..Outcome::default() });
    }
    // A search that stops at the last moment would leave no time to replay what it found.
    let deadline =
        |share| settings.budget.and_then(|budget| Instant::now().checked_add(budget.mul_f64(share)));
    let (search_deadline, last_deadline) = (deadline(0.7), deadline(1.0));
    let confinement = settings.is_sandboxed.then(|| settings.sandbox.confinement()).transpose()?;
    let scratch = Scratch::new()?;
    let (generated, plans_folder) = (scratch.path().join("generated"), scratch.path().join("plans"));
    let store = ledger::open_store(&cache_folder(), &project.jdk, settings);
    let own_classpath = project.runtime_classpath(scratch.path(), &settings.factories, &store)?;
    let contents = Contents::open(&own_classpath, scratch.path());
    let classpath = [&own_classpath[..], std::slice::from_ref(&generated)].concat();
    let asm = asm::write_jar(scratch.path())?;
    let launcher = Launcher {
        jdk: &project.jdk,
        harness: harness::jar(&project.jdk, &asm, scratch.path())?,
        asm,
        scratch: scratch.path(),
        classpath: &own_classpath,
        readable: readable(&classpath, &plans_folder),
        confinement,
        environment: &settings.environment,
        properties: &settings.properties,
        set_up: Arc::default(),
    };
    // javac refuses some archives that a JVM reads.
    let classes: Vec<_> =
        own_classpath.iter().filter(|entry| !project.has_only_resources(entry)).cloned().collect();
    let mut compiler = Compiler::new(&launcher, &classes, &contents, &store, &generated)?;

    let mut harvest = Harvest::default();
    let chosen = contracts.iter().filter(|contract| settings.searches(&contract.member.class.name));
    let holders = proposed::prepare(chosen, &mut compiler, search_deadline, &project.symbols, &mut harvest)?;
    let stand_ins: Vec<_> = holders.iter().map(|own| (own.subject, &own.stand_ins[..])).collect();
    let plans = write_plans(project, contracts, &stand_ins, settings, &classpath, &plans_folder)?;
    let terms =
        plans.classes.iter().map(|plan| &plan.terms).chain(plans.proposed.iter().map(|plan| &plan.terms));
    compiler.compile(&terms.collect::<Vec<_>>(), search_deadline)?;
    let own_classes = laws::own_classes(project);
    let of_laws = laws::write_plan(&own_classes, &settings.levels, &plans_folder)?;
    let ledger = Ledger::new(&store, settings, confinement, || {
        let tools = vec![project.jdk.home.clone(), launcher.harness.clone()];
        let places = Places { scratch: scratch.path().into(), generated: generated.clone(), tools };
        Inputs::new(&contents, &plans, &own_classes, places)
    });
    let by_side = [plans.settings, Key::of([plans.settings, of_laws])];
    let workshop = Workshop { launcher: &launcher, plans_folder: &plans_folder, settings: by_side, tick };
    let (of_holders, silent) = (plans.proposed, Workshop { tick: &|| {}, ..workshop });
    let mut proposed: Vec<_> = of_holders.iter().flat_map(|plan| Share::all(&silent, plan)).collect();
    let plans: Vec<_> = plans.classes.into_iter().filter(|plan| settings.searches(plan.class)).collect();
    let mut shares: Vec<_> = plans.iter().flat_map(|plan| Share::all(&workshop, plan)).collect();
    let mut lawful: Vec<_> =
        settings.lawful.iter().map(|class| LawSearch::new(&workshop, &project.symbols, class)).collect();
    let tasks = shares.iter_mut().map(|share| share as &mut dyn Recorded);
    let tasks = tasks.chain(proposed.iter_mut().map(|share| share as &mut dyn Recorded));
    let tasks = tasks.chain(lawful.iter_mut().map(|class| class as &mut dyn Recorded));
    bench::run(tasks.collect(), &ledger, settings.jvms, search_deadline)?;
    let reports: Vec<_> = shares.into_iter().flat_map(Share::reports).collect();
    let laws = lawful.into_iter().filter_map(|class| class.outcome(&settings.levels).transpose());
    let mut laws = laws.collect::<Result<Vec<_>>>()?;

    let of_laws = laws.iter().filter(|_| reports.is_empty()).map(|own| &own.reach);
    let mut reaches = reports.iter().flat_map(|report| &report.reach).chain(of_laws).peekable();
    ensure!(
        reaches.peek().is_none()
            || !lock(&launcher.set_up).failures.is_empty()
            || reaches.any(|reach| *reach != Reach::NotOnClasspath),
        "cannot load any class under test; check that --classpath has them and their dependencies, \
         and that they were not compiled for a newer Java than {}",
        project.jdk.version
    );
    let members = reports.len();
    let proposed: Vec<_> = proposed.into_iter().flat_map(Share::reports).collect();
    let is_searched = reports.iter().chain(&proposed).all(|report| !report.is_late)
        && harvest.coverage.iter().all(|own| own.reach != Reach::OutOfTime);
    for (contract, report) in plans.iter().flat_map(|plan| &plan.contracts).zip(reports) {
        harvest.add(contract, report, &settings.levels, &project.symbols);
    }
    proposed::reap(&holders, proposed, &mut harvest, &settings.levels, &project.symbols);
    if settings.wants_tests {
        compiler.keep_to_release();
    }
    let mut replayer = Replayer {
        launcher: &launcher,
        compiler,
        ledger: &ledger,
        classpath: &classpath,
        deadline: last_deadline,
        is_for_suite: settings.wants_tests,
    };
    laws::confirm(&mut laws, &mut replayer)?;
    let searched: Vec<_> = plans.iter().flat_map(|plan| plan.contracts.iter().copied()).collect();
    let has_run_samples =
        samples::run(&searched, &mut harvest, &mut replayer, (&settings.levels, &project.symbols))?;
    proposed::retry_faults(&searched, &mut harvest, &mut replayer, &settings.levels)?;
    let is_complete = is_searched && has_run_samples && laws.iter().all(LawOutcome::is_complete);
    let Harvest { findings, tests, coverage, excused } = harvest;
    let mut outcome = Outcome {
        findings,
        roster: Default::default(),
        coverage,
        excused,
        dropped: Vec::new(),
        members,
        laws,
        set_up: SetUp::default(),
        is_complete,
    };
    outcome.confirm_findings(&mut replayer)?;
    if settings.wants_tests {
        outcome.confirm_tests(tests, &searched, settings, &mut replayer)?;
    }
    outcome.set_up = std::mem::take(&mut lock(&launcher.set_up));
    Ok(outcome)
}

/// The JVM resolves the links in a path before it opens it.
fn readable(classpath: &[PathBuf], plans_folder: &Path) -> Vec<PathBuf> {
    let real = classpath.iter().filter_map(|entry| entry.real_path().ok());
    classpath.iter().cloned().chain(real).chain([plans_folder.to_owned()]).collect()
}
