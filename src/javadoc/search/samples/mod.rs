//! Runs the samples of the comments. Nothing in one is drawn, so it needs no search: it is run once to see the values
//! that it gives, and then becomes a test or a finding, which is replayed like any other.

mod comparison;
mod notation;
pub(super) mod protocol;

use anyhow::Result;

use self::comparison::{Agreement, compare, describe};
use self::protocol::{Mishap, Sighting};
use super::case::Case;
use super::code::Code;
use super::finding::{Finding, Thrown};
use super::harvest::Harvest;
use super::outcome::{Coverage, Excused};
use super::protocol::Ending;
use super::reach::Reach;
use super::replay::Replayer;
use super::rule::{Level, Levels, Rule};
use super::suite::Test;
use crate::javadoc::java::{ClassName, Snippet, Symbols};
use crate::javadoc::oracle::{Claim, Contract, Excuse, Oracle, Sample, Show, Shown, Statement, Step};

/// A sample that throws one of these lacks a file, a class or the like, which its readers would have.
const WANTS: [&str; 8] = [
    "java/io/IOException",
    "java/lang/InterruptedException",
    "java/lang/LinkageError",
    "java/lang/ReflectiveOperationException",
    "java/lang/SecurityException",
    "java/lang/VirtualMachineError",
    "java/util/MissingResourceException",
    "java/util/ServiceConfigurationError",
];

struct Trial<'a> {
    contract: &'a Contract,
    statement: &'a Statement,
    oracle: &'a Oracle,
    sample: Sample,
}

/// How the steps of a sample went.
#[derive(Default)]
struct Course {
    /// Those that were taken, with their assertions.
    statements: Vec<Code>,
    /// What happened at the last of them if it failed, and the class of an exception.
    failure: Option<(String, Option<String>)>,
    doubts: Vec<(Excuse, String)>,
}

/// Adds what came of the contracts' samples to the harvest. False if the budget ran out.
pub fn run<'a>(
    contracts: &[&'a Contract],
    harvest: &mut Harvest<'a>,
    replayer: &mut Replayer,
    (levels, symbols): (&Levels, &Symbols),
) -> Result<bool> {
    let of_contract = |&contract: &&'a Contract| {
        contract.oracles().filter_map(move |(statement, oracle)| match &oracle.claim {
            Claim::Sample(sample) => Some(Trial { contract, statement, oracle, sample: sample.clone() }),
            _ => None,
        })
    };
    let mut trials: Vec<_> = contracts.iter().flat_map(of_contract).collect();
    let mut endings = observe(&trials.iter().collect::<Vec<_>>(), replayer)?;

    // A remark beside a call that returns nothing is no result.
    let mut again = Vec::new();
    for (index, trial) in trials.iter_mut().enumerate() {
        if matches!(endings[index], Ending::DoesNotCompile(_)) && trial.sample.shows().any(|own| own.is_loose)
        {
            trial.sample.steps = trial.sample.steps.drain(..).filter_map(without_loose_result).collect();
            again.push(index);
        }
    }
    let second = observe(&again.iter().map(|&index| &trials[index]).collect::<Vec<_>>(), replayer)?;
    again.into_iter().zip(second).for_each(|(index, ending)| endings[index] = ending);

    let is_complete = !endings.contains(&Ending::OutOfTime);
    let wants_tests = replayer.is_for_suite;
    for (trial, ending) in trials.iter().zip(endings) {
        let Trial { contract, statement, oracle, .. } = *trial;
        let (reach, cause) = match sighting(ending, symbols) {
            Ok(sighting) => {
                trial.conclude(trial.follow(&sighting), harvest, levels, wants_tests);
                (Reach::Exercised, None)
            }
            Err(obstacle) => obstacle,
        };
        let member = &contract.member;
        harvest.coverage.push(Coverage { member, statement, oracle, reach, obstacle: None, cause });
    }
    Ok(is_complete)
}

fn without_loose_result(step: Step) -> Option<Step> {
    match step {
        Step::Show(Show { is_loose: true, otherwise, .. }) => otherwise.map(Step::Do),
        other => Some(other),
    }
}

/// `check` and `junit` must see the same, so this run is never held to the rules of a suite.
fn observe(trials: &[&Trial], replayer: &mut Replayer) -> Result<Vec<Ending>> {
    let probes: Vec<_> = trials.iter().map(|trial| probe(&trial.sample)).collect();
    let cases: Vec<_> = trials.iter().map(|trial| &trial.contract.member.class.name).zip(&probes).collect();
    let is_for_suite = std::mem::take(&mut replayer.is_for_suite);
    let endings = replayer.replay(&cases, &[]);
    replayer.is_for_suite = is_for_suite;
    endings
}

