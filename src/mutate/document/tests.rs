use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed};
use serde_json::{Value as Json, json};

use super::*;

fn yaml(text: &str) -> Document {
    Document::parse("a.yml", text.to_owned()).unwrap()
}

fn changed(document: &Document, changes: &[Change]) -> String {
    apply(&document.text, &edits(changes, &|_| document).into_values().flatten().next().unwrap_or_default())
}

fn find<'a>(document: &'a Document, path: &str) -> At<'a> {
    let step =
        |at: At<'a>, step: &str| at.get(step).or_else(|| at.members().nth(step.parse().ok()?)).unwrap();
    path.split('.').fold(document.root().unwrap(), step)
}

#[test]
fn removal_keeps_every_other_byte() {
    for (text, paths, expected) in [
        ("# é\na:\n- 1 # one\n# two\n- 2\n", "a.0", "# é\na:\n# two\n- 2\n"),
        ("a: # all\n- 1\n- 2\nb: 3", "a.0 a.1", "a: [] # all\nb: 3"),
        ("- k: 1\n  l: 2\n  m: 3\n", "0.k 0.l", "- m: 3\n"),
        ("- k: 1\n- x\n", "0.k", "- {}\n- x\n"),
        ("a: [1, 'b' , 3]  # c\r\n", "a.1 a.2", "a: [1]  # c\r\n"),
        ("a: |\n  x\n\n# b\nb:\nc: \"q\" # d\nd: 1\n", "a b c", "\n# b\nd: 1\n"),
        ("---\na: &x\n  - 1\n  - 2\nb: *x\n", "b.0", "---\na: &x\n  - 2\nb: *x\n"),
    ] {
        let document = yaml(text);
        let changes: Vec<_> =
            paths.split(' ').map(|path| Change::Remove(find(&document, path).spot())).collect();
        assert_eq!(changed(&document, &changes), expected, "{text}");
    }
}

#[test]
fn the_lines_of_a_string_are_edited_in_place() {
    for (text, expected) in [
        (
            "a: | # c\r\n  - x\r\n  - é\r\n  - z\r\nb: 1\r\n",
            "a: | # c\r\n  - Y\r\n  - z\r\n  - w\r\nb: 1\r\n",
        ),
        ("a: |-\n    - x\n    - y\n    - z", "a: |-\n    - Y\n    - z\n    - w"),
        ("a: \"- x\\n- y\\n- z\"\n", "a: \"- Y\\n- z\\n- w\"\n"),
    ] {
        let document = yaml(text);
        let line = |index| find(&document, "a").lines().nth(index).unwrap().1;
        let changes = [
            Change::Remove(line(0)),
            Change::Put(line(1), json!("- Y")),
            Change::Add(line(2), None, json!("- w")),
        ];
        assert_eq!(changed(&document, &changes), expected);
    }
}

#[test]
fn a_clone_whose_change_reshapes_the_file_is_not_made() {
    let document = yaml("?");
    let spot = find(&document, "0").spot();
    let clone = Change::Clone { spot: spot.clone(), key: None, changes: vec![Change::Put(spot, json!(2))] };
    assert_eq!(changed(&document, &[clone]), "?");
}

#[test]
fn merge_keys_are_followed() {
    assert_eq!(find(&yaml("a: &a {x: 1}\nb:\n  <<: *a\n  y: 2\n"), "b.x").json(), json!(1));
}

#[test]
fn bombs_and_abysses_are_refused() {
    let bomb = (1..12).fold("a0: &a0 [x, x]\n".to_owned(), |text, level| {
        format!("{text}a{level}: &a{level} [{}]\n", format!("*a{}, ", level - 1).repeat(9))
    });
    let deep = "[".repeat(120) + &"]".repeat(120);
    for (file, text, reason) in
        [("a.yml", &bomb, "aliases expand"), ("a.yml", &deep, "nests"), ("a.json", &deep, "nests")]
    {
        let error = Document::parse(file, text.clone()).unwrap_err().to_string();
        assert!(error.contains(reason), "{error}");
    }
}

fn values() -> impl Strategy<Value = Json> {
    let scalar = prop_oneof![
        Just(Json::Null),
        any::<i8>().prop_map(Json::from),
        "[a-cé😀 #:,'\"\\n\\[*-]{0,5}".prop_map(Json::from)
    ];
    scalar.prop_recursive(3, 20, 4, |inner| {
        prop_oneof![
            prop::collection::vec(inner.clone(), 0..4).prop_map(Json::from),
            prop::collection::btree_map("[a-e]", inner, 0..4).prop_map(|map| map.into_iter().collect()),
        ]
    })
}

