//! A class reads the same from its source and from what javac makes of it.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::sync::Arc;

use super::*;

const SOURCE: &str = include_str!("../../../../tests/fixtures/classes/A.java");

fn compile(folder: &Path, options: &[&str], source: &str) -> Vec<PathBuf> {
    std::fs::write(folder.join("A.java"), source).unwrap();
    let mut javac = Command::new(Jdk::find(None).unwrap().javac());
    let output = javac
        .args(["-encoding", "UTF-8", "-d", ".", "A.java"])
        .args(options)
        .current_dir(folder)
        .output()
        .unwrap();
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    vec![folder.to_owned()]
}

fn open(files: &[Arc<SourceFile>], classpath: &[PathBuf]) -> Symbols {
    Symbols::open(files, Vec::new(), classpath, &Jdk::find(None).unwrap().home).unwrap()
}

fn facts(class: &Class) -> BTreeSet<String> {
    let Class { kind, modifiers, type_parameters, superclass, interfaces, .. } = class;
    let heading = format!("{kind:?} {modifiers:?} {type_parameters:?} {superclass:?} {interfaces:?}");
    let method = |m: &Method| {
        let on_parameters: Vec<_> = m.parameters.iter().map(|parameter| &parameter.annotations).collect();
        format!(
            "{} {:?}",
            signature(m),
            (m.modifiers, &m.type_parameters, &m.throws, &m.annotations, on_parameters)
        )
    };
    let members =
        class.methods.iter().map(method).chain(class.fields.iter().map(|field| format!("{field:?}")));
    members.chain(class.nested.iter().map(ClassName::to_string)).chain([heading]).collect()
}

#[test]
fn sources_and_class_files_agree() {
    let files = [SourceFile::in_memory("p/A.java", SOURCE.as_bytes())];
    let sources = open(&files, &[]);
    let names = sources.declared_in(&files);
    assert_eq!(names.len(), 11);
    for option in ["-g", "-parameters"] {
        let folder = tempfile::tempdir().unwrap();
        let compiled = open(&[], &compile(folder.path(), &[option], SOURCE));
        for name in &names {
            let (written, built) =
                (facts(&sources.expect_class(name.path())), facts(&compiled.expect_class(name.path())));
            // An abstract method has no local variables to take names from.
            let differences =
                written.symmetric_difference(&built).filter(|fact| option != "-g" || !fact.contains(" f("));
            assert_eq!(differences.collect::<Vec<_>>(), [""; 0], "{name} with {option}");
        }
        assert!(compiled.class(&ClassName::new("p/A.1")).is_none());
        assert!(compiled.class(&ClassName::new("p/A$Inner")).is_none());
    }
}

#[test]
fn newer_class_files_are_read_and_damaged_ones_are_survived() {
    let folder = tempfile::tempdir().unwrap();
    let classpath = compile(folder.path(), &["-g"], SOURCE);
    let (path, name) = (folder.path().join("p/A.class"), ClassName::new("p/A"));
    let mut bytes = std::fs::read(&path).unwrap();
    bytes[7] = 99;
    std::fs::write(&path, &bytes).unwrap();
    assert_eq!(open(&[], &classpath).expect_class("p/A").methods.len(), 3);

    std::fs::write(&path, &bytes[..100]).unwrap();
    let symbols = open(&[], &classpath);
    assert!(symbols.class(&name).is_none());
    assert!(symbols.warnings()[0].place.file.ends_with("A.class"));

    let mut still_read = 0;
    for at in 0..bytes.len() {
        let mut damaged = bytes.clone();
        damaged[at] ^= [0x01, 0x80, 0xFF][at % 3];
        still_read += usize::from(binary::read_class(&damaged, &name, &Default::default()).is_ok());
    }
    assert!((1..bytes.len()).contains(&still_read));
}

#[test]
fn lomboks_members_come_from_the_class_file() {
    let folder = tempfile::tempdir().unwrap();
    let built =
        "package p; class A { A(int n) {} int getN() { return 0; } void f() {} static class Builder {} }";
    let classpath = compile(folder.path(), &["-g"], built);
    let with_import = |import| {
        let text = format!("package p; {import} class A {{ /** Own. */ void f() {{}} }}");
        open(&[SourceFile::in_memory("p/A.java", text.as_bytes())], &classpath)
    };
    let symbols = with_import("import lombok.Value;");
    assert_eq!(signatures(&symbols.expect_class("p/A")), ["void f()", "void <init>(int n)", "int getN()"]);
    assert_eq!(sections(&symbols, "p/A", "f"), ["text: Own."]);
    assert!(symbols.class(&ClassName::new("p/A.Builder")).is_some());
    assert_eq!(signatures(&with_import("").expect_class("p/A")), ["void f()", "void <init>()"]);
}

#[test]
fn an_annotation_of_endless_depth_is_left_out() {
    let annotations = |depth: usize| {
        let text = |text: &str| [&[1, 0, text.len() as u8], text.as_bytes()].concat();
        let pool = [text("A"), vec![7, 0, 1], text("RuntimeVisibleAnnotations"), text("LB;")].concat();
        let content = [&[0, 1, 0, 4, 0, 1, 0, 1], &*b"[\0\x01".repeat(depth), b"s\0\x01"].concat();
        let (opening, class) =
            (b"\xCA\xFE\xBA\xBE\0\0\0\x3D\0\x05", [0, 1, 0, 2, 0, 0, 0, 0, 0, 0, 0, 0, 0, 1, 0, 3]);
        let bytes = [&opening[..], &pool, &class, &(content.len() as u32).to_be_bytes(), &content].concat();
        binary::read_class(&bytes, &ClassName::new("A"), &Default::default())
            .unwrap()
            .unwrap()
            .annotations
            .len()
    };
    assert_eq!([3, 1_000_000].map(annotations), [1, 0]);
}
