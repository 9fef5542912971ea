//! What makes the tests of `docoracle junit` worth committing: they are few, they stay, and they harm nothing.

pub mod common;

use std::collections::BTreeMap;

use common::{Run, Sandpit};

const FIXTURE: &str = "tests/fixtures/suite";
const OUT: &str = "src/test/java";
const PRICE: &str = "src/main/java/till/Price.java";
const BASKET: &str = "src/main/java/till/Basket.java";
const PRICE_TESTS: &str = "src/test/java/till/PriceDocTest.java";
const BASKET_TESTS: &str = "src/test/java/till/BasketDocTest.java";

fn junit(project: &Sandpit, classes: &str, more: &[&str]) -> Run {
    project.docoracle(&[&["junit", "src/main/java", "--class", classes, "--out", OUT], more].concat())
}

/// Each with its comments, by its name.
fn tests(text: &str) -> BTreeMap<String, String> {
    let test = |block: &str| {
        let name = block.split_once("void ")?.1.split_once('(')?.0;
        Some((name.into(), block.split("\n}").next()?.into()))
    };
    text.split("\n\n").filter(|block| block.contains("@Test")).filter_map(test).collect()
}

/// The names of the tests that were changed or removed, and of those that were added.
fn difference(before: &str, after: &str) -> (Vec<String>, Vec<String>) {
    let (before, after) = (tests(before), tests(after));
    let only_in = |one: &BTreeMap<String, String>, other: &BTreeMap<String, String>| {
        one.iter().filter(|(name, text)| other.get(*name) != Some(text)).map(|own| own.0.clone()).collect()
    };
    (only_in(&before, &after), only_in(&after, &before))
}

#[test]
fn each_test_earns_its_place_and_is_named_for_what_it_shows() {
    let project = Sandpit::of(FIXTURE);
    junit(&project, "till.*", &[]).exits(0);
    let price = tests(&project.read(PRICE_TESTS));
    let expected = [
        ("fee_returnsFeeNeverNegative", "Price.fee(1)"),
        ("fee_returnsFeeNeverNegative_whenCountIs77", "Price.fee(77)"),
        ("isBulk_returnsFalseOtherwise", "assertFalse(Price.isBulk(1))"),
        ("isBulk_returnsFalseOtherwise_whenCountIsAtBoundary", "assertFalse(Price.isBulk(40))"),
        ("isBulk_returnsTrueIfCountIsGreaterThan40", "assertTrue(Price.isBulk(41))"),
        ("of_String_throwsIfTextIsNullOrEmpty_whenTextIsEmpty", "Price.of(\"\")"),
        ("of_String_throwsIfTextIsNullOrEmpty_whenTextIsNull", "Price.of(null)"),
        ("of_long_throwsIfCentsIsNegative", "Price.of(-1L)"),
        ("resultsAreNotNull", "// label: @param name the name, may be null"),
    ];
    assert_eq!(Vec::from_iter(price.keys()), expected.map(|own| own.0));
    expected.iter().for_each(|(name, call)| assert!(price[*name].contains(call), "{}", price[*name]));

    // No null check is lost, and each way out of a method has one.
    let gathered = &price["resultsAreNotNull"];
    for call in ["Price.of(0L))", "Price.of(\"abc\"))", ".plus(0))", ".plus(1))", ".halved())", ", null))"] {
        assert!(gathered.contains(call), "no `{call}` in\n{gathered}");
    }
    assert!(
        gathered.lines().all(|line| !line.ends_with(';') || line.contains("assertNotNull(")),
        "{gathered}"
    );

    // That `add` gives this basket says that it gives no null. A law's basket is not trimmed while it is empty.
    let basket = project.read(BASKET_TESTS);
    assert!(basket.contains("assertSame(basket, result);") && !basket.contains("assertNotNull"), "{basket}");
    assert!(!basket.contains("new Basket();\n        basket.trim("), "{basket}");
}

#[test]
fn a_test_stays_as_it_is_while_it_is_valid() {
    let project = Sandpit::of(FIXTURE);
    let both = || project.read(PRICE_TESTS) + &project.read(BASKET_TESTS);
    junit(&project, "till.*", &[]).exits(0);
    let first = both();

    // Another seed draws other inputs for every test, the failing one and the laws' too.
    project.replace(
        PRICE,
        "    private Price(",
        "    public Price twice() {\n        return plus(7);\n    }\n\n    private Price(",
    );
    project.write(PRICE_TESTS, &format!("\u{feff}{}", project.read(PRICE_TESTS).replace('\n', "\r\n")));
    junit(&project, "till.*", &["--seed", "5", "--check"]).exits(0);

    // Nor does another version of JUnit lose one.
    junit(&project, "till.*", &["--seed", "5", "--junit", "4", "--disable-findings"]).exits(0);
    assert!(both().contains("@Ignore(\"missing-exception"), "{}", both());
    junit(&project, "till.*", &["--seed", "6"]).exits(0);
    assert_eq!(both(), first);
}

