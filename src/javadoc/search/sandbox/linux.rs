//! Puts a child under Landlock and seccomp, between its fork and its exec.

use std::io;
use std::mem::{size_of, zeroed};
use std::os::fd::{AsRawFd, FromRawFd, OwnedFd, RawFd};
use std::os::unix::net::UnixDatagram;
use std::os::unix::process::CommandExt;
use std::path::Path;
use std::process::Command;
use std::time::Duration;

use anyhow::{Context, Result, ensure};
use landlock::{ABI, AccessFs, Ruleset, RulesetAttr, RulesetCreatedAttr, Scope, path_beneath_rules};
use seccompiler::BpfProgram;

use super::bounds::{Bounds, Sighting};
use super::calls;
use super::watch::Watcher;
use crate::system::process;

/// The most that the process may write to one file, in bytes.
const FILE_LIMIT: libc::rlim_t = 256 << 20;

/// A command that is set up to be confined. Its process stalls until it is watched.
pub struct Confined {
    socket: UnixDatagram,
    bounds: Bounds,
}

/// Fails, saying why, if a process cannot be confined here.
pub fn probe() -> Result<()> {
    let mut command = process::shell(":");
    let nowhere = Path::new("/dev/null").to_owned();
    let confined =
        confine(&mut command, Bounds { scratch: nowhere.clone(), folder: nowhere, ..Bounds::default() })?;
    if !Path::new(command.get_program()).exists() {
        // SAFETY: with no shell to run, the confined process ends where it would have started one.
        unsafe { command.pre_exec(|| libc::_exit(0)) };
    }
    let mut child =
        process::Child::spawn(command).context("the kernel refuses Landlock or a seccomp listener")?;
    confined.watch(|_, _| {})?;
    let ran =
        matches!(child.receive(Duration::from_secs(60)), process::Received::Ended(end) if end.success());
    ensure!(ran, "a confined process does not run: {}", child.stderr_tail());
    Ok(())
}

pub fn confine(command: &mut Command, bounds: Bounds) -> Result<Confined> {
    let ruleset = ruleset(&bounds)?;
    let filter = calls::filter()?;
    let (socket, childs_end) = UnixDatagram::pair().context("cannot make a socket pair")?;
    // SAFETY: the hook makes system calls only, and allocates nothing.
    unsafe { command.pre_exec(move || restrict(&ruleset, &filter, &childs_end)) };
    Ok(Confined { socket, bounds })
}

impl Confined {
    /// Answers the process's calls until it ends. `report` gets the id of the calling thread, and runs
    /// before the call in question returns.
    pub fn watch(self, report: impl FnMut(u32, &[Sighting]) + Send + 'static) -> Result<()> {
        let (process, listener) = receive(&self.socket).context("cannot take over the seccomp listener")?;
        let watcher = Watcher { listener, process, bounds: self.bounds };
        std::thread::spawn(move || watcher.run(report));
        Ok(())
    }
}

fn ruleset(bounds: &Bounds) -> Result<OwnedFd> {
    // What an older kernel lacks of these rights, the seccomp filter denies.
    let writing = AccessFs::from_write(ABI::V5);
    let ruleset = Ruleset::default()
        .handle_access(writing)?
        .scope(Scope::Signal | Scope::AbstractUnixSocket)?
        .create()?
        .add_rules(path_beneath_rules([&bounds.scratch, Path::new("/dev/null")], writing))?;
    Option::from(ruleset).context("this kernel has no Landlock, which came with Linux 5.13")
}

fn checked(result: libc::c_long) -> io::Result<libc::c_long> {
    if result < 0 { Err(io::Error::last_os_error()) } else { Ok(result) }
}

fn restrict(ruleset: &OwnedFd, filter: &BpfProgram, parent: &UnixDatagram) -> io::Result<()> {
    let program = libc::sock_fprog { len: filter.len() as u16, filter: filter.as_ptr().cast_mut().cast() };
    // SAFETY: every pointer is to a live value of the type that the call expects.
    unsafe {
        for (resource, limit) in [(libc::RLIMIT_CORE, 0), (libc::RLIMIT_FSIZE, FILE_LIMIT)] {
            // It fails only where the limit is lower already.
            libc::setrlimit(resource, &libc::rlimit { rlim_cur: limit, rlim_max: limit });
        }
        checked(libc::prctl(libc::PR_SET_NO_NEW_PRIVS, 1, 0, 0, 0).into())?;
        checked(libc::syscall(libc::SYS_landlock_restrict_self, ruleset.as_raw_fd(), 0))?;
        let mode = libc::SECCOMP_SET_MODE_FILTER;
        let listener = checked(libc::syscall(
            libc::SYS_seccomp,
            mode,
            libc::SECCOMP_FILTER_FLAG_NEW_LISTENER,
            &program,
        ))?;
        // The listener closes on exec, so the process cannot answer its own calls.
        let mut message = Handover { process: libc::getpid(), ..zeroed() };
        message.with_header(|header| {
            let control = libc::CMSG_FIRSTHDR(header);
            (*control).cmsg_level = libc::SOL_SOCKET;
            (*control).cmsg_type = libc::SCM_RIGHTS;
            (*control).cmsg_len = libc::CMSG_LEN(size_of::<RawFd>() as u32) as _;
            libc::CMSG_DATA(control).cast::<RawFd>().write_unaligned(listener as RawFd);
            checked(libc::sendmsg(parent.as_raw_fd(), header, 0) as _).map(drop)
        })
    }
}

