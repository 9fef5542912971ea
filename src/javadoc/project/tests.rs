use std::fs;
use std::io::Write;

use tempfile::TempDir;

use super::*;

/// Each file's path, and its text. With no text, it declares the class that its name says, in the
/// package that follows a `|` in the path.
fn tree(files: &[(&str, &str)]) -> TempDir {
    let root = tempfile::tempdir().unwrap();
    for (path, text) in files {
        let file = root.path().join(path.replace('|', ""));
        fs::create_dir_all(file.parent().unwrap()).unwrap();
        fs::write(file, content(path, text)).unwrap();
    }
    root
}

fn content(path: &str, text: &str) -> String {
    let Some((_, class)) = path.split_once('|').filter(|_| text.is_empty()) else { return text.into() };
    let (package, simple) = class.strip_suffix(".java").unwrap().rsplit_once('/').unwrap();
    format!("package {}; public class {simple} {{}}", package.replace('/', "."))
}

fn archive(path: &Path, files: &[(&str, &str)]) {
    let mut zip = zip::ZipWriter::new(fs::File::create(path).unwrap());
    for (name, text) in files {
        zip.start_file(name.replace('|', ""), zip::write::SimpleFileOptions::default()).unwrap();
        zip.write_all(content(name, text).as_bytes()).unwrap();
    }
    zip.finish().unwrap();
}

fn options(root: &TempDir, paths: &[&str], classes: &[&str]) -> Options {
    let paths = paths.iter().map(|path| root.path().join(path)).collect();
    Options { paths, classes: classes.iter().map(|&glob| glob.into()).collect(), ..Options::default() }
}

fn open(root: &TempDir, paths: &[&str], classes: &[&str]) -> Project {
    Project::open(&options(root, paths, classes), &drop).unwrap()
}

fn names(project: &Project) -> Vec<String> {
    project.classes().unwrap().iter().map(|class| class.name.qualified()).collect()
}

fn error(options: &Options) -> String {
    format!("{:#}", Project::open(options, &drop).and_then(|project| project.classes()).unwrap_err())
}

/// The name of each warning's file, with its line.
fn warned(project: &Project) -> Vec<String> {
    let place = |Warning { place, .. }| format!("{}:{}", place.file.rsplit('/').next().unwrap(), place.line);
    project.warnings().into_iter().map(place).collect()
}

#[test]
fn a_project_means_its_modules_main_sources() {
    let root = tree(&[
        ("src/main/java/|a/build/A.java", ""),
        ("src/main/java/|a/test/B.java", ""),
        ("src/main/java/module-info.java", "module a { exports a.build; }"),
        ("src/test/java/|a/ATest.java", ""),
        ("src/it/sample/src/main/java/|a/Sample.java", ""),
        ("target/checkout/src/main/java/|a/Copy.java", ""),
        ("docs/|a/Example.java", ""),
        (".mvn/|a/Wrapper.java", ""),
        ("libs/core/src/main/java/|b/C.java", ""),
        ("test/pom.xml", "<project/>"),
        ("test/src/main/java/|c/D.java", ""),
    ]);
    let project = open(&root, &[""], &[]);
    assert_eq!(names(&project), ["a.build.A", "a.test.B", "b.C", "c.D"]);
    assert_eq!(project.warnings(), []);
    assert_eq!(names(&open(&root, &["src"], &[])), ["a.build.A", "a.test.B"]);
    assert_eq!(names(&open(&root, &["src/test/java"], &[])), ["a.ATest"]);
}

#[test]
fn other_layouts_lose_tests_and_output_but_no_packages() {
    let root = tree(&[
        ("src/|a/target/A.java", ""),
        ("src/|test/B.java", ""),
        ("src/a/doc-files/|x/Example.java", ""),
        ("test/|a/ATest.java", ""),
        ("build/gen/|a/Generated.java", ""),
    ]);
    assert_eq!(names(&open(&root, &[""], &[])), ["a.target.A", "test.B"]);
}

