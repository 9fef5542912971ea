use std::fs;
use std::io::Write;

use super::*;
use crate::system::files::write_scratch;

fn write_jar(path: &Path, entries: &[(&str, &str)]) {
    let mut zip = zip::ZipWriter::new(fs::File::create(path).unwrap());
    for (name, text) in entries {
        zip.start_file(*name, zip::write::SimpleFileOptions::default()).unwrap();
        zip.write_all(text.as_bytes()).unwrap();
    }
    zip.finish().unwrap();
}

fn open(entry: &Path) -> Contents {
    Contents::open(&[entry.to_owned()], Path::new("/scratch"))
}

#[test]
fn a_class_in_a_jar_depends_on_its_versions_and_its_manifest_and_on_no_other_class() {
    let folder = tempfile::tempdir().unwrap();
    let jar = folder.path().join("a.jar");
    let with = |own: &str, other: (&str, &str)| {
        write_jar(&jar, &[("a/A.class", own), other]);
        open(&jar).file("a/A.class")
    };
    let first = with("one", ("a/B.class", "one"));
    assert_eq!(first, with("one", ("a/B.class", "two")));
    assert_ne!(first, with("two", ("a/B.class", "one")));
    assert_ne!(first, with("one", ("META-INF/versions/11/a/A.class", "one")));
    assert_ne!(first, with("one", ("META-INF/MANIFEST.MF", "Implementation-Version: 2\n")));
    let reader = "java/util/jar/JarFile";
    assert_ne!(with(reader, ("a/B.class", "one")), with(reader, ("a/B.class", "two")));
}

#[test]
fn the_jars_that_a_manifest_adds_count_even_in_a_circle() {
    let folder = tempfile::tempdir().unwrap();
    let jar = folder.path().join("a.jar");
    write_jar(&jar, &[("META-INF/MANIFEST.MF", "Class-Path: a.jar gone.jar b%20\r\n c.jar\r\n")]);
    let with = |text| {
        write_jar(&folder.path().join("b c.jar"), &[("b/B.class", text)]);
        open(&jar).file("b/B.class")
    };
    assert_ne!(with("one"), with("two"));
}

#[test]
fn a_folder_stands_for_all_that_is_in_it() {
    let folder = tempfile::tempdir().unwrap();
    let digests = |file: &str| {
        write_scratch(&folder.path().join(file), b"text").unwrap();
        ["a/one.txt", "a", "", "absent", "\0"].map(|name| open(folder.path()).file(name))
    };
    let (before, after) = (digests("a/one.txt"), digests("a/deep/two.txt"));
    let is_same: Vec<_> = before.iter().zip(after).map(|(one, other)| *one == other).collect();
    assert_eq!(is_same, [true, false, false, true, true]);
}

#[test]
fn a_file_that_changes_or_goes_after_the_opening_unsettles_it() {
    let edits: [fn(&Path); 2] =
        [|path| fs::write(path, "two").unwrap(), |path| fs::remove_file(path).unwrap()];
    for edit in edits {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("a/A.class");
        write_scratch(&path, b"one").unwrap();
        let contents = open(folder.path());
        assert!(contents.is_settled());
        // A file's clock ticks more slowly, though far faster than a JVM starts.
        std::thread::sleep(std::time::Duration::from_millis(50));
        edit(&path);
        contents.file("a/A.class");
        assert!(!contents.is_settled());
    }
}

#[test]
fn what_javac_can_reach_is_declarations_and_not_code() {
    const SOURCE: &str = "class A extends Base { java.util.List<Item> items; int f() { return Helper.g(); } }
        class Base { static final int N = 1; static final String S = \"s\"; static class In { void m() {} } }
        class Item { void h() throws Exception {} }
        class Helper { static int g() { return 1; } }";
    let folder = tempfile::tempdir().unwrap();
    let jdk = crate::javadoc::java::Jdk::find(None).unwrap();
    let digest = |edits: &[(&str, &str)]| {
        let source = edits.iter().fold(SOURCE.to_owned(), |text, (old, new)| text.replace(old, new));
        fs::write(folder.path().join("A.java"), source).unwrap();
        assert!(jdk.compiler().arg("A.java").current_dir(folder.path()).status().unwrap().success());
        open(folder.path()).reachable(["A".to_owned(), "Absent".to_owned()])
    };
    let first = digest(&[]);
    let code = ("return Helper.g();", "\n Runnable r = () -> {}; return new Object() {}.hashCode();");
    assert_eq!(digest(&[code, ("static int g", "static long g")]), first);
    let edits = [
        ("N = 1", "N = 2"),
        ("\"s\"", "\"t\""),
        ("void m", "private void m"),
        ("throws Exception", "throws Throwable"),
        ("class Helper", "class Absent {} class Helper"),
    ];
    for edit in edits {
        assert_ne!(digest(&[edit]), first, "{edit:?}");
    }
}
