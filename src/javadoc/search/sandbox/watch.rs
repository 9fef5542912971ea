//! Answers the calls that the seccomp filter hands over.
//!
//! What is refused here is decided by registers alone. A path is read from the process's memory, which
//! could change before the kernel reads it; so a path decides only what is reported, and Landlock
//! decides what is allowed.

use std::ffi::{CStr, OsStr};
use std::fs::File;
use std::mem::zeroed;
use std::os::fd::{AsRawFd, OwnedFd};
use std::os::unix::ffi::OsStrExt;
use std::os::unix::fs::FileExt;
use std::path::{Component, Path, PathBuf};

use super::bounds::{Bounds, Sighting, Visit};
use super::calls::{self, Policy, Use};
use crate::system::threads::lock;

/// What the JVM and the C library read for themselves.
const SYSTEM: [&str; 9] =
    ["/proc", "/sys", "/etc", "/usr", "/lib", "/lib64", "/dev/random", "/dev/urandom", "/dev/null"];

pub struct Watcher {
    pub listener: OwnedFd,
    pub process: libc::pid_t,
    pub bounds: Bounds,
}

impl Watcher {
    /// Returns when the process is gone.
    pub fn run(self, mut report: impl FnMut(u32, &[Sighting])) {
        // SAFETY: the request takes its flags by value. Since Linux 6.6, they make the caller and this
        // thread hand one processor back and forth, which is much faster; before, the request fails.
        unsafe { libc::ioctl(self.listener.as_raw_fd(), libc::SECCOMP_IOCTL_NOTIF_SET_FLAGS, 1u64) };
        while let Some(call) = self.next_call() {
            let (error, sightings) = self.judge(&call.data);
            if !sightings.is_empty() {
                report(call.pid, sightings);
            }
            let flags = if error == 0 { libc::SECCOMP_USER_NOTIF_FLAG_CONTINUE as u32 } else { 0 };
            let mut answer = libc::seccomp_notif_resp { id: call.id, val: 0, error: -error, flags };
            // SAFETY: the argument has the type that this request takes. It fails if the caller was
            // interrupted, and then nobody waits for the answer.
            unsafe { libc::ioctl(self.listener.as_raw_fd(), libc::SECCOMP_IOCTL_NOTIF_SEND, &mut answer) };
        }
    }

    fn next_call(&self) -> Option<libc::seccomp_notif> {
        let fd = self.listener.as_raw_fd();
        loop {
            let mut waiting = libc::pollfd { fd, events: libc::POLLIN, revents: 0 };
            // SAFETY: both calls get a live value of the type that they take; the kernel wants it zeroed.
            unsafe {
                if libc::poll(&mut waiting, 1, -1) > 0 && waiting.revents & libc::POLLIN == 0 {
                    return None;
                }
                let mut call: libc::seccomp_notif = zeroed();
                if waiting.revents != 0 && libc::ioctl(fd, libc::SECCOMP_IOCTL_NOTIF_RECV, &mut call) == 0 {
                    return Some(call);
                }
            }
        }
    }

    /// The error that the call fails with, or 0 to let it go on.
    fn judge(&self, call: &libc::seccomp_data) -> (i32, &'static [Sighting]) {
        use Sighting::{Denial, Harm, Stray};
        match calls::policy(call.nr.into()) {
            Policy::OwnProcess if call.args[0] as libc::pid_t == self.process => (0, &[]),
            Policy::Socket if !is_connection(call.args[0] as i32, call.args[1] as i32) => {
                (libc::EPERM, &[Denial])
            }
            Policy::Deny | Policy::Socket | Policy::Clone | Policy::OwnProcess => {
                (libc::EPERM, &[Denial, Harm])
            }
            Policy::Missing => (libc::ENOSYS, &[]),
            Policy::Paths(usage, arguments) | Policy::PathsAt(usage, arguments) => {
                let (mut strays, mut harms) = (false, false);
                for &argument in arguments {
                    let usage =
                        if usage == Use::Open { opening(call.args[argument + 1] as i32) } else { usage };
                    // A path that cannot be read is taken for one far outside.
                    let path = self.path_at(call.args[argument]).unwrap_or_else(|| "..".into());
                    lock(&self.bounds.trail).extend(visit(&self.bounds, &path, usage));
                    if !is_within(&self.bounds, &path, usage) {
                        strays = true;
                        harms |= is_harmful(&self.bounds, &path, usage);
                    }
                }
                (0, &[Stray, Harm][..usize::from(strays) + usize::from(harms)])
            }
        }
    }

    fn path_at(&self, address: u64) -> Option<PathBuf> {
        // Opened each time, since an exec replaces the memory.
        let memory = File::open(format!("/proc/{}/mem", self.process)).ok()?;
        let mut bytes = [0; 1024];
        let length = memory.read_at(&mut bytes, address).ok()?;
        let path = CStr::from_bytes_until_nul(&bytes[..length]).ok()?;
        Some(OsStr::from_bytes(path.to_bytes()).into())
    }
}

