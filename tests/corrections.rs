//! Corrections that are Java, and those that give no oracle.

pub mod common;

use std::fs::File;

use common::{Run, Sandpit};
use serde_json::json;

/// A class with one member for each case, whose tag or sentence is corrected to the case's text.
fn corrected<'a>(cases: impl Iterator<Item = (&'a str, &'a str, &'a str)>) -> Sandpit {
    let (mut members, mut settings) = (String::new(), String::new());
    for (number, (signature, tag, read_as)) in cases.enumerate() {
        let (own, text) = (format!("f{number}("), format!("thing{number}"));
        let body = if signature.contains('{') { "" } else { "{ throw new Error(); }" };
        members += &format!("/** {tag} {text} */ public {} {body}\n", signature.replace("f(", &own));
        let read_as = json!(read_as.replace("itself(", &own));
        settings += &format!("[[correction]]\nmember = 'C'\ntext = '{text}'\nread-as = {read_as}\n");
    }
    let sandpit = Sandpit::of("corpus/example");
    let state = "private int n; public int size() { return n; } public int pop() { return n--; }";
    sandpit.write("own/C.java", &format!("import java.util.*; public class C {{ {state}\n{members} }}"));
    sandpit.write("docoracle.toml", &settings);
    sandpit
}

const TEXT: &str = "String f(String s, int n)";
const SUM: &str = "int f(int a, int b)";
const TEST: &str = "boolean f(int a)";
const LIST: &str = "List<String> f(List<String> in)";
const ACT: &str = "void f(int a)";

