//! What sentences translate to: the cases in `corpus/sentences`, and properties of rewording.

pub mod common;

use std::collections::BTreeMap;
use std::fs;
use std::path::Path;

use common::{Run, Sandpit};
use proptest::prelude::*;
use proptest::sample::select;
use proptest::strategy::ValueTree;
use proptest::test_runner::TestRunner;
use serde_json::Value;

const CASES: &str = "corpus/sentences";
const MARK: &str = "//= ";

/// By file and line of the member, the lines that `compile --all` prints under its statements.
fn outcomes(text: &str) -> BTreeMap<(String, usize), Vec<String>> {
    let mut found = BTreeMap::new();
    for block in text.split_terminator("\n\n") {
        let place = block.lines().next().and_then(|heading| heading.rsplit_once("  ")).unwrap().1;
        let (file, line) = place.trim_start_matches("./").rsplit_once(':').unwrap();
        let lines = block.lines().filter_map(|line| line.strip_prefix("      "));
        // Advice changes with every rule that gets further into a sentence, and has tests of its own.
        let lines =
            lines.filter(|line| !line.starts_with("why: ") && !line.starts_with("this would be read: "));
        let lines = lines.map(|line| line.replace("java.lang.", "").replace("java.util.", ""));
        found.insert((file.to_string(), line.parse().unwrap()), lines.collect());
    }
    found
}

#[test]
fn every_case_gives_what_is_written_under_it() {
    let sandpit = Sandpit::of(CASES);
    let outcomes = outcomes(&sandpit.docoracle(&["compile", ".", "--all"]).exits(0).stdout);
    assert!(outcomes.len() > 100, "only {} members were read", outcomes.len());
    for file in sandpit.files(".").into_iter().filter(|file| file.ends_with(".java")) {
        let written = sandpit.read(&file);
        let mut actual = String::new();
        for (index, line) in written.lines().enumerate().filter(|(_, line)| !line.trim().starts_with(MARK)) {
            let indent = &line[..line.len() - line.trim_start().len()];
            let below = outcomes.get(&(file.clone(), index + 1)).into_iter().flatten();
            actual.extend([line, "\n"]);
            below.for_each(|outcome| actual.extend([indent, MARK, outcome, "\n"]));
        }
        if std::env::var_os("UPDATE_CASES").is_some() {
            fs::write(Path::new(CASES).join(&file), actual).unwrap();
        } else if let Some((number, (old, new))) =
            (1..).zip(written.lines().zip(actual.lines())).find(|(_, (a, b))| a != b)
        {
            panic!(
                "{CASES}/{file}:{number}\n  written: {old}\n  actual:  {new}\nUPDATE_CASES=1 rewrites the cases"
            );
        }
    }
}

#[test]
fn every_oracle_of_the_cases_compiles() {
    let sandpit = Sandpit::of(CASES);
    sandpit
        .write("records.jsonl", &sandpit.docoracle(&["compile", ".", "--format", "jsonl"]).exits(0).stdout);
    let script = concat!(env!("CARGO_MANIFEST_DIR"), "/scripts/javac_oracles.py");
    let records = fs::File::open(sandpit.path("records.jsonl")).unwrap();
    let run = Run::of(sandpit.command("python3").arg(script).stdin(records)).exits(0);
    assert!(
        run.stdout.ends_with(" 0 that do not compile\n") && !run.stdout.starts_with("0 "),
        "{}",
        run.stdout
    );
}

/// Wordings of one clause, and of its negation.
#[derive(Clone, Debug)]
struct Clause {
    subjects: &'static [&'static str],
    same: &'static [&'static str],
    opposite: &'static [&'static str],
}

const COUNT: &[&str] = &[
    "maxCount",
    "{@code maxCount}",
    "the max count",
    "the given maximum count",
    "the <code>maxCount</code> argument",
];
const NAMES: &[&str] = &["names", "{@code names}", "the list", "the specified list", "the names list"];

