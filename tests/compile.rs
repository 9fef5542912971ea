//! `compile` and `explain`, as a user meets them.

pub mod common;

use common::{Run, Sandpit};
use serde_json::{Value, json};

const EXAMPLE: &str = "corpus/example";
const DOCORACLE: &str = env!("CARGO_BIN_EXE_docoracle");

fn record(run: &Run, member: &str, tag: &str) -> Value {
    let mut records = run.stdout.lines().map(|line| serde_json::from_str::<Value>(line).unwrap());
    records.find(|record| record["member"] == member && record["tag"] == tag).unwrap()
}

#[test]
fn a_record_has_the_documented_fields() {
    let run = Sandpit::of(EXAMPLE).docoracle(&["compile", "src/main/java", "--format", "jsonl"]).exits(0);
    let array = "java.lang.Object[]";
    let exception = "java.lang.IllegalArgumentException";
    let expected = json!({
        "schema": 1, "record": "statement", "class": "example.Merging", "member": "merge",
        "parameters": [{"name": "x", "type": array}, {"name": "y", "type": array}], "returns": array, "static": true,
        "file": "src/main/java/example/Merging.java", "line": 15,
        "tag": "throws", "subject": exception, "text": "if either array is null",
        "oracles": [{"kind": "throws", "guard": "x == null || y == null", "exception": exception}], "skipped": null,
    });
    assert_eq!(record(&run, "merge", "throws"), expected);
    assert!(
        run.stderr.contains("statements translated: 23 of 30") && run.stderr.contains("4 no-claim"),
        "{}",
        run.stderr
    );
}

#[test]
fn a_broken_file_costs_one_warning() {
    let sandpit = Sandpit::of(EXAMPLE);
    sandpit.write(
        "src/main/java/example/Broken.java",
        "package example;\n\npublic class Broken {\n  int int ( ;;\n",
    );
    let run = sandpit.docoracle(&["compile", "src/main/java"]).exits(0);
    let warnings: Vec<_> = run.stderr.lines().filter(|line| line.starts_with("warning")).collect();
    assert!(matches!(warnings[..], [only] if only.contains("example/Broken.java:")), "{}", run.stderr);
    assert!(run.stdout.contains("requires x != null"));
}

#[test]
fn what_stops_the_job_is_exit_2_with_the_cure() {
    let sandpit = Sandpit::of(EXAMPLE);
    sandpit.write("bare/A.java", "public class A { public void f() {} }");
    sandpit.write("unread/A.java", "public class A { /** It never blocks. */ public void f() {} }");
    assert!(sandpit.docoracle(&["compile", "unread", "--all"]).exits(0).stdout.contains("It never blocks."));
    sandpit.write("typo.toml", "visibilty = \"private\"");
    sandpit.write("later.toml", "version = 2");
    let failures = [
        (&["compile", "nowhere"][..], "nowhere"),
        (&["compile", "bare"], "nothing to analyse"),
        (&["spec", "unread"], "nothing to analyse"),
        (&["compile", "src", "--jdk", "bare"], "JDK"),
        (&["compile", "src", "--config", "typo.toml"], "unknown field `visibilty`"),
        (&["compile", "src", "--config", "later.toml"], "upgrade docoracle"),
        (&["explain", "src", "Account#missing"], "declares no `missing`"),
    ];
    for (arguments, message) in failures {
        let run = sandpit.docoracle(arguments).exits(2);
        assert!(run.stderr.contains(message) && run.stdout.is_empty(), "{arguments:?}: {}", run.stderr);
    }
}

#[test]
fn missing_models_are_a_notice_unless_they_are_demanded() {
    let sandpit = Sandpit::of(EXAMPLE);
    let compile = |mode| {
        Run::of(
            sandpit
                .command(DOCORACLE)
                .env("DOCORACLE_WORKER", "missing")
                .args(["compile", "src", "--models", mode]),
        )
    };
    assert!(compile("on").exits(2).stderr.contains("--models on needs the models"));
    let run = compile("auto").exits(0);
    assert!(
        run.stderr.starts_with("note: running without the models")
            && run.stdout.contains("requires amount > 0")
    );
}

#[test]
#[ignore = "needs the worker and its models; `make test` runs it"]
fn real_models_ground_a_wording_that_no_rule_knows() {
    let sandpit = Sandpit::of(EXAMPLE);
    let members = "public interface Door { boolean isClosed(); boolean isEmpty();
        /** @throws Error if the door has not been shut */ void denied();
        /** @throws Error if the door is painted */ void unrelated();
        /** @throws Error if the door is full */ void related(); }";
    sandpit.write("src/main/java/Door.java", members);
    let run =
        Run::of(sandpit.command(DOCORACLE).args(["compile", "src", "--models", "on", "--format", "jsonl"]))
            .exits(0);
    let oracles = |member| record(&run, member, "throws")["oracles"].take();
    assert_eq!(
        (&oracles("deposit")[0]["guard"], &oracles("deposit")[0]["model"]),
        (&json!("$this.isClosed()"), &json!(true))
    );
    assert_eq!(oracles("denied")[0]["guard"], "!$this.isClosed()");
    assert_eq!([oracles("unrelated"), oracles("related")], [json!([]), json!([])]);
}