#[test]
fn a_file_or_package_sees_its_source_root_and_reads_only_what_it_needs() {
    let root = tree(&[
        ("src/a/A.java", "package a; public class A extends b.B { Helper h; public void f() {} }"),
        ("src/a/Other.java", "package a; class Other {} class Helper {}"),
        ("src/b/B.java", "package b;\npublic class B { /** From B. */ public void f() {} }"),
        ("src/b/Broken.java", "package b; class {"),
    ]);
    let project = open(&root, &["src/a/A.java"], &[]);
    assert_eq!(names(&project), ["a.A"]);
    let method = project.symbols.expect_member("a/A", "f");
    assert!(method.class.fields[0].ty.is_class("a/Helper"));
    let inherited = &project.symbols.sections(&method)[0];
    assert!(project.source_line(&inherited.place).unwrap().starts_with("public class B"));
    assert_eq!(project.warnings(), []);

    let overlapping = open(&root, &["src/a/A.java", "src/a", "src/a/../a/Other.java"], &[]);
    assert_eq!(names(&overlapping), ["a.A", "a.Other", "a.Helper"]);
    assert_eq!(overlapping.warnings(), []);
}

#[test]
fn files_need_not_lie_where_their_packages_say() {
    let root = tree(&[
        ("A.java", "package a.b; public class A extends Helper { c.C c; }"),
        ("C.java", "package c; public class C {}"),
        ("Misnamed.java", "package a.b; class Helper {}"),
        ("Plain.java", "class Plain {}"),
    ]);
    let project = open(&root, &[""], &[]);
    assert_eq!(names(&project), ["a.b.A", "c.C", "a.b.Helper", "Plain"]);
    let class = project.symbols.expect_class("a/b/A");
    assert!(class.fields[0].ty.is_class("c/C") && class.superclass.as_ref().unwrap().is_class("a/b/Helper"));
    assert_eq!(names(&open(&root, &[""], &["a.b.Helper"])), ["a.b.Helper"]);
}

#[test]
fn globs_choose_classes_and_spare_the_other_files() {
    let files = [
        ("m.one/a/A.java", "package a;\nclass A { class In {} }"),
        ("m.one/|a/AB.java", ""),
        ("m.two/|a/b/B.java", ""),
        ("m.two/z/Broken.java", "package z;\nclass {"),
    ];
    let root = tree(&files);
    archive(&root.path().join("src.zip"), &files);
    for path in ["", "src.zip"] {
        for (globs, expected) in [
            (&["a.A"][..], &["a.A"][..]),
            (&["a.A.In", "a.b.?"], &["a.A.In", "a.b.B"]),
            (&["a.A*"], &["a.A", "a.A.In", "a.AB"]),
        ] {
            let project = open(&root, &[path], globs);
            assert_eq!(names(&project), expected);
            assert_eq!(project.warnings(), []);
        }
        assert_eq!(names(&open(&root, &[path], &["*.In"])), ["a.A.In"]);
        assert_eq!(open(&root, &[path], &["a.A"]).all_classes().len(), 4);
    }
    let project = open(&root, &["src.zip"], &[]);
    let line = |line| project.source_line(&Place { file: "m.one/a/A.java".into(), line });
    assert_eq!([line(0), line(2), line(3)], [None, Some("class A { class In {} }".into()), None]);
}

#[test]
fn errors_say_what_to_do() {
    let root = tree(&[("src/|a/A.java", ""), ("empty/notes.txt", "text"), ("broken/B.java", "\nclass {")]);
    archive(&root.path().join("classes.jar"), &[("a/A.class", "bytes")]);
    let with_classpath = |entry: &str| Options {
        classpath: Some(root.path().join(entry).display().to_string()),
        ..options(&root, &["src"], &[])
    };
    for (options, expected) in [
        (options(&root, &["gone"], &[]), "gone; name a project"),
        (options(&root, &["src", "empty"], &[]), "found no Java sources"),
        (options(&root, &["empty/notes.txt"], &[]), "as a jar or zip"),
        (options(&root, &["classes.jar"], &[]), "sources jar"),
        (options(&root, &["broken"], &[]), "B.java:2"),
        (options(&root, &["src"], &["a.*", "A"]), "--class A matches no class"),
        (options(&root, &["src"], &["A"]), "such as a.A"),
        (options(&root, &["src"], &["a.["]), "as a glob"),
        (with_classpath("gone.jar"), "gone.jar does not exist"),
        (with_classpath("gone/*"), "cannot list the jars"),
        (with_classpath("empty/notes.txt"), "takes jars and folders"),
    ] {
        assert!(error(&options).contains(expected), "{}", error(&options));
    }
}

#[test]
fn a_wildcard_means_a_folders_jars() {
    let root = tree(&[("lib/b.jar", "-"), ("lib/a.JAR", "-"), ("lib/c.txt", "-")]);
    let at = |name| root.path().join("lib").join(name);
    let written = std::env::join_paths([at("b.jar"), PathBuf::new(), at("*")]).unwrap();
    assert_eq!(classpath::parse(written.to_str().unwrap()).unwrap(), [at("b.jar"), at("a.JAR")]);
}

