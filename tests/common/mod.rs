//! Runs the real binary, and Java's tools, on scratch copies of fixtures.

pub mod nlp;
pub mod propose;

use std::collections::BTreeSet;
use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::sync::{Mutex, PoisonError};

pub struct Run {
    pub status: Option<i32>,
    pub stdout: String,
    pub stderr: String,
}

impl Run {
    #[track_caller]
    pub fn of(command: &mut Command) -> Run {
        let output = command.output().unwrap_or_else(|error| panic!("cannot run {command:?}: {error}"));
        let text = |bytes| String::from_utf8_lossy(bytes).into_owned();
        Run { status: output.status.code(), stdout: text(&output.stdout), stderr: text(&output.stderr) }
    }

    #[track_caller]
    pub fn exits(self, status: i32) -> Run {
        assert_eq!(self.status, Some(status), "{}\n{}", self.stdout, self.stderr);
        self
    }
}

pub struct Sandpit(tempfile::TempDir);

impl Sandpit {
    /// A copy of a folder of the repository.
    pub fn of(fixture: &str) -> Sandpit {
        let sandpit = Sandpit(tempfile::tempdir().unwrap());
        copy(&Path::new(env!("CARGO_MANIFEST_DIR")).join(fixture), sandpit.0.path());
        sandpit
    }

    pub fn path(&self, relative: &str) -> PathBuf {
        self.0.path().join(relative)
    }

    pub fn read(&self, relative: &str) -> String {
        fs::read_to_string(self.path(relative)).unwrap()
    }

    pub fn write(&self, relative: &str, text: &str) {
        fs::create_dir_all(self.path(relative).parent().unwrap()).unwrap();
        fs::write(self.path(relative), text).unwrap();
    }

    #[track_caller]
    pub fn replace(&self, file: &str, old: &str, new: &str) {
        assert!(self.read(file).contains(old), "{file} lacks {old}");
        self.write(file, &self.read(file).replace(old, new));
    }

    /// In order, as paths from the root.
    pub fn files(&self, folder: &str) -> Vec<String> {
        let walk = ignore::WalkBuilder::new(self.path(folder))
            .standard_filters(false)
            .sort_by_file_name(Ord::cmp)
            .build();
        let files = walk.flatten().filter(|entry| entry.path().is_file());
        files.map(|entry| entry.path().strip_prefix(self.0.path()).unwrap().display().to_string()).collect()
    }

    /// Every search is a real one, so that two runs can be compared. `tests/cache.rs` turns the cache on.
    pub fn command(&self, program: &str) -> Command {
        let mut command = Command::new(program);
        command.current_dir(self.0.path()).env("DOCORACLE_NO_CACHE", "1");
        command
    }

    /// `mvn test`.
    pub fn maven(&self, arguments: &[&str]) -> Run {
        // Two Mavens that download the same file corrupt it.
        static TURN: Mutex<()> = Mutex::new(());
        let _turn = TURN.lock().unwrap_or_else(PoisonError::into_inner);
        let mut command = self.command("mvn");
        Run::of(command.env("MAVEN_OPTS", "-XX:TieredStopAtLevel=1").args(["-B", "test"]).args(arguments))
    }

    /// Without the models.
    pub fn docoracle(&self, arguments: &[&str]) -> Run {
        Run::of(self.command(env!("CARGO_BIN_EXE_docoracle")).args(arguments).args(["--models", "off"]))
    }

    /// The members of `src/main/java` at which `check` finds an error, as `Class.member` with no package.
    pub fn members_with_errors(&self) -> BTreeSet<String> {
        let run = self.docoracle(&["check", "src/main/java", "--format", "jsonl"]);
        let records = run.stdout.lines().map(|line| serde_json::from_str::<serde_json::Value>(line).unwrap());
        let name = |error: serde_json::Value| {
            let (_, class) = error["class"].as_str().unwrap().split_once('.').unwrap();
            format!("{class}.{}", error["member"].as_str().unwrap())
        };
        let errors: BTreeSet<_> =
            records.filter(|own| own["record"] == "finding" && own["level"] == "error").map(name).collect();
        run.exits(i32::from(!errors.is_empty()));
        errors
    }
}

fn copy(from: &Path, to: &Path) {
    fs::create_dir_all(to).unwrap();
    for entry in fs::read_dir(from).unwrap().map(Result::unwrap) {
        if entry.path().is_dir() {
            copy(&entry.path(), &to.join(entry.file_name()));
        } else {
            fs::copy(entry.path(), to.join(entry.file_name())).unwrap();
        }
    }
}