/// A signature, a tag, a correction, and its oracles.
const READ: &[(&str, &str, &str, &str)] = &[
    (TEXT, "@return", "`$result.length() <= n`", "ensures $result != null && $result.length() <= n"),
    (
        TEXT,
        "@return",
        "$result.length() < n + 3",
        "ensures $result != null && $result.length() < (long) n + 3",
    ),
    (TEXT, "@return", "`$result == null` if `n < 0`", "ensures $result == null if n < 0"),
    (TEXT, "@return", r#"`s + "-" + n`"#, r#"ensures Objects.equals($result, s + "-" + n)"#),
    (
        TEXT,
        "@return",
        "`$result == null || $result.length() == s.length()`",
        "ensures $result == null || s == null || $result.length() == s.length()",
    ),
    (
        TEXT,
        "@return",
        r#"`String.format("%d", n).equals($result)`"#,
        r#"ensures String.format("%d", new Object[] {n}) != null && String.format("%d", new Object[] {n}).equals($result) if String.format("%d", new Object[] {n}) != null"#,
    ),
    (
        TEXT,
        "@return",
        "`$result.chars().allMatch(Character::isDigit)`",
        "ensures $result != null && $result.chars().allMatch(i -> Character.isDigit(i))",
    ),
    (TEXT, "@param s", r#"`s.matches("[A-Z]+")`"#, r#"requires s != null && s.matches("[A-Z]+")"#),
    (SUM, "@return", "`$result == a + b`", "ensures $result == a + b"),
    (SUM, "@return", "`$result == a / b`", "ensures b != 0 && $result == a / b if b != 0"),
    (SUM, "@return", "`a > b ? a : b`", "ensures (a > b && $result == a) || (a <= b && $result == b)"),
    (SUM, "@return", "`0 <= $result < 1 << b`", "ensures 0 <= $result && $result < (1 << b)"),
    (
        SUM,
        "@throws Error",
        "`(a & 1) != 0 || b > $old(size())`",
        "throws Error if (a & 1) != 0 || b > $this.size()",
    ),
    (SUM, "@throws Error", "if `(a >> 2) == b`", "throws Error if (a >> 2) == b"),
    (TEST, "@return", "`$result == (a > 0)`", "ensures (a > 0 && $result) || (a <= 0 && !$result)"),
    (
        TEST,
        "@return",
        "`$old(size() > 0)`",
        "ensures ($old($this.size()) > 0 && $result) || ($old($this.size()) <= 0 && !$result)",
    ),
    (LIST, "@return", "`$result != in`", "ensures $result != in"),
    (
        LIST,
        "@return",
        "`$result.stream().noneMatch(x -> x == null)`",
        "ensures $result != null && $result.stream().allMatch(e -> e != null)",
    ),
    (
        LIST,
        "@return",
        "`$result.equals($old(new ArrayList<>(in)))`",
        "ensures $result != null && in != null && $result.equals($old(new ArrayList(in))) if in != null",
    ),
    (ACT, "", "`$this.size() == $old($this).size() + 1`", "ensures $this.size() == $old($this.size()) + 1"),
    (ACT, "", "`size() >= a`", "ensures $this.size() >= a"),
    (ACT, "", "`a > 0`", "requires a > 0"),
    (
        ACT,
        "",
        "requires `a < size()`; ensures `size() == a` if `a > 0`; may throw java.io.IOError if `a == 0`",
        "requires a < $this.size(); ensures $this.size() == a if a > 0; may throw java.io.IOError if a == 0",
    ),
    ("C(int a)", "", "`$this.size() == a`", "ensures $result.size() == a"),
];

#[test]
fn java_gives_the_oracle_that_its_tag_is_for_and_that_compiles() {
    let sandpit = corrected(READ.iter().map(|(signature, tag, read_as, _)| (*signature, *tag, *read_as)));
    let printed = sandpit.docoracle(&["compile", "own"]).exits(0).stdout;
    let printed = printed.replace("java.lang.", "").replace("java.util.", "");
    let members: Vec<_> = printed.split_terminator("\n\n").collect();
    assert_eq!(members.len(), READ.len());
    for (member, (_, _, read_as, expected)) in members.iter().zip(READ) {
        let oracles: Vec<_> = member.lines().filter_map(|line| line.strip_prefix("      ")).collect();
        assert_eq!(oracles.join("; "), *expected, "{read_as}");
    }

    sandpit.write("records.jsonl", &sandpit.docoracle(&["compile", "own", "--format", "jsonl"]).stdout);
    Run::of(sandpit.command("javac").arg("own/C.java")).exits(0);
    let script = concat!(env!("CARGO_MANIFEST_DIR"), "/scripts/javac_oracles.py");
    let records = File::open(sandpit.path("records.jsonl")).unwrap();
    Run::of(sandpit.command("python3").args([script, "--classpath", "own"]).stdin(records)).exits(0);
}

#[test]
fn a_correction_with_no_oracle_is_an_error_with_its_reason() {
    let deep = format!("`{}a{} > 0`", "(".repeat(300), ")".repeat(300));
    let doubling =
        format!("`{}`", (0..16).fold("$result".to_string(), |inner, _| format!("({inner} == a > 0)")));
    let cases = [
        (TEXT, "@return", "`$result.lenght() < 3`", "java.lang.String has no public method `lenght()`"),
        (TEXT, "@return", "`$result.length() < max`", "`max` is no parameter"),
        (TEXT, "@return", "`$result.length() <`", "not a Java expression"),
        (TEXT, "@return", "`$result > 3`", "compares java.lang.String with int"),
        (TEXT, "@return", "`$result.equals(Names.of(s))`", "no public class `Names`"),
        (TEXT, "@return", "`$result.equals(itself(s, n))`", "the member itself"),
        (TEXT, "@return", "`s.length() + 1`", "the result is java.lang.String, and the Java gives int"),
        (TEXT, "@return", "a good label", "skipped as no-claim"),
        (TEXT, "@throws Error", "`$result == null`", "before the call"),
        (LIST, "@return", "`in.equals($old(in))`", "keep a value or a copy"),
        (ACT, "@param a", "`a < pop()`", "seems to change its object"),
        (ACT, "", "`$result > 0`", "a void method has no `$result`"),
        (ACT, "", "`true`", "it says nothing"),
        (ACT, "", &deep, "nested more than"),
        (TEST, "@return", &doubling, "too large"),
    ];
    let sandpit = corrected(cases.iter().map(|(signature, tag, read_as, _)| (*signature, *tag, *read_as)));
    let run = sandpit.docoracle(&["check", "own"]).exits(2);
    for (number, (.., why)) in cases.iter().enumerate() {
        let line =
            run.stderr.lines().find(|line| line.contains(&format!("\"thing{number}\" for C#f{number}(")));
        assert!(line.is_some_and(|line| line.contains(why)), "{why}: {line:?}");
    }
    assert!(sandpit.docoracle(&["explain", "own", "C#f0"]).exits(0).stderr.contains("lenght"));
}

#[test]
fn check_finds_what_breaks_a_correction_and_nothing_else() {
    let sorted =
        "`IntStream.range(1, a.length).allMatch(i -> a[i - 1] <= a[i]) && a.length == $old(a).length`";
    let cases = [
        ("void f(int a) { n += 2; }", "", "`size() == $old(size()) + 1`"),
        ("void f(int a) { n += 1; }", "", "`size() == $old(size()) + 1`"),
        ("void f(int[] a) { }", "", sorted),
        ("void f(int[] a) { Arrays.sort(a); }", "", sorted),
        ("void f(int[] a) { Arrays.sort(a); }", "", "`Arrays.equals(a, $old(a))`"),
        ("int f(int a, int b) { return a + b; }", "@return", "`$result == a + b`"),
        ("int f(List<Integer> in) { return in.remove(0); }", "@return", "`$result == $old(in.get(0))`"),
    ];
    let run = corrected(cases.into_iter()).docoracle(&["check", "own", "--format", "jsonl"]).exits(1);
    let records = run.stdout.lines().map(|line| serde_json::from_str::<serde_json::Value>(line).unwrap());
    let mut broken: Vec<_> =
        records.filter(|own| own["level"] == "error").map(|own| own["member"].to_string()).collect();
    broken.sort();
    assert_eq!(broken, [r#""f0""#, r#""f2""#, r#""f4""#], "{}", run.stdout);
}
