//! The system calls that the watcher sees, and the filter that hands them over.

use std::collections::BTreeMap;

use anyhow::{Context, Result};
use libc::c_long;
use seccompiler::{
    BpfProgram, SeccompAction, SeccompCmpArgLen, SeccompCmpOp, SeccompCondition, SeccompFilter, SeccompRule,
    sock_filter,
};

#[derive(Clone, Copy, Debug)]
pub enum Policy {
    Deny,
    /// Denied. Its arguments tell a connection from a look-up.
    Socket,
    /// Denied unless it starts a thread.
    Clone,
    /// Its flags are out of a filter's reach. Without it, the C library uses an older call.
    Missing,
    /// Denied unless its first argument is the process itself.
    OwnProcess,
    /// Uses the paths in these arguments. The second form's are each preceded by a folder's descriptor.
    Paths(Use, &'static [usize]),
    PathsAt(Use, &'static [usize]),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Use {
    /// Learns about the file, and not what is in it.
    Look,
    /// Reads or changes, as the flags in the argument after the path say.
    Open,
    /// Makes a folder, or writes at the end of a file.
    Add,
    Change,
}

/// Calls that `libc` has no name for yet. Their numbers are the same on every architecture.
const FCHMODAT2: c_long = 452;
const SETXATTRAT: c_long = 463;
const REMOVEXATTRAT: c_long = 466;
const FILE_SETATTR: c_long = 469;

#[rustfmt::skip]
const DENIED: &[c_long] = &[
    // The network, and a way round this filter.
    libc::SYS_connect, libc::SYS_bind, libc::SYS_io_uring_setup,
    // Changes to files that Landlock does not see, or not on every kernel.
    libc::SYS_fchmod, libc::SYS_fchmodat, FCHMODAT2, libc::SYS_fchown, libc::SYS_fchownat,
    libc::SYS_utimensat, libc::SYS_truncate, libc::SYS_mknodat, FILE_SETATTR,
    libc::SYS_setxattr, libc::SYS_lsetxattr, libc::SYS_fsetxattr, SETXATTRAT,
    libc::SYS_removexattr, libc::SYS_lremovexattr, libc::SYS_fremovexattr, REMOVEXATTRAT,
    // Other processes.
    libc::SYS_tkill, libc::SYS_pidfd_send_signal, libc::SYS_ptrace, libc::SYS_process_vm_writev,
    libc::SYS_setsid, libc::SYS_setpgid,
    // The machine, for those who run as root.
    libc::SYS_reboot, libc::SYS_settimeofday, libc::SYS_clock_settime, libc::SYS_sethostname,
    libc::SYS_init_module, libc::SYS_finit_module, libc::SYS_delete_module, libc::SYS_bpf,
];

const WATCHED: &[(c_long, Policy)] = &[
    (libc::SYS_socket, Policy::Socket),
    (libc::SYS_clone, Policy::Clone),
    (libc::SYS_clone3, Policy::Missing),
    (libc::SYS_openat2, Policy::Missing),
    (libc::SYS_kill, Policy::OwnProcess),
    (libc::SYS_tgkill, Policy::OwnProcess),
    (libc::SYS_rt_sigqueueinfo, Policy::OwnProcess),
    (libc::SYS_rt_tgsigqueueinfo, Policy::OwnProcess),
    (libc::SYS_openat, Policy::PathsAt(Use::Open, &[1])),
    (libc::SYS_newfstatat, Policy::PathsAt(Use::Look, &[1])),
    (libc::SYS_statx, Policy::PathsAt(Use::Look, &[1])),
    (libc::SYS_faccessat, Policy::PathsAt(Use::Look, &[1])),
    (libc::SYS_faccessat2, Policy::PathsAt(Use::Look, &[1])),
    (libc::SYS_readlinkat, Policy::PathsAt(Use::Look, &[1])),
    (libc::SYS_statfs, Policy::Paths(Use::Look, &[0])),
    (libc::SYS_mkdirat, Policy::PathsAt(Use::Add, &[1])),
    (libc::SYS_unlinkat, Policy::PathsAt(Use::Change, &[1])),
    (libc::SYS_renameat, Policy::Paths(Use::Change, &[1, 3])),
    (libc::SYS_renameat2, Policy::Paths(Use::Change, &[1, 3])),
    (libc::SYS_linkat, Policy::Paths(Use::Change, &[1, 3])),
    (libc::SYS_symlinkat, Policy::Paths(Use::Change, &[0, 2])),
];

/// The older forms, which newer architectures lack.
#[cfg(target_arch = "x86_64")]
const LEGACY: &[(c_long, Policy)] = &[
    (libc::SYS_fork, Policy::Deny),
    (libc::SYS_vfork, Policy::Deny),
    (libc::SYS_chmod, Policy::Deny),
    (libc::SYS_chown, Policy::Deny),
    (libc::SYS_lchown, Policy::Deny),
    (libc::SYS_utime, Policy::Deny),
    (libc::SYS_utimes, Policy::Deny),
    (libc::SYS_futimesat, Policy::Deny),
    (libc::SYS_mknod, Policy::Deny),
    (libc::SYS_open, Policy::Paths(Use::Open, &[0])),
    (libc::SYS_stat, Policy::Paths(Use::Look, &[0])),
    (libc::SYS_lstat, Policy::Paths(Use::Look, &[0])),
    (libc::SYS_access, Policy::Paths(Use::Look, &[0])),
    (libc::SYS_readlink, Policy::Paths(Use::Look, &[0])),
    (libc::SYS_creat, Policy::Paths(Use::Change, &[0])),
    (libc::SYS_mkdir, Policy::Paths(Use::Add, &[0])),
    (libc::SYS_rmdir, Policy::Paths(Use::Change, &[0])),
    (libc::SYS_unlink, Policy::Paths(Use::Change, &[0])),
    (libc::SYS_rename, Policy::Paths(Use::Change, &[0, 1])),
    (libc::SYS_link, Policy::Paths(Use::Change, &[0, 1])),
    (libc::SYS_symlink, Policy::Paths(Use::Change, &[0, 1])),
];
#[cfg(not(target_arch = "x86_64"))]
const LEGACY: &[(c_long, Policy)] = &[];

fn policies() -> impl Iterator<Item = (c_long, Policy)> {
    DENIED.iter().map(|&call| (call, Policy::Deny)).chain(WATCHED.iter().chain(LEGACY).copied())
}

pub fn policy(call: c_long) -> Policy {
    policies().find(|row| row.0 == call).map_or(Policy::Deny, |row| row.1)
}

/// Lets every other call through.
pub fn filter() -> Result<BpfProgram> {
    let first_argument = |comparison, value| {
        SeccompRule::new(vec![SeccompCondition::new(0, SeccompCmpArgLen::Dword, comparison, value)?])
    };
    let mut rules = BTreeMap::new();
    for (call, policy) in policies() {
        let only_when = match policy {
            Policy::Clone => vec![first_argument(SeccompCmpOp::MaskedEq(libc::CLONE_THREAD as u64), 0)?],
            // A path below an open folder is within bounds if that folder was.
            Policy::PathsAt(..) => vec![first_argument(SeccompCmpOp::Eq, u64::from(libc::AT_FDCWD as u32))?],
            _ => Vec::new(),
        };
        rules.insert(call, only_when);
    }
    let architecture =
        std::env::consts::ARCH.try_into().context("seccomp is not supported on this processor")?;
    // seccompiler has no action for notifying a listener, so another stands in for it.
    let stand_in = SeccompAction::Trace(0);
    let filter = SeccompFilter::new(rules, SeccompAction::Allow, stand_in.clone(), architecture)?;
    let instruction = |code: u32, k, jf| sock_filter { code: code as u16, jt: 0, jf, k };
    let notify = instruction(libc::BPF_RET, libc::SECCOMP_RET_USER_NOTIF, 0);
    let stand_in = instruction(libc::BPF_RET, stand_in.into(), 0);
    // The x32 ABI has the same calls under other numbers, from this one up.
    let x32 = [
        instruction(libc::BPF_LD | libc::BPF_W | libc::BPF_ABS, 0, 0),
        instruction(libc::BPF_JMP | libc::BPF_JGE, 0x4000_0000, 1),
        notify.clone(),
    ];
    let rest = BpfProgram::try_from(filter)?.into_iter();
    Ok(x32.into_iter().chain(rest.map(|step| if step == stand_in { notify.clone() } else { step })).collect())
}