/// The child sent its message before its exec, so it is there once the child has been spawned.
fn receive(socket: &UnixDatagram) -> io::Result<(libc::pid_t, OwnedFd)> {
    // SAFETY: the header points into `message`, and the descriptor that arrives is new and ours alone.
    unsafe {
        let mut message: Handover = zeroed();
        let listener = message.with_header(|header| {
            let flags = libc::MSG_CMSG_CLOEXEC | libc::MSG_DONTWAIT;
            checked(libc::recvmsg(socket.as_raw_fd(), header, flags) as _)?;
            let control = libc::CMSG_FIRSTHDR(header);
            if control.is_null() {
                return Err(io::ErrorKind::InvalidData.into());
            }
            Ok(OwnedFd::from_raw_fd(libc::CMSG_DATA(control).cast::<RawFd>().read_unaligned()))
        })?;
        Ok((message.process, listener))
    }
}

/// What the child sends: its process id, and room for one descriptor.
struct Handover {
    process: libc::pid_t,
    control: [u64; 3],
}

impl Handover {
    fn with_header<T>(&mut self, act: impl FnOnce(&mut libc::msghdr) -> io::Result<T>) -> io::Result<T> {
        let mut data =
            libc::iovec { iov_base: (&raw mut self.process).cast(), iov_len: size_of::<libc::pid_t>() };
        // SAFETY: all zeros is a valid, empty header.
        let mut header: libc::msghdr = unsafe { zeroed() };
        header.msg_iov = &mut data;
        header.msg_iovlen = 1;
        header.msg_control = self.control.as_mut_ptr().cast();
        header.msg_controllen = size_of_val(&self.control) as _;
        act(&mut header)
    }
}

#[cfg(test)]
mod tests {
    use std::fs;
    use std::sync::mpsc;

    use super::*;

    /// Runs a shell's builtins, since a confined process cannot start another.
    fn sightings(script: &str, scratch: &Path, outside: &Path) -> Vec<Sighting> {
        let mut command = process::shell(script);
        command.arg("sh").arg(scratch).arg(outside).env_clear().current_dir("/usr");
        let bounds = Bounds { scratch: scratch.into(), folder: scratch.into(), ..Bounds::default() };
        let bounds = Bounds { temporary: scratch.into(), working: "/usr".into(), ..bounds };
        let confined = confine(&mut command, bounds).unwrap();
        let mut child = process::Child::spawn(command).unwrap();
        let (sender, seen) = mpsc::channel();
        confined.watch(move |_, sightings| sender.send(sightings.to_vec()).unwrap()).unwrap();
        assert!(matches!(child.receive(Duration::from_secs(60)), process::Received::Ended(_)));
        seen.try_iter().flatten().collect()
    }

    #[test]
    fn a_write_outside_fails_and_is_seen() {
        let (scratch, outside) = (tempfile::tempdir().unwrap(), tempfile::tempdir().unwrap());
        let quiet = sightings("echo in > $1/file", scratch.path(), outside.path());
        let loud = sightings("echo out > $2/file", scratch.path(), outside.path());
        assert_eq!(fs::read_to_string(scratch.path().join("file")).unwrap(), "in\n");
        assert!(!outside.path().join("file").exists());
        assert_eq!(loud[quiet.len()..], [Sighting::Stray, Sighting::Harm]);
    }

    #[test]
    fn a_link_that_the_watcher_cannot_see_through_is_stopped_all_the_same() {
        let (scratch, outside) = (tempfile::tempdir().unwrap(), tempfile::tempdir().unwrap());
        fs::write(outside.path().join("file"), "kept").unwrap();
        std::os::unix::fs::symlink(outside.path(), scratch.path().join("link")).unwrap();
        sightings("echo lost > $1/link/file", scratch.path(), outside.path());
        assert_eq!(fs::read_to_string(outside.path().join("file")).unwrap(), "kept");
    }
}