/// Block style, with comments and empty nulls, and lists either indented or not.
fn block(value: &Json, indent: usize, is_flush: bool) -> String {
    let member = |head: String, value: &Json, is_keyed: bool| match value {
        Json::Array(items) if !items.is_empty() && is_keyed => {
            let indent = if is_flush { indent } else { indent + 2 };
            format!("{head} # list\n{}{}", " ".repeat(indent), block(value, indent, is_flush))
        }
        Json::Object(map) if !map.is_empty() && is_keyed => {
            format!("{head}\n{}{}", " ".repeat(indent + 2), block(value, indent + 2, is_flush))
        }
        Json::Null => head,
        _ => format!("{head} {}", block(value, indent + 2, is_flush)),
    };
    let members: Vec<_> = match value {
        Json::Array(items) => items.iter().map(|item| member("-".into(), item, false)).collect(),
        Json::Object(map) => map.iter().map(|(key, value)| member(format!("{key}:"), value, true)).collect(),
        _ => Vec::new(),
    };
    if members.is_empty() {
        format!("{value} # - é")
    } else {
        members.join(&format!("\n{}", " ".repeat(indent)))
    }
}

fn descendants<'a>(at: At<'a>, pointer: String, all: &mut Vec<(At<'a>, String, String)>) {
    for (index, member) in at.members().enumerate() {
        let name = if at.is_map() { member.key().to_owned() } else { index.to_string() };
        all.push((member.clone(), pointer.clone(), name.clone()));
        descendants(member, format!("{pointer}/{name}"), all);
    }
}

proptest! {
    #![proptest_config(Config { rng_seed: RngSeed::Fixed(8), failure_persistence: None, cases: 300, ..Config::default() })]

    #[test]
    fn editing_the_text_is_editing_the_value(value in values(), new in values(), style in 0..5) {
        let value = json!({"a": value, "b": [1, 2]});
        let (file, text) = match style {
            0 => ("a.json", format!("{value:#}")),
            1 => ("a.json", value.to_string()),
            2 => ("a.yml", format!("{value:#}")),
            _ => ("a.yml", block(&value, 0, style == 3)),
        };
        let document = Document::parse(file, text).unwrap();
        prop_assert_eq!(&document.root().unwrap().json(), &value);
        let mut all = Vec::new();
        descendants(document.root().unwrap(), String::new(), &mut all);
        for (at, parent, name) in all {
            let key = (!at.key().is_empty()).then(|| "z".to_owned());
            let copy = Change::Clone { spot: at.spot(), key, changes: Vec::new() };
            let add = Change::Add(at.spot(), at.is_map().then(|| "z".to_owned()), new.clone());
            for change in [Change::Remove(at.spot()), Change::Put(at.spot(), new.clone()), copy, add] {
                let mut expected = value.clone();
                let index = name.parse().unwrap_or(0);
                match (&change, expected.pointer_mut(&parent).unwrap()) {
                    (Change::Remove(_), Json::Array(items)) => _ = items.remove(index),
                    (Change::Remove(_), Json::Object(map)) => _ = map.remove(&name),
                    (Change::Clone { .. }, Json::Array(items)) => items.insert(index, at.json()),
                    (Change::Clone { .. }, Json::Object(map)) => _ = map.insert("z".into(), at.json()),
                    _ => match (&change, expected.pointer_mut(&format!("{parent}/{name}")).unwrap()) {
                        (Change::Put(..), own) => *own = new.clone(),
                        (_, Json::Array(items)) => items.push(new.clone()),
                        (_, Json::Object(map)) => _ = map.insert("z".into(), new.clone()),
                        _ => {}
                    },
                }
                let text = changed(&document, std::slice::from_ref(&change));
                let read = Document::parse(file, text.clone()).map(|read| read.root().unwrap().json()).ok();
                prop_assert_eq!(read, Some(expected), "{:?} on\n{}\ngave\n{}", change, document.text, text);
            }
        }
    }

    #[test]
    fn nothing_makes_the_readers_or_the_edits_panic(text in "(a|é|: |- |\\n|\\n  |\\r\\n|\\[|\\]|\\{|\\}|, |\"|'|\\||>|#|&x |\\*x|!t |\\? |---|~){0,14}") {
        for document in ["a.yml", "a.json"].iter().flat_map(|file| Document::parse(file, text.clone())) {
            let mut all = Vec::new();
            document.roots().for_each(|root| descendants(root, String::new(), &mut all));
            for (at, ..) in all {
                let lines = at.lines().map(|(_, spot)| Change::Remove(spot));
                let others = [Change::Remove(at.spot()), Change::Put(at.spot(), json!("x")), Change::Add(at.spot(), None, json!(1))];
                lines.chain(others).for_each(|change| _ = changed(&document, &[change]));
            }
        }
    }
}
