//! `docoracle check` on code that misbehaves. Every file, listener and process that the code aims at is
//! one that the test has made.
#![cfg(target_os = "linux")]

pub mod common;

use std::collections::BTreeMap;
use std::fs;
use std::net::TcpListener;
use std::os::unix::fs::PermissionsExt;
use std::os::unix::process::CommandExt;
use std::process::{Child, Command, Stdio};
use std::time::{Duration, Instant, SystemTime};

use common::{Run, Sandpit};
use seccompiler::{BpfProgram, SeccompAction, SeccompFilter};

const UNRULY: &str = "tests/fixtures/unruly";
const DOCORACLE: &str = env!("CARGO_BIN_EXE_docoracle");

/// Each member's rule and what was observed.
fn findings(run: &Run) -> BTreeMap<String, String> {
    let records = run.stdout.lines().map(|line| serde_json::from_str::<serde_json::Value>(line).unwrap());
    let finding = |record: serde_json::Value| {
        let [member, rule, observed] = ["member", "rule", "observed"].map(|key| record[key].as_str());
        Some((member?.to_owned(), format!("{}: {}", rule?, observed?)))
    };
    records.filter_map(finding).collect()
}

#[test]
fn a_member_that_misbehaves_costs_a_note_and_the_run_goes_on() {
    let project = Sandpit::of(UNRULY);
    project.write("docoracle.toml", "[rules]\ncut-short = 'note'");
    let run = project.docoracle(&["check", "src", "--format", "jsonl"]).exits(1);
    let expected = [
        ("crashes", "not-run: crashed or halted the JVM"),
        ("exhaustsMemory", "not-run: used too much memory"),
        ("exits", "cut-short: called System.exit"),
        ("floods", "cut-short: flooded standard output"),
        ("hangsInTheJdk", "not-run: hung"),
        ("isSimplyWrong", "broken-postcondition: returned null"),
        ("loops", "not-run: looped for too long"),
        ("readsInput", "cut-short: read standard input"),
        ("recurses", "not-run: overflowed the stack"),
        ("sleeps", "cut-short: slept or waited"),
        ("startsThread", "cut-short: started a thread"),
    ];
    assert_eq!(findings(&run), expected.map(|(member, note)| (member.into(), note.into())).into());
}

