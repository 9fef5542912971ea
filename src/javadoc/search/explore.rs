//! Searches a share of a class's members, and carries on when the code under test ends a JVM.

use std::ops::Range;
use std::time::Instant;

use anyhow::{Result, bail};

use super::bench::{Bench, Recorded, Workshop};
use super::plan::ClassPlan;
use super::protocol::{MemberReport, Reply, SearchRequest, Stop, Stopped};
use super::reach::Reach;
use super::schedule::{Need, Side, Task, Turn};
use super::signature::signature;
use super::transcript::Transcript;
use crate::javadoc::java::ClassName;
use crate::javadoc::oracle::Contract;
use crate::system::cache::Key;

/// Each share starts from fresh static state. Its size is fixed, so that results do not depend on the
/// number of JVMs.
const MEMBERS_PER_SHARE: usize = 48;
/// How many JVMs other members may end while this one's inputs are being built.
const RESTARTS_PER_MEMBER: usize = 8;

pub struct Share<'a> {
    workshop: &'a Workshop<'a>,
    plan: &'a ClassPlan<'a>,
    /// The index in the plan of its first member.
    first: usize,
    members: Vec<Progress>,
    /// The one to search next, unless it is done.
    cursor: usize,
    /// Members that have ended a JVM, and may not be used to build inputs.
    banned: Vec<String>,
    /// Whether the end of a turn has cost it its static state or its order.
    is_broken: bool,
    transcript: Transcript,
}

#[derive(Default)]
struct Progress {
    report: Option<MemberReport>,
    stays_small: bool,
    restarts: usize,
}

/// How a request ended.
#[derive(Clone, Copy, PartialEq)]
enum Attempt {
    /// The JVM can go on to the next member.
    Answered,
    EndedJvm,
    OutOfTime,
}

impl<'a> Share<'a> {
    pub fn all(workshop: &'a Workshop, plan: &'a ClassPlan) -> impl Iterator<Item = Self> {
        let count = plan.contracts.len();
        let share = move |first| Self::new(workshop, plan, first..count.min(first + MEMBERS_PER_SHARE));
        (0..count).step_by(MEMBERS_PER_SHARE).map(share)
    }

    fn new(workshop: &'a Workshop, plan: &'a ClassPlan, range: Range<usize>) -> Self {
        let (first, members) = (range.start, range.map(|_| Progress::default()).collect());
        Self {
            workshop,
            plan,
            first,
            members,
            cursor: 0,
            banned: Vec::new(),
            is_broken: false,
            transcript: Transcript::blank(),
        }
    }

    /// One for each member, in the order of the plan.
    pub fn reports(self) -> impl Iterator<Item = MemberReport> {
        let late = |contract| MemberReport { is_late: true, ..unreached(contract, Reach::OutOfTime) };
        let members = self.members.into_iter().zip(&self.plan.contracts[self.first..]);
        members.map(move |(member, contract)| member.report.unwrap_or_else(|| late(contract)))
    }

    fn has_oracles(&self, index: usize) -> bool {
        self.plan.contracts[self.first + index].oracles().next().is_some()
    }

    /// The members with no report, from the cursor on and then round again.
    fn open(&self) -> impl Iterator<Item = usize> {
        let order = (self.cursor..self.members.len()).chain(0..self.cursor);
        order.filter(|&index| self.members[index].report.is_none())
    }

    /// Once the order is broken, those with oracles come first.
    fn next(&self) -> Option<usize> {
        self.open().min_by_key(|&index| self.is_broken && !self.has_oracles(index))
    }

    fn search(&mut self, bench: &mut Bench, turn: Option<Turn>, tick: &dyn Fn()) -> Result<()> {
        let start = Instant::now();
        let (mut last, mut length, mut has_tried_oracles) = (None, None, false);
        while let Some(mut index) = self.next() {
            if length.is_some_and(|length| start.elapsed() > length) {
                // A turn that has built its inputs does not end before it has used them on an oracle.
                let is_warm = last == Some(Attempt::Answered);
                self.is_broken |= is_warm;
                match self.open().find(|&index| self.has_oracles(index)) {
                    Some(first) if is_warm && !has_tried_oracles => index = first,
                    _ => break,
                }
            }
            let attempt = self.attempt(bench, index, last != Some(Attempt::Answered), turn)?;
            if attempt == Attempt::OutOfTime {
                (self.cursor, self.is_broken) = (index + 1, true);
                break;
            } else if self.members[index].report.is_some() {
                tick();
            }
            (self.cursor, last) = (index, Some(attempt));
            has_tried_oracles |= self.has_oracles(index);
            // The first request builds inputs for the rest, who get at least as long again.
            length = length.or_else(|| Some(start.elapsed() + turn?.length.max(start.elapsed())));
        }
        Ok(())
    }

