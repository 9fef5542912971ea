//! Runs Maven or Gradle with a probe inside, which writes the answer.

use std::path::{Path, PathBuf};
use std::process::Command;
use std::time::Duration;

use anyhow::{Context, Result, bail, ensure};

use super::answer::{HEADING, Topic};
use super::build::{Build, Tool, relative};
use super::pom;
use crate::javadoc::java::{Jdk, UTF8_LOCALE};
use crate::system::files::write_scratch;
use crate::system::platform;
use crate::system::process::{self, Output};
use crate::system::scratch::Scratch;

/// Names the file that a probe adds to. Whatever the build starts inherits it.
pub const ANSWER_VARIABLE: &str = "DOCORACLE_ANSWER";
/// Tells a probe what to describe.
const TOPIC_VARIABLE: &str = "DOCORACLE_TOPIC";
/// The first run may have to download the tool and every dependency.
const TIME_LIMIT: Duration = Duration::from_secs(30 * 60);
const QUOTED_LINES: usize = 8;

/// The project's wrapper, or else the tool on `PATH`.
pub fn program(build: &Build) -> Result<PathBuf> {
    let (name, _) = build.tool.usage();
    let path = std::env::var_os("PATH").unwrap_or_default();
    let places =
        [(build.root.clone(), "w")].into_iter().chain(std::env::split_paths(&path).map(|own| (own, "")));
    let files = |(folder, suffix): (PathBuf, &'static str)| {
        platform::SCRIPT_ENDINGS.iter().map(move |ending| folder.join(format!("{name}{suffix}{ending}")))
    };
    let found = places.flat_map(files).find(|path| path.is_file());
    let found = found.with_context(|| format!("`{name}` is not on PATH, and the project has no {name}w"))?;
    Ok(std::path::absolute(found)?)
}

/// Gives the text of the answer.
pub fn ask(build: &Build, topic: Topic, program: &Path, arguments: &[String], jdk: &Jdk) -> Result<String> {
    let scratch = Scratch::new()?;
    let answer = scratch.path().join("answer");
    write_scratch(&answer, HEADING.as_bytes())?;

    let mut command = platform::script(program)?;
    command.args(arguments).env(ANSWER_VARIABLE, &answer);
    command.env(TOPIC_VARIABLE, topic.name());
    if may_use_utf8(|name| std::env::var(name).ok()) {
        command.env("LC_ALL", UTF8_LOCALE);
    }
    match build.tool {
        Tool::Maven => prepare_maven(&mut command, build, topic, jdk, scratch.path())?,
        Tool::Gradle => prepare_gradle(&mut command, build, scratch.path())?,
    }
    let output = process::run(command, TIME_LIMIT)?;
    if !output.ending.success() {
        bail!("it failed ({}):\n{}", output.ending, first_errors(&output));
    }
    std::fs::read_to_string(&answer).context("cannot read its answer")
}

/// Whether the user's locale names no other encoding, which their build may rely on. One that names UTF-8
/// is often not installed, and then counts as C.
fn may_use_utf8(variable: impl Fn(&str) -> Option<String>) -> bool {
    let locale = ["LC_ALL", "LC_CTYPE", "LANG"].into_iter().filter_map(variable).find(|own| !own.is_empty());
    locale.is_none_or(|own| own == "C" || own == "POSIX" || own.to_lowercase().contains("utf"))
}

