//! Child processes: [`run`] one to its end, or talk to a [`Child`] line by line. Knows nothing of
//! what they are for.
//!
//! The caller prepares the [`Command`], `pre_exec` hooks included; this module sets its standard
//! streams and its process group. The group, with every descendant that stays in it, is killed on
//! drop and when docoracle dies, whichever thread started it. So a hook must not call `setsid`.

use std::collections::VecDeque;
use std::fmt;
use std::io::{BufRead, BufReader, Read, Write};
use std::process::{Command, ExitStatus, Stdio};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender, SyncSender};
use std::sync::{Arc, Mutex};
use std::thread;
use std::time::{Duration, Instant};

use anyhow::{Context, Result};

pub use super::platform::shell;
use super::platform::{self, ProcessGroup};
use super::threads::lock;

/// How much [`run`] keeps of the end of each stream.
const OUTPUT_LIMIT: usize = 64 << 20;
/// How much a [`Child`] keeps of the end of its standard error.
const STDERR_LIMIT: usize = 8 << 10;
/// The longest line that a [`Child`] may write, in bytes.
pub const LINE_LIMIT: usize = 64 << 20;
/// How long to wait for what is bound to follow at once, unless a daemon has inherited a pipe.
const GRACE: Duration = Duration::from_secs(2);

/// How a process ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Ending {
    Exited(ExitStatus),
    /// It was killed for taking too long.
    TimedOut,
}

impl Ending {
    pub fn success(self) -> bool {
        matches!(self, Self::Exited(status) if status.success())
    }
}

impl fmt::Display for Ending {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Exited(status) => status.fmt(f),
            Self::TimedOut => f.write_str("timed out"),
        }
    }
}

/// What [`run`] saw. Bytes that are not UTF-8 are replaced.
#[derive(Debug)]
pub struct Output {
    pub ending: Ending,
    pub stdout: String,
    pub stderr: String,
}

/// Runs a command, with no input, until it exits or `limit` passes. Only a failure to start is an error.
pub fn run(command: Command, limit: Duration) -> Result<Output> {
    run_on(Stdio::null(), command, limit)
}

/// As [`run`], with this standard input.
pub fn run_on(input: Stdio, mut command: Command, limit: Duration) -> Result<Output> {
    let mut group = Group::start(command.stdin(input))?;
    let stdout = Tail::follow(group.child.stdout.take().expect("piped"), OUTPUT_LIMIT);
    let stderr = Tail::follow(group.child.stderr.take().expect("piped"), OUTPUT_LIMIT);
    let ending = group.finish(limit);
    Ok(Output { ending, stdout: stdout.finished_text(), stderr: stderr.finished_text() })
}

/// What [`Child::receive`] got.
#[derive(Debug, PartialEq, Eq)]
pub enum Received {
    /// Without its line break. Bytes that are not UTF-8 are replaced.
    Line(String),
    /// No whole line came in time. The child is still running.
    TimedOut,
    /// A line passed [`LINE_LIMIT`]. The child has been killed.
    TooLong,
    /// The child is gone, and every line that it wrote has been received.
    Ended(Ending),
}

/// A long-lived process that reads and writes lines. It is killed on drop.
#[derive(Debug)]
pub struct Child {
    group: Group,
    input: Sender<String>,
    lines: Receiver<Received>,
    stderr: Tail,
}

impl Child {
    pub fn spawn(mut command: Command) -> Result<Self> {
        let mut group = Group::start(command.stdin(Stdio::piped()))?;
        let stdin = group.child.stdin.take().expect("piped");
        let stdout = group.child.stdout.take().expect("piped");
        let stderr = Tail::follow(group.child.stderr.take().expect("piped"), STDERR_LIMIT);
        let (input, pending) = mpsc::channel();
        // Bounded, so that a child that floods its output waits instead of filling memory.
        let (read, lines) = mpsc::sync_channel(16);
        thread::spawn(move || write_lines(&pending, stdin));
        thread::spawn(move || read_lines(stdout, &read));
        Ok(Self { group, input, lines, stderr })
    }

    /// Queues a line, adding its line break. It never blocks or fails: a child that does not read, or
    /// is gone, shows in [`receive`](Self::receive).
    pub fn send(&self, line: &str) {
        let _ = self.input.send(format!("{line}\n"));
    }

