//! A model in a child process: the worker, or the user's command. Knows nothing of caching.

use std::path::PathBuf;
use std::process::Command;
use std::sync::Mutex;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

use anyhow::{Result, bail};

use super::client::Transport;
use super::device::Device;
use super::options::Precision;
use super::protocol::{Output, Task, excerpt, last_line};
use super::worker::Worker;
use crate::system::process::{Child, LINE_LIMIT, Received, shell};
use crate::system::threads::lock;

#[derive(Debug)]
pub enum Launch {
    Worker { worker: Worker, folder: PathBuf, device: Device, precision: Precision },
    Shell(String),
}

#[derive(Debug)]
pub struct Program {
    launch: Launch,
    timeout: Duration,
    /// A process is started when a request finds none here.
    idle: Mutex<Vec<Child>>,
    on_gpu: AtomicBool,
}

impl Program {
    pub fn new(launch: Launch, timeout: Duration) -> Self {
        Self { launch, timeout, idle: Mutex::default(), on_gpu: AtomicBool::new(false) }
    }

    fn command(&self) -> Command {
        match &self.launch {
            Launch::Worker { worker, folder, device, precision } => worker.serve(folder, *device, *precision),
            Launch::Shell(script) => shell(script),
        }
    }

    fn child(&self) -> Result<Child> {
        let Some(mut child) = lock(&self.idle).pop() else { return Child::spawn(self.command()) };
        if let Received::Line(line) = child.receive(Duration::ZERO) {
            bail!("it wrote {} after its reply; anything else must go to standard error", excerpt(&line));
        }
        Ok(child)
    }
}

impl Transport for Program {
    /// After a failure the process is dropped, since its next line could answer the wrong request.
    fn exchange(&self, task: Task, inputs: &[&str]) -> Result<Vec<Output>> {
        let mut child = self.child()?;
        child.send(&task.request(inputs));
        let (outputs, on_gpu) = match child.receive(self.timeout) {
            Received::Line(line) => task.reply(&line, inputs)?,
            Received::TooLong => bail!("its reply is longer than {} MiB", LINE_LIMIT >> 20),
            Received::TimedOut => bail!(
                "no reply in {} s; it must write and flush a line for each request. If it is only slow, \
                 raise --timeout or lower --batch-size",
                self.timeout.as_secs_f64()
            ),
            Received::Ended(ending) => match last_line(&child.stderr_tail()) {
                said if said.is_empty() => bail!("it ended without a reply ({ending})"),
                said if said.contains("shared libraries") && matches!(self.launch, Launch::Worker { .. }) => {
                    bail!("{said}; run `make` to fetch libtorch again")
                }
                said => bail!("{said} ({ending})"),
            },
        };
        lock(&self.idle).push(child);
        self.on_gpu.store(on_gpu, Ordering::Relaxed);
        Ok(outputs)
    }

    fn is_on_gpu(&self) -> bool {
        self.on_gpu.load(Ordering::Relaxed)
    }
}
