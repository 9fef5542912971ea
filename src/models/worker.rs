//! Finding and starting the `docoracle-models` program. Knows nothing of the protocol.

use std::env;
use std::os::unix::fs::PermissionsExt;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::time::Duration;

use anyhow::{Context, Result, ensure};

use super::device::Device;
use super::protocol::last_line;
use crate::system::process;

const PROGRAM: &str = "docoracle-models";

#[derive(Clone, Debug)]
pub struct Worker(pub PathBuf);

impl Worker {
    /// Looks at `$DOCORACLE_WORKER`, beside the running program, and on `PATH`.
    pub fn find() -> Result<Self> {
        if let Some(path) = env::var_os("DOCORACLE_WORKER").filter(|path| !path.is_empty()) {
            let path = std::path::absolute(path)?;
            ensure!(
                is_program(&path),
                "DOCORACLE_WORKER is {}, which is not a program; point it at {PROGRAM} or unset it",
                path.display()
            );
            return Ok(Self(path));
        }
        let beside = env::current_exe().ok().map(|path| path.with_file_name(PROGRAM));
        let path = env::var_os("PATH").unwrap_or_default();
        // A relative entry would let the project under analysis supply the program.
        let on_path = env::split_paths(&path).filter(|f| f.is_absolute()).map(|folder| folder.join(PROGRAM));
        beside.into_iter().chain(on_path).find(|path| is_program(path)).map(Self).with_context(|| {
            format!(
                "{PROGRAM} is not installed; build it with `make`, and put it beside docoracle or on PATH"
            )
        })
    }

    /// Fails if a GPU was asked for and is not there. Only then does it start the worker.
    pub fn check(&self, device: Device) -> Result<()> {
        if let Device::Cuda(_) = device {
            let mut command = self.command(device);
            command.arg("--probe");
            let output = process::run(command, Duration::from_secs(120))?;
            let reason = Some(last_line(&output.stderr)).filter(|line| !line.is_empty());
            let reason = reason.unwrap_or_else(|| output.ending.to_string());
            ensure!(output.ending.success(), "cannot use the device {device}: {reason}");
        }
        Ok(())
    }

    pub fn serve(&self, folder: &Path, device: Device) -> Command {
        let mut command = self.command(device);
        command.arg("--").arg(folder);
        command
    }

    fn command(&self, device: Device) -> Command {
        let mut command = Command::new(&self.0);
        command.arg("--device").arg(device.to_string());
        // OpenMP's threads spin while they wait, which slows everything down on a busy machine.
        if env::var_os("OMP_WAIT_POLICY").is_none() {
            command.env("OMP_WAIT_POLICY", "passive");
        }
        command
    }
}

fn is_program(path: &Path) -> bool {
    path.metadata().is_ok_and(|file| file.is_file() && file.permissions().mode() & 0o111 != 0)
}
