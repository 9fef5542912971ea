use std::os::unix::process::ExitStatusExt;
use std::path::Path;

use super::*;
use crate::system::scratch::Scratch;

/// Long enough for a loaded machine; a passing test never waits it out.
const PATIENCE: Duration = Duration::from_secs(60);

fn line(child: &mut Child) -> String {
    match child.receive(PATIENCE) {
        Received::Line(line) => line,
        other => panic!("expected a line, got {other:?}: {}", child.stderr_tail()),
    }
}

#[track_caller]
fn eventually(condition: impl Fn() -> bool) {
    let start = Instant::now();
    while !condition() {
        assert!(start.elapsed() < PATIENCE, "it never happened");
        thread::sleep(Duration::from_millis(10));
    }
}

/// A zombie counts as dead: in a container nothing may reap it.
fn alive(pid: &str) -> bool {
    std::fs::read_to_string(format!("/proc/{pid}/stat")).is_ok_and(|stat| !stat.contains(") Z "))
}

#[test]
fn run_captures_both_streams_and_the_status() {
    let output = run(shell("head -c 300000 /dev/zero; printf 'a\\377' >&2; exit 3"), PATIENCE).unwrap();
    assert_eq!(output.stdout.len(), 300_000);
    assert_eq!(output.stderr, "a\u{fffd}");
    assert_eq!(output.ending.to_string(), "exit status: 3");
}

#[test]
fn run_stops_at_the_limit() {
    let output = run(shell("sleep 600"), Duration::from_millis(50)).unwrap();
    assert_eq!(output.ending, Ending::TimedOut);
}

#[test]
fn run_leaves_no_descendant() {
    let output = run(shell("sleep 600 & echo $!"), Duration::MAX).unwrap();
    assert!(output.ending.success());
    eventually(|| !alive(output.stdout.trim()));
}

#[test]
fn a_missing_program_is_named() {
    let error = run(Command::new("/no/such/program"), PATIENCE).unwrap_err();
    assert_eq!(error.to_string(), "cannot start /no/such/program");
}

#[test]
fn a_child_outlives_its_thread_and_a_time_out() {
    let mut child = thread::spawn(|| Child::spawn(Command::new("cat")).unwrap()).join().unwrap();
    assert_eq!(child.receive(Duration::from_millis(20)), Received::TimedOut);
    let long = "é".repeat(200_000);
    child.send(&long);
    child.send("second\r");
    assert_eq!(line(&mut child), long);
    assert_eq!(line(&mut child), "second");
}

#[test]
fn the_end_comes_after_the_last_line_with_the_tail_of_stderr() {
    let script = "sleep 600 & head -c 99999 /dev/zero >&2; echo why >&2; printf last; exit 4";
    let mut child = Child::spawn(shell(script)).unwrap();
    child.send(&"never read".repeat(100_000));
    assert_eq!(line(&mut child), "last");
    assert_eq!(child.receive(PATIENCE), Received::Ended(Ending::Exited(ExitStatus::from_raw(4 << 8))));
    let tail = child.stderr_tail();
    assert!(tail.ends_with("why\n") && tail.len() == STDERR_LIMIT);
}

#[test]
fn an_endless_line_is_refused() {
    let mut child = Child::spawn(shell("cat /dev/zero")).unwrap();
    assert_eq!(child.receive(PATIENCE), Received::TooLong);
}

#[test]
fn drop_kills_descendants() {
    let mut child = Child::spawn(shell("sleep 600 & echo $!; wait")).unwrap();
    let pid = line(&mut child);
    assert!(alive(&pid));
    drop(child);
    eventually(|| !alive(&pid));
}

/// Runs this test again in a process of its own, which holds a child and a folder until it is killed.
#[test]
fn nothing_outlives_a_killed_parent() {
    const ROLE: &str = "DOCORACLE_TEST_PARENT";
    if std::env::var_os(ROLE).is_some() {
        let scratch = Scratch::new().unwrap();
        let mut child = Child::spawn(shell("sleep 600 & echo $!; wait")).unwrap();
        println!("\nholding {} {}", line(&mut child), scratch.path().display());
        thread::sleep(PATIENCE);
        return;
    }
    for signal in [libc::SIGTERM, libc::SIGKILL] {
        let mut command = Command::new(std::env::current_exe().unwrap());
        command.args(["nothing_outlives_a_killed_parent", "--nocapture"]).env(ROLE, "1");
        let mut parent = Child::spawn(command).unwrap();
        let held = std::iter::repeat_with(|| line(&mut parent)).find(|l| l.starts_with("holding ")).unwrap();
        let (pid, folder) = held["holding ".len()..].split_once(' ').unwrap();
        assert!(alive(pid) && Path::new(folder).is_dir());

        // To its whole group, as a terminal would.
        parent.group.all.signal(signal);

        eventually(|| !alive(pid) && !Path::new(folder).exists());
    }
}
