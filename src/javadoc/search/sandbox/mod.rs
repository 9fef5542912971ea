//! Confines a process, and watches where it reaches. Only `guard` knows of Java.
//!
//! Landlock stops writes outside the scratch folder. A seccomp filter hands what Landlock does not
//! cover to a thread of ours, which refuses it. That thread also sees every path that the process
//! names, and so can tell that a call would not be safe to repeat outside the sandbox.
//!
//! Where the kernel cannot do that, an agent inside the JVM does both.

#[cfg_attr(not(target_os = "linux"), allow(dead_code, reason = "only a sandbox reads them"))]
pub mod bounds;
#[cfg(target_os = "linux")]
mod calls;
mod choice;
mod guard;
#[cfg(target_os = "linux")]
mod linux;
#[cfg(target_os = "linux")]
mod watch;

pub use choice::{Confinement, Sandbox};
pub use guard::{Guarded, guard};
#[cfg(target_os = "linux")]
pub use linux::{confine, probe};
#[cfg(not(target_os = "linux"))]
pub use unsupported::{confine, probe};

#[cfg(not(target_os = "linux"))]
mod unsupported {
    use std::process::Command;

    use anyhow::{Result, bail};

    use super::bounds::{Bounds, Sighting};

    pub enum Confined {}

    impl Confined {
        pub fn watch(self, _report: impl FnMut(u32, &[Sighting]) + Send + 'static) -> Result<()> {
            match self {}
        }
    }

    pub fn probe() -> Result<()> {
        bail!("only Linux has one")
    }

    pub fn confine(_command: &mut Command, _bounds: Bounds) -> Result<Confined> {
        bail!("only Linux has one")
    }
}
