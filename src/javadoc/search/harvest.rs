//! Turns the harness's reports into findings and tests, which are yet to be replayed.

use super::case::Case;
use super::finding::{Finding, Thrown};
use super::level::settle;
use super::outcome::{Coverage, Excused};
use super::protocol::{Breach, MemberReport, Stop, Witness, gist};
use super::reach::Reach;
use super::rule::{Level, Levels, Rule};
use super::suite::Test;
use crate::javadoc::java::{Symbols, Topic};
use crate::javadoc::oracle::{Claim, Contract, Excuse, Oracle, Reason, Statement};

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
        let searched = oracles.iter().zip(&report.reach).filter(|own| !own.0.1.claim.makes_own_calls());
        for (&(statement, oracle), &reach) in searched {
            let obstacle = report.obstacle.as_deref().filter(|_| reach != Reach::Exercised).cloned();
            let stopped = report.stopped.as_ref().filter(|_| reach == Reach::NotRun);
            let cause = stopped.map(|stopped| format!("it {}", stopped.incident.deed()));
            self.coverage.push(Coverage { member, statement, oracle, reach, obstacle, cause });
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

        let note = |rule, observed| Finding::new(rule, levels.of(rule), member, observed);
        let mut findings = Vec::new();
        for witness in &report.witnesses {
            if let Some(breach) = &witness.breach {
                let is_misuse = breach.rule == Rule::UndocumentedException && breach.circumstances.is_odd;
                let rule = if is_misuse { Rule::UndocumentedMisuse } else { breach.rule };
                let finding = note(levels.rule_for(rule), breach.observed.clone());
                let finding = breached(finding, breach, witness, &oracles);
                findings.push(settle(finding, &breach.circumstances, contract, levels, symbols));
            }
            self.tests.extend(Test::new(contract, witness, symbols));
        }
        if let Some(stopped) = &report.stopped {
            let case = stopped.script.as_ref().map(Case::bare);
            let is_pressing = stopped.is_suspect;
            let matters =
                is_pressing || report.reach.contains(&Reach::NotRun) && !stopped.incident.is_meant();
            let rule = levels.rule_for(if matters { Rule::NotRun } else { Rule::CutShort });
            let is_of_set_up = stopped.incident == Stop::Unlinked;
            findings.push(Finding {
                case,
                is_pressing,
                is_of_set_up,
                ..note(rule, stopped.incident.deed().into())
            });
        }
        if let Some(trace) = &report.fault {
            let observed = format!("made the search itself fail: {}", gist(trace));
            findings.push(Finding { is_of_set_up: true, ..note(Rule::NotRun, observed) });
        }
        for statement in contract.statements.iter().filter(|statement| is_stale(statement)) {
            findings
                .push(Finding { statement: Some(statement), ..note(Rule::StaleDoc, staleness(statement)) });
        }
        let (off, on): (Vec<_>, Vec<_>) = findings.into_iter().partition(|own| own.level == Level::Off);
        let unreported = off.iter().filter(|finding| finding.oracle.is_some());
        self.excused.extend(unreported.map(|finding| Excused::of(finding, Excuse::RuleOff)));
        self.findings.extend(on);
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