#[cfg(unix)]
#[test]
fn odd_files_cost_one_warning_each() {
    use std::os::unix::fs::symlink;
    let root = tree(&[("one/|a/A.java", ""), ("two/a/A.java", "package a;\nclass A { class In {} }")]);
    let at = |name| root.path().join(name);
    symlink(root.path(), at("one/a/loop")).unwrap();
    symlink(at("one/a/A.java"), at("one/a/Alias.java")).unwrap();
    symlink(at("nowhere"), at("one/a/Dangling.java")).unwrap();
    fs::write(at("one/a/Binary.java"), (0..=255).collect::<Vec<u8>>()).unwrap();
    fs::File::create(at("one/a/Huge.java")).unwrap().set_len(1 << 30).unwrap();
    archive(&at("bomb.zip"), &[("Bomb.java", &" ".repeat(17 << 20))]);

    let project = open(&root, &["", "bomb.zip"], &[]);
    assert_eq!(names(&project), ["a.A"]);
    let files: Vec<_> =
        warned(&project).iter().map(|place| place.split(':').next().unwrap().to_owned()).collect();
    assert_eq!(files, ["Binary.java", "Dangling.java", "Huge.java", "A.java", "Bomb.java"]);
}

#[test]
fn compiles_what_the_classpath_lacks_and_leaves_out_what_fails() {
    let root = tree(&[
        ("my app/src/main/java/a/Good.java", "package a; public class Good { int f() { return b.Used.N; } }"),
        ("my app/src/main/java/a/Bad.java", "package a;\nclass Bad { int f() { return \"\"; } }"),
        ("my app/src/main/java/a/Syntax.java", "package a;\n\nclass Syntax { void f() { 1 +; } }"),
        ("my app/src/main/java/a/Needy.java", "package a; class Needy { int f() { return new Bad(); } }"),
        ("my app/src/main/java/|b/Unused.java", ""),
        ("my app/src/main/resources/a/data.txt", "data"),
    ]);
    let latin1 = b"package b; /** Caf\xe9. */ public class Used { public static int N; }";
    fs::write(root.path().join("my app/src/main/java/b/Used.java"), latin1).unwrap();
    let project = open(&root, &["my app/src/main/java/a"], &[]);
    let classpath =
        project.runtime_classpath(&root.path().join("scr \"atch"), &[], &Store::default()).unwrap();
    let has = |entry: &str| classpath.iter().any(|folder| folder.join(entry).is_file());
    assert_eq!(["a/Good.class", "b/Used.class", "a/data.txt"].map(has), [true; 3]);
    assert_eq!(["a/Bad.class", "a/Needy.class", "b/Unused.class"].map(has), [false; 3]);
    assert_eq!(warned(&project), ["Bad.java:2", "Syntax.java:3"]);
    assert!(project.warnings()[0].message.contains("one file that needs it"));

    let given = Options {
        classpath: classpath[0].to_str().map(Into::into),
        ..options(&root, &["my app"], &["a.Good"])
    };
    let unused = root.path().join("unused");
    assert_eq!(
        Project::open(&given, &drop).unwrap().runtime_classpath(&unused, &[], &Store::default()).unwrap(),
        classpath[..1]
    );
    assert!(!unused.exists());
}

#[test]
fn compiles_from_an_archive_or_quotes_javac() {
    let root = tree(&[]);
    let jar = root.path().join("sources.jar");
    archive(
        &jar,
        &[("m/|a/A.java", ""), ("m/b/B.java", "package b;\nimport gone.Gone; class B extends Gone {}")],
    );
    let classpath = open(&root, &["sources.jar"], &["a.*"])
        .runtime_classpath(&root.path().join("one"), &[], &Store::default())
        .unwrap();
    assert!(classpath[0].join("a/A.class").is_file() && classpath[1].ends_with("sources.jar"));

    let error = open(&root, &["sources.jar"], &["b.*"])
        .runtime_classpath(&root.path().join("two"), &[], &Store::default())
        .unwrap_err()
        .to_string();
    assert!(
        error.contains("m/b/B.java:2: error: package gone does not exist") && error.contains("--classpath"),
        "{error}"
    );
}

