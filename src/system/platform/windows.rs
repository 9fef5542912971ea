//! Windows. `unix.rs` says what each item is for.

use std::fs::{File, Metadata};
use std::io::{self, ErrorKind};
use std::os::windows::fs::FileExt as _;
use std::os::windows::io::{AsRawHandle, FromRawHandle, OwnedHandle};
use std::os::windows::process::CommandExt;
use std::path::Path;
use std::process::{Child, Command};
use std::ptr;
use std::time::{SystemTime, UNIX_EPOCH};

use windows_sys::Win32::Foundation::{ERROR_CANT_RESOLVE_FILENAME, ERROR_LOCK_VIOLATION};
use windows_sys::Win32::Storage::FileSystem::{
    LOCKFILE_EXCLUSIVE_LOCK, LOCKFILE_FAIL_IMMEDIATELY, LockFileEx, UnlockFile,
};
use windows_sys::Win32::System::IO::OVERLAPPED;
use windows_sys::Win32::System::JobObjects::{
    AssignProcessToJobObject, CreateJobObjectW, JOB_OBJECT_LIMIT_KILL_ON_JOB_CLOSE,
    JOBOBJECT_EXTENDED_LIMIT_INFORMATION, JobObjectExtendedLimitInformation, SetInformationJobObject,
    TerminateJobObject,
};

pub const SCRIPT_ENDINGS: &[&str] = &[".cmd", ".bat"];

pub const VITAL_VARIABLES: &[&str] = &["SystemRoot"];

/// The high word of the offset of the one byte that is locked. A lock keeps readers out too, so it is past all data.
const LOCKED_BYTE: u32 = 1 << 30;

pub fn shell(script: &str) -> Command {
    let mut command = Command::new("cmd");
    // With `/s`, it takes off the outer quotes and leaves the rest as the user wrote it.
    command.args(["/d", "/s", "/c"]).raw_arg(format!("\"{script}\""));
    command
}

pub fn script(path: &Path) -> io::Result<Command> {
    Ok(Command::new(path))
}

/// A job, whose processes the system kills when docoracle's handle to it closes.
#[derive(Debug)]
pub struct ProcessGroup(OwnedHandle);

impl ProcessGroup {
    pub fn spawn(command: &mut Command) -> io::Result<(Child, Self)> {
        // SAFETY: both arguments may be null.
        let job = unsafe { CreateJobObjectW(ptr::null(), ptr::null()) };
        checked((!job.is_null()).into())?;
        // SAFETY: the handle is new, and nothing else closes it.
        let group = Self(unsafe { OwnedHandle::from_raw_handle(job) });
        let mut limits = JOBOBJECT_EXTENDED_LIMIT_INFORMATION::default();
        limits.BasicLimitInformation.LimitFlags = JOB_OBJECT_LIMIT_KILL_ON_JOB_CLOSE;
        let (address, size) = (ptr::from_ref(&limits).cast(), size_of_val(&limits) as u32);
        // SAFETY: the address and the size are those of a live value of the type that the call expects.
        checked(unsafe { SetInformationJobObject(job, JobObjectExtendedLimitInformation, address, size) })?;
        let child = command.spawn()?;
        // SAFETY: both handles are open. It fails if the child has ended already, which leaves nothing to do.
        unsafe { AssignProcessToJobObject(job, child.as_raw_handle()) };
        Ok((child, group))
    }

    pub fn kill(&mut self) {
        // SAFETY: the handle is open.
        unsafe { TerminateJobObject(self.0.as_raw_handle(), 1) };
    }
}

/// Nothing here outlives docoracle, so a killed run leaves its folder.
#[derive(Debug)]
pub struct Janitor;

impl Janitor {
    pub fn of(_folder: &Path) -> io::Result<Self> {
        Ok(Self)
    }
}

/// There are no signals, so such a write fails already.
pub fn survive_broken_pipe() {}

/// As [`survive_broken_pipe`].
pub fn survive_size_limit() {}

pub fn lock(file: &File) -> io::Result<()> {
    lock_with(file, LOCKFILE_EXCLUSIVE_LOCK)
}

pub fn try_lock(file: &File) -> io::Result<()> {
    match lock_with(file, LOCKFILE_EXCLUSIVE_LOCK | LOCKFILE_FAIL_IMMEDIATELY) {
        Err(error) if error.raw_os_error() == Some(ERROR_LOCK_VIOLATION as i32) => {
            Err(ErrorKind::WouldBlock.into())
        }
        taken => taken,
    }
}

fn lock_with(file: &File, flags: u32) -> io::Result<()> {
    let mut place = OVERLAPPED::default();
    place.Anonymous.Anonymous.OffsetHigh = LOCKED_BYTE;
    // SAFETY: the handle is open and synchronous, so the call is done with `place` when it returns.
    checked(unsafe { LockFileEx(file.as_raw_handle(), flags, 0, 1, 0, &mut place) })
}

pub fn unlock(file: &File) -> io::Result<()> {
    // SAFETY: the handle is open, and no memory is involved.
    checked(unsafe { UnlockFile(file.as_raw_handle(), 0, LOCKED_BYTE, 1, 0) })
}

fn checked(success: i32) -> io::Result<()> {
    if success == 0 { Err(io::Error::last_os_error()) } else { Ok(()) }
}

/// The parts of Unix's trait that docoracle uses. These move the file's position too.
pub trait FileExt {
    fn read_exact_at(&self, buffer: &mut [u8], offset: u64) -> io::Result<()>;
    fn write_all_at(&self, bytes: &[u8], offset: u64) -> io::Result<()>;
}

impl FileExt for File {
    fn read_exact_at(&self, buffer: &mut [u8], offset: u64) -> io::Result<()> {
        let mut done = 0;
        while done < buffer.len() {
            match self.seek_read(&mut buffer[done..], offset + done as u64)? {
                0 => return Err(ErrorKind::UnexpectedEof.into()),
                count => done += count,
            }
        }
        Ok(())
    }

    fn write_all_at(&self, bytes: &[u8], offset: u64) -> io::Result<()> {
        let mut done = 0;
        while done < bytes.len() {
            match self.seek_write(&bytes[done..], offset + done as u64)? {
                0 => return Err(ErrorKind::WriteZero.into()),
                count => done += count,
            }
        }
        Ok(())
    }
}

/// A copy keeps the time of its last change, and has a new time of creation.
pub fn changed(file: &Metadata) -> SystemTime {
    file.modified().ok().max(file.created().ok()).unwrap_or(UNIX_EPOCH)
}

pub fn stamp(file: &Metadata) -> String {
    format!("{:?}", (file.len(), file.created().ok(), file.modified().ok()))
}

/// Only its name tells.
pub fn is_executable(_file: &Metadata) -> bool {
    true
}

pub fn make_executable(_path: &Path) -> io::Result<()> {
    Ok(())
}

/// A user's temporary folder is private already.
pub fn make_private(_folder: &mut tempfile::Builder) {}

/// A new file has the rights of its folder.
pub fn inherit_rights(_file: &File, _old: &Metadata) {}

pub fn link_loop() -> io::Error {
    io::Error::from_raw_os_error(ERROR_CANT_RESOLVE_FILENAME as i32)
}
