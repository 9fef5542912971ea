//! The JVMs that one worker keeps between its tasks, and how a request is put to one within a turn.

use std::path::Path;
use std::time::Instant;

use anyhow::Result;
use rayon::prelude::*;
use serde::Serialize;

use super::jvm::{Jvm, Launcher};
use super::ledger::Ledger;
use super::protocol::Reply;
use super::schedule::{self, Need, Side, Task, Turn};
use super::transcript::Transcript;
use crate::system::cache::Key;

/// A new JVM is slow at first. Its first request gets this many times its start-up time besides.
const WARM_UP: u32 = 3;

/// What all the tasks of a search share.
pub struct Workshop<'a> {
    pub launcher: &'a Launcher<'a>,
    pub plans_folder: &'a Path,
    /// Of what the plans say besides the [inputs](super::protocol::Input), to the oracles and to the laws.
    pub settings: [Key; 2],
    /// Called once for each member, and each class under the laws, that is done.
    pub tick: &'a (dyn Fn() + Sync),
}

/// A task whose transcript can be kept.
pub trait Recorded: Task<Bench> {
    /// Covers all that it asks of a JVM.
    fn key(&self) -> Key;
    fn transcript(&mut self) -> &mut Transcript;
}

/// Plays back the tasks that the ledger has, runs the others, and keeps those that ran to their ends in one piece.
pub fn run(
    mut tasks: Vec<&mut dyn Recorded>,
    ledger: &Ledger,
    workers: usize,
    deadline: Option<Instant>,
) -> Result<()> {
    tasks.par_iter_mut().try_for_each(|task| {
        *task.transcript() = ledger.recall(task.key());
        if task.transcript().is_playback() { task.advance(&mut Bench::default(), None) } else { Ok(()) }
    })?;
    tasks.retain(|task| task.need() != Need::Nothing);
    schedule::run(
        tasks.iter_mut().map(|task| &mut **task as &mut dyn Task<Bench>).collect(),
        workers,
        deadline,
    )?;
    tasks.retain(|task| task.need() == Need::Nothing);
    ledger.keep(tasks.into_iter().map(|task| (task.key(), &*task.transcript())));
    Ok(())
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
        transcript: &mut Transcript,
    ) -> Result<(Reply, Option<String>)> {
        let recording = match transcript {
            Transcript::Recording(recording) => recording,
            Transcript::Playback(playback) => return playback.receive(&workshop.launcher.set_up),
        };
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
        if let Some(reply) = jvm.await_start(turn.map(|turn| turn.deadline), recording)? {
            return Ok((reply, None));
        }
        jvm.send(request);
        let limit = |turn: Turn| {
            let own = Instant::now().checked_add(turn.allowance + start.elapsed() * WARM_UP);
            own.map_or(turn.deadline, |own| own.min(turn.deadline))
        };
        let reply = jvm.receive(turn.map(limit), recording)?;
        if matches!(reply, Reply::Stopped(_) | Reply::Fault(_)) {
            return Ok((reply, jvm.callee()));
        }
        *idle = Some(jvm);
        Ok((reply, None))
    }
}
