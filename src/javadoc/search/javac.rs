//! Compiles generated classes, in which a method that does not compile costs only itself.

use std::path::{Path, PathBuf};
use std::time::Instant;

use anyhow::{Context, Result, bail};

use super::jvm::{Jvm, Launcher};
use super::protocol::{CompileRequest, Rejection, Reply, Source, Stop};
use crate::javadoc::java::ClassName;
use crate::javadoc::project::ensure_room;

/// javac starts again after an error, so this bounds what one error costs.
const METHODS_PER_BATCH: usize = 1500;

/// A generated class.
pub struct Unit {
    pub name: ClassName,
    /// An import declaration, or nothing.
    pub imports: &'static str,
    /// Each on one line.
    pub methods: Vec<String>,
}

pub struct Compiler {
    jvm: Jvm,
    classpath: Vec<PathBuf>,
    out: PathBuf,
}

impl Compiler {
    pub fn start(launcher: &Launcher, classpath: &[PathBuf], out: &Path) -> Result<Self> {
        std::fs::create_dir_all(out).with_context(|| format!("cannot create {}", out.display()))?;
        let classpath = [classpath, std::slice::from_ref(&launcher.harness)].concat();
        Ok(Self { jvm: launcher.compiler()?, classpath, out: out.to_owned() })
    }

    /// The methods that were left out, or None if the deadline passed.
    pub fn compile(&mut self, units: &[&Unit], deadline: Option<Instant>) -> Result<Option<Vec<Rejection>>> {
        let mut rejections = Vec::new();
        let mut size = 0;
        let is_full = |unit: &&Unit| {
            size = if size >= METHODS_PER_BATCH { 0 } else { size } + unit.methods.len();
            size >= METHODS_PER_BATCH
        };
        for batch in units.split_inclusive(is_full) {
            let units = batch.iter().map(|unit| unit.source()).collect();
            self.jvm.send(&CompileRequest { classpath: &self.classpath, out: &self.out, units });
            match self.jvm.receive(deadline)? {
                Reply::Compiled(rejected) => {
                    ensure_room(rejected.iter().map(|rejection| &*rejection.message))?;
                    rejections.extend(rejected)
                }
                Reply::Stopped(Stop::OutOfTime) => return Ok(None),
                Reply::Fault(trace) => {
                    bail!("javac failed; check --classpath: {}", trace.lines().next().unwrap_or(""))
                }
                other => bail!("javac failed ({other:?}); check that the machine has memory to spare"),
            }
        }
        Ok(Some(rejections))
    }
}

impl Unit {
    fn source(&self) -> Source<'_> {
        let package = self.name.package();
        let package = if package.is_empty() { package } else { format!("package {package};") };
        let header = format!("{package} {} final class {}", self.imports, self.name.simple());
        Source { name: self.name.binary(), header, methods: &self.methods }
    }
}
