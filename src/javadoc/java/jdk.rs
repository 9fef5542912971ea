//! Finds the JDK whose classes are read and whose tools are run.

use std::env;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::time::Duration;

use anyhow::{Context, Result, bail, ensure};

use super::dialect::Dialect;
use crate::system::cache::Key;
use crate::system::platform::RealPath;
use crate::system::process;

/// In the C locale, a JVM cannot name files beyond ASCII.
pub const UTF8_LOCALE: &str = "C.UTF-8";
const OLDEST_VERSION: u32 = 17;
const ADVICE: &str = "install a JDK 17 or newer (on Debian or Ubuntu: apt install openjdk-17-jdk-headless), \
                      then put it on PATH, set JAVA_HOME or pass --jdk";

#[derive(Clone, Debug)]
pub struct Jdk {
    /// Absolute.
    pub home: PathBuf,
    /// The feature release: 17, 21, 25.
    pub version: u32,
    /// What it compiles and runs the project as.
    pub dialect: Dialect,
}

impl Jdk {
    /// The one that was chosen, or else that of `JAVA_HOME`, or else that on `PATH`.
    pub fn find(chosen: Option<&Path>) -> Result<Self> {
        let variable = |name| env::var_os(name).filter(|value| !value.is_empty());
        let (home, source) = match (chosen, variable("JAVA_HOME")) {
            (Some(home), _) => (home.to_owned(), "--jdk or the setting `jdk`"),
            (None, Some(home)) => (home.into(), "JAVA_HOME"),
            (None, None) => {
                let folders: Vec<_> = env::split_paths(&variable("PATH").unwrap_or_default()).collect();
                (home_on_path(&folders).with_context(|| format!("cannot find a JDK: {ADVICE}"))?, "PATH")
            }
        };
        Self::at(&home)
            .map_err(|why| anyhow::anyhow!("cannot use {} (from {source}): {why}; {ADVICE}", home.display()))
    }

    /// The JDK whose `lib/src.zip` this is. The path may lead through links in either direction.
    pub fn owning(archive: &Path) -> Option<Self> {
        let real = archive.real_path().ok().filter(|real| real.is_file())?;
        let around = |path: &Path| Self::at(path.parent()?.parent()?).ok();
        let has_it = |jdk: &Self| jdk.home.join("lib/src.zip").real_path().is_ok_and(|own| own == real);
        let candidates = [around(&std::path::absolute(archive).ok()?), around(&real)];
        candidates
            .into_iter()
            .flatten()
            .find(has_it)
            .or_else(|| real.ends_with("src.zip").then(|| Self::find(None).ok()).flatten().filter(has_it))
    }

    /// The feature release of the JDK in this folder, however old.
    pub fn version_at(home: &Path) -> Option<u32> {
        version(home)
    }

    /// Whether this folder has a JDK from before the oldest that docoracle can use.
    pub fn is_too_old(home: &Path) -> bool {
        version(home).is_some_and(|own| own < OLDEST_VERSION)
    }

    pub fn at(home: &Path) -> Result<Self> {
        let Ok(home) = home.real_path() else { bail!("there is no such folder") };
        let version = version(&home).context("it is not a JDK's home folder, which has a `release` file")?;
        ensure!(version >= OLDEST_VERSION, "it is Java {version}");
        let jdk = Self { home, version, dialect: Dialect::default() };
        ensure!(jdk.java().is_file(), "it has no bin/java");
        ensure!(jdk.javac().is_file(), "it is only a runtime, without the compiler");
        Ok(jdk)
    }

    /// It differs after an update in place too, be it only of the time zones.
    pub fn identity(&self) -> Key {
        let small = ["release", "lib/tzdb.dat"].map(|name| Key::of_file(&self.home.join(name)));
        let classes = self.home.join("lib/modules").metadata().map(|own| (own.len(), own.modified().ok()));
        Key::of([format!("{:?} {small:?} {:?} {:?}", self.home, classes.ok(), self.dialect)])
    }