fn prepare_maven(
    command: &mut Command,
    build: &Build,
    topic: Topic,
    jdk: &Jdk,
    scratch: &Path,
) -> Result<()> {
    let extension = scratch.join("extension");
    for (name, text) in [
        ("MavenProbe.java", Tool::Maven.probe()),
        ("EventSpy.java", include_str!("EventSpy.java")),
        ("extension/META-INF/plexus/components.xml", include_str!("components.xml")),
    ] {
        write_scratch(&scratch.join(name), text.as_bytes())?;
    }
    let mut javac = jdk.compiler();
    javac.arg("-proc:none");
    javac.args([
        "--release",
        "17",
        "-cp",
        "extension",
        "-d",
        "extension",
        "MavenProbe.java",
        "EventSpy.java",
    ]);
    javac.current_dir(scratch);
    let output = process::run(javac, TIME_LIMIT)?;
    ensure!(output.ending.success(), "cannot compile the probe for it:\n{}", first_errors(&output));
    std::fs::remove_dir_all(extension.join("org"))?;

    // The classes must be ones that this JDK can load.
    command.current_dir(&build.root).env("JAVA_HOME", &jdk.home);
    command.args(["--batch-mode", "--quiet", "-Dstyle.color=never"]);
    command.arg(format!("-Dmaven.ext.class.path={}", extension.display()));
    if build.folder != build.root {
        // In one run, a module finds its siblings' classes without their being installed.
        let modules = pom::modules(&build.folder).into_iter();
        let names: Vec<_> = modules.map(|path| relative(&path, &build.root).display().to_string()).collect();
        command.args(["--also-make", "--projects", &names.join(",")]);
    }
    command.arg(match topic {
        Topic::Main => build.tool.usage().1,
        // The last phase in which a plugin adds a folder of tests or of their resources.
        Topic::Tests => "generate-test-resources",
    });
    Ok(())
}

fn prepare_gradle(command: &mut Command, build: &Build, scratch: &Path) -> Result<()> {
    let script = scratch.join("probe.gradle");
    write_scratch(&script, Tool::Gradle.probe().as_bytes())?;
    command.current_dir(&build.folder).args(["--no-daemon", "--quiet", "--console=plain", "--no-scan"]);
    // The probe reads the projects while its task runs, which these features forbid.
    command.args(["--no-configuration-cache", "-Dorg.gradle.isolated-projects=false"]);
    command.arg("-Dorg.gradle.unsafe.isolated-projects=false");
    command.arg("--init-script").arg(script).arg("docoracleDescribe");
    Ok(())
}

/// From the first line that tells of an error, without the tool's advice on its own options.
fn first_errors(output: &Output) -> String {
    let text = without_colours(&format!("{}\n{}", output.stdout, output.stderr));
    let lines: Vec<_> = text.lines().filter(|line| !["", "[ERROR]"].contains(&line.trim())).collect();
    let is_error =
        |line: &&str| ["[ERROR]", "[FATAL]", ": error: ", "FAILURE: "].iter().any(|s| line.contains(s));
    let first = lines.iter().position(is_error).unwrap_or(0);
    let is_advice =
        |line: &str| ["* Try:", "[ERROR] -> [Help", "[ERROR] To see"].iter().any(|s| line.starts_with(s));
    let errors = lines[first..].iter().take_while(|line| !is_advice(line)).take(QUOTED_LINES);
    errors.map(|line| format!("  {}", line.trim_end())).collect::<Vec<_>>().join("\n")
}

/// Some builds of Maven write colour codes even in batch mode.
fn without_colours(text: &str) -> String {
    let mut parts = text.split('\u{1b}');
    let first = parts.next().unwrap_or_default();
    let rest =
        parts.map(|part| part.split_once(|c: char| c.is_ascii_alphabetic()).map_or("", |(_, rest)| rest));
    std::iter::once(first).chain(rest).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_first_errors_are_quoted_without_noise() {
        for (stdout, stderr, expected) in [
            (
                "\u{1b}[0m[WARNING] w\n[ERROR] one\n[ERROR] \n[ERROR] two\n[ERROR] -> [Help 1]\n",
                "",
                "  [ERROR] one\n  [ERROR] two",
            ),
            ("hello", "\nFAILURE: failed\n\n> no g:x:1\n* Try:\n> --info", "  FAILURE: failed\n  > no g:x:1"),
            ("", "\u{1b}[31mno network\u{1b}[0m\n", "  no network"),
        ] {
            let output =
                Output { ending: process::Ending::TimedOut, stdout: stdout.into(), stderr: stderr.into() };
            assert_eq!(first_errors(&output), expected);
        }
    }
}
