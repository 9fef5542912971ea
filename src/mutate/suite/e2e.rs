//! Rasa Pro's end-to-end tests. Only the user's command can run them, and `rasa test e2e` names only those that
//! fail, so the names of the others come from the files.

use std::path::Path;
use std::sync::LazyLock;

use regex::Regex;

use crate::mutate::document::is_yaml;
use crate::mutate::hosts::{Tested, excerpt, without_colours};
use crate::mutate::tree::Tree;
use crate::mutate::unread::{Unread, is_incidental, sections};

/// Stands for the tests that passed, where it cannot be told which of the cases they are.
pub const UNNAMED: &str = "the e2e tests that passed";
pub const NOT_RUN: &str = "only Rasa Pro runs e2e tests; give --command 'rasa train && rasa test e2e FOLDER'";

#[derive(Debug)]
pub struct Case {
    pub file: String,
    pub name: String,
}

fn files(tree: &Tree) -> impl Iterator<Item = &str> {
    tree.names().filter(|file| {
        is_yaml(file) && !is_incidental(file) && tree.text(file).is_ok_and(|text| text.contains("test_cases"))
    })
}

/// The files whose cases are missing from `cases`. A command may pass over them without a word.
pub fn broken(tree: &Tree) -> impl Iterator<Item = Unread> {
    let is_broken = |file: &&str| {
        tree.document(file).is_err() && sections(tree, file).iter().any(|own| own == "test_cases")
    };
    files(tree).filter(is_broken).map(|file| Unread::new(file, "these e2e tests are not valid YAML"))
}

/// Those of the files that can be read.
pub fn cases(tree: &Tree) -> Vec<Case> {
    let mut cases = Vec::new();
    for document in files(tree).filter_map(|file| tree.document(file).ok()) {
        let names = document.root().into_iter().flat_map(|root| root.each("test_cases"));
        let names = names.filter_map(|case| case.text_of("test_case"));
        cases
            .extend(names.map(|name| Case { file: document.file.to_string(), name: name.trim().to_owned() }));
    }
    cases
}

/// By file, whose name is given with `prefix`.
pub fn unread<'a>(cases: impl Iterator<Item = &'a Case>, prefix: &str, reason: &str) -> Vec<Unread> {
    let cases: Vec<_> = cases.collect();
    let unread = |own: &[&Case]| {
        Unread::parts(&format!("{prefix}{}", own[0].file), own.iter().map(|case| &*case.name), reason)
    };
    cases.chunk_by(|one, other| one.file == other.file).filter_map(unread).collect()
}

impl Case {
    /// Whether a result, from a report of any format, is this case's.
    pub fn is(&self, test: &Tested) -> bool {
        let is_own_file = !is_yaml(&test.file) || test.file == self.file;
        is_own_file
            && test
                .name
                .strip_suffix(&self.name)
                .is_some_and(|lead| lead.is_empty() || lead.ends_with([':', ' ']))
    }

    /// Whether a word of a command names it, its file, or a folder above.
    fn is_named_by(&self, word: &str) -> bool {
        let (path, name) = word.split_once("::").unwrap_or((word, &self.name));
        let rest = self.file.strip_prefix(path.trim_start_matches("./").trim_end_matches('/'));
        name == self.name && rest.is_some_and(|rest| rest.is_empty() || rest.starts_with('/'))
    }
}