#[test]
fn a_projects_own_wording_works_under_negation_and_quantifiers() {
    let sandpit = Sandpit::of(EXAMPLE);
    sandpit.write("docoracle.toml", "grammars = [\"ours.grammar\"]");
    sandpit.write("ours.grammar", "Adjective:\r\n    in arrears => `it < 0`\r\n        + in arrears\r\n");
    sandpit.write("own/A.java", "public interface A { /** @throws Error if any of the sums is not in arrears */ void f(long[] sums); }");
    let run = sandpit.docoracle(&["compile", "own"]).exits(0);
    assert!(run.stdout.contains("java.util.Arrays.stream(sums).anyMatch(e -> e >= 0)"), "{}", run.stdout);

    sandpit.write("ours.grammar", "Adjective:\n    in arrears => overdue\n");
    assert!(
        sandpit
            .docoracle(&["compile", "own"])
            .exits(2)
            .stderr
            .contains("ours.grammar:2: `overdue` means nothing")
    );
}

#[test]
fn one_statement_can_be_corrected_or_silenced() {
    let sandpit = Sandpit::of(EXAMPLE);
    let settings = r#"
        [[correction]]
        member = "example.Account#deposit"
        text = "if the account has been shut"
        read-as = "if `isClosed()`"

        [[correction]]
        member = "*#merge"
        text = "if either array is null"

        [[correction]]
        member = "*#page"
        text = "no longer there"
    "#;
    sandpit.write("docoracle.toml", settings);
    let run = sandpit.docoracle(&["compile", "src", "--format", "jsonl"]).exits(0);
    assert_eq!(record(&run, "deposit", "throws")["oracles"][0]["guard"], "$this.isClosed()");
    assert_eq!(record(&run, "merge", "throws")["skipped"], "silenced");
    assert!(run.stderr.contains("warning: the correction for *#page matches nothing"), "{}", run.stderr);
}

#[test]
fn explain_takes_a_simple_a_qualified_or_a_nested_name() {
    let sandpit = Sandpit::of(EXAMPLE);
    for package in ["a", "b.a"] {
        let inner = "public interface In { /** @param in not null */ void f(In in); }";
        sandpit.write(
            &format!("own/{package}/Out.java"),
            &format!("package {package}; public class Out {{ {inner} }}"),
        );
    }
    sandpit.write("own/Bare.java", "public interface Bare { /** @param n positive */ void f(int n); }");
    for (name, count) in
        [("In#f", 2), ("Out.In#f", 2), ("a.Out.In#f", 1), ("b.a.Out$In#f(Out$In)", 1), ("Bare#f", 1)]
    {
        let run = sandpit.docoracle(&["explain", "own", name]).exits(0);
        assert_eq!(run.stdout.matches("      requires ").count(), count, "{name}: {}", run.stdout);
    }
    assert!(
        sandpit
            .docoracle(&["explain", "own", "ut.In#f"])
            .exits(2)
            .stderr
            .contains("cannot find the class ut.In")
    );
}

#[test]
fn an_unread_sentence_counts_in_coverage_and_changes_no_oracle_or_search() {
    let sandpit = Sandpit::of(EXAMPLE);
    let class = |first: &str, second: &str| {
        let members = format!(
            "/** Squares. {first} \n@return never negative */ public static double half(double x) {{ return x * x; }}
            /** Deals. {second} */ public static int deal(String deck) {{ return deck.length(); }}"
        );
        sandpit.write("own/A.java", &format!("public class A {{ {members} }}"));
    };
    class("", "");
    sandpit.docoracle(&["spec", "own", "--out", "spec.txt"]).exits(0);
    class("A NaN is never made up.", "No card is dealt twice.");
    sandpit.docoracle(&["spec", "own", "--out", "spec.txt", "--check"]).exits(0);

    for flag in ["--all", "--untranslated"] {
        let run = sandpit.docoracle(&["compile", "own", flag]).exits(0);
        assert!(
            run.stdout.contains("A NaN is never made up") && run.stdout.contains("No card is dealt twice")
        );
        assert!(!run.stdout.contains("Deals") && run.stderr.contains("translated: 1 of 3"), "{}", run.stderr);
    }
    assert!(!sandpit.docoracle(&["compile", "own"]).exits(0).stdout.contains("deal"));
    // A search of `deal` would note its exception for null.
    let run = sandpit.docoracle(&["check", "own", "--format", "jsonl", "--min-coverage", "50"]).exits(1);
    let summary: Value = serde_json::from_str(run.stdout.lines().last().unwrap()).unwrap();
    assert_eq!(summary["sentences"]["untranslated"], 2, "{summary}");
    assert!(!run.stdout.contains(r#""record":"finding""#), "{}", run.stdout);
}

#[test]
fn explain_shows_the_parses_and_the_reason_for_silence() {
    let run = Sandpit::of(EXAMPLE).docoracle(&["explain", "src", "Account#deposit(int)"]).exits(0);
    assert!(
        run.stdout.contains("skipped: ungrounded") && run.stdout.contains("* unread  4"),
        "{}",
        run.stdout
    );
    assert!(run.stdout.contains("the(\"account\")"), "{}", run.stdout);
}

#[test]
fn the_commonest_untranslated_wordings_can_be_listed() {
    let run = Sandpit::of(EXAMPLE).docoracle(&["compile", "src", "--untranslated"]).exits(0);
    assert!(
        run.stdout.contains("     1  ungrounded  @throws if the account has been shut\n"),
        "{}",
        run.stdout
    );
}
