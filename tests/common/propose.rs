//! Runs `docoracle propose` with the scripted model of `tests/fixtures/proposals`.

use serde_json::Value;

use super::nlp::records;
use super::{Run, Sandpit};

pub const SOURCES: &str = "src/main/java";
pub const NUMBERS: &str = "src/main/java/almanac/Numbers.java";
pub const PAGE: &str = "docoracle-proposals/almanac.Numbers.toml";
pub const DIGITS: &str = "static void addsDigits(int number) {
    assume(number >= 0);
    int expected = 0;
    for (int rest = number; rest > 0; rest /= 10) {
        expected += rest % 10;
    }
    assertEquals(expected, Numbers.digitSum(number));
}";
pub const MINUS: &str = "throws IllegalArgumentException if `number < 0`";

/// For the start of each sentence, its answer and then perhaps its repair.
pub fn scripted(script: Value) -> Sandpit {
    let project = Sandpit::of("tests/fixtures/proposals");
    project.write("script.json", &script.to_string());
    project
}

/// An answer with these blocks.
pub fn whole(blocks: &[&str]) -> String {
    blocks.iter().fold("whole".into(), |text, block| format!("{text}\n```\n{block}\n```"))
}

pub fn propose(project: &Sandpit, arguments: &[&str]) -> Run {
    project.docoracle(&[&["propose", SOURCES, "--model=cmd:python3 model.py"], arguments].concat())
}

pub fn review(project: &Sandpit, arguments: &[&str]) -> Run {
    Run::of(project.command(env!("CARGO_BIN_EXE_docoracle")).arg("review").args(arguments))
}

pub fn prompts(project: &Sandpit) -> Vec<String> {
    project.read("prompts.jsonl").lines().map(|line| serde_json::from_str(line).unwrap()).collect()
}

/// The record of the one proposal whose code has this in it.
#[track_caller]
pub fn proposal(run: &Run, part: &str) -> Value {
    let has_part = |own: &Value| own["oracle"].as_str().or(own["property"].as_str()).unwrap().contains(part);
    let found: Vec<_> = records(&run.stdout, "proposal").into_iter().filter(has_part).collect();
    assert_eq!(found.len(), 1, "{part} in {}", run.stdout);
    found[0].clone()
}
