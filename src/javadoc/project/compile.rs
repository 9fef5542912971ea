//! Compiles the classes that the classpath lacks, and leaves out the files that do not compile.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::Duration;

use anyhow::{Context, Result, bail};
use rayon::prelude::*;

use super::compiled::Round;
use super::losses::Losses;
use crate::javadoc::java::{ClassName, Jdk, Place, SourceFile, Symbols, Warning};
use crate::system::files::{tells_of_full_disk, write_scratch};
use crate::system::process::{self, Ending};
use crate::system::store::Store;

const TIME_LIMIT: Duration = Duration::from_secs(20 * 60);
/// How much of javac's output an error quotes.
const QUOTED_LINES: usize = 12;

pub struct Javac<'a> {
    pub jdk: &'a Jdk,
    pub classpath: &'a [PathBuf],
    pub store: &'a Store,
}

/// A file to compile, by the path of its copy.
type Plan = BTreeMap<String, Planned>;

struct Planned {
    file: Arc<SourceFile>,
    /// The copies that it names a class of.
    needs: Vec<String>,
    /// Whether it declares a class under test, rather than one that those use.
    is_wanted: bool,
}

/// Gives the folder of the class files, which it makes under `scratch`.
pub fn compile(
    symbols: &Symbols,
    javac: &Javac,
    wanted: &[ClassName],
    scratch: &Path,
    losses: &Losses,
) -> Result<PathBuf> {
    let (sources, classes) = (scratch.join("sources"), scratch.join("classes"));
    let mut plan = plan(symbols, wanted);
    lay_out(&plan, &sources, &classes)?;

    let mut first_output = None;
    loop {
        let Some(output) = run(javac, &plan, &sources, &classes)? else { return Ok(classes) };
        let mut failures = failures(&output, &plan);
        let lenient = Jdk { dialect: javac.jdk.dialect.lenient(), ..javac.jdk.clone() };
        let options = |jdk: &Jdk| jdk.dialect.javac_options(jdk.version);
        if options(&lenient) != options(javac.jdk) {
            let javac = Javac { jdk: &lenient, ..*javac };
            let Some(again) = run(&javac, &plan, &sources, &classes)? else { return Ok(classes) };
            // Without the files that fail both ways, the others may compile in one of them.
            let mut both = self::failures(&again, &plan);
            both.retain(|copy, _| failures.contains_key(copy));
            if !both.is_empty() {
                failures = both;
            }
        }
        let first_output = first_output.get_or_insert_with(|| quote(&output, &plan));
        let lost = dependants(failures.keys(), &plan);
        // A file's errors may only follow from those of a file that it needs.
        let follows =
            |copy: &str| lost.iter().any(|(other, all)| all.contains(copy) && !lost[copy].contains(other));
        let causes = failures.iter().filter(|(copy, _)| !follows(copy));
        let warnings: Vec<_> =
            causes.map(|(copy, failure)| warning(&plan[copy].file, failure, lost[copy].len() - 1)).collect();
        plan.retain(|copy, _| !lost.values().any(|all| all.contains(copy)));
        if failures.is_empty() || !plan.values().any(|planned| planned.is_wanted) {
            bail!(
                "cannot compile the classes under test:\n{first_output}\n\
                 Give their dependencies, or the compiled classes themselves, with --classpath."
            );
        }
        warnings.into_iter().for_each(|warning| losses.add_uncompiled(symbols, warning));
    }
}

/// Compiles all of these files or none. Gives the folder of their classes, or else the start of what javac said.
pub fn compile_whole<'a>(
    javac: &Javac,
    files: impl Iterator<Item = &'a Arc<SourceFile>>,
    scratch: &Path,
) -> Result<Result<PathBuf, String>> {
    let (sources, classes) = (scratch.join("sources"), scratch.join("classes"));
    let planned = |file: &Arc<SourceFile>| Planned { file: file.clone(), needs: Vec::new(), is_wanted: true };
    let plan: Plan = files.map(|file| (copy_path(file), planned(file))).collect();
    lay_out(&plan, &sources, &classes)?;
    Ok(run(javac, &plan, &sources, &classes)?.map_or(Ok(classes), |output| Err(quote(&output, &plan))))
}

/// javac reads copies, so that archives and every encoding look the same to it.
fn lay_out(plan: &Plan, sources: &Path, classes: &Path) -> Result<()> {
    plan.par_iter().try_for_each(|(copy, planned)| {
        write_scratch(&sources.join(copy), planned.file.text()?.as_bytes())
    })?;
    fs::create_dir_all(classes).with_context(|| format!("cannot create {}", classes.display()))
}

/// The files of the wanted classes, and those of all that they use and the classpath lacks.
fn plan(symbols: &Symbols, wanted: &[ClassName]) -> Plan {
    let files_of = |classes: &[ClassName]| -> BTreeMap<_, _> {
        let missing = classes.iter().filter(|class| symbols.needs_compiling(class));
        missing.filter_map(|class| symbols.file_of(class)).map(|file| (copy_path(&file), file)).collect()
    };
    let mut plan = Plan::new();
    let mut next = files_of(wanted);
    while !next.is_empty() {
        let is_wanted = plan.is_empty();
        let used: Vec<_> = next.par_iter().map(|(_, file)| files_of(&symbols.used_by(file))).collect();
        for ((copy, file), used) in next.into_iter().zip(&used) {
            plan.insert(copy, Planned { file, needs: used.keys().cloned().collect(), is_wanted });
        }
        next = used.into_iter().flatten().filter(|(copy, _)| !plan.contains_key(copy)).collect();
    }
    plan
}

