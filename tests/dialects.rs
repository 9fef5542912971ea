//! A project is read, compiled and run as the Java that its build says, and `--description` says the same.

pub mod common;

use std::fs;
use std::io::Write;

use common::{Run, Sandpit};

const MAIN: &str = "src/main/java";
const THROWS: &str = "@throws IllegalArgumentException if size is negative";

/// A Maven project with no sources.
fn project(properties: &str) -> Sandpit {
    let project = Sandpit::of("corpus/example");
    fs::remove_dir_all(project.path("src")).unwrap();
    project.write("pom.xml", &pom("app", &format!("<properties>{properties}</properties>")));
    project
}

fn pom(name: &str, elements: &str) -> String {
    format!(
        "<project><modelVersion>4.0.0</modelVersion><groupId>g</groupId><artifactId>{name}</artifactId>\
         <version>1</version>{elements}</project>"
    )
}

fn release(version: u32) -> String {
    format!("<maven.compiler.release>{version}</maven.compiler.release>")
}

/// Its method fails to throw what it documents.
fn faulty(package: &str, heading: &str, members: &str) -> String {
    format!(
        "package {package};\npublic {heading} {{\n/** {THROWS} */\npublic static void resize(int size) {{}}\n{members} }}"
    )
}

/// It compiles only against the API of Java 14 or earlier, in which `CharSequence` has no `isEmpty`.
fn old_text() -> String {
    faulty("a", "abstract class Text implements CharSequence", "public int isEmpty() { return 0; }")
}

fn finds_the_fault(run: Run) {
    let run = run.exits(1);
    assert!(
        run.stdout.contains("error[missing-exception]") && !run.stderr.contains("warning"),
        "{}{}",
        run.stdout,
        run.stderr
    );
}