    /// Waits up to `limit` for the next line.
    pub fn receive(&mut self, limit: Duration) -> Received {
        let start = Instant::now();
        loop {
            let left = limit.saturating_sub(start.elapsed());
            match self.lines.recv_timeout(left.min(Duration::from_millis(100))) {
                Ok(Received::TooLong) => {
                    self.kill();
                    return Received::TooLong;
                }
                Ok(line) => return line,
                Err(RecvTimeoutError::Disconnected) => return Received::Ended(self.group.finish(GRACE)),
                Err(RecvTimeoutError::Timeout) if left.is_zero() => return Received::TimedOut,
                // Descendants of a child that has exited would hold its output open.
                Err(RecvTimeoutError::Timeout) if self.group.status().is_some() => self.kill(),
                Err(RecvTimeoutError::Timeout) => {}
            }
        }
    }

    /// The last few kilobytes of its standard error.
    pub fn stderr_tail(&mut self) -> String {
        if self.group.status().is_some() { self.stderr.finished_text() } else { self.stderr.text() }
    }

    /// Kills it and its descendants, and waits for it.
    pub fn kill(&mut self) {
        self.group.kill();
    }
}

fn write_lines(lines: &Receiver<String>, mut pipe: impl Write) {
    platform::survive_broken_pipe();
    let _ = lines.iter().try_for_each(|line| pipe.write_all(line.as_bytes()));
}

fn read_lines(pipe: impl Read, lines: &SyncSender<Received>) {
    let mut pipe = BufReader::with_capacity(64 << 10, pipe);
    loop {
        let mut bytes = Vec::new();
        if !matches!(pipe.by_ref().take(LINE_LIMIT as u64 + 1).read_until(b'\n', &mut bytes), Ok(1..)) {
            return;
        }
        let line = bytes.strip_suffix(b"\n").unwrap_or(&bytes);
        if line.len() > LINE_LIMIT {
            let _ = lines.send(Received::TooLong);
            return;
        }
        let line = String::from_utf8_lossy(line.strip_suffix(b"\r").unwrap_or(line));
        if lines.send(Received::Line(line.into_owned())).is_err() {
            return;
        }
    }
}

/// A child with its descendants.
#[derive(Debug)]
struct Group {
    child: std::process::Child,
    all: ProcessGroup,
}

impl Group {
    fn start(command: &mut Command) -> Result<Self> {
        let (child, all) = ProcessGroup::spawn(command.stdout(Stdio::piped()).stderr(Stdio::piped()))
            .with_context(|| format!("cannot start {}", command.get_program().display()))?;
        Ok(Self { child, all })
    }

    fn status(&mut self) -> Option<ExitStatus> {
        self.child.try_wait().ok().flatten()
    }

    /// Waits up to `limit` for the child, then kills whatever is left of the group.
    fn finish(&mut self, limit: Duration) -> Ending {
        let start = Instant::now();
        let ending = loop {
            let elapsed = start.elapsed();
            match self.status() {
                Some(status) => break Ending::Exited(status),
                None if elapsed >= limit => break Ending::TimedOut,
                // Looking ever less often adds at most a twentieth to the child's time.
                None => thread::sleep((elapsed / 20).clamp(Duration::from_micros(200), GRACE / 40)),
            }
        };
        self.kill();
        ending
    }

    fn kill(&mut self) {
        self.all.kill();
        // It may have left the group.
        let _ = self.child.kill();
        let _ = self.child.wait();
    }
}

impl Drop for Group {
    fn drop(&mut self) {
        self.kill();
    }
}

/// The end of a stream that a thread of its own drains.
#[derive(Debug)]
struct Tail {
    bytes: Arc<Mutex<VecDeque<u8>>>,
    /// Disconnects when the stream ends.
    open: Receiver<()>,
}

impl Tail {
    fn follow(mut pipe: impl Read + Send + 'static, limit: usize) -> Self {
        let bytes = Arc::new(Mutex::new(VecDeque::new()));
        let (reading, open) = mpsc::channel();
        let shared = Arc::clone(&bytes);
        thread::spawn(move || {
            let _reading = reading;
            let mut buffer = [0; 16 << 10];
            while let Ok(count @ 1..) = pipe.read(&mut buffer) {
                let mut bytes = lock(&shared);
                bytes.extend(&buffer[..count]);
                let excess = bytes.len().saturating_sub(limit);
                bytes.drain(..excess);
            }
        });
        Self { bytes, open }
    }

    fn text(&self) -> String {
        let mut bytes = lock(&self.bytes);
        String::from_utf8_lossy(bytes.make_contiguous()).into_owned()
    }

    fn finished_text(&self) -> String {
        let _ = self.open.recv_timeout(GRACE);
        self.text()
    }
}

#[cfg(test)]
mod tests;
