//! Past each limit in docs/limits.md there is a refusal that names it, and no archive leaves its folder.

pub mod common;

use std::fs::File;
use std::io::Write;

use common::{Run, Sandpit};
use zip::write::SimpleFileOptions;

const METHOD: &str = "/** @param a not null */ public static int f(String a) { return a.length(); }";
const PASSED: i32 = 0;
const REFUSED: i32 = 2;

fn sandpit() -> Sandpit {
    Sandpit::of("corpus/automata")
}

/// Arguments are split at `|`. Its scratch folders and its cache are inside the sandpit.
fn run(sandpit: &Sandpit, arguments: &str) -> Run {
    std::fs::create_dir_all(sandpit.path("deep/in/tmp")).unwrap();
    let mut command = sandpit.command(env!("CARGO_BIN_EXE_docoracle"));
    command.env("TMPDIR", sandpit.path("deep/in/tmp")).env("DOCORACLE_CACHE", sandpit.path("deep/in/cache"));
    Run::of(command.args(arguments.split('|')))
}

#[track_caller]
fn says(run: Run, status: i32, words: &str) {
    let run = run.exits(status);
    let said = run.stderr + &run.stdout;
    assert!(said.contains(words), "{words:?} is not in {}", said.get(..2000).unwrap_or(&said));
}

fn zip(sandpit: &Sandpit, name: &str, entries: &[(&str, &str)]) {
    let mut zip = zip::ZipWriter::new(File::create(sandpit.path(name)).unwrap());
    for (name, text) in entries {
        match name.split_once(" -> ") {
            Some((link, target)) => zip.add_symlink(link, target, SimpleFileOptions::default()).unwrap(),
            None => {
                zip.start_file(*name, SimpleFileOptions::default()).unwrap();
                zip.write_all(text.as_bytes()).unwrap();
            }
        }
    }
    zip.finish().unwrap();
}

/// Makes each entry of a zip claim this size.
fn claim_size(sandpit: &Sandpit, name: &str, size: u32) {
    let mut bytes = std::fs::read(sandpit.path(name)).unwrap();
    for header in Vec::from_iter(memchr::memmem::find_iter(&bytes, b"PK\x01\x02")) {
        bytes[header + 24..header + 28].copy_from_slice(&size.to_le_bytes());
    }
    std::fs::write(sandpit.path(name), bytes).unwrap();
}

#[test]
fn java_past_a_limit_costs_only_itself() {
    let guards = "a is 1 or ".repeat(40);
    for (members, words) in [
        (" ".repeat(17 << 20), "larger than 16 MiB"),
        (
            (0..60).map(|n| format!("class N{n} {{")).collect::<String>() + &"}".repeat(60),
            "more than 48 deep",
        ),
        (format!("{}A{} a;", "List<".repeat(60), ">".repeat(60)), "more than 48 levels"),
        (format!("/** {} */ public void f() {{}}", "word ".repeat(60_000)), "longer than 256 KiB"),
        (format!("/** @throws Error if {guards} a is 2 */ public void f(int a) {{}}"), "too-long"),
    ] {
        let sandpit = sandpit();
        sandpit.write("src/Good.java", &format!("public class Good {{ {METHOD} }}"));
        sandpit.write("src/A.java", &format!("public class A {{ {members} }}"));
        let run = run(&sandpit, "compile|src|--models|off|--format|jsonl");
        assert!(run.stdout.contains("a != null"), "{}", run.stderr);
        says(run, PASSED, words);
    }
}

#[test]
fn a_sources_jar_is_held_to_the_sizes_that_it_claims() {
    let sandpit = sandpit();
    let names: Vec<_> = (0..70).map(|n| format!("A{n}.java")).collect();
    let class = format!("public class A0 {{ {METHOD} }}");
    zip(&sandpit, "a.jar", &Vec::from_iter(names.iter().map(|name| (&**name, &*class))));
    claim_size(&sandpit, "a.jar", 16 << 20);
    says(run(&sandpit, "compile|a.jar|--models|off"), REFUSED, "unpack to more than 1 GiB");
    claim_size(&sandpit, "a.jar", 10);
    says(run(&sandpit, "compile|a.jar|--models|off"), REFUSED, "cannot read this file");
}

#[test]
fn no_archive_writes_outside_its_folder() {
    let sandpit = sandpit();
    // Not in the sandpit, whose name starts with a dot: sources in hidden folders are never read.
    let outside = tempfile::Builder::new().prefix("outside").tempdir().unwrap();
    let absolute = outside.path().display().to_string();
    // From any scratch folder, a few steps up are still in the sandpit.
    let folders = ["..", "../..", "../../..", r"..\..\..", "a/../../..", &absolute];
    let automaton = sandpit.read("automaton.json");
    let mutate = "mutate|a.zip|--operators-file|operators.toml";
    for folder in folders {
        zip(&sandpit, "a.zip", &[("automaton.json", &automaton), (&format!("{folder}/Escaped.json"), "{}")]);
        says(run(&sandpit, mutate), REFUSED, "leads out of its folder");
    }
    zip(&sandpit, "a.zip", &[(&format!("link -> {absolute}"), ""), ("link/Escaped.json", "{}")]);
    says(run(&sandpit, mutate), REFUSED, "is a link");

    // Sources are compiled from copies, which go where their packages say.
    let source = |(n, folder)| {
        (format!("{folder}/Escaped{n}.java"), format!("package p; public class Escaped{n} {{ {METHOD} }}"))
    };
    let sources: Vec<_> = folders[2..].iter().enumerate().map(source).collect();
    zip(&sandpit, "a.jar", &Vec::from_iter(sources.iter().map(|(name, text)| (&**name, &**text))));
    says(run(&sandpit, "check|a.jar|--models|off|--format|jsonl"), PASSED, "\"summary\"");
    assert_eq!(outside.path().read_dir().unwrap().count(), 0);
    assert_eq!(
        Vec::from_iter(sandpit.files("").into_iter().filter(|file| file.contains("Escaped"))),
        [""; 0]
    );
}

#[test]
fn a_document_past_a_limit_is_refused() {
    let aliases = (1..12).map(|n| format!("a{n}: &a{n} [{}]\n", format!("*a{}, ", n - 1).repeat(9)));
    for (text, words) in [
        (format!("a0: &a0 x\n{}", aliases.collect::<String>()), "aliases expand past 32"),
        ("[".repeat(102) + &"]".repeat(102), "more than 100 deep"),
        ("#".repeat(17 << 20), "over 16"),
        (format!("states: [{}]", "1, ".repeat(10_001)), "over 10000 mutants"),
    ] {
        let sandpit = sandpit();
        sandpit.write("a.yml", &text);
        says(run(&sandpit, "mutate|a.yml|--operators-file|operators.toml|--list"), REFUSED, words);
    }
}

#[test]
fn data_and_replies_past_a_limit_are_refused() {
    let sandpit = sandpit();
    File::create(sandpit.path("huge.csv")).unwrap().set_len(257 << 20).unwrap();
    says(run(&sandpit, "nlp|exists|huge.csv|--models|off"), REFUSED, "larger than 256 MiB");
    sandpit.write("long.csv", &format!("expected,answer\na,{}\n", "word ".repeat(20_001)));
    says(run(&sandpit, "nlp|exists|long.csv|--models|off"), REFUSED, "100000 bytes");
    let endless = "nlp|robustness|--text|It is good.|--suffix|Yes.|--model|cmd:cat /dev/zero";
    says(run(&sandpit, endless), REFUSED, "longer than 64 MiB");
}
