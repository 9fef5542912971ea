//! Runs the reproducers of the faults that people have accepted, where the search has not found them again.

use anyhow::Result;

use crate::javadoc::oracle::{Contract, Fault, Oracle};
use crate::javadoc::search::case::Case;
use crate::javadoc::search::code::Code;
use crate::javadoc::search::finding::{Finding, Thrown};
use crate::javadoc::search::harvest::Harvest;
use crate::javadoc::search::outcome::Excused;
use crate::javadoc::search::protocol::Ending;
use crate::javadoc::search::replay::{Replayer, excuse};
use crate::javadoc::search::rule::{Level, Levels};

/// A reproducer that now passes, or throws something else, shows no fault.
pub fn retry_faults<'a>(
    contracts: &[&'a Contract],
    harvest: &mut Harvest<'a>,
    replayer: &mut Replayer,
    levels: &Levels,
) -> Result<()> {
    let mut missed: Vec<Finding> = Vec::new();
    for contract in contracts {
        for (statement, oracle) in contract.oracles() {
            let Some(Fault { rule, observed, reproducer, uses_folder }) = fault(oracle) else { continue };
            let is_own = |found: &Finding| {
                *found.member == contract.member
                    && found.proposal() == oracle.proposal.as_deref()
                    && !found.is_doubtful()
            };
            if levels.of(*rule) == Level::Off || harvest.findings.iter().chain(&missed).any(is_own) {
                continue;
            }
            let case = Case {
                statements: reproducer.iter().map(|line| Code::marked(line.spell(&Code::class))).collect(),
                call: Code::default(),
                only_returns: false,
                uses_folder: *uses_folder,
                throws_anything: true,
            };
            let found = Finding::new(*rule, levels.of(*rule), &contract.member, observed.clone());
            missed.push(Finding {
                statement: Some(statement),
                oracle: Some(oracle),
                case: Some(case),
                ..found
            });
        }
    }
    let cases: Vec<_> =
        missed.iter().filter_map(|own| Some((&own.member.class.name, own.case.as_ref()?))).collect();
    let endings = replayer.replay(&cases, &[])?;
    for (mut found, ending) in missed.into_iter().zip(endings) {
        match ending {
            Ending::Failed => {}
            Ending::Threw(class) if found.observed.starts_with(&format!("threw {class}")) => {
                found.thrown = Some(Thrown { class, origin: None, is_deliberate: false, after: None });
            }
            Ending::Passed | Ending::Threw(_) => continue,
            other => {
                harvest.excused.extend(excuse(&other, found.rule, None).map(|own| Excused::of(&found, own)));
                continue;
            }
        }
        harvest.findings.retain(|other| other.id() != found.id());
        harvest.findings.push(found);
    }
    Ok(())
}

fn fault(oracle: &Oracle) -> Option<&Fault> {
    oracle.proposal.as_ref()?.fault.as_ref()
}
