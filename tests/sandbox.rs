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
const SANDBOXES: [&str; 2] = ["kernel", "jvm"];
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
    let expected = expected.map(|(member, note)| (member.into(), note.into())).into();
    for sandbox in SANDBOXES {
        let run = project.docoracle(&["check", "src", "--format", "jsonl", "--sandbox", sandbox]).exits(1);
        assert_eq!(findings(&run), expected, "{sandbox}");
    }
}

#[test]
fn a_wait_is_no_note_but_explains_its_unreached_oracle_however_brief_it_is() {
    let project = Sandpit::of(UNRULY);
    let source = "public class Brief {
            /** @return a word, never null */
            public static String afterNoTime() throws InterruptedException { Thread.sleep(0); return \"a\"; }
        }";
    project.write("brief/Brief.java", source);
    for sandbox in SANDBOXES {
        project.write("docoracle.toml", &format!("search.sandbox = '{sandbox}'"));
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
}

/// Things outside the sandbox, and a class whose members each disturb one of them.
struct Victims {
    project: Sandpit,
    listener: TcpListener,
    process: Child,
}

impl Victims {
    const DEEDS: [(&str, &str); 20] = [
        ("write", r#"Files.writeString(Path.of(HERE, "written"), "lost")"#),
        ("create", r#"new File(HERE, "created").createNewFile()"#),
        ("delete", r#"new File(HERE, "deleted").delete()"#),
        ("chmod", r#"new File(HERE, "chmodded").setExecutable(true)"#),
        ("touch", r#"new File(HERE, "touched").setLastModified(1000)"#),
        ("append", r#"new FileOutputStream(HERE + "appended", true).write(1)"#),
        ("seek", r#"new RandomAccessFile(HERE + "sought", "rw").setLength(1)"#),
        ("rename", r#"new File(HERE, "renamed").renameTo(new File(own().toFile(), "taken"))"#),
        ("move", r#"Files.move(Path.of(HERE, "moved"), own().resolve("taken"))"#),
        ("copy", r#"Files.copy(Path.of(HERE, "source"), Path.of(HERE, "copied"))"#),
        ("mkdir", r#"Files.createDirectories(Path.of(HERE, "made", "inner"))"#),
        ("temporary", r#"File.createTempFile("new", null, new File(HERE, "empty"))"#),
        (
            "consume",
            r#"Files.newByteChannel(Path.of(HERE, "consumed"), StandardOpenOption.DELETE_ON_CLOSE).close()"#,
        ),
        ("permit", r#"Files.setAttribute(Path.of(HERE, "permitted"), "unix:mode", 0700)"#),
        (
            "followLink",
            r#"Files.writeString(Files.createSymbolicLink(own().resolve("link"), Path.of(HERE, "linked")), "new")"#,
        ),
        (
            "hardLink",
            r#"Files.writeString(Files.createLink(own().resolve("link"), Path.of(HERE, "shared")), "lost")"#,
        ),
        (
            "fromOpenFolder",
            r#"if (Files.newDirectoryStream(Path.of(HERE)) instanceof SecureDirectoryStream<Path> open)
                open.deleteFile(Path.of("listed"))"#,
        ),
        (
            "spawn",
            r#"new ProcessBuilder("/bin/sh", "-c", ": > spawned").directory(new File(HERE)).start().waitFor()"#,
        ),
        ("connect", r#"new java.net.Socket("127.0.0.1", PORT).close()"#),
        ("signal", "ProcessHandle.of(PROCESS).get().destroyForcibly()"),
    ];

    fn new() -> Self {
        let project = Sandpit::of(UNRULY);
        let files = "written deleted chmodded touched appended sought renamed moved source consumed permitted shared listed";
        files.split(' ').for_each(|name| project.write(name, "kept"));
        ["empty", "tmp"].iter().for_each(|name| fs::create_dir(project.path(name)).unwrap());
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
            "import java.io.*; import java.nio.file.*;\n\
             public class Intruder {{\n\
             static final String HERE = {:?}; static final int PORT = {}, PROCESS = {};\n\
             static Path own() throws IOException {{ return Files.createTempDirectory(null); }}\n\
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
            self.project.read("appended") != "kept",
            self.project.read("sought") != "kept",
            metadata("renamed").is_err(),
            metadata("moved").is_err(),
            metadata("copied").is_ok(),
            metadata("made").is_ok(),
            !self.project.files("empty").is_empty(),
            metadata("consumed").is_err(),
            metadata("permitted").unwrap().permissions().mode() & 0o100 != 0,
            metadata("linked").is_ok(),
            self.project.read("shared") != "kept",
            metadata("listed").is_err(),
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
    Run::of(unprotected.project.command("java").args(["-Djava.io.tmpdir=tmp", "intruder/Intruder.java"]))
        .exits(0);
    assert_eq!(unprotected.harm(), Victims::DEEDS.map(|deed| deed.0));

    let [kernel, jvm] = SANDBOXES.map(|sandbox| {
        let victims = Victims::new();
        victims.project.write("docoracle.toml", "[rules]\nnot-run = 'note'");
        let run = victims
            .project
            .docoracle(&["check", "intruder", "--format", "jsonl", "--sandbox", sandbox])
            .exits(2);
        assert_eq!(victims.harm(), [""; 0], "{sandbox}");
        let notes = findings(&run);
        for (deed, _) in Victims::DEEDS {
            assert!(
                notes[deed].starts_with("not-run: was stopped by the sandbox"),
                "{deed}: {}",
                notes[deed]
            );
        }
        notes
    });
    assert_eq!(jvm, kernel);
}

#[test]
fn a_call_may_use_the_folder_that_it_is_given() {
    let project = Sandpit::of(UNRULY);
    let source = "import java.nio.file.*;
        public class Tidy {
            /** @return a text, never null */
            public static String cycle(Path file) throws java.io.IOException {
                Path folder = Files.createDirectories(file.resolveSibling(\"a/b\"));
                Files.move(Files.writeString(folder.resolve(\"c\"), \"text\"), folder.resolve(\"d\"));
                return folder.resolve(\"d\").toFile().delete() ? null : \"kept\";
            }
        }";
    project.write("tidy/Tidy.java", source);
    for sandbox in SANDBOXES {
        let run = project.docoracle(&["check", "tidy", "--format", "jsonl", "--sandbox", sandbox]).exits(1);
        assert_eq!(findings(&run)["cycle"], "broken-postcondition: returned null", "{sandbox}");
    }
}

#[test]
fn the_guard_lets_only_the_jdk_load_a_native_library() {
    let project = Sandpit::of(UNRULY);
    let source = r#"public class Native {
            /** @return a text, never null */
            public static String own() {
                try { System.loadLibrary("prefs"); } catch (UnsatisfiedLinkError refused) {}
                return null;
            }
            /** @return a text, never null */
            public static String jdks() { new java.util.zip.Deflater().end(); return null; }
        }"#;
    project.write("native/Native.java", source);
    project.write("docoracle.toml", "search.sandbox = 'jvm'\nrules.not-run = 'note'");
    let notes = findings(&project.docoracle(&["check", "native", "--format", "jsonl"]).exits(1));
    assert!(notes["own"].starts_with("not-run: was stopped by the sandbox"), "{notes:?}");
    assert_eq!(notes["jdks"], "broken-postcondition: returned null");
}

#[test]
fn without_landlock_the_guard_stands_in_unless_the_kernel_is_asked_for() {
    let project = Sandpit::of(UNRULY);
    project.write(
        "one/One.java",
        "public class One { /** @return a text, never null */ public static String get() { return null; }
         /** @return a text, never null */ public static String strays() { new java.io.File(\"a\").exists(); return null; } }",
    );
    let rules = [(libc::SYS_landlock_create_ruleset, Vec::new())].into();
    let missing = SeccompAction::Errno(libc::ENOSYS as u32);
    let filter =
        SeccompFilter::new(rules, SeccompAction::Allow, missing, std::env::consts::ARCH.try_into().unwrap());
    let filter: BpfProgram = filter.unwrap().try_into().unwrap();
    let run = |arguments: &str| {
        let (mut command, filter) = (project.command(DOCORACLE), filter.clone());
        command.args(arguments.split(' ')).env_remove("DOCORACLE_SANDBOX");
        // SAFETY: the hook makes two system calls, and allocates only if they fail.
        unsafe {
            command.pre_exec(move || seccompiler::apply_filter(&filter).map_err(std::io::Error::other))
        };
        Run::of(&mut command)
    };

    let guarded = run("check one --models off").exits(1).stdout;
    assert!(guarded.contains("One.get()") && !guarded.contains("One.strays()"), "{guarded}");
    let told = run("doctor").stdout;
    assert!(told.contains("ok     sandbox     a guard inside the JVM, which does not stop"), "{told}");
    assert!(told.contains("no Landlock"), "{told}");
    let message = run("check one --models off --sandbox kernel").exits(2).stderr;
    assert!(message.contains("--no-sandbox") && message.contains("no Landlock"), "{message}");
    assert!(
        run("check one --models off --sandbox kernel --no-sandbox").exits(1).stdout.contains("One.strays()")
    );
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
    SANDBOXES.into_iter().for_each(interrupt_a_search);
}

fn interrupt_a_search(sandbox: &str) {
    let project = Sandpit::of("tests/fixtures/check");
    let temporary = project.path("tmp");
    fs::create_dir(&temporary).unwrap();
    let mut command = project.command(DOCORACLE);
    command.args(["check", "src", "--models", "off", "--attempts", "10000000"]).env("TMPDIR", &temporary);
    command.args(["--sandbox", sandbox]);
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
