//! Files that are whole or absent, and where they live.

use std::fs::{self, File};
use std::io::{self, ErrorKind, Write};
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant, SystemTime};

use anyhow::{Context, Result, ensure};

use super::platform::{self, RealPath};
use super::scratch::Scratch;

/// How long a run waits for its turn. A turn is short, so a longer lock is another program's.
const PATIENCE: Duration = Duration::from_secs(30);

/// Replaces `path` in one step, creating its folder, so that a kill never leaves half a file.
pub fn write_atomically(path: &Path, bytes: &[u8]) -> Result<()> {
    write_together(folder_of(path), &[(path, bytes)])
}

/// The file to replace in order to write `path`. A device or a link must not itself be replaced.
pub fn replaceable(path: &Path) -> Result<PathBuf> {
    ensure!(path.is_file() || !path.exists(), "{} is not a regular file; name one", path.display());
    match path.is_symlink() {
        true => path.real_path().with_context(|| format!("cannot follow the link {}", path.display())),
        false => Ok(path.to_owned()),
    }
}

/// Replaces files under `folder`, each in one step, and none until all are on the disk.
pub fn write_together(folder: &Path, files: &[(impl AsRef<Path>, &[u8])]) -> Result<()> {
    let failure = |path: &Path| format!("cannot write {}", path.display());
    let Some((first, _)) = files.first() else { return Ok(()) };
    let drafts = Scratch::hidden_in(folder).with_context(|| failure(first.as_ref()))?;
    let files = files.iter().enumerate();
    let files = files.map(|(at, (path, bytes))| (drafts.path().join(at.to_string()), path.as_ref(), *bytes));
    for (draft, path, bytes) in files.clone() {
        write_draft(&draft, path, bytes).with_context(|| failure(path))?;
    }
    for (draft, path, bytes) in files {
        match fs::rename(draft, path) {
            Err(error) if error.kind() == ErrorKind::CrossesDevices && folder_of(path) != folder => {
                write_atomically(path, bytes)?
            }
            renamed => renamed.with_context(|| failure(path))?,
        }
    }
    Ok(())
}

fn write_draft(draft: &Path, path: &Path, bytes: &[u8]) -> io::Result<()> {
    fs::create_dir_all(folder_of(path))?;
    let mut file = File::create_new(draft)?;
    if let Ok(old) = path.metadata() {
        platform::inherit_rights(&file, &old);
    }
    file.write_all(bytes)?;
    // A network's disk may only now say that it is full, and a crash must not find the name on an empty file.
    file.sync_data()
}

/// Makes `folder`, which is absent or empty, out of what `fill` puts in the one that it is given.
pub fn write_folder(folder: &Path, fill: impl FnOnce(&Path) -> Result<()>) -> Result<()> {
    let write = || -> Result<()> {
        // One that is there stays, since it may be a mount or a shell's current folder.
        let is_there = folder.is_dir();
        let drafts = Scratch::hidden_in(if is_there { folder } else { folder_of(folder) })?;
        let draft = drafts.path().join("draft");
        fs::create_dir(&draft)?;
        fill(&draft)?;
        if !is_there {
            return Ok(fs::rename(draft, folder)?);
        }
        for entry in draft.read_dir()?.collect::<io::Result<Vec<_>>>()? {
            fs::rename(entry.path(), folder.join(entry.file_name()))?;
        }
        Ok(())
    };
    write().with_context(|| format!("cannot write {}", folder.display()))
}

/// For a file in a scratch folder, of which a kill leaves nothing anyway. It creates its folder.
pub fn write_scratch(path: &Path, bytes: &[u8]) -> Result<()> {
    let written = fs::create_dir_all(folder_of(path)).and_then(|()| fs::write(path, bytes));
    written.with_context(|| format!("cannot write {}", path.display()))
}

pub fn folder_of(path: &Path) -> &Path {
    path.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."))
}