#[test]
fn a_method_that_a_later_jdk_took_the_name_of_costs_no_file() {
    let project = project(&release(11));
    project.write(&format!("{MAIN}/a/Text.java"), &old_text());
    finds_the_fault(project.docoracle(&["check"]));
    finds_the_fault(project.docoracle(&["check", MAIN]));
    fs::remove_file(project.path("pom.xml")).unwrap();
    project.write("module.json", r#"{"version": 1, "sources": ["src/main/java"], "release": 11}"#);
    finds_the_fault(project.docoracle(&["check", "--description", "module.json"]));
}

#[test]
fn modules_of_different_releases_run_on_their_builds_classes() {
    let project = project("");
    let compiler = "<build><plugins><plugin><artifactId>maven-compiler-plugin</artifactId><version>3.13.0</version>\
                    </plugin></plugins></build>";
    project.write(
        "pom.xml",
        &pom("top", "<packaging>pom</packaging><modules><module>old</module><module>new</module></modules>"),
    );
    for (module, version) in [("old", 11), ("new", 17)] {
        let elements = format!("<properties>{}</properties>{compiler}", release(version));
        project.write(&format!("{module}/pom.xml"), &pom(module, &elements));
    }
    project.write(&format!("old/{MAIN}/a/Text.java"), &old_text());
    project.write(&format!("new/{MAIN}/b/Pair.java"), &faulty("b", "record Pair(int one)", ""));
    let run = project.docoracle(&["check"]).exits(1);
    assert!(
        run.stdout.contains("2 errors") && !run.stderr.contains("warning"),
        "{}{}",
        run.stdout,
        run.stderr
    );
}

#[test]
fn one_folders_release_is_not_forced_on_another() {
    let project = project(&release(8));
    project.write(&format!("{MAIN}/a/Plain.java"), "package a; public class Plain {}");
    project.write("src/main/java17/b/Pair.java", &faulty("b", "record Pair(int one)", ""));
    finds_the_fault(project.docoracle(&["check", MAIN, "src/main/java17"]));

    fs::create_dir_all(project.path("new/src/main")).unwrap();
    fs::rename(project.path("src/main/java17"), project.path(&format!("new/{MAIN}"))).unwrap();
    project.replace("pom.xml", "<properties>", "<modules><module>new</module></modules><properties>");
    let parent = "<parent><groupId>far</groupId><artifactId>away</artifactId></parent>";
    project.write("new/pom.xml", &pom("new", parent));
    finds_the_fault(project.docoracle(&["check", ".", "--build", "off"]));
}

#[test]
fn a_release_among_the_compilers_arguments_counts() {
    let project = project("");
    let compiler = "<build><plugins><plugin><artifactId>maven-compiler-plugin</artifactId><version>3.13.0</version>\
                    <configuration><release>8</release><compilerArgs><arg>--release</arg><arg>11</arg></compilerArgs>\
                    </configuration></plugin></plugins></build>";
    project.write("pom.xml", &pom("app", compiler));
    let members = r#"/** Trims. <pre>Text.trim("b".repeat(2)); // "bb"</pre> */
        public static String trim(String text) { return text.strip(); }"#;
    project.write(&format!("{MAIN}/a/Text.java"), &format!("package a; public class Text {{ {members} }}"));
    for build in ["off", "auto"] {
        project.docoracle(&["junit", "--out", build, "--build", build]).exits(0);
        let tests = project.read(&format!("{build}/a/TextDocTest.java"));
        assert!(tests.lines().any(|line| line.contains("assert") && line.contains("repeat(2)")), "{tests}");
    }
}

#[test]
fn a_release_that_only_the_toolchain_implies_costs_no_file() {
    let project = project("");
    project.write("jdk8/release", "JAVA_VERSION=\"1.8.0_402\"");
    project.write("module.json", r#"{"version": 1, "sources": ["code"], "toolchain": "jdk8"}"#);
    for class in [faulty("a", "class Text", "private static sun.misc.Unsafe memory;"), old_text()] {
        project.write("code/a/Text.java", &class);
        finds_the_fault(project.docoracle(&["check", "--description", "module.json"]));
    }
}

#[test]
fn generated_tests_keep_to_the_release() {
    // `String.repeat` came with Java 11.
    let members = r#"/** Trims.
         * <pre>Text.trim(" a"); // "a"</pre>
         * <pre>Text.trim("b".repeat(2)); // "bb"</pre>
         */ public static String trim(String text) { return text.trim(); }"#;
    let written = |version| {
        let project = project(&release(version));
        project
            .write(&format!("{MAIN}/a/Text.java"), &format!("package a; public class Text {{ {members} }}"));
        project.docoracle(&["junit", "--out", "tests"]).exits(0);
        let tests = project.read("tests/a/TextDocTest.java");
        [r#"Text.trim(" a")"#, r#"Text.trim("b".repeat(2))"#]
            .map(|call| tests.lines().any(|line| line.contains("assert") && line.contains(call)))
    };
    assert_eq!([written(8), written(11)], [[true, false], [true, true]]);
}

#[test]
fn classes_that_need_preview_features_run_with_them() {
    let project = project("");
    project.write(&format!("{MAIN}/a/Box.java"), &faulty("a", "class Box", ""));
    Run::of(project.command("javac").args(["-d", "classes", &format!("{MAIN}/a/Box.java")])).exits(0);
    // Each JDK has other preview features, and marks the classes that use one in this way.
    let mut class = fs::read(project.path("classes/a/Box.class")).unwrap();
    class[4..6].fill(0xff);
    fs::write(project.path("classes/a/Box.class"), &class).unwrap();
    finds_the_fault(project.docoracle(&["check", "--classpath", "classes"]));

    class[7] = 60;
    fs::write(project.path("classes/a/Box.class"), &class).unwrap();
    let refusal = project.docoracle(&["check", "--classpath", "classes"]).exits(2).stderr;
    assert!(refusal.contains("preview features of Java 16") && refusal.contains("--jdk"), "{refusal}");
}

#[test]
fn three_slashes_are_a_doc_comment_from_java_23() {
    let read = |version| {
        let project = project(&release(version));
        let class = format!(
            "package a; public class Box {{\n/** {THROWS} */\n/// @throws ArithmeticException if size is 0\npublic void f(int size) {{}} }}"
        );
        project.write(&format!("{MAIN}/a/Box.java"), &class);
        project.write(&format!("{MAIN}/a/Crate.java"), &class.replace("Box", "Crate"));
        let aside = "package a; class Aside {\n/// Old.\nvoid f() {\n/// @return x\n} }";
        project.write(&format!("{MAIN}/a/Aside.java"), aside);
        let run = project.docoracle(&["compile"]).exits(0);
        let warnings =
            ["warning", "Box.java:3: this `///` comment"].map(|text| run.stderr.matches(text).count());
        assert_eq!(warnings, [usize::from(version < 23); 2], "{}", run.stderr);
        ["size < 0", "size == 0"].map(|guard| run.stdout.contains(guard))
    };
    assert_eq!([read(22), read(23)], [[true, false], [false, true]]);
}

#[test]
fn a_package_that_is_not_exported_is_read_only_on_request() {
    let project = project(&release(17));
    project
        .write(&format!("{MAIN}/module-info.java"), "module app { exports a; exports a.inner to friend; }");
    project.write(&format!("{MAIN}/a/Open.java"), &faulty("a", "class Open", ""));
    project.write(&format!("{MAIN}/a/inner/Closed.java"), &faulty("a.inner", "class Closed", ""));
    let run = project.docoracle(&["check"]).exits(1);
    assert!(!run.stdout.contains("Closed") && run.stdout.contains("not checked: 1 class"), "{}", run.stdout);
    for request in [&["--visibility", "package"][..], &["--class", "a.inner.*"], &["src/main/java/a/inner"]] {
        let listing = project.docoracle(&[&["compile"], request].concat()).exits(0).stdout;
        assert!(listing.contains("a.inner.Closed#resize"), "{request:?}: {listing}");
    }
}

#[test]
fn a_module_that_exports_nothing_is_checked_whole() {
    let project = project(&release(17));
    project.write(&format!("{MAIN}/module-info.java"), "module app { exports a to friend; }");
    project.write(&format!("{MAIN}/a/Box.java"), &faulty("a", "class Box", ""));
    finds_the_fault(project.docoracle(&["check"]));
}

#[test]
fn a_module_in_one_jar_conceals_nothing_of_another() {
    let project = project("");
    let [open, closed, other] = ["a", "b", "c"].map(|package| faulty(package, "class Box", ""));
    let modular =
        [("module-info.java", "module m { exports a; }"), ("a/Box.java", &open), ("b/Box.java", &closed)];
    for (name, files) in [("one.jar", &modular[..]), ("two.jar", &[("c/Box.java", &*other)])] {
        let mut jar = zip::ZipWriter::new(fs::File::create(project.path(name)).unwrap());
        for (file, text) in files {
            jar.start_file(*file, zip::write::SimpleFileOptions::default()).unwrap();
            jar.write_all(text.as_bytes()).unwrap();
        }
        jar.finish().unwrap();
    }
    let listing = project.docoracle(&["compile", "one.jar", "two.jar"]).exits(0).stdout;
    assert_eq!(["a.Box#", "b.Box#", "c.Box#"].map(|class| listing.contains(class)), [true, false, true]);
}

#[test]
fn tests_outlive_a_class_that_is_concealed_or_a_module_that_does_not_load() {
    let project = project("");
    project.write("module.json", r#"{"version": 1, "sources": ["code"]}"#);
    let junit = || project.docoracle(&["junit", "--out", "tests", "--description", "module.json"]);
    let sound = |package, members| {
        faulty(package, "class Box", members)
            .replace("{}", "{ if (size < 0) throw new IllegalArgumentException(); }")
    };
    for package in ["a", "b"] {
        project.write(&format!("code/{package}/Box.java"), &sound(package, ""));
    }
    junit().exits(0);
    let tests = || ["a", "b"].map(|package| project.read(&format!("tests/{package}/BoxDocTest.java")));
    let first = tests();

    project.write("code/module-info.java", "module m { exports a; }");
    junit().exits(0);
    assert_eq!(tests(), first);

    project.write("code/a/Box.java", &sound("a", r#"static int n = Integer.parseInt("x");"#));
    assert!(junit().exits(2).stderr.contains("found no call to write a test for"));
    assert_eq!(tests(), first);
}

#[test]
fn shared_globs_that_leave_a_module_no_class_cost_a_warning() {
    let project = project("");
    project.write("app/module.json", r#"{"version": 1, "sources": ["code"]}"#);
    project.write("app/code/a/Box.java", &faulty("a", "class Box", ""));
    let told = |globs: &str| {
        project.write("docoracle.toml", &format!("classes = [{globs}]"));
        project.docoracle(&["compile", "--description", "app/module.json"]).exits(0).stderr
    };
    assert!(told("'typo.*'").contains("warning: no class of this module matches typo.*"));
    assert!(!told("'typo.*', 'a.*'").contains("warning"));
}

#[test]
fn a_described_module_may_have_nothing_to_check_but_not_fail_to_check_it() {
    let project = project("");
    project.write("app/module.json", r#"{"version": 1, "sources": ["code"]}"#);
    project.write(
        "docoracle.toml",
        "classes = ['a.*', 'other.*']\nsearch.factories = ['other.Samples']\nci.min-coverage = 50",
    );
    let run =
        |command: &[&str]| project.docoracle(&[command, &["--description", "app/module.json"]].concat());
    run(&["check"]).exits(0);
    project.write("app/code/a/Plain.java", "package a; public class Plain { public void f() {} }");
    assert!(run(&["check"]).exits(0).stderr.contains("this module has no class other.Samples"));
    run(&["junit", "--out", "tests"]).exits(0);

    let shape = format!("package a; public interface Plain {{ /** {THROWS} */ void f(int size); }}");
    project.write("app/code/a/Plain.java", &shape);
    let sarif: serde_json::Value =
        serde_json::from_str(&run(&["check", "--format", "sarif"]).exits(0).stdout).unwrap();
    assert_eq!(sarif["runs"][0]["automationDetails"]["id"], "docoracle/app/");
    run(&["junit", "--out", "tests"]).exits(0);

    let unreachable = format!(
        "package a; public final class Plain {{ private Plain() {{}} /** {THROWS} */ public void f(int size) {{}} }}"
    );
    project.write("app/code/a/Plain.java", &unreachable);
    assert!(run(&["check"]).exits(2).stderr.contains("nothing was tested"));
    run(&["junit", "--out", "tests"]).exits(2);
}

#[test]
fn modules_that_share_a_baseline_keep_each_others_entries() {
    let project = project("");
    project.write("docoracle.toml", "ci.baseline = 'known.jsonl'");
    for module in ["a", "b"] {
        project.write(
            &format!("{module}/module.json"),
            r#"{"version": 1, "sources": ["code"], "baseline": "own.jsonl"}"#,
        );
        project.write(&format!("{module}/code/{module}/Box.java"), &faulty(module, "class Box", ""));
        project
            .docoracle(&["check", "--update-baseline", "--description", &format!("{module}/module.json")])
            .exits(0);
    }
    assert_eq!(project.read("known.jsonl").matches("missing-exception").count(), 2);
    assert!(!project.path("a/own.jsonl").exists());
}

#[test]
fn a_description_is_read_as_it_was_saved_or_refused_with_the_cause() {
    let project = Sandpit::of("corpus/example");
    let compile = |bytes: &[u8]| {
        fs::write(project.path("module.json"), bytes).unwrap();
        project.docoracle(&["compile", "--description", "module.json"])
    };
    let text = "{\"version\": 1,\n \"sources\": [\"src/main/java\"]}";
    let wide: Vec<_> =
        format!("\u{feff}{}", text.replace('\n', "\r\n")).encode_utf16().flat_map(u16::to_le_bytes).collect();
    assert_eq!(compile(&wide).exits(0).stdout, project.docoracle(&["compile"]).stdout);
    for (text, cause) in [
        (r#"{"version": 2, "novelty": 1}"#, "has version 2"),
        (r#"{"sources": []}"#, "missing field `version`"),
        (r#"{"version": 1, "source-folders": []}"#, "unknown field `source-folders`"),
        (r#"{"version": 1, "folder": "gone"}"#, "the `folder` of module.json"),
    ] {
        let refusal = compile(text.as_bytes()).exits(2).stderr;
        assert!(refusal.contains(cause), "{refusal}");
    }
}

#[test]
#[ignore = "needs `gradle` on PATH, and a JDK 25 that it can find"]
fn a_toolchain_is_the_jdk_that_compiles_and_runs() {
    let project = project("");
    fs::remove_file(project.path("pom.xml")).unwrap();
    project.write("settings.gradle", "rootProject.name = 'app'");
    project.write(
        "build.gradle",
        "plugins { id 'java' }\njava.toolchain.languageVersion = JavaLanguageVersion.of(25)",
    );
    let class = format!(
        "package a;\nimport module java.base;\npublic class Box {{\n/// {THROWS}\npublic static void f(int size) {{ List.of(1).getFirst(); }} }}"
    );
    project.write(&format!("{MAIN}/a/Box.java"), &class);
    finds_the_fault(project.docoracle(&["check"]));
}