/// To look up a host, a user or the network's interfaces takes datagrams, or a local stream that does not block.
fn is_connection(family: i32, kind: i32) -> bool {
    kind & !(libc::SOCK_NONBLOCK | libc::SOCK_CLOEXEC) == libc::SOCK_STREAM
        && (family != libc::AF_UNIX || kind & libc::SOCK_NONBLOCK == 0)
}

fn opening(flags: i32) -> Use {
    if flags & (libc::O_APPEND | libc::O_TRUNC) == libc::O_APPEND {
        Use::Add
    } else if flags & (libc::O_ACCMODE | libc::O_CREAT | libc::O_TRUNC) != 0 {
        Use::Change
    } else {
        Use::Open
    }
}

/// None within the process's own scratch folder, which holds only what the process has put there.
fn visit(bounds: &Bounds, path: &Path, usage: Use) -> Option<Visit> {
    let mut plain = PathBuf::new();
    for part in bounds.working.join(path).components() {
        match part {
            // Elsewhere, the folder before it may be a link.
            Component::ParentDir if plain.starts_with(&bounds.scratch) => _ = plain.pop(),
            part => plain.push(part),
        }
    }
    (!plain.starts_with(&bounds.scratch)).then_some(Visit { path: plain, is_opened: usage == Use::Open })
}

/// A temporary file does no damage, and neither does a log under the working folder.
fn is_harmful(bounds: &Bounds, path: &Path, usage: Use) -> bool {
    let is_under = |folder: &Path| {
        bounds.working.join(path).starts_with(folder)
            && !path.components().any(|part| part == Component::ParentDir)
    };
    match usage {
        Use::Look | Use::Open => false,
        Use::Add => !is_under(&bounds.temporary) && !is_under(&bounds.working),
        Use::Change => !is_under(&bounds.temporary),
    }
}

fn is_within(bounds: &Bounds, path: &Path, usage: Use) -> bool {
    if path.starts_with(&bounds.folder) {
        return !path.components().any(|part| part == Component::ParentDir);
    }
    let readable = || bounds.readable.iter().map(|path| &**path).chain(SYSTEM.map(Path::new));
    match usage {
        Use::Add | Use::Change => path == Path::new("/dev/null"),
        Use::Open => readable().any(|root| path.starts_with(root)),
        // Resolving a path looks at each folder on the way.
        Use::Look => {
            let mut roots = readable().chain([&*bounds.folder]);
            path.is_absolute() && roots.any(|root| path.starts_with(root) || root.starts_with(path))
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn bounds() -> Bounds {
        Bounds {
            scratch: "/t/s".into(),
            folder: "/t/s/folder".into(),
            temporary: "/t/s/tmp".into(),
            working: "/t/s/cwd".into(),
            readable: vec!["/p/classes".into()],
            trail: Default::default(),
        }
    }

    #[test]
    fn only_a_path_that_leaves_the_scratch_folder_is_a_visit() {
        let visited = |path: &str| visit(&bounds(), path.as_ref(), Use::Open).map(|visit| visit.path);
        assert_eq!(["a", "../tmp/a", "/t/s/folder"].map(visited), [None, None, None]);
        assert_eq!(
            ["../../a", "/p/link/../a"].map(visited),
            ["/t/a", "/p/link/../a"].map(|p| Some(p.into()))
        );
    }

    #[test]
    fn reading_temporary_files_and_a_log_nearby_do_no_harm() {
        let uses =
            |path: &str| [Use::Open, Use::Add, Use::Change].map(|u| is_harmful(&bounds(), path.as_ref(), u));
        assert_eq!(uses("/t/s/tmp/a"), [false; 3]);
        for path in ["logs/a", "/t/s/cwd/a"] {
            assert_eq!(uses(path), [false, false, true], "{path}");
        }
        for path in ["../a", "/t/s/home/a", "/t/s/tmp/../a", "/p/a"] {
            assert_eq!(uses(path), [false, true, true], "{path}");
        }
    }

    #[test]
    fn only_the_folder_may_be_changed_and_only_known_places_read() {
        let bounds = bounds();
        let uses =
            |path: &str| [Use::Look, Use::Open, Use::Change].map(|u| is_within(&bounds, path.as_ref(), u));
        assert_eq!(uses("/t/s/folder/a"), [true; 3]);
        assert_eq!(uses("/p/classes/A.class"), [true, true, false]);
        assert_eq!(uses("/t/s"), [true, false, false]);
        for path in ["", ".", "a", "/t/s/cwd", "/t/s/folder/../cwd", "/t/s/folder2", "/p/src"] {
            assert_eq!(uses(path), [false; 3], "{path}");
        }
    }
}
