//! Linux and macOS.

use std::ffi::OsStr;
use std::fs::{self, File, Metadata, Permissions};
use std::io;
use std::os::fd::AsRawFd;
pub use std::os::unix::fs::FileExt;
use std::os::unix::fs::{MetadataExt, PermissionsExt, fchown};
use std::os::unix::process::CommandExt;
use std::path::Path;
use std::process::{Child, Command, Stdio};
use std::time::{Duration, SystemTime, UNIX_EPOCH};

/// What the name of a start script, such as `mvn`, may end in.
pub const SCRIPT_ENDINGS: &[&str] = &[""];

/// The environment variables without which a program cannot run.
pub const VITAL_VARIABLES: &[&str] = &[];

const SHELL: &str = "/bin/sh";
/// Tried again because a dying child may still be writing, or may have left read-only folders.
const REMOVE: &str = r#"for pause in 0 1 1; do
    command -p rm -rf -- "$1" && break
    command -p chmod -R u+rwx -- "$1"; command -p sleep $pause
done"#;

/// A user's command line. Arguments that are added become its `$0`, `$1` and so on.
pub fn shell(script: &str) -> Command {
    let mut command = Command::new(SHELL);
    command.arg("-c").arg(script);
    command
}

/// Runs a start script. One that came through a zip or from Windows has lost its permission to run.
pub fn script(path: &Path) -> io::Result<Command> {
    if is_executable(&path.metadata()?) {
        return Ok(Command::new(path));
    }
    let mut command = Command::new(SHELL);
    command.arg(path);
    Ok(command)
}

/// A tiny shell that runs its script on drop, or on docoracle's death.
///
/// It waits on a pipe that only docoracle holds, and the kernel closes that pipe however docoracle
/// ends. A signal handler would miss SIGKILL; `PR_SET_PDEATHSIG` would miss grandchildren, and would
/// fire when the spawning thread ends.
#[derive(Debug)]
struct Keeper(Child);

impl Keeper {
    /// None where there is no shell. The keeper leads a new process group, which puts it out of the reach of Ctrl-C.
    fn start(shell: &str, script: &str, arguments: &[&OsStr]) -> io::Result<Option<Self>> {
        let started = Command::new(shell)
            .arg("-c")
            .arg(format!("trap '' HUP INT QUIT TERM TTIN TTOU; read -r _; {script}"))
            .arg("docoracle-keeper")
            .args(arguments)
            .env_clear()
            .current_dir("/")
            .stdin(Stdio::piped())
            // Nothing is written there, but whoever reads docoracle's standard error to its end then
            // also waits for the cleaning.
            .stdout(io::stderr())
            .stderr(Stdio::null())
            .process_group(0)
            .spawn();
        match started {
            Err(error) if error.kind() == io::ErrorKind::NotFound => Ok(None),
            started => started.map(|child| Some(Self(child))),
        }
    }
}

impl Drop for Keeper {
    fn drop(&mut self) {
        // Waiting closes the pipe first.
        let _ = self.0.wait();
    }
}

/// A child with all its descendants that stay in its group. Where there is a shell, they die with docoracle.
#[derive(Debug)]
pub struct ProcessGroup {
    /// None once it has been killed, after which the number may become another's.
    id: Option<libc::pid_t>,
    _keeper: Option<Keeper>,
}

impl ProcessGroup {
    pub fn spawn(command: &mut Command) -> io::Result<(Child, Self)> {
        Self::spawn_with(SHELL, command)
    }

    fn spawn_with(shell: &str, command: &mut Command) -> io::Result<(Child, Self)> {
        let keeper = Keeper::start(shell, "kill -s KILL 0", &[])?;
        let leader = keeper.as_ref().map(|keeper| keeper.0.id() as libc::pid_t);
        let child = command.process_group(leader.unwrap_or(0)).spawn()?;
        let id = leader.unwrap_or(child.id() as libc::pid_t);
        Ok((child, Self { id: Some(id), _keeper: keeper }))
    }

    pub fn kill(&mut self) {
        self.signal(libc::SIGKILL);
        self.id = None;
    }

    pub(in crate::system) fn signal(&self, signal: libc::c_int) {
        if let Some(id) = self.id {
            // SAFETY: no memory is involved.
            unsafe { libc::killpg(id, signal) };
        }
    }
}

