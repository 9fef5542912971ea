//! What JVMs said during one task, word for word, so that a later run can hear it again without them. Knows no
//! reply's content, and not when a transcript may be used.

use std::collections::BTreeSet;
use std::sync::Mutex;

use anyhow::{Context, Result};
use serde::{Deserialize, Serialize};

use super::protocol::{Input, Reply};
use super::sandbox::bounds::Visit;
use super::set_up::SetUp;
use crate::system::threads::lock;

pub enum Transcript {
    Recording(Recording),
    /// The task takes its replies from here, and starts no JVM.
    Playback(Playback),
}

#[derive(Default)]
pub struct Recording {
    pub lines: Vec<Line>,
    /// What the harness says that they depend on.
    pub inputs: BTreeSet<Input>,
    /// The paths that the sandbox saw in use.
    pub visits: BTreeSet<Visit>,
    /// A JVM ran out of time, died without a word or met a fault, and the next run may fare better.
    pub is_flawed: bool,
}

#[derive(Deserialize, Serialize)]
pub struct Line {
    /// In JSON, as it came.
    pub reply: String,
    /// If the reply ended the JVM, the signature of what that was running.
    pub callee: Option<String>,
}

pub struct Playback(std::vec::IntoIter<Line>);

impl Transcript {
    pub fn blank() -> Self {
        Self::Recording(Recording::default())
    }

    pub fn of(lines: Vec<Line>) -> Self {
        Self::Playback(Playback(lines.into_iter()))
    }

    pub fn is_playback(&self) -> bool {
        matches!(self, Self::Playback(_))
    }

    /// None unless it is new, and nothing went wrong.
    pub fn worth_keeping(&self) -> Option<&Recording> {
        match self {
            Self::Recording(recording) if !recording.is_flawed => Some(recording),
            _ => None,
        }
    }
}

impl Playback {
    /// The next answer, with its callee.
    pub fn receive(&mut self, set_up: &Mutex<SetUp>) -> Result<(Reply, Option<String>)> {
        loop {
            let line =
                self.0.next().and_then(|line| Some((serde_json::from_str(&line.reply).ok()?, line.callee)));
            let (reply, callee) =
                line.context("the cache has a result that does not fit; run with --fresh")?;
            if let Some(answer) = lock(set_up).hear(reply, callee.as_deref()) {
                return Ok((answer, callee));
            }
        }
    }
}