const CLAUSES: &[Clause] = &[
    Clause {
        subjects: COUNT,
        same: &["is negative", "is less than zero", "&lt; 0", "is below 0", "is a negative number"],
        opposite: &[
            "is not negative",
            "is non-negative",
            "is at least 0",
            "is zero or greater",
            "isn't less than 0",
        ],
    },
    Clause {
        subjects: COUNT,
        same: &["exceeds 9", "is greater than nine", "is larger than 9", "is above 9"],
        opposite: &["does not exceed 9", "is at most 9", "is less than or equal to 9", "is no more than 9"],
    },
    Clause {
        subjects: COUNT,
        same: &["is between 1 and 5", "is in the range [1, 5]", "lies between 1 and 5, inclusive"],
        opposite: &[
            "is not between 1 and 5",
            "is outside the range 1 to 5",
            "is less than 1 or greater than 5",
        ],
    },
    Clause {
        subjects: COUNT,
        same: &[
            "is in the range {@code 1 <= maxCount <= 5}",
            "lies within {@code 1 <= maxCount && maxCount <= 5}",
            "satisfies {@code 1 <= maxCount <= 5}",
        ],
        opposite: &[
            "is not in the range {@code 1 <= maxCount <= 5}",
            "is outside the interval <code>1 &lt;= maxCount &lt;= 5</code>",
            "does not satisfy {@code 1 <= maxCount <= 5}",
        ],
    },
    Clause {
        subjects: NAMES,
        same: &["is null", "is {@code null}", "== null", "is a null reference"],
        opposite: &["is not null", "is non-null", "!= null"],
    },
    Clause {
        subjects: NAMES,
        same: &["is empty", "has no elements", "contains no items", "is an empty list"],
        opposite: &["is not empty", "is non-empty", "contains any elements"],
    },
    Clause {
        subjects: NAMES,
        same: &["contains null", "has a null element", "contains any null values"],
        opposite: &["does not contain null", "has no null elements"],
    },
];

/// Two wordings of one condition, and one of its negation.
fn condition() -> impl Strategy<Value = [String; 3]> {
    select(CLAUSES).prop_flat_map(|clause| {
        let wording =
            |predicates| (select(clause.subjects), select(predicates)).prop_map(|(a, b)| format!("{a} {b}"));
        [wording(clause.same), wording(clause.same), wording(clause.opposite)]
    })
}

/// The same for a whole tag, which may join a second condition to the first.
fn tag() -> impl Strategy<Value = [String; 3]> {
    let lead = || select(&["if", "If", "when", "thrown if", "in case"][..]);
    let joiners = select(&[[" or", ", or if", ", or"], [" and", ", and", " and if"]][..]);
    (condition(), [lead(), lead(), lead()], proptest::option::of(joiners)).prop_map(
        |(first, leads, joiners)| {
            [0, 1, 2].map(|i| match joiners {
                Some(joiners) => format!("{} {}{} the flag is true.", leads[i], first[i], joiners[i]),
                None => format!("{} {}", leads[i], first[i]),
            })
        },
    )
}

#[test]
fn rewording_keeps_an_oracle_and_negating_changes_it() {
    let mut runner = TestRunner::deterministic();
    let tags: Vec<_> = (0..300).map(|_| tag().new_tree(&mut runner).unwrap().current()).collect();
    let members = tags.iter().flatten().enumerate().map(|(number, text)| {
        format!("/** @throws Error {text} */ void m{number}(int maxCount, java.util.List<String> names, boolean flag);\n")
    });
    let sandpit = Sandpit::of(CASES);
    sandpit.write("reworded/R.java", &format!("public interface R {{\n{}}}", members.collect::<String>()));
    let run = sandpit.docoracle(&["compile", "reworded", "--format", "jsonl"]).exits(0);
    let oracles: Vec<Value> = run
        .stdout
        .lines()
        .map(|line| serde_json::from_str::<Value>(line).unwrap()["oracles"].take())
        .collect();
    assert_eq!(oracles.len(), 3 * tags.len());
    for (texts, oracles) in tags.iter().zip(oracles.chunks(3)) {
        assert!(oracles.iter().all(|oracles| oracles[0]["kind"] == "throws"), "{texts:?} gave {oracles:?}");
        assert_eq!(oracles[0], oracles[1], "{texts:?}");
        assert_ne!(oracles[0], oracles[2], "{texts:?}");
    }
}

