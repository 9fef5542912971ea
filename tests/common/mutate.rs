//! Runs `docoracle mutate`, and reads its records.

use serde_json::Value as Json;

use crate::common::{Run, Sandpit};

/// Arguments are split at spaces, up to `--command`, which takes the rest. Unless they say otherwise, it
/// runs without the models and without Rasa.
pub fn mutate(sandpit: &Sandpit, arguments: &str) -> Run {
    let (arguments, script) =
        arguments.split_once(" --command ").map_or((arguments, None), |own| (own.0, Some(own.1)));
    let mut command = sandpit.command(env!("CARGO_BIN_EXE_docoracle"));
    command
        .arg("mutate")
        .args(arguments.split(' '))
        .args(script.iter().flat_map(|script| ["--command", script]));
    let lacks = |words: &[&str]| words.iter().all(|word| !arguments.contains(word));
    if lacks(&["--models", "--merge"]) {
        command.args(["--models", "off"]);
    }
    if script.is_none() && lacks(&["--runner", "--merge", "--operators-file"]) {
        command.args(["--runner", "simulator"]);
    }
    Run::of(command.env("DOCORACLE_CACHE", sandpit.path(".cache")).env("SANDPIT", sandpit.path("")))
}

pub struct Records(Vec<Json>);

#[track_caller]
pub fn records(sandpit: &Sandpit, arguments: &str, status: i32) -> Records {
    let run = mutate(sandpit, &format!("--format jsonl {arguments}")).exits(status);
    Records(run.stdout.lines().map(|line| serde_json::from_str(line).unwrap()).collect())
}

impl Records {
    pub fn of(&self, kind: &'static str) -> impl Iterator<Item = &Json> {
        self.0.iter().filter(move |record| record["record"] == kind)
    }

    pub fn summary(&self) -> &Json {
        self.0.last().filter(|record| record["record"] == "summary").unwrap()
    }

    pub fn count(&self, status: &str) -> usize {
        self.of("mutant").filter(|mutant| mutant["status"] == status).count()
    }

    /// The lines that the first such mutant takes out and puts in, without their indentation.
    #[track_caller]
    pub fn edits(&self, start: &str) -> Vec<String> {
        let lines = self.mutant(start)["diff"].as_str().unwrap().lines();
        let changed = lines.filter(|line| {
            line.starts_with(['+', '-']) && !line.starts_with("+++") && !line.starts_with("--- ")
        });
        changed.map(|line| format!("{}{}", &line[..1], line[1..].trim())).collect()
    }

    /// The parts of a file that the score leaves out, and why.
    pub fn unread(&self, file: &str) -> String {
        let own = self.summary()["unread"].as_array().unwrap().iter().filter(|own| own["file"] == file);
        own.map(|own| format!("{} {}", own["parts"], own["reason"])).collect::<Vec<_>>().join("\n")
    }

    /// The first whose description starts so.
    #[track_caller]
    pub fn mutant(&self, start: &str) -> &Json {
        let descriptions: Vec<_> =
            self.of("mutant").map(|own| own["description"].as_str().unwrap()).collect();
        let index = descriptions.iter().position(|own| own.starts_with(start));
        self.of("mutant").nth(index.unwrap_or_else(|| panic!("no {start} in {descriptions:#?}"))).unwrap()
    }
}
