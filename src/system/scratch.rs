//! Temporary folders that do not outlive docoracle. Knows nothing of what is put in them.

use std::io;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};

use super::keeper::Keeper;

pub const HIDDEN_PREFIX: &str = ".docoracle-";

/// Tried again because a dying child may still be writing, or may have left read-only folders.
const REMOVE: &str = r#"for pause in 0 1 1; do
    command -p rm -rf -- "$1" && break
    command -p chmod -R u+rwx -- "$1"; command -p sleep $pause
done"#;

/// A private folder that is removed on drop, on Ctrl-C and even on SIGKILL.
#[derive(Debug)]
pub struct Scratch {
    path: PathBuf,
    _keeper: Keeper,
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
        let folder = tempfile::Builder::new()
            .prefix(prefix)
            .permissions(std::os::unix::fs::PermissionsExt::from_mode(0o700))
            .tempdir_in(parent.canonicalize()?)?;
        let keeper = Keeper::start(REMOVE, &[folder.path().as_os_str()])?;
        Ok(Self { path: folder.keep(), _keeper: keeper })
    }

    /// Absolute, and free of symbolic links.
    pub fn path(&self) -> &Path {
        &self.path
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