/// Whether or not the words before a formula are understood, a denial in them turns the oracle round or ends it.
#[test]
fn a_denial_before_a_formula_is_never_dropped() {
    let formulas = [
        ("0 <= i < n", "0 <= i && i < n", "0 > i || i >= n"),
        ("i >= 1 && i <= 9", "i >= 1 && i <= 9", "i < 1 || i > 9"),
        ("i < n", "i < n", "i >= n"),
        ("i > 0", "i > 0", "i <= 0"),
        ("i % 2 == 0", "i % 2 == 0", "i % 2 != 0"),
    ];
    let denials = [
        "i is not in the range",
        "i isn't within the bounds",
        "the cursor is not in the interval",
        "i is outside the range",
        "i falls outside the permitted range",
        "i does not satisfy",
        "i does not meet the requirement",
        "i violates the constraint",
        "i fails the test",
        "i is not a good slot",
        "the cursor is not valid",
        "i is out of the range",
        "i is never such that",
        "it is not the case that",
        "no slot has the property",
    ];
    let markups = ["{@code #}", "({@code #})", ": {@code #}", "<code>#</code>", "#", "(#)"];
    let frames = ["@throws Error if #", "@return -1 if #", "If #, -1 is returned."];
    let mut cases = Vec::new();
    for (denial, (formula, kept, denied)) in
        denials.iter().flat_map(|denial| formulas.map(|own| (denial, own)))
    {
        for (markup, frame) in markups.iter().flat_map(|markup| frames.map(|frame| (markup, frame))) {
            let formula = if markup.contains('@') { formula.into() } else { formula.replace('<', "&lt;") };
            cases.push((
                frame.replace('#', &format!("{denial} {}", markup.replace('#', &formula))),
                kept,
                denied,
            ));
        }
    }
    let members = cases
        .iter()
        .enumerate()
        .map(|(number, (text, ..))| format!("/** {text} */ int m{number}(int i, int n);\n"));
    let sandpit = Sandpit::of(CASES);
    sandpit.write("denied/D.java", &format!("public interface D {{\n{}}}", members.collect::<String>()));
    let run = sandpit.docoracle(&["compile", "denied", "--format", "jsonl"]).exits(0);
    let mut turned = 0;
    for record in run.stdout.lines().map(|line| serde_json::from_str::<Value>(line).unwrap()) {
        let (text, kept, denied) = &cases[record["member"].as_str().unwrap()[1..].parse::<usize>().unwrap()];
        for oracle in record["oracles"].as_array().unwrap() {
            assert_eq!(oracle["guard"], *denied, "{text} must not give {kept}, or a part of it");
            turned += 1;
        }
    }
    assert!(turned > 150, "only {turned} of {} were read", cases.len());
}

#[test]
fn a_statement_is_partial_if_and_only_if_a_claim_in_it_was_dropped() {
    let cases = [
        ("@return the names, never null", false),
        ("@return the names, shuffled, never null", true),
        ("@return an unmodifiable view, not null", true),
        ("@return the names, never null. They are distinct.", true),
        ("@return the names (in ascending order), never null", true),
        ("@return the names, or null if n is negative", false),
        ("@return the first n names, or null if n is negative", true),
        ("@return null if n is negative, otherwise a copy", true),
        ("@return an empty list if n is zero", false),
        ("@return an immutable empty list if n is zero", true),
        ("@param key the key, not null", false),
        ("@param key the key in lower case, not null", true),
        ("@param key the non-null sorted key", true),
        ("@param key not null <ul><li>never blank</ul>", true),
        ("@param key the key, null is allowed", false),
        ("@param key the key, null is treated as empty", true),
        ("@param key the key; if null, one is made up", true),
        ("Returns null if n is negative.", false),
        ("Returns the names, or null if n is negative. @return the names", false),
        ("Returns the shuffled names, or null if n is negative.", true),
        ("Returns null if n is negative (it never throws).", true),
        ("If n is negative, null is returned (nothing is logged).", true),
    ];
    let members = cases.iter().enumerate().map(|(number, (text, _))| {
        format!("/** {} */ java.util.List<String> m{number}(String key, int n);\n", text.replace(" @", "\n@"))
    });
    let sandpit = Sandpit::of(CASES);
    sandpit.write("partial/P.java", &format!("public interface P {{\n{}}}", members.collect::<String>()));
    let run = sandpit.docoracle(&["compile", "partial", "--format", "jsonl"]).exits(0);
    let records: Vec<Value> = run.stdout.lines().map(|line| serde_json::from_str(line).unwrap()).collect();
    let is_wrong = |(number, (_, is_partial)): &(usize, &(&str, bool))| {
        let read =
            records.iter().find(|own| own["member"] == format!("m{number}") && own["skipped"].is_null());
        read.map(|record| record["partial"] == true) != Some(*is_partial)
    };
    assert_eq!(cases.iter().enumerate().filter(is_wrong).collect::<Vec<_>>(), []);
}

#[test]
fn no_jumble_of_words_stops_a_run() {
    let words = "if the any of x y names is not null or and than less , ; ( ) [ ] . - 0 -1 'a' \" < == unless true false \
        otherwise empty between returns must be this its 's {@code {@link #m0} } x.length size() + non- <pre> </pre> <li> = *";
    let sentence = proptest::collection::vec(select(words.split(' ').collect::<Vec<_>>()), 1..25)
        .prop_map(|words| words.join(" "));
    let mut runner = TestRunner::deterministic();
    let members = (0..600).map(|number| {
        let text = sentence.new_tree(&mut runner).unwrap().current();
        let tag = ["", "@param x", "@return", "@throws Error"][number % 4];
        format!("/** {tag} {text} \n@param y why */ Object m{number}(int[] x, double y, java.util.List<String> names);\n")
    });
    let sandpit = Sandpit::of(CASES);
    sandpit.write("jumbled/J.java", &format!("public interface J {{\n{}}}", members.collect::<String>()));
    let run = sandpit.docoracle(&["compile", "jumbled", "--format", "jsonl"]).exits(0);
    assert!(run.stdout.lines().count() >= 450, "{}", run.stderr);
}
