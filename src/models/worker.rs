//! Finding and starting the `docoracle-models` program. Knows nothing of the protocol.

use std::env;
use std::ffi::OsStr;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::time::Duration;

use anyhow::{Context, Result, ensure};
use serde::Deserialize;

use super::device::Device;
use super::options::Precision;
use super::protocol::last_line;
use crate::system::cache::{Cache, Key};
use crate::system::terminal::notice;
use crate::system::{platform, process};

const PROGRAM: &str = "docoracle-models";
const PROBE_LIMIT: Duration = Duration::from_secs(120);

#[derive(Clone, Debug)]
pub struct Worker(pub PathBuf);

/// What a worker says of itself on one device. The default is for one that is too old to say.
#[derive(Clone, Copy, Debug, Default, Deserialize)]
#[serde(default)]
pub struct Abilities {
    /// Changes whenever its numbers do.
    pub edition: u32,
    fast_int8: bool,
}

impl Abilities {
    /// The precision that this choice comes to.
    pub fn settle(self, choice: Precision) -> Result<Precision> {
        ensure!(
            choice != Precision::Int8 || self.edition > 0,
            "this {PROGRAM} is too old for int8; build it again with `make`, or choose fp32"
        );
        Ok(match choice {
            Precision::Auto if self.fast_int8 => Precision::Int8,
            Precision::Auto => Precision::Fp32,
            named => named,
        })
    }
}

impl Worker {
    /// Looks at `$DOCORACLE_WORKER`, beside the running program, and on `PATH`.
    pub fn find() -> Result<Self> {
        let named = env::var_os("DOCORACLE_WORKER").filter(|path| !path.is_empty()).map(PathBuf::from);
        Self::find_among(named, env::current_exe().ok(), &env::var_os("PATH").unwrap_or_default())
    }

    fn find_among(named: Option<PathBuf>, running: Option<PathBuf>, search_path: &OsStr) -> Result<Self> {
        if let Some(path) = named {
            let path = std::path::absolute(path)?;
            ensure!(
                is_program(&path),
                "DOCORACLE_WORKER is {}, which is not a program; point it at {PROGRAM} or unset it",
                path.display()
            );
            return Ok(Self(path));
        }
        let beside = running.map(|path| path.with_file_name(PROGRAM));
        // A relative entry would let the project under analysis supply the program.
        let on_path =
            env::split_paths(search_path).filter(|f| f.is_absolute()).map(|folder| folder.join(PROGRAM));
        beside.into_iter().chain(on_path).find(|path| is_program(path)).map(Self).with_context(|| {
            format!(
                "{PROGRAM} is not installed; build it with `make` in a clone of docoracle, and put it beside docoracle or on PATH"
            )
        })
    }

    /// The answer is remembered in `cache`, since starting the worker would be most of a run that is wholly cached.
    pub fn abilities(&self, device: Device, cache: &Path) -> Result<Abilities> {
        let file = self.0.metadata().with_context(|| format!("cannot read {}", self.0.display()))?;
        // Machines may share a cache, and one machine may get another processor or a GPU.
        let boot = std::fs::read_to_string("/proc/sys/kernel/random/boot_id").ok();
        let variables = ["DOCORACLE_KERNELS", "CUDA_VISIBLE_DEVICES"].map(env::var_os);
        let key = Key::of([format!("{:?}", (&self.0, platform::stamp(&file), device, boot, variables))]);
        let mut known = Cache::open(cache, "workers-v1");
        let said = match known.get(key) {
            Some(said) => said,
            None => {
                let said = self.describe(device)?.into_bytes();
                known.put(vec![(key, said.clone())]);
                said
            }
        };
        Ok(serde_json::from_slice(&said).unwrap_or_default())
    }

    fn describe(&self, device: Device) -> Result<String> {
        let mut command = self.command(device, Precision::Fp32);
        command.args(["--describe", "--probe"]);
        let output = process::run(command, PROBE_LIMIT)?;
        // An old worker names the flag that it does not know.
        if output.stderr.contains("--describe") {
            return Ok("{}".to_owned());
        }
        Ok(last_line(&succeeded(output, device)?.stdout))
    }

