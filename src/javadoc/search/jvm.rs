//! Starts the harness in a JVM, confined if it is to run the code under test, and talks to it.

use std::collections::BTreeSet;
use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::sync::{Arc, Mutex};
use std::time::{Duration, Instant};

use anyhow::{Context, Result, bail};
use serde::Serialize;

use super::gauge::Gauge;
use super::protocol::{Reply, Stop};
use super::sandbox::bounds::{Bounds, Trail, Visit};
use super::sandbox::{self, Confinement, Guarded};
use super::set_up::SetUp;
use super::surroundings::{Property, Variable};
use super::transcript::{Line, Recording};
use crate::javadoc::java::{Jdk, UTF8_LOCALE};
use crate::system::platform::VITAL_VARIABLES;
use crate::system::process::{Child, Received};
use crate::system::threads::lock;

/// Starts each of the harness's replies. Other lines come from the JVM or from the code under test.
const MARK: &str = "@docoracle ";
/// The harness stops a call that hangs by itself. This is for a JVM that can no longer do even that.
const SILENCE_LIMIT: Duration = Duration::from_secs(300);

/// Runs are short, so the quick compiler and the simplest collector suit them best.
const QUICK: [&str; 4] = ["-XX:TieredStopAtLevel=1", "-XX:+UseSerialGC", "-XX:-UsePerfData", "-Xshare:auto"];

const FOR_CODE_UNDER_TEST: [&str; 11] = [
    "-Xmx256m",
    // A heap that shrinks after each greedy call has to be paged in again for the next.
    "-XX:MaxHeapFreeRatio=100",
    "-XX:MaxDirectMemorySize=160m",
    // The cache has to know what the code asks that loader for.
    "-Djava.system.class.loader=docoracle.containment.SystemLoader",
    // As under Maven and Gradle.
    "-ea",
    // Parallel streams then run on the thread that is watched, and the same way on every machine.
    "-Djava.util.concurrent.ForkJoinPool.common.parallelism=0",
    "-XX:MaxJavaStackTraceDepth=48",
    "-XX:+SuppressFatalErrorMessage",
    "-XX:-CreateCoredumpOnCrash",
    // Most members are called too few times to repay a class generated for each.
    "-Dsun.reflect.inflationThreshold=2147483647",
    "-Djdk.reflect.useNativeAccessorOnly=true",
];

/// A locale, a time zone and a default charset.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Climate {
    Plain,
    /// As unlike the plain one as a real machine gets.
    Foreign,
}

impl Climate {
    fn properties(self) -> [&'static str; 4] {
        match self {
            Self::Plain => {
                ["user.language=en", "user.country=US", "user.timezone=UTC", "file.encoding=UTF-8"]
            }
            Self::Foreign => [
                "user.language=tr",
                "user.country=TR",
                "user.timezone=Asia/Kathmandu",
                "file.encoding=ISO-8859-1",
            ],
        }
    }
}

/// What every JVM of one run has in common.
pub struct Launcher<'a> {
    pub jdk: &'a Jdk,
    pub harness: PathBuf,
    /// The compiler's JVM does not load it.
    pub asm: PathBuf,
    /// Each JVM gets a folder of its own in here.
    pub scratch: &'a Path,
    /// The project's own, for code that asks the system class loader for a resource.
    pub classpath: &'a [PathBuf],
    /// The classpath, and the files that the harness is given.
    pub readable: Vec<PathBuf>,
    pub confinement: Option<Confinement>,
    pub environment: &'a [Variable],
    pub properties: &'a [Property],
    /// What the JVMs have told so far.
    pub set_up: Arc<Mutex<SetUp>>,
}

