//! A model in a child process: the worker, or the user's command. Knows nothing of caching.

use std::path::PathBuf;
use std::process::Command;
use std::sync::Mutex;
use std::time::Duration;

use anyhow::{Result, anyhow, bail};

use super::adapter;
use super::client::Transport;
use super::device::Device;
use super::options::Precision;
use super::protocol::{Output, Task, excerpt, last_line};
use super::worker::Worker;
use crate::system::process::{Child, LINE_LIMIT, Received, shell};
use crate::system::threads::lock;

#[derive(Debug)]
pub enum Launch {
    Worker { worker: Worker, name: String, folder: PathBuf, device: Device, precision: Precision },
    Shell(String),
}

#[derive(Debug)]
pub struct Program {
    launch: Launch,
    timeout: Duration,
    /// A process is started when a request finds none here.
    idle: Mutex<Vec<Child>>,
    /// The task of the last reply and its bytes for each output, if it came from a GPU.
    from_gpu: Mutex<Option<(Task, usize)>>,
}

impl Program {
    pub fn new(launch: Launch, timeout: Duration) -> Self {
        Self { launch, timeout, idle: Mutex::default(), from_gpu: Mutex::default() }
    }

    fn command(&self) -> Command {
        match &self.launch {
            Launch::Worker { worker, folder, device, precision, .. } => {
                worker.serve(folder, *device, *precision)
            }
            Launch::Shell(script) => shell(script),
        }
    }

    /// The process's complaint, with the cure where one is known.
    fn explain(&self, said: &str) -> String {
        match &self.launch {
            Launch::Worker { worker, name, .. } => adapter::with_command(said, name, &worker.0),
            Launch::Shell(_) => said.to_owned(),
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
        let ((outputs, on_gpu), bytes) = match child.receive(self.timeout) {
            Received::Line(line) => (
                task.reply(&line, inputs).map_err(|error| anyhow!(self.explain(&format!("{error:#}"))))?,
                line.len(),
            ),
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
                said => bail!("{} ({ending})", self.explain(&said)),
            },
        };
        lock(&self.idle).push(child);
        let answered = outputs.iter().filter(|output| output.refused.is_none()).count();
        *lock(&self.from_gpu) = bytes.checked_div(answered).filter(|_| on_gpu).map(|size| (task, size));
        Ok(outputs)
    }

    fn gpu_output_size(&self, task: Task) -> Option<usize> {
        lock(&self.from_gpu).filter(|last| last.0 == task).map(|last| last.1)
    }
}