    fn attempt(
        &mut self,
        bench: &mut Bench,
        index: usize,
        starts_afresh: bool,
        turn: Option<Turn>,
    ) -> Result<Attempt> {
        let (contract, member) = (self.plan.contracts[self.first + index], &mut self.members[index]);
        let request = SearchRequest {
            subject: self.plan.class.binary(),
            member: self.first + index,
            starts_afresh,
            banned: &self.banned,
            stays_small: member.stays_small,
        };
        match bench.ask(self.workshop, Side::Oracles, &request, turn, &mut self.transcript)? {
            (Reply::Searched(report), _) => {
                let starters = report.thread_starters.iter().filter(|own| !self.banned.contains(own));
                self.banned.extend(starters.cloned().collect::<Vec<_>>());
                member.report = Some(report);
                return Ok(Attempt::Answered);
            }
            (Reply::Stopped(Stop::OutOfTime), _) => return Ok(Attempt::OutOfTime),
            (Reply::Stopped(Stop::Spoiled), _) => {}
            (Reply::Fault(trace), _) => {
                member.report =
                    Some(MemberReport { fault: Some(trace), ..unreached(contract, Reach::NotRun) });
            }
            (Reply::Stopped(stop), callee) => {
                member.restarts += 1;
                match callee.filter(|callee| *callee != signature(&contract.member)) {
                    Some(other) if member.restarts <= RESTARTS_PER_MEMBER => self.banned.push(other),
                    // Many a member hangs on large numbers alone.
                    None if stop == Stop::Hung && !member.stays_small => member.stays_small = true,
                    _ => {
                        self.banned.push(signature(&contract.member));
                        let stopped =
                            Some(Box::new(Stopped { incident: stop, script: None, is_suspect: false }));
                        member.report = Some(MemberReport { stopped, ..unreached(contract, Reach::NotRun) });
                    }
                }
            }
            (other, _) => bail!("the search's harness replied out of turn: {other:?}"),
        }
        Ok(Attempt::EndedJvm)
    }

    /// Searches all the members again, and takes the new reports if they came in one piece.
    fn repeat(&mut self, bench: &mut Bench, turn: Option<Turn>) -> Result<()> {
        let mut again = Self::new(self.workshop, self.plan, self.first..self.first + self.members.len());
        again.search(bench, turn.map(|turn| Turn { length: turn.allowance, ..turn }), &|| {})?;
        if again.need() == Need::Nothing {
            *self = again;
        }
        Ok(())
    }
}

impl Task<Bench> for Share<'_> {
    fn side(&self) -> Side {
        Side::Oracles
    }

    fn class(&self) -> &ClassName {
        self.plan.class
    }

    fn need(&self) -> Need {
        match self.next() {
            Some(_) if self.open().any(|index| self.has_oracles(index)) => Need::Time,
            Some(_) => Need::SpareTime,
            None if self.is_broken => Need::Repeat,
            None => Need::Nothing,
        }
    }

    fn advance(&mut self, bench: &mut Bench, turn: Option<Turn>) -> Result<()> {
        match self.need() {
            Need::Repeat => self.repeat(bench, turn),
            _ => self.search(bench, turn, self.workshop.tick),
        }
    }
}

impl Recorded for Share<'_> {
    fn key(&self) -> Key {
        let place = format!("share {} {}", self.plan.class.binary(), self.first);
        let settings = self.workshop.settings[Side::Oracles as usize];
        Key::of([place.as_bytes(), self.plan.json.as_bytes(), settings.as_ref()])
    }

    fn transcript(&mut self) -> &mut Transcript {
        &mut self.transcript
    }
}

fn unreached(contract: &Contract, why: Reach) -> MemberReport {
    MemberReport { reach: contract.oracles().map(|_| why).collect(), ..MemberReport::default() }
}
