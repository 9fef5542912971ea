//! What the manual and the example project show is what the program does.

pub mod common;

use std::collections::BTreeSet;

use common::Sandpit;

const GUIDE: &str = include_str!("../docs/javadoc/guide.md");
const WRITING: &str = include_str!("../docs/javadoc/writing.md");

fn blocks<'a>(page: &'a str, language: &str) -> Vec<&'a str> {
    let fence = format!("```{language}\n");
    page.split(&fence).skip(1).map(|rest| rest.split_once("```").unwrap().0).collect()
}

/// What `compile --all` prints for an interface with these members.
fn compile(project: &Sandpit, members: &str) -> String {
    project.write("own/Order.java", &format!("import java.util.*; public interface Order {{\n{members}}}"));
    project.docoracle(&["compile", "own", "--all"]).exits(0).stdout
}

#[track_caller]
fn assert_shows(output: &str, block: &str) {
    for line in block.lines().map(str::trim).filter(|line| *line != "...") {
        assert!(output.lines().any(|own| own.trim() == line), "no line `{line}` in:\n{output}");
    }
}

#[test]
fn each_comment_on_the_page_about_writing_is_read_as_shown() {
    let project = Sandpit::of("corpus/example");
    let examples = blocks(WRITING, "java");
    let listing = compile(&project, &format!("{} boolean isClosed();", examples.concat()));
    assert!(!examples.is_empty());
    for example in examples {
        let shown: Vec<_> = example.lines().filter_map(|line| line.strip_prefix("// ")).collect();
        assert!(!shown.is_empty(), "{example}");
        assert_shows(&listing, &shown.join("\n"));
    }
}

#[test]
fn each_habit_turns_an_unread_sentence_into_an_oracle() {
    let project = Sandpit::of("corpus/example");
    let rows = WRITING.lines().filter_map(|row| row.strip_suffix("` |")?.split_once(" | `"));
    let habits: Vec<_> = rows.filter_map(|(_, cells)| cells.split_once("` | `")).collect();
    assert_eq!(habits.len(), 5);
    let is_read = |text: &str| {
        let member = format!("/** {text} */ boolean book(int seats, int from, int to);");
        // A comment with no claim at all would leave nothing to compile.
        let others = "boolean isClosed(); /** @param n positive */ void other(int n);";
        let listing = compile(&project, &(member + others));
        listing.lines().any(|line| line.starts_with("      throws ") || line.starts_with("      ensures "))
    };
    for (before, after) in habits {
        assert_eq!((is_read(before), is_read(after)), (false, true), "{before}");
    }
}

#[test]
fn the_guide_leads_through_the_faults_of_the_example() {
    let project = Sandpit::of("corpus/example");
    let [finding, unread, corrected] = blocks(GUIDE, "text")[..] else {
        panic!("the guide has other output")
    };
    assert_shows(&project.docoracle(&["check"]).exits(1).stdout, finding);
    assert_shows(&project.docoracle(&["compile", "--untranslated"]).exits(0).stdout, unread);

    project.replace("src/main/java/example/Merging.java", "(x == null)", "(x == null || y == null)");
    project.write("docoracle.toml", &blocks(GUIDE, "toml").concat());
    let report = project.docoracle(&["check"]).exits(1).stdout;
    assert_shows(&report, corrected.split_once("...").unwrap().0);
    let errors = report.lines().filter_map(|line| line.strip_prefix("error[")?.split('(').next());
    let expected = [
        "broken-law]: Price.hashCode",
        "broken-postcondition]: Readings.warmest",
        "missing-exception]: Account.deposit",
        "missing-exception]: Merging.page",
        "rejected-input]: Names.initials",
    ];
    assert_eq!(BTreeSet::from_iter(errors), BTreeSet::from(expected));
}
