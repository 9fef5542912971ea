//! The Javadoc tool for Rust programs: options in, plain data out. It prints nothing, and decides nothing itself.

mod findings;
mod statements;

use std::cell::RefCell;
use std::path::PathBuf;

use anyhow::{Context, Result, bail};

pub use self::findings::{Finding, Level, Report};
pub use self::statements::{Compilation, Oracle, Statement};
use crate::cli::{Config, on_deep_stacks};
use crate::javadoc::analysis::{Options, analyse};
use crate::javadoc::jobs::gate::{self, Gate, Upkeep};
use crate::javadoc::jobs::part::Part;
use crate::javadoc::jobs::search::{self, Goal, Search};
use crate::javadoc::project::BuildMode;
use crate::javadoc::report::check::verdict::flaw;
use crate::models::Mode;
use crate::system::error::Error;
use crate::system::notice::{Notice, Tell};
use crate::system::shards::Shard;

/// Java code whose Javadoc is to be [compiled](Self::compile) or [checked](Self::check).
///
/// ```
/// use docoracle::{Javadoc, Level};
///
/// let report = Javadoc::at("corpus/example").class("example.Merging").check()?;
/// assert!(!report.passes);
/// for error in report.findings.iter().filter(|finding| finding.level == Level::Error) {
///     println!("{}:{}: {}", error.file.display(), error.line, error.message);
/// }
/// # Ok::<(), docoracle::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Javadoc {
    path: PathBuf,
    classpath: Option<Vec<PathBuf>>,
    classes: Vec<String>,
    jdk: Option<PathBuf>,
    settings: Option<PathBuf>,
    asks_build: bool,
}

impl Javadoc {
    /// A project, a source folder, a file, or a sources jar.
    ///
    /// Maven or Gradle is asked for a project's classpath. That runs its build outside the sandbox, which
    /// [`classpath`](Self::classpath) and [`without_build`](Self::without_build) prevent.
    pub fn at(path: impl Into<PathBuf>) -> Self {
        Self {
            path: path.into(),
            classpath: None,
            classes: Vec::new(),
            jdk: None,
            settings: None,
            asks_build: true,
        }
    }

    /// The jars and class folders that the code needs.
    #[must_use]
    pub fn classpath(self, entries: impl IntoIterator<Item = impl Into<PathBuf>>) -> Self {
        Self { classpath: Some(entries.into_iter().map(Into::into).collect()), ..self }
    }

    /// Never runs Maven or Gradle, whatever the settings say.
    #[must_use]
    pub fn without_build(self) -> Self {
        Self { asks_build: false, ..self }
    }

    /// Only the classes whose qualified names match this glob, or that of another call.
    #[must_use]
    pub fn class(mut self, glob: impl Into<String>) -> Self {
        self.classes.push(glob.into());
        self
    }

    /// The JDK's folder, in place of the build's toolchain, `JAVA_HOME` or the one on `PATH`.
    #[must_use]
    pub fn jdk(self, home: impl Into<PathBuf>) -> Self {
        Self { jdk: Some(home.into()), ..self }
    }

    /// A `docoracle.toml`, for all else. None is read otherwise. The models are used only if it turns them `on`.
    #[must_use]
    pub fn settings(self, file: impl Into<PathBuf>) -> Self {
        Self { settings: Some(file.into()), ..self }
    }

    /// Translates the Javadoc into oracles, as `docoracle compile --all` does. It runs none of the code.
    ///
    /// # Errors
    ///
    /// If the sources, the settings or a JDK cannot be had, or nothing is documented.
    pub fn compile(&self) -> Result<Compilation, Error> {
        let (statements, notices) = self.run(|_, options, tell| {
            let analysis = analyse(&options, tell)?;
            analysis.ensure_statements()?;
            Ok(analysis.documented().into_iter().flat_map(Statement::all_of).collect())
        })?;
        Ok(Compilation { statements, notices })
    }

    /// Runs the code against its Javadoc in the sandbox, as `docoracle check` does. It honours the baseline and
    /// the suppressions of the settings.
    ///
    /// # Errors
    ///
    /// Where the command exits with 2: also if nothing was tested, or a file of the build had to be left out.
    /// Findings are no error.
    pub fn check(&self) -> Result<Report, Error> {
        let (verdict, notices) = self.run(|config, options, tell| {
            let settings = &config.javadoc;
            let (baseline, min_coverage) = (settings.baseline(), settings.ci.min_coverage);
            let gate = Gate::open(gate::Options { baseline, upkeep: Upkeep::Leave, min_coverage }, settings)?;
            let options = options.with_factories(settings);
            let analysis = analyse(&options, tell)?;
            let part = Part::choose(&analysis, None, Shard::WHOLE, settings, tell)?;
            let searching = search::Options::new(settings);
            let outcome =
                Search::new(&analysis, &searching, Goal::Findings(None, part.names()))?.run(&|| {}, tell)?;
            let verdict =
                gate.verdict(part.results(&outcome, &analysis, &options.project, &settings.rules), tell)?;
            if let Some(flaw) = flaw(&verdict.results) {
                bail!(flaw);
            }
            Ok(verdict)
        })?;
        Ok(Report::new(&verdict, notices))
    }

    /// Gives what the job has told too.
    fn run<T: Send>(
        &self,
        job: impl FnOnce(&Config, Options, Tell) -> Result<T> + Send,
    ) -> Result<(T, Vec<String>), Error> {
        let run = || {
            let config = self
                .settings
                .as_deref()
                .map_or_else(|| Ok(Config::default()), |file| Config::load(Some(file)))?;
            let notices = RefCell::new(Vec::new());
            let tell = |notice: Notice| notices.borrow_mut().push(notice.to_string());
            let result = job(&config, self.options(&config)?, &tell)?;
            Ok((result, notices.into_inner()))
        };
        on_deep_stacks(run).map_err(Error)
    }

    fn options(&self, config: &Config) -> Result<Options> {
        let mode = (config.models.mode == Mode::Auto).then_some(Mode::Off);
        let mut options = Options::new(&config.javadoc, config.models.with(mode, None));
        let project = &mut options.project;
        project.paths = vec![self.path.clone()];
        project.jdk = self.jdk.clone().or(project.jdk.take());
        if let Some(entries) = &self.classpath {
            let joined = std::env::join_paths(entries)
                .context("Java cannot take an entry of the classpath; rename it")?;
            project.classpath = Some(joined.to_string_lossy().into_owned());
        }
        if !self.classes.is_empty() {
            project.classes.clone_from(&self.classes);
        }
        if !self.asks_build {
            project.build = BuildMode::Off;
        }
        Ok(options)
    }
}