    /// Fails if a GPU was asked for and is not there, and tells if the precision will be slow. It
    /// starts the worker only when either could be so.
    pub fn check(&self, device: Device, precision: Precision) -> Result<()> {
        if matches!(device, Device::Cuda(_)) || matches!(precision, Precision::Bf16 | Precision::Int8) {
            let output = self.probe(device, precision)?;
            output.stderr.lines().filter(|line| line.starts_with("note: ")).for_each(notice);
        }
        Ok(())
    }

    /// The name of the device that this choice comes to.
    pub fn device(&self, choice: Device) -> Result<String> {
        Ok(last_line(&self.probe(choice, Precision::Fp32)?.stdout))
    }

    fn probe(&self, device: Device, precision: Precision) -> Result<process::Output> {
        let mut command = self.command(device, precision);
        command.arg("--probe");
        succeeded(process::run(command, PROBE_LIMIT)?, device)
    }

    /// Why it does not run the model whose `config.json` is in this folder. Any other trouble shows when it starts.
    pub fn objection(&self, folder: &Path, precision: Precision) -> Option<String> {
        let mut command = self.command(Device::Cpu, precision);
        command.args(["--check", "--"]).arg(folder);
        let output = process::run(command, PROBE_LIMIT).ok()?;
        last_line(&output.stderr).strip_prefix("cannot run it: ").map(str::to_owned)
    }

    pub fn serve(&self, folder: &Path, device: Device, precision: Precision) -> Command {
        let mut command = self.command(device, precision);
        command.arg("--").arg(folder);
        command
    }

    fn command(&self, device: Device, precision: Precision) -> Command {
        let mut command = Command::new(&self.0);
        command.arg("--device").arg(device.to_string());
        if precision != Precision::Fp32 {
            command.args(["--precision", precision.name()]);
        }
        // OpenMP's threads spin while they wait, which slows everything down on a busy machine.
        if env::var_os("OMP_WAIT_POLICY").is_none() {
            command.env("OMP_WAIT_POLICY", "passive");
        }
        command
    }
}

fn succeeded(output: process::Output, device: Device) -> Result<process::Output> {
    let reason = Some(last_line(&output.stderr)).filter(|line| !line.is_empty());
    let reason = reason.unwrap_or_else(|| output.ending.to_string());
    ensure!(!reason.contains("shared libraries"), "{reason}; run `make` to fetch libtorch again");
    ensure!(output.ending.success(), "cannot use the device {device}: {reason}");
    Ok(output)
}

fn is_program(path: &Path) -> bool {
    path.metadata().is_ok_and(|file| file.is_file() && crate::system::platform::is_executable(&file))
}

#[cfg(test)]
mod tests {
    use std::fs;
    use std::os::unix::fs::PermissionsExt;

    use super::*;

    #[test]
    fn the_variable_wins_then_the_neighbour_then_the_search_path() {
        let root = tempfile::tempdir().unwrap();
        let [named, beside, on_path] = ["named", "beside", "path"].map(|folder| {
            let path = root.path().join(folder).join(PROGRAM);
            crate::system::files::write_atomically(&path, b"").unwrap();
            fs::set_permissions(&path, fs::Permissions::from_mode(0o755)).unwrap();
            path
        });
        let find = |named: Option<&PathBuf>| {
            let search_path = on_path.parent().unwrap().as_os_str();
            let found =
                Worker::find_among(named.cloned(), Some(beside.with_file_name("docoracle")), search_path);
            found.map(|worker| worker.0).map_err(|error| error.to_string())
        };
        let disable = |path| fs::set_permissions(path, fs::Permissions::from_mode(0o644)).unwrap();

        assert_eq!(find(Some(&named)), Ok(named.clone()));
        disable(&named);
        assert!(find(Some(&named)).unwrap_err().contains("is not a program"));
        assert_eq!(find(None), Ok(beside.clone()));
        disable(&beside);
        assert_eq!(find(None), Ok(on_path.clone()));
        disable(&on_path);
        assert!(find(None).unwrap_err().contains("build it with `make`"));
    }
}
