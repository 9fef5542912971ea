//! Temporary folders that do not outlive docoracle. Knows nothing of what is put in them.

use std::io;
use std::path::Path;

use anyhow::{Context, Result};
use tempfile::TempDir;

use super::platform::{self, Janitor, RealPath};

pub const HIDDEN_PREFIX: &str = ".docoracle-";

/// A private folder that is removed on drop. Where a [`Janitor`] can, it is also removed on Ctrl-C and even on SIGKILL.
#[derive(Debug)]
pub struct Scratch {
    /// It goes first, since it tries harder.
    _janitor: Janitor,
    folder: TempDir,
}

impl Scratch {
    /// Makes one in the system's temporary folder.
    pub fn new() -> Result<Self> {
        let parent = std::env::temp_dir();
        Self::make(&parent, "docoracle-").with_context(|| {
            format!("cannot make a scratch folder in {}; set TMPDIR to a writable folder", parent.display())
        })
    }

    /// Makes one among a user's files, for what is then renamed into place. It creates `parent`.
    pub fn hidden_in(parent: &Path) -> io::Result<Self> {
        std::fs::create_dir_all(parent)?;
        Self::make(parent, HIDDEN_PREFIX)
    }

    fn make(parent: &Path, prefix: &str) -> io::Result<Self> {
        let mut builder = tempfile::Builder::new();
        platform::make_private(builder.prefix(prefix));
        let folder = builder.tempdir_in(parent.real_path()?)?;
        Ok(Self { _janitor: Janitor::of(folder.path())?, folder })
    }

    /// Absolute, and free of symbolic links.
    pub fn path(&self) -> &Path {
        self.folder.path()
    }
}

#[cfg(test)]
mod tests {
    use std::fs;
    use std::os::unix::fs::{PermissionsExt, symlink};

    use super::*;

    #[test]
    fn drop_removes_read_only_folders_and_follows_no_link() {
        let outside = tempfile::tempdir().unwrap();
        fs::write(outside.path().join("kept"), "").unwrap();
        let scratch = Scratch::new().unwrap();
        let path = scratch.path().to_owned();
        fs::create_dir(path.join("locked")).unwrap();
        symlink(outside.path(), path.join("locked/link")).unwrap();
        fs::set_permissions(path.join("locked"), fs::Permissions::from_mode(0o500)).unwrap();

        drop(scratch);

        assert!(!path.exists());
        assert!(outside.path().join("kept").exists());
    }
}