/// Removes a folder even if docoracle is killed, where there is a shell. Its owner removes it too.
#[derive(Debug)]
pub struct Janitor {
    _keeper: Option<Keeper>,
}

impl Janitor {
    pub fn of(folder: &Path) -> io::Result<Self> {
        Ok(Self { _keeper: Keeper::start(SHELL, REMOVE, &[folder.as_os_str()])? })
    }
}

/// A write to a dead child on this thread then fails, even if the program has restored SIGPIPE's default.
pub fn survive_broken_pipe() {
    // SAFETY: the set is initialised before use, and only this thread's mask changes.
    unsafe {
        let mut signals = std::mem::zeroed();
        libc::sigemptyset(&mut signals);
        libc::sigaddset(&mut signals, libc::SIGPIPE);
        libc::pthread_sigmask(libc::SIG_BLOCK, &signals, std::ptr::null_mut());
    }
}

/// Makes a write past `ulimit -f` fail as on a full disk, where it would kill the process.
pub fn survive_size_limit() {
    extern "C" fn carry_on(_: libc::c_int) {}
    // SAFETY: the handler does nothing. Unlike `SIG_IGN`, it does not pass to children.
    unsafe { libc::signal(libc::SIGXFSZ, carry_on as *const () as libc::sighandler_t) };
}

/// Waits until no other process holds the lock.
pub fn lock(file: &File) -> io::Result<()> {
    flock(file, libc::LOCK_EX)
}

/// Fails with `WouldBlock` if another process holds the lock.
pub fn try_lock(file: &File) -> io::Result<()> {
    flock(file, libc::LOCK_EX | libc::LOCK_NB)
}

pub fn unlock(file: &File) -> io::Result<()> {
    flock(file, libc::LOCK_UN)
}

fn flock(file: &File, operation: libc::c_int) -> io::Result<()> {
    // SAFETY: the descriptor is open, and no memory is involved.
    match unsafe { libc::flock(file.as_raw_fd(), operation) } {
        0 => Ok(()),
        _ => Err(io::Error::last_os_error()),
    }
}

/// When the file or its attributes last changed. No program can set that date back.
pub fn changed(file: &Metadata) -> SystemTime {
    UNIX_EPOCH
        + Duration::new(file.ctime().try_into().unwrap_or(0), file.ctime_nsec().try_into().unwrap_or(0))
}

/// It differs once the file has been touched or replaced.
pub fn stamp(file: &Metadata) -> String {
    format!("{:?}", (file.dev(), file.ino(), file.len(), file.ctime(), file.ctime_nsec()))
}

pub fn is_executable(file: &Metadata) -> bool {
    file.mode() & 0o111 != 0
}

pub fn make_executable(path: &Path) -> io::Result<()> {
    fs::set_permissions(path, Permissions::from_mode(0o755))
}

pub fn make_private(folder: &mut tempfile::Builder) {
    folder.permissions(Permissions::from_mode(0o700));
}

/// Gives a file the owner and the mode of the one that it replaces, as far as that can be done: only root may give a
/// file away, and some file systems have no modes.
pub fn inherit_rights(file: &File, old: &Metadata) {
    _ = fchown(file, Some(old.uid()), Some(old.gid()));
    _ = file.set_permissions(old.permissions());
}

/// The error for a link that leads back to itself.
pub fn link_loop() -> io::Error {
    io::Error::from_raw_os_error(libc::ELOOP)
}

#[cfg(test)]
mod tests {
    use std::io::{BufRead, BufReader, Read};

    use super::*;

    #[test]
    fn without_a_shell_to_keep_it_a_group_is_still_killed_whole() {
        let mut command = shell("sleep 600 & echo started; wait");
        let (mut child, mut group) =
            ProcessGroup::spawn_with("/no/shell", command.stdout(Stdio::piped())).unwrap();
        let (mut output, mut text) = (BufReader::new(child.stdout.take().unwrap()), String::new());
        output.read_line(&mut text).unwrap();
        group.kill();
        // The pipe ends only when `sleep` is gone too.
        output.read_to_string(&mut text).unwrap();
        assert_eq!((&*text, child.wait().unwrap().success()), ("started\n", false));
    }
}