impl Launcher<'_> {
    /// It runs none of the project's code, so it is not confined.
    pub fn compiler(&self) -> Result<Jvm> {
        let mut command = self.java();
        command.arg("-cp").arg(&self.harness).args(["-Xss16m", "-Xms128m", "docoracle.replay.Javac"]);
        Ok(self.jvm(Child::spawn(command)?, None, Trail::default(), None))
    }

    pub fn searcher(&self, plans: &Path) -> Result<Jvm> {
        self.confined("docoracle.search.Search", Some(plans), Climate::Plain)
    }

    pub fn law_searcher(&self, plans: &Path) -> Result<Jvm> {
        self.confined("docoracle.lawsearch.LawServer", Some(plans), Climate::Plain)
    }

    pub fn replayer(&self, climate: Climate) -> Result<Jvm> {
        self.confined("docoracle.replay.Replay", None, climate)
    }

    fn java(&self) -> Command {
        let mut command = Command::new(self.jdk.java());
        // The code under test gets none of the user's secrets, and none of their JVM options.
        command.env_clear().env("LC_ALL", UTF8_LOCALE);
        command.envs(VITAL_VARIABLES.iter().filter_map(|name| Some((name, std::env::var_os(name)?))));
        command.args(QUICK);
        command
    }

    /// For a file, since a classpath can be longer than an argument may.
    fn classpath_arguments(&self) -> String {
        let entries =
            std::iter::once(&self.harness).chain(self.classpath).map(|entry| entry.to_string_lossy());
        let joined = entries.collect::<Vec<_>>().join(if cfg!(windows) { ";" } else { ":" });
        format!("-cp \"{}\"", joined.replace('\\', "\\\\").replace('"', "\\\"").replace('\n', "\\n"))
    }

    fn confined(&self, main: &str, plans: Option<&Path>, climate: Climate) -> Result<Jvm> {
        let prepare = || -> std::io::Result<_> {
            let root = tempfile::Builder::new().prefix("jvm-").tempdir_in(self.scratch)?.keep();
            ["folder", "cwd", "tmp", "home"].iter().try_for_each(|name| fs::create_dir(root.join(name)))?;
            fs::write(root.join("arguments"), self.classpath_arguments())?;
            Ok((Gauge::create(&root.join("gauge"))?, root))
        };
        let (gauge, root) =
            prepare().with_context(|| format!("cannot write in {}", self.scratch.display()))?;

        let mut command = self.java();
        command.current_dir(root.join("cwd")).arg("@../arguments").args(FOR_CODE_UNDER_TEST);
        command.args(climate.properties().map(|property| format!("-D{property}")));
        command.args(self.jdk.dialect.has_preview.then_some("--enable-preview"));
        command.args(self.properties.iter().map(Property::argument));
        command.envs(self.environment.iter().filter_map(|own| Some((own.name(), own.value()?))));
        // Code that uses these places must find them, or it would pass for harmless here.
        for (property, variable, name) in [("java.io.tmpdir", "TMPDIR", "tmp"), ("user.home", "HOME", "home")]
        {
            command.env(variable, root.join(name));
            command.arg(format!("-D{property}={}", root.join(name).display()));
        }

        let own = [self.jdk.home.clone(), self.harness.clone(), self.asm.clone()];
        let readable = [&self.readable[..], &own].concat();
        let [folder, temporary, working] = ["folder", "tmp", "cwd"].map(|name| root.join(name));
        let trail = Trail::default();
        let bounds =
            Bounds { scratch: root.clone(), folder, temporary, working, readable, trail: trail.clone() };
        let (confined, guarded) = match self.confinement {
            Some(Confinement::Kernel) => (Some(sandbox::confine(&mut command, bounds)?), None),
            Some(Confinement::Guard) => {
                let guarded = sandbox::guard(&mut command, &bounds, &self.asm);
                (None, Some(guarded.with_context(|| format!("cannot write in {}", root.display()))?))
            }
            None => (None, None),
        };
        command.arg("docoracle.containment.WithAsm").arg(&self.asm).arg(main).arg(&root).args(plans);
        let child = Child::spawn(command)?;
        if let Some(confined) = confined {
            confined.watch(gauge.counter()?)?;
        }
        Ok(self.jvm(child, Some(gauge), trail, guarded))
    }

    fn jvm(&self, child: Child, gauge: Option<Gauge>, trail: Trail, guarded: Option<Guarded>) -> Jvm {
        Jvm { child, gauge, trail, guarded, is_ready: false, set_up: self.set_up.clone() }
    }
}

