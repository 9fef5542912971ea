//! A project's own grammar, and the rule that the translator's English is in the grammar.

pub mod common;

use std::fs;

use common::Sandpit;
use regex::Regex;

const FIXTURE: &str = "tests/fixtures/grammar";

/// `version-1.txt` was printed by a program that knew only that version.
#[test]
fn a_file_of_version_1_gives_the_oracles_that_it_gave() {
    let sandpit = Sandpit::of(FIXTURE);
    assert_eq!(sandpit.docoracle(&["compile", ".", "--all"]).exits(0).stdout, sandpit.read("version-1.txt"));
}

#[test]
fn an_example_may_name_the_projects_classes_and_a_mismatch_stops_the_run() {
    let sandpit = Sandpit::of(FIXTURE);
    sandpit.write("bank/Loan.java", "package bank; public interface Loan { int getOwed(); }");
    sandpit.write("docoracle.toml", "grammars = [\"ours.grammar\"]");
    sandpit.write(
        "ours.grammar",
        "Adjective:
            repaid => for(`bank.Loan`, `it.getOwed() == 0`, unknown)
                + /** @throws Error if the loan is repaid */ void extend(bank.Loan loan)
                    = throws java.lang.Error if loan != null && loan.getOwed() == 0
                - /** @throws Error if the name is repaid */ void rename(String name)",
    );
    let run = sandpit.docoracle(&["compile", ".", "--all"]).exits(0);
    assert!(run.stdout.contains("Ledger#") && !run.stdout.contains("extend"), "{}", run.stdout);

    sandpit.replace("ours.grammar", "`it.getOwed() == 0`", "`it.getOwed() <= 0`");
    let run = sandpit.docoracle(&["compile", "."]).exits(2);
    let message = "ours.grammar:3: the example does not give what it states
  stated: throws Error if loan != null && loan.getOwed() == 0
  gives:  throws Error if loan != null && loan.getOwed() <= 0\n";
    assert!(run.stderr.ends_with(message), "{}", run.stderr);
}

/// The usual ways to test a token or a text for a word. Java's own names are not English.
#[test]
fn the_translator_tests_for_no_english_word() {
    let test = Regex::new(r#"(?:\.is\(|\.has\(|contains\(|_with\(|_prefix\(|[=!]= )"([a-z]+) ?""#).unwrap();
    assert_eq!(&test.captures(r#"token.is("unless")"#).unwrap()[1], "unless");
    let java = ["equals", "length", "return"];
    let files = ignore::Walk::new("src/javadoc/translate").flatten().filter(|entry| entry.path().is_file());
    let files: Vec<_> = files.collect();
    assert!(files.len() > 30, "only {} files were found", files.len());
    for file in files {
        for found in test.captures_iter(&fs::read_to_string(file.path()).unwrap()) {
            let (word, path) = (&found[1], file.path().display());
            assert!(
                java.contains(&word),
                "{path} tests for \"{word}\"; put it in grammars/grounding.grammar"
            );
        }
    }
}
