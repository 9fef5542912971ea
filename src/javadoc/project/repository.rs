//! The Git repository around a project: where files lie in it, and which have changed.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::time::Duration;

use anyhow::{Context, Result, anyhow, bail};

use super::Project;
use crate::system::platform::RealPath;
use crate::system::process;

const TIME_LIMIT: Duration = Duration::from_secs(5 * 60);

/// The nearest folder at or above an absolute path that is the top of a work tree.
pub fn root_of(path: &Path) -> Option<&Path> {
    path.ancestors().find(|folder| folder.join(".git").exists())
}

/// As code hosts name it: from the top of the repository. Without one, from the current folder; and
/// absolute if it is outside that too.
pub fn repository_path(path: &Path) -> String {
    let path = path.real_path().unwrap_or_else(|_| path.to_owned());
    let here = std::env::current_dir().unwrap_or_default();
    // The current folder's comes first, so that a submodule's files keep their prefix.
    let roots = [root_of(&here), root_of(&path), Some(&here)];
    let relative = roots.into_iter().flatten().find_map(|root| path.strip_prefix(root).ok());
    relative.unwrap_or(&path).to_string_lossy().into_owned()
}

impl Project {
    /// The [`repository_path`] of the file that a place names. An archive's entry keeps its name.
    pub fn repository_path(&self, file: &str) -> String {
        let source = self.symbols.file(file);
        source.as_ref().and_then(|source| source.path()).map_or_else(|| file.to_owned(), repository_path)
    }
}

/// The files, from `root`, that differ from where HEAD branched off `reference`, committed or not.
pub fn changed_since(root: &Path, reference: &str) -> Result<BTreeSet<PathBuf>> {
    let base = git(root, &["merge-base", "--end-of-options", reference, "HEAD"])?.map_err(|complaint| {
        anyhow!(
            "cannot find where HEAD branched off `{reference}` in {}: {complaint}\n\
             Name a commit that has been fetched; a shallow clone needs `git fetch --unshallow`.",
            root.display()
        )
    })?;
    let listings: [&[&str]; 2] = [
        &["diff", "--name-only", "-z", "--no-renames", base.trim(), "--"],
        &["ls-files", "-z", "--others", "--exclude-standard"],
    ];
    let mut changed = BTreeSet::new();
    for arguments in listings {
        match git(root, arguments)? {
            Ok(names) => changed.extend(names.split_terminator('\0').map(PathBuf::from)),
            Err(complaint) => bail!("cannot list the changes in {}: {complaint}", root.display()),
        }
    }
    Ok(changed)
}

/// What it printed, or else its complaint.
fn git(root: &Path, arguments: &[&str]) -> Result<Result<String, String>> {
    let mut command = Command::new("git");
    command.current_dir(root).args(arguments).env("GIT_OPTIONAL_LOCKS", "0");
    let output = process::run(command, TIME_LIMIT).context("--since needs `git` on PATH")?;
    Ok(match output.stderr.trim() {
        _ if output.ending.success() => Ok(output.stdout),
        "" => Err(format!("`git {}` found nothing", arguments[0])),
        complaint => Err(complaint.to_owned()),
    })
}
