//! What must hold of any doc comment, from its markup to its oracles.

use std::sync::LazyLock;

use super::corrections::Corrections;
use super::language::Language;
use super::translator::Translator;
use crate::javadoc::java::{Formula, SourceFile, Visibility, fuzz};

/// `input` is a comment's text, `*/` and a signature. It is read as HTML in a class, and as Markdown in
/// that class's parent. Each statement is in the file, and has oracles or a reason.
pub fn member(input: &str) {
    static LANGUAGE: LazyLock<Language> = LazyLock::new(|| Language::new(&[]).unwrap());
    let (comment, signature) = input.split_once("*/").unwrap_or((input, "int f(int n, String s, int[] a)"));
    comment.split(['{', '}']).flat_map(|piece| piece.strip_prefix("@code")).for_each(formula);

    let markdown = comment.replace("\n     *", "\n").replace('\n', "\n///");
    let text = format!(
        "package p; import java.util.*; class A extends B {{ /**{comment} */ {signature} {{}} }}
        class B {{ public static final int MAX = 9; public int size() {{}} public boolean isClosed() {{}}
        ///{markdown}\n{signature} {{}} }}"
    );
    let file = SourceFile::in_memory("p/A.java", text.as_bytes());
    let lines = 1..=file.text().unwrap().split('\n').count() as u32;
    let (symbols, classes) = fuzz::read(&file);
    let corrections = &Corrections::new(&[]);
    let translator = Translator::new(&symbols, &LANGUAGE, corrections);
    for contract in translator.translate(&classes, Visibility::Private).unwrap() {
        for statement in &contract.statements {
            assert!(lines.contains(&statement.place.line), "{statement:?}");
            assert_eq!(statement.oracles.is_empty(), statement.skipped.is_some(), "{statement:?}");
        }
    }
}

/// Brackets change nothing, unless they take a formula past its limits.
fn formula(text: &str) {
    if let (Some(plain), Some(bracketed)) = (Formula::parse(text), Formula::parse(&format!("({text})"))) {
        assert_eq!(format!("{plain:?}"), format!("{bracketed:?}"));
    }
}
