//! Shares the members out among JVMs, and carries on when the code under test ends one.

use std::ops::Range;
use std::path::Path;
use std::time::Instant;

use anyhow::{Result, bail};

use super::jvm::{Jvm, Launcher};
use super::plan::ClassPlan;
use super::protocol::{MemberReport, Reply, SearchRequest, Stop, Stopped};
use super::reach::Reach;
use super::signature::signature;
use crate::javadoc::oracle::Contract;
use crate::system::threads::share_out;

/// Each share starts from fresh static state. Its size is fixed, so that results do not depend on the
/// number of JVMs.
const MEMBERS_PER_SHARE: usize = 48;
/// How many JVMs other members may end while this one's inputs are being built.
const RESTARTS_PER_MEMBER: usize = 8;

pub struct Explorer<'a> {
    pub launcher: &'a Launcher<'a>,
    pub plans_folder: &'a Path,
    pub deadline: Option<Instant>,
    /// Called once for each member that is done.
    pub tick: &'a (dyn Fn() + Sync),
}

impl Explorer<'_> {
    /// A report for each contract, in the order of the plans.
    pub fn explore(&self, plans: &[ClassPlan], jvms: usize) -> Result<Vec<MemberReport>> {
        let shares: Vec<_> =
            plans.iter().flat_map(|plan| shares(plan).map(move |range| (plan, range))).collect();
        let mut idle: Vec<Option<Jvm>> = shares.iter().take(jvms).map(|_| None).collect();
        let reports =
            share_out(&mut idle, &shares, |jvm, (plan, range)| self.search(jvm, plan, range.clone()))?;
        Ok(reports.into_iter().flatten().collect())
    }

    fn search(
        &self,
        idle: &mut Option<Jvm>,
        plan: &ClassPlan,
        range: Range<usize>,
    ) -> Result<Vec<MemberReport>> {
        let mut reports = Vec::new();
        // Members that have ended a JVM, and may not be used to build inputs.
        let mut banned = Vec::new();
        let mut is_asked = false;
        for index in range.clone() {
            let contract = plan.contracts[index];
            let (mut stays_small, mut restarts) = (false, 0);
            let report = loop {
                if self.deadline.is_some_and(|deadline| Instant::now() >= deadline) {
                    break MemberReport { is_late: true, ..unreached(contract, Reach::OutOfTime) };
                }
                let mut jvm = idle.take().map_or_else(|| self.launcher.searcher(self.plans_folder), Ok)?;
                if !std::mem::take(&mut is_asked) {
                    jvm.send(&SearchRequest {
                        subject: plan.class.binary(),
                        first: index,
                        end: range.end,
                        banned: &banned,
                        stays_small,
                    });
                }
                let stop = match jvm.receive(self.deadline)? {
                    Reply::Searched(report) => {
                        (*idle, is_asked) = (Some(jvm), true);
                        break report;
                    }
                    Reply::Fault(trace) => {
                        break MemberReport { fault: Some(trace), ..unreached(contract, Reach::NotRun) };
                    }
                    Reply::Stopped(Stop::Spoiled | Stop::OutOfTime) => continue,
                    Reply::Stopped(stop) => stop,
                    other => bail!("the search's harness replied out of turn: {other:?}"),
                };
                restarts += 1;
                match jvm.callee().filter(|callee| *callee != signature(&contract.member)) {
                    Some(other) if restarts <= RESTARTS_PER_MEMBER => banned.push(other),
                    // Many a member hangs on large numbers alone.
                    None if stop == Stop::Hung && !stays_small => stays_small = true,
                    _ => {
                        banned.push(signature(&contract.member));
                        let stopped = Some(Box::new(Stopped { incident: stop, script: None }));
                        break MemberReport { stopped, ..unreached(contract, Reach::NotRun) };
                    }
                }
            };
            reports.push(report);
            (self.tick)();
        }
        Ok(reports)
    }
}

fn shares(plan: &ClassPlan) -> impl Iterator<Item = Range<usize>> {
    let count = plan.contracts.len();
    (0..count).step_by(MEMBERS_PER_SHARE).map(move |start| start..count.min(start + MEMBERS_PER_SHARE))
}

fn unreached(contract: &Contract, why: Reach) -> MemberReport {
    MemberReport { reach: contract.oracles().map(|_| why).collect(), ..MemberReport::default() }
}
