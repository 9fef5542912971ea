use super::*;

const SUBJECT: &str = "# Kept.\nstart: a\nrooms:\n  a: {size: 1}\n  b: {size: 2}\ndoors:\n- from: a  # front\n  to: b\n  open: true\n";

fn texts(file: &str, subject: &str, operator: &str) -> Result<Vec<String>> {
    let declarations =
        Declarations::parse(&format!("[[operator]]\nname = 'X'\n{}", operator.replace("; ", "\n")))?;
    let mut tree = Tree::default();
    tree.set_text(file, subject)?;
    declarations
        .mutants(&tree, None, &|_| true)?
        .iter()
        .map(|mutant| mutant.apply(&tree)?.text(file))
        .collect()
}

#[test]
fn each_primitive_changes_only_what_it_selects() {
    let door = "- from: a  # front\n  to: b\n  open: true\n";
    for (operator, expected) in [
        ("select = '$.rooms[?@.size > 1]'; do = 'remove'", &[("  b: {size: 2}\n", "")][..]),
        ("select = '$.rooms.*'; all = true; do = 'remove'", &[("\n  a: {size: 1}\n  b: {size: 2}", " {}")]),
        (
            "select = '$.rooms.a'; do = 'clone'; set = {size = 9}",
            &[("{size: 1}\n", "{size: 1}\n  a_copy: {size: 9}\n")],
        ),
        (
            "select = '$.doors[*]'; do = 'clone'; vary = {to = '$.rooms.*~'}",
            &[(door, &format!("{door}{}", door.replace("to: b", "to: a")))],
        ),
        ("select = '$.doors'; do = 'create'; value = {to = 'no'}", &[("true\n", "true\n- {to: \"no\"}\n")]),
        ("select = '$.rooms'; do = 'create'; key = 'c'; value = 3", &[("2}\n", "2}\n  c: 3\n")]),
        (
            "select = '$..size'; do = 'modify'; change = 'increment'",
            &[("size: 1", "size: 2"), ("size: 2", "size: 3")],
        ),
        (
            "select = '$..open'; do = 'modify'; values = [true, 'x']; change = 'negate'",
            &[("true", "x"), ("true", "false")],
        ),
        (
            "select = '$.doors[*]'; do = 'swap'; fields = ['from', 'to']",
            &[("a  # front\n  to: b", "b  # front\n  to: a")],
        ),
        ("select = '$..size'; do = 'swap'", &[("1}\n  b: {size: 2", "2}\n  b: {size: 1")]),
        ("select = '$.start'; do = 'redirect'; to = '$.rooms.*~'", &[("start: a", "start: b")]),
    ] {
        let expected: Vec<_> = expected.iter().map(|(old, new)| SUBJECT.replace(old, new)).collect();
        assert_eq!(texts("a.yml", SUBJECT, operator).unwrap(), expected, "{operator}");
    }
}

#[test]
fn json_stays_json_and_duplicates_are_dropped() {
    let subject = "{\n\t\"a\": [\n\t\t1,\n\t\t1\n\t]\n}";
    assert_eq!(
        texts("a.json", subject, "select = '$.a[*]'; do = 'remove'").unwrap(),
        ["{\n\t\"a\": [\n\t\t1\n\t]\n}"]
    );
    assert_eq!(
        texts("a.json", subject, "select = '$.a'; do = 'create'; value = 'x'").unwrap(),
        [subject.replace("1\n\t]", "1,\n\t\t\"x\"\n\t]")]
    );
}

#[test]
fn a_wrong_declaration_says_what_is_wrong() {
    for (operator, reason) in [
        ("select = 'rooms'; do = 'remove'", "no JSONPath"),
        ("select = '$.start'; do = 'redirect'", "redirect needs `to`"),
        ("select = '$.start'; do = 'remove'; values = [1]", "remove takes no `values`"),
        ("select = '$.start'; do = 'create'; value = 1", "$.start is not a list"),
        ("select = '$'; do = 'remove'", "inside the document"),
    ] {
        let error = format!("{:#}", texts("a.yml", SUBJECT, operator).unwrap_err());
        assert!(error.contains(reason), "{error}");
    }
}
