//! A tiny shell that cleans up when docoracle lets go of it or dies. Knows nothing of what it cleans.
//!
//! It waits on a pipe that only docoracle holds, and the kernel closes that pipe however docoracle
//! ends. A signal handler would miss SIGKILL; `PR_SET_PDEATHSIG` would miss grandchildren, and would
//! fire when the spawning thread ends.

use std::ffi::OsStr;
use std::io;
use std::os::unix::process::CommandExt;
use std::process::{Child, Command, Stdio};

/// Runs its script on drop, or on docoracle's death.
#[derive(Debug)]
pub struct Keeper(Child);

impl Keeper {
    /// The keeper leads a new process group, which puts it out of the reach of Ctrl-C.
    pub fn start(script: &str, arguments: &[&OsStr]) -> io::Result<Self> {
        Command::new("/bin/sh")
            .arg("-c")
            .arg(format!("trap '' HUP INT QUIT TERM TTIN TTOU; read -r _; {script}"))
            .arg("docoracle-keeper")
            .args(arguments)
            .env_clear()
            .current_dir("/")
            .stdin(Stdio::piped())
            // Nothing is written there, but whoever reads docoracle's standard error to its end then
            // also waits for the cleaning.
            .stdout(io::stderr())
            .stderr(Stdio::null())
            .process_group(0)
            .spawn()
            .map(Self)
    }

    /// The id of its process group. It cannot be reused while the keeper is held.
    pub fn group(&self) -> libc::pid_t {
        self.0.id() as libc::pid_t
    }
}

impl Drop for Keeper {
    fn drop(&mut self) {
        // Waiting closes the pipe first.
        let _ = self.0.wait();
    }
}