/// Made of the package, whose parts are identifiers, so that no archive's entry can lead out of the folder.
fn copy_path(file: &SourceFile) -> String {
    let stem = file.stem().replace(|c: char| c.is_control() || c == ':', "_");
    ["./", ClassName::top_level(file.package(), &stem).path(), ".java"].concat()
}

/// None if everything compiled, and otherwise what javac said.
fn run(javac: &Javac, plan: &Plan, sources: &Path, classes: &Path) -> Result<Option<String>> {
    let round = Round { sources, classpath: javac.classpath, classes };
    round.recall_or(plan.keys(), javac.store, || run_afresh(javac, plan, sources, classes))
}

fn run_afresh(javac: &Javac, plan: &Plan, sources: &Path, classes: &Path) -> Result<Option<String>> {
    let classpath =
        std::env::join_paths(std::iter::once(classes).chain(javac.classpath.iter().map(|p| &**p)))
            .with_context(|| {
                format!("cannot pass {} and the classpath to javac; rename the path", classes.display())
            })?;
    let (classpath, classes) = (classpath.to_string_lossy(), classes.to_string_lossy());
    // No annotation processor runs, since that is code. With no source path, only the plan is compiled.
    let options =
        ["-proc:none", "-implicit:none", "-sourcepath", "", "-encoding", "UTF-8", "-g", "-parameters"];
    let quiet = ["-nowarn", "-Xlint:none", "-Xmaxerrs", "100000"];
    let arguments = options.into_iter().chain(quiet).chain(["-classpath", &classpath, "-d", &classes]);
    let dialect = javac.jdk.dialect.javac_options(javac.jdk.version);
    let arguments = arguments.chain(dialect.iter().map(String::as_str));
    let quoted = |argument: &str| format!("\"{}\"\n", argument.replace('\\', "\\\\").replace('"', "\\\""));
    let list: String = arguments.chain(plan.keys().map(String::as_str)).map(quoted).collect();
    write_scratch(&sources.join("arguments"), list.as_bytes())?;

    let mut command = javac.jdk.compiler();
    command
        .args(["-J-Xss16m", "-J-Duser.language=en", "-J-Dfile.encoding=UTF-8", "@arguments"])
        .current_dir(sources);
    let output = process::run(command, TIME_LIMIT)?;
    if output.ending == Ending::TimedOut {
        bail!(
            "javac did not finish in {} minutes; give the compiled classes with --classpath",
            TIME_LIMIT.as_secs() / 60
        );
    }
    ensure_room(output.stderr.lines())?;
    Ok((!output.ending.success()).then(|| output.stderr + &output.stdout))
}

/// Fails if one of javac's messages tells of a class that it had no room for, which is no fault of the code.
pub fn ensure_room<'a>(mut messages: impl Iterator<Item = &'a str>) -> Result<()> {
    match messages.find(|message| message.contains("error while writing") && tells_of_full_disk(message)) {
        Some(message) => bail!(
            "javac has no room in {} ({message}); free some, or set TMPDIR",
            std::env::temp_dir().display()
        ),
        None => Ok(()),
    }
}

/// The first error in each file, from lines such as `./a/B.java:12: error: cannot find symbol`.
fn failures(output: &str, plan: &Plan) -> BTreeMap<String, (u32, String)> {
    let mut failures = BTreeMap::new();
    for (place, message) in output.lines().filter_map(|line| line.split_once(": error: ")) {
        if let Some((copy, line)) = place.rsplit_once(':').filter(|(copy, _)| plan.contains_key(*copy)) {
            failures.entry(copy.to_owned()).or_insert((line.parse().unwrap_or(1), message.to_owned()));
        }
    }
    failures
}

/// For each of these files: itself, and those that need it, directly or not.
fn dependants<'a>(
    copies: impl Iterator<Item = &'a String>,
    plan: &Plan,
) -> BTreeMap<String, BTreeSet<String>> {
    let mut users = BTreeMap::<&str, Vec<&str>>::new();
    for (user, planned) in plan {
        planned.needs.iter().for_each(|needed| users.entry(needed).or_default().push(user));
    }
    let of = |copy: &str| {
        let (mut found, mut pending) = (BTreeSet::new(), vec![copy]);
        while let Some(next) = pending.pop() {
            if found.insert(next.to_owned()) {
                pending.extend(users.get(next).into_iter().flatten());
            }
        }
        found
    };
    copies.map(|copy| (copy.clone(), of(copy))).collect()
}

fn warning(file: &SourceFile, (line, error): &(u32, String), dependants: usize) -> Warning {
    let others = match dependants {
        0 => String::new(),
        1 => ", nor is one file that needs it".into(),
        count => format!(", nor are {count} files that need it"),
    };
    let message = format!("this file does not compile ({error}), so it is not run{others}");
    Warning { place: Place { file: file.name().clone(), line: *line }, message }
}

/// The start of javac's output, with the files under the names that users know.
fn quote(output: &str, plan: &Plan) -> String {
    let line = |line: &str| match line.split_once(':').and_then(|(copy, rest)| Some((plan.get(copy)?, rest)))
    {
        Some((planned, rest)) => format!("  {}:{rest}", planned.file.name()),
        None => format!("  {line}"),
    };
    output.lines().take(QUOTED_LINES).map(line).collect::<Vec<_>>().join("\n")
}
