//! Runs `docoracle nlp` on the models of `tests/fixtures/nlp/model.py`, and reads its records.

use serde_json::Value;

use super::{Run, Sandpit};

pub fn project() -> Sandpit {
    Sandpit::of("tests/fixtures/nlp")
}

/// The arguments are split at spaces.
pub fn nlp(project: &Sandpit, model: &str, arguments: &str) -> Run {
    let mut command = project.command(env!("CARGO_BIN_EXE_docoracle"));
    command.arg("nlp").args(arguments.split(' ')).args(["--model", &format!("cmd:python3 model.py {model}")]);
    Run::of(command.env("DOCORACLE_CACHE", project.path("cache")))
}

pub fn records(text: &str, kind: &str) -> Vec<Value> {
    let all = text.lines().map(|line| serde_json::from_str::<Value>(line).unwrap());
    all.inspect(|record| assert_eq!(record["schema"], 1)).filter(|record| record["record"] == kind).collect()
}

pub fn counts(record: &Value) -> [u64; 3] {
    ["tests", "violations", "ties"].map(|name| record[name].as_u64().unwrap())
}

pub fn summary(run: &Run) -> Value {
    records(run.stdout.lines().last().unwrap(), "summary").remove(0)
}

pub fn relation(run: &Run, name: &str) -> Value {
    records(&run.stdout, "relation").into_iter().find(|record| record["relation"] == name).unwrap()
}

pub fn numbered(count: usize) -> String {
    (0..count).map(|number| format!("Review number {number} is good.\n")).collect()
}
