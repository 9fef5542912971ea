//! The JVMs that one worker keeps between its tasks, and how a request is put to one within a turn.

use std::path::Path;
use std::time::Instant;

use anyhow::Result;
use serde::Serialize;

use super::jvm::{Jvm, Launcher};
use super::protocol::Reply;
use super::schedule::{Side, Turn};

/// A new JVM is slow at first. Its first request gets this many times its start-up time besides.
const WARM_UP: u32 = 3;

/// What all the tasks of a search share.
pub struct Workshop<'a> {
    pub launcher: &'a Launcher<'a>,
    pub plans_folder: &'a Path,
    /// Called once for each member, and each class under the laws, that is done.
    pub tick: &'a (dyn Fn() + Sync),
}

/// By side.
#[derive(Default)]
pub struct Bench([Option<Jvm>; 2]);

impl Bench {
    /// The reply and, if the JVM ended, the signature of what it was running.
    pub fn ask(
        &mut self,
        workshop: &Workshop,
        side: Side,
        request: &impl Serialize,
        turn: Option<Turn>,
    ) -> Result<(Reply, Option<String>)> {
        if turn.is_none() && side == Side::Laws {
            // With no budget, the laws come last.
            self.0[Side::Oracles as usize] = None;
        }
        let idle = &mut self.0[side as usize];
        let start = Instant::now();
        let Workshop { launcher, plans_folder, .. } = workshop;
        let mut jvm = match (idle.take(), side) {
            (Some(jvm), _) => jvm,
            (None, Side::Oracles) => launcher.searcher(plans_folder)?,
            (None, Side::Laws) => launcher.law_searcher(plans_folder)?,
        };
        jvm.send(request);
        if let Some(reply) = jvm.await_start(turn.map(|turn| turn.deadline))? {
            return Ok((reply, None));
        }
        let limit = |turn: Turn| {
            let own = Instant::now().checked_add(turn.allowance + start.elapsed() * WARM_UP);
            own.map_or(turn.deadline, |own| own.min(turn.deadline))
        };
        let reply = jvm.receive(turn.map(limit))?;
        if matches!(reply, Reply::Stopped(_) | Reply::Fault(_)) {
            return Ok((reply, jvm.callee()));
        }
        *idle = Some(jvm);
        Ok((reply, None))
    }
}
