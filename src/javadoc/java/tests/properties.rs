//! No text makes the front end panic, or lose its place. Seeded.

use proptest::prelude::*;
use proptest::sample::select;
use proptest::test_runner::{Config, RngSeed};

use super::*;

const COMMENT_PIECES: &[&str] = &[
    "{@code ",
    "{@link ",
    "{@return ",
    "{@return",
    "{@value ",
    "{@inheritDoc}",
    "{@inheritDoc B}",
    "{@snippet :\n",
    "{@literal ",
    "{@index \"",
    "{@",
    "{",
    "}",
    "}",
    "\n",
    "\n\n",
    "\n@param ",
    "\n@return ",
    "\n@throws ",
    "\n@implSpec ",
    "<pre>",
    "</pre>",
    "<code>",
    "</code>",
    "<sup>",
    "</sup>",
    "<li>",
    "<p>",
    "<a href=\"",
    "<!--",
    "<B>",
    "<",
    ">",
    "&lt;",
    "&#0;",
    "&#x110000;",
    "&",
    "`",
    "``",
    "\n```\n",
    "[",
    "]",
    "(",
    ")",
    "#",
    "*",
    "__",
    "\\",
    "|",
    "\n- ",
    "\n# ",
    "\n    ",
    " ",
    "\u{a0}",
    "\u{2003}",
    "n",
    "A",
    "Error",
    "é",
    "😀",
    ".",
    ",",
    "@",
];

const SOURCE_PIECES: &[&str] = &[
    "class A ",
    "class B ",
    "enum E ",
    "record R",
    "interface I ",
    "@interface N ",
    "extends A ",
    "extends B.A ",
    "public ",
    "static final ",
    "sealed ",
    "non-",
    "default ",
    "import ",
    "package ",
    "module ",
    "int ",
    "void ",
    "String ",
    "A",
    "x ",
    "main",
    "this",
    "@N",
    "@",
    "{",
    "{",
    "}",
    "}",
    "(",
    ")",
    "()",
    "<",
    ">",
    "[]",
    "[",
    "...",
    ".",
    ",",
    ";",
    ";",
    "=",
    "?",
    "&",
    "-",
    "<<",
    "1",
    "0x",
    "1e",
    "0x1p",
    "\"",
    "\"\"\"",
    "'",
    "'\\",
    "\\",
    "\\u",
    "\\u000a",
    "\\uD800",
    "/*",
    "*/",
    "/** a */",
    "/**",
    "//",
    "///",
    "\n",
    "é",
    "\0",
    "int x = ",
    "void f() {}",
];

fn text(pieces: &'static [&'static str]) -> impl Strategy<Value = String> {
    prop::collection::vec(select(pieces), 0..30).prop_map(|pieces| pieces.concat())
}

/// Many texts share a symbol table, since opening the JDK is what takes time.
fn batch(pieces: &'static [&'static str]) -> impl Strategy<Value = Vec<String>> {
    prop::collection::vec(text(pieces), 1..400)
}

fn check_places(files: &[(String, String)]) -> Result<(), TestCaseError> {
    let sources: Vec<_> =
        files.iter().map(|(name, text)| SourceFile::in_memory(name, text.as_bytes())).collect();
    let symbols = Symbols::of_files(&sources);
    let is_in_file = |place: &Place| {
        let text = &files.iter().find(|(name, _)| **name == *place.file).unwrap().1;
        (1..=text.split('\n').count()).contains(&(place.line as usize))
    };
    for name in symbols.declared_in(&sources) {
        for member in symbols.expect_class(name.path()).members() {
            prop_assert!(member.place.iter().all(is_in_file));
            for section in symbols.sections(&member) {
                prop_assert!(
                    section.spans.iter().all(|span| !span.text.is_empty() && is_in_file(&span.place))
                );
            }
        }
    }
    prop_assert!(symbols.warnings().iter().all(|warning| is_in_file(&warning.place)));
    Ok(())
}

proptest! {
    #![proptest_config(Config { cases: 10, rng_seed: RngSeed::Fixed(1), failure_persistence: None, max_shrink_iters: 600, ..Config::default() })]

    #[test]
    fn any_comment_is_read(comments in batch(COMMENT_PIECES)) {
        let file = |(n, comment): (usize, &String)| {
            let markdown = comment.replace('\n', "\n///");
            let text = format!(
                "package p{n}; class A extends B {{ /**{comment} */ int f(int n) {{}} }} class B {{\n///{markdown}\nint f(int n) {{}} }}"
            );
            (format!("p{n}/A.java"), text)
        };
        check_places(&comments.iter().enumerate().map(file).collect::<Vec<_>>())?;
    }

    #[test]
    fn any_source_is_read(texts in batch(SOURCE_PIECES)) {
        let files = texts.iter().enumerate().flat_map(|(n, text)| [
            (format!("a{n}/A.java"), text.clone()),
            (format!("b{n}/A.java"), format!("package b{n}; interface A {{ {text} }}")),
            (format!("c{n}/A.java"), format!("package c{n}; interface A {{ int X = {text}; }}")),
        ]);
        check_places(&files.collect::<Vec<_>>())?;
    }

    #[test]
    fn damage_never_moves_a_comment(damage in prop::collection::vec((0..200usize, 0..4usize, text(SOURCE_PIECES)), 1..200)) {
        let sound: String = (0..6).map(|n| format!("  /** m{n} */\n  public int m{n}(int a) {{ return a; }}\n")).collect();
        let files: Vec<_> = damage.iter().enumerate().map(|(n, (at, length, noise))| {
            // Whole words stay, since a renamed method would seem to have another's comment.
            let mut words: Vec<_> = sound.split_inclusive([' ', '(']).collect();
            // No comment is opened, which can hide a method and leave valid Java behind.
            let noise = format!(" {} ", noise.chars().take(6).collect::<String>()).replace('/', "");
            let at = at % (words.len() - 4);
            words.splice(at..at + length, [noise.as_str()]);
            SourceFile::in_memory(&format!("p{n}/A.java"), format!("package p{n};\nclass A {{\n{}}}", words.concat()).as_bytes())
        }).collect();
        let symbols = Symbols::of_files(&files);
        for name in symbols.declared_in(&files) {
            for method in symbols.expect_class(name.path()).methods.iter().filter(|method| method.name.len() == 2) {
                let is_anothers = |comment: &Comment| (0..6).any(|n| *comment.text == format!("/** m{n} */") && *method.name != format!("m{n}"));
                prop_assert!(!method.comment.as_ref().is_some_and(is_anothers), "{name}: {method:?}");
            }
        }
    }
}