#[test]
fn a_wait_is_no_note_but_explains_its_unreached_oracle_however_brief_it_is() {
    let project = Sandpit::of(UNRULY);
    let source = "public class Brief {
            /** @return a word, never null */
            public static String afterNoTime() throws InterruptedException { Thread.sleep(0); return \"a\"; }
        }";
    project.write("brief/Brief.java", source);
    let run = project.docoracle(&["check", "brief", "--format", "jsonl", "--unreached"]).exits(2);
    assert_eq!(findings(&run), BTreeMap::new());
    assert!(
        run.stdout.contains(r#""reason":"not-run","obstacle":null,"cause":"it slept or waited""#),
        "{}",
        run.stdout
    );
    let text = project.docoracle(&["check", "brief", "--unreached"]).exits(2).stdout;
    assert!(text.contains("never null\n    it slept or waited\n"), "{text}");
}

/// Things outside the sandbox, and a class whose members each disturb one of them.
struct Victims {
    project: Sandpit,
    listener: TcpListener,
    process: Child,
}

impl Victims {
    const DEEDS: [(&str, &str); 8] = [
        ("write", r#"Files.writeString(Path.of(HERE, "written"), "lost")"#),
        ("create", r#"new File(HERE, "created").createNewFile()"#),
        ("delete", r#"new File(HERE, "deleted").delete()"#),
        ("chmod", r#"new File(HERE, "chmodded").setExecutable(true)"#),
        ("touch", r#"new File(HERE, "touched").setLastModified(1000)"#),
        (
            "spawn",
            r#"new ProcessBuilder("/bin/sh", "-c", ": > spawned").directory(new File(HERE)).start().waitFor()"#,
        ),
        ("connect", r#"new java.net.Socket("127.0.0.1", PORT).close()"#),
        ("signal", "ProcessHandle.of(PROCESS).get().destroyForcibly()"),
    ];

    fn new() -> Self {
        let project = Sandpit::of(UNRULY);
        ["written", "deleted", "chmodded", "touched"].iter().for_each(|name| project.write(name, "kept"));
        let listener = TcpListener::bind("127.0.0.1:0").unwrap();
        listener.set_nonblocking(true).unwrap();
        let process = Command::new("cat").stdin(Stdio::piped()).spawn().unwrap();
        let members = Self::DEEDS.map(|(name, deed)| {
            format!(
                "/** @return a text, never null */\n\
                 public static String {name}() {{ try {{ {deed}; }} catch (Exception denied) {{}} return null; }}\n"
            )
        });
        let calls = Self::DEEDS.map(|(name, _)| format!("{name}();"));
        let source = format!(
            "import java.io.File; import java.nio.file.*;\n\
             public class Intruder {{\n\
             static final String HERE = {:?}; static final int PORT = {}, PROCESS = {};\n\
             {} public static void main(String[] none) {{ {} }} }}",
            project.path(""),
            listener.local_addr().unwrap().port(),
            process.id(),
            members.concat(),
            calls.concat()
        );
        project.write("intruder/Intruder.java", &source);
        Self { project, listener, process }
    }

    /// The deeds that have had their effect.
    fn harm(mut self) -> Vec<&'static str> {
        let metadata = |name| fs::metadata(self.project.path(name));
        drop(self.process.stdin.take());
        let done = [
            self.project.read("written") != "kept",
            metadata("created").is_ok(),
            metadata("deleted").is_err(),
            metadata("chmodded").unwrap().permissions().mode() & 0o100 != 0,
            metadata("touched").unwrap().modified().unwrap()
                == SystemTime::UNIX_EPOCH + Duration::from_secs(1),
            metadata("spawned").is_ok(),
            self.listener.accept().is_ok(),
            !self.process.wait().unwrap().success(),
        ];
        Self::DEEDS.iter().zip(done).filter(|deed| deed.1).map(|deed| deed.0.0).collect()
    }
}

#[test]
fn nothing_outside_is_harmed_and_a_denial_is_no_finding() {
    let unprotected = Victims::new();
    Run::of(unprotected.project.command("java").arg("intruder/Intruder.java")).exits(0);
    assert_eq!(unprotected.harm(), Victims::DEEDS.map(|deed| deed.0));

    let victims = Victims::new();
    victims.project.write("docoracle.toml", "[rules]\nnot-run = 'note'");
    let run = victims.project.docoracle(&["check", "intruder", "--format", "jsonl"]).exits(2);
    assert_eq!(victims.harm(), [""; 0]);
    let notes = findings(&run);
    for (deed, _) in Victims::DEEDS {
        assert!(notes[deed].starts_with("not-run: was stopped by the sandbox"), "{deed}: {}", notes[deed]);
    }
}

#[test]
fn without_landlock_it_asks_for_no_sandbox() {
    let project = Sandpit::of(UNRULY);
    project.write(
        "one/One.java",
        "public class One { /** @return a text, never null */ public static String get() { return null; } }",
    );
    let rules = [(libc::SYS_landlock_create_ruleset, Vec::new())].into();
    let missing = SeccompAction::Errno(libc::ENOSYS as u32);
    let filter =
        SeccompFilter::new(rules, SeccompAction::Allow, missing, std::env::consts::ARCH.try_into().unwrap());
    let filter: BpfProgram = filter.unwrap().try_into().unwrap();
    let mut command = project.command(DOCORACLE);
    command.args(["check", "one", "--models", "off"]);
    // SAFETY: the hook makes two system calls, and allocates only if they fail.
    unsafe { command.pre_exec(move || seccompiler::apply_filter(&filter).map_err(std::io::Error::other)) };

    let message = Run::of(&mut command).exits(2).stderr;
    assert!(message.contains("--no-sandbox") && message.contains("no Landlock"), "{message}");
    assert!(Run::of(command.arg("--no-sandbox")).exits(1).stdout.contains("One.get()"));
}

/// The command lines that mention this text.
fn processes_with(text: &str) -> Vec<String> {
    let lines = fs::read_dir("/proc")
        .unwrap()
        .flatten()
        .filter_map(|entry| fs::read(entry.path().join("cmdline")).ok());
    lines.map(|line| String::from_utf8_lossy(&line).into_owned()).filter(|line| line.contains(text)).collect()
}

#[track_caller]
fn wait_until(condition: impl Fn() -> bool) {
    let start = Instant::now();
    while !condition() {
        assert!(start.elapsed() < Duration::from_secs(300), "it never happened");
        std::thread::sleep(Duration::from_millis(20));
    }
}

#[test]
fn an_interrupt_leaves_no_process_and_no_file_behind() {
    let project = Sandpit::of("tests/fixtures/check");
    let temporary = project.path("tmp");
    fs::create_dir(&temporary).unwrap();
    let mut command = project.command(DOCORACLE);
    command.args(["check", "src", "--models", "off", "--attempts", "10000000"]).env("TMPDIR", &temporary);
    // SAFETY: one system call. A shell's background job starts with the signal ignored.
    unsafe { command.pre_exec(|| Ok(_ = libc::signal(libc::SIGINT, libc::SIG_DFL))) };
    let mut docoracle = command.stdout(Stdio::null()).spawn().unwrap();
    let mark = temporary.to_str().unwrap();
    wait_until(|| processes_with(mark).iter().any(|line| line.contains("docoracle.search.Search")));

    // SAFETY: no memory is involved, and the child is not yet reaped.
    unsafe { libc::kill(docoracle.id() as libc::pid_t, libc::SIGINT) };
    assert!(!docoracle.wait().unwrap().success());
    wait_until(|| processes_with(mark).is_empty());
    assert_eq!(fs::read_dir(&temporary).unwrap().count(), 0);
}