/// For reading files in `folder` and then replacing them, with no other run's changes in between.
/// The lock is on the folder itself, so it leaves no file. Where that cannot be had, the work goes on.
pub fn in_turn<T>(folder: &Path, work: impl FnOnce() -> Result<T>) -> Result<T> {
    let folder = fs::create_dir_all(folder).and_then(|()| File::open(folder)).ok();
    let _turn = folder.as_ref().and_then(|folder| Lock::take_within(folder, PATIENCE).ok());
    work()
}

/// Whether a file, or the list of a folder, has changed after this time.
pub fn has_changed_since(path: &Path, time: SystemTime) -> bool {
    [path.symlink_metadata(), path.metadata()].iter().flatten().any(|own| platform::changed(own) > time)
}

/// Whether a program's message says that it had no room to write.
pub fn tells_of_full_disk(message: &str) -> bool {
    ["No space left on device", "Disk quota exceeded", "File too large"]
        .iter()
        .any(|own| message.contains(own))
}

/// `$DOCORACLE_CACHE`, or `docoracle` in the user's cache folder.
pub fn cache_folder() -> PathBuf {
    let variable = |name| std::env::var_os(name).filter(|v| !v.is_empty()).map(PathBuf::from);
    variable("DOCORACLE_CACHE").unwrap_or_else(|| {
        variable("XDG_CACHE_HOME")
            .or_else(|| std::env::home_dir().map(|home| home.join(".cache")))
            .unwrap_or_else(std::env::temp_dir)
            .join("docoracle")
    })
}

/// Keeps other runs that ask for the same lock waiting, until drop or death.
#[derive(Debug)]
pub struct Lock<'a>(&'a File);

impl<'a> Lock<'a> {
    pub fn take(file: &'a File) -> io::Result<Self> {
        platform::lock(file).map(|()| Self(file))
    }

    fn take_within(file: &'a File, limit: Duration) -> io::Result<Self> {
        let start = Instant::now();
        loop {
            match platform::try_lock(file) {
                Err(error) if error.kind() == ErrorKind::WouldBlock && start.elapsed() < limit => {
                    std::thread::sleep(Duration::from_millis(5))
                }
                taken => return taken.map(|()| Self(file)),
            }
        }
    }
}

impl Drop for Lock<'_> {
    fn drop(&mut self) {
        _ = platform::unlock(self.0);
    }
}

#[cfg(test)]
mod tests {
    use std::os::unix::fs::{MetadataExt, PermissionsExt};

    use super::*;

    #[test]
    fn a_replaced_file_keeps_its_mode() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("private");
        write_atomically(&path, b"old").unwrap();
        fs::set_permissions(&path, fs::Permissions::from_mode(0o600)).unwrap();
        write_atomically(&path, b"new").unwrap();
        assert_eq!(path.metadata().unwrap().mode() & 0o777, 0o600);
        assert_eq!(fs::read(path).unwrap(), b"new");
        assert_eq!(folder.path().read_dir().unwrap().count(), 1);
    }

    #[test]
    fn an_empty_folder_is_filled_and_not_replaced() {
        let folder = tempfile::tempdir().unwrap();
        let before = folder.path().metadata().unwrap().ino();
        write_folder(folder.path(), |draft| write_scratch(&draft.join("a/b"), b"text")).unwrap();
        assert_eq!(folder.path().metadata().unwrap().ino(), before);
        assert_eq!(fs::read(folder.path().join("a/b")).unwrap(), b"text");
        assert_eq!(folder.path().read_dir().unwrap().count(), 1);
    }

    #[test]
    fn no_turn_undoes_another() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("tally");
        let add = || write_atomically(&path, &[fs::read(&path).unwrap_or_default(), vec![1]].concat());
        std::thread::scope(|scope| {
            for _ in 0..8 {
                scope.spawn(|| in_turn(folder.path(), add).unwrap());
            }
        });
        assert_eq!(fs::read(path).unwrap().len(), 8);
    }
}