#[test]
fn providers_are_compiled_and_listed_though_no_code_names_them() {
    let root = tree(&[
        (
            "src/main/java/module-info.java",
            "import b.B; module m { exports a; provides a.A with B, b.C.In; }",
        ),
        ("src/main/java/|a/A.java", ""),
        ("src/main/java/|b/B.java", ""),
        ("src/main/java/b/C.java", "package b; public class C { public static class In {} }"),
        ("src/main/java/|b/Listed.java", ""),
        ("src/main/resources/META-INF/services/a.Other", "# Ours.\nb.Listed # too\ngone.Gone"),
    ]);
    let classpath = open(&root, &[""], &["a.A"])
        .runtime_classpath(&root.path().join("scratch"), &[], &Store::default())
        .unwrap();
    let read = |entry: &str| classpath.iter().find_map(|folder| fs::read(folder.join(entry)).ok());
    assert_eq!(read("META-INF/services/a.A").unwrap(), b"b.B\nb.C$In\n");
    assert!(["b/B.class", "b/C$In.class", "b/Listed.class"].iter().all(|class| read(class).is_some()));
}

#[test]
fn a_package_page_describes_its_package() {
    let files = [
        ("|a/A.java", ""),
        ("a/package.html", "<html><title>No</title>\n<BODY id=x>\n* Never <tt>null</tt>.\n@since 1</body>No"),
    ];
    let root = tree(&files);
    archive(&root.path().join("sources.jar"), &files);
    for path in ["", "sources.jar"] {
        let spans = open(&root, &[path], &[]).symbols.package_description(&ClassName::new("a/A"));
        assert_eq!(spans.iter().map(|span| &*span.text).collect::<String>(), "* Never null.");
        assert!(spans[0].place.file.ends_with("a/package.html") && spans[0].place.line == 3);
    }
}

#[test]
fn given_classes_that_are_older_than_their_source_or_newer_than_the_jdk_do_not_pass_silently() {
    let root = tree(&[("src/|a/A.java", "")]);
    let classes = open(&root, &["src"], &[])
        .runtime_classpath(&root.path().join("one"), &[], &Store::default())
        .unwrap()
        .remove(0);
    let given = Options { classpath: classes.to_str().map(Into::into), ..options(&root, &["src"], &[]) };
    let warnings = || {
        let project = Project::open(&given, &drop).unwrap();
        project
            .runtime_classpath(&root.path().join("two"), &[], &Store::default())
            .map(|_| project.warnings())
    };
    assert_eq!(warnings().unwrap(), []);

    let class = classes.join("a/A.class");
    fs::File::open(&class).unwrap().set_modified(std::time::UNIX_EPOCH).unwrap();
    assert!(warnings().unwrap()[0].message.contains("newer than the class file"));

    let mut bytes = fs::read(&class).unwrap();
    bytes[7] = 44 + 99;
    fs::write(&class, bytes).unwrap();
    assert!(warnings().unwrap_err().to_string().contains("compiled for Java 99"));
}

#[test]
fn one_jdks_sources_do_not_run_silently_on_anothers_classes() {
    let root =
        tree(&[("other/release", "JAVA_VERSION=\"99\""), ("other/bin/java", "-"), ("other/bin/javac", "-")]);
    let (own, lib) = (Jdk::find(None).unwrap().home, root.path().join("other/lib"));
    fs::create_dir(&lib).unwrap();
    std::os::unix::fs::symlink(own.join("lib/modules"), lib.join("modules")).unwrap();
    for zip in [lib.join("src.zip"), root.path().join("copy.zip")] {
        archive(&zip, &[("java.base/|java/util/BitSet.java", "")]);
    }
    let scratch = root.path().join("scratch");

    let owned = open(&root, &["other/lib/src.zip"], &[]);
    owned.runtime_classpath(&scratch, &[], &Store::default()).unwrap();
    assert_eq!((owned.jdk.version, owned.warnings()), (99, vec![]));

    let mixed =
        Project::open(&Options { jdk: Some(own), ..options(&root, &["other/lib/src.zip"], &[]) }, &drop)
            .unwrap();
    assert!(
        mixed
            .runtime_classpath(&scratch, &[], &Store::default())
            .unwrap_err()
            .to_string()
            .contains("sources of the JDK 99")
    );

    let unknown = open(&root, &["copy.zip"], &[]);
    unknown.runtime_classpath(&scratch, &[], &Store::default()).unwrap();
    assert!(unknown.warnings()[0].message.contains("whatever these sources say"));
}
