//! Turns the harness's reports into findings and tests, which are yet to be replayed.

use rustc_hash::FxHashSet;

use super::case::Case;
use super::finding::{Finding, Thrown};
use super::level::settle;
use super::outcome::{Coverage, Excused, Test};
use super::protocol::{Breach, MemberReport, Witness, gist};
use super::reach::Reach;
use super::rule::{Level, Levels, Rule};
use crate::javadoc::java::{Symbols, Topic};
use crate::javadoc::oracle::{Claim, Contract, Excuse, Oracle, Reason, Statement, Target, Value, ValueKind};

#[derive(Default)]
pub struct Harvest<'a> {
    pub findings: Vec<Finding<'a>>,
    pub tests: Vec<Test<'a>>,
    pub coverage: Vec<Coverage<'a>>,
    pub excused: Vec<Excused<'a>>,
}

impl<'a> Harvest<'a> {
    pub fn add(&mut self, contract: &'a Contract, report: MemberReport, levels: &Levels, symbols: &Symbols) {
        let member = &contract.member;
        let oracles: Vec<_> = contract.oracles().collect();
        for (&(statement, oracle), &reach) in oracles.iter().zip(&report.reach) {
            let obstacle = report.obstacle.as_deref().filter(|_| reach != Reach::Exercised).cloned();
            self.coverage.push(Coverage { member, statement, oracle, reach, obstacle });
        }
        for own in &report.excused {
            let (statement, oracle) = own.oracle.map(|index| oracles[index]).unzip();
            self.excused.push(Excused {
                member,
                statement,
                oracle,
                excuse: own.excuse,
                calls: own.calls,
                has_held: own.has_held,
                example: own.example.as_ref().map(Case::bare),
                observed: own.observed.clone(),
            });
        }

        let note = |rule, observed| Finding {
            rule,
            level: levels.of(rule),
            member,
            statement: None,
            oracle: None,
            opponent: None,
            observed,
            thrown: None,
            extent: None,
            case: None,
            rival: None,
            leniency: None,
            is_pressing: false,
        };
        let mut findings = Vec::new();
        let mut tests = Vec::new();
        for witness in &report.witnesses {
            let own = witness.oracle.map(|index| oracles[index]);
            match (&witness.breach, own) {
                (Some(breach), _) => {
                    let is_misuse = breach.rule == Rule::UndocumentedException && breach.circumstances.is_odd;
                    let rule = if is_misuse { Rule::UndocumentedMisuse } else { breach.rule };
                    let finding = note(levels.rule_for(rule), breach.observed.clone());
                    let finding = breached(finding, breach, witness, &oracles);
                    findings.push(settle(finding, &breach.circumstances, contract, levels));
                }
                (None, Some((statement, oracle))) if !depends_on_machine(&oracle.claim, symbols) => {
                    tests.push(Test { member, statement, case: Case::new(member, &oracle.claim, witness) });
                }
                (None, _) => {}
            }
        }
        if let Some(stopped) = &report.stopped {
            let case = stopped.script.as_ref().map(Case::bare);
            let is_pressing = stopped.is_suspect;
            let matters = is_pressing || report.reach.contains(&Reach::NotRun);
            let rule = levels.rule_for(if matters { Rule::NotRun } else { Rule::CutShort });
            findings.push(Finding { case, is_pressing, ..note(rule, stopped.incident.deed().into()) });
        }
        if let Some(trace) = &report.fault {
            findings.push(note(Rule::NotRun, format!("made the search itself fail: {}", gist(trace))));
        }
        for statement in contract.statements.iter().filter(|statement| is_stale(statement)) {
            findings
                .push(Finding { statement: Some(statement), ..note(Rule::StaleDoc, staleness(statement)) });
        }
        let (off, on): (Vec<_>, Vec<_>) = findings.into_iter().partition(|own| own.level == Level::Off);
        let unreported = off.iter().filter(|finding| finding.oracle.is_some());
        self.excused.extend(unreported.map(|finding| Excused::of(finding, Excuse::RuleOff)));
        self.findings.extend(on);
        self.tests.extend(without_repeats(tests));
    }
}

fn breached<'a>(
    finding: Finding<'a>,
    breach: &Breach,
    witness: &Witness,
    oracles: &[(&'a Statement, &'a Oracle)],
) -> Finding<'a> {
    let (mut own, mut opponent) =
        (witness.oracle.map(|index| oracles[index]), breach.opponent.map(|index| oracles[index]));
    // Of two statements in conflict, the finding is at the one that the code goes against.
    if opponent.is_some() && breach.thrown.is_none() {
        std::mem::swap(&mut own, &mut opponent);
    }
    let case = match own {
        Some((_, oracle)) => Case::new(finding.member, &oracle.claim, witness),
        None => Case::bare(&witness.script),
    };
    let thrown = |class| Thrown {
        class,
        origin: breach.origin.clone(),
        is_deliberate: breach.is_deliberate,
        after: breach.circumstances.after.clone(),
    };
    let has_extent = match own.map(|own| &own.1.claim) {
        Some(Claim::Example { arguments, .. }) => arguments.contains(&None),
        _ => true,
    };
    Finding {
        statement: own.map(|own| own.0),
        oracle: own.map(|own| own.1),
        opponent: opponent.map(|opponent| opponent.0),
        thrown: breach.thrown.clone().map(thrown),
        extent: breach.extent.clone().filter(|_| has_extent && opponent.is_none()),
        case: Some(case),
        ..finding
    }
}

/// A test does not repeat its guard, so the guard must be true wherever the test runs. One that reads
/// a system property or the version of Java through a static member may not be.
fn depends_on_machine(claim: &Claim, symbols: &Symbols) -> bool {
    let is_variable = |value: &Value| match &value.kind {
        ValueKind::Call { target: Target::Static(_), arguments, .. } => arguments.is_empty(),
        ValueKind::Field { target: Target::Static(class), name } => {
            let is_constant = symbols.field(class, name).is_some_and(|(_, field)| field.constant.is_some());
            !is_constant && value.ty.class_name() != Some(class)
        }
        _ => false,
    };
    match claim {
        Claim::Throws { guard, .. }
        | Claim::Ensures { guard, .. }
        | Claim::Accepts { guard }
        | Claim::Equivalent { guard, .. } => guard.mentions(is_variable),
        _ => false,
    }
}

/// An inherited statement is reported where it was written.
fn is_stale(statement: &Statement) -> bool {
    statement.skipped == Some(Reason::Stale) && statement.inherited_from.is_none()
}

fn staleness(statement: &Statement) -> String {
    match &statement.topic {
        Topic::Param { name, index: None } => format!("has no parameter {name}"),
        _ => "has no such parameter or member".into(),
    }
}

/// Drops a test that repeats another, or that only says that a call returns which another makes too.
fn without_repeats(mut tests: Vec<Test>) -> Vec<Test> {
    let asserted: Vec<_> =
        tests.iter().filter(|test| !test.case.only_returns).map(|test| test.case.clone()).collect();
    let mut seen = FxHashSet::default();
    tests.retain(|Test { case, .. }| {
        let setup = &case.statements[..case.statements.len() - 1];
        let is_implied = |other: &Case| other.call == case.call && other.statements.starts_with(setup);
        !(case.only_returns && asserted.iter().any(is_implied)) && seen.insert(case.clone())
    });
    tests
}
