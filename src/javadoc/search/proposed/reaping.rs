//! Tells what the search of a holder found as findings and tests of the documented members.

use super::holder::{Holder, Proposed};
use crate::javadoc::java::{ASSUME, ClassName, Symbols};
use crate::javadoc::oracle::Contract;
use crate::javadoc::search::case::Case;
use crate::javadoc::search::code::Code;
use crate::javadoc::search::finding::{Finding, Thrown};
use crate::javadoc::search::harvest::Harvest;
use crate::javadoc::search::outcome::{Coverage, Excused};
use crate::javadoc::search::protocol::MemberReport;
use crate::javadoc::search::reach::Reach;
use crate::javadoc::search::rule::{Levels, Rule};
use crate::javadoc::search::suite::Test;

/// A local class, so that a test is still nothing but statements.
const CLASS: &str = "DocProperty";
const FAILURE: &str = "docoracle.replay.Assertions$Failure";
const INDENT: &str = "    ";

/// There is a report for each property of each holder, in order.
pub fn reap<'a>(
    holders: &[Holder<'a>],
    reports: Vec<MemberReport>,
    harvest: &mut Harvest<'a>,
    levels: &Levels,
    symbols: &Symbols,
) {
    let all = holders.iter().flat_map(|holder| holder.properties.iter().zip(&holder.stand_ins));
    for ((own, stand_in), report) in all.zip(reports) {
        own.reap(stand_in, report, harvest, levels, symbols);
    }
    // A member's tests are chosen together.
    harvest.tests.sort_by_key(|test| test.member().key());
}

impl<'a> Proposed<'a> {
    fn reap(
        &self,
        stand_in: &Contract,
        report: MemberReport,
        harvest: &mut Harvest<'a>,
        levels: &Levels,
        symbols: &Symbols,
    ) {
        let Self { contract, statement, oracle, .. } = *self;
        let member = &contract.member;
        let line = report.witnesses.iter().find_map(|own| own.breach.as_ref()?.circumstances.line);
        let line = line.and_then(|line| self.routine.lines.get(line.checked_sub(self.first_line)?));
        let place = line.map(|line| Code::marked(line.spell(&Code::class)).brief());
        let place = place.map(|line| format!(", at `{}`", line.trim())).unwrap_or_default();

        let mut own = Harvest::default();
        own.add(stand_in, report, levels, symbols);
        for Coverage { reach, obstacle, cause, .. } in own.coverage {
            let is_idle = reach == Reach::NoValidCall && obstacle.is_none();
            let cause = cause
                .or(is_idle.then(|| "no values met its assumptions and got as far as the member".into()));
            harvest.coverage.push(Coverage { member, statement, oracle, reach, obstacle, cause });
        }
        for Excused { excuse, calls, has_held, example, observed, .. } in own.excused {
            let (statement, oracle) = (Some(statement), Some(oracle));
            let example = example.map(|case| self.case(&[&case], false));
            harvest.excused.push(Excused {
                member,
                statement,
                oracle,
                excuse,
                calls,
                has_held,
                example,
                observed,
            });
        }
        // A call that had to be stopped may be the property's own doing, and shows in its reach.
        for found in own.findings.into_iter().filter(|found| found.rule == Rule::BrokenProperty) {
            let holder = stand_in.member.class.name.binary();
            let thrown = found.thrown.filter(|thrown| thrown.class != FAILURE).map(|thrown| Thrown {
                origin: thrown.origin.filter(|origin| !origin.starts_with(&holder)),
                ..thrown
            });
            harvest.findings.push(Finding {
                statement: Some(statement),
                oracle: Some(oracle),
                thrown,
                extent: found.extent.filter(|_| !self.routine.variables.is_empty()),
                case: found.case.map(|case| self.case(&[&case], false)),
                leniency: found.leniency,
                ..Finding::new(found.rule, found.level, member, found.observed + &place)
            });
        }
        let passing: Vec<_> = own.tests.iter().map(|test| &test.case).collect();
        if !passing.is_empty() {
            harvest.tests.push(Test::whole(contract, statement, oracle, self.case(&passing, true)));
        }
    }

    /// The property's code, and then the calls that these cases make of the holder.
    fn case(&self, calls: &[&Case], has_blocks: bool) -> Case {
        let mut lines = vec![format!("class {CLASS} {{")];
        lines.extend(self.routine.lines.iter().map(|line| format!("{INDENT}{}", line.spell(&Code::class))));
        if self.routine.assumes {
            let unmet = Code::class(&ClassName::new("java/lang/Error"));
            lines.push(format!("{INDENT}void {ASSUME}(boolean holds) {{ if (!holds) throw new {unmet}(\"unmet assumption\"); }}"));
        }
        lines.push("}".into());
        let mut seen = Vec::new();
        for case in calls {
            let Some((call, setup)) = case.statements.split_last().filter(|_| !seen.contains(case)) else {
                continue;
            };
            seen.push(case);
            let arguments = call.0.split_once(&format!("{}(", self.name)).map_or(");", |(_, rest)| rest);
            let call = format!("new {CLASS}().{}({arguments}", self.routine.name);
            let own = setup.iter().map(Code::to_string).chain([call]);
            if has_blocks && !setup.is_empty() {
                lines.extend(
                    ["{".into()]
                        .into_iter()
                        .chain(own.map(|line| format!("{INDENT}{line}")))
                        .chain(["}".into()]),
                );
            } else {
                lines.extend(own);
            }
        }
        Case {
            statements: lines.into_iter().map(Code::marked).collect(),
            call: Code::default(),
            only_returns: false,
            uses_folder: calls.iter().any(|own| own.uses_folder),
            throws_anything: calls.iter().any(|own| own.throws_anything),
        }
    }
}