fn probe(sample: &Sample) -> Case {
    let mut text = "docoracle.replay.Observer $seer = new docoracle.replay.Observer(); try {\n".to_owned();
    for (number, step) in sample.steps.iter().enumerate() {
        let see = |value: &Snippet| format!("$seer.see({});", java(value));
        let code = match step {
            Step::Do(code) => java(code),
            Step::Show(Show { value, shown: Shown::Java(expected), .. }) => see(expected) + &see(value),
            Step::Show(show) => see(&show.value),
        };
        text += &format!("$seer.at({number}); {code}\n");
    }
    case(lines(&(text + "} catch (java.lang.Throwable $thrown) { $seer.caught($thrown); } throw $seer;")))
}

/// What the run showed, or else why it shows nothing.
fn sighting(ending: Ending, symbols: &Symbols) -> Result<Sighting, (Reach, Option<String>)> {
    let is_want = |class: &String| {
        WANTS.iter().any(|want| symbols.is_subclass(&ClassName::from_binary(class), &ClassName::new(want)))
    };
    match ending {
        Ending::Observed(Sighting { mishap: Some(own), .. }) if own.classes.iter().any(is_want) => {
            Err((Reach::NotRun, Some(format!("it needs more than it shows: it {}", own.observed))))
        }
        Ending::Observed(sighting) => Ok(sighting),
        Ending::DoesNotCompile(message) => {
            Err((Reach::DoesNotCompile, Some(message.split_whitespace().collect::<Vec<_>>().join(" "))))
        }
        Ending::OutOfTime => Err((Reach::OutOfTime, None)),
        _ => Err((Reach::NotRun, Some("it does not always give the same, or is not safe to run".into()))),
    }
}

impl<'a> Trial<'a> {
    fn follow(&self, sighting: &Sighting) -> Course {
        let (mut course, mut values) = (Course::default(), sighting.values.iter());
        for (number, step) in self.sample.steps.iter().enumerate() {
            let mishap = sighting.mishap.as_ref().filter(|own| own.step == number);
            let statement = match step {
                Step::Do(code) => Some(java(code)),
                Step::Show(show) if mishap.is_some() => {
                    Some(format!("Object result = {};", java(&show.value)))
                        .filter(|_| show.otherwise.is_none())
                        .or_else(|| show.otherwise.as_ref().map(java))
                }
                Step::Show(show) => {
                    let expected = matches!(show.shown, Shown::Java(_)).then(|| values.next()).flatten();
                    let Some(seen) = values.next() else { break };
                    let observed = || format!("gave {}", describe(seen));
                    let assertion = match compare(show, seen, expected) {
                        Agreement::Same(assertion) => assertion,
                        Agreement::Differs(assertion) if !show.is_loose => {
                            course.failure = Some((observed(), None));
                            Some(assertion)
                        }
                        _ => {
                            course.doubts.push((Excuse::UnclearResult, observed()));
                            None
                        }
                    };
                    assertion.or_else(|| show.otherwise.as_ref().map(java))
                }
            };
            course.statements.extend(statement.iter().flat_map(|own| lines(own)));
            if let Some(Mishap { classes, observed, .. }) = mishap {
                course.failure = Some((observed.clone(), classes.first().cloned()));
            }
            if course.failure.is_some() {
                break;
            }
        }
        course
    }

    fn conclude(&self, course: Course, harvest: &mut Harvest<'a>, levels: &Levels, wants_tests: bool) {
        let Self { contract, statement, oracle, .. } = *self;
        let (member, case) = (&contract.member, case(course.statements));
        let mut excuses = course.doubts;
        let level = levels.of(Rule::BrokenExample);
        match course.failure {
            Some((observed, Some(_))) if self.sample.may_throw => {
                excuses.push((Excuse::UnreadException, observed))
            }
            Some((observed, _)) if level == Level::Off => excuses.push((Excuse::RuleOff, observed)),
            Some((observed, thrown)) => harvest.findings.push(Finding {
                statement: Some(statement),
                oracle: Some(oracle),
                thrown: thrown.map(|class| Thrown { class, origin: None, is_deliberate: false, after: None }),
                case: Some(case.clone()),
                ..Finding::new(Rule::BrokenExample, level, member, observed)
            }),
            None if wants_tests && !case.statements.is_empty() => {
                harvest.tests.push(Test::whole(contract, statement, oracle, case.clone()));
            }
            None => {}
        }
        for same in excuses.chunk_by(|one, other| one.0 == other.0) {
            let (excuse, observed) = same[0].clone();
            harvest.excused.push(Excused {
                member,
                statement: Some(statement),
                oracle: Some(oracle),
                excuse,
                calls: same.len(),
                has_held: false,
                example: Some(case.clone()),
                observed,
            });
        }
    }
}

fn java(snippet: &Snippet) -> String {
    snippet.spell(&Code::class)
}

fn lines(text: &str) -> Vec<Code> {
    text.lines()
        .map(str::trim_end)
        .filter(|line| !line.is_empty())
        .map(|line| Code::marked(line.into()))
        .collect()
}

fn case(statements: Vec<Code>) -> Case {
    Case {
        statements,
        call: Code::default(),
        only_returns: false,
        uses_folder: false,
        throws_anything: false,
    }
}
