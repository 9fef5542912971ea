use super::*;

/// The fields of each line that is no comment. `\n` is a line break.
fn cases(file: &str) -> Vec<Vec<String>> {
    let lines = file.lines().filter(|line| !line.is_empty() && !line.starts_with('#'));
    lines.map(|line| line.split(" | ").map(|field| field.trim().replace("\\n", "\n")).collect()).collect()
}

#[test]
fn refusals_and_abstentions_are_told_from_answers() {
    let mut wrong = cases(include_str!("refusals.txt"));
    wrong.retain(|case| abstains(&case[1]) != (case[0] == "abstains"));
    assert!(wrong.is_empty(), "{wrong:#?}");
}
