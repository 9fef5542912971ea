//! `docoracle check` passes no run that tested nothing or left out built code, and counts what it did not look at.

pub mod common;

use common::{Run, Sandpit};

const SOUND: &str =
    "public class Sound { /** @return a text, never null */ public String name() { return \"\"; } }";
const UNBUILT: &str = "public class Unbuilt { private Unbuilt() {}
    /** @return a text, never null */ public String name() { return null; } }";

fn project(classes: &[(&str, &str)]) -> Sandpit {
    let project = Sandpit::of("corpus/automata");
    classes.iter().for_each(|(name, text)| project.write(&format!("src/main/java/{name}.java"), text));
    project
}

fn check(project: &Sandpit, arguments: &[&str]) -> Run {
    project.docoracle(&[&["check", "src/main/java"], arguments].concat())
}

fn merge(project: &Sandpit, files: &[&str]) -> Run {
    Run::of(project.command(env!("CARGO_BIN_EXE_docoracle")).arg("merge").args(files))
}

#[track_caller]
fn assert_has(text: &str, part: &str) {
    assert!(text.contains(part), "no `{part}` in\n{text}");
}

#[test]
fn a_run_that_exercised_nothing_names_the_cause_and_so_does_the_merge_of_its_shards() {
    let project = project(&[("Unbuilt", UNBUILT)]);
    let whole = check(&project, &[]).exits(2).stderr;
    assert_has(&whole, "1 oracle unreached, as no receiver could be built");

    check(&project, &["--shard", "1/2"]).exits(0);
    check(&project, &["--shard", "1/2", "--save", "1.json"]).exits(0);
    check(&project, &["--shard", "2/2", "--save", "2.json"]).exits(0);
    assert_eq!(merge(&project, &["1.json", "2.json"]).exits(2).stderr, whole);
}

#[test]
fn sentences_that_cannot_be_read_are_no_pass() {
    let method =
        "/** @throws IllegalStateException if the moon frowns upon the harvest */ public void reap() {}";
    let project = project(&[("Vague", &format!("public class Vague {{ {method} }}"))]);
    assert_has(&check(&project, &[]).exits(2).stderr, "1 sentence could not be read");
}

#[test]
fn a_part_whose_classes_do_not_load_is_no_pass() {
    let broken = SOUND.replace("Sound {", "Sound { static int port = Integer.parseInt(\"none\");");
    let run = check(&project(&[("Sound", &broken)]), &["--shard", "1/2"]).exits(2);
    assert_has(&run.stderr, "Sound fails to initialize: it threw java.lang.NumberFormatException");
}

#[test]
fn a_file_that_is_left_out_fails_the_run_only_if_a_build_compiles_it() {
    let project = project(&[("Sound", SOUND), ("Needy", "public class Needy { absent.Library library; }")]);
    assert_has(&check(&project, &[]).exits(0).stdout, "left out: 1 file");

    project.write("pom.xml", "<project/>");
    let run = check(&project, &[]).exits(2);
    assert_has(&run.stderr, "left out 1 file of the project's build:\n  src/main/java/Needy.java:1: ");
    assert_has(&run.stdout, "exercised 1 of 1");
    check(&project, &["--class", "Sound"]).exits(0);

    // These classes show that the build itself leaves the file out.
    Run::of(project.command("javac").args(["-d", "classes", "src/main/java/Sound.java"])).exits(0);
    project.write("src/main/java/Later.java", "public class Later {}");
    check(&project, &["--classpath", "classes"]).exits(0);
}

#[test]
fn a_file_that_has_a_class_and_cannot_be_read_fails_the_run() {
    let huge = format!("public class Huge {{ /** {} */ public void f() {{}} }}", "word ".repeat(60_000));
    let project = project(&[("Sound", SOUND), ("Huge", &huge)]);
    Run::of(project.command("javac").args(["-d", "classes"]).args(project.files("src"))).exits(0);
    assert_has(&check(&project, &["--classpath", "classes"]).exits(2).stderr, "left out 1 file");
}

#[test]
fn the_classes_that_visibility_hides_are_counted() {
    let project = project(&[("Sound", SOUND), ("Shy", "class Shy { private class Shyer {} }")]);
    assert_has(&check(&project, &[]).exits(0).stdout, "not checked: 2 classes that --visibility hides");
    let deeper = check(&project, &["--visibility", "package"]).exits(0);
    assert_has(&deeper.stdout, "not checked: 1 class that --visibility hides");
}