/// Killed on drop.
pub struct Jvm {
    child: Child,
    gauge: Option<Gauge>,
    trail: Trail,
    guarded: Option<Guarded>,
    is_ready: bool,
    set_up: Arc<Mutex<SetUp>>,
}

impl Jvm {
    pub fn send(&self, request: &impl Serialize) {
        self.child.send(&serde_json::to_string(request).expect("a request is plain data"));
    }

    /// The next reply. After [`Reply::Stopped`] the JVM is of no more use. It is an error only if the JVM
    /// cannot start, which no code under test can be blamed for.
    pub fn receive(&mut self, deadline: Option<Instant>, recording: &mut Recording) -> Result<Reply> {
        loop {
            let (reply, line) = self.next(deadline)?;
            match reply {
                Reply::Ready => self.is_ready = true,
                Reply::Consulted(inputs) => recording.inputs.extend(inputs),
                reply => {
                    let callee = matches!(reply, Reply::Stopped(_)).then(|| self.callee()).flatten();
                    recording.is_flawed |= line.is_none() || matches!(reply, Reply::Fault(_));
                    recording.lines.extend(line.map(|reply| Line { reply, callee: callee.clone() }));
                    recording.visits.extend(self.visits()?);
                    if let Some(answer) = lock(&self.set_up).hear(reply, callee.as_deref()) {
                        return Ok(answer);
                    }
                }
            }
        }
    }

    /// Waits until the JVM is ready. If it never is, this gives what it replied instead. The paths that it has used
    /// until then are its own, so no request is to be sent before.
    pub fn await_start(
        &mut self,
        deadline: Option<Instant>,
        recording: &mut Recording,
    ) -> Result<Option<Reply>> {
        while !self.is_ready {
            match self.next(deadline)?.0 {
                Reply::Ready => {
                    self.is_ready = true;
                    self.visits()?;
                }
                Reply::Consulted(inputs) => recording.inputs.extend(inputs),
                other => {
                    recording.is_flawed = true;
                    return Ok(Some(other));
                }
            }
        }
        Ok(None)
    }

    /// The paths that the sandbox has seen in use since it was last asked.
    fn visits(&mut self) -> Result<BTreeSet<Visit>> {
        match &mut self.guarded {
            Some(guarded) => {
                Ok(guarded.visits().context("cannot read the guard's trail")?.into_iter().collect())
            }
            None => Ok(std::mem::take(&mut *lock(&self.trail))),
        }
    }

    /// With its text, if it is the harness's own word.
    fn next(&mut self, deadline: Option<Instant>) -> Result<(Reply, Option<String>)> {
        let silence = Instant::now() + SILENCE_LIMIT;
        let (until, lateness) = match deadline {
            Some(deadline) if deadline < silence => (deadline, Stop::OutOfTime),
            _ => (silence, Stop::Hung),
        };
        loop {
            let Some(left) = until.checked_duration_since(Instant::now()) else {
                return Ok((Reply::Stopped(lateness), None));
            };
            let reply = match self.child.receive(left) {
                Received::Line(line) => match line.strip_prefix(MARK).map(serde_json::from_str) {
                    Some(Ok(reply)) => return Ok((reply, Some(line[MARK.len()..].to_owned()))),
                    Some(Err(error)) => Reply::Fault(format!("its reply cannot be read: {error}")),
                    None => continue,
                },
                Received::TimedOut => continue,
                Received::TooLong => Reply::Stopped(Stop::Flooded),
                Received::Ended(ending) if !self.is_ready => {
                    bail!("the JVM did not start ({ending}): {}", self.child.stderr_tail().trim())
                }
                Received::Ended(_) => Reply::Stopped(Stop::Crashed),
            };
            return Ok((reply, None));
        }
    }

    /// The signature of the member that was running when the JVM stopped, if any was.
    pub fn callee(&self) -> Option<String> {
        self.gauge.as_ref()?.callee()
    }
}