#[test]
fn only_the_tests_of_what_has_changed_are_touched() {
    let project = Sandpit::of(FIXTURE);
    junit(&project, "till.*", &[]).exits(0);
    let (price, basket) = (project.read(PRICE_TESTS), project.read(BASKET_TESTS));

    project.replace(PRICE, "if cents is negative", "if cents is less than zero");
    project.replace(PRICE, "return 0;", "return -1;");
    let member = "    /** @return the price, never null */\n    public static Price free() {\n        return of(0);\n    }\n";
    project.replace(PRICE, "    private Price(", &format!("{member}\n    private Price("));
    project.replace(
        BASKET,
        "        while (",
        "        if (limit < 0) throw new IllegalArgumentException();\n        while (",
    );
    junit(&project, "till.*", &["--check"]).exits(1);
    let run = junit(&project, "till.*", &[]).exits(0);

    let (gone, added) = difference(&price, &project.read(PRICE_TESTS));
    assert_eq!(gone, ["fee_returnsFeeNeverNegative_whenCountIs77", "of_long_throwsIfCentsIsNegative"]);
    let failing = "fee_returnsFeeNeverNegative_brokenPostcondition";
    assert_eq!(added, [failing, "free_returnsNonNull", "of_long_throwsIfCentsIsLessThanZero"]);
    let warning = "fee_returnsFeeNeverNegative_whenCountIs77, a test of till.Price that passed, now fails";
    assert!(run.stderr.contains(warning), "{}", run.stderr);

    // The test of the mended fault only loses the line that says that it fails.
    let name = "trim_throwsIfLimitIsNegative";
    let mended = project.read(BASKET_TESTS);
    assert_eq!(difference(&basket, &mended), (vec![name.into()], vec![name.into()]));
    let before: Vec<_> =
        tests(&basket)[name].lines().filter(|line| !line.contains("Fails")).map(String::from).collect();
    assert_eq!(tests(&mended)[name], before.join("\n"));
    junit(&project, "till.*", &["--check"]).exits(0);
}

#[test]
fn a_test_that_was_edited_or_that_a_new_precondition_forbids_is_not_kept() {
    let project = Sandpit::of(FIXTURE);
    junit(&project, "till.Price", &[]).exits(0);
    let written = project.read(PRICE_TESTS);
    // It passes, and asserts what only the code says.
    project.replace(PRICE_TESTS, "assertTrue(Price.fee(77) >= 0);", "assertTrue(Price.fee(77) == 0);");
    junit(&project, "till.Price", &[]).exits(0);
    assert_eq!(project.read(PRICE_TESTS), written);

    project.replace(
        PRICE,
        "@param more the amount to add",
        "@param more the amount to add, must be positive",
    );
    junit(&project, "till.Price", &[]).exits(0);
    let suite = project.read(PRICE_TESTS);
    assert!(suite.contains(".plus(1)") && !suite.contains(".plus(0)"), "{suite}");
}

#[test]
fn a_failing_test_stays_when_the_search_misses_its_fault_and_goes_with_its_level() {
    let project = Sandpit::of(FIXTURE);
    project.replace(PRICE, "return 0;", "return -1;");
    junit(&project, "till.Price", &[]).exits(0);
    let written = project.read(PRICE_TESTS);
    assert!(written.contains("// Fails with broken-postcondition"), "{written}");

    // The fault is still at 77, and nothing in the code leads there now.
    project.replace(PRICE, "count == 77", "Integer.toString(count * 31).hashCode() == 1540352");
    project.docoracle(&["check", "src/main/java", "--class", "till.Price"]).exits(0);
    junit(&project, "till.Price", &["--check"]).exits(0);

    project.write("docoracle.toml", "[rules]\nbroken-postcondition = \"note\"\n");
    junit(&project, "till.Price", &[]).exits(0);
    assert!(!project.read(PRICE_TESTS).contains("Price.fee(77)"));
}

#[test]
fn a_file_in_format_1_keeps_each_test_that_is_valid() {
    let project = Sandpit::of(FIXTURE);
    let files = ["till/PriceDocTest.java", "till/BasketDocTest.java", "state/UnitDocTest.java"];
    let old = files.map(|file| project.read(&format!("format-1/{file}")));
    files.iter().zip(&old).for_each(|(file, text)| project.write(&format!("{OUT}/{file}"), text));
    project.replace(PRICE, "the half, never null", "half of it, never null");
    let classes = "{till.*,state.Unit}";
    junit(&project, classes, &[]).exits(0);

    let [price, basket, unit] = files.map(|file| project.read(&format!("{OUT}/{file}")));
    assert!(price.starts_with("// Generated by docoracle (format 2)"), "{price}");
    let changed = (vec!["halved_returnsHalfNeverNull".into()], vec!["halved_returnsNonNull".into()]);
    assert_eq!(difference(&old[0], &price), changed);
    assert_eq!(difference(&old[1], &basket), (vec![], vec![]));
    assert!(old[2].contains("Unit.define(") && !unit.contains("Unit.define("), "{unit}");
    junit(&project, classes, &["--check"]).exits(0);

    project.replace(PRICE_TESTS, "(format 2)", "(format 3)");
    assert!(junit(&project, "till.Price", &[]).exits(2).stderr.contains("upgrade docoracle"));
}

#[test]
fn the_projects_own_test_passes_after_the_generated_ones() {
    let project = Sandpit::of(FIXTURE);
    junit(&project, "state.*", &[]).exits(0);
    let generated = project.files(OUT).into_iter().filter(|path| path.ends_with("DocTest.java"));
    let suite: String = generated.map(|path| project.read(&path)).collect();
    for harmful in ["Unit.define(", ".publish(", "Settings.darken("] {
        assert!(!suite.contains(harmful), "`{harmful}` in\n{suite}");
    }
    for harmless in [".name()", "Settings.theme()", ".title(", ".width()"] {
        assert!(suite.contains(harmless), "no `{harmless}` in\n{suite}");
    }
    let run = project.maven(&["-Dsurefire.runOrder=reversealphabetical"]).exits(0).stdout;
    assert!(run.find("Running state.SettingsDocTest").unwrap() < run.find("Running state.OwnTest").unwrap());
}