    pub fn java(&self) -> PathBuf {
        tool(&self.home.join("bin"), "java")
    }

    /// javac's run is short: the quick compiler and the simplest collector suit it best.
    pub fn compiler(&self) -> Command {
        let mut command = Command::new(self.javac());
        command.args(["-J-XX:TieredStopAtLevel=1", "-J-XX:+UseSerialGC", "-J-XX:-UsePerfData"]);
        command.env("LC_ALL", UTF8_LOCALE);
        command
    }

    pub fn javac(&self) -> PathBuf {
        tool(&self.home.join("bin"), "javac")
    }
}

fn tool(folder: &Path, name: &str) -> PathBuf {
    folder.join(name).with_extension(env::consts::EXE_EXTENSION)
}

fn home_on_path(folders: &[PathBuf]) -> Option<PathBuf> {
    let find = |name| folders.iter().map(|folder| tool(folder, name)).find(|path| path.is_file());
    let program = find("javac").or_else(|| find("java"))?.real_path().ok()?;
    let home = program.parent()?.parent()?;
    if version(home).is_some() {
        return Some(home.to_owned());
    }
    // A launcher of macOS or of a version manager: only the JVM knows where it lives.
    let mut command = Command::new(find("java")?);
    command.args(["-XshowSettings:properties", "-version"]);
    let settings = process::run(command, Duration::from_secs(30)).ok()?.stderr;
    settings.lines().find_map(|line| line.trim().strip_prefix("java.home = ")).map(PathBuf::from)
}

/// From `JAVA_VERSION="17.0.2"` or `JAVA_VERSION="1.8.0_392"`.
fn version(home: &Path) -> Option<u32> {
    let release = std::fs::read_to_string(home.join("release")).ok()?;
    let version = release.lines().find_map(|line| line.strip_prefix("JAVA_VERSION="))?.trim_matches('"');
    Dialect::version_of(version)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn fake_jdk(version: &str, tools: &[&str]) -> tempfile::TempDir {
        let home = tempfile::tempdir().unwrap();
        std::fs::create_dir(home.path().join("bin")).unwrap();
        std::fs::write(home.path().join("release"), format!("JAVA_VERSION=\"{version}\"\n")).unwrap();
        for name in tools {
            std::fs::write(tool(&home.path().join("bin"), name), "").unwrap();
        }
        home
    }

    #[test]
    fn reads_the_feature_release() {
        for (written, version) in [("17.0.15", 17), ("25", 25), ("26-ea", 26)] {
            let home = fake_jdk(written, &["java", "javac"]);
            assert_eq!(Jdk::find(Some(home.path())).unwrap().version, version);
        }
    }

    #[test]
    fn says_why_a_folder_will_not_do() {
        let (old, runtime) = (fake_jdk("1.8.0_392", &["java", "javac"]), fake_jdk("21", &["java"]));
        for (home, why) in [
            (old.path(), "it is Java 8"),
            (runtime.path(), "only a runtime"),
            (&runtime.path().join("bin"), "not a JDK's home"),
            (&runtime.path().join("gone"), "no such folder"),
        ] {
            let error = Jdk::find(Some(home)).unwrap_err().to_string();
            assert!(error.contains(why) && error.contains("install a JDK 17"), "{error}");
        }
    }

    #[cfg(unix)]
    #[test]
    fn follows_links_on_the_path_and_prefers_the_compiler() {
        let (runtime, jdk) = (fake_jdk("21", &["java"]), fake_jdk("17", &["java", "javac"]));
        let links = tempfile::tempdir().unwrap();
        std::os::unix::fs::symlink(jdk.path().join("bin/javac"), links.path().join("javac")).unwrap();
        let path = [runtime.path().join("bin"), links.path().to_owned()];
        assert_eq!(home_on_path(&path), jdk.path().real_path().ok());
        assert_eq!(home_on_path(&[]), None);
    }
}
