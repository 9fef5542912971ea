//! The search, the aspects and the Randoop conditions give one verdict on one call.

pub mod common;
#[path = "common/specifications.rs"]
pub mod specifications;

use common::{Run, Sandpit};
use serde_json::Value;

#[derive(Clone, Copy)]
enum Verdict {
    Held,
    Broken(&'static str),
    Excused(&'static str),
    /// The call breaks a precondition, and would break another oracle if it counted.
    Invalid,
}
use Verdict::{Broken, Excused, Held, Invalid};

/// The tools that cannot see what the verdict depends on, and so must let the call pass.
#[derive(Clone, Copy, PartialEq)]
enum Blind {
    Neither,
    Randoop,
    Both,
}
use Blind::{Both, Neither, Randoop};

/// Each call is spelled as the search spells it.
const ROWS: &[(&str, Verdict, Blind)] = &[
    // A demanded exception.
    ("Claims.throwsAsDemanded(-1)", Held, Neither),
    ("Claims.throwsASubclass(-1)", Held, Neither),
    ("Claims.throwsNothing(-1)", Broken("missing-exception"), Neither),
    ("Claims.throwsAnother(-1)", Broken("wrong-exception"), Neither),
    ("claims.throwsAnotherOnAnObject(-1)", Broken("wrong-exception"), Neither),
    ("Claims.tripsOverNull(null)", Broken("wrong-exception"), Neither),
    // Preconditions, and what waives them.
    ("Claims.requires(1)", Held, Neither),
    ("Claims.requires(-1)", Invalid, Neither),
    ("Claims.waives(-1)", Broken("missing-exception"), Neither),
    ("Claims.waivesNoOther(\"abc\", -1)", Held, Neither),
    ("Claims.waivesNoOther(null, -1)", Invalid, Neither),
    ("Claims.showsAForbiddenCall(-2)", Broken("broken-example"), Neither),
    // Permitted exceptions.
    ("Claims.hasTwoTrueGuards(-1, -1)", Excused("allowed-exception"), Neither),
    ("Claims.allows(-1, 0)", Excused("allowed-exception"), Neither),
    ("Claims.allowsElsewhere(-1)", Broken("wrong-exception"), Neither),
    ("Claims.hasAnUnreadTag(-1)", Excused("unread-exception"), Neither),
    ("claims.declines(-1)", Excused("unsupported"), Neither),
    ("Claims.throwsOnAStrayNull(null, -1)", Excused("stray-null"), Neither),
    ("Claims.blamesAStranger(new Door(), -1)", Excused("same-without-guard"), Neither),
    // Permitted returns.
    ("Claims.mayDoEither(null, -1)", Excused("either-outcome"), Neither),
    ("Claims.returnsOnAStrayNull(null, -1)", Broken("missing-exception"), Neither),
    // An accepted input. Randoop's format cannot demand a return.
    ("Claims.accepts(null)", Held, Neither),
    ("Claims.rejects(null)", Broken("rejected-input"), Randoop),
    ("Claims.rejectsHugeOnes(Integer.MIN_VALUE)", Excused("extreme-size"), Neither),
    ("Claims.conflicts(null)", Broken("conflicting-docs"), Both),
    // Postconditions.
    ("Claims.ensures(-1)", Held, Neither),
    ("Claims.ensuresInVain(-1)", Broken("broken-postcondition"), Neither),
    ("Claims.errsOnAStrayNull(null)", Excused("stray-null"), Neither),
    ("Claims.errsOnANullElement(new String[] {null})", Excused("stray-null"), Neither),
    ("Claims.givesNoNumber(-1)", Excused("not-a-number"), Neither),
    // Examples.
    ("Claims.shows(2)", Held, Neither),
    ("Claims.showsAnother(2)", Broken("broken-example"), Neither),
    ("Claims.showsItsException(2)", Held, Neither),
    ("Claims.showsAnException(2)", Broken("broken-example"), Neither),
    // These need more than one call.
    ("Claims.isEquivalent(n)", Held, Neither),
    ("Claims.differs(n)", Broken("broken-equivalence"), Both),
    ("door.pass()", Invalid, Both),
];

/// The receiver or class, the member, and the arguments.
fn parts(call: &str) -> (&str, &str, &str) {
    let (callee, arguments) = call.split_once('(').unwrap();
    let (target, name) = callee.split_once('.').unwrap();
    (target, name, arguments.strip_suffix(')').unwrap())
}

fn calls_class() -> String {
    let calls = ROWS.iter().map(|(call, ..)| {
        let (target, name, arguments) = parts(call);
        let subject = match target {
            "Claims" => "Claims.class, null".into(),
            receiver => format!("{receiver}.getClass(), {receiver}"),
        };
        format!("new Call({subject}, \"{name}\", new Object[] {{{arguments}}})")
    });
    format!(
        "package agreement; public class Calls {{ public static Call[] all() {{ \
         Claims claims = new Claims(); Door door = new Door(); int n = -1; return new Call[] {{\n{}}}; }} }}",
        calls.collect::<Vec<_>>().join(",\n")
    )
}

/// What the search says of each call, in the words of the aspects, or else the excuse.
fn searched(project: &Sandpit) -> Vec<String> {
    let run = project.docoracle(&["check", "src/main/java", "--excused", "--format", "jsonl"]).exits(1);
    let records: Vec<Value> = run.stdout.lines().map(|line| serde_json::from_str(line).unwrap()).collect();
    project.docoracle(&["junit", "src/main/java", "--out", "emitted"]);
    let emitted: String = project.files("emitted").iter().map(|file| project.read(file)).collect();
    let verdict = |&(call, expected, _): &(&str, Verdict, Blind)| {
        let own = || records.iter().filter(|it| it["member"] == parts(call).1 && it["level"] != "note");
        let has_call = |it: &&Value| {
            [&it["reproducer"], &it["example"]]
                .iter()
                .any(|code| code.as_str().is_some_and(|code| code.contains(call)))
        };
        match (own().find(has_call), expected) {
            (Some(record), _) => record["rule"].as_str().or(record["excuse"].as_str()).unwrap().into(),
            (None, _) if own().next().is_some() => format!("another call: {}", own().next().unwrap()),
            (None, Invalid) => "not judged".into(),
            (None, _) => if emitted.contains(call) { "passes" } else { "not called" }.into(),
        }
    };
    ROWS.iter().map(verdict).collect()
}

fn woven(project: &Sandpit) -> Vec<String> {
    project.docoracle(&["aspects", "src/main/java", "--out", "src/test/java"]).exits(0);
    project.write("pom.xml", include_str!("fixtures/aspects/pom.xml"));
    project.maven(&["-Pcontracts"]).exits(0);
    project.read("woven.txt").lines().map(String::from).collect()
}

fn specified(project: &Sandpit) -> Vec<String> {
    let run = project.docoracle(&["compile", "src/main/java", "--format", "randoop"]).exits(0);
    project.write("table.tsv", &specifications::table(&serde_json::from_str::<Vec<_>>(&run.stdout).unwrap()));
    project.write("model/Model.java", include_str!("fixtures/randoop/model/Model.java"));
    let sources = ["-sourcepath", "model:src/main/java:src/test/java", "model/Specified.java"];
    Run::of(project.command("javac").args(["-d", "classes"]).args(sources)).exits(0);
    let run = Run::of(project.command("java").args(["-cp", "classes", "Specified", "table.tsv"])).exits(0);
    run.stdout.lines().map(String::from).collect()
}

#[test]
fn the_search_the_aspects_and_randoop_agree_on_each_call() {
    let project = Sandpit::of("tests/fixtures/agreement");
    project.write("src/test/java/agreement/Calls.java", &calls_class());
    let (searched, specified, woven) = (searched(&project), specified(&project), woven(&project));
    assert_eq!([specified.len(), woven.len()], [ROWS.len(); 2]);

    let mut surprises = Vec::new();
    for (row, &(call, verdict, blind)) in ROWS.iter().enumerate() {
        let [search, aspects, randoop] = match verdict {
            Held => ["passes"; 3],
            Broken(rule) => [rule, rule, "fails"],
            Excused(excuse) => [excuse, "passes", "passes"],
            Invalid => ["not judged", "broken-precondition", "is discarded"],
        };
        let expected = [
            search,
            if blind == Both { "passes" } else { aspects },
            if blind == Neither { randoop } else { "passes" },
        ];
        let found = [&searched[row], &woven[row], &specified[row]].map(String::as_str);
        if found != expected {
            surprises.push(format!("{call}: {found:?}, and not {expected:?}"));
        }
    }
    assert!(surprises.is_empty(), "the search, the aspects and Randoop say of\n{}", surprises.join("\n"));
}
