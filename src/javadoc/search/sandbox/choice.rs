//! Which sandbox a user asks for, and which one that comes to on this machine.

use anyhow::{Context, Result};
use serde::Deserialize;

/// What is to confine the code under test.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize, clap::ValueEnum)]
#[serde(rename_all = "lowercase")]
pub enum Sandbox {
    /// The kernel where it can, and else the guard
    #[default]
    Auto,
    /// Linux's Landlock and seccomp
    Kernel,
    /// A guard inside the JVM
    Jvm,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Confinement {
    Kernel,
    Guard,
}

const GUARD: &str = "a guard inside the JVM, which does not stop the JDK's own native code, sun.misc.Unsafe or \
                     huge files in the scratch folder";

impl Sandbox {
    pub(in super::super) fn confinement(self) -> Result<Confinement> {
        match self {
            Self::Auto if super::probe().is_ok() => Ok(Confinement::Kernel),
            Self::Auto | Self::Jvm => Ok(Confinement::Guard),
            Self::Kernel => super::probe().map(|()| Confinement::Kernel).context(
                "cannot have the kernel confine the code under test; pass --sandbox jvm for a guard inside the \
                 JVM or, if you trust that code with generated inputs, --no-sandbox",
            ),
        }
    }

    /// Says what would confine the code here, or fails with what to do.
    pub fn describe(self) -> Result<String> {
        Ok(match (self.confinement()?, self) {
            (Confinement::Kernel, _) => "Landlock and seccomp".to_owned(),
            (Confinement::Guard, Self::Auto) => {
                let why = super::probe().err().map(|why| format!(": {why:#}")).unwrap_or_default();
                format!("{GUARD} (there is no sandbox in the kernel{why})")
            }
            (Confinement::Guard, _) => GUARD.to_owned(),
        })
    }
}
