//! Compiles generated classes, in which a method that does not compile costs only itself. A class that an earlier
//! run compiled against the same declarations comes from the store.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};
use std::time::Instant;

use anyhow::{Context, Result, bail};
use rayon::prelude::*;

use super::jvm::{Jvm, Launcher};
use super::protocol::{CompileRequest, Rejection, Reply, Source, Stop};
use super::transcript::Recording;
use crate::javadoc::java::{ClassName, Contents};
use crate::javadoc::project::ensure_room;
use crate::system::bundle;
use crate::system::cache::Key;
use crate::system::store::Store;

/// javac starts again after an error, so this bounds what one error costs.
const METHODS_PER_BATCH: usize = 1500;

pub const ASSERTIONS: &str = "import static docoracle.replay.Assertions.*;";

/// A generated class.
pub struct Unit {
    pub name: ClassName,
    /// An import declaration, or nothing.
    pub imports: &'static str,
    /// Each starts a line. The first is on the second.
    pub methods: Vec<String>,
}

pub struct Compiler<'a> {
    launcher: &'a Launcher<'a>,
    /// It starts when there is first something to compile.
    jvm: Option<Jvm>,
    classpath: Vec<PathBuf>,
    contents: &'a Contents,
    store: &'a Store,
    pub out: &'a Path,
    /// They choose the release of Java.
    options: Vec<String>,
}

impl<'a> Compiler<'a> {
    /// The `contents` take in the `classpath`.
    pub fn new(
        launcher: &'a Launcher,
        classpath: &[PathBuf],
        contents: &'a Contents,
        store: &'a Store,
        out: &'a Path,
    ) -> Result<Self> {
        std::fs::create_dir_all(out).with_context(|| format!("cannot create {}", out.display()))?;
        let classpath = [classpath, std::slice::from_ref(&launcher.harness)].concat();
        let options = launcher.jdk.dialect.unlimited().javac_options(launcher.jdk.version);
        Ok(Self { launcher, jvm: None, classpath, contents, store, out, options })
    }

    /// From now on, what the project's own build would not compile is left out.
    pub fn keep_to_release(&mut self) {
        self.options = self.launcher.jdk.dialect.javac_options(self.launcher.jdk.version);
    }

    /// As [`Self::compile`], for code that will be in the project's tests.
    pub fn compile_for_release(
        &mut self,
        units: &[&Unit],
        deadline: Option<Instant>,
    ) -> Result<Option<Vec<Rejection>>> {
        let usual = self.options.clone();
        self.keep_to_release();
        let rejections = self.compile(units, deadline);
        self.options = usual;
        rejections
    }

    /// The methods that were left out, or None if the deadline passed.
    pub fn compile(&mut self, units: &[&Unit], deadline: Option<Instant>) -> Result<Option<Vec<Rejection>>> {
        let recall = |&unit: &&'_ Unit| {
            let key = self.store.is_on().then(|| unit.key(self.contents, &self.options));
            (key, key.and_then(|key| restore(&self.store.get(key)?, self.out)))
        };
        let recalled: Vec<_> = units.par_iter().map(recall).collect();
        let (mut rejections, mut new) = (Vec::new(), Vec::new());
        for (&unit, (key, known)) in units.iter().zip(recalled) {
            match known {
                Some(rejected) => rejections.extend(rejected),
                None => new.push((unit, key)),
            }
        }
        let mut size = 0;
        let is_full = |(unit, _): &(&Unit, _)| {
            size = if size >= METHODS_PER_BATCH { 0 } else { size } + unit.methods.len();
            size >= METHODS_PER_BATCH
        };
        for batch in new.split_inclusive(is_full) {
            let sources = batch.iter().map(|(unit, _)| unit.source()).collect();
            let Some(rejected) = self.ask(sources, deadline)? else { return Ok(None) };
            if self.store.is_on() && self.contents.is_settled() {
                let entry =
                    |&(unit, key): &(&Unit, Option<Key>)| Some((key?, unit.result(&rejected, self.out)?));
                self.store.put(batch.iter().filter_map(entry));
            }
            rejections.extend(rejected);
        }
        Ok(Some(rejections))
    }

    fn ask(&mut self, units: Vec<Source>, deadline: Option<Instant>) -> Result<Option<Vec<Rejection>>> {
        let mut jvm = self.jvm.take().map_or_else(|| self.launcher.compiler(), Ok)?;
        jvm.send(&CompileRequest {
            classpath: &self.classpath,
            out: self.out,
            options: &self.options,
            units,
        });
        match jvm.receive(deadline, &mut Recording::default())? {
            Reply::Compiled(rejected) => {
                ensure_room(rejected.iter().map(|rejection| &*rejection.message))?;
                self.jvm = Some(jvm);
                Ok(Some(rejected))
            }
            Reply::Stopped(Stop::OutOfTime) => Ok(None),
            Reply::Fault(trace) => {
                bail!("javac failed; check --classpath: {}", trace.lines().next().unwrap_or(""))
            }
            other => bail!("javac failed ({other:?}); check that the machine has memory to spare"),
        }
    }
}