/// What `script` printed as `rasa test e2e` does; nothing if it did not.
pub fn results(script: &str, printed: &str, cases: &[Case]) -> Vec<Tested> {
    // A narrow terminal wraps the marks at the end. Pytest's line goes on with the time.
    static COUNTS: LazyLock<Regex> =
        LazyLock::new(|| Regex::new(r"(?m)^=+ \d+ failed, (\d+) passed[ =\r]*$").expect("it is valid"));
    let printed = without_colours(printed);
    let counts = COUNTS.captures_iter(&printed).filter_map(|found| found[1].parse::<usize>().ok());
    let passed = counts.reduce(usize::saturating_add);
    let failed = printed.lines().filter_map(|line| line.trim().strip_prefix("FAILED ")?.split_once("::"));
    let mut tested: Vec<_> = (failed.filter(|(file, _)| is_yaml(file)))
        .map(|(file, name)| Tested {
            file: own_file(file, name, cases).to_owned(),
            name: name.to_owned(),
            failure: Some(failure(&printed, file, name)),
        })
        .collect();
    let Some(passed) = passed.filter(|count| *count > 0) else { return tested };

    let has_failed =
        |case: &&Case| tested.iter().any(|test| (&test.file, &test.name) == (&case.file, &case.name));
    let others: Vec<_> = cases.iter().filter(|case| !has_failed(case)).collect();
    // These words may also be the names of folders.
    let script = script.replace("test e2e", "");
    let words: Vec<_> = script.split(|c: char| c.is_whitespace() || "\"';&|()".contains(c)).collect();
    let named =
        others.iter().copied().filter(|case| words.iter().any(|word| case.is_named_by(word))).collect();
    let pass =
        |file: &str, name: &str| Tested { file: file.to_owned(), name: name.to_owned(), failure: None };
    match [others, named].into_iter().find(|own| own.len() == passed) {
        Some(own) => tested.extend(own.iter().map(|case| pass(&case.file, &case.name))),
        None => tested.push(pass("", UNNAMED)),
    }
    tested
}

/// As the bot's folder has it, though the command may have named it from another.
fn own_file<'a>(printed: &'a str, name: &str, cases: &'a [Case]) -> &'a str {
    let printed = printed.trim_start_matches("./");
    let is_it = |case: &&Case| {
        case.name == name
            && (Path::new(printed).ends_with(&case.file) || Path::new(&case.file).ends_with(printed))
    };
    cases.iter().filter(is_it).min_by_key(|case| case.file != printed).map_or(printed, |case| &case.file)
}

/// The assertion that failed, or else the place.
fn failure(printed: &str, file: &str, name: &str) -> String {
    let section = printed.split_once(&format!("'{name}' in {file}")).map_or("", |(_, rest)| rest);
    let lines =
        section.lines().skip(1).take_while(|line| !line.contains(" failed -") && !line.starts_with("=="));
    let said =
        lines.filter(|line| line.starts_with("Mismatch starting") || line.starts_with("Assertion type"));
    excerpt(said.last().unwrap_or("").trim_end_matches([':', ' ']))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn seen(script: &str, printed: &str) -> Vec<String> {
        let cases = [("e2e/a/x.yml", "one"), ("e2e/a/x.yml", "two"), ("e2e/ab/y.yml", "one")];
        let cases = cases.map(|(file, name)| Case { file: file.to_owned(), name: name.to_owned() });
        let show =
            |test: Tested| format!("{} {} {}", test.file, test.name, test.failure.unwrap_or("ok".into()));
        results(script, printed, &cases).into_iter().map(show).collect()
    }

    #[test]
    fn the_tests_that_passed_are_named_only_where_their_number_fits() {
        let failure = "\x1b[91m--- 'two' in ./e2e/a/x.yml:9 failed ---\n\nMismatch starting at e2e/a/x.yml:12: \n\
                       === short test summary info ===\n\x1b[91mFAILED ./e2e/a/x.yml::two\x1b[0m\n";
        let failed = "e2e/a/x.yml two Mismatch starting at e2e/a/x.yml:12";
        let with = |passed: usize| format!("{failure}=== 1 failed, {passed} passed \n===\n");
        assert_eq!(seen("make test", &with(2)), [failed, "e2e/a/x.yml one ok", "e2e/ab/y.yml one ok"]);
        assert_eq!(seen("rasa test e2e './e2e/a/'", &with(1)), [failed, "e2e/a/x.yml one ok"]);
        assert_eq!(seen("make test", &with(1)), [failed, " the e2e tests that passed ok"]);
        assert_eq!(seen("make test", &with(0)), [failed]);
        assert_eq!(
            seen("make test", &with(2).replace("./e2e", "/home/bot/e2e")),
            seen("make test", &with(2))
        );
    }

    #[test]
    fn pytest_is_not_taken_for_rasa() {
        assert!(seen("pytest", "FAILED test_a.py::b - no\n=== 1 failed, 2 passed in 0.1s ===\n").is_empty());
    }
}
