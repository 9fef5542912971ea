//! The index at the end of a generated file: for each test a digest of its text, and the goals that it is there for.

use std::collections::HashMap;

use super::names::ascii;
use crate::javadoc::search::Goal;

const HEADING: &str =
    "// docoracle keeps a test while it is valid. It knows each by a digest, and then by what it covers:";
const LINE: &str = "// ";
const CONTINUATION: &str = "//   ";
const GOALS_PER_LINE: usize = 12;

/// The same under each version of JUnit. A test whose seal is not in the index has been edited.
pub fn seal(name: &str, claims: &[String], statements: &[String]) -> Goal {
    Goal::of(std::iter::once(name).chain(claims.iter().chain(statements).map(String::as_str)).map(ascii))
}

/// As lines of a file.
pub fn index<'a>(tests: impl Iterator<Item = (Goal, &'a [Goal])>) -> Vec<String> {
    let mut lines = vec![HEADING.to_owned()];
    for (seal, goals) in tests {
        let all: Vec<_> = std::iter::once(&seal).chain(goals).map(Goal::to_string).collect();
        let starts = std::iter::once(LINE).chain(std::iter::repeat(CONTINUATION));
        lines.extend(
            starts.zip(all.chunks(GOALS_PER_LINE)).map(|(start, own)| start.to_owned() + &own.join(" ")),
        );
    }
    lines
}

/// The goals by each seal. An entry that is damaged is left out.
pub fn read_index(text: &str) -> HashMap<Goal, Vec<Goal>> {
    let index =
        text.rsplit_once(HEADING).map_or("", |(_, rest)| rest).replace(&format!("\n{CONTINUATION}"), " ");
    let entry = |line: &str| {
        let digests: Vec<Goal> =
            line.strip_prefix(LINE)?.split_whitespace().map(str::parse).collect::<Result<_, _>>().ok()?;
        let (seal, goals) = digests.split_first()?;
        (!goals.is_empty()).then(|| (*seal, goals.to_vec()))
    };
    index.lines().filter_map(entry).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_index_is_read_as_it_was_written_but_for_a_damaged_entry() {
        let goals: Vec<_> = (0..30u8).map(|number| Goal::of([[number]])).collect();
        let entries = [(goals[0], &goals[1..2]), (goals[2], &goals[3..])];
        let text = index(entries.into_iter()).join("\n") + "\n// 0000001 what\n<<<<<<< HEAD\n// 00000002\n";
        assert_eq!(read_index(&text), entries.map(|(seal, goals)| (seal, goals.to_vec())).into());
    }
}