/// Writes the class files of a [`Unit::result`], and gives its rejections.
fn restore(result: &[u8], out: &Path) -> Option<Vec<Rejection>> {
    let (rejections, classes) = result.split_at(memchr::memchr(b'\n', result)?);
    bundle::unpack(&classes[1..], out).ok()?;
    serde_json::from_slice(rejections).ok()
}

impl Unit {
    fn source(&self) -> Source<'_> {
        let package = self.name.package();
        let package = if package.is_empty() { package } else { format!("package {package};") };
        let header = format!("{package} {} final class {}", self.imports, self.name.simple());
        Source { name: self.name.binary(), header, methods: &self.methods }
    }

    fn key(&self, contents: &Contents, options: &[String]) -> Key {
        let Source { header, methods, .. } = self.source();
        let declarations = contents.reachable(self.possible_classes());
        let text = methods.iter().chain(options).map(String::as_bytes);
        Key::of([&b"unit"[..], declarations.as_ref(), header.as_bytes()].into_iter().chain(text))
    }

    /// All that javac could take for a top-level class: each start of a dotted name, also in the unit's package.
    fn possible_classes(&self) -> BTreeSet<String> {
        let is_gap = |c: char| c.is_ascii() && !c.is_ascii_alphanumeric() && !"_$.".contains(c);
        let texts = self.methods.iter().map(String::as_str).chain([self.imports]);
        let names: BTreeSet<_> = texts.flat_map(|text| text.split(is_gap)).collect();
        let mut classes = BTreeSet::new();
        for name in names.into_iter().filter(|name| !name.is_empty() && !name.starts_with('.')) {
            let ends: Vec<_> = name.match_indices('.').map(|(at, _)| at).chain([name.len()]).collect();
            classes
                .insert(ClassName::top_level(self.name.package_path(), &name[..ends[0]]).path().to_owned());
            classes.extend(ends.iter().map(|&end| name[..end].replace('.', "/")));
        }
        classes
    }

    /// Its own rejections on one line, and then its class files.
    fn result(&self, rejections: &[Rejection], out: &Path) -> Option<Vec<u8>> {
        let name = self.name.binary();
        let own: Vec<_> = rejections.iter().filter(|rejection| rejection.unit == name).collect();
        let folder = out.join(self.name.package_path());
        std::fs::create_dir_all(&folder).ok()?;
        let mut files = Vec::new();
        for entry in folder.read_dir().ok()? {
            let file = entry.ok()?.file_name().into_string().ok()?;
            if file.strip_prefix(self.name.simple()).is_some_and(|rest| rest.starts_with(['.', '$'])) {
                files.push(folder.join(file));
            }
        }
        Some([serde_json::to_vec(&own).ok()?, vec![b'\n'], bundle::pack(out, files).ok()?].concat())
    }
}
